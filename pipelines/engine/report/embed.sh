# shellcheck shell=bash
# For the scripts that print the report's tables. Whatever they print leaves the warehouse.

# embed NAME[/DAY]: standard input, a table stream, as text that cannot be taken for markup.
embed() {
    printf '<template id="table/%s">' "$1"
    sed 's/&/\&amp;/g; s/</\&lt;/g'
    printf '</template>\n'
}

# built TABLE[/KEY]: whether it is; if so, it lies in $folder.
built() {
    folder=$(partition path "$1") || exit
    [ -d "$folder" ]
}

# disclosed TABLE/KEY [FILTER...]: that partition as it may leave the warehouse, if it is built.
disclosed() {
    built "$1" || return 0
    bash engine/disclose.sh "$1" | if (($# > 1)); then "${@:2}"; else cat; fi | embed "$1"
}
