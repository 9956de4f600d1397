/* The body of a Scanner. Whoever includes it has defined:
 *   Vector                       64 bytes
 *   load(p)                      those at p
 *   equal(v, c), from(v, c)      a bit for each byte that is c; that is c or more, for c >= 0x80
 *   controls(v)                  a bit for each byte below 0x20
 *   list_bits(out, bits, base)   stores base plus each bit's position; may write 64 entries */
#include "bytes/hash.h"

/* A bit for each control, backslash and byte past ASCII. The includer may have a quicker way. */
#ifndef HAS_UNUSUAL
static inline uint64_t unusual(Vector v)
{
    return controls(v) | from(v, 0x80) | equal(v, '\\');
}
#endif

typedef struct {
    uint64_t continued; /* the bytes that must continue a character begun in the last vector */
    uint64_t high;      /* 1 if that vector ended with a byte past ASCII */
    uint64_t at_start;  /* 1 if the last vector ended with a separator */
} Carry;

/* Each lead byte must have just its number of continuation bytes. The few leads that also
 * restrict the next byte, none of them used by Chinese or Latin text, are left to the caller. */
static inline uint64_t doubtful_utf8(Vector v, Carry *carry)
{
    uint64_t two = from(v, 0xc0), three = from(v, 0xe0), four = from(v, 0xf0);
    uint64_t expected = two << 1 | three << 2 | four << 3 | carry->continued;
    carry->continued = two >> 63 | three >> 62 | four >> 61;
    /* A lead that is cut short by the end of its line must not vouch for bytes of the next. */
    uint64_t high = from(v, 0x80), following = high & ~two;
    uint64_t stray = following & ~(high << 1 | carry->high);
    carry->high = high >> 63;
    return (expected ^ following) | stray | (two & ~from(v, 0xc2)) | equal(v, 0xe0) |
           equal(v, 0xed) | four;
}

/* A field \N that begins in a vector's last two bytes has its end in the next. */
static inline bool is_late_null(const char *p, uint64_t starts, int bit, char separator)
{
    return bit >= 62 && starts >> bit & 1 && p[bit] == '\\' && p[bit + 1] == 'N' &&
           (p[bit + 2] == separator || p[bit + 2] == '\n');
}

static void drop_from(Offsets *list, size_t limit)
{
    while (list->n && list->item[list->n - 1] >= limit)
        list->n--;
}

/* `fields` have ended before this vector. Two lines at a time, there or not: a guess at their
 * number would often be wrong. */
static inline uint32_t *list_lines(uint32_t *line, uint64_t newlines, uint64_t ends,
                                   uint32_t fields)
{
    do {
        for (int i = 0; i < 2; i++) {
            *line = fields + (uint32_t)__builtin_popcountll(ends & (newlines ^ (newlines - 1)));
            line += newlines != 0;
            newlines &= newlines - 1;
        }
    } while (newlines);
    return line;
}

/* The same where each line is one field. */
static inline uint32_t *count_up(uint32_t *line, uint32_t count, uint32_t fields)
{
    for (uint32_t done = 0; done < count; done += 8)
        for (uint32_t i = 0; i < 8; i++)
            (line + done)[i] = fields + done + i + 1;
    return line + count;
}

static void mark(Marks *marks, Str text, char separator)
{
    enum { STRIDE = 4096, ROOM = STRIDE + 64 };
    marks->starts.n = marks->lines.n = marks->odd.n = 0;
    *ARRAY_PUSH(&marks->starts) = 0;
    *ARRAY_PUSH(&marks->lines) = 0;
    uint32_t fields = 0;
    Carry carry = {.at_start = 1};
    for (uint32_t at = 0; at < text.n;) {
        uint32_t *start = ARRAY_ROOM(&marks->starts, ROOM);
        uint32_t *line = ARRAY_ROOM(&marks->lines, ROOM);
        bool one_column = marks->starts.n == marks->lines.n; /* so far */
        for (size_t end = LESSER(text.n, at + STRIDE); at < end; at += 64) {
            Vector v = load(text.s + at);
            uint64_t newlines = equal(v, '\n');
            uint64_t ends = equal(v, (unsigned char)separator) | newlines;

            uint32_t count = (uint32_t)__builtin_popcountll(ends);
            if (!one_column || ends) {
                list_bits(start, ends, at + 1);
                line = one_column && ends == newlines ? count_up(line, count, fields)
                                                      : list_lines(line, newlines, ends, fields);
                start += count;
                fields += count;
            }

            uint64_t starts = ends << 1 | carry.at_start;
            carry.at_start = ends >> 63;
            if (!((unusual(v) & ~ends) | carry.continued))
                continue;
            uint64_t nulls = starts & equal(v, 'N') >> 1 & ends >> 2;
            uint64_t odd = (controls(v) & ~ends) | (equal(v, '\\') & ~nulls);
            if (from(v, 0x80) | carry.continued)
                odd |= doubtful_utf8(v, &carry) | (starts & equal(v, 0xef)); /* a BOM? */
            for (; __builtin_expect(odd != 0, 0); odd &= odd - 1)
                if (!is_late_null(text.s + at, starts, __builtin_ctzll(odd), separator))
                    *ARRAY_PUSH(&marks->odd) = at + (uint32_t)__builtin_ctzll(odd);
        }
        marks->starts.n = (size_t)(start - marks->starts.item);
        marks->lines.n = (size_t)(line - marks->lines.item);
    }
    /* The last vector went past the text. */
    drop_from(&marks->starts, text.n + 1);
    drop_from(&marks->lines, marks->starts.n);
    drop_from(&marks->odd, text.n);
    *ARRAY_PUSH(&marks->odd) = UINT32_MAX;
}

static void list_stops(uint32_t *stops, Str text)
{
    for (uint32_t at = 0; at < text.n; at += 64) {
        Vector v = load(text.s + at);
        uint64_t inside = text.n - at < 64 ? (UINT64_C(1) << (text.n - at)) - 1 : UINT64_MAX;
        uint64_t bits = (equal(v, '"') | equal(v, '\\') | controls(v)) & inside;
        list_bits(stops, bits, at);
        stops += __builtin_popcountll(bits);
    }
    *stops = (uint32_t)text.n;
}

/* xxHash takes its vectors from the options that this file is compiled with. */
static void digest(Digest *state, Str bytes)
{
    XXH3_64bits_update((XXH3_state_t *)state, bytes.s, bytes.n);
}
