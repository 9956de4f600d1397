/* Functions that stand for an expression: a session's macros, and the usual calls into Java. */
#include "sql/resolve/scope.h"
#include "sql/sql.h"

static ARRAY(const Statement *) macros;

void sql_take_macro(const Statement *statement)
{
    *ARRAY_PUSH(&macros) = statement;
}

Term *resolve_macro(Scope *scope, const Syntax *call)
{
    const Statement *macro = NULL;
    ARRAY_EACH (each, &macros)
        if (is_call(call, (*each)->name.name))
            macro = *each;
    if (!macro || !macro->body)
        return NULL;
    const TableColumns *parameters = &macro->table->columns;
    Terms args = resolve_values(scope, &call->args);
    if (args.n != parameters->n || has_subquery(macro->body))
        refuse_at(scope->resolver, call->source,
                  "the macro %s takes %zu arguments, and holds no query", call->text.s,
                  parameters->n);
    Scope inner = {.resolver = scope->resolver};
    for (size_t i = 0; i < args.n; i++)
        *ARRAY_PUSH(&inner.items) =
            (Item){.name = parameters->item[i].name,
                   .term = term_cast(args.item[i], parameters->item[i].type)};
    return resolve_value(&inner, macro->body);
}

Term *resolve_reflection(Scope *scope, const Syntax *call)
{
    static const struct {
        const char *method, *function;
        size_t args;
    } METHODS[] = {{"java.net.URLDecoder.decode", "url_decode", 1},
                   {"java.net.URLEncoder.encode", "url_encode", 1},
                   {"java.util.UUID.randomUUID", "uuid", 0},
                   {"org.apache.commons.codec.digest.DigestUtils.md5Hex", "md5", 1}};
    Terms args = resolve_values(scope, &call->args);
    const char *method =
        args.n < 2 ? "" : format("%s.%s", args.item[0]->text.s, args.item[1]->text.s);
    if (args.n == 4 && is_among(args.item[3]->text, "UTF-8 UTF8"))
        args.n--;
    for (size_t i = 0; i < COUNT(METHODS); i++) {
        if (strcmp(method, METHODS[i].method) == 0 && args.n == 2 + METHODS[i].args) {
            ARRAY_DROP(&args, 2);
            return typed_call(scope, METHODS[i].function, call->source, args);
        }
    }
    refuse_at(scope->resolver, call->source, "this call of the Java method %s is not supported",
              method);
}
