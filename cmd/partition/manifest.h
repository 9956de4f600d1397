/* A partition's _manifest: lines of tab-separated words, the first of which says what the line is.
 * pipehouse-warehouse(5) has the format. */
#pragma once

#include "bytes/buf.h"

enum { MANIFEST_FORMAT = 1 };

typedef struct {
    Buf text;    /* empty if there is none */
    bool intact; /* its checksum holds */
} Manifest;

void manifest_read(Manifest *manifest, const char *folder); /* refuses one of a later format */
void manifest_seal(Buf *text);                              /* appends the checksum */

/* Moves to the next line of a kind, and gives what follows the kind. */
bool next_line_of(Str *text, const char *kind, Str *words);
Str next_word(Str *words); /* empty past the last */
uint64_t next_count(Str *words);
uint64_t manifest_count(const Manifest *manifest, const char *kind);

/* Changes when the rows do. */
uint64_t manifest_content_hash(const Manifest *manifest);

/* False if there is none, or if it was built from raw sources that were all missing. */
bool manifest_has_data(const Manifest *manifest);

typedef struct {
    uint64_t bytes, hash, lines;
} Contents;

Contents read_contents(const char *path);
