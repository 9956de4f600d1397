#include "rows/loop.h"
#include "shape.h"

enum { RENAME = FUNCTIONS, DROP };

/* An option that takes effect in its turn. */
typedef struct {
    Option option;
    const char *argument;
} Request;

/* A step's result, or neighbours in the input that are copied together. */
typedef struct {
    Origin first;
    size_t last;
} Piece;

static struct {
    ARRAY(Request) requests;
    Names keep;
    const char *key_file, *zone;
    bool matched;

    Mask mask;
    Shape shape;
    ARRAY(Step) steps;
    ARRAY(Piece) pieces;
    Call *calls; /* for each thread, one for each step */
} job;

static Command command = {
    .name = "tsv-map",
    .synopsis = "[OPTION...] [FILE...]",
    .about = "Derives, renames and picks columns. Options apply in order; NULL gives NULL.",
    .shares = SHARES_ALL,
};

static void request(const Option *option, const char *argument)
{
    *ARRAY_PUSH(&job.requests) = (Request){*option, argument};
}

static const Option options[] = {
    {"calc", "NAME=EXPR", "an SQL expression; see pipehouse-expr(7)", request, NULL, CALC},
    {"const", "NAME=TEXT", "the same text in every row", request, NULL, CONST},
    {"default", "[NAME=]COL:TEXT", "the text in place of NULL", request, NULL, DEFAULT},
    {"band", "[NAME=]COL[/DIVISOR]:EDGE,...", "the number's band: <20, [20,25) or >=25", request,
     NULL, BAND},
    {"capture", "[NAME=]COL:PATTERN", "the pattern's first group, or NULL", request, NULL, CAPTURE},
    {"matched", NULL, "leave out rows where a --capture finds no match", take_flag, &job.matched,
     0},
    {"percent", "NAME=PART,WHOLE", "a percentage with two decimals", request, NULL, PERCENT},
    {"time", "[NAME=]COL:FORMAT", "local time from epoch, epoch-ms, iso or a strptime pattern",
     request, NULL, TIME},
    {"zone", "ZONE", "where --time is local, such as Asia/Shanghai", take_text, &job.zone, 0},
    {"date", "[NAME=]COL", "a time's date, as YYYY-MM-DD", request, NULL, DATE},
    {"stamp", "[NAME=]COL", "a time as yyyyMMddHHmmss", request, NULL, STAMP},
    {"city", "[NAME=]COL", "a county id's city", request, NULL, CITY},
    {"province", "[NAME=]COL", "a county id's province", request, NULL, PROVINCE},
    {"grid", "NAME=LON,LAT[:SIDE]", "a point's grid id (side 0.005)", request, NULL, GRID},
    {"hash", "[NAME=]COL", "a keyed hash of the value", request, NULL, HASH},
    {"key-file", "FILE", "the key for --hash", take_text, &job.key_file, 0},
    {"rename", "NEW=OLD,...", "rename columns", request, NULL, RENAME},
    {"drop", "COL,...", "remove columns", request, NULL, DROP},
    {"keep", "[NEW=]COL,...", "write only these, in this order; applies last", take_list, &job.keep,
     0},
    {0},
};

static void reject_call(Block *block, const Row *row, const Step *step, Call *call,
                        const char *fault)
{
    Str value = field_value(call->argument[call->bad_argument].field, &call->scratch);
    reject_line(block, row->line, step->arguments.name[call->bad_argument], fault, value);
}

static bool reads_numbers_or_times(Function function)
{
    return function == BAND || function == PERCENT || function == GRID || function == DATE ||
           function == STAMP || function == TIME;
}

/* False if the row goes no further. */
static bool take_step(Block *block, const Row *row, const Step *step, Call *call)
{
    if (step->function == CALC)
        return expr_compute(step->expr, block, row, call->argument, &call->result);
    bool null = false;
    for (size_t i = 0; i < step->arguments.n; i++)
        null |= is_null(call->argument[i].field) ||
                (call->argument[i].field.n == 0 && reads_numbers_or_times(step->function));
    const char *fault = NULL;
    call->text.n = 0;
    if (null && step->function != DEFAULT) {
        call->result = (Operand){NULL_FIELD, true};
        call->unmatched = step->function == CAPTURE;
    } else if ((fault = step->apply(step, call))) {
        reject_call(block, row, step, call, fault);
        return false;
    }
    if (call->unmatched && job.matched) {
        block->filtered++;
        return false;
    }
    return true;
}

