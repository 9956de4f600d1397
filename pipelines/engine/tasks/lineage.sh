#!/usr/bin/env bash
# List each table with the tables that it is made from.
set -euo pipefail

partition lineage | if [ -t 1 ]; then tsv-export --to table; else cat; fi
