# shellcheck shell=bash
# seconds COLUMN: an expression for that time, in seconds since DAY began.
seconds() {
    echo "(datediff($1, '$DAY') * 86400 + hour($1) * 3600 + minute($1) * 60 + second($1))"
}
