#include "tally.h"

#include <string.h>

#include "shuffle.h"

#define ALWAYS_INLINE inline __attribute__((always_inline))

enum { USUAL_HAND_SIZE = 5 };

size_t count_orders(size_t n_cards)
{
    return n_cards == 0 ? 1 : n_cards * count_orders(n_cards - 1);
}

/* The order's Lehmer code. The cards lie in one array, so their addresses rank them. */
static inline size_t order_index(const deck_t *hand)
{
    size_t index = 0;
    for (size_t i = 0; i < hand->n_cards; i++) {
        index *= hand->n_cards - i;
        for (size_t later = i + 1; later < hand->n_cards; later++) {
            index += hand->cards[later] < hand->cards[i];
        }
    }
    return index;
}

static ALWAYS_INLINE void tally_sized(const deck_t *hand, size_t n_cards, uint64_t shuffles,
                                      uint64_t counts[], below_fn *below, void *source)
{
    card_t cards[TALLY_MAX_CARDS];
    card_t *start[TALLY_MAX_CARDS] = {NULL};
    card_t *order[TALLY_MAX_CARDS];
    deck_t copy = {.cards = order, .n_cards = n_cards};

    for (size_t i = 0; i < n_cards; i++) {
        cards[i] = *hand->cards[i];
        start[i] = &cards[i];
    }
    for (uint64_t done = 0; done < shuffles; done++) {
        /* Shuffling the last result again would hide a bias. */
        memcpy(order, start, sizeof order);
        shuffle_with(&copy, below, source);
        counts[order_index(&copy)]++;
    }
}

static ALWAYS_INLINE void tally_with(const deck_t *hand, uint64_t shuffles, uint64_t counts[],
                                     below_fn *below, void *source)
{
    /* A constant size lets the compiler unroll the loops and turn divisions into products. */
    if (hand->n_cards == USUAL_HAND_SIZE) {
        tally_sized(hand, USUAL_HAND_SIZE, shuffles, counts, below, source);
    } else {
        tally_sized(hand, hand->n_cards, shuffles, counts, below, source);
    }
}

void tally_classic(const deck_t *hand, uint64_t shuffles, uint64_t counts[])
{
    tally_with(hand, shuffles, counts, classic_below, NULL);
}

void tally_standard(const deck_t *hand, uint64_t shuffles, uint64_t counts[], xoshiro_t *rng)
{
    xoshiro_t local = *rng; /* `counts` cannot alias a local, so it stays in registers */
    tally_with(hand, shuffles, counts, standard_below, &local);
    *rng = local;
}
