#include "expr/expr.h"
#include "shape.h"
#include "steps/step.h"

/* An option that takes effect in its turn. */
typedef struct {
    const struct Form *form;
    const char *argument;
    char *name; /* of the column that it makes, if it makes one */
    Shortcut shortcut;
    Expr *expr;
} Request;

typedef struct {
    ARRAY(Request) requests;
    Names keep;
    const char *key_file, *zone;
    bool matched, lenient;

    Mask mask;
    size_t inputs; /* columns; in a batch, those that are made follow them */
    ARRAY(Expr *) made;
    Shape shape;
} Map;

/* A shortcut's argument is [NAME=]COLUMNS[:DETAIL], or NAME=DETAIL where there are no columns. */
static const struct Form {
    const char *name, *argument, *help;
    const char *function; /* of a shortcut */
    size_t columns;
    enum { NEVER, MAYBE, ALWAYS } detail;
} FORMS[] = {
    /* clang-format off */
    {"calc", "NAME=EXPR", .help = "an SQL expression; see pipehouse-expr(7)"},
    {"const", "NAME=TEXT", "the same text in every row", "coalesce", 0, ALWAYS},
    {"default", "[NAME=]COL:TEXT", "the text in place of NULL", "coalesce", 1, ALWAYS},
    {"band", "[NAME=]COL[/DIVISOR]:EDGE,...", "the number's band: <20, [20,25) or >=25", "--band", 1, ALWAYS},
    {"capture", "[NAME=]COL:PATTERN", "the pattern's first group, or NULL", "--capture", 1, ALWAYS},
    {"percent", "NAME=PART,WHOLE", "a percentage with two decimals", "--percent", 2, NEVER},
    {"time", "[NAME=]COL:FORMAT", "local time from epoch, epoch-ms, iso or a strptime pattern", "--time", 1, ALWAYS},
    {"date", "[NAME=]COL", "a time's date, as YYYY-MM-DD", "--date", 1, NEVER},
    {"stamp", "[NAME=]COL", "a time as yyyyMMddHHmmss", "--stamp", 1, NEVER},
    {"city", "[NAME=]COL", "a county id's city", "--city", 1, NEVER},
    {"province", "[NAME=]COL", "a county id's province", "--province", 1, NEVER},
    {"grid", "NAME=LON,LAT[:SIDE]", "a point's grid id (side 0.005)", "--grid", 2, MAYBE},
    {"hash", "[NAME=]COL", "a keyed hash of the value", "--hash", 1, NEVER},
    {"rename", "NEW=OLD,...", .help = "rename columns"},
    {"drop", "COL,...", .help = "remove columns"},
    /* clang-format on */
};

static bool is(const Request *request, const char *option)
{
    return strcmp(request->form->name, option) == 0;
}

static bool asks_for(const Map *job, const char *option)
{
    ARRAY_EACH (request, &job->requests)
        if (is(request, option))
            return true;
    return false;
}

/* NAME=EXPR. The name may have spaces and backticks around it, as it may within an expression. */
static bool parse_calc(Request *request)
{
    Str text = str(request->argument), name;
    str_cut(&text, '=', &name);
    name = str_trim(name);
    bool is_comparison = name.n && strchr("<>!", name.s[name.n - 1]);
    if (name.n > 2 && str_starts(name, STR("`")) && str_ends(name, STR("`")))
        name = (Str){name.s + 1, name.n - 2};
    request->name = str_copy(name);
    request->shortcut.text = text.s;
    return text.s && !is_comparison;
}

/* Moves /DIVISOR from the end of a column's name to the front of the edges. */
static const char *with_divisor(char *column, const char *edges)
{
    char *slash = strrchr(column, '/');
    if (!slash || decimal_parse(str(slash + 1), &(Decimal){0}))
        return format("1:%s", edges);
    *slash = '\0';
    return format("%s:%s", slash + 1, edges);
}

static bool parse_shortcut(Request *request)
{
    const struct Form *form = request->form;
    Shortcut *shortcut = &request->shortcut;
    Str detail = str(request->argument), head = detail, name;
    if (form->detail != NEVER)
        str_cut(&detail, form->columns ? ':' : '=', &head);
    str_cut(&head, '=', &name);
    bool named = head.s != NULL;
    *shortcut = (Shortcut){request->argument, form->function,
                           .detail = form->detail == NEVER ? NULL : detail.s};
    if (form->columns == 1)
        names_add(&shortcut->columns, named ? head : name);
    for (Str column; form->columns > 1 && str_cut(&head, ',', &column);)
        names_add(&shortcut->columns, column);
    if (shortcut->columns.n != form->columns || (form->detail == ALWAYS && !detail.s))
        return false;

    char *column = form->columns ? shortcut->columns.name[0] : NULL;
    if (column && is(request, "band"))
        shortcut->detail = with_divisor(column, detail.s);
    request->name = str_copy(named || !column ? name : str(column));
    if (strcmp(form->function, "coalesce") == 0 && !utf8_valid(detail))
        die_usage("the text for column %s is not UTF-8", request->name);
    return true;
}

