/* Running another program. The caller must have no other children. */
#pragma once

#include "bytes/names.h"

/* Runs a program to the end of all that it started, with its output in a file, if one is named.
 * False if any of them failed. */
bool run_program(const Names *words, const char *output);
