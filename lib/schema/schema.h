/* A table's columns, with their types, rules and descriptions; pipehouse-schema(5) has the format
 * of the file. A schema is read once and never freed. */
#pragma once

#include "bytes/array.h"
#include "bytes/names.h"
#include "rows/dialect.h"
#include "values/spelling.h"

typedef enum {
    TYPE_TEXT,
    TYPE_ID,
    TYPE_DIGITS,
    TYPE_INTEGER,
    TYPE_DECIMAL,
    TYPE_DATE,
    TYPE_TIME,
    TYPE_STAMP,
    TYPE_SPAN,
    TYPE_GRID,
    TYPE_COUNTY,
    TYPE_PATH,
    TYPE_DEGREES,
    TYPE_DOUBLE,
    TYPE_BOOLEAN,
} Type;

enum {
    RULE_REQUIRED = 1, /* not NULL */
    RULE_NONEMPTY = 2,
    RULE_KEY = 4,      /* the key columns together are unique */
    RULE_OPTIONAL = 8, /* a header may lack it */
    RULE_MASKED = 16,  /* under a mask key, replaced by its keyed hash */
    RULE_PRIVATE = 32, /* under a mask key, replaced by NULL */
};

typedef struct {
    char *name, *about;
    char *type_text; /* such as decimal(2); never in Hive's spelling */
    char *path;      /* in JSON, or NULL */
    Type type;
    unsigned rules;
    int scale;           /* of a decimal */
    int64_t least, most; /* of an integer, or of degrees */
} Column;

/* What follows @check. Only the warehouse knows what it means. */
typedef struct {
    size_t line;
    char *text;
} CheckLine;

typedef struct {
    Column *columns;
    Names names;
    Names partition; /* keys */
    Buf about;
    bool people;    /* @people: a row is about one person */
    Names person;   /* the columns that follow @people */
    bool latest;    /* @latest: readers mostly want its last partition */
    char *encoding; /* of its raw files, or NULL */
    char *revises;  /* the column that has the earlier day which a row is about, or NULL */
    char *suppress; /* what follows @suppress, or NULL */
    ARRAY(CheckLine) checks;
} Schema;

void schema_read(Schema *schema, const char *path);

/* Tells a reader to look for the schema's columns. */
void schema_dialect(const Schema *schema, Dialect *dialect);

/* The quick test that nearly every field of a large table passes: true only if column_check would
 * leave it as it is. */
bool column_accepts_code(const Column *column, Str field);
static inline bool column_accepts(const Column *column, Str field)
{
    if (column->type == TYPE_ID)
        return is_plain_id(field);
    if (column->type == TYPE_PATH)
        return field.n && field.s[0] == '/' && field.s[field.n - 1] != ' ';
    return column_accepts_code(column, field);
}

/* Returns why a field does not belong in a column, or NULL. If its normal spelling is another,
 * that becomes the contents of scratch and *field points to it. */
const char *column_normalise(const Column *column, Str *field, Buf *scratch);
static inline const char *column_check(const Column *column, Str *field, Buf *scratch)
{
    return column_accepts(column, *field) ? NULL : column_normalise(column, field, scratch);
}

/* True if any field at all would pass unchanged. */
static inline bool column_is_free(const Column *column)
{
    return column->type == TYPE_TEXT && !(column->rules & (RULE_REQUIRED | RULE_NONEMPTY));
}

void put_rules(Buf *out, unsigned rules); /* their names, with commas between */
