/* The jobs that a request rests on. There is one graph, which is kept until the program ends. */
#pragma once

#include "goals.h"
#include "job.h"

const Jobs *graph_load(const Request *request); /* in the order of their keys */
const Request *graph_request(void);

/* The partitions that a range of this table may stand for, in the order of their keys. */
const Partitions *graph_partitions(const Definition *table);

/* Moves to the next partition that a manifest's text says it was made from. Those of tables that
 * are no longer defined are passed over. `hash` is of its parts, or 0 if that is not known. */
bool next_listed_input(Str *text, Partition **input, uint64_t *hash);
