/* Which files below a folder are data. pipehouse-table(5) has the rules. */
#pragma once

#include "bytes/names.h"

typedef struct {
    Names files;   /* in name order */
    Names skipped; /* what may hold rows and is not read, as "NAME (REASON)" */
    char *fault;   /* why reading the files would give wrong rows, or NULL */
} Listing;

/* Adds what a path stands for: itself, or for a folder the data files below it. It says nothing. */
void listing_add(Listing *listing, const char *path);

/* The same files, for a caller that will not read their rows. */
void list_data_files(Names *files, const char *path);

/* The same, for a caller that hands them to another program one by one. It warns of the skipped
 * files, and a fault ends the process. */
void list_data_files_and_warn(Names *files, const char *path);

bool is_data_name(Str name);

/* True of a path that is not read, but may hold rows, such as an unfinished delivery. */
bool is_passed_over(const char *path);

/* A name without the ending that gzip, lzop or zstd gives it. */
Str unpacked_name(Str name);
