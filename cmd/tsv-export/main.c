#include <unistd.h>

#include "export.h"

enum { CSV, JSON, HIVE, TABLE, POSTGRES, MYSQL };

static int to = -1;
static CsvStyle style;
static const char *into;

static const Option options[] = {
    {"to", "csv|json|hive|table|postgres|mysql", "the format (table on a terminal, else csv)",
     take_choice, &to, 0},
    {"plain", NULL, "csv: for programs, with no BOM and no guard on formulas", take_flag,
     &style.plain, 0},
    {"text", "COL,...", "csv: have a spreadsheet keep these columns' digits", take_list,
     &style.text, 0},
    {"delimiter", "C", "csv, hive: what separates fields (a comma, \\001)", take_delimiter,
     &style.delimiter, 0},
    {"into", "TABLE", "postgres, mysql: the table to add the rows to", take_text, &into, 0},
    {0},
};

static void settle_format(void)
{
    bool csv_options = style.plain || style.text.n;
    if (to < 0)
        to = isatty(STDOUT_FILENO) && !csv_options && !style.delimiter ? TABLE : CSV;
    if (csv_options && to != CSV)
        die_usage("--plain and --text are for --to csv");
    if (style.plain && style.text.n)
        die_usage("--text is for spreadsheets, and does not go with --plain");
    if (style.delimiter && to != CSV && to != HIVE)
        die_usage("--delimiter is for --to csv and --to hive");
    if ((to == POSTGRES || to == MYSQL) != (into != NULL))
        die_usage("--into goes with --to postgres and --to mysql, which need it");
    if (!style.delimiter)
        style.delimiter = to == CSV ? ',' : '\1';
}

int main(int argc, char **argv)
{
    static Command command = {
        .name = "tsv-export",
        .synopsis = "[--to FORMAT] [OPTION...] [FILE...]",
        .about =
            "Writes a table as CSV for Excel, JSON lines, Hive text, SQL, or aligned for reading.",
        .shares = SHARES_ALL,
    };
    command_parse(&command, options, argc, argv);
    settle_format();
    command_input(&command);
    if (to == CSV)
        export_csv(&command, &style);
    else if (to == JSON)
        export_json(&command);
    else if (to == HIVE)
        export_hive(&command, style.delimiter);
    else if (to == POSTGRES)
        export_postgres(&command, into);
    else if (to == MYSQL)
        export_mysql(&command, into);
    else
        export_table(&command);
    command_finish(&command);
}
