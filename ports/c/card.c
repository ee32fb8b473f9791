#include "card.h"

#include <stdio.h>

card_t card_from_num(unsigned num)
{
    return (card_t){VALUE_TWO + num % N_VALUES, (suit_t)(num / N_VALUES)};
}

bool card_equals(card_t a, card_t b)
{
    return a.value == b.value && a.suit == b.suit;
}

void print_card(card_t card)
{
    printf("%c%c", value_letter(card), suit_letter(card));
}
