/* Hashes, and text or numbers in other codes. Bytes are those of UTF-8. */
#include <ctype.h>
#include <nettle/base16.h>
#include <nettle/base64.h>
#include <nettle/nettle-meta.h>
#include <nettle/sha2.h>
#include <sys/random.h>
#include <zlib.h>

#include "expr/casts.h"
#include "values/characters.h"

static void put_hex(Buf *out, Str bytes)
{
    base16_encode_update(buf_push(out, 2 * bytes.n), bytes.n, (const uint8_t *)bytes.s);
}

static bool evaluate_digest(const Node *node, Frame *frame, Value *result)
{
    const struct nettle_hash *hash = node->data;
    struct sha512_ctx state; /* the largest */
    uint8_t digest[SHA512_DIGEST_SIZE];
    if (!evaluate_arg(node, 0, frame, result))
        return false;
    hash->init(&state);
    hash->update(&state, result->text.n, (const uint8_t *)result->text.s);
    hash->digest(&state, hash->digest_size, digest);
    put_hex(empty_text(node, frame), (Str){(char *)digest, hash->digest_size});
    return give_text(node, frame, result);
}

/* The variant is the number of bits, or 0 if an argument gives it. */
static void prepare_digest(Program *program, Node *node)
{
    static const struct nettle_hash *const HASHES[] = {
        &nettle_md5, &nettle_sha1, &nettle_sha224, &nettle_sha256, &nettle_sha384, &nettle_sha512};
    const Node *last = node->args.item[node->args.n - 1];
    int64_t bits = node->variant;
    if (node->args.n == 2 && is_constant(last))
        bits = last->constant.whole ? last->constant.whole : 256;
    for (size_t i = 0; i < COUNT(HASHES); i++)
        if (HASHES[i]->digest_size * INT64_C(8) == bits && (node->variant || bits >= 224))
            node->data = HASHES[i];
    if (!node->data)
        refuse(program, last->source, "sha2 takes 224, 256, 384 or 512 bits");
}

static bool evaluate_crc32(const Node *node, Frame *frame, Value *result)
{
    return evaluate_arg(node, 0, frame, result) &&
           give_integer(result, (int64_t)crc32_z(0, (const Bytef *)result->text.s, result->text.n));
}

static uint32_t hash_code(const Node *node, const Value *value)
{
    if (node->type == TRUTH)
        return value->truth;
    if (node->type == DATE)
        return (uint32_t)instant_day(value->time);
    if (node->type == NUMBER) {
        uint64_t bits = (uint64_t)value->number.units;
        return (uint32_t)(type_of(node)->kind == HIVE_BIGINT ? bits ^ bits >> 32 : bits);
    }
    uint32_t code = 0;
    for (size_t i = 0; i < value->text.n; i++)
        code = (uint32_t)(31 * (int64_t)code + (signed char)value->text.s[i]);
    return code;
}

static bool evaluate_hash(const Node *node, Frame *frame, Value *result)
{
    uint32_t code = 0;
    for (size_t i = 0; i < node->args.n; i++) {
        code *= 31;
        if (evaluate_arg(node, i, frame, result))
            code += hash_code(node->args.item[i], result);
    }
    return give_integer(result, (int32_t)code);
}

static void prepare_hash(Program *program, Node *node)
{
    ARRAY_EACH (arg, &node->args) {
        const HiveType *type = type_of(*arg);
        bool own_code = hive_is_integer(type) || (*arg)->type == TRUTH || (*arg)->type == DATE;
        *arg = cast_node(program, (*arg)->source, *arg, own_code ? type : hive_type(HIVE_STRING));
    }
}

static bool evaluate_uuid(const Node *node, Frame *frame, Value *result)
{
    unsigned char bytes[16];
    if (getrandom(bytes, sizeof bytes, 0) < 0)
        die_errno("cannot get random numbers");
    bytes[6] = (bytes[6] & 0x0f) | 0x40; /* the version */
    bytes[8] = (bytes[8] & 0x3f) | 0x80; /* the variant */
    Buf *text = empty_text(node, frame);
    for (size_t i = 0; i < sizeof bytes; i++) {
        if (i == 4 || i == 6 || i == 8 || i == 10)
            buf_putc(text, '-');
        put_hex(text, BYTES(bytes[i]));
    }
    return give_text(node, frame, result);
}

/* ---- Bytes as text. */

static bool evaluate_hex(const Node *node, Frame *frame, Value *result)
{
    if (!evaluate_arg(node, 0, frame, result))
        return false;
    Buf *text = empty_text(node, frame);
    put_hex(text, result->text);
    for (size_t i = 0; i < text->n; i++)
        text->s[i] = (char)toupper(text->s[i]);
    return give_text(node, frame, result);
}

static bool evaluate_base64(const Node *node, Frame *frame, Value *result)
{
    if (!evaluate_arg(node, 0, frame, result))
        return false;
    Str bytes = result->text;
    base64_encode_raw(buf_push(empty_text(node, frame), BASE64_ENCODE_RAW_LENGTH(bytes.n)), bytes.n,
                      (const uint8_t *)bytes.s);
    return give_text(node, frame, result);
}

/* The variant is the base: 16 or 64. */
static bool evaluate_decoded(const Node *node, Frame *frame, Value *result)
{
    if (!evaluate_arg(node, 0, frame, result))
        return false;
    Str code = result->text;
    Buf *text = empty_text(node, frame);
    uint8_t *room = (uint8_t *)buf_room(text, code.n + 1);
    bool valid;
    if (node->variant == 16) {
        struct base16_decode_ctx state;
        base16_decode_init(&state);
        if (code.n % 2)
            base16_decode_single(&state, room, '0');
        valid = base16_decode_update(&state, &text->n, room, code.n, code.s);
    } else {
        struct base64_decode_ctx state;
        base64_decode_init(&state);
        valid = base64_decode_update(&state, &text->n, room, code.n, code.s);
    }
    if (!valid || !utf8_valid(buf_str(text)))
        return fault(frame, node->args.item[0], "does not decode to UTF-8 text", code);
    return give_text(node, frame, result);
}

