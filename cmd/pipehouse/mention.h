/* Whether a value, or a line that cannot be read as a row, has one of some ids. */
#pragma once

#include "bytes/names.h"
#include "ids.h"

/* The value may be spelt in any way that a column of the type id accepts. */
bool is_one_of_ids(const Ids *ids, Str value);

/* A long id counts wherever it stands as a word. A short one, such as 7, could as well be an age or
 * an hour, so it counts only where a person is expected. */
typedef struct {
    size_t field;      /* counting from 0; NOT_FOUND for none */
    const Names *keys; /* of JSON, with their quotes; or NULL */
    bool within_words; /* a long id counts even there */
} Expected;

bool mentions(const Ids *ids, Str line, Expected expected);
