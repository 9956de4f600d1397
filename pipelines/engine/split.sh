# shellcheck shell=bash disable=SC2154
# load's SPLIT. The files to load are in $staged/new, and `names` has their paths there.
#
# A piece has its file's name. An empty file .pieces/NAME in the partition marks it as a piece, so
# that loading again never removes a file of that name that was loaded whole.

# period_of TABLE: what one of its partitions spans, as the folder of one moment shows.
period_of() {
    local folder
    folder=$(pipehouse ask path "$1/2001-02-03/04") || exit
    case ${folder##*/} in
    *=04) echo hour ;;
    *=*03) echo day ;;
    *=*02) echo month ;;
    *=2001) echo year ;;
    *) misuse "$1 is not kept by time: give no SPLIT" ;;
    esac
}

# Leaves $staged/pieces/KEY/NAME, packed as the name says. The key "none" has the headers alone.
cut_pieces() {
    local schemas=("$PWD"/*/"$TABLE".schema) column=(--column "${SPLIT%%:*}")
    [[ $SPLIT != *:* ]] || column+=(--format "${SPLIT#*:}" ${TIME_ZONE:+--zone "$TIME_ZONE"})
    (cd -- "$staged/new" && exec split-by-time "${column[@]}" --schema "${schemas[0]}" --by "$1" --into ../pieces \
        ${ENCODING:+--encoding "$ENCODING"} ${MASK_KEY_FILE:+--conceal}) || {
        local status=$?
        say "nothing was loaded from $SOURCE"
        exit "$status"
    }
    find "$staged/pieces" -type f -print0 | while IFS= read -rd '' piece; do
        case ${piece,,} in
        *.gz) gzip -n ;;
        *.lzo) lzopack ;;
        *.zst | *.zstd) zstd -q ;;
        *) continue ;;
        esac <"$piece" >"$staged/packed"
        mv -- "$staged/packed" "$piece"
    done
    find "$staged/pieces" -type f -name '*.lzo' -exec lzopack --index -- {} +
}

# is_piece PARTITION NAME
is_piece() {
    [[ -e $1/.pieces/$2 && -e $1/$2 ]]
}

# remove_pieces PARTITION: those of an earlier load of the same files.
remove_pieces() {
    local name
    for name in "${names[@]}"; do
        [ ! -e "$1/.pieces/$name" ] || rm -f -- "$1/$name" "$1/$name.index" "$1/.pieces/$name"
    done
}

# add_piece PARTITION NAME PIECES
add_piece() {
    local mark=$1/.pieces/$2 file=$1/$2
    mkdir -p -- "${mark%/*}" "${file%/*}"
    ln -f -- "$3/$2" "$file"
    [ ! -e "$3/$2.index" ] || ln -f -- "$3/$2.index" "$file.index"
    : >"$mark"
}

# is_current PARTITION PIECES: it has just these pieces already, so its tables need not be built again.
is_current() {
    local name
    for name in "${names[@]}"; do
        if [ -e "$2/$name" ]; then
            is_piece "$1" "$name" && cmp -s -- "$1/$name" "$2/$name" || return
        elif is_piece "$1" "$name"; then
            cmp -s -- "$1/$name" "$staged/pieces/none/$name" || return
        fi
    done
}

# stage_partition PARTITION PIECES COPY. A partition that is left without files would count as
# cleared away, and its tables would be kept. So it gets its pieces back, without rows.
stage_partition() {
    local name
    mkdir -- "$3"
    [ ! -d "$1" ] || cp -al -- "$1/." "$3"
    remove_pieces "$3"
    for name in "${names[@]}"; do
        [ ! -e "$2/$name" ] || add_piece "$3" "$name" "$2"
    done
    [[ ! -d $2 && -z $(partition files "$3" | tr '\0' '\n') ]] || return 0
    for name in "${names[@]}"; do
        ! is_piece "$1" "$name" || add_piece "$3" "$name" "$staged/pieces/none"
    done
}

# Sets pieces_of[PARTITION] for each partition that gets pieces, or has earlier ones.
find_partitions() {
    local table mark pieces key folder
    table=$(pipehouse ask path "$TABLE")
    while IFS= read -rd '' mark; do
        [ ! -e "$staged/new/${mark#*/.pieces/}" ] || pieces_of[$table/${mark%%/.pieces/*}]=$staged/nothing
    done < <([ ! -d "$table" ] || find "$table/" -path '*/.pieces/*' -type f -printf '%P\0')
    for pieces in "$staged"/pieces/*; do
        key=${pieces##*/}
        [ "$key" != none ] || continue
        folder=$(pipehouse ask path "$TABLE/${key/_//}")
        pieces_of[$folder]=$pieces
    done
}

# load_split PERIOD. Every partition is ready before the first is swapped in.
load_split() {
    local -A pieces_of=()
    local folders=() folder i
    cut_pieces "$1"
    find_partitions
    if ((${#pieces_of[@]} == 0)); then
        say "warning: $SOURCE has no rows"
        return
    fi
    mapfile -d '' folders < <(printf '%s\0' "${!pieces_of[@]}" | sort -z)
    for i in "${!folders[@]}"; do
        folder=${folders[i]}
        is_current "$folder" "${pieces_of[$folder]}" || stage_partition "$folder" "${pieces_of[$folder]}" "$staged/all/$i"
    done
    for i in "${!folders[@]}"; do
        folder=${folders[i]}
        if [ ! -d "$staged/all/$i" ]; then
            echo "no change in $folder"
            continue
        fi
        partition publish "$staged/all/$i" "$folder"
        if [ -d "${pieces_of[$folder]}" ]; then
            echo "rows loaded into $folder"
        else
            echo "earlier rows removed from $folder"
        fi
    done
}
