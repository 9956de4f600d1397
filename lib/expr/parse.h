/* The grammar of expressions, for the filters and for statements alike. */
#pragma once

#include "expr/parser.h"

Syntax *parse_expression(Parser *parser);
Syntax *parse_whole_expression(const Passage *passage);

SyntaxList parse_expressions(Parser *parser); /* with commas between */