static void take_request(const Option *option, const char *argument)
{
    Map *job = option->target;
    Request request = {&FORMS[option->tag], .argument = argument};
    if (is(&request, "calc") ? !parse_calc(&request)
                             : request.form->function && !parse_shortcut(&request))
        die_usage("--%s takes %s, not \"%s\"", option->name, option->argument, argument);
    *ARRAY_PUSH(&job->requests) = request;
}

static void parse(Step *step, int argc, char **argv)
{
    Map *job = step->job;
    Option options[] = {
        [COUNT(FORMS)] = {"keep", "[NEW=]COL,...", "write only these, in this order; applies last",
                          take_list, &job->keep, 0},
        {"matched", NULL, "leave out rows where a --capture finds no match", take_flag,
         &job->matched, 0},
        {"zone", "ZONE", "where --time is local, such as Asia/Shanghai", take_text, &job->zone, 0},
        {"key-file", "FILE", "the key for --hash", take_text, &job->key_file, 0},
        {"lenient", NULL, LENIENT_HELP, take_flag, &job->lenient, 0},
        {0},
    };
    for (int i = 0; i < (int)COUNT(FORMS); i++)
        options[i] =
            (Option){FORMS[i].name, FORMS[i].argument, FORMS[i].help, take_request, job, i};
    command_parse(&step->command, options, argc, argv);

    if (job->matched && !asks_for(job, "capture"))
        die_usage("--matched needs a --capture");
    if (asks_for(job, "hash") != (job->key_file != NULL))
        die_usage("--hash and --key-file go together");
    if (job->key_file)
        mask_open(&job->mask, job->key_file);
    step->command.tally.conceal = job->key_file != NULL;
    if (job->zone && !asks_for(job, "time"))
        die_usage("--zone needs a --time");
    step->zone = job->zone;
}

static void compile(Map *job, size_t threads)
{
    ARRAY_EACH (request, &job->requests) {
        Shortcut *shortcut = &request->shortcut;
        if (!request->name)
            continue;
        shortcut->mask = &job->mask;
        if (job->matched && is(request, "capture"))
            shortcut->function = "--matched";
        request->expr = shortcut->function ? expr_shortcut(shortcut, threads, job->lenient)
                                           : expr_value(shortcut->text, threads, job->lenient);
    }
}

static void add_column(Map *job, const Request *request)
{
    Shape *shape = &job->shape;
    const Names *columns = expr_columns(request->expr);
    if (is(request, "calc") && !shape->reader->blank)
        expr_check_columns(request->expr, &shape->names);
    size_t *places = allocate(columns->n, sizeof *places);
    for (size_t i = 0; i < columns->n; i++) {
        places[i] = shape_origin(shape, str(columns->name[i]));
        if (places[i] < job->inputs)
            reader_use(shape->reader, places[i]);
    }
    expr_bind_places(request->expr, places);
    shape_set(shape, str(request->name), job->inputs + job->made.n);
    *ARRAY_PUSH(&job->made) = request->expr;
}

static void open(Step *step)
{
    Map *job = step->job;
    Shape *shape = &job->shape;
    compile(job, step->command.threads); /* before any input is awaited, so misuse shows at once */
    shape_open(shape, step_input(step));
    job->inputs = shape->names.n;
    ARRAY_EACH (request, &job->requests) {
        if (request->expr)
            add_column(job, request);
        else if (is(request, "rename"))
            shape_rename(shape, request->argument);
        else
            shape_drop(shape, request->argument);
    }
    if (job->keep.n)
        shape_keep(shape, &job->keep);
    if (!shape->names.n && !shape->reader->blank)
        die_usage("--drop leaves no column");

    step_output(step, &shape->names);
    for (size_t i = 0; i < shape->names.n; i++)
        if (shape->origins.item[i] < job->inputs && step_is_wanted(step, i))
            reader_use(shape->reader, shape->origins.item[i]);
}

/* Makes the columns from the first on. Rows that come to much text go on in several parts. */
static void map_rows(const Map *job, Batch batch, size_t first)
{
    for (size_t i = first; i < job->made.n; i++) {
        Vector *result = &batch.columns[job->inputs + i];
        for (size_t n; (n = expr_compute(job->made.item[i], &batch, result)) < batch.n;) {
            map_rows(job, batch_slice(&batch, 0, n, 0), i + 1);
            *result = (Vector){0};
            batch = batch_slice(&batch, n, batch.n - n, 0);
            result = &batch.columns[job->inputs + i];
        }
    }
    const Vector *all = batch.columns;
    batch.width = job->shape.names.n;
    batch.columns = arena_take(batch.arena, batch.width * sizeof(Vector));
    for (size_t i = 0; i < batch.width; i++)
        batch.columns[i] = all[job->shape.origins.item[i]];
    hand_on(&batch);
}

static void take(Batch *batch, void *context)
{
    const Map *job = context;
    map_rows(job, batch_slice(batch, 0, batch->n, job->made.n), 0);
}

static void finish(Step *step)
{
    const Map *job = step->job;
    ARRAY_EACH (expr, &job->made)
        expr_warn(*expr, &step->command.tally);
}

const Filter TSV_MAP = {
    {.name = "tsv-map",
     .synopsis = "[OPTION...] [FILE...]",
     .about = "Derives, renames and picks columns. Options apply in order; NULL gives NULL.",
     .shares = SHARES_ALL},
    sizeof(Map),
    parse,
    open,
    take,
    finish,
};
