/* A deck of cards, which serves for a hand too. */
#ifndef DECK_H
#define DECK_H

#include <stdbool.h>
#include <stddef.h>

#include "card.h"
#include "xoshiro.h"

/* Start with `deck_t deck = {0}` and end with deck_free. A deck owns its cards. Shuffling
 * moves only the pointers, so a pointer to a card holds until the deck is cleared or freed. */
typedef struct {
    card_t **cards; /* cards[0] is the top */
    size_t n_cards;
    size_t n_dealt;     /* cards[n_dealt] is dealt next */
    size_t n_allocated; /* cards past n_cards are spares, kept for deck_add */
} deck_t;

void deck_free(deck_t *deck);

/* Empties the deck, keeping its memory. */
void deck_clear(deck_t *deck);

/* Puts a card at the bottom and returns its place in memory. Aborts if there is none left. */
card_t *deck_add(deck_t *deck, card_t card);

/* These replace the cards with the first `size` (at most 52) of an order. */
void deck_make_fresh(deck_t *deck, unsigned size);
void deck_make_standard(deck_t *deck, unsigned size);

/* How many cards are not yet dealt. */
size_t deck_remaining(const deck_t *deck);

/* Replaces each of `n_hands` hands (at least one) with copies of `count` cards, dealt one at
 * a time round the table. Returns false and changes nothing if the cards would run out. */
bool deck_deal(deck_t *deck, deck_t hands[], size_t n_hands, size_t count);

/* 1 if `card` is among the cards not yet dealt, or 0. */
int deck_contains(const deck_t *deck, card_t card);

/* Whether the deck, dealt cards included, has each of the 52 cards exactly once. */
bool deck_is_full(const deck_t *deck);

/* Fails an assert unless deck_is_full, even in a build with NDEBUG. */
void assert_full_deck(const deck_t *deck);

/* Prints every card with a space after it, and no newline. */
void print_hand(const deck_t *hand);

/* The classic shuffle. It draws from random(), which the caller seeds. */
void shuffle(deck_t *deck);

/* The standard shuffle, which gives the same order on every platform. */
void shuffle_standard(deck_t *deck, xoshiro_t *rng);

#endif
