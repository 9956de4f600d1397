#!/usr/bin/env bash
# Read all rules and schemas, without data, and name the file and line of each fault.
set -euo pipefail
source engine/messages.sh

list_tables() {
    local schema name
    for schema in */*.schema; do
        name=${schema##*/}
        [[ $schema == feeds/* ]] || echo "table ${name%.schema} $schema"
    done
}

check_target_names() {
    local rules tasks
    for rules in */rules.mk; do
        tasks=(*/tasks/"${rules%/*}".sh)
        [ ! -f "${tasks[0]}" ] || fail "$rules:1: the target ${rules%/*} is also ${tasks[0]}. Rename the folder"
    done
}

check_adapters() {
    local adapter schemas
    for adapter in feeds/ods_*.sh; do
        schemas=(*/"$(basename -- "$adapter" .sh)".schema)
        [[ ! -f $adapter || -f ${schemas[0]} ]] || fail "$adapter:1: there is no such raw table"
    done
}

awk -f engine/clashes.awk ./*/rules.mk >&2
check_target_names
check_adapters
database=$(make -rRsp -f engine/rules.mk wanted) || exit 1
{ list_tables && echo "$database"; } | awk -f engine/check.awk >&2
partition lineage >/dev/null || exit 1
echo "$(list_tables | wc -l) tables checked, no faults"
