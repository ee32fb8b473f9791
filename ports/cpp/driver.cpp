// Serves the deckcheck protocol on standard input and output.
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "connection.hpp"
#include "deck.hpp"
#include "request.hpp"
#include "tally.hpp"
#include "xoshiro.hpp"

namespace {

using cards::Card;
using cards::Deck;

constexpr std::uint64_t max_count = 999'999'999;
constexpr std::uint64_t max_players = 52;
constexpr std::uint64_t max_tallied = 7;

enum class Shuffle { standard, classic };

Shuffle read_shuffle(Request& request) {
    const auto name = request.word();
    if (name == "standard") {
        return Shuffle::standard;
    }
    if (name == "classic") {
        return Shuffle::classic;
    }
    throw Refusal{"unsupported"};
}

Card read_card(Request& request) {
    return cards::card_from_code(static_cast<unsigned>(request.number(0, cards::deck_size - 1)));
}

class Driver {
public:
    void run() {
        while (const auto line = connection_.read_line()) {
            try {
                Request request(*line);
                dispatch(request);
                connection_.output() += "= ok\n";
            } catch (const Refusal& refusal) {
                connection_.output() += "= error ";
                print_line(refusal.code);
            }
        }
    }

private:
    void dispatch(Request& request) {
        // Searched from the top, so the commonest requests come first.
        static constexpr std::pair<std::string_view, void (Driver::*)(Request&)> handlers[] = {
            {"new", &Driver::new_deck},      {"seed", &Driver::seed},
            {"shuffle", &Driver::shuffle},   {"deal", &Driver::deal},
            {"show", &Driver::show},         {"script", &Driver::script},
            {"load", &Driver::load},         {"hands", &Driver::hands},
            {"count", &Driver::count},       {"name", &Driver::name},
            {"contains", &Driver::contains}, {"check", &Driver::check},
            {"tally", &Driver::tally},       {"state", &Driver::state},
            {"outputs", &Driver::outputs},   {"draws", &Driver::draws},
            {"hello", &Driver::hello},
        };
        const auto verb = request.has_word() ? request.word() : "";
        for (const auto& [known, handler] : handlers) {
            if (verb == known) {
                return (this->*handler)(request);
            }
        }
        throw Refusal{"unsupported"};
    }

    void hello(Request& request) {
        request.finish();
        print_line("protocol 1");
    }

    void new_deck(Request& request) {
        const auto order = request.word();
        Request::require(order == "standard" || order == "fresh");
        const auto size =
            request.has_word() ? request.number(0, cards::deck_size) : cards::deck_size;
        request.finish();
        deck_ = order == "standard" ? Deck::standard(size) : Deck::fresh(size);
    }

    void load(Request& request) {
        std::vector<Card> loaded;
        while (request.has_word()) {
            loaded.push_back(read_card(request));
        }
        deck_ = Deck(std::move(loaded));
    }

    void seed(Request& request) {
        const Shuffle kind = read_shuffle(request);
        const auto seed = request.number(0, kind == Shuffle::standard ? UINT64_MAX : UINT32_MAX);
        request.finish();
        if (kind == Shuffle::standard) {
            generator_.emplace(seed);
        } else {
            std::srand(static_cast<unsigned>(seed));
            rand_seeded_ = true;
        }
    }

    void shuffle(Request& request) {
        const Shuffle kind = read_shuffle(request);
        request.finish();
        require_seeded(kind);
        shuffle_seeded(kind, deck_);
    }

    void deal(Request& request) { deal_to(1, request); }

    void hands(Request& request) { deal_to(request.number(1, max_players), request); }

    void count(Request& request) {
        request.finish();
        print_line(std::to_string(deck_.remaining()));
    }

    void show(Request& request) {
        request.finish();
        print_cards(deck_.cards());
    }

    void name(Request& request) {
        const Card card = read_card(request);
        request.finish();
        print_line(cards::card_name(card));
    }

