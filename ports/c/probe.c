/* Names the generator behind random(), which belongs to the C library. */
#include <stdio.h>

int main(void)
{
#ifdef __GLIBC__
    puts("glibc-random");
#else
    puts("other");
#endif
    return 0;
}
