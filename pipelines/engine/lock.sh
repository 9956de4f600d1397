# shellcheck shell=bash
# One writer. The lock is the kernel's: every process of a build inherits it, and it is free again
# when the last of them has ended, however that came about.

require_warehouse() {
    [ -d "$WAREHOUSE" ] || fail "there is no warehouse $WAREHOUSE"
}

lock_warehouse() {
    mkdir -p -- "$WAREHOUSE/.state" "$WAREHOUSE/.tmp"
    exec 9>>"$WAREHOUSE/.state/lock"
    flock --nonblock 9 || wait_for_lock --exclusive
    trap clear_staging EXIT
    clear_staging
    printf 'process %s (%s) since %(%F %T)T\n' $$ "$1" -1 >"$WAREHOUSE/.tmp/holder"
}

clear_staging() {
    find "$WAREHOUSE/.tmp/" -mindepth 1 -delete
}

# For readers that must not see a partition being swapped. They need no right to write.
share_warehouse() {
    [ -e "$WAREHOUSE/.state/lock" ] || return 0
    exec 9<"$WAREHOUSE/.state/lock"
    flock --shared --nonblock 9 || wait_for_lock --shared
}

wait_for_lock() {
    local holder
    holder=$(cat -- "$WAREHOUSE/.tmp/holder" 2>/dev/null) || holder='another process'
    say "waiting for the lock of $WAREHOUSE, which is held by $holder"
    flock "$1" 9
}