static bool take_steps(Block *block, const Row *row, Call *calls)
{
    for (size_t i = 0; i < job.steps.n; i++) {
        const Step *step = &job.steps.item[i];
        for (size_t k = 0; k < step->origins.n; k++) {
            Origin from = step->origins.item[k];
            calls[i].argument[k] = from.made ? calls[from.index].result
                                             : (Operand){row_field(row, from.index), row->plain};
        }
        if (!take_step(block, row, step, &calls[i]))
            return false;
    }
    return true;
}

static void map_rows(Block *block, void *context)
{
    (void)context;
    Call *calls = job.calls + block->worker * job.steps.n;
    const Piece *pieces = job.pieces.item;
    size_t n = job.pieces.n;
    for (Row row; next_row(block, &row); block_drain(block)) {
        if (!take_steps(block, &row, calls))
            continue;
        for (const Piece *piece = pieces; piece < pieces + n; piece++)
            put_field(block->out, piece->first.made
                                      ? calls[piece->last].result.field
                                      : row_fields(&row, piece->first.index, piece->last));
        end_row(block->out);
    }
}

/* Before any input is awaited, so that misuse shows at once. */
static void parse_steps(void)
{
    bool captures = false, hashes = false;
    ARRAY_EACH (asked, &job.requests) {
        const Option *option = &asked->option;
        if (option->tag >= FUNCTIONS)
            continue;
        Step *step = ARRAY_PUSH(&job.steps);
        if (!step_parse(step, (Function)option->tag, asked->argument, command.threads))
            die_usage("--%s takes %s, not \"%s\"", option->name, option->argument, asked->argument);
        step->mask = &job.mask;
        captures |= step->function == CAPTURE;
        hashes |= step->function == HASH;
    }
    if (job.matched && !captures)
        die_usage("--matched needs a --capture");
    if (hashes != (job.key_file != NULL))
        die_usage("--hash and --key-file go together");
    if (hashes)
        mask_open(&job.mask, job.key_file);
    command.tally.conceal = hashes;
}

static void choose_zone(void)
{
    if (job.zone)
        timezone_choose(job.zone);
    bool reads_times = false;
    ARRAY_EACH (step, &job.steps) {
        if (step->time.needs_zone && !timezone_is_chosen())
            die_usage("column %s holds instants: say where they are to be local time, "
                      "as with --zone Asia/Shanghai",
                      step->arguments.name[0]);
        reads_times |= step->function == TIME;
    }
    if (job.zone && !reads_times)
        die_usage("--zone needs a --time");
}

static void plan_columns(Shape *shape)
{
    size_t made = 0;
    ARRAY_EACH (asked, &job.requests) {
        if (asked->option.tag == RENAME) {
            shape_rename(shape, asked->argument);
        } else if (asked->option.tag == DROP) {
            shape_drop(shape, asked->argument);
        } else {
            Step *step = &job.steps.item[made];
            if (step->function == CALC && !shape->reader->blank)
                expr_check_columns(step->expr, &shape->names);
            for (size_t k = 0; k < step->arguments.n; k++)
                *ARRAY_PUSH(&step->origins) = shape_origin(shape, str(step->arguments.name[k]));
            shape_set(shape, str(step->name), (Origin){true, made++});
        }
    }
    if (job.keep.n)
        shape_keep(shape, &job.keep);
    if (!shape->names.n && !shape->reader->blank)
        die_usage("--drop leaves no column");
}

static void plan_rows(const Shape *shape)
{
    Piece *piece = NULL;
    for (size_t i = 0; i < shape->names.n; i++) {
        Origin origin = shape->origins.item[i];
        if (piece && !piece->first.made && !origin.made && origin.index == piece->last + 1) {
            piece->last++;
        } else {
            piece = ARRAY_PUSH(&job.pieces);
            *piece = (Piece){origin, origin.index};
        }
    }
    size_t steps = job.steps.n;
    job.calls = allocate_apart(command.threads * steps, sizeof(Call));
    for (size_t i = 0; i < command.threads * steps; i++) {
        job.calls[i].worker = i / steps;
        job.calls[i].argument =
            allocate_apart(job.steps.item[i % steps].origins.n, sizeof(Operand));
    }
}

int main(int argc, char **argv)
{
    command_parse(&command, options, argc, argv);
    parse_steps();
    choose_zone();
    Reader *reader = command_input(&command);
    shape_open(&job.shape, reader);
    plan_columns(&job.shape);
    plan_rows(&job.shape);
    command_output(&command, "-", &job.shape.names);
    loop_rows(&command, reader, &(Loop){.work = map_rows});
    command_finish(&command);
}
