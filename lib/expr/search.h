/* The matches of a regular expression in a node's first argument, one after the other. */
#pragma once

#include "expr/node.h"

/* Of a pattern in Java's syntax. One that does not compile is misuse. */
Pattern *compile_pattern(const Program *program, Str text, Str source);

typedef struct {
    const Node *node;
    Frame *frame;
    const Pattern *pattern;
    size_t worker; /* of the pattern */
    Str text;
    size_t from, passed; /* where the search goes on, and where the last match ended */
    Str before, match;   /* the text between the last two matches, and the last */
} Search;

/* Evaluates the first two arguments. The second is the pattern, unless the node has one compiled.
 * That one lasts only until the next call, so any other arguments are evaluated first. */
bool search_start(Search *search, const Node *node, Frame *frame);

/* False if nothing more is found, or for a fault. */
bool next_match(Search *search);
Str group_found(const Search *search, size_t number); /* empty if it took no part */

/* The text before the next match, or else the rest. As in Java, an empty match at the start is
 * none. */
bool next_cut(Search *search, bool is_last, Str *piece);
