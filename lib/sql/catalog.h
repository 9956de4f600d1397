/* What a query needs to know of tables. Whoever runs statements keeps them, for one run or for
 * good, and answers through a Catalog. */
#pragma once

#include "sql/parse/query.h"

enum { MOST_TABLE_COLUMNS = 4096 };

typedef enum {
    STORED_BY_NAME, /* whatever the filters read unasked: table streams, CSV, Parquet, ORC */
    STORED_AS_TEXT,
    STORED_AS_CSV,
    STORED_AS_JSON,
    STORED_AS_PATTERN, /* lines, whose fields are the groups of a regular expression */
    STORED_AS_PIECES,  /* lines that no filter can cut, so expressions do */
    STORED_OTHERWISE,  /* Avro, RCFile or SequenceFile, which cannot be read */
} StoredAs;

/* How a table's files are read. */
typedef struct {
    StoredAs format;
    char delimiter;
    char escape, quote;   /* in pieces; 0 for none */
    const char *boundary; /* between pieces */
    char separators[3];   /* of items, and of keys and values */
    const char *null;     /* NULL for \N */
    const char *pattern;
    const char *encoding; /* NULL for UTF-8 */
    size_t header_lines;
    bool checked;  /* each value is already in the one spelling of its type */
    Names options; /* more for the tsv-union that reads a slice, each slice by itself */
} Storage;

typedef struct {
    const char *name, *value; /* a value of NULL unsets it */
} Property;

typedef ARRAY(Property) Properties;

typedef struct {
    const char *database, *name;
    TableColumns columns; /* the partition keys last; a view's have no types, and may be left out */
    size_t keys;
    const char *comment;
    Properties properties; /* TBLPROPERTIES and SERDEPROPERTIES */
    bool external, temporary;
    const char *location;          /* as written, or NULL */
    const char *serde, *stored_as; /* likewise */
    Storage storage;

    const Query *view;
    const char *view_database; /* in which its names are looked for, if not its own */
    const Passage *passage;    /* of its CREATE statement */

    size_t held; /* if not 0, the rows are in this temporary file of the pipeline */
    double held_rows;
} SqlTable;

/* A file or folder of a table, and the fields of its partition keys. */
typedef struct {
    const char *path;
    Names fields;
} Slice;

typedef ARRAY(Slice) Slices;

typedef struct Catalog Catalog;
struct Catalog {
    const SqlTable *(*find)(Catalog *catalog, const char *database, const char *name); /* or NULL */
    Slices (*slices)(Catalog *catalog, const SqlTable *table);
};

/* The slices of a folder that has a level of key=value folders for each of the table's keys. */
Slices slices_below(const SqlTable *table, const char *folder);

const char *property_value(const Properties *properties, const char *name); /* or NULL */

static inline size_t data_width(const SqlTable *table)
{
    return table->columns.n - table->keys;
}

static inline const TableColumn *key_columns(const SqlTable *table)
{
    return table->columns.item + data_width(table);
}

static inline bool is_read_as_lines(const Storage *storage)
{
    return storage->format >= STORED_AS_JSON;
}

size_t find_column(const SqlTable *table, const char *name); /* or NOT_FOUND */
