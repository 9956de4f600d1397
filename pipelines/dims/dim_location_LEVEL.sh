#!/usr/bin/env bash
# LEVEL AREAS...: the areas of that level, each with those above it.
set -euo pipefail

exec dimgen region --level "$1" ${ENCODING:+--encoding "$ENCODING"} "${@:2}"
