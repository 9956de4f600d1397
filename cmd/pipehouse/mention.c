#include "mention.h"

#include "values/spelling.h"

enum { LONG_ID = 8 };

bool is_one_of_ids(const Ids *ids, Str value)
{
    if (ids_have(ids, value))
        return true;
    if (value.n == 0 || is_plain_id(value))
        return false;
    value = unwrapped(value);
    return value.n && !restore_id(&value) && ids_have(ids, value);
}

static bool is_in_word(Str line, size_t at)
{
    return at < line.n && IS_ALPHANUMERIC[(unsigned char)line.s[at]];
}

static bool has_long_id(const Ids *ids, Str line, bool within_words)
{
    for (size_t start = 0; start < line.n; start++) {
        if (!within_words && is_in_word(line, start - 1))
            continue;
        for (size_t n = LONG_ID; n <= LESSER(ids->longest, line.n - start); n++)
            if (ids->lengths[n] && (within_words || !is_in_word(line, start + n)) &&
                ids_have(ids, (Str){line.s + start, n}))
                return true;
    }
    return false;
}

static bool has_id_in_field(const Ids *ids, Str line, size_t wanted)
{
    const char *separator = "\t\1,;|";
    while (separator[1] && !str_has(line, *separator))
        separator++;
    Str field;
    for (size_t i = 0; str_cut(&line, *separator, &field); i++)
        if (i == wanted)
            return is_one_of_ids(ids, field);
    return false;
}

static bool has_id_after_key(const Ids *ids, Str line, Str key)
{
    for (const char *at; (at = memmem(line.s, line.n, key.s, key.n));) {
        line = str_trim(str_after(line, (size_t)(at - line.s) + key.n));
        if (!str_starts(line, STR(":")))
            continue;
        Str value = {line.s + 1, 0};
        while (value.n < line.n - 1 && !strchr(",}", value.s[value.n]))
            value.n++;
        if (is_one_of_ids(ids, value))
            return true;
    }
    return false;
}

bool mentions(const Ids *ids, Str line, Expected expected)
{
    for (size_t i = 0; expected.keys && i < expected.keys->n; i++)
        if (has_id_after_key(ids, line, str(expected.keys->name[i])))
            return true;
    if (expected.field != NOT_FOUND && has_id_in_field(ids, line, expected.field))
        return true;
    return has_long_id(ids, line, expected.within_words);
}
