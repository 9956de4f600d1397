#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#include "bytes/array.h"
#include "sheet.h"
#include "system/file.h"
#include "system/guard.h"
#include "values/characters.h"

enum { CREATED = 315532800 }; /* 1980-01-01, so that the same input gives the same bytes */

static Command command = {
    .name = "tsv-xlsx",
    .synopsis = "--output FILE [OPTION...] [FILE...]\n"
                "--output FILE (--sheet NAME [OPTION...] FILE...)...",
    .about = "Writes tables as the sheets of an Excel workbook. Columns are text unless named.",
    .shares = SHARES_THREADS | SHARES_INPUT,
};

static const char *output;
static ARRAY(Sheet) sheets;
static Sheet next = {.chart.kind = CHART_NONE}; /* the one whose options are being read */

static void end_sheet(void)
{
    *ARRAY_PUSH(&sheets) = next;
    next = (Sheet){.first_operand = command.operands.n, .chart.kind = CHART_NONE};
}

static void take_sheet(const Option *option, const char *argument)
{
    (void)option;
    if (next.name)
        end_sheet();
    else if (command.operands.n)
        die_usage("%s comes before the first --sheet", command.operands.name[0]);
    next.name = argument;
}

static const Option options[] = {
    {"output", "FILE", "the workbook to write", take_text, &output, 0},
    {"sheet", "NAME", "begin a sheet; the options and files after it are its own", take_sheet, NULL,
     0},
    {"schema", "FILE", "take numbers and dates from a schema's types", take_text, &next.schema_file,
     0},
    {"numbers", "COL,...", "columns of numbers", take_list, &next.columns_of[CELL_NUMBER], 0},
    {"percents", "COL,...", "columns of fractions, to show 0.125 as 12.5%", take_list,
     &next.columns_of[CELL_PERCENT], 0},
    {"dates", "COL,...", "columns of dates or times", take_list, &next.columns_of[CELL_DATE], 0},
    {"chart", "bar|column|line", "draw a chart", take_choice, &next.chart.kind, 0},
    {"labels", "COL", "chart: what names each row", take_text, &next.chart.labels, 0},
    {"series", "COL,...", "chart: the numbers to draw", take_list, &next.chart.series, 0},
    {"title", "TEXT", "chart: its title", take_text, &next.chart.title, 0},
    {"chart-rows", "N", "chart: only the first N rows", take_count, &next.chart.most_rows, 0},
    {0},
};

/* Why Excel would not take a name, or NULL. The library knows only the letters of ASCII, and not
 * the name that Excel keeps for itself. */
static const char *name_fault(lxw_workbook *workbook, const char *name)
{
    static Names taken;
    static Buf upper;
    lxw_error error = workbook_validate_sheet_name(workbook, name);
    if (error)
        return lxw_strerror(error);
    upper.n = 0;
    put_in_case(&upper, str(name), true);
    if (str_equal(buf_str(&upper), STR("HISTORY")))
        return "Excel keeps that name for itself";
    if (!names_add_new(&taken, buf_str(&upper)))
        return "another sheet's name differs from it only in letter case";
    return NULL;
}

static void add_worksheet(lxw_workbook *workbook, Sheet *sheet)
{
    if (!is_caption(sheet->name, LXW_SHEETNAME_MAX))
        die_usage("a sheet's name is one line of 1 to %d characters, not \"%s\"", LXW_SHEETNAME_MAX,
                  sheet->name);
    const char *fault = name_fault(workbook, sheet->name);
    if (fault)
        die_usage("a sheet cannot be named \"%s\": %s", sheet->name, fault);
    sheet->worksheet = workbook_add_worksheet(workbook, sheet->name);
    if (!sheet->worksheet)
        die_errno("cannot write in %s", spool_folder());
}

static void read_sheets(void)
{
    bool input_taken = false;
    ARRAY_EACH (sheet, &sheets) {
        size_t end = sheet == ARRAY_LAST(&sheets) ? command.operands.n : sheet[1].first_operand;
        Names files = {0};
        for (size_t i = sheet->first_operand; i < end; i++)
            names_add(&files, str(command.operands.name[i]));
        bool takes_input = !files.n || names_find(&files, STR("-")) != NOT_FOUND;
        if (takes_input && input_taken)
            die_usage("sheet %s needs a file: only one sheet can read standard input", sheet->name);
        input_taken |= takes_input;
        sheet_read(sheet, &command, &files);
        names_free(&files);
    }
}

/* The file that the finished workbook replaces: through a link, and never a device or a pipe. */
static const char *destination(void)
{
    struct stat status;
    if (!output || strcmp(output, "-") == 0)
        die_usage("name the workbook's file with --output");
    if (stat(output, &status))
        return output;
    if (!S_ISREG(status.st_mode))
        die_usage("--output takes a regular file, which %s is not", output);
    static char resolved[PATH_MAX];
    if (!realpath(output, resolved))
        die_errno("cannot write %s", output);
    return resolved;
}

/* The library does not check its writes to temporary files, so only errno tells of a full disk. */
static void check_room(void)
{
    if (errno == ENOSPC || errno == EDQUOT || errno == EFBIG)
        die_errno("cannot write %s, or its parts in %s", output, spool_folder());
}

static void write_workbook(lxw_workbook *workbook, const char *draft, const char *path)
{
    int fd = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (fd < 0)
        die_errno("cannot write %s", output);
    unfinished_file = draft;
    struct stat old;
    if (stat(path, &old) == 0 && fchmod(fd, (old.st_mode & ACCESSPERMS) | S_IWUSR))
        die_errno("cannot write %s", output);
    errno = 0;
    ARRAY_EACH (sheet, &sheets) {
        sheet_write(sheet, workbook);
        check_room();
    }
    lxw_error error = workbook_close(workbook);
    check_room();
    if (error)
        die("cannot write %s: %s", output, lxw_strerror(error));
    if (fsync(fd) || close(fd) || rename(draft, path))
        die_errno("cannot write %s", output);
    unfinished_file = NULL;
}

int main(int argc, char **argv)
{
    command_parse(&command, options, argc, argv);
    if (!next.name)
        next.name = "Sheet1";
    end_sheet();
    const char *path = destination();
    char *draft = format("%s.%d.tmp", path, getpid());
    lxw_workbook *workbook = workbook_new_opt(
        draft, &(lxw_workbook_options){.constant_memory = true, .tmpdir = (char *)spool_folder()});
    if (!workbook || workbook_set_properties(workbook, &(lxw_doc_properties){.created = CREATED}))
        die("out of memory");
    ARRAY_EACH (sheet, &sheets)
        add_worksheet(workbook, sheet);
    read_sheets();
    refuse_overwrite(path);
    write_workbook(workbook, draft, path);
    free(draft);
    command_finish(&command);
}
