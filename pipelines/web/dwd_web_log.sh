#!/usr/bin/env bash
# LOG...: the path of each request.
# rows: checked
# hand-over: yes
set -euo pipefail

case ${WEB_FORMAT:-path} in
path) exec tsv-union --from hive --schema "${0%.sh}.schema" ${ENCODING:+--encoding "$ENCODING"} "$@" ;;
access) exec logflat --take path ${ENCODING:+--encoding "$ENCODING"} "$@" ;;
esac
