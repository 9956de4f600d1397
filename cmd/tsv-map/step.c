#include "step.h"

#include "place/county.h"
#include "place/grid.h"

static Str value_of(Call *call)
{
    const Operand *operand = &call->argument[0];
    return operand->plain ? operand->field : field_value(operand->field, &call->scratch);
}

/* The result is what has been written to the call's text. */
static const char *written(Call *call)
{
    call->result = (Operand){buf_str(&call->text), true};
    return NULL;
}

static const char *two_numbers(Call *call, Decimal number[static 2])
{
    for (size_t i = 0; i < 2; i++) {
        call->bad_argument = i;
        const char *fault = decimal_parse(call->argument[i].field, &number[i]);
        if (fault)
            return fault;
    }
    return NULL;
}

static void parse_text(Step *step, Str text)
{
    if (!utf8_valid(text))
        die_usage("the text for column %s is not UTF-8", step->name);
    put_escaped(&step->field, text);
}

static const char *apply_const(const Step *step, Call *call)
{
    call->result = (Operand){buf_str(&step->field), false};
    return NULL;
}

static const char *apply_default(const Step *step, Call *call)
{
    call->result = call->argument[0];
    return is_null(call->result.field) ? apply_const(step, call) : NULL;
}

/* Takes /DIVISOR off a column's name. */
static Decimal cut_divisor(char *column)
{
    Decimal divisor;
    char *slash = strrchr(column, '/');
    if (!slash || decimal_parse(str(slash + 1), &divisor))
        return (Decimal){1, 0};
    if (divisor.units <= 0)
        die_usage("--band takes a divisor above 0, not %s", slash + 1);
    *slash = '\0';
    return divisor;
}

/* The edges are multiplied, as dividing the values would round them. */
static void parse_bands(Step *step, Decimal divisor, Str list)
{
    Buf label = {0};
    Str text, below = {0};
    for (Decimal edge, last = {0}; str_cut(&list, ',', &text); below = text, last = edge) {
        const char *fault = decimal_parse(text, &edge);
        if (fault)
            die_usage("--band: the edge \"%.*s\" %s", SHOW(text), fault);
        if (!decimal_multiply(&edge, divisor))
            die_usage("--band: %.*s times the divisor has more than 38 digits", SHOW(text));
        if (below.s && decimal_compare(last, edge) >= 0)
            die_usage("--band: edges must rise, but %.*s follows %.*s", SHOW(text), SHOW(below));
        *ARRAY_PUSH(&step->edges) = edge;
        if (below.s)
            buf_printf(&label, "[%.*s,%.*s)", SHOW(below), SHOW(text));
        else
            buf_printf(&label, "<%.*s", SHOW(text));
        names_add(&step->bands, buf_str(&label));
        label.n = 0;
    }
    buf_printf(&label, ">=%.*s", SHOW(below));
    names_add(&step->bands, buf_str(&label));
    buf_free(&label);
}

static const char *apply_band(const Step *step, Call *call)
{
    Decimal number;
    const char *fault = decimal_parse(call->argument[0].field, &number);
    if (fault)
        return fault;
    size_t low = 0, high = step->edges.n;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (decimal_compare(number, step->edges.item[middle]) < 0)
            high = middle;
        else
            low = middle + 1;
    }
    call->result = (Operand){str(step->bands.name[low]), true};
    return NULL;
}

static void parse_pattern(Step *step, const char *text, size_t threads)
{
    step->pattern = pattern_compile(text, threads);
    if (!pattern_groups(step->pattern))
        die_usage("the pattern \"%s\" has no group: put what to capture in parentheses", text);
}

static const char *apply_capture(const Step *step, Call *call)
{
    Match match;
    const char *fault = pattern_search(step->pattern, call->worker, value_of(call), &match);
    call->unmatched = !match.found;
    if (!match.group.s) {
        call->result = (Operand){NULL_FIELD, true};
    } else if (call->argument[0].plain) {
        call->result = (Operand){{match.group.s, match.group.n}, true};
    } else {
        put_escaped(&call->text, match.group);
        call->result = (Operand){buf_str(&call->text), false};
    }
    return fault;
}

static const char *apply_percent(const Step *step, Call *call)
{
    (void)step;
    Decimal number[2], *part = &number[0], *whole = &number[1];
    const char *fault = two_numbers(call, number);
    if (fault)
        return fault;
    call->bad_argument = 0;
    if (whole->units == 0)
        buf_put(&call->text, NULL_FIELD);
    else if (decimal_divide(part, *whole, 4))
        decimal_put(&call->text, (Decimal){part->units, 2});
    else
        return "gives a percentage of more than the limit of 38 digits";
    return written(call);
}

static const char *apply_time(const Step *step, Call *call)
{
    Instant local;
    const char *fault = time_read(&step->time, value_of(call), &call->text, &local);
    if (fault)
        return fault;
    call->text.n = 0;
    put_instant(&call->text, local);
    return written(call);
}

static const char *apply_date_or_stamp(const Step *step, Call *call)
{
    Instant instant;
    const char *fault = instant_parse(call->argument[0].field, &instant, NULL);
    if (fault)
        return fault;
    if (step->function == DATE)
        put_date(&call->text, instant_day(instant));
    else
        put_stamp(&call->text, instant);
    return written(call);
}

