#!/usr/bin/env bash
# PART: the rows of a stored file, however it is packed, for Spark to shuffle.
set -euo pipefail

exec tsv-union --omit-header "$@"
