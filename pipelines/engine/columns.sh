# shellcheck shell=bash
# A table's schema, for the targets that hand tables to other programs.

hive='' # see hive.sh, for the targets that source it

# read_schema TABLE: sets these variables.
#   schema                            the path of its file
#   about, people, suppress, latest   from the lines @about, @people and so on
#   keys                              the partition keys
#   names, types, abouts              an element for each column
# shellcheck disable=SC2034
read_schema() {
    local files=(*/"$1".schema) entries kind name type text
    schema=${files[0]-} people='' suppress='' latest='' keys=() names=() types=() abouts=()
    [ -z "${knows_hive-}" ] || read_hive_table "$1"
    [[ $hive || ($1 =~ ^[A-Za-z0-9_]+$ && -f $schema) ]] || misuse "there is no table $1"
    [[ $hive || $1 != ods_* ]] || misuse "$1 is raw data, which is kept as it came: name a table that is built"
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

# Whether the table that was read last says how its counts are rounded.
is_rounded() {
    [[ -z $people && $suppress != none ]] || return
    [[ $suppress || (${schema##*/} == ads_* && -f ${schema%/*}/suppress.sh) ]]
}

# Adds the column that tsv-suppress appends.
append_hidden_column() {
    names+=(hidden) types+=(text) abouts+=('The columns whose counts are hidden. Counts are rounded to 5 and may not add up')
}

# True of the types that other programs are to keep as strings.
is_text() {
    [[ ! ${1%%(*} =~ ^(integer|decimal|double|boolean|date|time)$ ]]
}

# is_in_range KEY: a month or a year is within FROM to TO if one of its days is.
is_in_range() {
    local day=${1%%/*}
    [[ $day == all ]] || [[ ! $day < ${FROM:0:${#day}} && ! $day > ${TO:0:${#day}} ]]
}

# joined SEPARATOR WORD...
joined() {
    local separator=$1 rest=("${@:3}")
    printf %s "${2-}" "${rest[@]/#/"$separator"}"
}
