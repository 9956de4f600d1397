#include "domain.h"

#include "expected.h"
#include "system/file.h"
#include "warehouse/process.h"

static void add_option(Names *words, const char *option, const char *value)
{
    names_add(words, str(option));
    names_add(words, str(value));
}

static void add_list(Names *words, const Domain *domain)
{
    names_add(words, STR("tsv-where"));
    for (size_t i = 0; i < domain->values.n; i++)
        add_option(words, "--is-not", compose("value:%s", domain->values.name[i]));
}

/* If the other table has no partition here, every value is unknown. */
static void add_reference(Names *words, const Domain *domain, const Job *job)
{
    EACH_INPUT (input, job) {
        if ((*input)->table != domain->table)
            continue;
        if (names_find(words, STR("join-dim")) == NOT_FOUND) {
            names_split(words, "join-dim --anti --match-empty", ' ');
            add_option(words, "--key", compose("value=%s", domain->table_column));
        }
        add_option(words, "--dim", (*input)->readable);
    }
    if (names_find(words, STR("join-dim")) == NOT_FOUND)
        names_add(words, STR("cat"));
}

static uint64_t count_strangers(const Domain *domain, const Job *job, const char *folder)
{
    const char *strangers = compose("%s.strangers", folder);
    Names words = {0};
    names_split(&words, "bash -o pipefail -c", ' ');
    names_add(&words, STR("tsv-map --keep \"value=$0\" \"$1\" | tsv-where --not-null value | "
                          "\"${@:2}\""));
    add_option(&words, domain->column->name, folder);
    if (domain->table)
        add_reference(&words, domain, job);
    else
        add_list(&words, domain);
    if (run_program(&words, NULL, strangers))
        die("not published: the column %s could not be checked, as said above",
            domain->column->name);
    names_free(&words);
    return read_contents(strangers).lines - 1;
}

/* The reason goes wherever the figures go, so it shows no value. */
void check_domains(Buf *lines, const Job *job, const Definition *table, const char *folder)
{
    ARRAY_EACH (domain, &expected_of(table)->domains) {
        uintmax_t rows = count_strangers(domain, job, folder);
        if (rows)
            buf_printf(lines, "incomplete\tin %ju of its rows, %s.%s is not %s\n", rows,
                       table->name, domain->column->name,
                       domain->table ? compose("in %s", domain->table->name) : "an accepted value");
    }
}
