/* These read jobs from standard input, a line each and inputs first, as rules.mk prints them.
 * Any other line is a complaint, and ends the program. */
#pragma once

void print_plan(void);   /* a makefile of the jobs that are due */
void print_status(void); /* a table of every partition's state */
