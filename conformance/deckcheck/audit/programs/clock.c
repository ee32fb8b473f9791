/* Preloaded into a program, this library sets the time of day and the seed that it sees.
 *
 *   DECKCHECK_TIME    the time of day, in nanoseconds since 1970
 *   DECKCHECK_SEED    seeds rand(), random() and drand48() before main
 *   DECKCHECK_RESEED  is added to each seed that the program gives them
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdlib.h>
#include <sys/types.h>
#include <time.h>

#define BILLION 1000000000LL

/* The clock stands still at first, so that the seed does not depend on how fast the program
 * starts. After that it runs, so that a program which waits for it does not wait for ever. */
#define STILL_NANOSECONDS (5 * BILLION)

/* <sys/time.h> is left out, because C libraries declare gettimeofday in different ways. */
struct day_time {
    time_t seconds;
    suseconds_t microseconds;
};

static int real_clock(clockid_t clock, struct timespec *now) {
    static int (*real)(clockid_t, struct timespec *);
    if (!real) real = dlsym(RTLD_NEXT, "clock_gettime");
    return real(clock, now);
}

static long long setting(const char *name) {
    const char *text = getenv(name);
    return text ? atoll(text) : 0;
}

static long long nanoseconds_running(void) {
    static long long began;
    struct timespec now;
    real_clock(CLOCK_MONOTONIC, &now);
    long long nanoseconds = now.tv_sec * BILLION + now.tv_nsec;
    if (!began) began = nanoseconds;
    return nanoseconds - began;
}

static int time_of_day(struct timespec *now) {
    long long nanoseconds = setting("DECKCHECK_TIME");
    if (!nanoseconds) return real_clock(CLOCK_REALTIME, now);
    long long running = nanoseconds_running();
    if (running > STILL_NANOSECONDS) nanoseconds += running;
    now->tv_sec = nanoseconds / BILLION;
    now->tv_nsec = nanoseconds % BILLION;
    return 0;
}

int clock_gettime(clockid_t clock, struct timespec *now) {
    if (clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE) return time_of_day(now);
    return real_clock(clock, now);
}

int timespec_get(struct timespec *now, int base) {
    return base == TIME_UTC && time_of_day(now) == 0 ? base : 0;
}

int gettimeofday(struct day_time *result, void *zone) {
    struct timespec now;
    (void)zone;
    time_of_day(&now);
    if (result) *result = (struct day_time){now.tv_sec, now.tv_nsec / 1000};
    return 0;
}

time_t time(time_t *result) {
    struct timespec now;
    time_of_day(&now);
    if (result) *result = now.tv_sec;
    return now.tv_sec;
}

void srand(unsigned seed) {
    void (*real)(unsigned) = dlsym(RTLD_NEXT, "srand");
    real(seed + (unsigned)setting("DECKCHECK_RESEED"));
}

void srandom(unsigned seed) {
    void (*real)(unsigned) = dlsym(RTLD_NEXT, "srandom");
    real(seed + (unsigned)setting("DECKCHECK_RESEED"));
}

void srand48(long seed) {
    void (*real)(long) = dlsym(RTLD_NEXT, "srand48");
    real(seed + (long)setting("DECKCHECK_RESEED"));
}

__attribute__((constructor)) static void seed_before_main(void) {
    long long seed = setting("DECKCHECK_SEED");
    if (seed) {
        srand((unsigned)seed);
        srandom((unsigned)seed);
        srand48((long)seed);
    }
}