static void prepare_charset(Program *program, Node *node)
{
    Str name = constant_text(program, node->args.item[1], "a character set");
    if (!is_word(name, "UTF-8") && !is_word(name, "UTF8"))
        refuse(program, node->args.item[1]->source, "all text is UTF-8, so only 'UTF-8' is taken");
}

static bool evaluate_ascii(const Node *node, Frame *frame, Value *result)
{
    return evaluate_arg(node, 0, frame, result) &&
           give_integer(result, result->text.n ? first_code_point(result->text) : 0);
}

static bool evaluate_chr(const Node *node, Frame *frame, Value *result)
{
    if (!evaluate_arg(node, 0, frame, result))
        return false;
    Buf *text = empty_text(node, frame);
    if (result->whole >= 0)
        put_character(text, (uint32_t)result->whole % 256);
    return give_text(node, frame, result);
}

/* ---- Numbers of 64 bits in other bases. */

static void put_in_base(Buf *out, uint64_t number, uint64_t base)
{
    if (number >= base)
        put_in_base(out, number / base, base);
    buf_putc(out, "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"[number % base]);
}

/* The variant is the base. */
static bool evaluate_in_base(const Node *node, Frame *frame, Value *result)
{
    if (!evaluate_arg(node, 0, frame, result))
        return false;
    put_in_base(empty_text(node, frame), (uint64_t)result->number.units, (uint64_t)node->variant);
    return give_text(node, frame, result);
}

static void prepare_in_base(Program *program, Node *node)
{
    Node **arg = node->args.item;
    bool of_text = node->variant == 16 && !is_number(arg[0]->type);
    if (of_text)
        node->evaluate = evaluate_hex;
    *arg = cast_node(program, node->source, *arg, hive_type(of_text ? HIVE_STRING : HIVE_BIGINT));
}

/* It reads as far as there are digits. Too large a number is the largest. */
static uint64_t read_in_base(Str text, uint64_t base)
{
    uint64_t number = 0;
    for (size_t i = 0; i < text.n && isalnum((unsigned char)text.s[i]); i++) {
        int digit = is_digit(text.s[i]) ? text.s[i] - '0' : tolower(text.s[i]) - 'a' + 10;
        if ((uint64_t)digit >= base)
            break;
        if (__builtin_mul_overflow(number, base, &number) ||
            __builtin_add_overflow(number, digit, &number))
            return UINT64_MAX;
    }
    return number;
}

/* The result has a sign only if its base has. */
static bool evaluate_conv(const Node *node, Frame *frame, Value *result)
{
    Value arg[3] = {0};
    if (!evaluate_args(node, frame, arg))
        return false;
    Str digits = str_trim(arg[0].text);
    int64_t from = arg[1].whole, to = GREATER(arg[2].whole, -arg[2].whole);
    if (!digits.n || from < 2 || from > 36 || to < 2 || to > 36)
        return false;
    bool negative = digits.s[0] == '-';
    uint64_t number = read_in_base(str_after(digits, negative), (uint64_t)from);
    if (negative)
        number = -number;
    Buf *text = empty_text(node, frame);
    if (arg[2].whole < 0 && number > INT64_MAX) {
        buf_putc(text, '-');
        number = -number;
    }
    put_in_base(text, number, (uint64_t)to);
    return give_text(node, frame, result);
}

/* clang-format off */
const Function CODE_FUNCTIONS[] = {
    {"md5",      1, 1,    {TEXT},               TEXT,   evaluate_digest, 128, prepare_digest},
    {"sha1",     1, 1,    {TEXT},               TEXT,   evaluate_digest, 160, prepare_digest},
    {"sha2",     2, 2,    {TEXT, WHOLE},        TEXT,   evaluate_digest, 0, prepare_digest},
    {"crc32",    1, 1,    {TEXT},               NUMBER, .evaluate = evaluate_crc32},
    {"hash",     1, MANY, {ANY},                NUMBER, evaluate_hash, 0, prepare_hash},
    {"uuid",     0, 0,    {ANY},                TEXT,   evaluate_uuid, 0, prepare_varying},
    {"hex",      1, 1,    {ANY},                TEXT,   evaluate_in_base, 16, prepare_in_base},
    {"bin",      1, 1,    {ANY},                TEXT,   evaluate_in_base, 2, prepare_in_base},
    {"conv",     3, 3,    {TEXT, WHOLE, WHOLE}, TEXT,   .evaluate = evaluate_conv},
    {"base64",   1, 1,    {TEXT},               TEXT,   .evaluate = evaluate_base64},
    {"unhex",    1, 1,    {TEXT},               TEXT,   evaluate_decoded, .variant = 16},
    {"unbase64", 1, 1,    {TEXT},               TEXT,   evaluate_decoded, .variant = 64},
    {"encode",   2, 2,    {TEXT, TEXT},         TEXT,   evaluate_first, 0, prepare_charset},
    {"decode",   2, 2,    {TEXT, TEXT},         TEXT,   evaluate_first, 0, prepare_charset},
    {"ascii",    1, 1,    {TEXT},               NUMBER, .evaluate = evaluate_ascii},
    {"chr",      1, 1,    {WHOLE},              TEXT,   .evaluate = evaluate_chr},
    {0},
};
/* clang-format on */
