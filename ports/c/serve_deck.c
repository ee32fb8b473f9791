/* The driver's requests that make, deal and inspect the deck. */
#include <stdio.h>
#include <string.h>

#include "session.h"

static bool take_last_card(request_t *request, card_t *card)
{
    uint64_t code;
    if (!take_last_number(request, 0, N_CARDS - 1, &code)) {
        return false;
    }
    *card = card_from_code((unsigned)code);
    return true;
}

static void print_line(const deck_t *hand)
{
    print_hand(hand);
    putchar('\n');
}

static void drop_unknowns(session_t *session)
{
    session->n_unknowns = 0;
    session->n_filled = 0;
}

status_t serve_new(session_t *session, request_t *request)
{
    const char *order = take_word(request);
    uint64_t size = N_CARDS;
    if (order == NULL || (has_word(request) && !take_last_number(request, 0, N_CARDS, &size))) {
        return BAD_REQUEST;
    }
    if (strcmp(order, "standard") == 0) {
        deck_make_standard(&session->deck, (unsigned)size);
    } else if (strcmp(order, "fresh") == 0) {
        deck_make_fresh(&session->deck, (unsigned)size);
    } else {
        return BAD_REQUEST;
    }
    drop_unknowns(session);
    return OK;
}

status_t serve_load(session_t *session, request_t *request)
{
    uint64_t codes[MAX_DECK];
    size_t n_codes = 0;
    while (has_word(request)) {
        if (n_codes == MAX_DECK || !take_number(request, 0, N_CARDS - 1, &codes[n_codes++])) {
            return BAD_REQUEST;
        }
    }
    deck_clear(&session->deck);
    for (size_t i = 0; i < n_codes; i++) {
        deck_add(&session->deck, card_from_code((unsigned)codes[i]));
    }
    drop_unknowns(session);
    return OK;
}

static status_t deal_to(session_t *session, request_t *request, size_t players)
{
    uint64_t count;
    if (!take_last_number(request, 0, MAX_COUNT, &count)) {
        return BAD_REQUEST;
    }
    if (!deck_deal(&session->deck, session->hands, players, (size_t)count)) {
        return OUT_OF_CARDS;
    }
    for (size_t player = 0; player < players; player++) {
        print_line(&session->hands[player]);
    }
    return OK;
}

status_t serve_deal(session_t *session, request_t *request)
{
    return deal_to(session, request, 1);
}

status_t serve_hands(session_t *session, request_t *request)
{
    uint64_t players;
    if (!take_number(request, 1, MAX_PLAYERS, &players)) {
        return BAD_REQUEST;
    }
    return deal_to(session, request, (size_t)players);
}

status_t serve_count(session_t *session, request_t *request)
{
    if (has_word(request)) {
        return BAD_REQUEST;
    }
    printf("%zu\n", deck_remaining(&session->deck));
    return OK;
}

status_t serve_show(session_t *session, request_t *request)
{
    if (has_word(request)) {
        return BAD_REQUEST;
    }
    print_line(&session->deck);
    return OK;
}

status_t serve_name(session_t *session, request_t *request)
{
    (void)session;
    card_t card;
    if (!take_last_card(request, &card)) {
        return BAD_REQUEST;
    }
    print_card(card);
    putchar('\n');
    return OK;
}

status_t serve_contains(session_t *session, request_t *request)
{
    card_t card;
    if (!take_last_card(request, &card)) {
        return BAD_REQUEST;
    }
    puts(deck_contains(&session->deck, card) ? "yes" : "no");
    return OK;
}

status_t serve_check(session_t *session, request_t *request)
{
    if (has_word(request)) {
        return BAD_REQUEST;
    }
    return deck_is_full(&session->deck) ? OK : NOT_FULL_DECK;
}

status_t serve_assert_full(session_t *session, request_t *request)
{
    if (has_word(request)) {
        return BAD_REQUEST;
    }
    fflush(stdout); /* an abort would lose the answers that are still buffered */
    assert_full_deck(&session->deck);
    return OK;
}

status_t serve_add_unknown(session_t *session, request_t *request)
{
    if (has_word(request) || session->deck.n_cards >= MAX_DECK) {
        return BAD_REQUEST;
    }
    session->unknowns[session->n_unknowns++] = deck_add(&session->deck, UNKNOWN_CARD);
    return OK;
}

status_t serve_fill(session_t *session, request_t *request)
{
    card_t card;
    if (!take_last_card(request, &card) || session->n_filled == session->n_unknowns) {
        return BAD_REQUEST;
    }
    *session->unknowns[session->n_filled++] = card;
    return OK;
}
