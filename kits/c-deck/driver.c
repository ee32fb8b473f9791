/* Serves the part of the protocol that the four graded functions can answer.
 *
 * The driver makes and shows decks by itself, so that one wrong function spoils no other's check.
 * With --print-hand, `show` calls print_hand. With --fixed-cards, a shuffle may only move pointers.
 */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include "deck.h"
#include "request.h"
#include "student.h"

enum { MAX_DECK = 128, MAX_COUNT = 999999999, MAX_TALLIED = 7, MAX_ORDERS = 5040 };
enum { SHUFFLES_BETWEEN_DISCARDS = 64 };

typedef void deck_fn(deck_t *);

static const char *mode = "";
static deck_t deck;
static card_t *cards[MAX_DECK]; /* each in a block of its own, for the sanitizer to guard */
static card_t **array;          /* what deck.cards was given; the student may replace it */

static card_t card_from_code(uint64_t code)
{
    unsigned rank = code % 13;
    return (card_t){.value = rank == 0 ? VALUE_ACE : rank + 1, .suit = (suit_t)(code / 13)};
}

static void make_deck(const uint64_t codes[], size_t size)
{
    if (deck.cards != array || deck.n_cards != size) {
        free(deck.cards == array ? array : NULL);
        array = size == 0 ? NULL : malloc(size * sizeof *array);
    }
    deck = (deck_t){.cards = array, .n_cards = size};
    for (size_t i = 0; i < size; i++) {
        array[i] = cards[i];
        *cards[i] = card_from_code(codes[i]);
    }
}

typedef struct {
    size_t size;
    card_t *pointers[MAX_DECK];
    card_t cards[MAX_DECK];
} snapshot_t;

static void take_snapshot(snapshot_t *snapshot)
{
    snapshot->size = deck.n_cards;
    for (size_t i = 0; i < deck.n_cards; i++) {
        snapshot->pointers[i] = deck.cards[i];
        snapshot->cards[i] = *deck.cards[i];
    }
}

static void check_unchanged(const snapshot_t *before, const char *function)
{
    bool same = deck.n_cards == before->size;
    for (size_t i = 0; same && i < before->size; i++) {
        same = deck.cards[i] == before->pointers[i] &&
               memcmp(deck.cards[i], &before->cards[i], sizeof(card_t)) == 0;
    }
    if (!same) {
        fault("%s changes the deck, which it should only look at.", function);
    }
}

static void check_only_pointers_moved(const snapshot_t *before)
{
    for (size_t i = 0; i < before->size; i++) {
        size_t at = 0;
        while (at < deck.n_cards && deck.cards[at] != before->pointers[i]) {
            at++;
        }
        if (at == deck.n_cards || memcmp(deck.cards[at], &before->cards[i], sizeof(card_t)) != 0) {
            fault("shuffle copies the cards, so a pointer that was kept to one card no longer "
                  "leads to that card in the deck.");
        }
    }
}

static void call_shuffle(void)
{
    static deck_fn *function;
    if (function == NULL) {
        function = student_function("shuffle");
    }
    size_t size = deck.n_cards;
    function(&deck);
    if (deck.n_cards != size) {
        fault("shuffle changes n_cards.");
    }
    for (size_t i = 0; i < size; i++) {
        if (deck.cards[i] == NULL) {
            fault("shuffle leaves a null pointer in the deck.");
        }
    }
}

static bool serve_hello(request_t *request)
{
    fputs("protocol 1\n", answers);
    return !has_word(request);
}

static bool serve_load(request_t *request)
{
    uint64_t codes[MAX_DECK];
    size_t size = 0;
    while (has_word(request)) {
        if (size == MAX_DECK || !take_number(request, 0, 51, &codes[size++])) {
            return false;
        }
    }
    make_deck(codes, size);
    return true;
}

static bool serve_seed(request_t *request)
{
    uint64_t seed;
    if (take_word(request) == NULL || !take_last_number(request, 0, UINT32_MAX, &seed)) {
        return false;
    }
    srand((unsigned)seed);
    srandom((unsigned)seed);
    srand48((long)seed);
    return true;
}

static bool serve_shuffle(request_t *request)
{
    snapshot_t before;
    take_snapshot(&before);
    call_shuffle();
    if (strcmp(mode, "--fixed-cards") == 0) {
        check_only_pointers_moved(&before);
    }
    return take_word(request) != NULL;
}

