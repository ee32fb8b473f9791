/* Callers rely on assert_full_deck to stop the program, so no build flag may switch it off. */
#undef NDEBUG

#include "deck.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

#include "alloc.h"
#include "shuffle.h"

enum { PRINTED_WIDTH = 3 }; /* a card's two letters and a space */

void deck_free(deck_t *deck)
{
    for (size_t i = 0; i < deck->n_allocated; i++) {
        free(deck->cards[i]);
    }
    free(deck->cards);
    *deck = (deck_t){0};
}

void deck_clear(deck_t *deck)
{
    deck->n_cards = 0;
    deck->n_dealt = 0;
}

static void allocate_card(deck_t *deck)
{
    deck->cards = xrealloc(deck->cards, (deck->n_allocated + 1) * sizeof *deck->cards);
    deck->cards[deck->n_allocated++] = xrealloc(NULL, sizeof(card_t));
}

card_t *deck_add(deck_t *deck, card_t card)
{
    if (deck->n_cards == deck->n_allocated) {
        allocate_card(deck);
    }
    card_t *place = deck->cards[deck->n_cards++];
    *place = card;
    return place;
}

void deck_make_fresh(deck_t *deck, unsigned size)
{
    deck_clear(deck);
    for (unsigned num = 0; num < size; num++) {
        deck_add(deck, card_from_num(num));
    }
}

void deck_make_standard(deck_t *deck, unsigned size)
{
    deck_clear(deck);
    for (unsigned code = 0; code < size; code++) {
        deck_add(deck, card_from_code(code));
    }
}

size_t deck_remaining(const deck_t *deck)
{
    return deck->n_cards - deck->n_dealt;
}

bool deck_deal(deck_t *deck, deck_t hands[], size_t n_hands, size_t count)
{
    /* Divide, since n_hands * count could overflow. */
    if (count > deck_remaining(deck) / n_hands) {
        return false;
    }
    for (size_t player = 0; player < n_hands; player++) {
        deck_clear(&hands[player]);
        for (size_t round = 0; round < count; round++) {
            deck_add(&hands[player], *deck->cards[deck->n_dealt + round * n_hands + player]);
        }
    }
    deck->n_dealt += n_hands * count;
    return true;
}

static bool holds_from(const deck_t *deck, size_t first, card_t card)
{
    for (size_t i = first; i < deck->n_cards; i++) {
        if (card_equals(*deck->cards[i], card)) {
            return true;
        }
    }
    return false;
}

int deck_contains(const deck_t *deck, card_t card)
{
    return holds_from(deck, deck->n_dealt, card);
}

bool deck_is_full(const deck_t *deck)
{
    for (unsigned num = 0; num < N_CARDS; num++) {
        if (!holds_from(deck, 0, card_from_num(num))) {
            return false;
        }
    }
    return deck->n_cards == N_CARDS;
}

void assert_full_deck(const deck_t *deck)
{
    assert(deck_is_full(deck));
}

void print_hand(const deck_t *hand)
{
    /* A stdio call for each card would cost more than the shuffle does. */
    char text[N_CARDS * PRINTED_WIDTH];
    size_t length = 0;
    for (size_t i = 0; i < hand->n_cards; i++) {
        if (length == sizeof text) {
            fwrite(text, 1, length, stdout);
            length = 0;
        }
        card_t card = *hand->cards[i];
        text[length++] = value_letter(card);
        text[length++] = suit_letter(card);
        text[length++] = ' ';
    }
    fwrite(text, 1, length, stdout);
}

void shuffle(deck_t *deck)
{
    shuffle_with(deck, classic_below, NULL);
}

void shuffle_standard(deck_t *deck, xoshiro_t *rng)
{
    shuffle_with(deck, standard_below, rng);
}
