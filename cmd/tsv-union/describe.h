/* A schema as a table, for whatever makes DDL and manuals of it. */
#pragma once

#include "rows/command.h"
#include "schema/schema.h"

void describe_schema(Command *command, const Schema *schema);
