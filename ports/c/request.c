#include "request.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "number.h"

enum { CAPACITY = 1 << 16 };

/* A buffer of our own, because stdio cannot tell whether the next read would wait. */
static char buffer[CAPACITY];
static size_t start, end;

int request_source = STDIN_FILENO;

/* Moves the unfinished line to the front and reads more after it. False at the end of input. */
static bool refill(void)
{
    memmove(buffer, buffer + start, end - start);
    end -= start;
    start = 0;

    if (fflush(NULL) == EOF) {
        perror("driver: standard output");
        exit(EXIT_FAILURE);
    }
    ssize_t n_read;
    do {
        n_read = read(request_source, buffer + end, CAPACITY - end);
    } while (n_read < 0 && errno == EINTR);
    if (n_read < 0) {
        perror("driver: standard input");
        exit(EXIT_FAILURE);
    }
    end += (size_t)n_read;
    return n_read > 0;
}

bool read_request(request_t *request)
{
    request->too_long = false;
    char *newline;
    while ((newline = memchr(buffer + start, '\n', end - start)) == NULL) {
        if (end - start == CAPACITY) {
            request->too_long = true;
            start = end;
        }
        if (!refill()) {
            if (start == end) {
                return false;
            }
            buffer[end++] = '\n';
        }
    }
    *newline = '\0';
    request->rest = buffer + start;
    start = (size_t)(newline - buffer) + 1;
    return true;
}

static bool is_blank(char c)
{
    return c == ' ' || c == '\t' || c == '\r';
}

bool has_word(request_t *request)
{
    while (is_blank(*request->rest)) {
        request->rest++;
    }
    return *request->rest != '\0';
}

const char *take_word(request_t *request)
{
    if (!has_word(request)) {
        return NULL;
    }
    char *word = request->rest;
    char *after = word;
    while (*after != '\0' && !is_blank(*after)) {
        after++;
    }
    request->rest = *after == '\0' ? after : after + 1;
    *after = '\0';
    return word;
}

bool take_number(request_t *request, uint64_t min, uint64_t max, uint64_t *number)
{
    return parse_number(take_word(request), min, max, number);
}

bool take_last_number(request_t *request, uint64_t min, uint64_t max, uint64_t *number)
{
    return take_number(request, min, max, number) && !has_word(request);
}
