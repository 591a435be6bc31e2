#include "game.h"

#include <tenet/bake.h>

fixture game;

static void stop(void) {
    tn_setup_free(game.setup);
    tn_runtime_free(game.runtime);
    game.setup = NULL;
    game.runtime = NULL;
}

int open_game(UNUSED void **state) {
    memset(&game, 0, sizeof game);
    const char *path = TESTS_FOLDER "/game";
    game.knowledge = tn_bake(&(tn_bake_desc){.paths = &path, .path_count = 1, .log = tn_log_to(stderr)});
    set_up_again((tn_setup_desc){0});
    return game.setup ? 0 : -1;
}

int close_game(UNUSED void **state) {
    stop();
    tn_knowledge_free(game.knowledge);
    assert_silent(&game.diagnostics);
    return 0;
}

void set_up_again(tn_setup_desc desc) {
    stop();
    desc.knowledge = game.knowledge;
    desc.contract = &content_contract;
    desc.log = log_into(&game.diagnostics);
    game.setup = tn_setup_new(&desc);
}

void start(void) {
    game.runtime = tn_runtime_new(game.setup);
    game.setup = NULL;
    assert_silent(&game.diagnostics);
    assert_non_null(game.runtime);
    game.writer = tn_writer(game.runtime, NULL);
}

void check_refused(tn_status status, const char *words, const char *file, int line) {
    game.runtime = tn_runtime_new(game.setup);
    game.setup = NULL;
    check_heard(&game.diagnostics, status, words, file, line);
    assert_null(game.runtime);
    set_up_again((tn_setup_desc){0});
}

void play(int ticks) {
    for (int i = 0; i < ticks; i++) {
        tn_frame frame = tn_single_step(game.runtime);
        assert_silent(&game.diagnostics);
        assert_int_equal(frame.status, TN_OK);
    }
}

tn_being being(tn_token token) {
    return tn_being_of_token(game.knowledge, token);
}

tn_entity spawn(tn_token token) {
    return tn_spawn(game.writer, being(token));
}

tn_query query_of(tn_query_desc desc) {
    tn_query query;
    (void)tn_make_query(game.knowledge, &desc, log_into(&game.diagnostics), &query);
    return query;
}

int count_matches(const tn_step *step, tn_query_desc desc) {
    tn_query query = query_of(desc);
    int count = 0;
    for (tn_batch batch = {0}; tn_next_in(step, &query, &batch);) count += batch.count;
    return count;
}

void do_nothing(UNUSED tn_step *step) {
}

void tell(const char *format, ...) {
    size_t length = strlen(game.story);
    assert_true(length + 64 < sizeof game.story);
    if (length) game.story[length++] = ' ';
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(game.story + length, sizeof game.story - length, format, arguments);
    va_end(arguments);
}
