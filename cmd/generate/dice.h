/* Repeatable random numbers. Dice are seeded with what they decide about, such as a person and a
 * day. The same seed gives the same numbers again, so nothing has to be remembered. */
#pragma once

#include "bytes/str.h"

typedef struct {
    uint64_t state;
} Dice;

/* SplitMix64. */
static inline uint64_t roll(Dice *dice)
{
    uint64_t z = dice->state += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
}

/* New dice for one topic. The parent is not changed. */
static inline Dice dice_for(Dice parent, int64_t topic)
{
    parent.state ^= (uint64_t)topic * 0xd1342543de82ef95;
    return (Dice){roll(&parent)};
}

static inline int below(Dice *dice, int n)
{
    return (int)((roll(dice) >> 32) * (uint64_t)n >> 32);
}

static inline int between(Dice *dice, int least, int most)
{
    return least + below(dice, most - least + 1);
}

static inline bool chance(Dice *dice, int percent)
{
    return below(dice, 100) < percent;
}

/* Below n, and the lower the likelier. */
static inline int favourite(Dice *dice, int n)
{
    return below(dice, 1 + below(dice, n));
}

#define ANY(dice, array) (array)[below(dice, COUNT(array))]
#define FAVOURITE(dice, array) (array)[favourite(dice, COUNT(array))]
