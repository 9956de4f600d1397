/* What the fuzz targets share. They are linked with --wrap for die and its kin, so that input
 * which the library rightly refuses ends one trial and not the process. */
#pragma once

#include "bytes/buf.h"

/* Each target defines it. The input has BUF_SLACK bytes after it, the first a newline. */
void trial(Str input);

/* Calls the function, and returns the message that it died with, or NULL. */
const char *survive(void (*function)(void *context), void *context);

/* The path of a file that holds the bytes until the next call. */
const char *as_file(Str bytes);

/* Aborts unless the text is a single field of valid UTF-8. */
void assert_field(Str text);