    void contains(Request& request) {
        const Card card = read_card(request);
        request.finish();
        print_line(deck_.contains(card) ? "yes" : "no");
    }

    void check(Request& request) {
        request.finish();
        if (!deck_.is_full()) {
            throw Refusal{"not-full-deck"};
        }
    }

    void state(Request& request) {
        request.finish();
        require_seeded(Shuffle::standard);
        const auto& words = generator_->state();
        print_numbers({words.begin(), words.end()});
    }

    void outputs(Request& request) {
        const auto count = request.number(0, max_count);
        request.finish();
        require_seeded(Shuffle::standard);
        print_each(count, [this](auto) { return generator_->next(); });
    }

    void draws(Request& request) {
        const auto bound = request.number(2, max_count);
        const auto count = request.number(0, max_count);
        request.finish();
        require_seeded(Shuffle::standard);
        print_each(count, [this, bound](auto) { return generator_->below(bound); });
    }

    void script(Request& request) {
        const Shuffle kind = read_shuffle(request);
        std::vector<std::uint64_t> draws;
        while (request.has_word()) {
            draws.push_back(request.number(0, max_count));
        }

        std::vector<std::uint64_t> bounds;
        const auto refuse = [&](std::string_view code) {
            print_numbers(bounds);
            throw Refusal{code};
        };
        const auto below = [&](std::uint64_t bound) {
            const std::size_t place = bounds.size();
            bounds.push_back(bound);
            if (place == draws.size()) {
                refuse("draws-missing");
            }
            if (draws[place] >= bound) {
                refuse("draw-out-of-range");
            }
            return draws[place];
        };

        Deck trial = deck_;
        if (kind == Shuffle::standard) {
            trial.shuffle_standard(below);
        } else {
            trial.shuffle_classic(below);
        }
        if (bounds.size() < draws.size()) {
            refuse("draws-left-over");
        }
        print_numbers(bounds);
        deck_ = std::move(trial);
    }

    void tally(Request& request) {
        const Shuffle kind = read_shuffle(request);
        const auto size = request.number(2, max_tallied);
        const auto times = request.number(0, max_count);
        request.finish();
        require_seeded(kind);
        print_numbers(cards::tally(Deck::standard(size), times,
                                   [this, kind](Deck& hand) { shuffle_seeded(kind, hand); }));
    }

    void require_seeded(Shuffle kind) const {
        if (!(kind == Shuffle::standard ? generator_.has_value() : rand_seeded_)) {
            throw Refusal{"not-seeded"};
        }
    }

    void shuffle_seeded(Shuffle kind, Deck& deck) {
        if (kind == Shuffle::standard) {
            deck.shuffle_standard([this](std::size_t n) { return generator_->below(n); });
        } else {
            deck.shuffle_classic(cards::RandBelow{});
        }
    }

    void deal_to(std::size_t players, Request& request) {
        const auto count = request.number(0, max_count);
        request.finish();
        const auto dealt = deck_.deal(players, count);
        if (!dealt) {
            throw Refusal{"out-of-cards"};
        }
        for (const auto& hand : *dealt) {
            print_cards(hand);
        }
    }

    void print_line(std::string_view text) { connection_.output().append(text) += '\n'; }

    void print_cards(const cards::Hand& hand) {
        cards::append_names(connection_.output(), hand);
        connection_.output() += '\n';
    }

    // Prints number(0) to number(count - 1) on one line, without holding them all.
    template <typename Number>
    void print_each(std::uint64_t count, Number number) {
        for (std::uint64_t i = 0; i < count; ++i) {
            connection_.output().append(i > 0 ? " " : "").append(std::to_string(number(i)));
        }
        connection_.output() += '\n';
    }

    void print_numbers(const std::vector<std::uint64_t>& numbers) {
        print_each(numbers.size(), [&numbers](auto i) { return numbers[i]; });
    }

    Connection connection_;
    Deck deck_;
    std::optional<cards::Xoshiro> generator_;
    bool rand_seeded_ = false;
};

}  // namespace

int main() { Driver().run(); }
