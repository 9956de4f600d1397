/* The functions that options of tsv-where and tsv-map stand for. They have the options' names, so
 * an expression cannot call them. A constant that will not do is misuse of the option. */
#include "expr/functions.h"
#include "place/county.h"
#include "place/grid.h"
#include "values/time_format.h"

/* The option's last part. */
static Str detail(const Node *node)
{
    return node->args.item[node->args.n - 1]->constant.text;
}

static bool blame(const Node *node, size_t arg, Frame *frame, const char *reason)
{
    return fault(frame, origin_of(node->args.item[arg]), reason, (Str){0});
}

static bool evaluate_starts(const Node *node, Frame *frame, Value *result)
{
    if (!evaluate_arg(node, 0, frame, result))
        return false;
    result->truth = str_starts(result->text, detail(node));
    return true;
}

/* ---- Patterns, in PCRE2's own syntax. */

/* The variant is true if a row without a match is left out. */
static bool capture_all(const Node *node, Batch *batch, Str *fields)
{
    uint32_t unmatched[BATCH_ROWS];
    size_t n = pattern_capture_all(node->pattern, fields, batch->n, unmatched);
    for (size_t i = 0; i < n; i++) {
        fields[unmatched[i]] = null_field();
        if (node->variant && !batch->gone[unmatched[i]])
            batch_leave_out(batch, unmatched[i]);
    }
    return true;
}

static void prepare_pattern(Program *program, Node *node)
{
    node->pattern = pattern_compile(detail(node).s, program->threads);
    if (node->type == TEXT && !pattern_groups(node->pattern))
        die_usage("the pattern \"%s\" has no group: put what to capture in parentheses",
                  detail(node).s);
    if (pattern_is_simple(node->pattern))
        node->slice_all = capture_all;
}

/* False for NULL or a fault. */
static inline bool search(const Node *node, Frame *frame, Match *match)
{
    Value value;
    if (!evaluate_arg(node, 0, frame, &value))
        return false;
    const char *reason = pattern_search_from(node->pattern, frame->worker, value.text, 0, match);
    return !reason || past_limit(frame, node->args.item[0], reason, value.text);
}

static bool evaluate_match(const Node *node, Frame *frame, Value *result)
{
    Match match;
    if (!search(node, frame, &match))
        return false;
    result->truth = match.found;
    return true;
}

static bool evaluate_capture(const Node *node, Frame *frame, Value *result)
{
    Match match;
    if (!search(node, frame, &match) || !match.found)
        return node->variant && past_limit(frame, node, LEFT_OUT, (Str){0});
    result->text = match.group;
    return match.group.s;
}

/* ---- Numbers. */

typedef struct {
    ARRAY(Decimal) edges; /* times the divisor, as dividing the values would round them */
    ARRAY(Str) labels;    /* one more than edges */
} Bands;

/* The detail is DIVISOR:EDGE,... */
static void prepare_bands(Program *program, Node *node)
{
    (void)program;
    Bands *bands = allocate(1, sizeof *bands);
    Str list = detail(node), text, below = {0};
    Decimal divisor;
    str_cut(&list, ':', &text);
    if (decimal_parse(text, &divisor) || divisor.units <= 0)
        die_usage("--band takes a divisor above 0, not %.*s", SHOW(text));
    for (Decimal edge, last = {0}; str_cut(&list, ',', &text); below = text, last = edge) {
        const char *reason = decimal_parse(text, &edge);
        if (reason)
            die_usage("--band: the edge \"%.*s\" %s", SHOW(text), reason);
        if (!decimal_multiply(&edge, divisor))
            die_usage("--band: %.*s times the divisor has more than 38 digits", SHOW(text));
        if (below.s && decimal_compare(last, edge) >= 0)
            die_usage("--band: edges must rise, but %.*s follows %.*s", SHOW(text), SHOW(below));
        *ARRAY_PUSH(&bands->edges) = edge;
        *ARRAY_PUSH(&bands->labels) = str(below.s ? format("[%.*s,%.*s)", SHOW(below), SHOW(text))
                                                  : format("<%.*s", SHOW(text)));
    }
    *ARRAY_PUSH(&bands->labels) = str(format(">=%.*s", SHOW(below)));
    node->data = bands;
}

static bool evaluate_band(const Node *node, Frame *frame, Value *result)
{
    const Bands *bands = node->data;
    if (!evaluate_arg(node, 0, frame, result))
        return false;
    size_t low = 0, high = bands->edges.n;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (decimal_compare(result->number, bands->edges.item[middle]) < 0)
            high = middle;
        else
            low = middle + 1;
    }
    result->text = bands->labels.item[low];
    return true;
}

static bool evaluate_percent(const Node *node, Frame *frame, Value *result)
{
    Value arg[2];
    if (!evaluate_args(node, frame, arg) || arg[1].number.units == 0)
        return false;
    if (!decimal_divide(&arg[0].number, arg[1].number, 4))
        return blame(node, 0, frame, "gives a percentage of more than the limit of 38 digits");
    result->number = (Decimal){arg[0].number.units, 2};
    return true;
}

/* ---- Times. */

