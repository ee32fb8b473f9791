/* The functions of deck.h that are not graded, for a deck.c that calls them and has none. */
#include "deck.h"

void add_card_to(deck_t *deck, card_t card)
{
    *add_empty_card(deck) = card;
}

card_t *add_empty_card(deck_t *deck)
{
    deck->cards = realloc(deck->cards, (deck->n_cards + 1) * sizeof *deck->cards);
    return deck->cards[deck->n_cards++] = calloc(1, sizeof(card_t));
}

deck_t *make_deck_exclude(deck_t *excluded)
{
    return build_remaining_deck(&excluded, 1);
}

static int is_in(const deck_t *hand, card_t card)
{
    for (size_t i = 0; i < hand->n_cards; i++) {
        if (hand->cards[i]->value == card.value && hand->cards[i]->suit == card.suit) {
            return 1;
        }
    }
    return 0;
}

deck_t *build_remaining_deck(deck_t **hands, size_t n_hands)
{
    deck_t *remaining = calloc(1, sizeof *remaining);
    for (unsigned number = 0; number < 52; number++) {
        size_t hand = 0;
        while (hand < n_hands && !is_in(hands[hand], card_from_num(number))) {
            hand++;
        }
        if (hand == n_hands) {
            add_card_to(remaining, card_from_num(number));
        }
    }
    return remaining;
}

void free_deck(deck_t *deck)
{
    for (size_t i = 0; i < deck->n_cards; i++) {
        free(deck->cards[i]);
    }
    free(deck->cards);
    free(deck);
}
