#include "leave_out.h"

#include <unistd.h>

#include "adapt.h"
#include "cut.h"
#include "people.h"
#include "system/file.h"

/* A script may know how to read what is no table to us. */
static Found find_erased(const Definition *table, const char *path)
{
    Found found = search_file(&(Search){erased_ids(), READ_ROWS, .table = table}, path);
    if (!found.fault)
        return found;
    found_free(&found);
    found =
        search_file(&(Search){erased_ids(), READ_TEXT, table, .expected.field = NOT_FOUND}, path);
    if (found.fault) /* the script will say so */
        found.rows = 0;
    return found;
}

static uint64_t copy_folder(const Partition *raw, const char *copies)
{
    uint64_t rows = 0;
    Names files = {0};
    list_data_files(&files, raw->folder);
    for (size_t i = 0; i < files.n; i++) {
        const char *path = files.name[i];
        const char *copy = compose("%s%s", copies, path + strlen(raw->folder));
        Found found = find_erased(raw->table, path);
        if (found.rows && found.is_columnar)
            cut_lines(&found, path, compose("%s" TABLE_STREAM_ENDING, copy), CUT_OUT);
        else if (found.rows)
            cut_lines(&found, path, copy, CUT_BLANK);
        else
            make_link(path, copy);
        rows += found.rows;
        found_free(&found);
    }
    names_free(&files);
    return rows;
}

static uint64_t cut_adapted(const Partition *raw, const char *folder)
{
    const char *link = compose("%s/" ADAPTED, folder);
    Found found = find_erased(raw->table, link);
    if (found.rows) {
        const char *spool = nameless_file();
        cut_lines(&found, link, spool, CUT_OUT);
        if (truncate(link, 0) || unlink(link))
            die_errno("cannot remove %s", link);
        make_link(spool, link);
    }
    found_free(&found);
    return found.rows;
}

const char *leave_out_erased(const Partition *raw, const char *folder, const char *stage)
{
    if (!erased_ids() || !names_person(raw->table))
        return folder;
    bool is_adapted = raw->table->adapter != NULL;
    const char *copies = is_adapted ? folder : compose("%s/%s", stage, raw->name);
    uintmax_t rows = is_adapted ? cut_adapted(raw, folder) : copy_folder(raw, copies);
    if (rows == 0)
        return folder;
    if (!is_adapted) /* the script will not see those files */
        list_data_files_and_warn(&(Names){0}, folder);
    write_file(compose("%s/tally/erase.%016jx", stage, (uintmax_t)hash_str(str(raw->name))),
               str(compose("step\terase\t%s\t%ju\t0\t%ju\t0\t0\n", is_adapted ? "pipe" : "files",
                           rows, rows)));
    return copies;
}

void leave_out_of_rejects(const char *path)
{
    if (!erased_ids() || !path_exists(path))
        return;
    Found found = search_file(&(Search){erased_ids(), .reading = READ_REJECTS}, path);
    if (found.rows) {
        cut_lines(&found, path, compose("%s.cut", path), CUT_OUT);
        move_file(compose("%s.cut", path), path);
    }
    found_free(&found);
}

/* Either it has the rows that the erasure left, or it was deleted and is made again as before. */
void put_erased_line(Buf *text, const Job *job, const Partition *output)
{
    const Manifest *last = &output->manifest;
    uint64_t hash = hash_of_parts(buf_str(text));
    if (last->intact && hash != last->parts_hash &&
        (hash == hash_of_parts(last->text) || (job->state == DELETED && erased_ids())))
        buf_printf(text, "was\t%016jx\n", (uintmax_t)last->parts_hash);
}
