#include "sql/print/chain.h"

Chain chain_of_file(Pipeline *pipeline, size_t file)
{
    Chain chain = {.pipeline = pipeline};
    *ARRAY_PUSH(&chain.files) = (Word){.file = file};
    return chain;
}

Chain chain_of_lines(Pipeline *pipeline, Names lines)
{
    size_t file = pipeline_new_file(pipeline);
    *ARRAY_PUSH(&pipeline->stages) = (Stage){.lines = lines, .output = file};
    return chain_of_file(pipeline, file);
}

void add_word(Chain *chain, const char *word)
{
    *ARRAY_PUSH(&chain->words) = (Word){.text = word};
}

void add_option(Chain *chain, const char *option, const char *value)
{
    if (*value == '-') {
        add_word(chain, format("%s=%s", option, value));
    } else {
        add_word(chain, option);
        add_word(chain, value);
    }
}

static void end_first_filter(Chain *chain)
{
    const Names *options = &chain->pipeline->options;
    for (size_t i = 0; chain->files.n && i < options->n; i++)
        add_word(chain, options->name[i]);
    ARRAY_EACH (file, &chain->files)
        *ARRAY_PUSH(&chain->words) = *file;
    chain->files.n = 0;
}

void add_filter(Chain *chain, const char *name)
{
    if (chain->filter) {
        end_first_filter(chain);
        add_word(chain, "--then");
    }
    add_word(chain, name);
    chain->filter = name;
    chain->has_kept = chain->is_lenient = false;
    chain->columns = (Names){0};
}

void make_lenient(Chain *chain)
{
    if (!chain->is_lenient)
        add_word(chain, "--lenient");
    chain->is_lenient = true;
}

static void continue_map(Chain *chain)
{
    if (!chain->filter || strcmp(chain->filter, "tsv-map") != 0 || chain->has_kept)
        add_filter(chain, "tsv-map");
}

void add_calculation(Chain *chain, const char *name, const Term *value)
{
    continue_map(chain);
    chain->columns = (Names){0};
    make_lenient(chain);
    add_option(chain, "--calc", format("%s=%s", name, term_spell(value)));
}

void add_renaming(Names *columns, const char *name, const char *old)
{
    names_add(columns, str(strcmp(name, old) ? format("%s=%s", name, old) : name));
}

/* Where only the number of rows matters, a table still needs a column. */
void keep_columns(Chain *chain, const Names *columns)
{
    if (columns->n && names_equal(columns, &chain->columns))
        return;
    continue_map(chain);
    if (columns->n) {
        add_option(chain, "--keep", names_join(columns, ","));
    } else {
        add_option(chain, "--const", ANY_ROW "=1");
        add_option(chain, "--keep", ANY_ROW);
    }
    chain->has_kept = true;
}

void omit_header(Chain *chain)
{
    if (!chain->filter)
        add_filter(chain, "tsv-union");
    add_word(chain, "--omit-header");
}

void chain_write(Chain *chain, size_t file)
{
    if (!chain->filter)
        add_filter(chain, "tsv-union");
    end_first_filter(chain);
    Stage stage = {.words = chain->words, .is_filter = true, .output = file};
    *ARRAY_PUSH(&chain->pipeline->stages) = stage;
}

size_t chain_save(Chain *chain)
{
    if (!chain->filter && chain->files.n == 1 && chain->files.item->file)
        return chain->files.item->file;
    size_t file = pipeline_new_file(chain->pipeline);
    chain_write(chain, file);
    return file;
}
