/* Counts how often a shuffle gives each order of a small hand. */
#ifndef TALLY_H
#define TALLY_H

#include <stddef.h>
#include <stdint.h>

#include "deck.h"
#include "xoshiro.h"

enum { TALLY_MAX_CARDS = 7, TALLY_MAX_ORDERS = 5040 };

/* How many orders so many cards have: their factorial. */
size_t count_orders(size_t n_cards);

/* These shuffle a copy of `hand` (2 to TALLY_MAX_CARDS cards) so many times, each time from
 * the hand's own order, and add one to that result's entry in `counts`. Entries run in
 * lexicographic order of the cards' places in the hand: 012, 021, 102, 120, 201, 210. */
void tally_classic(const deck_t *hand, uint64_t shuffles, uint64_t counts[]);
void tally_standard(const deck_t *hand, uint64_t shuffles, uint64_t counts[], xoshiro_t *rng);

#endif
