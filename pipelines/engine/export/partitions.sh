# shellcheck shell=bash disable=SC2034,SC2154
# What every kind of export does: choosing partitions, stacking them, and putting files in place.

# choose_partitions TABLE: sets chosen to their names, TABLE/KEY, and places to their folders, which
# begin with the table's.
choose_partitions() {
    local built key folder
    chosen=() places=()
    if [ "$hive" ]; then
        choose_hive_partitions "$1"
        return
    fi
    built=$(pipehouse ask keys "$1")
    for key in $built; do
        [ -z "$DAYS_GIVEN" ] || is_in_range "$key" || continue
        if [ "$key" = all ]; then chosen+=("$1"); else chosen+=("$1/$key"); fi
        folder=$(pipehouse ask path "${chosen[-1]}")
        places+=("$1${folder##*/"$1"}")
    done
    ((${#chosen[@]})) || fail "nothing was exported: $1 is not built${DAYS_GIVEN:+ for $FROM to $TO}"
    note_standings "$1"
}

# day_of TABLE[/KEY]: the first day of that partition.
day_of() {
    local day=${1#*/}-01-01
    [[ $1 == */* ]] || day=$DAY
    echo "${day:0:10}"
}

# note_standings TABLE: says which of the chosen partitions are not final, and which are lacking among them.
# Sets doubts, with a text for each chosen one; see doubt_of.
note_standings() {
    local target key text lacking=() revisable=()
    if [ "$DAYS_GIVEN" ]; then
        read_standings "$FROM" "$TO" "$1"
    else
        read_standings "$(day_of "${chosen[0]}")" "$(day_of "${chosen[-1]}")" "$1"
    fi
    doubts=()
    for target in "${chosen[@]}"; do
        [[ $target == */* ]] || target+=/all
        text=$(doubt_of "$target")
        doubts+=("$text")
        [ -z "$text" ] || say "warning: $target is $text"
        [[ $text || ${standing[$target]-} != provisional ]] || revisable+=("${target#*/}")
    done
    ((${#revisable[@]} == 0)) || say "$1 is provisional from ${revisable[0]} on: later days may revise it"
    for target in $(printf '%s\n' "${!standing[@]}" | sort); do
        key=${target#*/}
        [[ $target == "$1"/* && ${#key} -ge 10 && ${standing[$target]} == 'not built' ]] || continue
        if [[ $key == */* ]]; then say "warning: $target is not built: ${reason[$target]}"; else lacking+=("$key"); fi
    done
    ((${#lacking[@]} == 0)) || say "warning: these days of $1 are not built, and were not exported: $(spans "${lacking[@]}")"
}

# key_values PLACE: sets values to those of its partition keys.
key_values() {
    IFS=/ read -ra values <<<"$1"
    values=("${values[@]:1}")
    values=("${values[@]#*=}")
}

# The type of a partition key. Those that are not spelt 2018-05-03 are codes.
key_type() {
    if [ "$hive" ]; then
        echo "${hive_key_types[$1]}"
    elif [[ $1 =~ ^(day_id|month_id|year|hour)$ ]]; then echo digits; else echo date; fi
}

has_doubts() {
    [[ ${doubts[*]} == *[!\ ]* ]]
}

standing_column() {
    if [[ " ${names[*]} " == *' standing '* ]]; then echo partition_standing; else echo standing; fi
}

# mark_doubt FILE TEXT: no text makes no column.
mark_doubt() {
    [ "$2" ] || return 0
    tsv-map --const "$(standing_column)=$2" "$1" >"$scratch/marked"
    mv -- "$scratch/marked" "$1"
}

# with_keys CHOSEN PLACE: prints a partition as it may leave, with its keys as first columns.
with_keys() {
    if [ "$hive" ]; then
        tsv-union --partitions "$1" --then tsv-map --keep "$(joined , "${keys[@]}" "${names[@]}")"
        return
    fi
    key_values "$2"
    bash engine/disclose.sh "$1" | sed "1s/^/$(joined '\t' "${keys[@]}" '')/; 1!s/^/$(joined '\t' "${values[@]}" '')/"
}

# stack TABLE [MOST_ROWS]: reads its schema, and leaves its chosen partitions as they may leave the
# warehouse in the folder $scratch/TABLE, with the partition keys as first columns. Sets rows. A partition
# with a doubt gets a last column, standing. If marks_all is set, the others then do too.
stack() {
    local i key file
    read_schema "$1"
    choose_partitions "$1"
    for key in "${keys[@]}"; do
        [[ " ${names[*]} " != *" $key "* ]] || fail "nothing was exported: $1 has both a column and a partition key named $key"
    done
    mkdir -- "$scratch/$1"
    rows=0
    for i in "${!chosen[@]}"; do
        printf -v file '%s/%06d.tsv' "$scratch/$1" "$i"
        with_keys "${chosen[i]}" "${places[i]}" >"$file" || fail "nothing was exported, since ${places[i]} could not be"
        if has_doubts; then mark_doubt "$file" "${doubts[i]:-${marks_all:+${standing[${chosen[i]}]}}}"; fi
        rows=$((rows + $(wc -l <"$file") - 1))
        ((rows <= ${2:-rows})) || fail "nothing was exported: $1 has more than the $2 rows that a sheet holds. Choose fewer days, or another FORMAT"
    done
}

# stage_in FOLDER: sets staged, a hidden folder there for the files that are being written.
stage_in() {
    mkdir -p -- "$1"
    staged=$(mktemp -d -- "$1/.export.XXXXXX")
}

# stage_for FILE: the same, beside the file that a path leads to, which it sets as target.
stage_for() {
    [[ -f $1 || ! -e $1 ]] || misuse "OUT must be a regular file, which $1 is not"
    target=$(realpath -m -- "$1")
    stage_in "${target%/*}/"
}

# deliver STAGED FILE: replaces the file in one step, and prints its path.
deliver() {
    [ ! -f "$2" ] || chmod --reference="$2" -- "$1"
    sync -- "$1"
    mkdir -p -- "${2%/*}/"
    mv -fT -- "$1" "$2"
    printf '%s\n' "$2"
}

# as_csv [OPTION...]: CSV for Excel, in which the text columns of the schema stay text.
as_csv() {
    local i options=()
    for i in "${!names[@]}"; do
        ! is_text "${types[i]}" || options+=(--text="${names[i]}")
    done
    tsv-export --to csv "${options[@]}" "$@"
}
