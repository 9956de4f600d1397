# shellcheck shell=bash

# is_warming_up FOLDER: whether that partition rests on too few days to know commuters and habits.
is_warming_up() {
    grep -qs $'^note\ttripfind\twarm-up' -- "$1/_manifest"
}
