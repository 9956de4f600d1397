#include "values/mask.h"

#include "bytes/file.h"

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

void put_masked(Buf *out, const Mask *mask, Str value)
{
    uint8_t hash[16];
    struct hmac_sha256_ctx state = mask->keyed;
    hmac_sha256_update(&state, value.n, (const uint8_t *)value.s);
    hmac_sha256_digest(&state, sizeof hash, hash);
    char *text = buf_push(out, 2 * sizeof hash);
    for (size_t i = 0; i < sizeof hash; i++) {
        *text++ = "0123456789ABCDEF"[hash[i] >> 4];
        *text++ = "0123456789ABCDEF"[hash[i] & 15];
    }
}

void put_fingerprint(Buf *out, const char *key_file)
{
    Mask mask;
    mask_open(&mask, key_file);
    put_masked(out, &mask, STR("pipehouse"));
}
