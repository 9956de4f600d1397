/* The formats that are both read and written, and how a file of each is known. */
#pragma once

#include "bytes/str.h"

typedef enum { PACKING_NONE, PACKING_GZIP, PACKING_LZOP, PACKING_ZSTD } Packing;

Packing packing_of_head(Str first_bytes);
Packing packing_of_name(const char *path); /* by its ending, in any case */
Packing packing_called(const char *name);  /* gzip, lzo or zstd; any other is none */
const char *packing_ending(Packing packing);
