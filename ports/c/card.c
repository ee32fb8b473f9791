#include "card.h"

#include <stdio.h>

card_t card_from_num(unsigned num)
{
    return (card_t){VALUE_TWO + num % N_VALUES, (suit_t)(num / N_VALUES)};
}

card_t card_from_code(unsigned code)
{
    unsigned rank = code % N_VALUES;
    return (card_t){rank == 0 ? VALUE_ACE : rank + 1, (suit_t)(code / N_VALUES)};
}

bool card_equals(card_t a, card_t b)
{
    return a.value == b.value && a.suit == b.suit;
}

static char value_letter(card_t card)
{
    return card.value == VALUE_UNKNOWN ? '?' : "234567890JQKA"[card.value - VALUE_TWO];
}

static char suit_letter(card_t card)
{
    return "shdc0"[card.suit];
}

void print_card(card_t card)
{
    /* Locking the stream for each character would cost more than the shuffle does. */
    putchar_unlocked(value_letter(card));
    putchar_unlocked(suit_letter(card));
}
