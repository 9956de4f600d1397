/* What the aggregates of groupcount and of tsv-window share: their names, and how they are written.
 */
#pragma once

#include "rows/options.h"
#include "values/decimal.h"

/* What stands before the = of an option's argument, or else one such as sum_paid. */
char *result_name(const Option *option, const char *argument, const char *column);

/* Of results that must be rounded. */
typedef struct {
    int places;
    bool trims; /* zeros at the end are dropped */
} Scale;

void take_scale(const Option *option, const char *argument); /* Scale: a number, or auto */
void put_scaled(Buf *out, Decimal number, Scale scale);      /* it has the scale's places */

/* Takes the :json off a column's name. False if there is none. */
bool cut_json_mark(char *column);

typedef enum { AS_TEXT, AS_NUMBERS, AS_JSON } ValueKind;

/* Of fields that are not NULL. Numbers must have been checked. */
int compare_fields(Str a, Str b, ValueKind kind, const char *result);

/* Appends a field to an open JSON array: as a string, or as the JSON that it holds. */
void collect_field(Buf *array, Str field, ValueKind kind, const char *result);
