#!/usr/bin/env bash
# Write the figures of DAY, or of FROM to TO, as one HTML file, OUT.
# lock: shared
set -euo pipefail
shopt -s extglob nullglob
source engine/messages.sh

OUT=${OUT:-$CALLED_FROM/report.html}
[ ! -d "$OUT" ] || misuse "OUT is the folder $OUT: give a file, such as OUT=report.html"
[[ $OUT == - || -d ${OUT%/*}/ ]] || fail "there is no folder ${OUT%/*} to write the report into"
[ -f "$CHART_JS" ] ||
    fail "the report embeds Chart.js, and $CHART_JS is not there. Install libjs-chart.js, or name the file with CHART_JS"
grep -q 'Chart\.js v3\.' -- "$CHART_JS" || fail "$CHART_JS is not Chart.js 3. Name another file with CHART_JS"
(($(date -ud "$TO" +%s) - $(date -ud "$FROM" +%s) < 366 * 86400)) || misuse 'a report covers at most 366 days'

# The scripts are plain ones, which share their names, so each is copied as it is. The engine's come
# first, and the one that reads the tables before them all.
scripts() {
    local file
    for file in engine/report/{tables,!(tables)}.js !(engine)/report/*.js; do
        ! grep -qiE '</script|<!--' "$file" || fail "$file holds </script or <!--, which a page's script may not. Write \\x3c for the <"
        printf '<script>"use strict";\n%s\n</script>\n' "$(<"$file")"
    done
}

page() {
    local line
    while IFS= read -r line; do
        case $line in
        @style) cat engine/report/*.css !(engine)/report/*.css ;;
        @tables) bash engine/report/tables.sh || exit 1 ;;
        @library) grep -v '^//# sourceMappingURL=' -- "$CHART_JS" ;;
        @scripts) scripts ;;
        *) printf '%s\n' "$line" ;;
        esac
    done <engine/report/page.html
}

if [ "$OUT" = - ]; then
    page
elif [[ -e $OUT && ! -f $OUT ]]; then # a pipe or a device must not be replaced
    page >"$OUT"
else
    OUT=$(realpath -m -- "$OUT")
    unfinished=${OUT%/*}/.report.$$.tmp
    trap 'rm -f -- "$unfinished"' EXIT
    page >"$unfinished"
    [ ! -e "$OUT" ] || chmod --reference="$OUT" -- "$unfinished"
    mv -T -- "$unfinished" "$OUT"
    printf '%s\n' "$OUT"
fi
