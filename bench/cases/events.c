// Events: posting them, and the drain that takes each to one listener.
#include "cases.h"
#include "things.h"

typedef struct scoreboard {
    game store;
    uint64_t sum;
} scoreboard;

static void hear(tn_step *step, tn_entity self, const void *message) {
    (void)self;
    const Scored *scored = message;
    ((scoreboard *)step->user)->sum += (uint64_t)(scored->player + scored->points);
}

static void post_scores(tn_step *step, int first, int count) {
    for (int i = first; i < first + count; i++) tn_post(step, Scored, &(Scored){1, i});
}

static void post_system(tn_step *step) {
    post_scores(step, 0, MANY);
}

static void open_board_with(scoreboard *board, tn_system_desc system) {
    open_store(&board->store, system);
    tn_step *writer = board->store.writer;
    tn_listen(writer, &(tn_listener_desc){.event = TN_SHAPE(writer, Scored), .run = hear, .user = board});
}

static void open_board(void *state) {
    open_board_with(state, (tn_system_desc){0});
}

static void open_posting_board(void *state) {
    open_board_with(state, (tn_system_desc){.name = "Post", .run = post_system});
}

static void reset_board(void *state) {
    ((scoreboard *)state)->sum = 0;
}

static void post_and_drain(game *store, int total, int in_a_tick) {
    for (int first = 0; first < total; first += in_a_tick) {
        post_scores(store->writer, first, in_a_tick);
        tick_game(store);
    }
}

static void post_many(void *state) {
    post_and_drain(state, MANY, MANY);
}

static void flood(void *state) {
    post_and_drain(state, MILLION, MILLION);
}

static void trickle(void *state) {
    post_and_drain(state, MILLION, FEW);
}

static uint64_t total_of(void *state) {
    return ((scoreboard *)state)->sum;
}

const side tenet_events = {sizeof(scoreboard), open_board, reset_board, post_many, total_of, close_game};
const side tenet_events_in_system = {sizeof(scoreboard), open_posting_board, reset_board,
                                     tick_game,          total_of,           close_game};
const side tenet_events_flood = {sizeof(scoreboard), open_board, reset_board, flood, total_of, close_game};
const side tenet_events_trickle = {sizeof(scoreboard), open_board, reset_board, trickle, total_of, close_game};
