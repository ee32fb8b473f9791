// Cards and their names.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <vector>

namespace cards {

// A value from 0 to 51: the suit is value / 13 and the face value % 13.
using Card = unsigned;
using Hand = std::vector<Card>;

enum Suit : unsigned { hearts, diamonds, clubs, spades };

inline constexpr unsigned faces_per_suit = 13;
inline constexpr unsigned deck_size = 52;

// The card at place `code` (0 to 51) of the standard order.
constexpr Card card_from_code(unsigned code) {
    constexpr std::array standard_suits{spades, hearts, diamonds, clubs};
    return standard_suits[code / faces_per_suit] * faces_per_suit + code % faces_per_suit;
}

namespace detail {

inline std::array<std::string, deck_size> spell_all_cards() {
    constexpr std::array suits{"Hearts", "Diamonds", "Clubs", "Spades"};
    constexpr std::array faces{"Ace",   "Deuce", "Three", "Four", "Five",  "Six", "Seven",
                               "Eight", "Nine",  "Ten",   "Jack", "Queen", "King"};
    std::array<std::string, deck_size> names;
    for (Card card = 0; card < deck_size; ++card) {
        names[card].append(faces[card % faces_per_suit]).append(" of ");
        names[card].append(suits[card / faces_per_suit]);
    }
    return names;
}

}  // namespace detail

// Such as "Deuce of Diamonds".
inline const std::string& card_name(Card card) {
    static const auto names = detail::spell_all_cards();
    return names.at(card);
}

// Appends the cards' names to `text`, with commas between them.
inline void append_names(std::string& text, const Hand& hand) {
    for (std::size_t i = 0; i < hand.size(); ++i) {
        if (i > 0) {
            text += ',';
            text += ' ';
        }
        text += card_name(hand[i]);
    }
}

}  // namespace cards
