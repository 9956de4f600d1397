/* Finds the lines of a file that are about some people. The file is read as a build reads it, so it
 * may be packed, in any encoding, CSV, JSON or Parquet. */
#pragma once

#include "mention.h"
#include "warehouse/definition.h"

typedef enum {
    READ_ROWS,    /* of the table, by its person's columns or paths */
    READ_REJECTS, /* a list of rejected rows */
    READ_TEXT,    /* lines of any form */
} Reading;

typedef struct {
    const Ids *ids;
    Reading reading;
    const Definition *table; /* may be NULL, but for READ_ROWS */
    Expected expected;       /* for READ_TEXT */
    bool keeps_text;
} Search;

typedef struct {
    ARRAY(uint64_t) lines; /* in order, counting from 1; a row of CSV may have several */
    uint64_t rows;
    Buf text;          /* those rows, below a header if they have columns */
    const char *fault; /* why the file could not be read to its end, or NULL */

    /* How the file is cut into lines. */
    const char *encoding;
    bool cr_lines;
    bool is_columnar; /* not at all: the lines are those that tsv-arrow prints */
} Found;

Found search_file(const Search *search, const char *path);
void found_free(Found *found);

const Names *person_keys(void); /* under which some table finds its person in JSON */
