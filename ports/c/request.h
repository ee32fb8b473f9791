/* Reads the driver's requests from standard input, word by word. */
#ifndef REQUEST_H
#define REQUEST_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    char *rest;    /* the words not yet taken; valid until the next read_request */
    bool too_long; /* the line did not fit in the buffer, so its start is lost */
} request_t;

/* The descriptor that requests are read from. */
extern int request_source;

/* Returns false at the end of input. Flushes all output whenever it has to wait. */
bool read_request(request_t *request);

bool has_word(request_t *request);

/* The next word, or NULL if there is none. */
const char *take_word(request_t *request);

/* Whether the next word is a number from `min` to `max`. */
bool take_number(request_t *request, uint64_t min, uint64_t max, uint64_t *number);

/* The same, for a number that must end the request. */
bool take_last_number(request_t *request, uint64_t min, uint64_t max, uint64_t *number);

#endif
