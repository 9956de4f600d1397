/* A query as it was written. Names keep their letter case, except those of tables. */
#pragma once

#include "bytes/names.h"
#include "expr/parse.h"

typedef struct Query Query;

typedef struct {
    const char *database; /* NULL for the current one */
    const char *name;
    Str source;
} TableName;

typedef struct {
    const char *name;
    const HiveType *type;
    const char *comment; /* or NULL */
} TableColumn;

typedef ARRAY(TableColumn) TableColumns;

typedef enum {
    INNER_JOIN,
    LEFT_JOIN,
    RIGHT_JOIN,
    FULL_JOIN,
    SEMI_JOIN,
    ANTI_JOIN,
    MARK_JOIN
} JoinKind;

typedef struct From From;
struct From {
    enum { FROM_TABLE, FROM_QUERY, FROM_JOIN, FROM_LATERAL } kind;
    Str source;
    const char *alias; /* or NULL */
    Names columns;     /* new names for its columns, or those of USING */
    TableName table;
    const Query *query;
    const From *left, *right;
    JoinKind join;     /* LEFT_JOIN for a LATERAL VIEW OUTER */
    Syntax *condition; /* or NULL */
    Syntax *generator;
};

typedef struct {
    Syntax *value;
    Names aliases; /* several for a generator */
} SelectItem;

typedef struct {
    const char *name;
    Names columns;
    const Query *query;
} NamedQuery;

typedef ARRAY(NamedQuery) NamedQueries;

typedef struct {
    const char *name;
    const Over *over;
} NamedWindow;

/* The items of the SELECT go to a command, whose lines are the rows. */
typedef struct {
    const char *command;
    TableColumns columns;
} Transform;

enum { MOST_SET_KEYS = 48, MOST_SETS = 4096 };

#define NO_LIMIT INT64_MAX

struct Query {
    enum { QUERY_SELECT, QUERY_VALUES, QUERY_UNION, QUERY_INTERSECT, QUERY_EXCEPT } kind;
    Str source;
    NamedQueries with;
    bool distinct; /* also a set operation without ALL */

    ARRAY(SelectItem) items;
    const Transform *transform;
    const From *from;
    Syntax *where, *having, *qualify;
    SyntaxList group;
    ARRAY(SyntaxList) sets;
    ARRAY(NamedWindow) windows;

    ARRAY(SyntaxList) rows;
    ARRAY(const Query *) operands; /* a union of one is a query in brackets */

    SyntaxList distribute;
    SortKeys order;
    int64_t offset, limit;
};

Query *parse_query(Parser *parser);

/* The parts of which statements make a query in other ways. */
Query *query_new(const Parser *parser);
NamedQueries parse_with(Parser *parser);
const From *parse_from_clause(Parser *parser);
const From *parse_lateral_view(Parser *parser, const From *left);
Query *parse_query_from(Parser *parser, const From *from); /* from is NULL if it is yet to come */
Query *query_within(NamedQueries with, Query *query);

TableName parse_table_name(Parser *parser);
Names parse_names(Parser *parser); /* with commas between, and in brackets */
bool next_is_alias(const Parser *parser);

SortKeys parse_sort_keys(Parser *parser);
Over *parse_over(Parser *parser); /* a name, or a window in brackets */
