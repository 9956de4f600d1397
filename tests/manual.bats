#!/usr/bin/env bats
load suite

# bats test_tags=slow
@test "every example of the manual and the README gives the output that it shows" {
    mapfile -t pages < <(find "$ROOT/man" -name '*.[157]' ! -name tsv-arrow.1) # it needs pyarrow: see tests/hive
    python3 "$ROOT/tests/examples.py" "${pages[@]}" "$ROOT/README.md"
}

options_in() {
    grep -P '^\.(.* )?Fl ' | grep -oP ' \\?-\K[a-z][a-z-]+' | sort -u
}

# options_of PAGE: those that it names, and the shared ones if it takes them all, or all but some.
options_of() {
    {
        sed '/^\.Sh EXAMPLES/,$d' "$1"
        ! grep -q 'all the shared options' "$1" || sed -n '/^\.Ss Shared options/,/^\.El/{/^\.It/p}' "$ROOT/man/pipehouse-table.5"
    } | options_in | comm -23 - <(grep -A 3 'all the shared options' "$1" | grep -A 1 -x except | options_in)
}

@test "each command's --help and man page have the same options" {
    for command in "$BUILD"/bin/*; do
        name=${command##*/}
        [ "$name" != pipehouse ] || continue
        echo "$name"
        "$command" --help | grep -oP '^  (-\w, )?--\K[a-z-]+' | sort -u >in-help
        options_of "$ROOT/man/$name.1" | diff in-help -
        [[ $("$command" --version) == "$name (pipehouse) "[0-9]* ]]
    done
}

@test "the manual has every target and every setting" {
    for target in $(pipehouse help | grep -oP '^  \K[a-z-]+'); do
        grep -P "^\.It Cm (.* )?$target( |$)" "$ROOT/man/pipehouse.1"
    done
    cat "$ROOT"/pipelines/*/settings | grep -oP '^[A-Z_]+' | while read -r setting; do
        grep -qw "$setting" "$ROOT"/man/pipehouse{.conf.5,-trips.7} || { echo "$setting" && false; }
    done
}

@test "the manual's lists of columns are those of the schemas" {
    for rules in "$ROOT"/pipelines/*/rules.mk; do
        [[ $rules != */engine/* ]] || continue
        page=$ROOT/man/pipehouse-$(basename "${rules%/*}").5
        "$ROOT/man/list-tables" "$page" | diff "$page" -
    done
}

@test "pipehouse(7) points to every other page" {
    for page in "$ROOT"/man/*.[157]; do
        name=${page##*/}
        [ "$name" = pipehouse.7 ] || grep -qFx ".It Xr ${name%.*} ${name##*.}" "$ROOT/man/pipehouse.7" || { echo "$name" && false; }
    done
}

@test "every page that the manual refers to as its own is there" {
    cat "$ROOT"/man/{,zh_CN/}*.[157] | grep -oP '^\.Xr \K(pipehouse|tsv-)\S* \d' | sort -u | while read -r name section; do
        ls "$ROOT/man/$name.$section"
    done
}
