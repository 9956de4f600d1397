/* The table's columns as the options change them, and where each one's field comes from.
 * An unknown or unfit name is misuse. */
#pragma once

#include "rows/reader.h"
#include "step.h"

typedef struct {
    Reader *reader;
    Names names;
    ARRAY(Origin) origins;
} Shape;

void shape_open(Shape *shape, Reader *reader);
Origin shape_origin(Shape *shape, Str name);
void shape_set(Shape *shape, Str name, Origin origin); /* in its place, or at the end */

void shape_rename(Shape *shape, const char *list); /* NEW=OLD,... all at once, so two may swap */
void shape_drop(Shape *shape, const char *list);
void shape_keep(Shape *shape, const Names *items); /* each is [NEW=]OLD */
