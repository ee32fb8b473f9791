/* Serves the deckcheck protocol on standard input and output. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "session.h"

static const char *const status_lines[] = {
    [OK] = "= ok\n",
    [UNSUPPORTED] = "= error unsupported\n",
    [BAD_REQUEST] = "= error bad-request\n",
    [NOT_SEEDED] = "= error not-seeded\n",
    [OUT_OF_CARDS] = "= error out-of-cards\n",
    [NOT_FULL_DECK] = "= error not-full-deck\n",
    [DRAWS_MISSING] = "= error draws-missing\n",
    [DRAWS_LEFT_OVER] = "= error draws-left-over\n",
    [DRAW_OUT_OF_RANGE] = "= error draw-out-of-range\n",
};

static status_t serve_hello(session_t *session, request_t *request)
{
    (void)session;
    if (has_word(request)) {
        return BAD_REQUEST;
    }
    puts("protocol 1");
    return OK;
}

/* Searched from the top, so the commonest requests come first. */
static const struct {
    const char *verb;
    handler_fn *serve;
} handlers[] = {
    {"new", serve_new},
    {"seed", serve_seed},
    {"shuffle", serve_shuffle},
    {"deal", serve_deal},
    {"show", serve_show},
    {"script", serve_script},
    {"load", serve_load},
    {"hands", serve_hands},
    {"count", serve_count},
    {"name", serve_name},
    {"contains", serve_contains},
    {"check", serve_check},
    {"tally", serve_tally},
    {"state", serve_state},
    {"outputs", serve_outputs},
    {"draws", serve_draws},
    {"add-unknown", serve_add_unknown},
    {"fill", serve_fill},
    {"assert-full", serve_assert_full},
    {"hello", serve_hello},
};

static status_t serve(session_t *session, request_t *request)
{
    if (request->too_long) {
        return BAD_REQUEST;
    }
    const char *verb = take_word(request);
    for (size_t i = 0; verb != NULL && i < sizeof handlers / sizeof *handlers; i++) {
        if (strcmp(verb, handlers[i].verb) == 0) {
            return handlers[i].serve(session, request);
        }
    }
    return UNSUPPORTED;
}

int main(void)
{
    static char output_buffer[1 << 16];
    setvbuf(stdout, output_buffer, _IOFBF, sizeof output_buffer);

    session_t session = {0};
    request_t request;
    while (read_request(&request)) {
        fputs(status_lines[serve(&session, &request)], stdout);
    }

    deck_free(&session.deck);
    for (size_t player = 0; player < MAX_PLAYERS; player++) {
        deck_free(&session.hands[player]);
    }
    return EXIT_SUCCESS;
}
