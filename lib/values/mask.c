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

/* Eight digits, worked out side by side in the bytes of one word. */
static void store_hex(char *to, uint32_t number)
{
    const uint64_t ones = 0x0101010101010101;
    uint64_t digits = number;
    digits = (digits | digits << 16) & 0x0000ffff0000ffff;
    digits = (digits | digits << 8) & 0x00ff00ff00ff00ff;
    digits = (digits | digits << 4) & 15 * ones;
    uint64_t letters = (digits + 6 * ones) >> 4 & ones;
    store_be64(to, digits + '0' * ones + ('A' - '9' - 1) * letters);
}

static void store_masked(char *to, const Mask *mask, Str value)
{
    uint8_t hash[MASKED_LENGTH / 2];
    struct hmac_sha256_ctx state = mask->keyed;
    hmac_sha256_update(&state, value.n, (const uint8_t *)value.s);
    hmac_sha256_digest(&state, sizeof hash, hash);
    for (size_t i = 0; i < sizeof hash; i += 4)
        store_hex(to + 2 * i, load_be32(hash + i));
}

void put_masked(Buf *out, const Mask *mask, Str value)
{
    store_masked(buf_push(out, MASKED_LENGTH), mask, value);
}

void mask_all(const Mask *mask, Str *values, size_t n, char *room)
{
    uint32_t hashes[HMAC_LANES][8];
    bool in_lanes = false;
    for (size_t i = 0; i < n; i++, room += MASKED_LENGTH) {
        size_t lane = i % HMAC_LANES;
        if (lane == 0)
            in_lanes = i + HMAC_LANES <= n && hmac_lanes(&mask->keyed, values + i, hashes);
        if (in_lanes)
            for (size_t k = 0; k < MASKED_LENGTH / 8; k++)
                store_hex(room + 8 * k, hashes[lane][k]);
        else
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
