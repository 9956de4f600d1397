#include "ledger.h"

#include <stdlib.h>

enum { MOST_COLUMNS = 32 };

static const struct {
    const char *name, *columns;
    TableKind table;
} KINDS[CHANGES] = {
    [ADD_TRIP] = {"trip", TRIP_COLUMNS, TRIPS},
    [ADD_VISITOR] = {"visitor", VISITOR_COLUMNS, VISITORS},
    [ADD_FLOW] = {"flow", FLOW_COLUMNS, FLOWS},
    [ADD_PRESENCE] = {"presence", PRESENCE_COLUMNS, PRESENCE},
    [TAKE_BACK] = {"take-back", "mdn,trip_time", REVISIONS},
    [WARM_UP] = {"warm-up", NULL, REVISIONS},
    [END_WARM_UP] = {"warmed-up", NULL, REVISIONS},
};

/* The columns of all changes, and where among them each field of a change goes. */
static size_t width, places[CHANGES][MOST_COLUMNS];

char *revision_columns(void)
{
    Names all = {0};
    for (Change change = 0; change < CHANGES; change++) {
        Names own = {0};
        if (KINDS[change].columns)
            names_split(&own, KINDS[change].columns, ',');
        for (size_t i = 0; i < own.n; i++) {
            names_add_new(&all, str(own.name[i]));
            places[change][i] = names_find(&all, str(own.name[i]));
        }
        names_free(&own);
    }
    width = all.n;
    char *shared = names_join(&all, ","), *columns = format("day,found_day,change,%s", shared);
    free(shared);
    names_free(&all);
    return columns;
}

static void put_day(Rows *out, Day day)
{
    put_date(&out->text, day);
    end_field(out);
}

void put_revision(Rows *out, Change change, Day day, Day today, Rows *fields)
{
    Str spread[MOST_COLUMNS] = {0}, rest = buf_str(&fields->text);
    for (const size_t *place = places[change]; rest.n; place++) {
        const char *tab = memchr(rest.s, '\t', rest.n);
        spread[*place] = (Str){rest.s, (size_t)(tab - rest.s)};
        rest = str_after(rest, spread[*place].n + 1);
    }
    put_day(out, day);
    put_day(out, today);
    put_field(out, str(KINDS[change].name));
    for (size_t i = 0; i < width; i++)
        put_field(out, spread[i].s ? spread[i] : NULL_FIELD);
    end_row(out);
    fields->text.n = 0;
}

Day ledger_day(const Ledger *ledger, Instant time)
{
    Day today = ledger->history->day, day = LESSER(instant_day(time), today);
    while (day >= ledger->oldest && day < today &&
           !has_day(ledger->history->delivered, today - day))
        day++;
    return day;
}

void ledger_put(Ledger *ledger, Change change, Day day)
{
    Day today = ledger->history->day;
    if (day == today) {
        Rows *out = ledger->out[KINDS[change].table];
        buf_put(&out->text, buf_str(&ledger->row.text));
        end_row(out);
    } else if (day >= ledger->oldest) {
        put_revision(ledger->out[REVISIONS], change, day, today, &ledger->row);
    }
    ledger->row.text.n = 0;
}
