#include "warehouse/alias.h"

#include "bytes/hash.h"
#include "system/file.h"
#include "warehouse/publish.h"

static struct stat status_of(const char *path)
{
    struct stat status;
    if (stat(path, &status))
        die_errno("%s", path);
    return status;
}

static Str identity_of(const Partition *raw, const char *path, const struct stat *status)
{
    return str(compose("%016jx %jd %ju", (uintmax_t)hash_str(str(path + strlen(raw->folder))),
                       (intmax_t)status->st_size, (uintmax_t)modified_at(status)));
}

Str read_aliases(const Partition *raw)
{
    return manifest_read(partition_state_path(raw, "aliases")).text;
}

RawFacts raw_facts(const Partition *raw, Str aliases, const char *path)
{
    struct stat status = status_of(path);
    /* ctime gives away a file that was delivered under an old mtime. */
    RawFacts facts = {(uint64_t)status.st_size,
                      {status.st_mtim.tv_sec, status.st_mtim.tv_nsec, status.st_ctim.tv_sec,
                       status.st_ctim.tv_nsec}};
    Str words;
    if (aliases.n && has_line(aliases, "alias", identity_of(raw, path, &status), &words)) {
        facts.bytes = next_count(&words);
        for (size_t i = 0; i < COUNT(facts.times); i++)
            facts.times[i] = (int64_t)next_hash(&words);
    }
    return facts;
}

void put_alias(Buf *lines, const Partition *raw, const char *path, const char *copy)
{
    struct stat status = status_of(copy);
    RawFacts facts = raw_facts(raw, read_aliases(raw), path);
    buf_printf(lines, "alias\t%.*s\t%ju", SHOW(identity_of(raw, path, &status)),
               (uintmax_t)facts.bytes);
    for (size_t i = 0; i < COUNT(facts.times); i++)
        buf_printf(lines, "\t%jx", (uintmax_t)facts.times[i]);
    buf_putc(lines, '\n');
}

/* The old ones stay, since the files may never be replaced. */
void add_aliases(const Partition *raw, Str lines)
{
    const char *path = partition_state_path(raw, "aliases");
    Buf text = {0};
    buf_put(&text, lines);
    read_file(&text, path);
    publish_text(path, buf_str(&text));
    buf_free(&text);
}
