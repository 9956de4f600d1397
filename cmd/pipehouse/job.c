#include "job.h"

#include "expected.h"
#include "values/decimal.h"
#include "values/instant.h"
#include "warehouse/settings.h"

enum { MOST_DAYS = 36600 };

static bool take_prefix(Str *word, const char *prefix)
{
    bool found = str_starts(*word, str(prefix));
    if (found)
        *word = str_after(*word, strlen(prefix));
    return found;
}

static int take_days(Str *word, const char *call)
{
    Str count;
    uint64_t days;
    str_cut(word, '/', &count);
    if (!word->s || !whole_parse(count, &days) || days < 1 || days > MOST_DAYS)
        die_usage("%s takes a number of days from 1 to %d, not \"%.*s\"", call, MOST_DAYS,
                  SHOW(count));
    return (int)days;
}

/* History starts at SINCE. A tilde sorts after whatever a key can go on with. */
static Need range_of(NeedKind kind, const Partition *end, const char *from, bool includes_end)
{
    const char *since = kind == NEED_PARTS ? "" : setting("SINCE");
    if (strcmp(from, since) < 0)
        from = since;
    return (Need){kind, end->table, .from = compose("%.*s", (int)end->table->key_length, from),
                  .until = compose("%s%s", end->key, includes_end ? "~" : "")};
}

/* A raw day of hours is read as its folder, and so is a whole raw table. */
static bool stands_for_parts(const Partition *input)
{
    size_t length = strlen(input->key);
    bool is_read_whole = input->table->raw && (length == 0 || length >= DAY_KEY);
    return !is_read_whole && !partition_is_leaf(input);
}

/* The first of a range of days: so many days back, or the start of the week, month or year. */
static const char *first_day(Str start, const char *day)
{
    Instant midnight = 0;
    uint64_t back = 0;
    if (str_equal(start, STR("year")) || str_equal(start, STR("month")))
        return key_add_days(keep(key_cut(day, *start.s == 'y' ? YEAR_KEY : MONTH_KEY)), 0);
    if (whole_parse(start, &back))
        return key_add_days(day, -(int)LESSER(back, MOST_DAYS));
    instant_parse(str(day), &midnight, NULL);
    return key_add_days(day, 1 - day_weekday(instant_day(midnight)));
}

static Need parse_days(Str word)
{
    Str first, last;
    str_cut(&word, '/', &first);
    str_cut(&word, '/', &last);
    const Partition *own = partition_named(word);
    const char *day = key_add_days(own->key, 0);
    const Partition *end = partition_of(own->table, str(first_day(last, day)));
    return range_of(NEED_LAST, end, first_day(first, day), true);
}

static Need parse_window(Str word, NeedKind kind, const char *call)
{
    int days = take_days(&word, call);
    const Partition *end = partition_named(word);
    Need need = range_of(kind, end, key_add_days(end->key, 1 - days), true);
    need.is_withheld = kind == NEED_KEPT;
    return need;
}

static Need parse_need(Str word)
{
    if (take_prefix(&word, "days/"))
        return parse_days(word);
    if (take_prefix(&word, "whole/"))
        return range_of(NEED_PARTS, partition_named(word), "", true);
    if (take_prefix(&word, "empty/"))
        return (Need){NEED_EMPTY, .table = table_named(word)};
    if (take_prefix(&word, "holes/"))
        return (Need){NEED_HOLES, .table = partition_named(word)->table};
    if (take_prefix(&word, "previous/"))
        return range_of(NEED_PREVIOUS, partition_named(word), "", false);
    if (take_prefix(&word, "history/"))
        return range_of(NEED_HISTORY, partition_named(word), "", false);
    if (take_prefix(&word, "last/"))
        return parse_window(word, NEED_LAST, "last");
    if (take_prefix(&word, "keep/"))
        return parse_window(word, NEED_KEPT, "keep_last");
    if (take_prefix(&word, "next/")) {
        int days = take_days(&word, "next");
        const Partition *start = partition_named(word);
        return (Need){NEED_NEXT, start->table, .from = key_add_days(start->key, 1),
                      .until = key_add_days(start->key, days + 1)};
    }
    take_prefix(&word, "ods/");
    Partition *input = partition_named(word);
    if (stands_for_parts(input))
        return range_of(NEED_PARTS, input, input->key, true);
    Need need = {NEED_ONE, .table = input->table};
    *ARRAY_PUSH(&need.inputs) = input;
    return need;
}

static bool names_partition(Str target)
{
    const Partition *partition = partition_named(target);
    return partition_is_leaf(partition) && str_ends(target, str(partition->key));
}

static bool is_file(Str word)
{
    return str_has(word, '.') || str_ends(word, STR("/settings"));
}

static bool reads_table(const Job *job, const Definition *table)
{
    ARRAY_EACH (need, &job->needs)
        if (need->table == table && need->kind != NEED_HOLES && need->kind != NEED_KEPT)
            return true;
    return false;
}

/* Unless the rule names a partition of a table that a check refers to, it is that of the job. */
static void add_references(Job *job, const Definition *table)
{
    ARRAY_EACH (domain, &expected_of(table)->domains) {
        if (domain->table && !reads_table(job, domain->table)) {
            Need need = parse_need(str(compose("%s/%s", domain->table->name, job->key)));
            need.is_withheld = true;
            *ARRAY_PUSH(&job->needs) = need;
        }
    }
}

/* Holes are found against earlier days, so those must be built first. */
static void check_needs(const Job *job)
{
    bool is_cumulative = false;
    ARRAY_EACH (need, &job->needs)
        is_cumulative |= need_is_cumulative(need);
    ARRAY_EACH (need, &job->needs) {
        expected_of(need->table); /* refuses the checks of a raw table */
        if (need->kind == NEED_HOLES && !(is_cumulative && reads_table(job, need->table) &&
                                          need->table->key_length == DAY_KEY && !need->table->raw))
            die_usage("the rule of %s may call holes only if it calls previous too, and only for "
                      "a built table of days that it reads",
                      job_partition(job)->table->name);
    }
}

Job *job_parse(Str line)
{
    Str outputs = next_word(&line), needs = next_word(&line), command = next_word(&line), word;
    for (Str rest = outputs; rest.n && str_cut(&rest, ' ', &word);)
        if (!names_partition(word))
            return NULL;

    Job *job = keep_zeroed(sizeof *job);
    job->command = keep(command);
    str_cut(&command, ' ', &word);
    names_add(&job->scripts, word);
    while (outputs.n && str_cut(&outputs, ' ', &word))
        *ARRAY_PUSH(&job->outputs) = partition_named(word);
    while (needs.n && str_cut(&needs, ' ', &word)) {
        if (is_file(word)) {
            names_add(&job->scripts, word);
        } else {
            Need need = parse_need(word);
            *ARRAY_PUSH(&job->needs) = need;
        }
    }
    if (!job->outputs.n && !(job->needs.n && job->needs.item[0].inputs.n))
        die_usage("a job needs an output or an input");
    job->key = job_partition(job)->key;
    check_needs(job);
    ARRAY_EACH (output, &job->outputs)
        add_references(job, (*output)->table);
    return job;
}

const Partition *job_partition(const Job *job)
{
    return job->outputs.n ? job->outputs.item[0] : job->needs.item[0].inputs.item[0];
}

const char *job_encodings(const Job *job)
{
    const char *list = "";
    ARRAY_EACH (need, &job->needs)
        if (need->table->schema.encoding)
            list = compose("%s%s%s=%s", list, *list ? " " : "", need->table->name,
                           need->table->schema.encoding);
    return list;
}