static void prepare_time(Program *program, Node *node)
{
    TimeFormat *format = allocate(1, sizeof *format);
    *format = time_format(detail(node).s);
    if (format->needs_zone && !timezone_is_chosen())
        die_usage("column %s holds instants: say where they are to be local time, "
                  "as with --zone Asia/Shanghai",
                  program->columns.name[0]);
    node->data = format;
}

static bool evaluate_time(const Node *node, Frame *frame, Value *result)
{
    Value given;
    if (!evaluate_arg(node, 0, frame, &given) || given.text.n == 0)
        return false;
    const char *reason = time_read(node->data, given.text, empty_text(node, frame), &result->time);
    return !reason || blame(node, 0, frame, reason);
}

static bool evaluate_stamp(const Node *node, Frame *frame, Value *result)
{
    if (!evaluate_arg(node, 0, frame, result))
        return false;
    put_stamp(empty_text(node, frame), result->time);
    return give_text(node, frame, result);
}

/* ---- Places. */

/* The variant is the Level. */
static bool evaluate_zone(const Node *node, Frame *frame, Value *result)
{
    Zone county;
    if (!evaluate_arg(node, 0, frame, result))
        return false;
    if (!county_parse(result->text, &county))
        return blame(node, 0, frame, NOT_A_COUNTY);
    result->number = (Decimal){county_zone(county, (Level)node->variant), 0};
    return true;
}

/* The variant becomes the digit that a grid id has for that side. */
static void prepare_grid(Program *program, Node *node)
{
    (void)program;
    Str text = node->args.n == 3 ? detail(node) : STR("0.005");
    Decimal side;
    bool number = !decimal_parse(text, &side);
    for (unsigned z = 0; number && z <= 9; z++) {
        node->variant = (int)z;
        if (grid_side(z) && decimal_compare(side, (Decimal){grid_side(z), 4}) == 0)
            return;
    }
    die_usage("--grid takes a side of 0.001, 0.002, 0.005, 0.01, 0.02, 0.05 or 0.1, not \"%.*s\"",
              SHOW(text));
}

/* In 0.0001 degree, rounded down; false outside the range. */
static bool coordinate(Decimal degrees, int least, int most, int32_t *result)
{
    if (decimal_compare(degrees, (Decimal){least, 0}) < 0 ||
        decimal_compare(degrees, (Decimal){most, 0}) > 0)
        return false;
    decimal_round(&degrees, 4, ROUND_DOWN);
    *result = (int32_t)degrees.units;
    return true;
}

static bool evaluate_grid(const Node *node, Frame *frame, Value *result)
{
    Value degrees[3];
    Point point;
    Grid grid;
    if (!evaluate_args(node, frame, degrees))
        return false;
    if (!coordinate(degrees[1].number, 0, 90, &point.y))
        return blame(node, 1, frame, "is not a latitude from 0 to 90, where grid ids reach");
    if (!coordinate(degrees[0].number, 10, 180, &point.x) ||
        !grid_at(point, (unsigned)node->variant, &grid))
        return blame(node, 0, frame, "is not a longitude from 10 to 180, where grid ids reach");
    put_grid(empty_text(node, frame), grid);
    return give_text(node, frame, result);
}

/* ---- Masks. */

static void prepare_hash(Program *program, Node *node)
{
    node->data = program->mask;
}

static bool evaluate_hash(const Node *node, Frame *frame, Value *result)
{
    if (!evaluate_arg(node, 0, frame, result))
        return false;
    put_masked(empty_text(node, frame), node->data, result->text);
    return give_text(node, frame, result);
}

/* clang-format off */
const Function SHORTCUT_FUNCTIONS[] = {
    {"--starts",   2, 2, {TEXT, TEXT},     TRUTH,  .evaluate = evaluate_starts},
    {"--match",    2, 2, {TEXT, TEXT},     TRUTH,  evaluate_match, 0, prepare_pattern},
    {"--capture",  2, 2, {TEXT, TEXT},     TEXT,   evaluate_capture, false, prepare_pattern},
    {"--matched",  2, 2, {TEXT, TEXT},     TEXT,   evaluate_capture, true, prepare_pattern},
    {"--band",     2, 2, {NUMBER, TEXT},   TEXT,   evaluate_band, 0, prepare_bands},
    {"--percent",  2, 2, {NUMBER, NUMBER}, NUMBER, .evaluate = evaluate_percent},
    {"--time",     2, 2, {TEXT, TEXT},     TIME,   evaluate_time, 0, prepare_time},
    {"--date",     1, 1, {DATE},           DATE,   .evaluate = evaluate_first},
    {"--stamp",    1, 1, {TIME},           TEXT,   .evaluate = evaluate_stamp},
    {"--city",     1, 1, {TEXT},           NUMBER, evaluate_zone, .variant = LEVEL_CITY},
    {"--province", 1, 1, {TEXT},           NUMBER, evaluate_zone, .variant = LEVEL_PROVINCE},
    {"--grid",     2, 3, {NUMBER, NUMBER, TEXT}, TEXT, evaluate_grid, 0, prepare_grid},
    {"--hash",     1, 1, {TEXT},           TEXT,   evaluate_hash, 0, prepare_hash},
    {0},
};
/* clang-format on */
