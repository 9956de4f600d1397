# Loaded, after suite, by the suites that try expressions on a table ROW, in printf's notation.

# Each line of standard input is an expression, " => ", and the field that it makes.
gives() {
    local example
    while IFS= read -r example; do
        echo "$example"
        given "$ROW" tsv-map --omit-header --calc "r=${example% =>*}" --keep r
        example=${example##* =>}
        example=${example//\\/\\\\} example=${example//%/%%}
        expect 0 "${example# }\n"
    done
}

# fails STATUS OUTPUT: the same, but the lines end in a part of the message.
fails() {
    local example
    while IFS= read -r example; do
        echo "$example"
        given "$ROW" tsv-map --calc "r=${example% => *}" --keep r
        expect "$1" "$2" "${example##* => }"
    done
}
