// The standard generator: xoshiro256** (Blackman and Vigna), seeded by SplitMix64.
// It is predictable, so not for play with money.
#pragma once

#include <array>
#include <cstdint>

namespace cards {

class Xoshiro {
public:
    using State = std::array<std::uint64_t, 4>;

    explicit Xoshiro(std::uint64_t seed) {
        for (std::uint64_t& word : s_) {
            seed += 0x9E3779B97F4A7C15;
            std::uint64_t z = (seed ^ (seed >> 30)) * 0xBF58476D1CE4E5B9;
            z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
            word = z ^ (z >> 31);
        }
    }

    const State& state() const { return s_; }

    std::uint64_t next() {
        const std::uint64_t output = rotate_left(s_[1] * 5, 7) * 9;
        const std::uint64_t t = s_[1] << 17;
        s_[2] ^= s_[0];
        s_[3] ^= s_[1];
        s_[1] ^= s_[2];
        s_[0] ^= s_[3];
        s_[2] ^= t;
        s_[3] = rotate_left(s_[3], 45);
        return output;
    }

    // A number from 0 to n - 1, each as likely as the others. n must be at least 2.
    std::uint64_t below(std::uint64_t n) {
        const int spare_bits = __builtin_clzll(n - 1);  // std::countl_zero needs C++20
        std::uint64_t draw;
        do {
            draw = next() >> spare_bits;
        } while (draw >= n);
        return draw;
    }

private:
    static std::uint64_t rotate_left(std::uint64_t x, int k) { return (x << k) | (x >> (64 - k)); }

    State s_;
};

}  // namespace cards
