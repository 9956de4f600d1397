/* The grammar of ORDER BY and OVER. */
#include "sql/parse/query.h"

SortKeys parse_sort_keys(Parser *parser)
{
    SortKeys keys = {0};
    do {
        SortKey key = {.value = parse_expression(parser)};
        key.descending = !accept_words(parser, "ASC") && accept_words(parser, "DESC");
        key.nulls_last = accept_words(parser, "NULLS LAST") ||
                         (!accept_words(parser, "NULLS FIRST") && key.descending);
        *ARRAY_PUSH(&keys) = key;
    } while (accept_words(parser, ","));
    return keys;
}

static int64_t parse_bound(Parser *parser)
{
    if (accept_words(parser, "CURRENT ROW"))
        return 0;
    int64_t distance = accept_words(parser, "UNBOUNDED") ? UNBOUNDED : parse_count(parser);
    if (accept_words(parser, "PRECEDING"))
        return -distance;
    expect_words(parser, "FOLLOWING");
    return distance;
}

static void parse_frame(Parser *parser, Over *over)
{
    Str word = take_token(parser).source;
    over->frame = is_word(word, "ROWS") ? FRAME_ROWS : FRAME_RANGE;
    bool between = accept_words(parser, "BETWEEN");
    over->from = parse_bound(parser);
    if (between) {
        expect_words(parser, "AND");
        over->to = parse_bound(parser);
    }
    if (over->from > over->to || over->from == UNBOUNDED || over->to == -UNBOUNDED)
        refuse_in(parser->passage, word, "this frame ends before it begins");
}

Over *parse_over(Parser *parser)
{
    Over *over = allocate(1, sizeof *over);
    bool bracketed = accept_words(parser, "(");
    if (!bracketed ||
        (next_is_name(parser) &&
         !is_among(parser->next.source, "partition distribute cluster order sort rows range")))
        over->base = parse_name(parser);
    if (!bracketed)
        return over;
    if (accept_words(parser, "PARTITION BY") || accept_words(parser, "DISTRIBUTE BY"))
        over->by = parse_expressions(parser);
    if (accept_words(parser, "ORDER BY") || accept_words(parser, "SORT BY"))
        over->order = parse_sort_keys(parser);
    if (is_among(parser->next.source, "rows range"))
        parse_frame(parser, over);
    expect_words(parser, ")");
    return over;
}
