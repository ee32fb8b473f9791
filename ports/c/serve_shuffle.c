/* The driver's requests that seed, shuffle and look inside the generator. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "session.h"
#include "shuffle.h"
#include "tally.h"

static status_t take_shuffle(request_t *request, shuffle_kind_t *kind)
{
    const char *name = take_word(request);
    if (name == NULL) {
        return BAD_REQUEST;
    }
    if (strcmp(name, "standard") == 0) {
        *kind = STANDARD;
    } else if (strcmp(name, "classic") == 0) {
        *kind = CLASSIC;
    } else {
        return UNSUPPORTED;
    }
    return OK;
}

/* Prints one of a row of numbers, of which `place` came before. */
static void print_number(uint64_t place, uint64_t number)
{
    printf(place == 0 ? "%" PRIu64 : " %" PRIu64, number);
}

static void print_numbers(const uint64_t numbers[], size_t count)
{
    for (size_t i = 0; i < count; i++) {
        print_number(i, numbers[i]);
    }
    putchar('\n');
}

status_t serve_seed(session_t *session, request_t *request)
{
    shuffle_kind_t kind;
    status_t status = take_shuffle(request, &kind);
    if (status != OK) {
        return status;
    }
    uint64_t seed;
    if (!take_last_number(request, 0, kind == STANDARD ? UINT64_MAX : UINT32_MAX, &seed)) {
        return BAD_REQUEST;
    }
    if (kind == STANDARD) {
        session->rng = xoshiro_from_seed(seed);
    } else {
        srandom((unsigned)seed);
    }
    session->seeded[kind] = true;
    return OK;
}

status_t serve_shuffle(session_t *session, request_t *request)
{
    shuffle_kind_t kind;
    status_t status = take_shuffle(request, &kind);
    if (status != OK) {
        return status;
    }
    if (has_word(request)) {
        return BAD_REQUEST;
    }
    if (!session->seeded[kind]) {
        return NOT_SEEDED;
    }
    if (kind == STANDARD) {
        shuffle_standard(&session->deck, &session->rng);
    } else {
        shuffle(&session->deck);
    }
    return OK;
}

typedef struct {
    uint64_t draws[MAX_DRAWS];
    size_t n_draws;
    size_t n_asked;
    status_t status;
} script_t;

/* A shuffle cannot be stopped halfway, so after a fault this lets it run out on zeros. */
static size_t scripted_below(void *source, size_t n)
{
    script_t *script = source;
    if (script->status != OK) {
        return 0;
    }
    size_t place = script->n_asked++;
    print_number(place, n);
    if (place == script->n_draws) {
        script->status = DRAWS_MISSING;
    } else if (script->draws[place] >= n) {
        script->status = DRAW_OUT_OF_RANGE;
    }
    return script->status == OK ? (size_t)script->draws[place] : 0;
}

status_t serve_script(session_t *session, request_t *request)
{
    shuffle_kind_t kind; /* only checked: the two shuffles differ in nothing but their draws */
    status_t status = take_shuffle(request, &kind);
    if (status != OK) {
        return status;
    }
    script_t script; /* too large to clear for each request */
    script.n_draws = script.n_asked = 0;
    script.status = OK;
    while (has_word(request)) {
        if (script.n_draws == MAX_DRAWS ||
            !take_number(request, 0, MAX_COUNT, &script.draws[script.n_draws++])) {
            return BAD_REQUEST;
        }
    }

    deck_t *deck = &session->deck;
    card_t *old_order[MAX_DECK];
    size_t old_n_dealt = deck->n_dealt;
    for (size_t i = 0; i < deck->n_cards; i++) {
        old_order[i] = deck->cards[i];
    }

    shuffle_with(deck, scripted_below, &script);
    putchar('\n');
    if (script.status == OK && script.n_asked < script.n_draws) {
        script.status = DRAWS_LEFT_OVER;
    }

    if (script.status != OK) {
        for (size_t i = 0; i < deck->n_cards; i++) {
            deck->cards[i] = old_order[i];
        }
        deck->n_dealt = old_n_dealt;
    }
    return script.status;
}

status_t serve_tally(session_t *session, request_t *request)
{
    shuffle_kind_t kind;
    status_t status = take_shuffle(request, &kind);
    if (status != OK) {
        return status;
    }
    uint64_t size, shuffles;
    if (!take_number(request, 2, TALLY_MAX_CARDS, &size) ||
        !take_last_number(request, 0, MAX_COUNT, &shuffles)) {
        return BAD_REQUEST;
    }
    if (!session->seeded[kind]) {
        return NOT_SEEDED;
    }
    deck_t *hand = &session->hands[0];
    deck_make_standard(hand, (unsigned)size);
    uint64_t counts[TALLY_MAX_ORDERS] = {0};
    if (kind == STANDARD) {
        tally_standard(hand, shuffles, counts, &session->rng);
    } else {
        tally_classic(hand, shuffles, counts);
    }
    print_numbers(counts, count_orders(hand->n_cards));
    return OK;
}

status_t serve_state(session_t *session, request_t *request)
{
    if (has_word(request)) {
        return BAD_REQUEST;
    }
    if (!session->seeded[STANDARD]) {
        return NOT_SEEDED;
    }
    print_numbers(session->rng.s, XOSHIRO_WORDS);
    return OK;
}

status_t serve_outputs(session_t *session, request_t *request)
{
    uint64_t count;
    if (!take_last_number(request, 0, MAX_COUNT, &count)) {
        return BAD_REQUEST;
    }
    if (!session->seeded[STANDARD]) {
        return NOT_SEEDED;
    }
    for (uint64_t i = 0; i < count; i++) {
        print_number(i, xoshiro_next(&session->rng));
    }
    putchar('\n');
    return OK;
}

status_t serve_draws(session_t *session, request_t *request)
{
    uint64_t bound, count;
    if (!take_number(request, 2, MAX_COUNT, &bound) ||
        !take_last_number(request, 0, MAX_COUNT, &count)) {
        return BAD_REQUEST;
    }
    if (!session->seeded[STANDARD]) {
        return NOT_SEEDED;
    }
    for (uint64_t i = 0; i < count; i++) {
        print_number(i, xoshiro_below(&session->rng, bound));
    }
    putchar('\n');
    return OK;
}
