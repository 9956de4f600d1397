/* The rules that the files of the statements' grammar share. Each fills in its part of a statement.
 */
#pragma once

#include "sql/parse/statement.h"

void parse_existence(Parser *parser, Statement *statement); /* IF [NOT] EXISTS, if it is there */
void parse_database(Parser *parser, Statement *statement);
void parse_subject(Parser *parser, Statement *statement); /* the table that it is about */
void parse_partitions(Parser *parser, Statement *statement);

/* What follows the first words. */
void parse_alter_database(Parser *parser, Statement *statement);
void parse_alter_table(Parser *parser, Statement *statement);
void parse_alter_view(Parser *parser, Statement *statement);
void parse_update(Parser *parser, Statement *statement);
void parse_delete(Parser *parser, Statement *statement);
void parse_merge(Parser *parser, Statement *statement);
