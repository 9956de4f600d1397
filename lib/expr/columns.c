#include "expr/columns.h"

#include "expr/types.h"
#include "values/short.h"

enum { DOUBT = BAD_NUMBER, NARROW_DIGITS = 18, FEW_TEXTS = 8 };

/* A node's numbers or times. Those of a constant are one, with a mask of 0. */
typedef struct {
    const Decimal *numbers;
    size_t mask;
} Lane;

typedef struct {
    int64_t units;
    int scale; /* negative in doubt */
} Narrow;

static inline Narrow narrow_at(Lane lane, size_t row)
{
    const Decimal *number = &lane.numbers[row & lane.mask];
    int64_t units = (int64_t)number->units;
    return (Narrow){units, number->units == units ? number->scale : DOUBT};
}

static inline void store(Decimal *to, int64_t units, int scale)
{
    to->units = units;
    to->scale = scale;
}

static inline bool rescale(Narrow *number, int scale)
{
    unsigned places = (unsigned)(scale - number->scale);
    number->scale = scale;
    return places <= NARROW_DIGITS &&
           !__builtin_mul_overflow(number->units, (int64_t)POWERS_OF_TEN[places], &number->units);
}

/* Gives both the larger scale. False in doubt. */
static inline bool align(Narrow *a, Narrow *b)
{
    if ((a->scale | b->scale) < 0)
        return false;
    return a->scale == b->scale ||
           (a->scale < b->scale ? rescale(a, b->scale) : rescale(b, a->scale));
}

/* False in doubt. */
static inline bool evaluate_row(const Node *node, Frame *frame, size_t row, Value *value)
{
    frame->row = row;
    bool known = node->evaluate(node, frame, value) && !frame->culprit;
    frame->culprit = NULL;
    return known;
}

/* ---- Numbers and times. */

static void parse_numbers(const Batch *batch, Vector column, const uint32_t *rows, size_t n,
                          Decimal *out)
{
    for (const uint32_t *row = rows; row < rows + n; row++)
        if (decimal_parse_with_slack(vector_field(batch, &column, *row), &out[*row]))
            store(&out[*row], 0, DOUBT);
}

static void parse_times(const Batch *batch, Vector column, Type type, const uint32_t *rows,
                        size_t n, Decimal *out)
{
    for (const uint32_t *row = rows; row < rows + n; row++) {
        Str field = vector_field(batch, &column, *row);
        Instant time = 0;
        bool sure =
            type == DATE ? plain_date_parse(field, &time) : !instant_parse(field, &time, NULL);
        store(&out[*row], time, sure ? 0 : DOUBT);
    }
}

static void add(Lane left, Lane right, bool subtracts, const uint32_t *rows, size_t n, Decimal *out)
{
    for (const uint32_t *row = rows; row < rows + n; row++) {
        Narrow a = narrow_at(left, *row), b = narrow_at(right, *row);
        bool sure =
            align(&a, &b) && !(subtracts ? __builtin_sub_overflow(a.units, b.units, &a.units)
                                         : __builtin_add_overflow(a.units, b.units, &a.units));
        store(&out[*row], a.units, sure ? a.scale : DOUBT);
    }
}

static void multiply(Lane left, Lane right, const uint32_t *rows, size_t n, Decimal *out)
{
    for (const uint32_t *row = rows; row < rows + n; row++) {
        Narrow a = narrow_at(left, *row), b = narrow_at(right, *row);
        bool sure = (a.scale | b.scale) >= 0 && a.scale + b.scale <= DECIMAL_DIGITS;
        out[*row].units = (Units)a.units * b.units; /* below 2^126, so of 38 digits at most */
        out[*row].scale = sure ? a.scale + b.scale : DOUBT;
    }
}

/* A cast that has nothing to round. */
static void fit(Lane given, const HiveType *type, const uint32_t *rows, size_t n, Decimal *out)
{
    bool is_integer = hive_is_integer(type);
    int scale = is_integer ? 0 : type->scale;
    int64_t most = is_integer ? INT64_MAX >> (64 - (8 << (type->kind - HIVE_TINYINT)))
                              : (int64_t)POWERS_OF_TEN[LESSER(type->precision, NARROW_DIGITS)] - 1;
    for (const uint32_t *row = rows; row < rows + n; row++) {
        Narrow a = narrow_at(given, *row);
        bool sure = a.scale == scale || (a.scale >= 0 && rescale(&a, scale));
        store(&out[*row], a.units, sure && a.units <= most && a.units >= -most ? scale : DOUBT);
    }
}

