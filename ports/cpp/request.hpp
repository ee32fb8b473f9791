// One request to the driver, read word by word.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "number.hpp"

// Thrown to answer a request with an error code of the protocol.
struct Refusal {
    std::string_view code;
};

// Whatever is missing, extra or out of range is refused as a bad request.
class Request {
public:
    explicit Request(std::string_view line) : rest_(line) { skip_blanks(); }

    bool has_word() const { return !rest_.empty(); }

    std::string_view word() {
        require(has_word());
        std::size_t length = 0;
        while (length < rest_.size() && !is_blank(rest_[length])) {
            ++length;
        }
        const auto word = rest_.substr(0, length);
        rest_.remove_prefix(length);
        skip_blanks();
        return word;
    }

    std::uint64_t number(std::uint64_t min, std::uint64_t max) {
        const auto number = parse_number(word(), min, max);
        require(number.has_value());
        return *number;
    }

    void finish() const { require(!has_word()); }

    static void require(bool well_formed) {
        if (!well_formed) {
            throw Refusal{"bad-request"};
        }
    }

private:
    static bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\r'; }

    void skip_blanks() {
        while (!rest_.empty() && is_blank(rest_.front())) {
            rest_.remove_prefix(1);
        }
    }

    std::string_view rest_;
};
