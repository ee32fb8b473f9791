#include "student.h"

#include <ctype.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "request.h"

enum { MOST_PRINTED = 4 << 20, MOST_SHOWN = 1000 };

FILE *answers;
static void *library;

void fault(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    fputs("\nfault: ", stderr);
    vfprintf(stderr, format, values);
    fputc('\n', stderr);
    va_end(values);
    _exit(EXIT_FAILURE);
}

static void refuse_fork(void)
{
    fault("It calls fork to start another process, which the exercise does not allow.");
}

void load_student(void)
{
    request_source = dup(STDIN_FILENO);
    answers = fdopen(dup(STDOUT_FILENO), "w");
    FILE *printed = tmpfile();
    struct rlimit size = {MOST_PRINTED, MOST_PRINTED};
    if (answers == NULL || printed == NULL || dup2(fileno(printed), STDOUT_FILENO) < 0 ||
        freopen("/dev/null", "r", stdin) == NULL || setrlimit(RLIMIT_FSIZE, &size) != 0) {
        perror("driver");
        exit(EXIT_FAILURE);
    }
    pthread_atfork(refuse_fork, NULL, NULL);

    /* As a library, deck.c may have its own main and helpers of any name. Binding lazily means
     * that a function which is missing fails only the checks that reach it. */
    library = dlopen("./deck.so", RTLD_LAZY | RTLD_LOCAL);
    if (library == NULL) {
        fault("deck.c cannot be loaded: %s", dlerror());
    }
}

void *student_function(const char *name)
{
    void *function = dlsym(library, name);
    if (function == NULL) {
        fault("deck.c does not define %s.", name);
    }
    return function;
}

void answer_with_printed(void)
{
    unsigned char text[MOST_SHOWN];
    fflush(stdout);
    ssize_t length = pread(STDOUT_FILENO, text, sizeof text, 0);
    for (ssize_t i = 0; i < length; i++) {
        if (text[i] == '\n') {
            fputs("\\n", answers);
        } else {
            fprintf(answers, isprint(text[i]) ? "%c" : "\\x%02x", text[i]);
        }
    }
}

void discard_printed(void)
{
    fflush(stdout);
    if (lseek(STDOUT_FILENO, 0, SEEK_CUR) > 0 && ftruncate(STDOUT_FILENO, 0) == 0) {
        lseek(STDOUT_FILENO, 0, SEEK_SET);
    }
}