static Decimal number_of(Type type, const Value *value)
{
    return type == NUMBER ? value->number : (Decimal){value->time, 0};
}

static void compute_rows(const Node *node, Frame *frame, const uint32_t *rows, size_t n,
                         Decimal *out)
{
    for (const uint32_t *row = rows; row < rows + n; row++) {
        Value value;
        bool sure = evaluate_row(node, frame, *row, &value);
        out[*row] = sure ? number_of(node->type, &value) : (Decimal){0, DOUBT};
    }
}

static Lane lane_of(const Node *node, Frame *frame, const uint32_t *rows, size_t n)
{
    Batch *batch = frame->batch;
    const Node *origin = origin_of(node);
    Node *const *arg = node->args.item;
    if (is_constant(node)) {
        Decimal *constant = arena_take(batch->arena, sizeof *constant);
        *constant = number_of(node->type, &node->constant);
        return (Lane){constant, 0};
    }
    /* Where most of a column is needed, all is parsed, for others to use too. */
    if (is_column(origin) && node->type == NUMBER &&
        (vector_of(origin, frame)->numbers || 2 * n >= batch->n))
        return (Lane){batch_numbers(batch, frame->places[origin->column]), SIZE_MAX};

    Decimal *out = BATCH_ARRAY(batch, Decimal);
    if (is_column(origin) && node->type == NUMBER)
        parse_numbers(batch, *vector_of(origin, frame), rows, n, out);
    else if (is_column(origin))
        parse_times(batch, *vector_of(origin, frame), node->type, rows, n, out);
    else if (node->evaluate == evaluate_sum)
        add(lane_of(arg[0], frame, rows, n), lane_of(arg[1], frame, rows, n), node->variant == '-',
            rows, n, out);
    else if (node->evaluate == evaluate_product)
        multiply(lane_of(arg[0], frame, rows, n), lane_of(arg[1], frame, rows, n), rows, n, out);
    else if (node->evaluate == evaluate_fit)
        fit(lane_of(arg[0], frame, rows, n), node->declared, rows, n, out);
    else
        compute_rows(node, frame, rows, n, out);
    return (Lane){out, SIZE_MAX};
}

const Decimal *columns_compute(const Node *node, Frame *frame, const uint32_t *rows, size_t n)
{
    Lane lane = lane_of(node, frame, rows, n);
    if (lane.mask)
        return lane.numbers;
    Decimal *out = BATCH_ARRAY(frame->batch, Decimal);
    for (size_t i = 0; i < n; i++)
        out[rows[i]] = *lane.numbers;
    return out;
}

const Vector *columns_unchanged(const Node *node, const Frame *frame)
{
    if (node->evaluate != evaluate_fit || node->declared->kind < HIVE_INT ||
        node->declared->kind > HIVE_BIGINT || !is_column(origin_of(node->args.item[0])))
        return NULL;
    const Vector *found = vector_of(origin_of(node->args.item[0]), frame), column = *found;
    size_t most = node->declared->kind == HIVE_INT ? 9 : SHORT_TEXT - 1;
    bool same = !column.numbers;
    for (size_t row = 0, n = frame->batch->n; same && row < n; row++) {
        Str field = vector_field(frame->batch, &column, row);
        size_t digits = first_set((ShortText)(short_load(field.s) - '0' > 9));
        same = (field.n - 1 < most) & (digits >= field.n) & ((*field.s != '0') | (field.n == 1));
    }
    return same ? found : NULL;
}

/* ---- Conditions. */

static size_t compare(Lane left, Lane right, int passes, uint32_t *rows, size_t n, bool *in_doubt)
{
    size_t kept = 0;
    for (size_t i = 0; i < n; i++) {
        uint32_t row = rows[kept] = rows[i];
        Narrow a = narrow_at(left, row), b = narrow_at(right, row);
        if (align(&a, &b)) {
            kept += (unsigned)passes >> ((a.units >= b.units) + (a.units > b.units)) & 1;
        } else {
            in_doubt[row] = true;
            kept++;
        }
    }
    return kept;
}

