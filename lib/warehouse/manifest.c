#include "warehouse/manifest.h"

#include <stdlib.h>

#include "bytes/digest.h"
#include "bytes/file.h"
#include "bytes/hash.h"
#include "bytes/stream.h"
#include "values/decimal.h"

#define SEAL "checksum\t%016jx\n"

void manifest_seal(Buf *text)
{
    buf_printf(text, SEAL, (uintmax_t)hash_str(buf_str(text)));
}

static bool is_sealed(Str text)
{
    const size_t seal = strlen("checksum\t0123456789abcdef\n");
    if (text.n <= seal)
        return false;
    Str body = {text.s, text.n - seal};
    return str_ends(text, str(compose(SEAL, (uintmax_t)hash_str(body))));
}

Manifest manifest_read(const char *path)
{
    static Buf file;
    file.n = 0;
    if (!read_file(&file, path))
        return (Manifest){0};
    Manifest manifest = {{keep(buf_str(&file)), file.n}, .intact = is_sealed(buf_str(&file))};
    if (manifest_count(&manifest, "format") > MANIFEST_FORMAT)
        die("%s was written by a later release of pipehouse", path);
    for (Str text = manifest.text, words; next_line_of(&text, "file", &words);) {
        if (!str_starts(words, STR("part")))
            continue;
        next_word(&words);
        manifest.parts_bytes += next_count(&words);
    }
    Str text = manifest.text, words;
    bool is_erased = next_line_of(&text, "erased", &words);
    manifest.parts_hash = is_erased ? next_hash(&words) : hash_of_parts(manifest.text);
    return manifest;
}

uint64_t hash_of_parts(Str text)
{
    uint64_t hash = 0;
    for (Str words; next_line_of(&text, "file", &words);)
        if (str_starts(words, STR("part")))
            hash = XXH3_64bits_withSeed(words.s, words.n, hash);
    return hash;
}

uint64_t manifest_hash(const Manifest *manifest)
{
    Str text = manifest->text, words = STR("");
    if (next_line_of(&text, "erased", &words))
        next_word(&words);
    uint64_t before = next_hash(&words);
    return before ? before : hash_str(manifest->text);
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

uint64_t next_hash(Str *words)
{
    Str word = next_word(words);
    return word.n ? strtoull(word.s, NULL, 16) : 0;
}

bool next_line_of(Str *text, const char *kind, Str *words)
{
    Str name = str(kind), line;
    while (str_cut(text, '\n', &line)) {
        if (line.n > name.n && line.s[name.n] == '\t' && str_starts(line, name)) {
            *words = str_after(line, name.n + 1);
            return true;
        }
    }
    return false;
}

bool has_line(Str text, const char *kind, Str first_word, Str *rest)
{
    while (next_line_of(&text, kind, rest))
        if (str_equal(next_word(rest), first_word))
            return true;
    return false;
}

bool next_warning(Str *text, Str *what, uint64_t *count)
{
    for (Str words; next_line_of(text, "note", &words);) {
        next_word(&words);
        *what = next_word(&words);
        *count = next_count(&words);
        if (*count && str_starts(*what, STR("warning: ")))
            return true;
    }
    return false;
}

uint64_t manifest_count(const Manifest *manifest, const char *kind)
{
    Str text = manifest->text, words;
    return next_line_of(&text, kind, &words) ? next_count(&words) : 0;
}

bool manifest_has_data(const Manifest *manifest)
{
    Str all = manifest->text, text = all, words;
    return all.n && (next_line_of(&text, "raw", &words) || !next_line_of(&all, "source", &words));
}

Contents read_contents(const char *path)
{
    static char block[256 << 10];
    Contents contents = {0};
    Digest *digest = digest_new();
    Stream stream;
    stream_open(&stream, path);
    bool line_is_open = false;
    for (size_t n; (n = stream_read(&stream, block, sizeof block)); contents.bytes += n) {
        line_is_open = block[n - 1] != '\n';
        digest_add(digest, (Str){block, n});
        for (const char *p = block; (p = memchr(p, '\n', (size_t)(block + n - p))); p++)
            contents.lines++;
    }
    stream_close(&stream);
    contents.lines += line_is_open;
    contents.hash = digest_end(digest);
    return contents;
}

bool next_listed_file(Str *text, ListedFile *file)
{
    Str words;
    if (!next_line_of(text, "file", &words))
        return false;
    file->name = next_word(&words);
    file->bytes = next_count(&words);
    file->hash = next_hash(&words);
    return true;
}

const char *find_file_fault(const char *folder, ListedFile file)
{
    const char *path = compose("%s/%.*s", folder, SHOW(file.name));
    if (!path_exists(path))
        return "is missing";
    Contents contents = read_contents(path);
    bool same = contents.bytes == file.bytes && contents.hash == file.hash;
    return same ? NULL : "is damaged or was edited";
}

bool is_stray(const Manifest *manifest, Str name)
{
    Str words;
    return is_data_name(name) && !has_line(manifest->text, "file", name, &words);
}
