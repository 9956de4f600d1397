/* CSV to lines of the table stream, through libcsv in its strict mode. */
#pragma once

#include "bytes/buf.h"

typedef struct Csv Csv;

/* `lines` have gone before the text. With hive_nulls, the value \N is NULL. */
Csv *csv_open(char delimiter, uint64_t lines, bool hive_nulls);

/* Appends each record that the text completes, and to `numbers` (uint64_t) the line that it began
 * on. Returns NULL, or what is wrong at line csv_line(). */
const char *csv_convert(Csv *csv, Str text, bool last, Buf *records, Buf *numbers);
uint64_t csv_line(const Csv *csv);

void csv_close(Csv *csv);
