#!/usr/bin/env bash
# NEW_PAYERS: how many there are.
set -euo pipefail

exec groupcount --count pay_count "$@"
