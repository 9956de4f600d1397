/* A list of strings that owns them: a table's columns, paths, an option's words. Zeroed is empty.
 */
#pragma once

#include "bytes/str.h"

typedef struct {
    char **name;
    size_t n;
} Names;

#define NOT_FOUND SIZE_MAX

void names_add(Names *names, Str name);
void names_split(Names *names, const char *list, char separator); /* adds each piece */
size_t names_find(const Names *names, Str name);                  /* or NOT_FOUND */
const char *names_repeat(const Names *names);                /* a name that stands twice, or NULL */
char *names_join(const Names *names, const char *separator); /* the caller owns it */
void names_sort(Names *names);                               /* bytewise */
bool names_equal(const Names *a, const Names *b);
void names_free(Names *names);
