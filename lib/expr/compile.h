/* From what was written to what is evaluated. */
#pragma once

#include "expr/node.h"

/* The caller converts the node to the type that it wants. */
Node *compile_syntax(Program *program, const Syntax *syntax);
