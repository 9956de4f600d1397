# shellcheck shell=bash disable=SC2059,SC2154
# What a bulletin says, in Chinese or English. The notes are gathered in $scratch.

declare -A words english
while IFS=$'\t' read -r key zh en; do
    english[$key]=$en
    [ "$BULLETIN_LANGUAGE" = zh ] && words[$key]=$zh || words[$key]=$en
done <bureau/words.tsv

# word KEY [VALUE...]
word() {
    printf "${words[$1]}" "${@:2}"
}

# note KEY VALUE...: a warning, which the workbook repeats.
note() {
    say "warning: $(printf "${english[$1]}" "${@:2}")"
    printf "${words[$1]}\n" "${@:2}" >>"$scratch/notes"
}

# translate COLUMN KEY: a filter that replaces the column by the word of the expression KEY, if there is one.
translate() {
    tsv-map --calc "key=$2" |
        join-dim --left --dim bureau/words.tsv --key key --take "word=$BULLETIN_LANGUAGE" |
        tsv-map --calc "$1=coalesce(word, $1)" --drop key,word
}
