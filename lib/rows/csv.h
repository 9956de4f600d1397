/* CSV to lines of the table stream, through libcsv in its strict mode. */
#pragma once

#include "bytes/array.h"
#include "rows/header.h"

typedef struct Csv Csv;

typedef ARRAY(uint64_t) LineNumbers;

/* The text begins at the header. With a schema, the value \N is NULL. */
Csv *csv_open(const Header *header, const Dialect *dialect);

/* Takes whole lines. Appends each record that they complete, and to `numbers` the line that it
 * began on. Returns NULL, or what is wrong with the record that begins at line csv_line(). */
const char *csv_convert(Csv *csv, Str text, bool last, Buf *records, LineNumbers *numbers);
uint64_t csv_line(const Csv *csv);

void csv_close(Csv *csv);
