#include "warehouse/key.h"

#include <time.h>

#include "values/instant.h"

static size_t date_length(const char *column)
{
    if (strcmp(column, "year") == 0)
        return YEAR_KEY;
    return strcmp(column, "month_id") == 0 ? MONTH_KEY : DAY_KEY;
}

/* day_id and month_id are written without dashes. */
static bool is_compact(const char *column)
{
    return str_ends(str(column), STR("_id"));
}

size_t key_length(const Names *columns)
{
    if (columns->n > 1)
        return HOUR_KEY;
    return columns->n ? date_length(columns->name[0]) : 0;
}

const char *key_to_place(const Names *columns, Str key)
{
    static Buf place;
    Str part;
    place.n = 0;
    for (size_t i = 0; i < columns->n && key.n && str_cut(&key, '/', &part); i++) {
        const char *column = columns->name[i];
        bool compact = is_compact(column);
        part.n = LESSER(part.n, date_length(column));
        buf_printf(&place, "%s%s=", i ? "/" : "", column);
        for (size_t k = 0; k < part.n; k++)
            if (part.s[k] != '-' || !compact)
                buf_putc(&place, part.s[k]);
    }
    return keep(buf_str(&place));
}

static bool first_day_of(Str key, Day *day)
{
    char text[] = "0000-01-01";
    Instant midnight;
    memcpy(text, key.s, LESSER(key.n, DAY_KEY));
    if (text[4] != '-' || text[strspn(text, "0123456789-")] ||
        instant_parse(str(text), &midnight, NULL))
        return false;
    *day = instant_day(midnight);
    return true;
}

static bool put_date_of(Buf *key, const char *column, Str value)
{
    Day day;
    bool compact = is_compact(column);
    for (size_t i = 0; i < value.n; i++) {
        if (compact && (i == 4 || i == 6))
            buf_putc(key, '-');
        buf_putc(key, value.s[i]);
    }
    return key->n == date_length(column) && first_day_of(buf_str(key), &day);
}

static bool put_hour_of(Buf *key, Str value)
{
    buf_printf(key, "/%.*s", SHOW(value));
    return value.n && value.n <= 2 && is_digit(value.s[0]) && is_digit(value.s[value.n - 1]);
}

bool key_from_place(Buf *key, const Names *columns, Str place)
{
    Str value, name;
    for (size_t i = 0; place.n && str_cut(&place, '/', &value); i++) {
        str_cut(&value, '=', &name);
        if (i >= columns->n || !value.s || !str_equal(name, str(columns->name[i])))
            return false;
        if (!(i == 0 ? put_date_of(key, columns->name[0], value) : put_hour_of(key, value)))
            return false;
    }
    return true;
}

const char *key_add_days(const char *key, int days)
{
    static Buf text;
    Day day;
    if (!first_day_of(str(key), &day))
        die_usage("\"%s\" is not a day", key);
    text.n = 0;
    put_date(&text, day + days);
    return keep(buf_str(&text));
}

const char *key_today(void)
{
    static char today[DAY_KEY + 1];
    time_t now = time(NULL);
    if (!*today)
        strftime(today, sizeof today, "%F", localtime(&now));
    return today;
}

void keys_add_days(Names *keys, const char *from, const char *to)
{
    Day first, last;
    Buf text = {0};
    if (!*from || !first_day_of(str(from), &first) || !first_day_of(str(to), &last))
        return;
    for (Day day = first; day <= last; day++) {
        text.n = 0;
        put_date(&text, day);
        names_add_new(keys, buf_str(&text));
    }
    buf_free(&text);
}

Str key_cut(const char *key, size_t length)
{
    return (Str){key, LESSER(strlen(key), length)};
}
