#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string_view>

// Reads `word` as decimal digits alone, making a number from `min` to `max`.
inline std::optional<std::uint64_t> parse_number(std::string_view word, std::uint64_t min,
                                                 std::uint64_t max) {
    std::uint64_t number = 0;
    const char* const end = word.data() + word.size();
    const auto [stop, error] = std::from_chars(word.data(), end, number);
    if (error != std::errc{} || stop != end || number < min || number > max) {
        return std::nullopt;
    }
    return number;
}
