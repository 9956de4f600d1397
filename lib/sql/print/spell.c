/* Writes a term as an expression for the filters. Their columns have no types, so a column gets a
 * cast wherever its type could change the result. */
#include <ctype.h>

#include "expr/parser.h"
#include "sql/plan/term.h"

#define ARITHMETIC "+ - * / % div"
#define ORDERING "< <= > >= between least greatest"
#define EQUALITY "= != <=> in"
#define INFIX ARITHMETIC " = != <=> < <= > >= and or like rlike || & | ^"
#define KEYWORDS \
    "and or not is in between like rlike regexp div when then else end as case null true false interval"

static void put_term(Buf *out, const Term *term, const Term *parent);

static void put_name(Buf *out, Str name)
{
    bool plain = name.n && !is_digit(*name.s) && !is_among(name, KEYWORDS);
    for (size_t i = 0; i < name.n; i++)
        plain &= isalnum((unsigned char)name.s[i]) || name.s[i] == '_';
    if (plain) {
        buf_put(out, name);
        return;
    }
    buf_putc(out, '`');
    for (size_t i = 0; i < name.n; i++)
        buf_put(out, name.s[i] == '`' ? STR("``") : (Str){name.s + i, 1});
    buf_putc(out, '`');
}

/* In double quotes, as the script puts single ones around the whole. */
static void put_string(Buf *out, Str text)
{
    buf_putc(out, '"');
    for (size_t i = 0; i < text.n; i++) {
        unsigned char c = (unsigned char)text.s[i];
        if (c < ' ' || c == 127)
            buf_printf(out, "\\%03o", c);
        else
            buf_printf(out, c == '"' || c == '\\' ? "\\%c" : "%c", c);
    }
    buf_putc(out, '"');
}

static bool has_arg(const Term *call, SyntaxKind kind)
{
    ARRAY_EACH (arg, &call->args)
        if ((*arg)->kind == kind)
            return true;
    return false;
}

static bool has_number_or_time(const Term *call)
{
    ARRAY_EACH (arg, &call->args) {
        HiveKind kind = (*arg)->type->kind;
        if (hive_is_number((*arg)->type) || kind == HIVE_DATE || kind == HIVE_TIMESTAMP)
            return true;
    }
    return false;
}

static bool needs_cast(const Term *column, const Term *parent)
{
    if (!parent || is_call(parent, "isnull") || column->type->kind == HIVE_VOID)
        return false;
    if (column->type->kind == HIVE_STRING && is_among(parent->text, ORDERING))
        return !has_arg(parent, SYNTAX_STRING);
    if (column->type->kind == HIVE_STRING)
        return (is_among(parent->text, "coalesce nvl if case") || is_call(parent, "case of")) &&
               has_number_or_time(parent);
    if (!hive_is_number(column->type))
        return true;
    if (is_among(parent->text, ORDERING " " EQUALITY))
        return !has_arg(parent, SYNTAX_NUMBER);
    return !is_among(parent->text, ARITHMETIC) &&
           !(is_cast(parent) && hive_is_number(parent->type));
}

static void put_cast(Buf *out, const char *word, const Term *value, const Term *cast)
{
    buf_printf(out, "%s(", word);
    put_term(out, value, value == cast ? NULL : cast);
    buf_put(out, STR(" as "));
    put_hive_type(out, cast->type);
    buf_putc(out, ')');
}

static void put_args(Buf *out, const Term *call, size_t first, const char *separator)
{
    for (size_t i = first; i < call->args.n; i++) {
        buf_put(out, str(i > first ? separator : ""));
        put_term(out, call->args.item[i], call);
    }
}

static void put_case(Buf *out, const Term *call)
{
    buf_put(out, STR("case"));
    for (size_t i = 0; i < call->args.n; i++) {
        size_t from_end = call->args.n - 1 - i;
        const char *word = from_end % 2 ? " then " : " when ";
        bool is_subject = i == 0 && is_call(call, "case of");
        buf_put(out, str(is_subject ? " " : from_end ? word : " else "));
        put_term(out, call->args.item[i], call);
    }
    buf_put(out, STR(" end"));
}

/* Each @ in the form stands for an argument, and * for all the others. */
static void put_form(Buf *out, const Term *call, const char *form)
{
    for (size_t next = 0; *form; form++) {
        if (*form == '@')
            put_term(out, call->args.item[next++], call);
        else if (*form == '*')
            put_args(out, call, next, ", ");
        else
            buf_putc(out, *form);
    }
}

static const char *form_of(const Term *call)
{
    static const char *const FORMS[][2] = {{"not", "not @"},   {"isnull", "@ is null"},
                                           {"in", "@ in (*)"}, {"between", "@ between @ and @"},
                                           {"negative", "-@"}, {"~", "~@"},
                                           {"[]", "@[@]"}};
    for (size_t i = 0; i < COUNT(FORMS); i++)
        if (is_call(call, FORMS[i][0]))
            return FORMS[i][1];
    return NULL;
}

static bool is_operator(const Term *term)
{
    return term->kind == SYNTAX_CALL && (form_of(term) || is_among(term->text, INFIX));
}

static bool needs_brackets(const Term *term, const Term *parent)
{
    if (!parent || parent == term || !is_operator(term) || is_call(term, "[]"))
        return false;
    if (is_among(parent->text, "and or"))
        return is_among(term->text, "and or");
    if (is_among(term->text, ARITHMETIC " negative") &&
        is_among(parent->text, ORDERING " " EQUALITY))
        return false;
    if (is_among(parent->text, "+ -") && is_among(term->text, ARITHMETIC))
        return term != parent->args.item[0] || term == parent->args.item[1];
    return is_operator(parent) || is_call(parent, ".");
}

static void put_call(Buf *out, const Term *call)
{
    if (is_cast(call)) {
        put_cast(out, "cast", call->args.item[0], call);
    } else if (is_call(call, "or null") && is_cast(call->args.item[0])) {
        put_cast(out, "try_cast", call->args.item[0]->args.item[0], call->args.item[0]);
    } else if (is_call(call, "or null")) {
        put_term(out, call->args.item[0], call);
    } else if (is_call(call, "case") || is_call(call, "case of")) {
        put_case(out, call);
    } else if (is_call(call, ".")) {
        put_form(out, call, "@.");
        put_name(out, call->args.item[1]->text);
    } else if (form_of(call)) {
        put_form(out, call, form_of(call));
    } else if (is_operator(call)) {
        put_args(out, call, 0, format(" %s ", call->text.s));
    } else {
        buf_put(out, call->text);
        put_form(out, call, "(*)");
    }
}

static void put_term(Buf *out, const Term *term, const Term *parent)
{
    if (term->kind == SYNTAX_COLUMN && needs_cast(term, parent)) {
        put_cast(out, "cast", term, term);
    } else if (term->kind == SYNTAX_COLUMN && parent && term->type->kind == HIVE_VOID) {
        buf_put(out, STR("NULL"));
    } else if (term->kind == SYNTAX_COLUMN) {
        put_name(out, term->text);
    } else if (term->kind == SYNTAX_STRING) {
        put_string(out, term->text);
    } else if (term->kind != SYNTAX_CALL) {
        buf_put(out, term->text);
    } else if (needs_brackets(term, parent)) {
        buf_putc(out, '(');
        put_call(out, term);
        buf_putc(out, ')');
    } else {
        put_call(out, term);
    }
}

char *term_spell(const Term *term)
{
    Buf out = {0};
    put_term(&out, term, term->type->kind == HIVE_BOOLEAN ? term : NULL);
    buf_putc(&out, '\0');
    return out.s;
}
