#include "expr/expr.h"

#include <stdlib.h>

#include "expr/casts.h"
#include "expr/columns.h"
#include "expr/compile.h"
#include "expr/parse.h"
#include "values/characters.h"

enum { MOST_QUOTED = 80 }; /* characters of an expression, in a message */

enum { MUCH_TEXT = 1 << 20 };

/* What one thread needs. */
typedef struct {
    APART Buf *texts;
    Buf fields, reason;
    Lapses lapses;
} Workspace;

struct Expr {
    Program program;
    const Node *root;
    bool is_shortcut, may_need_escapes;
    size_t *places;
    Workspace *workspaces;
};

static Expr *expr_new(const char *text, size_t threads, bool lenient)
{
    Expr *expr = allocate(1, sizeof *expr);
    expr->program =
        (Program){.passage.text = str(str_copy(str(text))), .threads = threads, .lenient = lenient};
    return expr;
}

/* A value of ANY type is text, unless it is a number: those are handed on as they are. */
static Expr *compile(Expr *expr, const Syntax *syntax, Type type)
{
    Program *program = &expr->program;
    Node *root = compile_syntax(program, syntax);
    bool is_exact = (root->type == NUMBER || root->type == FRACTION) && !root->is_outcome;
    expr->may_need_escapes = is_text(root->type) || root->type == NESTED || root->is_outcome;
    if (type == ANY)
        type = is_exact ? NUMBER : TEXT;
    expr->root = convert(program, root, type);
    expr->workspaces = allocate_apart(program->threads, sizeof(Workspace));
    for (size_t i = 0; i < program->threads; i++)
        expr->workspaces[i].texts = allocate_apart(program->slots, sizeof(Buf));
    return expr;
}

Expr *expr_condition(const char *text, size_t threads, bool lenient)
{
    Expr *expr = expr_new(text, threads, lenient);
    return compile(expr, parse_whole_expression(&expr->program.passage), TRUTH);
}

Expr *expr_value(const char *text, size_t threads, bool lenient)
{
    Expr *expr = expr_new(text, threads, lenient);
    return compile(expr, parse_whole_expression(&expr->program.passage), ANY);
}

Expr *expr_nested(const char *text, size_t threads, bool lenient)
{
    Expr *expr = expr_new(text, threads, lenient);
    return compile(expr, parse_whole_expression(&expr->program.passage), NESTED);
}

const HiveType *expr_type(const Expr *expr)
{
    return type_of(expr->root);
}

Expr *expr_shortcut(const Shortcut *shortcut, size_t threads, bool lenient)
{
    Expr *expr = expr_new(shortcut->text, threads, lenient);
    expr->is_shortcut = true;
    expr->program.mask = shortcut->mask;
    Str source = expr->program.passage.text;
    SyntaxList args = {0};
    for (size_t i = 0; i < shortcut->columns.n; i++)
        *ARRAY_PUSH(&args) = syntax_leaf(SYNTAX_COLUMN, str(shortcut->columns.name[i]), source);
    if (shortcut->detail)
        *ARRAY_PUSH(&args) = syntax_leaf(shortcut->is_number ? SYNTAX_NUMBER : SYNTAX_STRING,
                                         str(shortcut->detail), source);
    return compile(expr, syntax_call(shortcut->function, source, args),
                   find_function(str(shortcut->function))->gives == TRUTH ? TRUTH : ANY);
}

const Names *expr_columns(const Expr *expr)
{
    return &expr->program.columns;
}

void expr_check_columns(const Expr *expr, const Names *known)
{
    const Program *program = &expr->program;
    for (size_t i = 0; i < program->columns.n; i++)
        if (names_find(known, str(program->columns.name[i])) == NOT_FOUND)
            refuse(program, program->mentions.item[i], "no column %s; there are: %s",
                   program->columns.name[i], names_join(known, ", "));
}

void expr_bind(Expr *expr, Reader *reader)
{
    if (!reader->blank && !expr->is_shortcut)
        expr_check_columns(expr, &reader->columns);
    expr->places = reader_columns(reader, expr_columns(expr));
}

void expr_bind_places(Expr *expr, size_t *places)
{
    expr->places = places;
}

