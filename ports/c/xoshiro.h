/* The standard generator: xoshiro256** (Blackman and Vigna), seeded by SplitMix64.
 * It is predictable, so not for play with money. Inline, as shuffles spend their time here. */
#ifndef XOSHIRO_H
#define XOSHIRO_H

#include <stdint.h>

enum { XOSHIRO_WORDS = 4 };

typedef struct {
    uint64_t s[XOSHIRO_WORDS];
} xoshiro_t;

static inline xoshiro_t xoshiro_from_seed(uint64_t seed)
{
    xoshiro_t rng;
    for (int i = 0; i < XOSHIRO_WORDS; i++) {
        seed += UINT64_C(0x9E3779B97F4A7C15);
        uint64_t z = (seed ^ (seed >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
        z = (z ^ (z >> 27)) * UINT64_C(0x94D049BB133111EB);
        rng.s[i] = z ^ (z >> 31);
    }
    return rng;
}

static inline uint64_t rotate_left(uint64_t x, int k)
{
    return (x << k) | (x >> (64 - k));
}

static inline uint64_t xoshiro_next(xoshiro_t *rng)
{
    uint64_t *s = rng->s;
    uint64_t output = rotate_left(s[1] * 5, 7) * 9;
    uint64_t t = s[1] << 17;
    s[2] ^= s[0];
    s[3] ^= s[1];
    s[1] ^= s[2];
    s[0] ^= s[3];
    s[2] ^= t;
    s[3] = rotate_left(s[3], 45);
    return output;
}

/* A number from 0 to n - 1, each as likely as the others. n must be at least 2. */
static inline uint64_t xoshiro_below(xoshiro_t *rng, uint64_t n)
{
    int spare_bits = __builtin_clzll(n - 1);
    uint64_t draw;
    do {
        draw = xoshiro_next(rng) >> spare_bits;
    } while (draw >= n);
    return draw;
}

#endif
