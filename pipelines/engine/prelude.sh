# shellcheck shell=bash
# bash reads this before each script of a build.
set -o pipefail

# head reads the rest of its pipe too. The commands before it then end well, and count every row.
head() {
    local word
    command head "$@" || return
    for word; do
        [ ! -e "$word" ] || return 0
    done
    [ ! -p /dev/stdin ] || cat >/dev/null
}

# bash does not hear of a failure inside <( ). An empty tally tells the build.
set -o errtrace
trap '[[ $- != *e* || $BASH_SUBSHELL == 0 || -z ${PIPEHOUSE_TALLY-} ]] || : >"$PIPEHOUSE_TALLY/failed"' ERR

# For a hand-over, the build first asks a script what it would exec.
if [ "${PIPEHOUSE_ASK-}" ]; then
    command exec 2>/dev/null
    exec() { printf '%s\0' "$@" && exit; }
fi
