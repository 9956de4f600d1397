# shellcheck shell=bash
# Messages on standard error. fail and misuse also end the script.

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
