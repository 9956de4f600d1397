#include "ids.h"

#include "system/file.h"
#include "warehouse/manifest.h"
#include "warehouse/publish.h"
#include "warehouse/secret.h"
#include "warehouse/settings.h"

/* The secret also rounds counts. With this before them, ids never hash as a cell does. */
#define PURPOSE "erased\n"

static const char *list_path(void)
{
    return compose("%s/.state/erased", setting("WAREHOUSE"));
}

Ids *ids_new(void)
{
    Ids *ids = keep_zeroed(sizeof *ids);
    Buf word = {0};
    mask_open(&ids->mask, secret_path());
    hmac_sha256_update(&ids->mask.keyed, strlen(PURPOSE), (const uint8_t *)PURPOSE);
    put_masked(&word, &ids->mask, STR("\nseed"));
    ids->seed = hash_str(buf_str(&word));
    buf_free(&word);
    return ids;
}

static size_t tag_of(const Ids *ids, Str id)
{
    return XXH3_64bits_withSeed(id.s, id.n, ids->seed) >> (64 - ID_TAG_BITS);
}

/* Its length, its tag and its hash. It lasts until the next call. */
static Str entry_of(const Ids *ids, Str id)
{
    static Buf entry;
    entry.n = 0;
    buf_printf(&entry, "%zu\t%zu\t", id.n, tag_of(ids, id));
    put_masked(&entry, &ids->mask, id);
    return buf_str(&entry);
}

static void add_entry(Ids *ids, Str entry)
{
    table_add(&ids->entries, hash_str(entry), 0, entry, STR(""));
    size_t length = next_count(&entry) % (LONGEST_ID + 1);
    size_t tag = next_count(&entry) % (1 << ID_TAG_BITS);
    ids->lengths[length] = true;
    ids->longest = GREATER(ids->longest, length);
    ids->tags[tag / 8] |= (uint8_t)(1 << tag % 8);
}

void ids_add(Ids *ids, Str id)
{
    add_entry(ids, entry_of(ids, id));
}

bool ids_have(const Ids *ids, Str id)
{
    if (id.n > LONGEST_ID || !ids->lengths[id.n])
        return false;
    size_t tag = tag_of(ids, id);
    if (!(ids->tags[tag / 8] >> tag % 8 & 1))
        return false;
    Str entry = entry_of(ids, id);
    return table_find(&ids->entries, hash_str(entry), entry) != NULL;
}

/* It tells whether the secret is still the one that the list was made with. */
static const char *first_line(const Ids *ids)
{
    return compose("secret\t%.*s\n", SHOW(entry_of(ids, STR(""))));
}

static Ids *read_list(void)
{
    if (!path_exists(list_path()))
        return NULL;
    Ids *ids = ids_new();
    Manifest list = manifest_read(list_path());
    if (!list.intact || !str_starts(list.text, str(first_line(ids))))
        die("%s is damaged, or .state/secret is not the one that it was made with, so erased people "
            "would come back. Restore both from a backup, or delete the list and erase them again",
            list_path());
    for (Str text = list.text, entry; next_line_of(&text, "id", &entry);)
        add_entry(ids, entry);
    return ids;
}

const Ids *erased_ids(void)
{
    static const Ids *erased;
    if (!erased)
        erased = read_list();
    return erased;
}

void remember_erased(const Ids *ids)
{
    Ids *all = read_list();
    if (!all)
        all = ids_new();
    EACH_RECORD (entry, &ids->entries.records)
        add_entry(all, record_key(entry));
    Buf text = {0};
    buf_printf(&text, "%sformat\t%d\n", first_line(all), MANIFEST_FORMAT);
    EACH_RECORD (entry, &all->entries.records)
        buf_printf(&text, "id\t%.*s\n", SHOW(record_key(entry)));
    manifest_seal(&text);
    publish_text(list_path(), buf_str(&text));
    buf_free(&text);
}
