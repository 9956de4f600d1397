#include "parts.h"

#include <stdio.h>
#include <stdlib.h>

#include "bytes/file.h"
#include "domain.h"
#include "sample.h"
#include "warehouse/process.h"
#include "warehouse/script.h"
#include "warehouse/settings.h"

static void check_headers(const Definition *table, const char *path, bool in_every_line)
{
    Str header = str(compose("%s\n", table->header));
    char *line = NULL;
    size_t size = 0;
    FILE *file = fopen(path, "re");
    if (!file)
        die_errno("%s", path);
    ssize_t length = getline(&line, &size, file);
    Str first = length < 1 ? STR("\n") : (Str){line, (size_t)length};
    Str shown = getenv("PIPEHOUSE_CONCEAL") ? STR("(withheld)\n") : first; /* it may be a row */
    if (!str_equal(first, header))
        die("not published: the script's columns are not those of %s.schema. Make them agree:\n  script: %.*s\n  schema: %s",
            table->name, (int)shown.n - 1, shown.s, table->header);
    for (size_t number = 2; in_every_line && (length = getline(&line, &size, file)) > 0; number++)
        if (str_equal((Str){line, (size_t)length}, header))
            die("not published: line %zu of the script's output is a second header. Stack several "
                "results with tsv-union <(...) <(...)",
                number);
    fclose(file);
    free(line);
}

static void normalise(const Definition *table, const char *folder)
{
    const char *normal = compose("%s.normal", folder);
    Names words = {0};
    names_split(&words, "tsv-union --from tsv --schema", ' ');
    names_add(&words, str(table->schema_path));
    names_add(&words, str(folder));
    if (run_program(&words, NULL, normal))
        die("not published: the script wrote a row that does not fit %s, as said above",
            table->schema_path);
    remove_tree(folder);
    move_file(normal, compose("%s/part-00000.tsv", folder));
    names_free(&words);
}

static void compress(const Names *parts)
{
    Names words = {0};
    names_split(&words, "lzopack --remove --", ' ');
    for (size_t i = 0; i < parts->n; i++)
        names_add(&words, str(parts->name[i]));
    if (run_program(&words, NULL, NULL))
        die("not published: it could not be compressed. Remove the cause above and run again");
    names_free(&words);
}

uint64_t finish_parts(const char *folder, const Job *job, const Definition *table,
                      const Account *account, Buf *findings)
{
    const char *single = compose("%s.tsv", folder);
    bool is_trusted = script_named(job->scripts.name[0])->checks_rows;
    if (path_exists(single) || !path_exists(folder))
        move_file(single, compose("%s/part-00000.tsv", folder));
    Names parts = {0};
    list_data_files(&parts, folder);
    for (size_t i = 0; i < parts.n; i++)
        check_headers(table, parts.name[i], !is_trusted);
    sample_parts(findings, job, table, &parts, account);
    if (!is_trusted) {
        normalise(table, folder);
        names_free(&parts);
        list_data_files(&parts, folder);
    }
    check_domains(findings, job, table, folder);

    uint64_t rows = 0;
    for (size_t i = 0; i < parts.n; i++)
        rows += account_contents(account, parts.name[i]).lines - 1;
    if (setting_is("COMPRESS", "lzo"))
        compress(&parts);
    names_free(&parts);
    return rows;
}
