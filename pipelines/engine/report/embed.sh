# shellcheck shell=bash
# For the scripts that print the report's tables. Whatever they print leaves the warehouse.

# So that it cannot be taken for markup.
as_text() {
    sed 's/&/\&amp;/g; s/</\&lt;/g'
}

# embed NAME[/KEY]: standard input, a table stream. A key is a day, or a period FIRST..LAST.
embed() {
    printf '<template id="table/%s">' "$1"
    as_text
    printf '</template>\n'
}

# embed_each NAME KEY...: a table NAME/KEY for each key. The first column of standard input has the
# key of each row, and is left out.
embed_each() {
    tsv-sort --by key | as_text | awk -F '\t' -v name="$1" -v keys="${*:2}" '
        function begin(key) { printf "<template id=\"table/%s/%s\">%s\n", name, key, header; seen[key] }
        function end() { print "</template>" }
        { key = $1; sub(/^[^\t]*\t/, "") }
        NR == 1 { header = $0; next }
        !(key in seen) { if (NR > 2) end(); begin(key) }
        { print }
        END {
            if (NR > 1) end()
            for (i = split(keys, all, " "); i; i--)
                if (!(all[i] in seen)) { begin(all[i]); end() }
        }'
}

# built TABLE[/KEY]: whether it is; if so, it lies in $folder.
built() {
    folder=$(pipehouse ask path "$1") || exit
    [ -d "$folder" ]
}

# disclosed TABLE/KEY [FILTER...]: that partition as it may leave the warehouse, if it is built.
disclosed() {
    built "$1" || return 0
    bash engine/disclose.sh "$1" | if (($# > 1)); then "${@:2}"; else cat; fi | embed "$1"
}
