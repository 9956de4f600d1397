#include "rules.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "clashes.h"
#include "system/file.h"
#include "warehouse/settings.h"

#define SEE_CHECK "pipehouse check names the file and line"

static Subjects subjects;
static Lineage *lineages; /* by the table's index */
static Jobs samples;      /* a job for each rule */

static void add_subject(Str words)
{
    Subject subject = {.name = keep(next_word(&words))};
    subject.default_goals = next_word(&words).n != 0;
    for (Str sources = next_word(&words), name; sources.n && str_cut(&sources, ' ', &name);)
        names_add(&subject.sources, name);
    subject.lacking = keep(next_word(&words));
    *ARRAY_PUSH(&subjects) = subject;
}

/* make is run several times, and would say it each time. */
static void pass_on(Str message)
{
    static Names said;
    if (str_starts(message, STR("make: Circular")))
        die("the rules form a cycle (%.*s); " SEE_CHECK, SHOW(message));
    if (names_add_new(&said, message))
        fprintf(stderr, "%.*s\n", SHOW(message));
}

static void take_line(Jobs *jobs, Str line)
{
    bool sampling = jobs == &samples;
    Str words = line, kind = next_word(&words);
    if (str_equal(kind, STR("job"))) {
        Job *job = job_parse(words);
        if (job)
            *ARRAY_PUSH(jobs) = job;
    } else if (str_equal(kind, STR("subject"))) {
        if (sampling)
            add_subject(words);
    } else if (str_equal(kind, STR("unknown"))) {
        if (!sampling)
            die("no rule makes %.*s; " SEE_CHECK, SHOW(words));
    } else {
        pass_on(line);
    }
}

void ask_rules(Jobs *jobs, const Names *targets)
{
    int request = memfd_create("targets", 0);
    char *list = names_join(targets, " "), *line = NULL;
    const char *command =
        compose("make -rRs -f engine/rules.mk -f /dev/fd/%d wanted 2>&1", request);
    size_t size = 0;
    if (request < 0 || dprintf(request, "engine.sampling := %s\nwanted: %s\n",
                               jobs == &samples ? "yes" : "", list) < 0)
        die_errno("cannot ask the rules");
    FILE *answer = popen(command, "re");
    if (!answer)
        die_errno("cannot run make");
    for (ssize_t length; (length = getline(&line, &size, answer)) > 0;)
        take_line(jobs, (Str){line, (size_t)length - 1});
    if (pclose(answer))
        die("the rules could not be read");
    close(request);
    free(line);
    free(list);
}

static bool add_table(Definitions *tables, const Definition *table)
{
    ARRAY_EACH (known, tables)
        if (*known == table)
            return false;
    *ARRAY_PUSH(tables) = table;
    return true;
}

static void learn_from(const Job *job)
{
    ARRAY_EACH (output, &job->outputs) {
        Lineage *lineage = &lineages[(*output)->table->index];
        lineage->has_rule = true;
        ARRAY_EACH (need, &job->needs) {
            add_table(&lineage->inputs, need->table);
            lineage->cumulative |= need_is_cumulative(need);
            lineage->revised |= need->kind == NEED_NEXT;
            lineage->windowed |= need->kind == NEED_LAST;
        }
    }
}

static void add_ancestry(Definitions *tables, const Definition *table)
{
    if (!add_table(tables, table))
        return;
    ARRAY_EACH (input, &lineages[table->index].inputs)
        add_ancestry(tables, *input);
}

static void trace_ancestry(const Definition *table)
{
    Lineage *lineage = &lineages[table->index];
    add_ancestry(&lineage->ancestry, table);
    ARRAY_EACH (subject, &subjects) {
        if (lineage->has_rule && strcmp(subject->name, table->subject) == 0) {
            lineage->subject = subject;
            add_table(&subject->tables, table);
            add_ancestry(&subject->ancestry, table);
        }
    }
}

/* Asks for one partition of each table. */
static void sample_rules(void)
{
    if (lineages)
        return;
    refuse_clashes();
    lineages = allocate(all_tables()->n, sizeof *lineages);
    Names targets = {0};
    ARRAY_EACH (table, all_tables()) {
        size_t length = (*table)->key_length;
        const char *target = compose("%s%s%.*s%s", (*table)->name, length ? "/" : "", (int)length,
                                     setting("DAY"), length == HOUR_KEY ? "/00" : "");
        if (!(*table)->raw)
            names_add(&targets, str(target));
    }
    ask_rules(&samples, &targets);
    ARRAY_EACH (job, &samples)
        learn_from(*job);
    ARRAY_EACH (table, all_tables())
        trace_ancestry(*table);
    names_free(&targets);
}

const Subjects *all_subjects(void)
{
    sample_rules();
    return &subjects;
}

const Lineage *lineage_of(const Definition *table)
{
    sample_rules();
    return &lineages[table->index];
}

const Jobs *sample_jobs(void)
{
    sample_rules();
    return &samples;
}

const char *find_rule_fault(const Definition *table)
{
    const Lineage *lineage = lineage_of(table);
    const char *target = compose(table->key_length ? "%s/%%" : "%s", table->name);
    if (!lineage->has_rule)
        return compose("no rule makes %s: by its schema, the target is %s", table->name, target);
    bool has_hours = false;
    ARRAY_EACH (source, &lineage->ancestry)
        has_hours |= *source != table && (*source)->key_length == HOUR_KEY;
    if (table->key_length == HOUR_KEY && !has_hours)
        return compose("%s is kept by the hour, but none of its inputs is", table->name);
    return NULL;
}
