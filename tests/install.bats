#!/usr/bin/env bats
load suite

# bats test_tags=slow
@test "installed from the tarball, with the sources gone, a user without root builds a warehouse" {
    unset MAKEFLAGS MAKELEVEL
    mkdir checkout && cp -a "$ROOT"/{Makefile,LICENSE,README.md,.clang-*,cmd,lib,man,pipelines,tests} checkout
    make -s -C checkout dist
    tar -xf checkout/pipehouse-*.tar.gz
    # The objects spare compiling. If a source or a header is missing, make or the linker still fails.
    mkdir "$(echo pipehouse-*)/build" && tar -C "$BUILD" -c --exclude='*.tidy' obj | tar -x -C pipehouse-*/build
    home=$(mktemp -d) && chmod 777 "$home"
    prefix="$home/my tools"
    make -s -C pipehouse-* install "DESTDIR=$PWD/staged" "PREFIX=$prefix"
    mv "staged$prefix" "$prefix"
    mv pipehouse-* moved && rm -r checkout

    as_user=(env -C "$home" PATH="$prefix/bin:/usr/bin:/bin" HOME="$home" TMPDIR="$home")
    ((EUID)) || as_user=(setpriv --reuid=65534 --regid=65534 --clear-groups "${as_user[@]}")
    "${as_user[@]}" pipehouse demo
    "${as_user[@]}" pipehouse daily WAREHOUSE=second ODS=warehouse/ods DAY=2018-05-01
    cmp "$home"/{warehouse,second}/ads/ads_city_tourist_d/day_id=20180501/part-00000.tsv
    [ -f "$prefix/share/man/man1/groupcount.1" ]
    cmp "$ROOT/man/zh_CN/pipehouse.7" "$prefix/share/man/zh_CN/man7/pipehouse.7"

    make -s -C moved uninstall "PREFIX=$prefix"
    [ -z "$(find "$prefix" ! -type d)" ]
    rm -rf "$home"
}

# offers LINE: what bash would offer at the end of that line.
offers() {
    local words
    read -ra words <<<"$1"
    COMP_LINE=$1 COMP_POINT=${#1} COMP_CWORD=$((${#words[@]} - 1)) COMPREPLY=()
    "$(complete -p "${words[0]}" | awk '{ print $(NF - 1) }')" "${words[0]}" "${words[-1]}"
    echo "${COMPREPLY[*]}"
}

@test "bash completes targets, settings, their values, tables and options" {
    # shellcheck source=/dev/null
    source <(sed s/@COMMANDS@/groupcount/ "$ROOT/pipelines/engine/completion.bash")
    mkdir -p w/pipelines/shop && echo 'SHOP_LEAST number 0' >w/pipelines/shop/settings
    [ "$(offers 'pipehouse pr')" = prune ]
    [ "$(offers 'pipehouse daily WAREHOUSE=w SHOP_')" = 'SHOP_LEAST= SHOP_PATTERN=' ]
    [ "$(offers 'pipehouse daily COMPRESS=l')" = lzo ]
    [ "$(offers 'pipehouse export TABLE=dim_date,ads_web')" = dim_date,ads_web_log ]
    [ "$(offers 'groupcount --dis')" = --distinct ]
}
