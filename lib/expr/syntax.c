#include "expr/syntax.h"

Syntax *syntax_leaf(SyntaxKind kind, Str text, Str source)
{
    Syntax *syntax = allocate_lasting(sizeof *syntax);
    *syntax = (Syntax){.kind = kind, .text = text, .source = source};
    return syntax;
}

Syntax *syntax_call(const char *name, Str source, SyntaxList args)
{
    Syntax *call = syntax_leaf(SYNTAX_CALL, str(name), source);
    call->args = args;
    ARRAY_EACH (arg, &args)
        call->height = GREATER(call->height, (*arg)->height + 1);
    return call;
}

Syntax *syntax_cast(Syntax *value, const HiveType *type, Str source)
{
    Syntax *cast =
        syntax_call(format("as %s", HIVE_KIND_NAMES[type->kind]), source, SYNTAX_LIST(value));
    cast->type = type;
    return cast;
}

SyntaxList syntax_list(Syntax *const *items)
{
    SyntaxList list = {0};
    for (; *items; items++)
        *ARRAY_PUSH(&list) = *items;
    return list;
}
