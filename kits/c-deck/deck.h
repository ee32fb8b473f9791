/* What deck.c defines. A deck_t serves for a hand too. */
#ifndef DECK_H
#define DECK_H

#include <stdlib.h>

#include "cards.h"

typedef struct deck_tag {
    card_t **cards;
    size_t n_cards;
} deck_t;

/* Prints a space after each card, and no newline. */
void print_hand(deck_t *hand);

/* Returns 1 or 0. */
int deck_contains(deck_t *deck, card_t card);

/* Moves the pointers and never the cards. Uses random() or rand(), and does not seed it. */
void shuffle(deck_t *deck);

/* Fails an assert unless each of the 52 cards is there exactly once. */
void assert_full_deck(deck_t *deck);

/* Not graded. Where deck.c leaves one out, the kit's own stands in. */
void add_card_to(deck_t *deck, card_t card);
card_t *add_empty_card(deck_t *deck);
deck_t *make_deck_exclude(deck_t *excluded);
deck_t *build_remaining_deck(deck_t **hands, size_t n_hands);
void free_deck(deck_t *deck);

#endif
