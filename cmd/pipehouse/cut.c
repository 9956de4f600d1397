#include "cut.h"

#include "bytes/digest.h"
#include "bytes/recode.h"
#include "packed/packer.h"
#include "packed/source.h"
#include "share.h"
#include "system/file.h"

typedef struct {
    const Found *found;
    Cut cut;
    size_t unit;   /* the bytes of a line end: 1, or more in UTF-16 and UTF-32 */
    uint64_t line; /* that is being read */
    size_t next;   /* of the found lines */

    const char *path;
    int fd;
    Buf kept;
    Digest *digest;
    uint64_t bytes;
} Cutter;

static void emit(void *context, Str bytes)
{
    Cutter *cutter = context;
    write_all(cutter->fd, bytes, cutter->path);
    digest_add(cutter->digest, bytes);
    cutter->bytes += bytes.n;
}

static size_t unit_of(const char *encoding)
{
    if (!encoding)
        return 1;
    Recoder recoder;
    Buf characters = {0};
    recode_open(&recoder, encoding);
    recode(&recoder, STR("\0\0\0\0"), true, &characters);
    size_t unit = 4 / GREATER(characters.n, 1);
    recode_close(&recoder);
    buf_free(&characters);
    return unit;
}

/* In either order of bytes. */
static bool is_character(Str unit, char c)
{
    return (unit.s[0] == c && str_span(str_after(unit, 1), 0) == unit.n - 1) ||
           (unit.s[unit.n - 1] == c && str_span(unit, 0) == unit.n - 1);
}

static const char *find_line_end(const Cutter *cutter, Str text)
{
    if (cutter->unit == 1 && !cutter->found->cr_lines)
        return memchr(text.s, '\n', text.n);
    for (Str unit = {text.s, cutter->unit}; unit.s < text.s + text.n; unit.s += unit.n)
        if (is_character(unit, '\n') || (cutter->found->cr_lines && is_character(unit, '\r')))
            return unit.s;
    return NULL;
}

static bool is_at_found_line(const Cutter *cutter)
{
    const Found *found = cutter->found;
    return cutter->next < found->lines.n && found->lines.item[cutter->next] == cutter->line;
}

/* The text has whole units, but may begin and end within a line. */
static void cut_text(Cutter *cutter, Str text)
{
    while (text.n) {
        const char *end = find_line_end(cutter, text);
        Str line = {text.s, end ? (size_t)(end - text.s) + cutter->unit : text.n};
        bool is_found = is_at_found_line(cutter);
        if (!is_found)
            buf_put(&cutter->kept, line);
        else if (end && cutter->cut == CUT_BLANK)
            buf_put(&cutter->kept, (Str){end, cutter->unit});
        cutter->line += end != NULL;
        cutter->next += end && is_found;
        text = str_after(text, line.n);
    }
}

/* The mark that says the order of bytes stays, though the first line may go. */
static size_t length_of_mark(const Cutter *cutter, Str top)
{
    bool is_marked = str_starts(top, STR("\xff\xfe")) || str_starts(top, STR("\xfe\xff")) ||
                     str_starts(top, STR("\0\0\xfe\xff"));
    return is_marked && cutter->unit > 1 ? LESSER(cutter->unit, top.n) : 0;
}

static Packer *open_packer(Packing packing, Cutter *cutter)
{
    if (packing == PACKING_NONE)
        return NULL;
    Packer *packer = packer_open(packing, whole_share().threads, emit, cutter);
    packer_hurry(packer);
    return packer;
}

static void cut_file(Cutter *cutter, const char *path)
{
    enum { CHUNK = 256 << 10 };
    Source *source = source_open(path);
    Packer *packer = open_packer(source_packing(source), cutter);
    Chunk chunk = {0};
    for (bool is_first = true; !chunk.last; is_first = false) {
        source_read(source, &chunk);
        Str text = {buf_str(&chunk.text).s, chunk.text.n - chunk.text.n % cutter->unit};
        size_t mark = is_first ? length_of_mark(cutter, text) : 0;
        cutter->kept.n = 0;
        buf_put(&cutter->kept, (Str){text.s, mark});
        cut_text(cutter, str_after(text, mark));
        buf_drop(&chunk.text, text.n);
        if (packer)
            packer_put(packer, buf_str(&cutter->kept));
        else
            emit(cutter, buf_str(&cutter->kept));
    }
    chunk_free(&chunk);
    source_close(source);
    if (packer)
        packer_close(packer);
}

Contents cut_lines(const Found *found, const char *from, const char *to, Cut cut)
{
    make_parents(to);
    Cutter cutter = {.found = found,
                     .cut = cut,
                     .unit = unit_of(found->encoding),
                     .line = 1,
                     .path = to,
                     .fd = create_file(to),
                     .digest = digest_new()};
    cut_file(&cutter, from);
    close_file(cutter.fd, to);
    buf_free(&cutter.kept);
    return (Contents){.bytes = cutter.bytes, .hash = digest_end(cutter.digest)};
}
