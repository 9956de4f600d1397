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

in_english() {
    printf "${english[$1]}" "${@:2}"
}

# note KEY VALUE...: a warning, which the workbook repeats. It is given once.
note() {
    ! grep -qsxF -- "$(word "$@")" "$scratch/notes" || return 0
    say "warning: $(in_english "$@")"
    printf '%s\n' "$(word "$@")" >>"$scratch/notes"
}

# remark HIDES: an expression for a sheet's last column, from the column doubt and a test for hidden figures.
remark() {
    echo "nullif(concat_ws('; ', nullif(doubt, ''), if($1, '$(word hidden)', NULL)), '')"
}

# translate COLUMN KEY: a filter that replaces the column by the word of the expression KEY, if there is one.
translate() {
    tsv-map --calc "key=$2" |
        join-dim --left --dim bureau/words.tsv --key key --take "word=$BULLETIN_LANGUAGE" |
        tsv-map --calc "$1=coalesce(word, $1)" --drop key,word
}
