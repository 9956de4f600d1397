/* A log has a line for each revision and column:
 *     WHEN  WHY  DETAIL  COLUMN  BEFORE  AFTER */
#include "revisions.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "packed/source.h"
#include "recipe.h"
#include "rows/field.h"
#include "rules.h"
#include "system/file.h"
#include "values/decimal.h"
#include "warehouse/settings.h"

static Str read_log(const Partition *partition)
{
    static Buf text;
    text.n = 0;
    read_file(&text, partition_state_path(partition, "revisions"));
    return buf_str(&text);
}

/* ---- Why. A cause is WHY, a tab, and DETAIL. */

static const char *last_cause(const Partition *partition)
{
    Str last = {0};
    for (Str text = read_log(partition), line; text.n && str_cut(&text, '\n', &line);)
        last = line;
    next_word(&last);
    Str why = next_word(&last), detail = next_word(&last);
    return why.n ? compose("%.*s\t%.*s", SHOW(why), SHOW(detail)) : NULL;
}

/* The name in the first line of a kind that differs between two manifests, or NULL. */
static const char *find_edited(Str old, Str new, const char *kind)
{
    for (Str words, was; next_line_of(&new, kind, &words);) {
        Str name = next_word(&words);
        if (has_line(old, kind, name, &was) && !str_equal(was, words))
            return keep(name);
    }
    return NULL;
}

static const char *find_changed_feed(const Job *job, Str old)
{
    EACH_INPUT (each, job) {
        const Partition *input = *each;
        Str words;
        if (!input->table->raw || memmem(old.s, old.n, input->listing, strlen(input->listing)))
            continue;
        if (input->stored || has_line(old, "source", str(input->name), &words))
            return input->name;
    }
    return NULL;
}

/* An input that has changed knows why. One that is new is a day that has come. */
static const char *find_cause_in_inputs(const Job *job, Str old)
{
    EACH_INPUT (each, job) {
        const Partition *input = *each;
        Str words;
        if (input->table->raw)
            continue;
        if (!has_line(old, "input", str(input->name), &words))
            return compose("%s\t%s", each_need->kind == NEED_NEXT ? "revision" : "late file",
                           input->name);
        if (next_hash(&words) != input->manifest.parts_hash && last_cause(input))
            return last_cause(input);
    }
    return NULL;
}

static const char *find_cause(const Job *job, Str old, Str new)
{
    const char *found;
    Str words;
    if ((found = find_edited(old, new, "setting")))
        return compose("setting\t%s", found);
    if ((found = find_changed_feed(job, old)))
        return compose("late file\t%s", found);
    if ((found = find_edited(old, new, "adapter")))
        return compose("upgrade\t%s", found);
    if (find_edited(old, new, "pipeline") || !has_line(old, "pipeline", str(job->command), &words))
        return compose("upgrade\t%s", job->scripts.name[0]);
    if (!has_same_method(job, &(Manifest){.text = old}))
        return compose("setting\t%s", job->change);
    if ((found = find_cause_in_inputs(job, old)))
        return found;
    return job->change ? compose("late file\t%s", job->change) : "upgrade\tFORCE=1";
}

/* ---- By how much. */

/* A number with bounds is an hour or a code. */
static bool is_summed(const Column *column)
{
    bool is_count = column->type == TYPE_INTEGER && column->most == INT64_MAX;
    return (is_count || column->type == TYPE_DECIMAL) && !(column->rules & RULE_KEY);
}

/* Columns go by name, since the file may be of an older schema. */
static void add_row(Decimal *totals, const Schema *schema, const Names *header, Str line)
{
    for (size_t i = 0; i < header->n; i++) {
        size_t column = names_find(&schema->names, str(header->name[i]));
        Str field = next_word(&line);
        Decimal number;
        if (column != NOT_FOUND && is_summed(&schema->columns[column]) &&
            !decimal_parse(field, &number))
            decimal_add(&totals[column], number);
    }
}

static void add_part(Decimal *totals, const Schema *schema, const char *path)
{
    Source *source = source_open(path);
    Chunk chunk = {0};
    Names header = {0};
    while (!chunk.last) {
        source_claim(source, &chunk, 256 << 10);
        source_fill(source, &chunk);
        Str rest = buf_str(&chunk.text), line;
        while (rest.n && str_has(rest, '\n') && str_cut(&rest, '\n', &line)) {
            if (header.n)
                add_row(totals, schema, &header, line);
            else
                names_split(&header, keep(line), '\t');
        }
        array_drop(chunk.text.s, &chunk.text.n, chunk.text.n - rest.n, 1);
    }
    source_close(source);
    buf_free(&chunk.text);
    names_free(&header);
}

/* One for each column. The caller owns them. */
static Decimal *sum_columns(const Schema *schema, const char *folder, const Manifest *manifest)
{
    Decimal *totals = allocate(schema->names.n, sizeof *totals);
    ListedFile file;
    for (Str text = manifest->text; next_listed_file(&text, &file);)
        if (is_data_name(file.name))
            add_part(totals, schema, compose("%s/%.*s", folder, SHOW(file.name)));
    return totals;
}

static void put_number(Buf *text, Decimal number, char end)
{
    decimal_put(text, number);
    buf_putc(text, end);
}

