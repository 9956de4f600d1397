/* Times as other systems write them, read as local time. */
#pragma once

#include "bytes/array.h"
#include "values/timezone.h"

/* Numbers of a pattern that have nothing between them, such as %H%M%S. */
typedef struct {
    char *before; /* the pattern up to them */
    size_t digits;
} PackedNumbers;

typedef struct {
    enum { TIME_EPOCH, TIME_EPOCH_MS, TIME_ISO, TIME_PATTERN } kind;
    bool needs_zone; /* every value is an instant */

    char *pattern;         /* for strptime, so without %f */
    char *before_fraction; /* the pattern up to %f, or NULL */
    ARRAY(PackedNumbers) packed;
    bool has_offset;
} TimeFormat;

/* epoch, epoch-ms, iso or a pattern. One that cannot give the right time is misuse. */
TimeFormat time_format(const char *name);

/* Returns what is wrong, or NULL. A fraction of a second is dropped. */
const char *time_read(const TimeFormat *format, Str text, Buf *scratch, Instant *local);
