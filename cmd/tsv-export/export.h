/* The formats of tsv-export. Each writes the command's input to standard output. */
#pragma once

#include "steps/loop.h"

typedef struct {
    char delimiter;
    bool plain; /* for programs, not for a spreadsheet */
    Names text; /* columns whose digits a spreadsheet must not take for numbers */
} CsvStyle;

void export_csv(Command *command, const CsvStyle *style);
void export_json(Command *command);
void export_hive(Command *command, char delimiter);
void export_table(Command *command);
void export_postgres(Command *command, const char *table);
void export_mysql(Command *command, const char *table);

/* Standard output, taking bytes as they are. */
static inline Writer *export_output(Command *command)
{
    Writer *writer = command_output(command, "-", NULL);
    writer->raw = false;
    return writer;
}
