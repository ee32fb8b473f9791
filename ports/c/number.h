#ifndef NUMBER_H
#define NUMBER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Reads decimal digits as a number from `min` to `max`. Unlike strtoull it refuses a sign,
 * spaces and overflow. NULL, a missing word, is refused too. */
static inline bool parse_number(const char *word, uint64_t min, uint64_t max, uint64_t *number)
{
    if (word == NULL || *word == '\0') {
        return false;
    }
    uint64_t value = 0;
    for (; *word != '\0'; word++) {
        unsigned digit = (unsigned)(*word - '0');
        if (digit > 9 || value > (UINT64_MAX - digit) / 10) {
            return false;
        }
        value = value * 10 + digit;
    }
    *number = value;
    return min <= value && value <= max;
}

#endif
