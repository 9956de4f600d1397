/* A statement of HiveQL as it was written. It lasts until exit. */
#pragma once

#include "sql/catalog.h"

typedef enum {
    STATEMENT_NOTHING, /* it only tunes Hive, as ANALYZE and ADD JAR do */
    STATEMENT_QUERY,
    STATEMENT_EXPLAIN,
    STATEMENT_INSERT,
    STATEMENT_MERGE, /* or UPDATE, or DELETE */
    STATEMENT_LOAD,
    STATEMENT_USE,
    STATEMENT_CREATE_DATABASE,
    STATEMENT_DROP_DATABASE,
    STATEMENT_CREATE, /* a table or a view */
    STATEMENT_DROP,
    STATEMENT_TRUNCATE,
    STATEMENT_ADD_PARTITIONS,
    STATEMENT_DROP_PARTITIONS,
    STATEMENT_RENAME_PARTITION,
    STATEMENT_ADD_COLUMNS, /* or REPLACE COLUMNS */
    STATEMENT_CHANGE_COLUMN,
    STATEMENT_SET_PROPERTIES, /* or the format */
    STATEMENT_SET_LOCATION,
    STATEMENT_RENAME,
    STATEMENT_REPAIR,
    STATEMENT_SHOW_DATABASES,
    STATEMENT_SHOW_TABLES,
    STATEMENT_SHOW_PARTITIONS,
    STATEMENT_SHOW_COLUMNS,
    STATEMENT_SHOW_CREATE,
    STATEMENT_SHOW_PROPERTIES,
    STATEMENT_DESCRIBE,
    STATEMENT_DESCRIBE_DATABASE,
    STATEMENT_ADD_FILES,
    STATEMENT_DFS,
    STATEMENT_MACRO, /* CREATE, or without a body DROP */
    STATEMENT_SOURCE,
    STATEMENT_EXIT,
} StatementKind;

typedef struct {
    const char *key;
    const char *comparison; /* "=", or another in DROP PARTITION; NULL for a dynamic key */
    Syntax *value;
} KeyValue;

/* PARTITION (key = value, ...) [LOCATION 'path'] */
typedef struct {
    ARRAY(KeyValue) keys;
    const char *location;
} PartitionSpec;

/* Where an INSERT or a LOAD DATA puts rows. */
typedef struct {
    bool overwrite, if_not_exists, local;
    TableName table;
    PartitionSpec partition;
    Names columns;
    const char *path;       /* the DIRECTORY that is written, or the INPATH that is read */
    const SqlTable *format; /* of the directory */
    const Query *query;
} Insert;

/* A WHEN of MERGE. Its expressions are kept as they were written. */
typedef struct {
    enum { MERGE_UPDATE, MERGE_DELETE, MERGE_INSERT } kind;
    const char *condition;
    Names columns, values; /* an INSERT need not name its columns */
} MergeClause;

/* UPDATE and DELETE are a MERGE without a source. */
typedef struct {
    const char *alias;
    const char *source, *source_alias, *on;
    ARRAY(MergeClause) clauses;
} Merge;

typedef struct {
    StatementKind kind;
    const Passage *passage;
    Str source; /* its first words */

    TableName name;   /* of the table; of a database, only `database` is set */
    TableName other;  /* after LIKE or RENAME TO */
    bool if_possible; /* IF EXISTS or IF NOT EXISTS */
    bool replace, cascade, is_view, in_detail;
    SqlTable
        *table; /* what CREATE defines, but for its database; or ALTER's columns or properties */
    const Query *query; /* also that of CREATE TABLE AS */
    ARRAY(Insert) inserts;
    ARRAY(PartitionSpec) partitions;
    const char *pattern;            /* of SHOW ... LIKE */
    const char *column;             /* that is changed or described */
    const char *after;              /* the column that it is to follow, "" for FIRST, or NULL */
    bool adds_found, drops_missing; /* partitions, in MSCK */
    Names paths;                    /* of ADD FILE or SOURCE; or the words after dfs */
    Merge merge;
    Syntax *body; /* of a macro, whose parameters are the table's columns */
} Statement;

/* The passage holds one statement, without its semicolon. */
Statement *parse_statement(const Passage *passage);

/* The parts of CREATE TABLE. */
TableColumn parse_column(Parser *parser, const TableColumns *others);
void parse_columns(Parser *parser, TableColumns *columns);
void parse_properties(Parser *parser, Properties *properties);
const char *parse_format(Parser *parser, Storage *storage); /* returns it as it was written */
const char *parse_stored_as(Parser *parser, Storage *storage);
void parse_table_clauses(Parser *parser, SqlTable *table);
