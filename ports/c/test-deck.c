/* The demo: tries out the deck, then grades its shuffle on a hand of five. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "deck.h"
#include "number.h"
#include "tally.h"

enum { HAND_SIZE = 5, N_ORDERS = 120, N_TRIALS = 3 };
enum { GRADED_SHUFFLES = 50000000, SHUFFLES_PER_DOT = 500000 };
enum { EXIT_USAGE = 2 };

typedef struct {
    uint64_t seed;
    uint64_t shuffles;
} options_t;

static _Noreturn void usage_error(const char *argument, const char *problem)
{
    fprintf(stderr, "test-deck: %s %s\n", argument, problem);
    fputs("usage: test-deck [--seed N] [--shuffles N]\n", stderr);
    exit(EXIT_USAGE);
}

static uint32_t seed_from_system(void)
{
    uint32_t seed;
    FILE *entropy = fopen("/dev/urandom", "rb");
    if (entropy == NULL || fread(&seed, sizeof seed, 1, entropy) != 1) {
        fputs("test-deck: cannot read /dev/urandom; give a seed with --seed\n", stderr);
        exit(EXIT_USAGE);
    }
    fclose(entropy);
    return seed;
}

static options_t parse_options(int argc, char *argv[])
{
    options_t options = {.shuffles = GRADED_SHUFFLES};
    bool has_seed = false;
    for (int i = 1; i < argc; i += 2) {
        const char *value = argv[i + 1]; /* NULL after the last argument */
        if (strcmp(argv[i], "--seed") == 0) {
            has_seed = true;
            if (!parse_number(value, 0, UINT32_MAX, &options.seed)) {
                usage_error(argv[i], "needs a number from 0 to 4294967295");
            }
        } else if (strcmp(argv[i], "--shuffles") == 0) {
            if (!parse_number(value, 1, UINT64_MAX, &options.shuffles)) {
                usage_error(argv[i], "needs a number of 1 or more");
            }
        } else {
            usage_error(argv[i], "is not an option");
        }
    }
    if (!has_seed) {
        options.seed = seed_from_system();
    }
    return options;
}

static void print_labelled(const char *label, const deck_t *deck)
{
    printf("%s: ", label);
    print_hand(deck);
    putchar('\n');
}

static void try_shuffles(deck_t *deck)
{
    print_labelled("Fresh deck", deck);
    assert_full_deck(deck);
    for (int trial = 0; trial < N_TRIALS; trial++) {
        shuffle(deck);
        print_labelled("Shuffled", deck);
        assert_full_deck(deck);
    }
}

static void print_contains(const deck_t *hand, card_t card)
{
    fputs("  contains ", stdout);
    print_card(card);
    printf(": %d\n", deck_contains(hand, card));
}

static void try_contains(deck_t *hand, card_t absent)
{
    card_t present = *hand->cards[0];
    for (int trial = 0; trial < N_TRIALS; trial++) {
        print_labelled("Hand", hand);
        print_contains(hand, present);
        print_contains(hand, absent);
        shuffle(hand);
    }
}

/* Prints the order of `hand` that a tally counts at `index`. */
static void print_order(const deck_t *hand, size_t index)
{
    card_t *unplaced[HAND_SIZE];
    memcpy(unplaced, hand->cards, sizeof unplaced);
    for (size_t left = HAND_SIZE; left > 0; left--) {
        size_t block = count_orders(left - 1);
        size_t pick = index / block;
        index %= block;
        print_card(*unplaced[pick]);
        putchar(' ');
        memmove(unplaced + pick, unplaced + pick + 1, (left - pick - 1) * sizeof *unplaced);
    }
}

static void tally_with_dots(const deck_t *hand, uint64_t shuffles, uint64_t counts[])
{
    printf("Shuffling the hand %" PRIu64 " times\n", shuffles);
    for (uint64_t dot = 0; dot < shuffles / SHUFFLES_PER_DOT; dot++) {
        tally_classic(hand, SHUFFLES_PER_DOT, counts);
        putchar('.');
        fflush(stdout);
    }
    tally_classic(hand, shuffles % SHUFFLES_PER_DOT, counts);
    putchar('\n');
}

/* Prints the grade for the extreme frequencies, in percent, and returns whether it is a pass. */
static bool grade(double lowest, double highest)
{
    bool great = lowest >= 0.823 && highest <= 0.843;
    bool good_enough = lowest >= 0.818 && highest <= 0.848;
    printf("Grade: %s\n", great ? "great" : good_enough ? "good enough" : "fail");
    return good_enough;
}

static bool measure_fairness(const deck_t *hand, uint64_t shuffles)
{
    uint64_t counts[N_ORDERS] = {0};
    tally_with_dots(hand, shuffles, counts);

    size_t most = 0, least = 0;
    for (size_t i = 1; i < N_ORDERS; i++) {
        most = counts[i] > counts[most] ? i : most;
        least = counts[i] < counts[least] ? i : least;
    }
    double highest = 100.0 * (double)counts[most] / (double)shuffles;
    double lowest = 100.0 * (double)counts[least] / (double)shuffles;

    fputs("Most common:  ", stdout);
    print_order(hand, most);
    printf("%f%%\nLeast common: ", highest);
    print_order(hand, least);
    printf("%f%%\nIdeal: %f%%\n", lowest, 100.0 / N_ORDERS);

    if (shuffles != GRADED_SHUFFLES) {
        printf("No grade: its bands hold only for %d shuffles\n", GRADED_SHUFFLES);
        return true;
    }
    return grade(lowest, highest);
}

int main(int argc, char *argv[])
{
    options_t options = parse_options(argc, argv);
    srandom((unsigned)options.seed);

    deck_t deck = {0}, hand = {0};
    deck_make_fresh(&deck, N_CARDS);
    try_shuffles(&deck);

    deck_deal(&deck, &hand, 1, HAND_SIZE);
    try_contains(&hand, *deck.cards[deck.n_dealt]);
    bool passed = measure_fairness(&hand, options.shuffles);

    deck_free(&hand);
    deck_free(&deck);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
