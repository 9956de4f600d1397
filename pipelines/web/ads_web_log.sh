#!/usr/bin/env bash
# SHOPS: requests per shop, most first.
set -euo pipefail

exec groupcount --by shop --rank "$@"
