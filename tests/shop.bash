# Loaded, after warehouse, by the suites that need a subject of the user's: shop, with three days.
# shellcheck disable=SC2016 # scripts and rules are written as text

OWN=w/pipelines/shop

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    mkdir -p $OWN
    printf '@partition dt\nitem id required\nprice decimal(2)\n' >$OWN/ods_sale.schema
    echo '# Sales, for DAY.' >$OWN/rules.mk
    table dwd_sale 'item id required\nprice decimal(2)' ods/ods_sale/% 'tsv-union --from hive --schema "${0%.sh}.schema" "$@"'
    raw ods_sale/dt=2021-06-01/a 'tea\t1.00\nsilk\t2.00\n'
    raw ods_sale/dt=2021-06-02/a 'tea\t10.00\n'
    raw ods_sale/dt=2021-06-04/a 'tea\t100.00\n'
}

# table NAME COLUMNS PREREQUISITES SCRIPT
table() {
    printf '@partition dt\n%b\n' "$2" >"$OWN/$1.schema"
    printf 'set -euo pipefail\n%s\n' "$4" >"$OWN/$1.sh"
    printf '%s/%%: %s\n\t$(call build,shop/%s.sh)\n' "$1" "$3" "$1" >>$OWN/rules.mk
}

sum_of() {
    table "$1" 'paid decimal(2)' "$2" 'groupcount --sum paid=price "$@"'
}
