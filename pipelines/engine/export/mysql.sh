# shellcheck shell=bash disable=SC2154
# MySQL's and MariaDB's part of database.sh. The script is for their client, mysql.

LONGEST_COMMENT=1024
LOCK="LEFT(CONCAT('pipehouse ', DATABASE()), 64)" LOCK_SECONDS=86400
counts=() # conditions that hold once all rows have arrived

quoted() {
    printf %s "\`${1//\`/\`\`}\`"
}

# The script sets an sql_mode in which a backslash escapes.
literal() {
    local text=${1//\'/\'\'}
    printf "'%s'" "${text//\\/\\\\}"
}

sql_type() {
    case $1 in
    integer*) echo BIGINT ;;
    decimal*) echo "DECIMAL(38,${1#*(}" ;;
    double) echo DOUBLE ;;
    date) echo DATE ;;
    time) echo DATETIME ;;
    *) echo MEDIUMTEXT CHARACTER SET utf8mb4 COLLATE utf8mb4_bin ;;
    esac
}

comment() {
    ((${#1} == 0 || ${#1} > LONGEST_COMMENT)) || printf ' COMMENT %s' "$(literal "$1")"
}

# Each column names its character set, since the statement would run even if cut off after them.
create_table() {
    local i type columns=() key_length=10
    [[ -z $hive || ${#keys[@]} == 0 ]] || key_length=$((${#keys[@]} > 3 ? 768 / ${#keys[@]} : 255))
    for i in "${!names[@]}"; do
        type=$(sql_type "${types[i]}")
        ((i >= ${#keys[@]})) || type=${type/MEDIUMTEXT/VARCHAR($key_length)} # which can be indexed
        columns+=("$(quoted "${names[i]}") $type$(comment "${abouts[i]}")")
    done
    ((${#keys[@]} == 0)) || columns+=("INDEX $(listed quoted "${keys[@]}")")
    printf 'CREATE TABLE IF NOT EXISTS %s (\n    %s\n) ENGINE=InnoDB%s;\n' \
        "$(quoted "$1")" "$(joined $',\n    ' "${columns[@]}")" "$(comment "$about")"
}

# MySQL has no ADD COLUMN IF NOT EXISTS.
add_column() {
    cat <<SQL
SET @adding = IF(EXISTS(SELECT 1 FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = $(literal "$1") AND column_name = $(literal "$2")),
    'DO 0', $(literal "ALTER TABLE $(quoted "$1") ADD $(quoted "$2") $(sql_type text)"));
PREPARE adding FROM @adding;
EXECUTE adding;
SQL
}

replace_rows() {
    echo "DELETE FROM $(quoted "$1") WHERE $2;"
    echo 'SET @whole = @whole AND @@error_count = 0;'
    counts+=("(SELECT COUNT(*) FROM $(quoted "$1") WHERE $2) = $rows")
}

# CREATE TABLE commits by itself, so all of those come first. Scripts take turns, since two that
# add new days would each wait for the gap in the index that the other has locked.
#
# With --force or source, the client goes on after an error, even after a deadlock has undone the
# transaction. So no statement may commit by itself, and the one commit depends on a count of the
# rows and on a savepoint, which an undone transaction has lost.
print_script() {
    cat <<'SQL'
/*!\C utf8mb4 */ SET NAMES utf8mb4;
SET SESSION sql_mode = 'STRICT_ALL_TABLES,NO_ENGINE_SUBSTITUTION', sql_safe_updates = 0;
SQL
    cat -- "$1"
    cat <<SQL
DO GET_LOCK($LOCK, $LOCK_SECONDS);
SET @whole = TRUE, @ending = NULL, @autocommit = @@autocommit, autocommit = 0;
START TRANSACTION;
SAVEPOINT begun;
SQL
    cat -- "$2"
    cat <<SQL
RELEASE SAVEPOINT begun;
SET @whole = @whole AND @@error_count = 0;
SET @ending = IF(@whole AND $(joined $'\n    AND ' "${counts[@]}"),
    'COMMIT', 'SELECT \`not all rows arrived, so nothing was committed\`');
PREPARE ending FROM @ending;
EXECUTE ending;
ROLLBACK;
SET autocommit = @autocommit;
DO RELEASE_LOCK($LOCK);
SQL
}
