/* The cards that a deck holds. The kit supplies this file and cards.c. */
#ifndef CARD_H
#define CARD_H

#define VALUE_JACK 11
#define VALUE_QUEEN 12
#define VALUE_KING 13
#define VALUE_ACE 14

typedef enum { SPADES, HEARTS, DIAMONDS, CLUBS, NUM_SUITS } suit_t;

typedef struct card_tag {
    unsigned value; /* from 2 to VALUE_ACE */
    suit_t suit;
} card_t;

/* Prints two letters, such as Ah. The ten is 0. */
void print_card(card_t card);
char value_letter(card_t card);
char suit_letter(card_t card);
void assert_card_valid(card_t card);

/* Maps 0 to 51 to the 52 cards. */
card_t card_from_num(unsigned number);
card_t card_from_letters(char value, char suit);

#endif
