/* Hive's types, as DDL and casts spell them. A type is never changed or freed. */
#pragma once

#include "bytes/array.h"

/* Numbers are in the order in which they widen. */
typedef enum {
    HIVE_VOID, /* of NULL, and of items about which nothing is declared */
    HIVE_BOOLEAN,
    HIVE_TINYINT,
    HIVE_SMALLINT,
    HIVE_INT,
    HIVE_BIGINT,
    HIVE_DECIMAL,
    HIVE_DOUBLE, /* also float */
    HIVE_STRING, /* also char, varchar and binary */
    HIVE_DATE,
    HIVE_TIMESTAMP,
    HIVE_ARRAY,
    HIVE_MAP,
    HIVE_STRUCT,
} HiveKind;

extern const char *const HIVE_KIND_NAMES[HIVE_STRUCT + 1];

typedef struct HiveType HiveType;

typedef struct {
    const char *name; /* of a struct's field, in lower case; else NULL */
    const HiveType *type;
} HiveMember;

struct HiveType {
    HiveKind kind;
    int precision, scale;      /* of a decimal; with a precision of 0, any number is one */
    ARRAY(HiveMember) members; /* an array's item, a map's key and value, or a struct's fields */
};

const HiveType *hive_type(HiveKind kind); /* one that has no members */
const HiveType *hive_decimal(int precision, int scale);
const HiveType *hive_array(const HiveType *item);
const HiveType *hive_map(const HiveType *key, const HiveType *value);
void hive_add_field(HiveType *record, Str name, const HiveType *type); /* while it is being made */

void put_hive_type(Buf *out, const HiveType *type);

/* The type that holds the values of both, or NULL. Structs take the names of the first. */
const HiveType *hive_common_type(const HiveType *a, const HiveType *b);

static inline bool hive_is_integer(const HiveType *type)
{
    return type->kind >= HIVE_TINYINT && type->kind <= HIVE_BIGINT;
}

static inline bool hive_is_number(const HiveType *type)
{
    return type->kind >= HIVE_TINYINT && type->kind <= HIVE_DOUBLE;
}

static inline bool hive_is_nested(const HiveType *type)
{
    return type->kind >= HIVE_ARRAY;
}

/* Of an array's items, or of a map's values. */
static inline const HiveType *hive_item(const HiveType *type)
{
    return type->members.item[type->members.n - 1].type;
}
