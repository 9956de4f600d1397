#include "manifest.h"

#include <stdlib.h>

#include "bytes/digest.h"
#include "bytes/file.h"
#include "bytes/hash.h"
#include "bytes/stream.h"
#include "values/decimal.h"

void manifest_seal(Buf *text)
{
    buf_printf(text, "checksum\t%016jx\n", (uintmax_t)hash_str(buf_str(text)));
}

void manifest_read(Manifest *manifest, const char *folder)
{
    const size_t seal = strlen("checksum\t0123456789abcdef\n");
    char *path = format("%s/_manifest", folder);
    Buf file = {0};
    read_file(&file, path);
    buf_put(&manifest->text, buf_str(&file)); /* without the room to spare: there may be many */
    if (file.n > seal) {
        file.n -= seal;
        manifest_seal(&file);
        manifest->intact = str_equal(buf_str(&file), buf_str(&manifest->text));
    }
    if (manifest_count(manifest, "format") > MANIFEST_FORMAT)
        die("%s was written by a later release of pipehouse", path);
    buf_free(&file);
    free(path);
}

Str next_word(Str *words)
{
    Str word;
    return str_cut(words, '\t', &word) ? word : STR("");
}

uint64_t next_count(Str *words)
{
    uint64_t count;
    return whole_parse(next_word(words), &count) ? count : 0;
}

bool next_line_of(Str *text, const char *kind, Str *words)
{
    while (str_cut(text, '\n', words))
        if (str_equal(next_word(words), str(kind)) && words->s)
            return true;
    return false;
}

uint64_t manifest_count(const Manifest *manifest, const char *kind)
{
    Str text = buf_str(&manifest->text), words;
    return next_line_of(&text, kind, &words) ? next_count(&words) : 0;
}

uint64_t manifest_content_hash(const Manifest *manifest)
{
    uint64_t hash = 0;
    for (Str text = buf_str(&manifest->text), words; next_line_of(&text, "file", &words);)
        if (str_starts(words, STR("part")))
            hash = XXH3_64bits_withSeed(words.s, words.n, hash);
    return hash;
}

bool manifest_has_data(const Manifest *manifest)
{
    Str all = buf_str(&manifest->text), text = all, words;
    return all.n && (next_line_of(&text, "raw", &words) || !next_line_of(&all, "source", &words));
}

Contents read_contents(const char *path)
{
    static char block[256 << 10];
    Contents contents = {0};
    Digest *digest = digest_new();
    Stream stream;
    stream_open(&stream, path);
    for (size_t n; (n = stream_read(&stream, block, sizeof block)); contents.bytes += n) {
        digest_add(digest, (Str){block, n});
        for (const char *p = block; (p = memchr(p, '\n', (size_t)(block + n - p))); p++)
            contents.lines++;
    }
    stream_close(&stream);
    contents.hash = digest_end(digest);
    return contents;
}
