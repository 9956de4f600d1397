/* Long options as a table, which also yields the help. */
#pragma once

#include <stdio.h>

#include "bytes/names.h"

typedef struct Option Option;
struct Option {
    const char *name;     /* with one dash if it is one letter; NULL ends a table */
    const char *argument; /* its name in the help; NULL if it takes none */
    const char *help;
    void (*take)(const Option *option, const char *argument);
    void *target;
    int tag;
};

/* Ways to take an option, and what its target is. */
void take_flag(const Option *option, const char *argument);  /* bool */
void take_text(const Option *option, const char *argument);  /* const char * */
void take_list(const Option *option, const char *argument);  /* Names; A,B,... and repeats add up */
void take_path(const Option *option, const char *argument);  /* Names of inputs; repeats add up */
void take_count(const Option *option, const char *argument); /* size_t, from 0 */
void take_number(const Option *option, const char *argument);    /* double, from 0 */
void take_size(const Option *option, const char *argument);      /* size_t: 4096, 512M, 2G */
void take_delimiter(const Option *option, const char *argument); /* char: C, \t or \001 */
void take_choice(const Option *option, const char *argument);    /* int: its place in "a|b|c" */
void take_tag(const Option *option, const char *argument);       /* int, 0 at first: only one tag */

/* Takes the options and adds the operands. A name must be given in full, so that a new option
 * cannot change what an old script means. An option is no other option's value, unless = joins
 * them. An option without a way to take it ends the list: then the words from its value on are
 * returned, and else NULL. */
char **options_parse(const Option *options, int argc, char **argv, Names *operands);

void options_describe(const Option *options, FILE *out);
