/* The grammar of expressions. */
#pragma once

#include "expr/node.h"

/* The tree of the program's text, which ends in NUL. The caller converts it to the type it wants.
 */
Node *parse_program(Program *program);
