/* A pipeline as a script for bash. */
#include <ctype.h>

#include "sql/print/pipeline.h"

enum { LINE_WIDTH = 100 };

static void put_quoted(Buf *out, const char *word)
{
    bool plain = *word;
    for (const char *c = word; *c; c++)
        plain &= isalnum((unsigned char)*c) || strchr("_-+=,.:/%@", *c);
    if (plain) {
        buf_put(out, str(word));
        return;
    }
    /* A control character is shown by its code, but for the tabs of a row. */
    bool has_codes = false;
    for (const char *c = word; *c; c++)
        has_codes |= (unsigned char)*c < ' ' && *c != '\t';
    buf_put(out, has_codes ? STR("$'") : STR("'"));
    for (const char *c = word; *c; c++) {
        if (has_codes && ((unsigned char)*c < ' ' || *c == '\\' || *c == '\''))
            buf_printf(out, "\\%03o", *c);
        else
            buf_put(out, *c == '\'' ? STR("'\\''") : (Str){c, 1});
    }
    buf_putc(out, '\'');
}

static void put_word(Buf *out, Word word)
{
    buf_putc(out, ' ');
    if (word.text)
        put_quoted(out, word.text);
    else
        buf_printf(out, "\"$tmp/%zu\"", word.file);
}

static bool is_option(Word word)
{
    return word.text && str_starts(str(word.text), STR("--"));
}

/* Each filter begins a line, and an option stays on one line with its value. */
static void print_words(const Stage *stage, FILE *out)
{
    const Word *word = stage->words.item, *end = word + stage->words.n;
    size_t width = (size_t)fprintf(out, "%s", word++->text);
    for (Buf piece = {0}; word < end; piece.n = 0) {
        bool begins_filter = word->text && strcmp(word->text, "--then") == 0;
        if (is_option(*word) && word + 1 < end && !is_option(word[1]))
            put_word(&piece, *word++);
        put_word(&piece, *word++);
        if (begins_filter || width + piece.n > LINE_WIDTH)
            width = (size_t)fprintf(out, " \\\n%*s", begins_filter ? 3 : 7, "") - 3;
        width += fwrite(piece.s, 1, piece.n, out);
    }
}

static void print_stage(const Stage *stage, FILE *out)
{
    Stage printing = {0};
    *ARRAY_PUSH(&printing.words) = (Word){"printf", 0};
    *ARRAY_PUSH(&printing.words) = (Word){"%s\\n", 0};
    for (size_t i = 0; i < stage->lines.n; i++)
        *ARRAY_PUSH(&printing.words) = (Word){stage->lines.name[i], 0};
    print_words(stage->words.n ? stage : &printing, out);
    if (stage->input)
        fprintf(out, " <\"$tmp/%zu\"", stage->input);
    if (stage->output)
        fprintf(out, " >\"$tmp/%zu\"", stage->output);
    fputc('\n', out);
    ARRAY_FREE(&printing.words);
}

void pipeline_print(const Pipeline *pipeline, FILE *out)
{
    fputs("#!/usr/bin/env bash\nset -eu\n", out);
    if (pipeline->files.n)
        fputs("tmp=$(mktemp -d)\ntrap 'rm -rf \"$tmp\"' EXIT\n", out);
    ARRAY_EACH (stage, &pipeline->stages)
        print_stage(stage, out);
}
