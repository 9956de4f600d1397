# shellcheck shell=bash

# is_warming_up FOLDER: whether tripfind made that partition with too little history to know commuters.
is_warming_up() {
    grep -qs $'^note\ttripfind\twarm-up' -- "$1/_manifest"
}
