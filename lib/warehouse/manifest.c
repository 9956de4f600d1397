#include "warehouse/manifest.h"

#include <stdlib.h>

#include "bytes/digest.h"
#include "bytes/hash.h"
#include "packed/source.h"
#include "system/file.h"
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

/* Packed parts are known by their text. Earlier releases knew lzop files by their bytes. */
static const char *kind_of_parts(Str text)
{
    Str words;
    return next_line_of(&text, "text", &words) ? "text" : "file";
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
    const char *kind = kind_of_parts(manifest.text);
    for (Str text = manifest.text, words; next_line_of(&text, kind, &words);) {
        if (!str_starts(words, STR("part")))
            continue;
        next_word(&words);
        manifest.parts_bytes += next_count(&words);
    }
    Str text = manifest.text, words;
    bool is_rewritten = next_line_of(&text, "was", &words);
    manifest.parts_hash = is_rewritten ? next_hash(&words) : hash_of_parts(manifest.text);
    return manifest;
}

uint64_t hash_of_parts(Str text)
{
    uint64_t hash = 0;
    const char *kind = kind_of_parts(text);
    for (Str words; next_line_of(&text, kind, &words);)
        if (str_starts(words, STR("part")))
            hash = XXH3_64bits_withSeed(words.s, words.n, hash);
    return hash;
}

uint64_t manifest_hash(const Manifest *manifest)
{
    Str text = manifest->text, words = STR("");
    if (next_line_of(&text, "was", &words))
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

static void add_contents(Contents *contents, Digest *digest, Str bytes, bool *line_is_open)
{
    digest_add(digest, bytes);
    contents->bytes += bytes.n;
    for (Str line; bytes.n && str_cut(&bytes, '\n', &line); *line_is_open = !bytes.s)
        contents->lines += !*line_is_open;
}

Contents read_contents(const char *path)
{
    static char block[256 << 10];
    Contents contents = {0};
    Digest *digest = digest_new();
    bool line_is_open = false;
    Stream stream;
    stream_open(&stream, path);
    for (size_t n; (n = stream_read(&stream, block, sizeof block));)
        add_contents(&contents, digest, (Str){block, n}, &line_is_open);
    stream_close(&stream);
    contents.hash = digest_end(digest);
    return contents;
}

Contents read_unpacked(const char *path)
{
    Contents contents = {0};
    Digest *digest = digest_new();
    bool line_is_open = false;
    Source *source = source_open(path);
    Chunk chunk = {0};
    for (; !chunk.last; chunk.text.n = 0) {
        source_read(source, &chunk);
        add_contents(&contents, digest, buf_str(&chunk.text), &line_is_open);
    }
    source_close(source);
    chunk_free(&chunk);
    contents.hash = digest_end(digest);
    return contents;
}

void put_file_line(Buf *manifest, const char *kind, const char *path, Contents contents)
{
    buf_printf(manifest, "%s\t%s\t%ju\t%016jx\n", kind, basename(path), (uintmax_t)contents.bytes,
               (uintmax_t)contents.hash);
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
