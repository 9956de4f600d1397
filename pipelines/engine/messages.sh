# shellcheck shell=bash
# How the scripts speak and stop.

say() {
    printf 'pipehouse: %s\n' "$1" >&2
}

fail() {
    say "$1"
    exit 1
}

misuse() {
    say "$1"
    exit 2
}
