#include "repack.h"

#include "parts.h"
#include "rewrite.h"
#include "share.h"
#include "system/file.h"
#include "warehouse/settings.h"

static bool is_plain_part(Str name)
{
    return str_starts(name, STR("part")) && str_ends(name, STR(".tsv"));
}

bool has_plain_parts(const Partition *partition)
{
    ListedFile file;
    for (Str text = partition->manifest.text; next_listed_file(&text, &file);)
        if (is_plain_part(file.name))
            return true;
    return false;
}

static void list_new_file(Buf *manifest, const char *path, const char *plain)
{
    copy_rights(plain, path, 0);
    put_file_line(manifest, "file", path, read_contents(path));
}

/* A warehouse that is stored with lzo is read by a Hadoop that has that codec. */
static void pack_listed(Buf *manifest, const char *plain, const char *staged)
{
    Packing packing = setting_is("COMPRESS", "lzo") ? PACKING_LZOP : PACKING_ZSTD;
    const char *path = compose("%s%s%s", staged, strrchr(plain, '/'), packing_ending(packing));
    pack_file(plain, path, packing, whole_share().threads);
    list_new_file(manifest, path, plain);
    if (index_part(path))
        list_new_file(manifest, compose("%s.index", path), plain);
}

void pack_partition(const Partition *partition)
{
    const char *staged = compose("%s/.tmp/packed", setting("WAREHOUSE"));
    Buf manifest = {0};
    Names packed = {0}, files = {0}, others = {0};
    make_parents(compose("%s/", staged));
    for (Str rest = partition->manifest.text, line; next_lasting_line(&rest, &line);) {
        Str words = line, kind = next_word(&words), facts = words, name = next_word(&words);
        if (!str_equal(kind, STR("file")) || !is_plain_part(name)) {
            buf_printf(&manifest, "%.*s\n", SHOW(line));
            continue;
        }
        const char *plain = compose("%s/%.*s", partition->folder, SHOW(name));
        buf_printf(&manifest, "text\t%.*s\n", SHOW(facts));
        pack_listed(&manifest, plain, staged);
        names_add(&packed, str(plain));
    }
    seal_rewritten(&manifest, &partition->manifest);
    list_all_files(&files, partition->folder);
    for (size_t i = 0; i < files.n; i++)
        if (names_find(&packed, str(files.name[i])) == NOT_FOUND)
            names_add(&others, str(files.name[i]));
    publish_rewritten(partition, partition->folder, staged, &others, buf_str(&manifest), 0);
    remove_tree(staged);
    names_free(&others);
    names_free(&files);
    names_free(&packed);
    buf_free(&manifest);
}
