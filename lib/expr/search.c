#include "expr/search.h"

#include <stdlib.h>

#include "expr/java_pattern.h"
#include "groups/table.h"

/* NULL, with a message that the caller owns, if it does not compile. */
static Pattern *try_pattern(Str text, size_t threads, char **message)
{
    Buf spelt = {0};
    char *error = NULL;
    const char *reason = put_java_pattern(&spelt, text);
    Pattern *pattern = reason ? NULL : pattern_try(buf_str(&spelt), threads, &error, &(size_t){0});
    if (!pattern)
        *message = reason ? format("%s", reason) : format("does not compile: %s", error);
    free(error);
    buf_free(&spelt);
    return pattern;
}

Pattern *compile_pattern(const Program *program, Str text, Str source)
{
    char *message = NULL;
    Pattern *pattern = try_pattern(text, program->threads, &message);
    if (!pattern)
        refuse(program, source, "the pattern %s", message);
    return pattern;
}

/* A thread keeps the patterns that it has met in rows. NULL for one that does not compile. */
static const Pattern *pattern_of_row(Str text)
{
    enum { MOST_KEPT = 1024 };
    Table *kept = THREAD_OWN(Table);
    const Record *known = table_find(kept, hash_str(text), text);
    if (known)
        return *RECORD_VALUE(Pattern *, known);
    if (kept->count == MOST_KEPT) {
        EACH_RECORD (record, &kept->records)
            pattern_free(*RECORD_VALUE(Pattern *, record));
        table_clear(kept);
    }
    char *message = NULL;
    Pattern *pattern = try_pattern(text, 1, &message);
    free(message);
    table_add(kept, hash_str(text), 0, text, (Str){(char *)&pattern, sizeof(Pattern *)});
    return pattern;
}

bool search_start(Search *search, const Node *node, Frame *frame)
{
    Value text, pattern;
    if (!evaluate_arg(node, 0, frame, &text))
        return false;
    *search = (Search){node, frame, node->pattern, frame->worker, .text = text.text};
    if (node->pattern)
        return true;
    if (!evaluate_arg(node, 1, frame, &pattern))
        return false;
    search->pattern = pattern_of_row(pattern.text);
    search->worker = 0;
    return search->pattern ||
           past_limit(frame, node->args.item[1], "is not a regular expression", pattern.text);
}

Str group_found(const Search *search, size_t number)
{
    Str group = pattern_group(search->pattern, search->worker, search->text, number);
    return group.s ? group : STR("");
}

static bool is_found(const Search *search)
{
    Match match;
    const char *reason =
        pattern_search_from(search->pattern, search->worker, search->text, search->from, &match);
    return reason ? past_limit(search->frame, search->node->args.item[0], reason, search->text)
                  : match.found;
}

bool next_match(Search *search)
{
    Str text = search->text;
    if (search->from > text.n || !is_found(search))
        return false;
    search->match = group_found(search, 0);
    size_t start = (size_t)(search->match.s - text.s);
    search->before = (Str){text.s + search->passed, start - search->passed};
    search->from = search->passed = start + search->match.n;
    if (search->match.n == 0) /* or it would be found again */
        search->from += start < text.n ? utf8_length(str_after(text, start)) : 1;
    return true;
}

bool next_cut(Search *search, bool is_last, Str *piece)
{
    if (!search->text.s)
        return false;
    while (!is_last && next_match(search)) {
        *piece = search->before;
        if (search->passed > 0)
            return true;
    }
    *piece = str_after(search->text, search->passed);
    search->text.s = NULL;
    return true;
}