static bool serve_show(request_t *request)
{
    fputc('"', answers);
    if (strcmp(mode, "--print-hand") == 0) {
        snapshot_t before;
        take_snapshot(&before);
        ((deck_fn *)student_function("print_hand"))(&deck);
        check_unchanged(&before, "print_hand");
        answer_with_printed();
    } else {
        for (size_t i = 0; i < deck.n_cards; i++) {
            char name[] = {value_letter(*deck.cards[i]), suit_letter(*deck.cards[i]), ' ', '\0'};
            fputs(name, answers);
        }
    }
    fputs("\"\n", answers);
    return !has_word(request);
}

static bool serve_contains(request_t *request)
{
    uint64_t code;
    if (!take_last_number(request, 0, 51, &code)) {
        return false;
    }
    snapshot_t before;
    take_snapshot(&before);
    int (*function)(deck_t *, card_t) = student_function("deck_contains");
    int found = function(&deck, card_from_code(code));
    check_unchanged(&before, "deck_contains");
    if (found != 0 && found != 1) {
        fault("deck_contains returns %d, and should return only 1 or 0.", found);
    }
    fputs(found ? "yes\n" : "no\n", answers);
    return true;
}

static bool serve_assert_full(request_t *request)
{
    snapshot_t before;
    take_snapshot(&before);
    ((deck_fn *)student_function("assert_full_deck"))(&deck);
    check_unchanged(&before, "assert_full_deck");
    return !has_word(request);
}

/* The place of the deck's order among all orders of the first spades. */
static size_t order_index(void)
{
    size_t index = 0;
    unsigned unseen = (1u << deck.n_cards) - 1;
    for (size_t i = 0; i < deck.n_cards; i++) {
        card_t card = *deck.cards[i];
        unsigned code = card.value == VALUE_ACE ? 0 : card.value - 1;
        if (card.suit != SPADES || code >= deck.n_cards || !(unseen >> code & 1)) {
            fault("shuffle loses a card now and then.");
        }
        unseen ^= 1u << code;
        int smaller_to_come = __builtin_popcount(unseen & ((1u << code) - 1));
        index = index * (deck.n_cards - i) + (size_t)smaller_to_come;
    }
    return index;
}

static bool serve_tally(request_t *request)
{
    static const uint64_t first_spades[MAX_TALLIED] = {0, 1, 2, 3, 4, 5, 6};
    uint64_t size, shuffles, orders = 1, counts[MAX_ORDERS] = {0};
    if (take_word(request) == NULL || !take_number(request, 2, MAX_TALLIED, &size) ||
        !take_last_number(request, 0, MAX_COUNT, &shuffles)) {
        return false;
    }
    for (uint64_t done = 0; done < shuffles; done++) {
        make_deck(first_spades, size);
        call_shuffle();
        counts[order_index()]++;
        if (done % SHUFFLES_BETWEEN_DISCARDS == 0) {
            discard_printed();
        }
    }
    for (uint64_t factor = 2; factor <= size; factor++) {
        orders *= factor;
    }
    for (uint64_t i = 0; i < orders; i++) {
        fprintf(answers, "%llu%c", (unsigned long long)counts[i], i + 1 < orders ? ' ' : '\n');
    }
    return true;
}

static const struct {
    const char *verb;
    bool (*serve)(request_t *);
} handlers[] = {
    {"load", serve_load},   {"shuffle", serve_shuffle},   {"show", serve_show},
    {"seed", serve_seed},   {"contains", serve_contains}, {"assert-full", serve_assert_full},
    {"tally", serve_tally}, {"hello", serve_hello},
};

static const char *serve(request_t *request)
{
    const char *verb = take_word(request);
    for (size_t i = 0; verb != NULL && i < sizeof handlers / sizeof *handlers; i++) {
        if (strcmp(verb, handlers[i].verb) == 0) {
            return handlers[i].serve(request) ? "= ok\n" : "= error bad-request\n";
        }
    }
    return "= error unsupported\n";
}

int main(int argc, char *argv[])
{
    mode = argc > 1 ? argv[1] : mode;
    for (size_t i = 0; i < MAX_DECK; i++) {
        cards[i] = malloc(sizeof(card_t));
    }
    load_student();
    request_t request;
    while (read_request(&request)) {
        discard_printed();
        fputs(serve(&request), answers);
    }
    return EXIT_SUCCESS;
}