static void put_totals(Buf *log, const char *head, const Partition *partition, const Manifest *old)
{
    const Schema *schema = &partition->table->schema;
    ListedFile file;
    for (Str text = old->text; next_listed_file(&text, &file);)
        if (find_file_fault(partition->folder, file))
            return;
    Decimal *before = sum_columns(schema, partition->folder, old);
    Decimal *after = sum_columns(schema, partition->readable, &partition->manifest);
    for (size_t i = 0; i < schema->names.n; i++) {
        if (decimal_compare(before[i], after[i]) == 0)
            continue;
        buf_printf(log, "%s\t%s\t", head, schema->names.name[i]);
        put_number(log, before[i], '\t');
        put_number(log, after[i], '\n');
    }
    free(before);
    free(after);
}

/* A partition that was deleted has only its record left, and so only its number of rows. */
void note_revision(const Job *job, const Partition *partition)
{
    const Manifest *new = &partition->manifest;
    Manifest old = manifest_read(compose("%s/_manifest", partition->folder));
    if (!old.intact)
        old = manifest_read(partition_state_path(partition, "record"));
    if (!old.intact || old.parts_hash == new->parts_hash)
        return;

    char when[sizeof "2018-05-03 08:05:00"];
    time_t now = time(NULL);
    strftime(when, sizeof when, "%F %T", localtime(&now));
    const char *head = compose("%s\t%s", when, find_cause(job, old.text, new->text));
    uintmax_t before = manifest_count(&old, "rows_out"), after = manifest_count(new, "rows_out");
    Buf log = {0};
    buf_put(&log, read_log(partition));
    size_t start = log.n;
    if (partition->table->figures)
        put_totals(&log, head, partition, &old);
    bool is_repacked = log.n == start && before == after && strstr(head, "\tCOMPRESS");
    if (before != after || log.n == start)
        buf_printf(&log, "%s\t(rows)\t%ju\t%ju\n", head, before, after);
    if (!is_repacked)
        partition_write_state(partition, "revisions", buf_str(&log));
    buf_free(&log);
}

/* ---- The list. */

static bool counts_people(const Definition *table)
{
    bool found = false;
    ARRAY_EACH (source, &lineage_of(table)->ancestry)
        found |= (*source)->schema.people;
    return found && !(table->schema.suppress && strcmp(table->schema.suppress, "none") == 0);
}

/* Exact totals of people would undo the rounding of what was published, and so would a mean. */
static void put_coarse_change(Buf *text, Decimal change)
{
    long most_hidden = strtol(setting("SUPPRESS_UP_TO"), NULL, 10);
    bool is_whole = change.scale == 0;
    decimal_round(&change, -1, ROUND_NEAREST);
    buf_put(text, STR("\\N\t\\N\t"));
    if (is_whole && (change.units > most_hidden || change.units < -most_hidden))
        put_number(text, change, '\n');
    else
        buf_put(text, STR("\\N\n"));
}

static void print_log(const Partition *partition, bool is_coarse)
{
    enum { WORDS_BEFORE_NUMBERS = 4 };
    Buf row = {0};
    for (Str text = read_log(partition), line; text.n && str_cut(&text, '\n', &line); row.n = 0) {
        buf_printf(&row, "%s\t%s\t", partition->table->name, partition->place);
        for (int i = 0; i < WORDS_BEFORE_NUMBERS; i++) {
            buf_put(&row, next_word(&line));
            buf_putc(&row, '\t');
        }
        Str numbers = line;
        Decimal before, change;
        if (decimal_parse(next_word(&line), &before) || decimal_parse(next_word(&line), &change))
            die("%s is damaged", partition_state_path(partition, "revisions"));
        decimal_add(&change, (Decimal){-before.units, before.scale});
        if (is_coarse) {
            put_coarse_change(&row, change);
        } else {
            buf_printf(&row, "%.*s\t", SHOW(numbers));
            put_number(&row, change, '\n');
        }
        fwrite(row.s, 1, row.n, stdout);
    }
    buf_free(&row);
}

static void print_table(const Definition *table)
{
    bool is_coarse = setting_is("SUPPRESS", "1") && counts_people(table);
    Names keys = {0};
    if (table->key_length)
        list_recorded_keys(&keys, partition_of(table, STR("")));
    else
        names_add(&keys, STR(""));
    for (size_t i = 0; i < keys.n; i++)
        if (!*setting("DAYS_GIVEN") || is_asked_for(keys.name[i]))
            print_log(partition_of(table, str(keys.name[i])), is_coarse);
    names_free(&keys);
}

void print_revisions(void)
{
    Definitions tables = {0};
    for (Str rest = str(setting("TABLE")), name; rest.n && str_cut(&rest, ',', &name);)
        *ARRAY_PUSH(&tables) = table_named(name);
    ARRAY_EACH (table, all_tables())
        if ((*table)->figures && !*setting("TABLE"))
            *ARRAY_PUSH(&tables) = *table;
    printf("table\tpartition\twhen\twhy\tdetail\tcolumn\tbefore\tafter\tchange\n");
    ARRAY_EACH (table, &tables)
        print_table(*table);
    ARRAY_FREE(&tables);
}
