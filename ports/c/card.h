/* One playing card, and the two ways to number the 52 of them. */
#ifndef CARD_H
#define CARD_H

#include <stdbool.h>

enum { N_VALUES = 13, N_CARDS = 52 };
enum { VALUE_UNKNOWN = 0, VALUE_TWO = 2, VALUE_ACE = 14 };

typedef enum { SPADES, HEARTS, DIAMONDS, CLUBS, SUIT_UNKNOWN } suit_t;

typedef struct {
    unsigned value; /* VALUE_TWO to VALUE_ACE, or VALUE_UNKNOWN */
    suit_t suit;
} card_t;

#define UNKNOWN_CARD ((card_t){VALUE_UNKNOWN, SUIT_UNKNOWN})

/* The card at place `num` (0 to 51) of a fresh deck, where aces are high. */
card_t card_from_num(unsigned num);

/* The card at place `code` (0 to 51) of the standard order, where aces are low. */
static inline card_t card_from_code(unsigned code)
{
    unsigned rank = code % N_VALUES;
    return (card_t){rank == 0 ? VALUE_ACE : rank + 1, (suit_t)(code / N_VALUES)};
}

bool card_equals(card_t a, card_t b);

static inline char value_letter(card_t card)
{
    return card.value == VALUE_UNKNOWN ? '?' : "234567890JQKA"[card.value - VALUE_TWO];
}

static inline char suit_letter(card_t card)
{
    return "shdc0"[card.suit];
}

/* Prints two characters: "Ah", "0s" for a ten, "?0" for an unknown card. */
void print_card(card_t card);

#endif
