#include "cards.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

static const char value_letters[] = "234567890JQKA";
static const char suit_letters[] = "shdc";

char value_letter(card_t card)
{
    return card.value >= 2 && card.value <= VALUE_ACE ? value_letters[card.value - 2] : '?';
}

char suit_letter(card_t card)
{
    return (unsigned)card.suit < NUM_SUITS ? suit_letters[card.suit] : '?';
}

void print_card(card_t card)
{
    printf("%c%c", value_letter(card), suit_letter(card));
}

void assert_card_valid(card_t card)
{
    assert(value_letter(card) != '?' && suit_letter(card) != '?');
}

card_t card_from_num(unsigned number)
{
    return (card_t){.value = 2 + number % 13, .suit = (suit_t)(number / 13)};
}

card_t card_from_letters(char value, char suit)
{
    const char *value_at = strchr(value_letters, value);
    const char *suit_at = strchr(suit_letters, suit);
    assert(value != '\0' && suit != '\0' && value_at != NULL && suit_at != NULL);
    return card_from_num((unsigned)(13 * (suit_at - suit_letters) + (value_at - value_letters)));
}
