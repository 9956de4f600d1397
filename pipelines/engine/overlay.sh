# shellcheck shell=bash
# The user's folders, PIPELINES, are laid over ours in a temporary tree of links. So everything
# else sees one pipelines folder, whoever wrote its files. Of several, the first wins, as in PATH.

overlay=

# lay_over FOLDER
lay_over() {
    local entries=("$1"/*) file
    [ -e "${entries[0]}" ] || return 0
    cp -RLs --remove-destination --no-preserve=mode -- "${entries[@]}" "$overlay" ||
        fail "the folder $1 cannot be laid over the pipelines"
    [ "$1" != "$PWD" ] || return 0
    while IFS= read -r file; do
        [ ! -e "$file" ] || PIPEHOUSE_OVERRIDES+=" $file"
    done < <(find -L "$1" -mindepth 1 -name '.*' -prune -o -type f -printf '%P\n' | sort)
}

lay_user_folders_over_ours() {
    local folders i
    export PIPEHOUSE_OVERRIDES=
    take_early PIPELINES
    IFS=: read -ra folders <<<"${given[PIPELINES]-}"
    if ((${#folders[@]} == 0)); then
        folders=("${given[WAREHOUSE]}/pipelines")
        [ -d "${folders[0]}" ] || return 0
    fi

    overlay=$(mktemp -d --tmpdir pipehouse.XXXXXX)
    overlay=$(realpath -- "$overlay")
    trap 'rm -rf -- "$overlay"' EXIT
    lay_over "$PWD"
    for ((i = ${#folders[@]} - 1; i >= 0; i--)); do
        [ -d "${folders[i]}" ] || misuse "PIPELINES: there is no folder ${folders[i]}"
        [ ! -f "${folders[i]}/rules.mk" ] || misuse "PIPELINES: ${folders[i]} is a subject. Name the folder above it"
        lay_over "${folders[i]}"
    done
    cd -- "$overlay" || exit
}
