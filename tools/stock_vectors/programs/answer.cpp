#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <numeric>
#include <random>
#include <string>
#include <vector>

using Cards = std::vector<long>;

template <class Word, class Draw, class Shuffle>
void answer(const std::string &layer, long n, Word word, Draw draw, Shuffle shuffle) {
    if (layer == "words") {
        for (long i = 0; i < n; i++) std::cout << word() << ' ';
    } else if (layer == "draws") {
        for (int i = 0; i < 8; i++) std::cout << draw() << ' ';
    } else {
        Cards cards(n);
        std::iota(cards.begin(), cards.end(), 0);
        for (int round = 0; round < 2; round++) {
            shuffle(cards);
            for (long card : cards) std::cout << card << ' ';
        }
    }
    std::cout << '\n';
}

template <class Engine> void answer_with(Engine engine, const std::string &layer, long n) {
    answer(
        layer, n, [&] { return engine(); },
        [&] { return std::uniform_int_distribution<long>(0, n - 1)(engine); },
        [&](Cards &cards) { std::shuffle(cards.begin(), cards.end(), engine); });
}

int main() {
#ifdef _LIBCPP_VERSION
    std::cout << "libc++ " << _LIBCPP_VERSION << '\n';
#else
    std::cout << "libstdc++ of GCC " << __VERSION__ << '\n';
#endif
    std::string name, layer, word;
    long n;
    while (std::cin >> name >> layer >> n >> word) {
        auto seed = std::stoull(word); // A negative seed wraps, as it would in a conversion.
        if (name.find("mt19937") != std::string::npos) {
            answer_with(std::mt19937(seed), layer, n);
        } else if (name.find("default-engine") != std::string::npos) {
            answer_with(std::default_random_engine(seed), layer, n);
        } else {
            std::srand(seed);
            answer(
                layer, n, std::rand, [&] { return std::rand() % n; },
                [](Cards &cards) { std::random_shuffle(cards.begin(), cards.end()); });
        }
    }
}
