/* What one output is made of: its columns, and where each comes from. Made once, never freed. */
#pragma once

#include "rows/reader.h"
#include "schema/schema.h"
#include "json/paths.h"

/* The options that hold for every output. */
typedef struct {
    Names takes; /* NAME=PATH */
    const char *prefix, *explode, *field;
    bool object;
} Request;

typedef enum { FROM_DOCUMENT, FROM_ELEMENT, FROM_INPUT, FROM_PREFIX } Origin;

/* A column; or several that lie side by side in the input, if none of them is checked. */
typedef struct {
    Origin origin;
    size_t first, last;  /* columns of the input; for a path, first is its slot */
    const Column *check; /* or NULL */
} Piece;

typedef struct {
    const Request *request;
    size_t field; /* the column of the input that holds the JSON */
    Names columns;
    ARRAY(Piece) pieces;
    JsonPaths paths;
    bool checks_elements;
    Schema map;
} Plan;

/* Borrows the request. The map is a file's name, or NULL. */
void plan_make(Plan *plan, const Request *request, Reader *reader, const char *map);
