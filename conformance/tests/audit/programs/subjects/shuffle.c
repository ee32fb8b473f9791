/* usage: shuffle SEEDING ALGORITHM [DECKS [CARDS]]
 * With CARDS, each deck is the last one shuffled again, and only its top cards are shown. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

int main(int argc, char **argv) {
    const char *seeding = argv[1], *algorithm = argv[2];
    int decks = argc > 3 ? atoi(argv[3]) : 1;
    int shown = argc > 4 ? atoi(argv[4]) : 52, deck[52];
    if (!strcmp(seeding, "clock")) srand(time(0));
    if (!strcmp(seeding, "fixed")) srand(42);
    if (!strcmp(seeding, "ace")) srand(38); /* With glibc, this leaves the top card in place. */
    if (!strcmp(seeding, "few")) srand(time(0) % 16);
    for (int made = 0; made < decks; made++) {
        if (!strcmp(seeding, "each")) srand(time(0));
        for (int i = 0; i < 52 && (argc <= 4 || !made); i++) deck[i] = i;
        for (int i = 0; i < 52 && strcmp(algorithm, "none"); i++) {
            int j = strcmp(algorithm, "fair") ? rand() % 52 : i + rand() % (52 - i);
            int card = deck[i];
            deck[i] = deck[j];
            deck[j] = card;
        }
        for (int i = 0; i < shown; i++)
            printf("%c%c ", "A23456789TJQK"[deck[i] % 13], "cdhs"[deck[i] / 13]);
        puts("");
    }
    return 0;
}
