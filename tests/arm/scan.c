/* Holds the scanner that an Arm processor gets equal to the portable one. It needs only lib/bytes,
 * so it can be cross-compiled without the other libraries. */
#include <stdio.h>

#include "bytes/fail.h"
#include "bytes/hash.h"
#include "bytes/scan.h"

enum { VECTOR = 64, RANDOM_TEXTS = 3000, LONGEST = 9000 };

static size_t texts;

static void require(bool holds, const char *what)
{
    if (!holds)
        die("text %zu: the %s differ from the portable scanner's", texts, what);
}

static bool same(const Offsets *a, const Offsets *b)
{
    return a->n == b->n && memcmp(a->item, b->item, a->n * sizeof *a->item) == 0;
}

typedef struct {
    Marks marks;
    Offsets stops;
    uint64_t digest;
} Result;

static void scan(Result *result, const Scanner *with, Str text, char separator)
{
    with->mark(&result->marks, text, separator);

    Offsets *stops = &result->stops;
    stops->n = 0;
    with->list_stops(ARRAY_ROOM(stops, text.n + VECTOR), text);
    while (stops->item[stops->n] != text.n)
        stops->n++;

    Digest *digest = digest_new();
    with->digest(digest, text);
    result->digest = digest_end(digest);
}

static void compare(Str text, char separator)
{
    static Result got, wanted;
    texts++;
    scan(&got, scanner(), text, separator);
    scan(&wanted, &scan_portable, text, separator);
    require(same(&got.marks.starts, &wanted.marks.starts), "fields");
    require(same(&got.marks.lines, &wanted.marks.lines), "lines");
    require(same(&got.marks.odd, &wanted.marks.odd), "odd bytes");
    require(same(&got.stops, &wanted.stops), "stops");
    require(got.digest == wanted.digest, "digests");
}

static void try_every_byte_in_every_place(Buf *text)
{
    for (int byte = 0; byte <= UINT8_MAX; byte++) {
        for (size_t place = 0; place <= VECTOR; place++) {
            text->n = 0;
            memset(buf_push(text, VECTOR + 1), 'a', VECTOR + 1);
            text->s[place] = (char)byte;
            buf_putc(text, '\n');
            compare(buf_str(text), '\t');
        }
    }
}

static size_t roll(size_t sides)
{
    static uint64_t rolls;
    rolls++;
    return hash_str(BYTES(rolls)) % sides;
}

/* What follows a text is left over from earlier ones, and must not count. */
static void try_random_texts(Buf *text)
{
    static const char *const pieces[] = {"\t", "\t", "\n", ",", "\1", "\\N", "\\",    "\"",
                                         "\r", "a",  "12", "é", "黄", "😀",   "\ufeff"};
    for (int i = 0; i < RANDOM_TEXTS; i++) {
        size_t length = roll(i % 10 ? 4 * VECTOR : LONGEST);
        for (text->n = 0; text->n < length;) {
            if (roll(8))
                buf_put(text, str(pieces[roll(COUNT(pieces))]));
            else
                buf_putc(text, (char)roll(UINT8_MAX + 1));
        }
        buf_putc(text, '\n');
        compare(buf_str(text), "\t,\1\n"[roll(4)]);
    }
}

int main(void)
{
    program_name = "scan";
    if (strcmp(scanner()->name, "neon") != 0)
        die("the scanner is %s, not neon", scanner()->name);
    Buf text = {0};
    try_every_byte_in_every_place(&text);
    try_random_texts(&text);
    printf("The NEON scanner equals the portable one on %zu texts.\n", texts);
    buf_free(&text);
}
