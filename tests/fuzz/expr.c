/* The input is an expression and then, each after a form feed, the values of its columns. Unless
 * the expression is refused, it must give NULL, a fault or valid UTF-8. */
#include <assert.h>
#include <stdlib.h>

#include "expr/compile.h"
#include "expr/parse.h"
#include "expr/types.h"
#include "harness.h"

static const Node *root;

static void compile(void *context)
{
    Program *program = context;
    Node *node = compile_syntax(program, parse_whole_expression(&program->passage));
    root = convert(program, node, TEXT);
}

static void evaluate(const Program *program, Str values)
{
    Operand *operands = allocate(program->columns.n, sizeof *operands);
    for (size_t i = 0; i < program->columns.n; i++)
        if (!str_cut(&values, '\f', &operands[i].field))
            operands[i].field = NULL_FIELD;

    Frame frame = {.operands = operands, .texts = allocate(program->slots, sizeof(Buf))};
    Value value;
    if (root->evaluate(root, &frame, &value) && !frame.culprit)
        assert(utf8_valid(value.text));

    for (size_t i = 0; i < program->slots; i++)
        buf_free(&frame.texts[i]);
    free(frame.texts);
    free(operands);
}

void trial(Str input)
{
    Str text;
    str_cut(&input, '\f', &text);
    char *argument = str_copy(text);
    Program program = {.passage.text = str(argument), .threads = 1};
    if (!survive(compile, &program) && (!input.s || utf8_valid(input)))
        evaluate(&program, input);
    free(argument);
}
