#include "ask.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "hive_tables.h"
#include "rules.h"
#include "standing.h"
#include "status.h"
#include "system/file.h"
#include "warehouse/notice.h"
#include "warehouse/reshape.h"
#include "warehouse/secret.h"
#include "warehouse/settings.h"

static void print_keys_of(Names *keys)
{
    names_sort(keys);
    for (size_t i = 0; i < keys->n; i++)
        puts(*keys->name[i] ? keys->name[i] : "all");
    names_free(keys);
}

static void print_keys(char **tables)
{
    Names keys = {0};
    for (; *tables; tables++)
        list_keys(&keys, partition_named(str(*tables)));
    print_keys_of(&keys);
}

static void print_days(char **none)
{
    (void)none;
    Names days = {0};
    keys_add_days(&days, setting("FROM"), setting("TO"));
    print_keys_of(&days);
}

/* Each table beside each table of people that it is made from. */
static void print_people(char **tables)
{
    for (; *tables; tables++)
        ARRAY_EACH (source, &lineage_of(table_named(str(*tables)))->ancestry)
            if ((*source)->schema.people)
                printf("%s\t%s\n", *tables, (*source)->name);
}

static void print_path(char **target)
{
    puts(partition_named(str(*target))->folder);
}

static Partition *stored_partition(const char *target)
{
    Partition *partition = partition_load(partition_named(str(target)));
    if (!partition->stored)
        die("%s is not built", target);
    return partition;
}

static void print_intact(char **target)
{
    Partition *partition = stored_partition(*target);
    partition_require_intact(partition);
    if (has_present_columns(partition->table, partition->folder)) {
        puts(partition->folder);
        return;
    }
    const char *copy = compose("%s/reshaped.%d/%s", spool_folder(), getpid(), partition->name);
    reshape(partition->table, partition->folder, copy);
    puts(copy);
}

/* The lines of a kind in the manifests of those partitions that are built, as a table. */
static void print_lines(char **targets, const char *kind, const char *columns)
{
    printf("table\tpartition\t%s\n", columns);
    for (; *targets; targets++) {
        const Partition *partition = partition_load(partition_named(str(*targets)));
        Str text = partition->manifest.text;
        for (Str words; partition->stored && next_line_of(&text, kind, &words);)
            printf("%s\t%s\t%.*s\n", partition->table->name, partition->place, SHOW(words));
    }
}

static void print_notes(char **targets)
{
    print_lines(targets, "note", "command\tnote\tcount");
}

static void print_reasons(char **targets)
{
    print_lines(targets, "reason", "count\treason");
}

static void print_built_with(char **targets)
{
    print_lines(targets, "setting", "setting\tvalue");
}

static void print_rows_in(char **targets)
{
    print_lines(targets, "rows_in", "rows");
}

static void print_status(char **none)
{
    (void)none;
    status_of_all_days();
}

static void print_secret(char **none)
{
    (void)none;
    puts(secret_path());
}

static void print_files(char **paths)
{
    Names files = {0};
    for (; *paths; paths++)
        list_data_files_and_warn(&files, *paths);
    for (size_t i = 0; i < files.n; i++)
        printf("%s%c", files.name[i], '\0');
    names_free(&files);
}

enum { ANY = -1 };

static const struct {
    const char *name;
    int operands;
    void (*answer)(char **operands);
} QUESTIONS[] = {
    {"days", 0, print_days},
    {"keys", ANY, print_keys},
    {"path", 1, print_path},
    {"intact", 1, print_intact},
    {"files", ANY, print_files},
    {"people", ANY, print_people},
    {"secret", 0, print_secret},
    {"notes", ANY, print_notes},
    {"reasons", ANY, print_reasons},
    {"settings", ANY, print_built_with},
    {"read", ANY, print_rows_in},
    {"standing", ANY, print_standings},
    {"status", 0, print_status},
    {"hive-tables", 0, print_hive_tables},
    {"hive-table", 1, print_hive_table},
    {"hive-ddl", 1, print_hive_definition},
    {"hive-rows", 2, copy_hive_rows},
};

bool ask(char **words)
{
    int n = 0;
    while (words[n])
        n++;
    if (chdir(setting("PIPEHOUSE_PIPELINES")))
        die_usage("ask is for the scripts that pipehouse runs; see pipehouse-subjects(7)");
    mute_notices();
    for (size_t i = 0; n && i < COUNT(QUESTIONS); i++) {
        int wanted = QUESTIONS[i].operands;
        if (strcmp(QUESTIONS[i].name, words[0]) == 0 && (wanted == ANY || wanted == n - 1)) {
            QUESTIONS[i].answer(words + 1);
            return true;
        }
    }
    die_usage("ask has no such question; see pipehouse-subjects(7)");
}
