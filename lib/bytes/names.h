/* A list of strings that owns them: a table's columns, paths, an option's words. Zeroed is empty.
 * A long list keeps an index, so a search takes no longer as it grows. Whoever changes or moves
 * names without these functions calls names_reindex before the next search. */
#pragma once

#include "bytes/str.h"

typedef struct {
    char **name;
    size_t n;
    uint32_t *slots; /* 1 + a name's place, or 0; NULL in a short list */
    size_t mask;     /* the number of slots less one */
} Names;

#define NOT_FOUND SIZE_MAX

void names_add(Names *names, Str name);
bool names_add_new(Names *names, Str name);                       /* false if it is there already */
void names_split(Names *names, const char *list, char separator); /* adds each piece */

/* The place of the first that matches, or NOT_FOUND. Names are alike if they differ only in the
 * case of ASCII letters, or in spaces, - and _; the very name is found before one like it. */
size_t names_find(const Names *names, Str name);
size_t names_find_alike(const Names *names, Str name);

const char *names_repeat(const Names *names);                /* a name that stands twice, or NULL */
char *names_join(const Names *names, const char *separator); /* the caller owns it */
void names_sort(Names *names);                               /* bytewise */
bool names_equal(const Names *a, const Names *b);
void names_reindex(Names *names);
void names_free(Names *names);
