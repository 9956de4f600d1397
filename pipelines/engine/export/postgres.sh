# shellcheck shell=bash disable=SC2154
# PostgreSQL's part of database.sh. The script is for psql.

quoted() {
    printf '"%s"' "${1//\"/\"\"}"
}

literal() {
    local text=${1//\'/\'\'}
    [[ $text != *\\* ]] || printf E
    printf "'%s'" "${text//\\/\\\\}"
}

sql_type() {
    case $1 in
    integer*) echo bigint ;;
    decimal*) echo "numeric(38,${1#*(}" ;;
    double) echo double precision ;;
    boolean | date) echo "$1" ;;
    time) echo timestamp ;;
    *) echo text ;;
    esac
}

# CREATE TABLE IF NOT EXISTS would need the right to create even when the table is there.
create_table() {
    local i table columns=()
    table=$(quoted "$1")
    for i in "${!names[@]}"; do columns+=("$(quoted "${names[i]}") $(sql_type "${types[i]}")"); done
    printf '%s\n' "SELECT to_regclass($(literal "$table")) IS NULL AS missing \\gset" '\if :missing'
    printf 'CREATE TABLE %s (\n    %s\n);\n' "$table" "$(joined $',\n    ' "${columns[@]}")"
    ((${#keys[@]} == 0)) || echo "CREATE INDEX ON $table $(listed quoted "${keys[@]}");"
    echo "COMMENT ON TABLE $table IS $(literal "$about");"
    for i in "${!names[@]}"; do
        echo "COMMENT ON COLUMN $table.$(quoted "${names[i]}") IS $(literal "${abouts[i]}");"
    done
    printf '%s\n' '\endif'
}

# Likewise, only the owner may alter a table.
add_column() {
    echo "SELECT count(*) = 0 AS missing FROM pg_attribute" \
        "WHERE attrelid = to_regclass($(literal "$(quoted "$1")")) AND attname = $(literal "$2") \\gset"
    printf '%s\n' '\if :missing' "ALTER TABLE $(quoted "$1") ADD COLUMN IF NOT EXISTS $(quoted "$2") text;" '\endif'
}

# Without the lock, two scripts at once would both add their rows. Readers do not wait for it.
replace_rows() {
    echo "LOCK TABLE $(quoted "$1") IN SHARE ROW EXCLUSIVE MODE;"
    echo "DELETE FROM $(quoted "$1") WHERE $2;"
}

# psql --single-transaction commits wherever its input ends, hence the table that forbids it.
print_script() {
    cat <<'SQL'
\set ON_ERROR_STOP on
\set QUIET on
SET client_encoding = 'UTF8';
BEGIN;
-- No commit can succeed until this table is emptied, at the end.
CREATE TEMPORARY TABLE script_was_cut_short (n integer UNIQUE DEFERRABLE INITIALLY DEFERRED) ON COMMIT DROP;
INSERT INTO script_was_cut_short VALUES (1), (1);
SQL
    cat -- "$1" "$2"
    printf '%s\n' 'DELETE FROM script_was_cut_short;' 'COMMIT;'
}
