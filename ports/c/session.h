/* What the driver keeps between requests, and the handlers that act on it. */
#ifndef SESSION_H
#define SESSION_H

#include <stdbool.h>
#include <stddef.h>

#include "deck.h"
#include "request.h"
#include "xoshiro.h"

/* The protocol's limits. */
enum { MAX_DECK = 128, MAX_PLAYERS = 52, MAX_DRAWS = 10000, MAX_COUNT = 999999999 };

typedef enum {
    OK,
    UNSUPPORTED,
    BAD_REQUEST,
    NOT_SEEDED,
    OUT_OF_CARDS,
    NOT_FULL_DECK,
    DRAWS_MISSING,
    DRAWS_LEFT_OVER,
    DRAW_OUT_OF_RANGE,
} status_t;

typedef enum { STANDARD, CLASSIC, N_SHUFFLES } shuffle_kind_t;

typedef struct {
    deck_t deck;
    deck_t hands[MAX_PLAYERS];
    card_t *unknowns[MAX_DECK]; /* oldest first; the first n_filled are known by now */
    size_t n_unknowns;
    size_t n_filled;
    xoshiro_t rng;
    bool seeded[N_SHUFFLES];
} session_t;

/* Serves one request, whose first word is already taken, and prints all but the status line. */
typedef status_t handler_fn(session_t *session, request_t *request);

/* serve_deck.c */
handler_fn serve_new, serve_load, serve_deal, serve_hands, serve_count, serve_show, serve_name,
    serve_contains, serve_check, serve_assert_full, serve_add_unknown, serve_fill;

/* serve_shuffle.c */
handler_fn serve_seed, serve_shuffle, serve_script, serve_tally, serve_state, serve_outputs,
    serve_draws;

#endif
