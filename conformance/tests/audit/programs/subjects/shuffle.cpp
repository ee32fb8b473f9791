// usage: shuffle ENGINE CLOCK ALGORITHM
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <numeric>
#include <random>
#include <string>

template <class Engine> void shuffle(int *deck, Engine engine, bool fair) {
    if (fair) return std::shuffle(deck, deck + 52, engine);
    std::uniform_int_distribution<int> any(0, 51);
    for (int i = 0; i < 52; i++) std::swap(deck[i], deck[any(engine)]);
}

int main(int, char **argv) {
    std::string engine = argv[1], clock = argv[2];
    bool fair = std::string(argv[3]) == "fair";
    auto now = std::chrono::system_clock::now().time_since_epoch();
    unsigned seed = now.count();
    if (clock == "time") seed = std::time(nullptr);
    if (clock == "milliseconds") seed = now / std::chrono::milliseconds(1);

    int deck[52];
    std::iota(deck, deck + 52, 0);
    if (engine == "mt19937") shuffle(deck, std::mt19937(seed), fair);
    if (engine == "default") shuffle(deck, std::default_random_engine(seed), fair);
    if (engine == "rand") {
        std::srand(seed);
        for (int i = 0; i < 52; i++) std::swap(deck[i], deck[std::rand() % (fair ? i + 1 : 52)]);
    }
    for (int card : deck) std::printf("%c%c ", "A23456789TJQK"[card % 13], "cdhs"[card / 13]);
    std::puts("");
}
