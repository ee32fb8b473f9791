// The driver's standard input and output, read and written in large blocks.
#pragma once

#include <unistd.h>

#include <cerrno>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>

// Unlike a stream, this knows when a read could wait, and has to flush only then.
class Connection {
public:
    // The next line, valid until the next call; or nothing, once the input has ended.
    std::optional<std::string_view> read_line() {
        std::size_t newline;
        while ((newline = input_.find('\n', start_)) == std::string::npos) {
            input_.erase(0, start_);
            start_ = 0;
            flush();
            if (!read_block()) {
                if (input_.empty()) {
                    return std::nullopt;
                }
                input_ += '\n';
            }
        }
        const auto line = std::string_view(input_).substr(start_, newline - start_);
        start_ = newline + 1;
        return line;
    }

    // The text waiting to be sent. Append to it.
    std::string& output() {
        if (output_.size() >= block_size) {
            flush();
        }
        return output_;
    }

private:
    static constexpr std::size_t block_size = 1 << 16;

    [[noreturn]] static void fail(const char* stream) {
        std::perror(stream);
        std::exit(EXIT_FAILURE);
    }

    bool read_block() {
        char block[block_size];
        ssize_t size;
        while ((size = ::read(STDIN_FILENO, block, sizeof block)) < 0) {
            if (errno != EINTR) {
                fail("driver: standard input");
            }
        }
        input_.append(block, static_cast<std::size_t>(size));
        return size > 0;
    }

    void flush() {
        if (std::fwrite(output_.data(), 1, output_.size(), stdout) != output_.size() ||
            std::fflush(stdout) == EOF) {
            fail("driver: standard output");
        }
        output_.clear();
    }

    std::string input_;
    std::size_t start_ = 0;
    std::string output_;
};
