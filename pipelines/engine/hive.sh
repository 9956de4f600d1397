# shellcheck shell=bash disable=SC2034,SC2154
# The tables that `pipehouse hive` keeps, for export and ddl.

knows_hive=1
declare -A hive_key_types=()

# read_hive_table [DATABASE.]TABLE: if there is such a table, sets schema and keys, and also these.
#   hive            its folder
#   hive_files      parts or loaded, if another engine can read them in place
#   hive_parts      for each partition that has files, a name like theirs, below that folder
#   hive_key_types  the type of each key
read_hive_table() {
    local facts kind value type
    hive='' hive_files='' hive_parts=() hive_key_types=()
    [ -d "$WAREHOUSE/hive" ] || return 0
    facts=$(pipehouse ask hive-table "$1") || exit
    while IFS=$'\t' read -r kind value type; do
        case $kind in
        schema) schema=$value ;;
        folder) hive=$value ;;
        files) hive_files=$value ;;
        part) hive_parts+=("$value") ;;
        key) keys+=("$value") hive_key_types[$value]=$type ;;
        esac
    done <<<"$facts"
}

# As choose_partitions, but each chosen one is a folder with a copy of its rows. The copies are of one moment.
choose_hive_partitions() {
    local copied place
    copied=$(pipehouse ask hive-rows "$1" "$scratch/.copies/$1") || exit
    [ "$copied" ] || fail "nothing was exported: $1 has no partitions${DAYS_GIVEN:+ for $FROM to $TO}"
    doubts=()
    while IFS= read -r place; do
        chosen+=("$scratch/.copies/$1${place%/}") places+=("$1${place%/}") doubts+=('')
    done <<<"$copied"
}

# folder_value KEY=VALUE: sets value to what that stands for. False for NULL.
folder_value() {
    value=${1#*=}
    [ "$value" != __HIVE_DEFAULT_PARTITION__ ] || return
    printf -v value %b "${value//%/\\x}"
}

# The condition that the rows of the chosen partitions meet. They are chosen by their first key.
in_chosen_hive_partitions() {
    local place value literals=(NULL) or_null=''
    while IFS= read -r place; do
        if folder_value "$place"; then literals+=("$(literal "$value")"); else or_null=" OR $(quoted "${keys[0]}") IS NULL"; fi
    done < <(printf '%s\n' "${places[@]}" | cut -d / -f 2 | uniq)
    echo "$(quoted "${keys[0]}") IN ($(joined ', ' "${literals[@]}"))$or_null"
}
