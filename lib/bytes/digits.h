/* Eight decimal digits at a time, as the bytes of a word; the first digit is the lowest byte. */
#pragma once

#include <endian.h>

#include "bytes/str.h"

/* A byte that was no digit comes out above 9. */
static inline uint64_t digit_word(const char *text)
{
    uint64_t word;
    memcpy(&word, text, sizeof word);
    return le64toh(word) ^ 0x3030303030303030;
}

/* The lowest bit that is set lies in the first byte that was no digit. */
static inline uint64_t other_bytes(uint64_t word)
{
    return ((word + 0x7676767676767676) | word) & 0x8080808080808080;
}

static inline bool eight_digits(const char *text, uint64_t *word)
{
    *word = digit_word(text);
    return other_bytes(*word) == 0;
}

/* The four numbers of two digits, in 16 bits each. */
static inline uint64_t digit_pairs(uint64_t word)
{
    return (word * 10 + (word >> 8)) & 0x00ff00ff00ff00ff;
}

static inline uint64_t digits_value(uint64_t word)
{
    word = digit_pairs(word);
    word = (word * 100 + (word >> 16)) & 0x0000ffff0000ffff;
    return (word * 10000 + (word >> 32)) & 0xffffffff;
}

/* Reads the digits that text begins with, eight at most, and says how many they are. Eight bytes
 * are read, however short the text is. */
static inline size_t leading_digits(Str text, uint64_t *value)
{
    uint64_t word = digit_word(text.s), others = other_bytes(word);
    size_t n = others ? (size_t)__builtin_ctzll(others) / 8 : 8;
    n = LESSER(n, text.n);
    *value = n ? digits_value(word << 8 * (8 - n)) : 0;
    return n;
}

/* The reverse of digit_pairs. */
static inline uint64_t pair_digits(uint64_t pairs)
{
    uint64_t tens = (pairs * 103 >> 10) & 0x000f000f000f000f; /* / 10 */
    return tens | (pairs - tens * 10) << 8;
}

/* The reverse of digits_value, for a number below 10^8. */
static inline uint64_t value_digits(uint64_t number)
{
    uint64_t fours = number / 10000 | (number % 10000) << 32;
    uint64_t high = (fours * 10486 >> 20) & 0x0000007f0000007f; /* / 100 */
    return pair_digits(high | (fours - high * 100) << 16);
}

static inline void put_digit_word(char *text, uint64_t word)
{
    word = htole64(word | 0x3030303030303030);
    memcpy(text, &word, sizeof word);
}

/* Writes a number below 10^8 as eight digits. */
static inline void put_eight_digits(char *text, uint64_t number)
{
    put_digit_word(text, value_digits(number));
}

/* Likewise without leading zeros, and returns how many digits that is. It writes eight bytes. */
static inline size_t put_few_digits(char *text, uint64_t number)
{
    uint64_t word = value_digits(number), last_digit = (uint64_t)1 << 56;
    size_t zeros = (size_t)__builtin_ctzll(word | last_digit) / 8;
    put_digit_word(text, word >> 8 * zeros);
    return 8 - zeros;
}