static Frame frame_for(const Expr *expr, Batch *batch)
{
    size_t worker = batch->block->worker;
    Workspace *own = &expr->workspaces[worker];
    return (Frame){batch, expr->places, .texts = own->texts, .worker = worker,
                   .lapses = expr->program.lenient ? &own->lapses : NULL};
}

/* What a message shows if no one value is to blame: those that the expression was given. */
static Str operands(const Expr *expr, const Frame *frame)
{
    return batch_join(frame->batch, expr->places, expr->program.columns.n, frame->row);
}

/* The reason names the column at fault, or else quotes the part of the expression. */
static void reject(const Expr *expr, const Frame *frame)
{
    const Node *culprit = frame->culprit;
    Batch *batch = frame->batch;
    Buf *text = &expr->workspaces[frame->worker].reason;
    if (is_column(culprit)) {
        Str value = frame->value.s
                        ? frame->value
                        : batch_value(batch, expr->places[culprit->column], frame->row, text);
        batch_reject_as(batch, frame->row, expr_columns(expr)->name[culprit->column], frame->reason,
                        value);
        return;
    }
    Str quoted = characters_first(culprit->source, MOST_QUOTED);
    text->n = 0;
    buf_printf(text, "%.*s%s: %s", SHOW(quoted), quoted.n < culprit->source.n ? "..." : "",
               frame->reason);
    batch_reject_as(batch, frame->row, NULL, text->s,
                    frame->value.s ? frame->value : operands(expr, frame));
}

/* False for NULL, and if the row is gone, or goes now. */
static inline bool evaluate(const Expr *expr, Frame *frame, size_t row, Value *value)
{
    if (frame->batch->gone[row])
        return false;
    frame->row = row;
    bool known = expr->root->evaluate(expr->root, frame, value);
    if (!frame->culprit)
        return known;
    if (frame->reason == LEFT_OUT)
        batch_leave_out(frame->batch, row);
    else
        reject(expr, frame);
    frame->culprit = NULL;
    return false;
}

/* The quick way must not count a fault, since the row is then evaluated again. */
static Frame quick_frame(Frame frame)
{
    frame.lapses = NULL;
    return frame;
}

size_t expr_select(const Expr *expr, Batch *batch, uint32_t *rows, size_t n)
{
    Frame frame = frame_for(expr, batch), quick = quick_frame(frame);
    bool in_doubt[BATCH_ROWS] = {0};
    n = columns_select(expr->root, &quick, rows, n, in_doubt);
    if (!memchr(in_doubt, true, sizeof in_doubt))
        return n;
    size_t kept = 0;
    for (size_t i = 0; i < n; i++) {
        Value value;
        uint32_t row = rows[kept] = rows[i];
        kept +=
            in_doubt[row] ? evaluate(expr, &frame, row, &value) && value.truth : !batch->gone[row];
    }
    return kept;
}

static Vector compute_numbers(const Expr *expr, Frame *frame)
{
    const Vector *unchanged = columns_unchanged(expr->root, frame);
    if (unchanged)
        return *unchanged;
    Batch *batch = frame->batch;
    Frame quick = quick_frame(*frame);
    uint32_t rows[BATCH_ROWS];
    size_t n = batch_list(batch, rows);
    const Decimal *found = columns_compute(expr->root, &quick, rows, n);
    int scales = 0;
    for (size_t i = 0; i < n; i++)
        scales |= found[rows[i]].scale;
    if (scales >= 0 && n == batch->n)
        return (Vector){.numbers = found, .plain = true};

    Decimal *numbers = BATCH_ARRAY(batch, Decimal);
    for (size_t row = 0; row < batch->n; row++) {
        Value value;
        if (!batch->gone[row] && found[row].scale >= 0)
            numbers[row] = found[row];
        else
            numbers[row] =
                evaluate(expr, frame, row, &value) ? value.number : (Decimal){0, NO_NUMBER};
    }
    return (Vector){.numbers = numbers, .plain = true};
}

/* Finds the fields that can be had without evaluating their rows; the others are (Str){0}. True if
 * there are no others. */
