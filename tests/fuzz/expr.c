/* The input is an expression and then, each after a form feed, the values of its columns. Unless
 * the expression is refused, it must give NULL, a fault or valid UTF-8, and JSON where it is
 * nested. */
#include <assert.h>
#include <stdlib.h>

#include "expr/compile.h"
#include "expr/parse.h"
#include "expr/types.h"
#include "harness.h"

static const Node *root;
static bool is_nested;

static void compile(void *context)
{
    Program *program = context;
    Node *node = compile_syntax(program, parse_whole_expression(&program->passage));
    is_nested = node->type == NESTED && !node->is_outcome;
    root = convert(program, node, TEXT);
}

static void evaluate(const Program *program, Str values)
{
    size_t n = program->columns.n, *places = allocate(n, sizeof *places);
    Str *fields = allocate(n, sizeof *fields);
    Arena arena = {0};
    Batch batch = {.n = 1, n, allocate(n, sizeof(Vector)), .arena = &arena};
    for (size_t i = 0; i < n; i++) {
        fields[i] = arena_copy(&arena, str_cut(&values, '\f', &fields[i]) ? fields[i] : NULL_FIELD);
        batch.columns[places[i] = i].fields = &fields[i];
    }

    Frame frame = {&batch, places, .texts = allocate(program->slots, sizeof(Buf))};
    Lapses lapses = {0};
    frame.lapses = program->lenient ? &lapses : NULL;
    Value value;
    if (root->evaluate(root, &frame, &value) && !frame.culprit)
        assert(utf8_valid(value.text) && !(is_nested && json_check(&value.text)));
    ARRAY_FREE(&lapses);

    for (size_t i = 0; i < program->slots; i++)
        buf_free(&frame.texts[i]);
    free(frame.texts);
    free(batch.columns);
    free(fields);
    free(places);
    arena_free(&arena);
}

void trial(Str input)
{
    Str text;
    str_cut(&input, '\f', &text);
    char *argument = str_copy(text);
    Program program = {.passage.text = str(argument), .threads = 1, .lenient = text.n % 2};
    if (!survive(compile, &program) && (!input.s || utf8_valid(input)))
        evaluate(&program, input);
    free(argument);
}
