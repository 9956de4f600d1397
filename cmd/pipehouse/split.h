/* load's SPLIT: has split-by-time cut files into pieces, and packs each piece as its name says. */
#pragma once

#include "warehouse/definition.h"

#define HEADERS_ALONE "none" /* the folder, beside those of the keys, of pieces without rows */

/* Splits the files below `copies` into folders below `pieces`, and adds the keys of those. */
void split_files(const Definition *table, const char *copies, const char *pieces, Names *keys);
const char *pieces_of(const char *pieces, const char *key); /* that key's folder */

void index_lzop_files(const char *folder); /* a damaged one ends the load */
