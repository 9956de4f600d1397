#include "values/hive_type.h"

#include <ctype.h>

#include "values/decimal.h"

const char *const HIVE_KIND_NAMES[] = {"void",      "boolean", "tinyint", "smallint", "int",
                                       "bigint",    "decimal", "double",  "string",   "date",
                                       "timestamp", "array",   "map",     "struct"};

static HiveType *new_type(HiveKind kind)
{
    HiveType *type = allocate_lasting(sizeof *type);
    type->kind = kind;
    return type;
}

const HiveType *hive_type(HiveKind kind)
{
    static const HiveType PLAIN[] = {
        {.kind = HIVE_VOID},     {.kind = HIVE_BOOLEAN},  {.kind = HIVE_TINYINT},
        {.kind = HIVE_SMALLINT}, {.kind = HIVE_INT},      {.kind = HIVE_BIGINT},
        {.kind = HIVE_DECIMAL},  {.kind = HIVE_DOUBLE},   {.kind = HIVE_STRING},
        {.kind = HIVE_DATE},     {.kind = HIVE_TIMESTAMP}};
    return &PLAIN[kind];
}

const HiveType *hive_decimal(int precision, int scale)
{
    HiveType *type = new_type(HIVE_DECIMAL);
    type->precision = precision;
    type->scale = scale;
    return type;
}

const HiveType *hive_array(const HiveType *item)
{
    HiveType *type = new_type(HIVE_ARRAY);
    *ARRAY_PUSH(&type->members) = (HiveMember){.type = item};
    return type;
}

const HiveType *hive_map(const HiveType *key, const HiveType *value)
{
    HiveType *type = new_type(HIVE_MAP);
    *ARRAY_PUSH(&type->members) = (HiveMember){.type = key};
    *ARRAY_PUSH(&type->members) = (HiveMember){.type = value};
    return type;
}

void hive_add_field(HiveType *record, Str name, const HiveType *type)
{
    char *lower = str_copy(name);
    for (char *c = lower; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    *ARRAY_PUSH(&record->members) = (HiveMember){lower, type};
}

static void put_field_name(Buf *out, const char *name)
{
    bool plain =
        *name && !is_digit(*name) && !name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_")];
    buf_printf(out, plain ? "%s:" : "`%s`:", name);
}

void put_hive_type(Buf *out, const HiveType *type)
{
    buf_printf(out, "%s", HIVE_KIND_NAMES[type->kind]);
    if (type->precision)
        buf_printf(out, "(%d,%d)", type->precision, type->scale);
    ARRAY_EACH (member, &type->members) {
        buf_putc(out, member == type->members.item ? '<' : ',');
        if (member->name)
            put_field_name(out, member->name);
        put_hive_type(out, member->type);
    }
    if (type->members.n)
        buf_printf(out, ">");
}

static const HiveType *common_nested(const HiveType *a, const HiveType *b)
{
    if (a->kind != b->kind || a->members.n != b->members.n)
        return NULL;
    HiveType *common = new_type(a->kind);
    for (size_t i = 0; i < a->members.n; i++) {
        HiveMember member = a->members.item[i];
        member.type = hive_common_type(member.type, b->members.item[i].type);
        if (!member.type)
            return NULL;
        *ARRAY_PUSH(&common->members) = member;
    }
    return common;
}

static int digits_before_point(const HiveType *type)
{
    static const int OF_INTEGER[HIVE_STRUCT + 1] = {
        [HIVE_TINYINT] = 3, [HIVE_SMALLINT] = 5, [HIVE_INT] = 10, [HIVE_BIGINT] = 19};
    return hive_is_integer(type) ? OF_INTEGER[type->kind] : type->precision - type->scale;
}

const HiveType *hive_common_type(const HiveType *a, const HiveType *b)
{
    const HiveType *lower = a->kind < b->kind ? a : b, *higher = a->kind < b->kind ? b : a;
    if (a == b || lower->kind == HIVE_VOID)
        return higher;
    if (hive_is_nested(higher))
        return common_nested(a, b);
    if (a->kind == b->kind && a->kind != HIVE_DECIMAL)
        return a;
    if (a->kind == HIVE_STRING || b->kind == HIVE_STRING)
        return hive_type(HIVE_STRING);
    if (lower->kind == HIVE_BOOLEAN || hive_is_number(lower) != hive_is_number(higher))
        return NULL;
    if (higher->kind != HIVE_DECIMAL || !higher->precision)
        return higher;
    if (lower->kind == HIVE_DECIMAL && !lower->precision)
        return lower;
    int scale = GREATER(a->scale, b->scale);
    int before = GREATER(digits_before_point(a), digits_before_point(b));
    return hive_decimal(LESSER(before + scale, DECIMAL_DIGITS), scale);
}
