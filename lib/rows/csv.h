/* CSV to lines of the table stream, through libcsv in its strict mode. */
#pragma once

#include "bytes/buf.h"
#include "rows/header.h"

typedef struct Csv Csv;

/* The text begins at the header. With hive_nulls, the value \N is NULL. */
Csv *csv_open(const Header *header, bool hive_nulls);

/* Appends each record that the text completes, and to `numbers` (uint64_t) the line that it began
 * on. Returns NULL, or what is wrong at line csv_line(). */
const char *csv_convert(Csv *csv, Str text, bool last, Buf *records, Buf *numbers);
uint64_t csv_line(const Csv *csv);

void csv_close(Csv *csv);
