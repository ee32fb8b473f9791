/* The least that a tally of five cards can cost: the standard shuffle and a count, in one loop. */
#include <stdio.h>
#include <stdlib.h>

#include "xoshiro.h"

enum { CARDS = 5, KEYS = 5 * 5 * 5 * 5 * 5 };

int main(int argc, char **argv)
{
    static long counts[KEYS];
    xoshiro_t rng = xoshiro_from_seed(1);
    for (long left = argc > 1 ? atol(argv[1]) : 0; left > 0; left--) {
        int hand[CARDS] = {0, 1, 2, 3, 4};
        for (int i = CARDS - 1; i > 0; i--) {
            int j = (int)xoshiro_below(&rng, (uint64_t)i + 1);
            int card = hand[i];
            hand[i] = hand[j];
            hand[j] = card;
        }
        int key = 0;
        for (int i = 0; i < CARDS; i++) {
            key = key * CARDS + hand[i];
        }
        counts[key]++;
    }
    for (int key = 0; key < KEYS; key++) {
        if (counts[key] > 0) {
            printf("%ld\n", counts[key]);
        }
    }
    return 0;
}
