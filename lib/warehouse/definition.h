/* The tables that the subjects' folders have a schema for. The program runs in the pipelines
 * folder. A definition is read when it is first asked for, and kept until the program ends. */
#pragma once

#include "bytes/array.h"
#include "schema/schema.h"

typedef struct {
    const char *name;
    const char *subject; /* the folder of its schema */
    const char *schema_path;
    const char *folder;
    const char *adapter; /* of a raw one: feeds/TABLE.sh, or NULL */
    bool raw;            /* it lies in ODS */
    bool figures;        /* it lies in ADS and is not of people, so it is never pruned */
    Schema schema;
    char *header; /* the names of its columns, with tabs between them */
    size_t key_length;
    uint64_t hash; /* of what the schema says, descriptions apart */
    size_t index;  /* in all_tables() */
} Definition;

typedef ARRAY(const Definition *) Definitions;

/* False of raw ones, and of a schema of another name, which may be there only to be included. */
static inline bool is_named_as_table(const Definition *table)
{
    return table->name[3] == '_' && !table->raw;
}

const Definitions *all_tables(void);        /* in the order of their schemas' paths */
const Definition *table_if_known(Str name); /* or NULL */
const Definition *table_named(Str name);    /* or the program ends */
