/* The table's columns as the options change them, and where each one's field comes from.
 * An unknown or unfit name is misuse. */
#pragma once

#include "rows/reader.h"

typedef struct {
    Reader *reader;
    Names names;
    ARRAY(size_t) origins; /* columns of the input, and after them those that are made */
} Shape;

void shape_open(Shape *shape, Reader *reader);
size_t shape_origin(Shape *shape, Str name);
void shape_set(Shape *shape, Str name, size_t origin); /* in its place, or at the end */

void shape_rename(Shape *shape, const char *list); /* NEW=OLD,... all at once, so two may swap */
void shape_drop(Shape *shape, const char *list);
void shape_keep(Shape *shape, const Names *items); /* each is [NEW=]OLD */
