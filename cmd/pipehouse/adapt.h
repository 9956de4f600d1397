/* A raw table's adapter, feeds/TABLE.sh, turns its files into a table stream before a script reads
 * them. pipehouse-feeds(7) has the contract. */
#pragma once

#include "packed/source.h"
#include "warehouse/partition.h"

/* Runs the adapter, and returns a folder in the stage that stands for the raw partition. The rows
 * are not masked yet, so they lie in a file without a name, which goes when the process does. */
const char *adapt(const Partition *raw, const char *stage);

#define ADAPTED "adapted" TABLE_STREAM_ENDING /* the file in that folder */

const char *nameless_file(void); /* the path of a new one */
