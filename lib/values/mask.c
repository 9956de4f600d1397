#include "values/mask.h"

#include "system/file.h"
#include "values/hmac_lanes.h"

void mask_open(Mask *mask, const char *key_file)
{
    Buf key = {0};
    if (!read_file(&key, key_file))
        die_errno("%s", key_file);
    key.n -= str_ends(buf_str(&key), STR("\n"));
    key.n -= str_ends(buf_str(&key), STR("\r"));
    if (key.n == 0)
        die("%s: the key is empty", key_file);
    hmac_sha256_set_key(&mask->keyed, key.n, (const uint8_t *)key.s);
    buf_free(&key);
}

static void store_masked(char *to, const Mask *mask, Str value)
{
    uint8_t hash[MASKED_LENGTH / 2];
    struct hmac_sha256_ctx state = mask->keyed;
    hmac_sha256_update(&state, value.n, (const uint8_t *)value.s);
    hmac_sha256_digest(&state, sizeof hash, hash);
    for (size_t i = 0; i < sizeof hash; i++) {
        *to++ = "0123456789ABCDEF"[hash[i] >> 4];
        *to++ = "0123456789ABCDEF"[hash[i] & 15];
    }
}

void put_masked(Buf *out, const Mask *mask, Str value)
{
    store_masked(buf_push(out, MASKED_LENGTH), mask, value);
}

void mask_all(const Mask *mask, Str *values, size_t n, char *room)
{
    bool in_lanes = false;
    for (size_t i = 0; i < n; i++, room += MASKED_LENGTH) {
        if (i % HMAC_LANES == 0)
            in_lanes = i + HMAC_LANES <= n && hmac_lanes(&mask->keyed, values + i, room);
        if (!in_lanes)
            store_masked(room, mask, values[i]);
        values[i] = (Str){room, MASKED_LENGTH};
    }
}

void put_fingerprint(Buf *out, const char *key_file)
{
    Mask mask;
    mask_open(&mask, key_file);
    put_masked(out, &mask, STR("pipehouse"));
}
