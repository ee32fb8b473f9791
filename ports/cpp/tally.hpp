// Counts how often a shuffle gives each order of a small hand.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "deck.hpp"

namespace cards {
namespace detail {

inline std::size_t factorial(std::size_t n) { return n == 0 ? 1 : n * factorial(n - 1); }

// The hand's place among all its orders, sorted by card value: its Lehmer code.
inline std::size_t order_index(const Hand& hand) {
    std::size_t index = 0;
    for (std::size_t i = 0; i < hand.size(); ++i) {
        index *= hand.size() - i;
        for (std::size_t later = i + 1; later < hand.size(); ++later) {
            index += hand[later] < hand[i];
        }
    }
    return index;
}

}  // namespace detail

// Calls `shuffle(deck)` so many times, each on the same `start`, whose cards must differ.
// Returns a count for each order, in lexicographic order of the cards' values.
template <typename Shuffle>
std::vector<std::uint64_t> tally(const Deck& start, std::uint64_t times, Shuffle&& shuffle) {
    std::vector<std::uint64_t> counts(detail::factorial(start.cards().size()));
    Deck deck;
    for (std::uint64_t done = 0; done < times; ++done) {
        deck = start;  // shuffling the last result again would hide a bias
        shuffle(deck);
        ++counts[detail::order_index(deck.cards())];
    }
    return counts;
}

}  // namespace cards
