#include "hive/files.h"

#include <fnmatch.h>
#include <stdio.h>
#include <strings.h>
#include <unistd.h>

#include "hive/paths.h"
#include "packed/pack_file.h"
#include "rows/command.h"
#include "rows/field.h"
#include "system/file.h"
#include "warehouse/settings.h"

typedef struct {
    const char *name, *staged;
    const char *columns; /* NULL for a loaded file */
} NewFile;

struct Draft {
    const char *folder;
    const char *staged; /* the whole new folder, or NULL if files are added to the old one */
    Manifest old;
    Packing packing; /* that of the parts which it has, so that other engines can read them all */
    Names stems;     /* two files of one stem could pass for one file in two forms */
    ARRAY(NewFile) files;
};

static Names drafted;
static ARRAY(Draft *) drafts;

/* ---- Reading. */

bool is_part(const char *path)
{
    return fnmatch("part-*.rows.tsv?(.lzo|.zst)", basename(path), FNM_EXTMATCH) == 0;
}

Manifest manifest_in(const char *folder)
{
    static const char *last;
    static Manifest manifest;
    if (!last || strcmp(last, folder) != 0)
        manifest = manifest_read(compose("%s/_manifest", last = folder));
    return manifest;
}

static const char *columns_of(const char *part)
{
    static Buf scratch;
    Manifest manifest = manifest_in(parent_of(part));
    Str words;
    if (!manifest.intact || !has_line(manifest.text, "columns", str(basename(part)), &words))
        return NULL;
    return keep(field_value(words, &scratch));
}

DataFiles data_files(const char *folder)
{
    Names paths = {0};
    DataFiles files = {0};
    if (!path_exists(folder))
        return files;
    list_data_files(&paths, folder);
    Str text = is_folder(folder) ? manifest_in(folder).text : STR("");
    for (Str words; text.n && next_line_of(&text, "columns", &words);)
        names_add_new(&paths, str(compose("%s/%s", folder, keep(next_word(&words)))));
    for (size_t i = 0; i < paths.n; i++) {
        const char *path = paths.name[i];
        *ARRAY_PUSH(&files) =
            (DataFile){path, is_part(path), is_part(path) ? columns_of(path) : NULL};
    }
    return files;
}

void require_intact_part(const char *path)
{
    const char *folder = parent_of(path), *fault = "is not in an intact manifest";
    Manifest manifest = manifest_in(folder);
    ListedFile file;
    for (Str text = manifest.text; manifest.intact && next_listed_file(&text, &file);)
        if (str_equal(file.name, str(basename(path))))
            fault = find_file_fault(folder, file);
    if (fault)
        die("%s %s. Overwrite its partition, or restore it", path, fault);
}

/* ---- Writing. */

void require_removable(const char *folder)
{
    require_changeable(folder);
    if (path_exists(folder) && !is_folder(folder))
        die("%s is not a folder", folder);
    if (path_exists(folder))
        require_no_table_below(folder);
}

static Str stem_of(const char *name)
{
    return (Str){name, strcspn(name, ".")};
}

static void keep_old_files(Draft *draft)
{
    Names names = {0};
    draft->old = manifest_in(draft->folder);
    if (draft->old.text.s && !draft->old.intact)
        die("%s/_manifest is damaged. Overwrite that partition, or restore it", draft->folder);
    list_folder(&names, draft->folder);
    ListedFile file;
    for (Str text = draft->old.text; text.n && next_listed_file(&text, &file);)
        names_add(&names, file.name);
    for (size_t i = 0; i < names.n; i++) {
        names_add_new(&draft->stems, stem_of(names.name[i]));
        if (is_part(names.name[i]))
            draft->packing = packing_of_name(names.name[i]);
    }
    names_free(&names);
}

Draft *draft_for(const char *folder, bool overwrites)
{
    if (!names_add_new(&drafted, str(folder))) {
        Draft *draft = drafts.item[names_find(&drafted, str(folder))];
        if (overwrites && !draft->staged)
            die_usage("one statement cannot both add to and overwrite %s", folder);
        return draft;
    }
    Draft *draft = *ARRAY_PUSH(&drafts) = keep_zeroed(sizeof *draft);
    draft->folder = folder;
    draft->packing = packing_called(setting("COMPRESS"));
    if (overwrites || !is_folder(folder)) {
        require_removable(folder);
        draft->staged = change_stage(without_links(folder));
        make_parents(compose("%s/", draft->staged));
    } else {
        require_changeable(folder);
        keep_old_files(draft);
    }
    return draft;
}

