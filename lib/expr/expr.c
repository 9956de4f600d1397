#include "expr/expr.h"

#include <stdlib.h>

#include "expr/compile.h"
#include "expr/parse.h"
#include "expr/types.h"
#include "values/characters.h"

enum { MOST_QUOTED = 80 }; /* characters of an expression, in a message */

/* What one thread needs. */
typedef struct {
    APART Buf *texts;
    Operand *operands;
    Buf field, reason;
    Lapses lapses;
} Workspace;

struct Expr {
    Program program;
    const Node *root;
    bool may_need_escapes;
    size_t *columns; /* the reader's, for each of the program's */
    Workspace *workspaces;
};

static Expr *compile(const char *text, size_t threads, bool lenient, Type type)
{
    Expr *expr = allocate(1, sizeof *expr);
    Program *program = &expr->program;
    *program =
        (Program){.passage.text = str(str_copy(str(text))), .threads = threads, .lenient = lenient};
    Node *root = compile_syntax(program, parse_whole_expression(&program->passage));
    expr->may_need_escapes = is_text(root->type) || root->type == NESTED || root->is_outcome;
    expr->root = convert(program, root, type);
    expr->workspaces = allocate_apart(threads, sizeof(Workspace));
    for (size_t i = 0; i < threads; i++) {
        expr->workspaces[i].texts = allocate_apart(program->slots, sizeof(Buf));
        expr->workspaces[i].operands = allocate_apart(program->columns.n, sizeof(Operand));
    }
    return expr;
}

Expr *expr_condition(const char *text, size_t threads, bool lenient)
{
    return compile(text, threads, lenient, TRUTH);
}

Expr *expr_value(const char *text, size_t threads, bool lenient)
{
    return compile(text, threads, lenient, TEXT);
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
    if (!reader->blank)
        expr_check_columns(expr, &reader->columns);
    expr->columns = reader_columns(reader, expr_columns(expr));
}

/* The reason names the column at fault, or else quotes the part of the expression. */
static void reject(const Expr *expr, Block *block, const Row *row, const Frame *frame)
{
    const Node *culprit = frame->culprit;
    Str value = frame->value.s ? frame->value : row_text(row);
    if (is_column(culprit)) {
        reject_line(block, row->line, expr_columns(expr)->name[culprit->column], frame->reason,
                    value);
        return;
    }
    Buf *reason = &expr->workspaces[block->worker].reason;
    Str quoted = characters_first(culprit->source, MOST_QUOTED);
    reason->n = 0;
    buf_printf(reason, "%.*s%s: %s", SHOW(quoted), quoted.n < culprit->source.n ? "..." : "",
               frame->reason);
    reject_line(block, row->line, NULL, reason->s, value);
}

ExprVerdict expr_test(const Expr *expr, Block *block, const Row *row)
{
    Workspace *own = &expr->workspaces[block->worker];
    for (size_t i = 0; i < expr->program.columns.n; i++)
        own->operands[i] = (Operand){row_field(row, expr->columns[i]), row->plain};
    Frame frame = {.operands = own->operands,
                   .texts = own->texts,
                   .worker = block->worker,
                   .lapses = expr->program.lenient ? &own->lapses : NULL};
    Value value;
    bool known = expr->root->evaluate(expr->root, &frame, &value);
    if (frame.culprit) {
        reject(expr, block, row, &frame);
        return EXPR_REJECTED;
    }
    return known && value.truth ? EXPR_HOLDS : EXPR_FAILS;
}

bool expr_compute(const Expr *expr, Block *block, const Row *row, const Operand *operands,
                  Operand *result)
{
    Workspace *own = &expr->workspaces[block->worker];
    Frame frame = {.operands = operands,
                   .texts = own->texts,
                   .worker = block->worker,
                   .lapses = expr->program.lenient ? &own->lapses : NULL};
    Value value;
    bool known = expr->root->evaluate(expr->root, &frame, &value);
    if (frame.culprit) {
        reject(expr, block, row, &frame);
        return false;
    }
    if (known && expr->may_need_escapes) {
        own->field.n = 0;
        put_escaped(&own->field, value.text);
        *result = (Operand){buf_str(&own->field), own->field.n == value.text.n};
    } else {
        *result = (Operand){known ? value.text : NULL_FIELD, true};
    }
    return true;
}

void expr_warn(const Expr *expr, Tally *tally)
{
    Names kinds = {0};
    ARRAY(uint64_t) counts = {0};
    for (size_t i = 0; i < expr->program.threads; i++) {
        ARRAY_EACH (lapse, &expr->workspaces[i].lapses) {
            const Node *culprit = lapse->culprit;
            Str name = is_column(culprit) ? str(expr_columns(expr)->name[culprit->column])
                                          : characters_first(culprit->source, MOST_QUOTED);
            char *kind = format("values taken as NULL because %.*s %s", SHOW(name), lapse->reason);
            if (names_add_new(&kinds, str(kind)))
                *ARRAY_PUSH(&counts) = 0;
            counts.item[names_find(&kinds, str(kind))] += lapse->count;
            free(kind);
        }
    }
    for (size_t i = 0; i < counts.n; i++)
        tally_warn(tally, kinds.name[i], counts.item[i]);
    names_free(&kinds);
    ARRAY_FREE(&counts);
}
