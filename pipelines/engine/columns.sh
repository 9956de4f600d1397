# shellcheck shell=bash
# A table's schema, for the targets that hand tables to other programs.

# read_schema TABLE: sets schema, its file; about, people, suppress and latest, from the lines of those
# names; keys; and for the columns names, types and abouts.
# shellcheck disable=SC2034
read_schema() {
    local files=(*/"$1".schema) entries kind name type text
    schema=${files[0]-} people='' suppress='' latest='' keys=() names=() types=() abouts=()
    [[ $1 =~ ^[A-Za-z0-9_]+$ && -f $schema ]] || misuse "there is no table $1"
    [[ $1 != ods_* ]] || misuse "$1 is raw data, which is kept as it came: name a table that is built"
    entries=$(tsv-union --describe --omit-header --schema "$schema")
    while IFS=$'\1' read -r kind name type _ _ text; do
        printf -v text %b "$text"
        case $kind in
        table) about=$text ;;
        people) people=1 ;;
        suppress) suppress=$text ;;
        latest) latest=1 ;;
        column) names+=("$name") types+=("$type") abouts+=("$text") ;;
        partition) keys+=("$name") ;;
        esac
    done <<<"${entries//$'\t'/$'\1'}"
}

# True of the types that other programs are to keep as strings.
is_text() {
    [[ ! ${1%%(*} =~ ^(integer|decimal|date|time)$ ]]
}

# joined SEPARATOR WORD...
joined() {
    local separator=$1
    shift
    printf %s "${1-}"
    (($# < 2)) || { shift && printf %s "${@/#/"$separator"}"; }
}
