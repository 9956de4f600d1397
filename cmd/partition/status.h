/* What is asked about a warehouse, as table streams on standard output. */
#pragma once

void print_status(void);  /* a row for each partition */
void print_lineage(void); /* a row for each table and input */
