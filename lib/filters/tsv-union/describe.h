/* A schema as a table, for whatever makes DDL and manuals of it. */
#pragma once

#include "schema/schema.h"
#include "steps/step.h"

void describe_schema(Step *step, Schema *schema);
