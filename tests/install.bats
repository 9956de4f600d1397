#!/usr/bin/env bats
load suite

# bats test_tags=repetitive
@test "installed from the tarball, with the sources gone, a user without root builds a warehouse" {
    unset MAKEFLAGS MAKELEVEL BUILD
    mkdir checkout && cp -R "$ROOT"/{Makefile,LICENSE,README.md,.clang-*,cmd,lib,man,pipelines,tests} checkout
    make -s -C checkout dist
    tar -xf checkout/pipehouse-*.tar.gz
    home=$(mktemp -d) && chmod 777 "$home"
    prefix="$home/my tools"
    make -s -C pipehouse-* install CFLAGS=-O0 "DESTDIR=$PWD/staged" "PREFIX=$prefix"
    mv "staged$prefix" "$prefix"
    mv pipehouse-* moved && rm -r checkout

    as_user=(env -C "$home" PATH="$prefix/bin:/usr/bin:/bin" HOME="$home" TMPDIR="$home")
    ((EUID)) || as_user=(setpriv --reuid=65534 --regid=65534 --clear-groups "${as_user[@]}")
    "${as_user[@]}" pipehouse demo
    "${as_user[@]}" pipehouse daily WAREHOUSE=second ODS=warehouse/ods DAY=2018-05-01
    cmp "$home"/{warehouse,second}/ads/ads_city_tourist_d/day_id=20180501/part-00000.tsv
    [ -f "$prefix/share/man/man1/groupcount.1" ]

    make -s -C moved uninstall "PREFIX=$prefix"
    [ -z "$(find "$prefix" ! -type d)" ]
    rm -rf "$home"
}
