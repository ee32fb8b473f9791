// Names the generator behind rand(), which belongs to the C library.
#include <cstdio>

int main() {
#ifdef __GLIBC__
    std::puts("glibc-random");
#else
    std::puts("other");
#endif
}
