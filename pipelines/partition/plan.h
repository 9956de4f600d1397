/* These read jobs from standard input, a line each and inputs first, as rules.mk prints them. */
#pragma once

void print_plan(void);   /* a makefile of the jobs that are due */
void print_status(void); /* a table of every partition's state */
