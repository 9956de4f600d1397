#!/usr/bin/env bash
# main.sh TARGET [SETTING=VALUE...]: settles the settings and runs the target. A target is a subject
# (a folder with a rules.mk), or a script in tasks/. Either runs in this folder, with every setting
# in its environment, paths made absolute and days as YYYY-MM-DD.
set -euo pipefail
export LC_ALL=C
unset MAKEFLAGS MFLAGS MAKELEVEL MAKEFILES CDPATH PIPEHOUSE_{TALLY,THREADS,MEMORY,PROGRESS}
export CALLED_FROM=$PWD
cd -P -- "${0%/*}/.."
source engine/messages.sh
source engine/settings.sh

# A target's help is the second line of its script, or the first of its rules.
usage() {
    local file line
    printf 'usage: pipehouse TARGET [SETTING=VALUE...]\n\n'
    for file in */rules.mk; do
        [ "$file" != engine/rules.mk ] || continue
        read -r line <"$file"
        printf '  %-14s %s\n' "${file%/*}" "${line#\# }"
    done
    for file in */tasks/*.sh; do
        { read -r _ && read -r line; } <"$file"
        file=${file##*/}
        printf '  %-14s %s\n' "${file%.sh}" "${line#\# }"
    done
    printf '\nSee pipehouse(1), and pipehouse.conf(5) for the settings.\n'
}

case ${1-} in
help | -h | --help) usage && exit ;;
--version) echo "pipehouse (pipehouse) $PIPEHOUSE_VERSION" && exit ;;
'') usage >&2 && exit 2 ;;
esac

target=$1
tasks=(*/tasks/"$target".sh)
[[ $target != */* && $target != engine && (-f $tasks || -f $target/rules.mk) ]] ||
    misuse "there is no target \"$target\"; see pipehouse help"
settle_settings "${@:2}"
[ -f "$tasks" ] && exec bash "$tasks"
exec bash engine/build.sh "$target"
