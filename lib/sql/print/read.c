/* The filters that read a table's files. */
#include "rows/folders.h"
#include "rows/reader.h"
#include "sql/print/chain.h"
#include "system/file.h"

#define NO_DELIMITER '\021' /* a device control, which text does not have */

static char *spell_delimiter(char c)
{
    return c == '\t' ? format("\\t") : format(c == '\001' ? "\\%03o" : "%c", c);
}

static void add_reader(Chain *chain, const Plan *scan, bool with_partitions)
{
    const Storage *storage = &scan->table->storage;
    bool is_one_file =
        chain->files.n == 1 && (scan->table->held || is_regular_file(chain->files.item->text));
    bool needs_options = with_partitions || storage->encoding || storage->options.n;
    if (storage->format == STORED_BY_NAME && is_one_file && !needs_options)
        return;
    add_filter(chain, "tsv-union");
    for (size_t i = 0; i < storage->options.n; i++)
        add_word(chain, storage->options.name[i]);
    if (with_partitions)
        add_word(chain, "--partitions");
    if (storage->encoding)
        add_option(chain, "--encoding", storage->encoding);
    if (storage->format == STORED_BY_NAME)
        return;
    Names fields = {0};
    for (size_t i = 0; i < scan->made.n - scan->table->keys; i++)
        names_add(&fields, scan->made.item[i]->text);

    add_option(chain, "--from", storage->format == STORED_AS_CSV ? "csv" : "hive");
    add_option(chain, "--delimiter",
               spell_delimiter(is_read_as_lines(storage) ? NO_DELIMITER : storage->delimiter));
    make_lenient(chain);
    if (storage->null && !is_read_as_lines(storage))
        add_option(chain, "--null", storage->null);
    if (storage->header_lines)
        add_option(chain, "--skip", format("%zu", storage->header_lines));
    add_option(chain, "--input-columns", names_join(&fields, ","));
}

/* What the files call a column, or NULL if they lack it. */
static const char *stored_name(const Names *header, const char *name)
{
    if (!header || names_find(header, str(name)) != NOT_FOUND)
        return name;
    for (size_t i = 0; i < header->n; i++)
        if (is_word(str(name), header->name[i]))
            return header->name[i];
    return NULL;
}

static const Names *read_header(const Storage *storage, const Names *paths)
{
    if (storage->format != STORED_BY_NAME || storage->checked || paths->n == 0)
        return NULL;
    return &reader_open(paths, &(Dialect){.encoding = storage->encoding, .stack = true})->columns;
}

/* Gives the wanted columns the names that the plan has for them. */
static void name_columns(Chain *chain, const Plan *scan, const Names *header, const Slice *lone)
{
    const SqlTable *table = scan->table;
    Names kept = {0};
    bool same_names = table->keys == 0;
    for (size_t i = 0; i < scan->made.n; i++) {
        size_t from_end = scan->made.n - i;
        bool is_key = from_end <= table->keys;
        const char *name = scan->made.item[i]->text.s, *old = name;
        bool is_wanted = term_mentions(scan->made.item[i], &scan->wanted);
        if (is_key || table->storage.format == STORED_BY_NAME)
            old = stored_name(is_key ? NULL : header,
                              table->columns.item[table->columns.n - from_end].name);
        same_names &= old && strcmp(name, old) == 0;
        if (!is_wanted)
            continue;
        bool is_there = old && is_plain_name(str(old)) && !(is_key && lone);
        if (is_key && lone)
            add_calculation(chain, name,
                            term_of_field(str(lone->fields.name[table->keys - from_end])));
        else if (!is_there)
            add_calculation(chain, name,
                            old ? term_column(old, hive_type(HIVE_STRING)) : term_null());
        add_renaming(&kept, name, is_there ? old : name);
    }
    if (!same_names || (header && header->n > scan->made.n))
        keep_columns(chain, &kept);
}

/* If there is a lone slice, its path does not tell its keys. */
static Chain read_slices(Pipeline *pipeline, const Plan *scan, const Slice *slices, size_t n,
                         const Slice *lone)
{
    Chain chain = scan->table->held ? chain_of_file(pipeline, scan->table->held)
                                    : (Chain){.pipeline = pipeline};
    Names paths = {0};
    for (size_t i = 0; i < n; i++) {
        const char *path = *slices[i].path == '-' ? format("./%s", slices[i].path) : slices[i].path;
        names_add(&paths, str(path));
        *ARRAY_PUSH(&chain.files) = (Word){.text = path};
    }
    add_reader(&chain, scan, scan->table->keys && !lone);
    name_columns(&chain, scan, read_header(&scan->table->storage, &paths), lone);
    return chain;
}

static bool paths_tell_keys(const Plan *scan)
{
    const SqlTable *table = scan->table;
    ARRAY_EACH (slice, &scan->slices) {
        for (size_t i = 0; i < table->keys; i++) {
            const char *key = key_columns(table)[i].name;
            if (strcmp(partition_field(format("%s/", slice->path), key), slice->fields.name[i]) !=
                0)
                return false;
        }
    }
    return true;
}

Chain read_table(Pipeline *pipeline, Plan *scan)
{
    if (scan->table->held ? !term_is_true(term_all(&scan->conditions)) : scan->slices.n == 0) {
        Names header = {0};
        names_add(&header, str(scan->wanted.n ? names_join(&scan->wanted, "\t") : ANY_ROW));
        return chain_of_lines(pipeline, header);
    }
    if (paths_tell_keys(scan) && (scan->slices.n == 1 || !scan->table->storage.options.n))
        return read_slices(pipeline, scan, scan->slices.item, scan->slices.n, NULL);
    if (scan->slices.n == 1)
        return read_slices(pipeline, scan, scan->slices.item, 1, scan->slices.item);
    Chain all = {.pipeline = pipeline};
    ARRAY_EACH (slice, &scan->slices) {
        Chain one = read_slices(pipeline, scan, slice, 1, slice);
        *ARRAY_PUSH(&all.files) = (Word){.file = chain_save(&one)};
    }
    return all;
}
