#include "expr/syntax.h"

const char *const HIVE_KIND_NAMES[] = {"void",      "boolean", "tinyint", "smallint", "int",
                                       "bigint",    "decimal", "double",  "string",   "date",
                                       "timestamp", "array",   "map",     "struct"};

void put_hive_type(Buf *out, const HiveType *type)
{
    buf_put(out, str(HIVE_KIND_NAMES[type->kind]));
    if (type->precision)
        buf_printf(out, "(%d,%d)", type->precision, type->scale);
    ARRAY_EACH (part, &type->members) {
        buf_putc(out, part == type->members.item ? '<' : ',');
        if (part->name) {
            bool plain = !is_digit(*part->name) && *part->name &&
                         !part->name[strspn(part->name, "abcdefghijklmnopqrstuvwxyz0123456789_")];
            buf_printf(out, plain ? "%s:" : "`%s`:", part->name);
        }
        put_hive_type(out, part->type);
    }
    if (type->members.n)
        buf_putc(out, '>');
}

Syntax *syntax_leaf(SyntaxKind kind, Str text, Str source)
{
    Syntax *syntax = allocate(1, sizeof *syntax);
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
    SyntaxList args = SYNTAX_LIST(value);
    if (type->precision) {
        *ARRAY_PUSH(&args) = syntax_leaf(SYNTAX_NUMBER, str(format("%d", type->precision)), source);
        *ARRAY_PUSH(&args) = syntax_leaf(SYNTAX_NUMBER, str(format("%d", type->scale)), source);
    }
    Syntax *cast = syntax_call(format("as %s", HIVE_KIND_NAMES[type->kind]), source, args);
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
