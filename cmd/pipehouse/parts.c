#include "parts.h"

#include <stdio.h>
#include <stdlib.h>

#include "domain.h"
#include "models/models.h"
#include "packed/source.h"
#include "revises.h"
#include "sample.h"
#include "system/file.h"
#include "warehouse/process.h"
#include "warehouse/script.h"
#include "warehouse/settings.h"

static void check_header(const Definition *table, const char *path, const Account *account)
{
    Source *source = source_open(path);
    if (source_packing(source) != PACKING_NONE && !account_packed(account, path, &(Contents){0}))
        die("not published: the script wrote packed data. Let it write text, and set COMPRESS");
    Chunk top = {0};
    while (!top.last && !str_has(buf_str(&top.text), '\n'))
        source_read(source, &top);
    Str rest = buf_str(&top.text), line;
    str_cut(&rest, '\n', &line);
    if (!rest.s || !str_equal(line, str(table->header)))
        die("not published: the script's columns are not those of %s.schema. Make them agree:\n  script: %.*s\n  schema: %s",
            table->name, SHOW(line), table->header);
    source_close(source);
    chunk_free(&top);
}

static void refuse_second_header(const Definition *table, const char *path)
{
    Str header = str(compose("%s\n", table->header));
    char *line = NULL;
    size_t size = 0;
    FILE *file = fopen(path, "re");
    if (!file)
        die_errno("%s", path);
    ssize_t length;
    for (size_t number = 1; (length = getline(&line, &size, file)) > 0; number++)
        if (number > 1 && str_equal((Str){line, (size_t)length}, header))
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
            source_of(table->schema_path));
    remove_tree(folder);
    move_file(normal, compose("%s/part-00000.tsv", folder));
    names_free(&words);
}

bool index_part(const char *path)
{
    if (packing_of_name(path) != PACKING_LZOP)
        return false;
    const char *fault = write_lzop_index(path);
    if (fault)
        die("%s: %s", path, fault);
    return true;
}

/* Returns how many rows it has. */
static uint64_t store_part(const char *path, const Account *account, Buf *findings, size_t threads)
{
    Packing packing = packing_called(setting("COMPRESS"));
    if (packing == PACKING_NONE)
        return account_contents(account, path).lines - 1;
    const char *packed = compose("%s%s", path, packing_ending(packing));
    Contents text;
    if (account_packed(account, path, &text)) {
        move_file(path, packed);
    } else {
        text = account_contents(account, path);
        pack_file(path, packed, packing, threads);
        remove_tree(path);
    }
    index_part(packed);
    put_file_line(findings, "text", path, text);
    return text.lines - 1;
}

uint64_t finish_parts(const char *folder, const Job *job, const Definition *table,
                      const Account *account, Buf *findings, size_t threads)
{
    const char *single = compose("%s.tsv", folder);
    bool is_trusted = script_named(job->scripts.name[0])->checks_rows;
    if (path_exists(single) || !path_exists(folder))
        move_file(single, compose("%s/part-00000.tsv", folder));
    Names parts = {0};
    list_data_files(&parts, folder);
    for (size_t i = 0; i < parts.n; i++) {
        check_header(table, parts.name[i], account);
        if (!is_trusted)
            refuse_second_header(table, parts.name[i]);
    }
    sample_parts(findings, job, table, &parts, account);
    if (!is_trusted) {
        normalise(table, folder);
        names_free(&parts);
        list_data_files(&parts, folder);
    }
    check_domains(findings, job, table, folder);
    list_revised_days(findings, table, folder);

    uint64_t rows = 0;
    for (size_t i = 0; i < parts.n; i++)
        rows += store_part(parts.name[i], account, findings, threads);
    names_free(&parts);
    return rows;
}
