#ifndef ALLOC_H
#define ALLOC_H

#include <stdio.h>
#include <stdlib.h>

/* As realloc, but aborts where that would return NULL. */
static inline void *xrealloc(void *memory, size_t size)
{
    void *resized = realloc(memory, size);
    if (resized == NULL) {
        perror("realloc");
        abort();
    }
    return resized;
}

#endif
