/* A partition's _manifest: lines of tab-separated words, the first of which says what the line is.
 * pipehouse-warehouse(5) has the format. */
#pragma once

#include "warehouse/lasting_memory.h"

enum { MANIFEST_FORMAT = 1 };

typedef struct {
    Str text;            /* kept; s is NULL if there is no such file */
    bool intact;         /* its checksum holds */
    uint64_t parts_hash; /* changes when the rows do, unless people are erased from them */
    uint64_t parts_bytes;
} Manifest;

Manifest manifest_read(const char *path); /* refuses one of a later format */
void manifest_seal(Buf *text);            /* appends the checksum */

uint64_t hash_of_parts(Str text);                 /* that its lines list now */
uint64_t manifest_hash(const Manifest *manifest); /* of its text, before it was rewritten */

/* Moves to the next line of a kind, and gives what follows the kind. */
bool next_line_of(Str *text, const char *kind, Str *words);
Str next_word(Str *words); /* empty past the last */
uint64_t next_count(Str *words);
uint64_t next_hash(Str *words);

/* Looks for the line of a kind that goes on with that word, and gives the rest of it. */
bool has_line(Str text, const char *kind, Str first_word, Str *rest);

/* Moves to the next note that a user should see. */
bool next_warning(Str *text, Str *what, uint64_t *count);

uint64_t manifest_count(const Manifest *manifest, const char *kind);

/* False if there is none, or if it was built from raw sources that were all missing. */
bool manifest_has_data(const Manifest *manifest);

typedef struct {
    uint64_t bytes, hash, lines;
} Contents;

Contents read_contents(const char *path);
Contents read_unpacked(const char *path);

/* The kind is "file", or "text" for what a packed part holds. */
void put_file_line(Buf *manifest, const char *kind, const char *path, Contents contents);

/* A file of a partition, as the manifest lists it. */
typedef struct {
    Str name;
    uint64_t bytes, hash;
} ListedFile;

bool next_listed_file(Str *text, ListedFile *file);

/* Reads the file, and says what is wrong with it, or NULL. */
const char *find_file_fault(const char *folder, ListedFile file);

/* True of a name that a filter would read, but that the manifest does not list. */
bool is_stray(const Manifest *manifest, Str name);
