// A deck of cards and its two shuffles.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "card.hpp"

namespace cards {

// The classic shuffle's source of choices. Seed it once, with std::srand.
struct RandBelow {
    std::size_t operator()(std::size_t n) const {
        return static_cast<std::size_t>(std::rand()) % n;
    }
};

class Deck {
public:
    Deck() = default;

    // A deck of just these cards, top first.
    explicit Deck(std::vector<Card> cards) : cards_(std::move(cards)) {}

    // The first `size` cards of hearts, diamonds, clubs, spades.
    static Deck fresh(std::size_t size = deck_size) {
        std::vector<Card> cards(size);
        std::iota(cards.begin(), cards.end(), Card{0});
        return Deck(std::move(cards));
    }

    // The first `size` cards of spades, hearts, diamonds, clubs.
    static Deck standard(std::size_t size = deck_size) {
        std::vector<Card> cards(size);
        for (unsigned code = 0; code < size; ++code) {
            cards[code] = card_from_code(code);
        }
        return Deck(std::move(cards));
    }

    // Every card, dealt or not.
    const std::vector<Card>& cards() const { return cards_; }

    std::size_t remaining() const { return cards_.size() - next_; }

    // Whether `card` is among those not yet dealt.
    bool contains(Card card) const {
        const auto undealt = cards_.begin() + static_cast<std::ptrdiff_t>(next_);
        return std::find(undealt, cards_.end(), card) != cards_.end();
    }

    // Whether the deck, dealt cards included, has each of the 52 cards once.
    bool is_full() const {
        const auto all = fresh().cards_;
        return std::is_permutation(cards_.begin(), cards_.end(), all.begin(), all.end());
    }

    // Deals `count` cards to each of `players` (at least one) round the table, a row for each
    // player. If the cards would run out, it deals none.
    std::optional<std::vector<Hand>> deal(std::size_t players, std::size_t count) {
        if (count > remaining() / players) {  // players * count could overflow
            return std::nullopt;
        }
        std::vector<Hand> hands(players);
        for (Hand& hand : hands) {
            hand.resize(count);
        }
        for (std::size_t round = 0; round < count; ++round) {
            for (Hand& hand : hands) {
                hand[round] = cards_[next_++];
            }
        }
        return hands;
    }

    // Both shuffles take back the dealt cards, and make each choice by calling `below(n)` for a
    // number from 0 to n - 1.

    // Swaps each card with one other card. This is biased, and kept so on purpose: 52 real swaps
    // can reach only the even orders.
    template <typename Below>
    void shuffle_classic(Below&& below) {
        next_ = 0;
        if (cards_.size() < 2) {
            return;
        }
        for (std::size_t i = 0; i < cards_.size(); ++i) {
            std::size_t other = below(cards_.size() - 1);
            if (other >= i) {
                ++other;
            }
            std::swap(cards_[i], cards_[other]);
        }
    }

    // Fisher-Yates.
    template <typename Below>
    void shuffle_standard(Below&& below) {
        next_ = 0;
        for (std::size_t n = cards_.size(); n > 1; --n) {
            std::swap(cards_[n - 1], cards_[below(n)]);
        }
    }

private:
    std::vector<Card> cards_;
    std::size_t next_ = 0;
};

}  // namespace cards