/* Whether a column is, or is not, one of a few constants. */
static bool asks_for_texts(const Node *node, const Frame *frame)
{
    Node *const *arg = node->args.item;
    bool is_equality = node->evaluate == evaluate_comparison && is_constant(arg[1]) &&
                       (node->variant == SAME || node->variant == (LESS | MORE));
    return node->compared == TEXT && (is_equality || node->evaluate == evaluate_in_sorted) &&
           node->args.n <= 1 + FEW_TEXTS && is_column(arg[0]) && vector_of(arg[0], frame)->plain;
}

static size_t select_texts(const Node *node, const Frame *frame, uint32_t *rows, size_t n,
                           bool *in_doubt)
{
    const Vector column = *vector_of(node->args.item[0], frame);
    size_t count = node->args.n - 1, kept = 0;
    bool negated = node->variant == (LESS | MORE);
    Str texts[FEW_TEXTS];
    for (size_t k = 0; k < count; k++)
        texts[k] = arena_copy(frame->batch->arena, node->args.item[1 + k]->constant.text);
    for (size_t i = 0; i < n; i++) {
        uint32_t row = rows[kept] = rows[i];
        Str field = vector_field(frame->batch, &column, row);
        bool found = false, null = field.s[0] == '\\' && is_null(field);
        for (size_t k = 0; k < count; k++)
            found |= field.n == texts[k].n && same_with_slack(field.s, texts[k]);
        in_doubt[row] |= null;
        kept += (found != negated) | null;
    }
    return kept;
}

static size_t select_rows(const Node *node, Frame *frame, uint32_t *rows, size_t n, bool *in_doubt)
{
    size_t kept = 0;
    for (size_t i = 0; i < n; i++) {
        uint32_t row = rows[kept] = rows[i];
        Value value;
        bool sure = evaluate_row(node, frame, row, &value);
        in_doubt[row] |= !sure;
        kept += !sure || value.truth;
    }
    return kept;
}

/* Keeps the rows that are marked, or those that are not. */
static size_t keep_if(const bool *marks, bool wanted, uint32_t *rows, size_t n)
{
    size_t kept = 0;
    for (size_t i = 0; i < n; i++)
        kept += marks[rows[kept] = rows[i]] == wanted;
    return kept;
}

/* Each operand sees the rows that no earlier one has settled or left in doubt. */
static size_t select_junction(const Node *node, Frame *frame, uint32_t *rows, size_t n,
                              bool *in_doubt)
{
    bool is_or = node->variant, kept[BATCH_ROWS] = {0};
    uint32_t open[BATCH_ROWS], passed[BATCH_ROWS];
    size_t left = n;
    memcpy(open, rows, n * sizeof *rows);
    ARRAY_EACH (arg, &node->args) {
        memcpy(passed, open, left * sizeof *open);
        size_t count = columns_select(*arg, frame, is_or ? passed : open, left, in_doubt);
        for (size_t i = 0; is_or && i < count; i++)
            kept[passed[i]] = true;
        left = is_or ? keep_if(kept, false, open, left) : keep_if(in_doubt, false, open, count);
    }
    for (size_t i = 0; !is_or && i < left; i++)
        kept[open[i]] = true;
    for (size_t i = 0; i < BATCH_ROWS; i++)
        kept[i] |= in_doubt[i];
    return keep_if(kept, true, rows, n);
}

size_t columns_select(const Node *node, Frame *frame, uint32_t *rows, size_t n, bool *in_doubt)
{
    Node *const *arg = node->args.item;
    bool of_lanes = node->compared == NUMBER || node->compared == DATE || node->compared == TIME;
    if (n == 0)
        return 0;
    if (node->evaluate == evaluate_junction)
        return select_junction(node, frame, rows, n, in_doubt);
    if (node->evaluate == evaluate_comparison && of_lanes)
        return compare(lane_of(arg[0], frame, rows, n), lane_of(arg[1], frame, rows, n),
                       node->variant, rows, n, in_doubt);
    if (node->evaluate == evaluate_between && of_lanes && is_constant(arg[1]) &&
        is_constant(arg[2])) {
        Lane value = lane_of(arg[0], frame, rows, n);
        n = compare(value, lane_of(arg[1], frame, rows, n), SAME | MORE, rows, n, in_doubt);
        return compare(value, lane_of(arg[2], frame, rows, n), LESS | SAME, rows, n, in_doubt);
    }
    if (asks_for_texts(node, frame))
        return select_texts(node, frame, rows, n, in_doubt);
    return select_rows(node, frame, rows, n, in_doubt);
}
