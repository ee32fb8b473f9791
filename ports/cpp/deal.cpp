// The demo: shuffles a deck, fresh or from a file, and deals it round the table.
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <optional>
#include <random>
#include <stdexcept>
#include <string>

#include "deck.hpp"
#include "deck_file.hpp"
#include "number.hpp"

namespace {

constexpr int exit_bad_input = 2;

struct Options {
    std::optional<unsigned> seed;
    unsigned players = 4;
    unsigned cards_each = 5;
    std::optional<std::string> path;
};

std::runtime_error usage_error(const std::string& problem) {
    return std::runtime_error(problem +
                              "\nusage: deal [--seed N] [--players N] [--cards N] [FILE]");
}

Options parse_options(int argc, char* argv[]) {
    Options options;
    for (int i = 1; i < argc; ++i) {
        const std::string argument = argv[i];
        const auto value = [&](unsigned min, unsigned max) {
            const auto number = ++i < argc ? parse_number(argv[i], min, max) : std::nullopt;
            if (!number) {
                throw usage_error(argument + " needs a number from " + std::to_string(min) +
                                  " to " + std::to_string(max));
            }
            return static_cast<unsigned>(*number);
        };

        if (argument == "--seed") {
            options.seed = value(0, UINT32_MAX);
        } else if (argument == "--players") {
            options.players = value(1, cards::deck_size);
        } else if (argument == "--cards") {
            options.cards_each = value(1, cards::deck_size);
        } else if (argument.rfind('-', 0) == 0) {
            throw usage_error(argument + " is not an option");
        } else if (options.path) {
            throw usage_error(argument + " is one file too many");
        } else {
            options.path = argument;
        }
    }
    return options;
}

// Empty for an empty line, and at the end of input.
std::string ask_for_path() {
    std::cerr << "File of card values (none for a fresh deck): ";
    std::string path;
    if (!std::getline(std::cin, path)) {
        std::cerr << '\n';
    }
    if (!path.empty() && path.back() == '\r') {
        path.pop_back();
    }
    return path;
}

void play(const Options& options) {
    const std::string path = options.path ? *options.path : ask_for_path();
    cards::Deck deck = path.empty() ? cards::Deck::fresh() : deck_file::read(path);
    std::srand(options.seed ? *options.seed : std::random_device{}());

    const auto start = std::chrono::steady_clock::now();
    deck.shuffle_classic(cards::RandBelow{});
    const auto hands = deck.deal(options.players, options.cards_each);
    const std::chrono::duration<double, std::micro> taken =
        std::chrono::steady_clock::now() - start;

    if (!hands) {
        throw std::runtime_error("the hands need " +
                                 std::to_string(options.players * options.cards_each) +
                                 " cards, but " + (path.empty() ? "the deck" : path) + " has " +
                                 std::to_string(deck.remaining()));
    }
    for (std::size_t player = 0; player < hands->size(); ++player) {
        std::string names;
        cards::append_names(names, (*hands)[player]);
        std::cout << "Player " << player + 1 << ": " << names << '\n';
    }
    std::cout << "Shuffled and dealt in " << taken.count() << " microseconds\n";
}

}  // namespace

int main(int argc, char* argv[]) {
    try {
        play(parse_options(argc, argv));
    } catch (const std::runtime_error& error) {
        std::cerr << "deal: " << error.what() << '\n';
        return exit_bad_input;
    }
}
