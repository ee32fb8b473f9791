/* The one shuffling loop and its sources of choices. They are inline so that the compiler
 * can see through the function pointer wherever the source is known. */
#ifndef SHUFFLE_H
#define SHUFFLE_H

#include <stdlib.h>

#include "deck.h"
#include "xoshiro.h"

/* Chooses a number from 0 to n - 1. */
typedef size_t below_fn(void *source, size_t n);

/* Draws from random(), and needs no source. */
static inline size_t classic_below(void *source, size_t n)
{
    (void)source;
    return (size_t)random() % n;
}

/* Draws from the xoshiro_t at `source`. */
static inline size_t standard_below(void *source, size_t n)
{
    return (size_t)xoshiro_below(source, n);
}

/* Takes back the dealt cards and shuffles them all, by Fisher-Yates. */
static inline void shuffle_with(deck_t *deck, below_fn *below, void *source)
{
    card_t **cards = deck->cards;
    for (size_t n = deck->n_cards; n > 1; n--) {
        size_t chosen = below(source, n);
        card_t *last = cards[n - 1];
        cards[n - 1] = cards[chosen];
        cards[chosen] = last;
    }
    deck->n_dealt = 0;
}

#endif