static const char *apply_zone(const Step *step, Call *call)
{
    Zone county;
    if (!county_parse(call->argument[0].field, &county))
        return NOT_A_COUNTY;
    buf_put_number(&call->text,
                   step->function == CITY ? county_city(county) : county_province(county));
    return written(call);
}

static unsigned parse_side(Str text)
{
    Decimal side;
    bool number = !decimal_parse(text, &side);
    for (unsigned z = 0; number && z <= 9; z++)
        if (grid_side(z) && decimal_compare(side, (Decimal){grid_side(z), 4}) == 0)
            return z;
    die_usage("--grid takes a side of 0.001, 0.002, 0.005, 0.01, 0.02, 0.05 or 0.1, not \"%.*s\"",
              SHOW(text));
}

/* In 0.0001 degree, rounded down; false outside the range. */
static bool coordinate(Decimal degrees, int least, int most, int32_t *result)
{
    if (decimal_compare(degrees, (Decimal){least, 0}) < 0 ||
        decimal_compare(degrees, (Decimal){most, 0}) > 0)
        return false;
    Decimal nearest = degrees;
    decimal_rescale(&nearest, 4);
    *result = (int32_t)nearest.units - (decimal_compare(nearest, degrees) > 0);
    return true;
}

static const char *apply_grid(const Step *step, Call *call)
{
    Decimal degrees[2];
    Point point;
    Grid grid;
    const char *fault = two_numbers(call, degrees);
    if (fault)
        return fault;
    if (!coordinate(degrees[1], 0, 90, &point.y))
        return "is not a latitude from 0 to 90, where grid ids reach";
    call->bad_argument = 0;
    if (!coordinate(degrees[0], 10, 180, &point.x) || !grid_at(point, step->z, &grid))
        return "is not a longitude from 10 to 180, where grid ids reach";
    put_grid(&call->text, grid);
    return written(call);
}

static const char *apply_hash(const Step *step, Call *call)
{
    put_masked(&call->text, step->mask, value_of(call));
    return written(call);
}

/* NAME=EXPR. The name may have spaces and backticks around it, as it may within an expression. */
static bool parse_calc(Step *step, const char *argument, size_t threads)
{
    Str text = str(argument), name;
    str_cut(&text, '=', &name);
    name = str_trim(name);
    bool is_comparison = name.n && strchr("<>!", name.s[name.n - 1]);
    if (!text.s || is_comparison)
        return false;
    if (name.n > 2 && str_starts(name, STR("`")) && str_ends(name, STR("`")))
        name = (Str){name.s + 1, name.n - 2};
    step->name = str_copy(name);
    step->expr = expr_value(text.s, threads, false);
    step->arguments = *expr_columns(step->expr);
    return true;
}

/* Any other option's argument is [NAME=]COLUMNS[:DETAIL], or NAME=DETAIL where there are no
 * columns. */
static const struct {
    size_t columns;
    enum { NEVER, MAYBE, ALWAYS } detail;
    const char *(*apply)(const Step *step, Call *call);
} FORMS[FUNCTIONS] = {
    [CONST] = {0, ALWAYS, apply_const},        [DEFAULT] = {1, ALWAYS, apply_default},
    [BAND] = {1, ALWAYS, apply_band},          [CAPTURE] = {1, ALWAYS, apply_capture},
    [PERCENT] = {2, NEVER, apply_percent},     [DATE] = {1, NEVER, apply_date_or_stamp},
    [STAMP] = {1, NEVER, apply_date_or_stamp}, [CITY] = {1, NEVER, apply_zone},
    [PROVINCE] = {1, NEVER, apply_zone},       [GRID] = {2, MAYBE, apply_grid},
    [HASH] = {1, NEVER, apply_hash},           [TIME] = {1, ALWAYS, apply_time},
};

bool step_parse(Step *step, Function function, const char *argument, size_t threads)
{
    size_t columns = FORMS[function].columns;
    Str detail = str(argument), head = detail, name;
    *step = (Step){.apply = FORMS[function].apply, .function = function};
    if (function == CALC)
        return parse_calc(step, argument, threads);
    if (FORMS[function].detail != NEVER)
        str_cut(&detail, columns ? ':' : '=', &head);
    str_cut(&head, '=', &name);
    bool named = head.s != NULL;
    if (columns == 1)
        names_add(&step->arguments, named ? head : name);
    for (Str column; columns > 1 && str_cut(&head, ',', &column);)
        names_add(&step->arguments, column);
    if (step->arguments.n != columns || (FORMS[function].detail == ALWAYS && !detail.s))
        return false;

    if (function == BAND)
        parse_bands(step, cut_divisor(step->arguments.name[0]), detail);
    step->name = str_copy(named || !columns ? name : str(step->arguments.name[0]));
    if (function == CONST || function == DEFAULT)
        parse_text(step, detail);
    else if (function == CAPTURE)
        parse_pattern(step, detail.s, threads);
    else if (function == TIME)
        step->time = time_format(detail.s);
    else if (function == GRID)
        step->z = parse_side(detail.s ? detail : STR("0.005"));
    return true;
}
