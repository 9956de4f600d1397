# Loaded, after suite, by the suites that build warehouses.

# deliver WAREHOUSE FIRST_DAY DAYS SUBJECT...: small raw data, with two hours of web logs a day.
deliver() {
    local subject
    for subject in "${@:4}"; do
        "$BUILD/libexec/generate" "$1/ods" "$subject" 7 2000 "$2" "$3"
    done
    find "$1/ods" -name 'hour=*' ! -name 'hour=0[89]' -prune -exec rm -r {} +
}

# raw PATH FORMAT: a file of the warehouse w's ODS, as printf makes it of FORMAT.
# shellcheck disable=SC2059
raw() {
    mkdir -p "w/ods/${1%/*}"
    printf -- "$2" >"w/ods/$1"
}

# build TARGET [SETTING=VALUE...]: runs it on the warehouse w, as `given` does.
build() {
    given '' pipehouse "$1" WAREHOUSE=w "${@:2}"
}

# built [TABLE/PARTITION...]: the last build succeeded, and published just these.
# shellcheck disable=SC2154
built() {
    echo "$stderr"
    diff <(printf '%s\n' "$@" | grep . | sort) <(printf %s "$output" | cut -d ' ' -f 1 | sort) && ((status == 0))
}

# holds TABLE/PARTITION FORMAT: its rows in the warehouse w, without the header.
holds() {
    given '' tsv-union --omit-header "w/${1:0:3}/$1"
    expect 0 "$2"
}

same_tables() {
    diff -r -x ods -x '.*' "$1" "$2"
}

snapshot() {
    find "$1" -type f -printf '%p %i %s %T@ %C@\n' | sort
}

# same_growth WAREHOUSE WAREHOUSE: the tables of tests/models/metrics have the same rows in both.
same_growth() {
    local table
    for table in $(basename -s .sql "$ROOT"/tests/models/metrics/*.sql); do
        [ "$(tsv-union "$1/${table:0:3}/$table" | wc -l)" -gt 1 ]
        diff <(tsv-union --partitions "$1/${table:0:3}/$table" | sort) <(tsv-union --partitions "$2/${table:0:3}/$table" | sort)
    done
}