static const char *stage_file(const Draft *draft, const char *name)
{
    if (draft->staged)
        return compose("%s/%s", draft->staged, name);
    return change_stage(compose("%s/%s", draft->folder, name));
}

static const char *add_file(Draft *draft, const char *name, const char *columns)
{
    const char *staged = stage_file(draft, name);
    *ARRAY_PUSH(&draft->files) = (NewFile){name, staged, columns};
    return staged;
}

static const char *new_stem(Draft *draft, const char *prefix)
{
    for (size_t number = draft->files.n;; number++) {
        char stem[32];
        snprintf(stem, sizeof stem, "%s-%05zu", prefix, number);
        if (names_add_new(&draft->stems, str(stem)))
            return keep(str(stem));
    }
}

const char *draft_add_part(Draft *draft, const SqlTable *table)
{
    return add_file(
        draft, compose("%s.rows.tsv%s", new_stem(draft, "part"), packing_ending(draft->packing)),
        spell_columns(table->columns.item, data_width(table)));
}

/* A file keeps its name if it can, and otherwise the ending that tells its format. */
static const char *loaded_name(Draft *draft, const char *name)
{
    if (strpbrk(name, "\t\n\r=") || !is_data_name(str(name)))
        return new_stem(draft, "loaded");
    if (names_add_new(&draft->stems, stem_of(name)))
        return name;
    return compose("%s%s", new_stem(draft, "loaded"), name + stem_of(name).n);
}

void draft_add_file(Draft *draft, const char *source, bool may_link)
{
    if (is_part(source))
        die("%s was written by a statement: copy its rows with INSERT ... SELECT", source);
    const char *staged = add_file(draft, loaded_name(draft, keep(str(basename(source)))), NULL);
    if (!may_link || link(without_links(source), staged))
        copy_file(source, staged, 0666);
}

static void copy_lines(Buf *out, Str text, const char *kind)
{
    for (Str words; text.n && next_line_of(&text, kind, &words);)
        buf_printf(out, "%s\t%.*s\n", kind, SHOW(words));
}

static void seal_draft(const Draft *draft, size_t threads)
{
    Buf text = {0};
    uint64_t rows = draft->old.intact ? manifest_count(&draft->old, "rows_out") : 0;
    buf_printf(&text, "format\t%d\n", MANIFEST_FORMAT);
    copy_lines(&text, draft->old.text, "file");
    copy_lines(&text, draft->old.text, "columns");
    ARRAY_EACH (file, &draft->files) {
        Contents contents = read_contents(file->staged);
        rows += file->columns ? contents.lines - 1 : 0;
        if (file->columns && draft->packing != PACKING_NONE) {
            pack_file(file->staged, file->staged, draft->packing, threads);
            contents = read_contents(file->staged);
        }
        buf_printf(&text, "file\t%s\t%ju\t%016jx\n", file->name, (uintmax_t)contents.bytes,
                   (uintmax_t)contents.hash);
        if (!file->columns)
            continue;
        buf_printf(&text, "columns\t%s\t", file->name);
        put_escaped(&text, str(file->columns));
        buf_putc(&text, '\n');
    }
    buf_printf(&text, "rows_out\t%ju\n", (uintmax_t)rows);
    manifest_seal(&text);
    write_file(stage_file(draft, "_manifest"), buf_str(&text));
    buf_free(&text);
}

void seal_drafts(void)
{
    size_t threads = 0, memory = 0;
    settle_resources(&threads, &memory);
    ARRAY_EACH (draft, &drafts)
        seal_draft(*draft, threads);
    drafts.n = 0;
    names_free(&drafted);
}

void move_folder(const char *from, const char *to)
{
    Names left = {0};
    require_removable(from);
    require_removable(to);
    if (list_folder(&left, to) && left.n)
        die("%s already has files. Move them away", to);
    if (is_within(to, from))
        die("cannot move %s into itself", from);
    change_remove(without_links(to));
    if (path_exists(from))
        change_move(without_links(from), without_links(to));
}

bool owns_files(const SqlTable *table)
{
    const char *purge = property_value(&table->properties, "external.table.purge");
    return !table->external || (purge && strcasecmp(purge, "true") == 0);
}