static bool slice_fields(const Expr *expr, Batch *batch, Str **fields)
{
    const Node *root = expr->root, *first = root->slice_all ? root->args.item[0] : root;
    if (!root->slice_all || !is_column(first) ||
        !batch->columns[expr->places[first->column]].plain) {
        *fields = memset(BATCH_ARRAY(batch, Str), 0, batch->n * sizeof(Str));
        return false;
    }
    *fields = batch_fields(batch, expr->places[first->column]);
    return root->slice_all(root, batch, *fields);
}

/* The text of the block's page, if all fields that the expression sees are their own values. Then a
 * result that lies there needs no escapes, and no copy. */
static Str plain_page(const Expr *expr, const Batch *batch)
{
    for (size_t i = 0; i < expr->program.columns.n; i++)
        if (!batch->columns[expr->places[i]].plain)
            return (Str){0};
    return batch->block->head->page.text;
}

static size_t compute_fields(const Expr *expr, Frame *frame, Vector *result)
{
    Batch *batch = frame->batch;
    Buf *made = &expr->workspaces[frame->worker].fields;
    Str *fields, page = plain_page(expr, batch);
    bool plain = true;
    size_t end = batch->n, first_copy = end, n = slice_fields(expr, batch, &fields) ? end : 0;
    for (made->n = 0; n < end; n++) {
        Value value;
        if (fields[n].s)
            continue;
        if (made->n >= MUCH_TEXT)
            break;
        if (!evaluate(expr, frame, n, &value)) {
            fields[n] = null_field();
        } else if ((uintptr_t)value.text.s - (uintptr_t)page.s < page.n) {
            fields[n] = value.text;
        } else {
            size_t start = made->n;
            (expr->may_need_escapes ? put_escaped : buf_put)(made, value.text);
            fields[n].n = made->n - start;
            plain &= !expr->may_need_escapes ||
                     (fields[n].n == value.text.n && !str_has(value.text, '\0'));
            first_copy = LESSER(first_copy, n);
        }
    }
    const char *next = buf_str(made).s; /* only now has it stopped moving */
    for (size_t i = first_copy; i < n; i++) {
        if (!fields[i].s) {
            fields[i].s = next;
            next += fields[i].n;
        }
    }
    *result = (Vector){.fields = fields, .plain = plain};
    return LESSER(n, batch->n);
}

size_t expr_compute(const Expr *expr, Batch *batch, Vector *result)
{
    Frame frame = frame_for(expr, batch);
    const Node *root = expr->root;
    if (root->type == NUMBER) {
        *result = compute_numbers(expr, &frame);
    } else if (is_constant(root)) {
        Buf *field = &expr->workspaces[frame.worker].fields;
        field->n = 0;
        put_escaped(field, root->constant.text);
        *result = vector_of_field(batch->arena, buf_str(field), batch->n);
    } else {
        return compute_fields(expr, &frame, result);
    }
    return batch->n;
}

void expr_warn(const Expr *expr, Tally *tally)
{
    Names kinds = {0}, sorted = {0}; /* the order in which threads met them varies */
    size_t most = 0;
    for (size_t i = 0; i < expr->program.threads; i++)
        most += expr->workspaces[i].lapses.n;
    uint64_t *counts = allocate(most, sizeof *counts);
    for (size_t i = 0; i < expr->program.threads; i++) {
        ARRAY_EACH (lapse, &expr->workspaces[i].lapses) {
            const Node *culprit = lapse->culprit;
            Str name = is_column(culprit) ? str(expr_columns(expr)->name[culprit->column])
                                          : characters_first(culprit->source, MOST_QUOTED);
            char *kind = format("values taken as NULL because %.*s %s", SHOW(name), lapse->reason);
            if (names_add_new(&kinds, str(kind)))
                names_add(&sorted, str(kind));
            counts[names_find(&kinds, str(kind))] += lapse->count;
            free(kind);
        }
    }
    names_sort(&sorted);
    for (size_t i = 0; i < sorted.n; i++)
        tally_warn(tally, sorted.name[i], counts[names_find(&kinds, str(sorted.name[i]))]);
    names_free(&sorted);
    names_free(&kinds);
    free(counts);
}
