#include "cut.h"
#include "packed/pack_file.h"
#include "people.h"
#include "sweep.h"
#include "system/file.h"
#include "warehouse/publish.h"

static Found sweep_any(const Sweep *sweep, const char *path)
{
    const char *name = strrchr(path, '/') + 1;
    if (str_ends(str(name), STR("rejects.tsv")))
        return sweep_rewritable(sweep, path, READ_REJECTS);
    if (!is_data_name(str(name)) && !is_passed_over(path))
        return (Found){0};
    if (sweep->table && names_person(sweep->table))
        return sweep_rewritable(sweep, path, READ_ROWS);
    if (!sweep->table || people_of(sweep->table)->is_derived)
        sweep_unwritable(sweep, path, READ_TEXT, NO_PERSON);
    return (Found){0};
}

static void sweep_lone_file(const Sweep *sweep)
{
    Found found = sweep_any(sweep, sweep->path);
    if (found.rows && sweep->action == REMOVE_ROWS) {
        const char *copy = compose("%s/copy", sweep->work);
        cut_lines(&found, sweep->path, copy, CUT_OUT);
        copy_rights(sweep->path, copy, S_IRWXO);
        publish(copy, sweep->path);
    }
    sweep->outcome->rows += found.rows;
    found_free(&found);
}

typedef struct {
    const Sweep *sweep;
    const char *staged;
    Manifest manifest;
    Buf changes;   /* a manifest's lines for each listed file that is new */
    uint64_t rows; /* that the listed parts have lost */
} Rewrite;

/* A file that was damaged keeps its old line, so it still counts as damaged. */
static void note_change(Rewrite *rewrite, const char *name, Contents now)
{
    ListedFile file;
    for (Str text = rewrite->manifest.text; next_listed_file(&text, &file);) {
        if (!str_equal(file.name, str(name)) || find_file_fault(rewrite->sweep->path, file))
            continue;
        put_file_line(&rewrite->changes, "file", name, now);
        if (packing_of_name(name) != PACKING_NONE)
            put_file_line(&rewrite->changes, "text", keep(unpacked_name(file.name)),
                          read_unpacked(compose("%s/%s", rewrite->staged, name)));
    }
}

static void rewrite_file(Rewrite *rewrite, const char *path, const Found *found)
{
    const char *name = path + strlen(rewrite->sweep->path) + 1;
    const char *copy = compose("%s/%s", rewrite->staged, name);
    note_change(rewrite, name, cut_lines(found, path, copy, CUT_OUT));
    copy_rights(path, copy, S_IRWXO);
    if (path_exists(compose("%s.index", path)) && !write_lzop_index(copy)) {
        note_change(rewrite, compose("%s.index", name), read_contents(compose("%s.index", copy)));
    }
    Str words;
    if (is_data_name(str(name)) && has_line(rewrite->manifest.text, "file", str(name), &words))
        rewrite->rows += found->rows;
}

static void put_manifest(Buf *text, const Rewrite *rewrite)
{
    const Manifest *old = &rewrite->manifest;
    uint64_t stored = manifest_count(old, "rows_out"), lost = LESSER(rewrite->rows, stored);
    for (Str rest = old->text, line; next_lasting_line(&rest, &line);) {
        Str words = line, kind = next_word(&words), name = next_word(&words), changed;
        if (str_equal(kind, STR("rows_out")))
            buf_printf(text, "rows_out\t%ju\n", (uintmax_t)(stored - lost));
        else if (has_line(buf_str(&rewrite->changes), keep(kind), name, &changed))
            buf_printf(text, "%.*s\t%.*s\t%.*s\n", SHOW(kind), SHOW(name), SHOW(changed));
        else if (!str_equal(kind, STR("rows_erased")))
            buf_printf(text, "%.*s\n", SHOW(line));
    }
    buf_printf(text, "rows_erased\t%ju\n", (uintmax_t)(manifest_count(old, "rows_erased") + lost));
    seal_rewritten(text, old);
}

static void publish_rewrite(const Rewrite *rewrite, const Names *files)
{
    const Sweep *sweep = rewrite->sweep;
    bool is_personal = sweep->table && people_of(sweep->table)->is_personal;
    Buf text = {0};
    if (rewrite->manifest.intact)
        put_manifest(&text, rewrite);
    publish_rewritten(partition_if_known(str(sweep->name)), sweep->path, rewrite->staged, files,
                      buf_str(&text), is_personal ? S_IRWXO : 0);
    buf_free(&text);
}

static void sweep_partition(const Sweep *sweep)
{
    Rewrite rewrite = {sweep, compose("%s/partition", sweep->work),
                       .manifest = manifest_read(compose("%s/_manifest", sweep->path))};
    Names files = {0};
    uint64_t rows = 0;
    list_all_files(&files, sweep->path);
    for (size_t i = 0; i < files.n; i++) {
        Found found = sweep_any(sweep, files.name[i]);
        if (found.rows && sweep->action == REMOVE_ROWS)
            rewrite_file(&rewrite, files.name[i], &found);
        rows += found.rows;
        found_free(&found);
    }
    if (rows && sweep->action == REMOVE_ROWS)
        publish_rewrite(&rewrite, &files);
    sweep->outcome->rows += rows;
    buf_free(&rewrite.changes);
    names_free(&files);
}

void sweep_stored(const Sweep *sweep)
{
    if (is_folder(sweep->path))
        sweep_partition(sweep);
    else
        sweep_lone_file(sweep);
}
