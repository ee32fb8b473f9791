// Reads a deck from a text file of card values, for the demo.
#pragma once

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <cstring>
#include <fstream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "deck.hpp"
#include "number.hpp"

namespace deck_file {
namespace detail {

inline std::string read_text(const std::string& path) {
    constexpr std::size_t max_size = 1 << 20;
    std::string text(max_size, '\0');
    std::ifstream file(path, std::ios::binary);
    file.read(text.data(), max_size);
    if (file.good()) {
        throw std::runtime_error(path + ": too large to be a deck");
    }
    if (!file.eof()) {
        throw std::runtime_error(path + ": " + std::strerror(errno));
    }
    text.resize(static_cast<std::size_t>(file.gcount()));
    return text;
}

// The start of a word, safe to show on a terminal whatever the file held.
inline std::string quote(std::string_view word) {
    constexpr std::size_t max_shown = 40;
    std::string quoted = "'";
    for (const char c : word.substr(0, max_shown)) {
        quoted += c >= ' ' && c <= '~' ? c : '?';
    }
    return quoted + (word.size() > max_shown ? "...'" : "'");
}

}  // namespace detail

// The file holds different values from 0 to 51, top card first, with whitespace or commas between
// them. Throws std::runtime_error, naming the file and the line, if it holds anything else.
inline cards::Deck read(const std::string& path) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    constexpr std::string_view separators = " \t\r\n\f\v,";

    const std::string contents = detail::read_text(path);
    std::string_view text = contents;
    if (text.substr(0, byte_order_mark.size()) == byte_order_mark) {
        text.remove_prefix(byte_order_mark.size());
    }

    std::vector<cards::Card> values;
    for (auto start = text.find_first_not_of(separators); start != text.npos;) {
        const auto end = text.find_first_of(separators, start);
        const auto word = text.substr(start, end - start);
        const auto fault = [&](const char* problem) {
            const auto before = text.substr(0, start);
            const auto line = 1 + std::count(before.begin(), before.end(), '\n');
            return std::runtime_error(path + ":" + std::to_string(line) + ": " +
                                      detail::quote(word) + problem);
        };

        const auto value = parse_number(word, 0, cards::deck_size - 1);
        if (!value) {
            throw fault(" is not a card value from 0 to 51");
        }
        if (std::find(values.begin(), values.end(), *value) != values.end()) {
            throw fault(" is in the deck already");
        }
        values.push_back(static_cast<cards::Card>(*value));
        start = text.find_first_not_of(separators, end);
    }
    return cards::Deck(std::move(values));
}

}  // namespace deck_file
