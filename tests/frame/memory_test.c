// Each allocation fails in turn. The failure is reported or does no harm, nothing leaks, and the game can go on.
#include "array_store.h"
#include "game.h"

#include <tenet/bake.h>

#include <stdlib.h>

static ledger account;

static void fail_the(long nth) {
    account.fail_at = account.allocations + nth;
}

// Ends the threat. Returns whether the allocation was reached.
static bool did_fail(void) {
    bool reached = account.allocations >= account.fail_at;
    account.fail_at = 0;
    return reached;
}

static void assert_only_memory_was_blamed(void) {
    assert_true(game.diagnostics.count > 0);
    for (int i = 0; i < game.diagnostics.count; i++) {
        if (game.diagnostics.items[i].status != TN_OUT_OF_MEMORY) assert_silent(&game.diagnostics);
    }
    game.diagnostics.count = 0;
}

TEST(a_bake) {
    const char *path = TESTS_FOLDER "/game";
    tn_bake_desc desc = {
        .paths = &path, .path_count = 1, .allocator = allocator_with(&account), .log = log_into(&game.diagnostics)};
    gathered expected = {0};
    tn_write_content(game.knowledge, output_into(&expected));
    for (long nth = 1, failed = true; failed; nth++) {
        fail_the(nth);
        tn_knowledge *knowledge = tn_bake(&desc);
        failed = did_fail();
        gathered found = {0};
        if (knowledge) tn_write_content(knowledge, output_into(&found));
        if (knowledge) assert_string_equal(found.text, expected.text);
        if (!knowledge) assert_only_memory_was_blamed();
        free(found.text);
        tn_knowledge_free(knowledge);
        assert_int_equal(account.live_bytes, 0);
    }
    free(expected.text);
}

// ---- A game that does a little of everything ----

typedef struct Ledger {
    int unused;
} Ledger;
TN_DESCRIBE(Ledger, TN_RESOURCE, TN_NO_FIELDS);

static void hear(tn_step *step, UNUSED tn_entity self, UNUSED const void *message) {
    tn_edit_resource(step, Score)->points++;
}

static void act(tn_step *step, tn_entity self) {
    tn_grant(step, self, Label, &(Label){tn_make_text(step, "made"), tn_make_list(step, (int32_t[]){1, 2}, 4, 2)});
    tn_listen(step, &(tn_listener_desc){.event = TN_SHAPE(step, Bell), .owner = self, .run = hear});
    tn_emit(step, Bell, NULL);
    tn_publish(step, Hit, &(Hit){self, 1});
    tn_set_parent(step, tn_spawn(step, being(being_actor)), self);
    tn_spawn(step, being(being_duel));
    if (step->tick % 2 == 0) tn_destroy(step, self);
}

static void mourn(tn_step *step, UNUSED tn_entity self) {
    tn_post(step, Bell, NULL);
}

static void scatter(tn_step *step) {
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        for (int i = 0; i < batch.count; i++) {
            tn_grant(step, tn_entity_at(&batch, i), Darts, NULL);
            tn_spawn_with(step, &(tn_spawn_desc){.overrides = {TN_OVERRIDE(step, Health, &(Health){1})}});
        }
    }
}

static void walk_and_leave(tn_step *step) {
    for (tn_batch batch = {0}; tn_next(step, &batch);) tn_edit_resource(step, Score)->points++;
    if (step->tick == 3) tn_change_scene(step, tn_find_scene(step->knowledge, "yard"));
}

static void set_up_the_fair(void) {
    game.setup = tn_setup_new(&(tn_setup_desc){.knowledge = game.knowledge,
                                               .scene = "fair",
                                               .allocator = allocator_with(&account),
                                               .log = log_into(&game.diagnostics)});
    ADD_WORLD(.name = "view", .group = TN_POST_FRAME, .presentation = true, .sparse = true);
    ADD_WORLD(.name = "copy");
    ADD_BRIDGE(.name = "Show", .to = "view", .query.with = TN_TYPES(Aim), .grants = TN_TYPES(Shadow),
               .forwards = TN_TYPES(Hit));
    ADD_BRIDGE(.name = "Copy", .to = "copy", .query.with = TN_TYPES(Health), .being = "wall");
    ADD_BEHAVIOUR(.being = "acting", .on_spawn = mourn, .on_update = act, .on_destroy = mourn);
    ADD_HANDLER(.message = &Hit_type, .behaviour = "acting", .run = hear);
    tn_add_cache(game.setup, &(tn_cache_desc){.type = &Ledger_type, .follows = TN_TYPES(Health)});
    ADD_SYSTEM(.name = "Scatter", .run = scatter, .query.with = TN_TYPES(Aim), .writes = TN_TYPES(Darts),
               .previous = TN_TYPES(Aim), .spawns = true, .parallel = true, .share_size = 2);
    ADD_SYSTEM(.name = "Walk", .run = walk_and_leave, .reads = TN_TYPES(Aim), .writes = TN_TYPES(Score),
               .ordered = true);
}

static void end_the_game(void) {
    tn_setup_free(game.setup);
    tn_runtime_free(game.runtime);
    game.setup = NULL;
    game.runtime = NULL;
    assert_int_equal(account.live_bytes, 0);
}

static gathered save;
static tn_snapshot *snapshot;

typedef struct ordeal {
    tn_status (*attempt)(void);
    int ticks_before; // -1 for no runtime at all
    bool is_undone;   // a failure leaves the state as it was
} ordeal;

static uint64_t prepare(const ordeal *test) {
    end_the_game();
    if (test->ticks_before < 0) return 0;
    set_up_the_fair();
    start();
    play(test->ticks_before);
    return tn_hash(game.runtime);
}

static void fail_each_allocation(ordeal test) {
    prepare(&test);
    assert_int_equal(test.attempt(), TN_OK);
    uint64_t sound = tn_hash(game.runtime);
    int refusals = 0;
    for (long nth = 1, failed = true; failed; nth++) {
        uint64_t before = prepare(&test);
        fail_the(nth);
        tn_status status = test.attempt();
        failed = did_fail();
        refusals += status != TN_OK;
        if (status) assert_int_equal(status, TN_OUT_OF_MEMORY);
        if (status || game.diagnostics.count) assert_only_memory_was_blamed();
        if (!status || test.is_undone) assert_int_equal(tn_hash(game.runtime), status ? before : sound);
        if (game.runtime) play(2);
    }
    assert_true(refusals > 0);
    end_the_game();
}

static tn_status set_up(void) {
    set_up_the_fair();
    game.runtime = tn_runtime_new(game.setup);
    game.setup = NULL;
    return game.runtime ? TN_OK : TN_OUT_OF_MEMORY;
}

static tn_status tick(void) {
    return tn_tick(game.runtime, 4.0 / 60).status;
}

static tn_status write_save(void) {
    free(save.text);
    save = (gathered){0};
    return tn_save(game.runtime, output_into(&save));
}

static tn_status load(void) {
    return tn_load(game.runtime, &(tn_load_desc){.bytes = save.text, .size = save.size});
}

static tn_status reload(void) {
    set_up_the_fair();
    tn_setup *setup = game.setup;
    game.setup = NULL;
    return setup ? tn_reload(&game.runtime, setup) : TN_OUT_OF_MEMORY;
}

static tn_status snapshot_and_restore(void) {
    tn_status status = tn_take_snapshot(game.runtime, &snapshot);
    if (!status) status = tn_restore(game.runtime, snapshot);
    tn_snapshot_free(snapshot);
    snapshot = NULL;
    return status;
}

TEST(a_set_up) {
    fail_each_allocation((ordeal){set_up, -1, false});
}

TEST(a_tick) {
    fail_each_allocation((ordeal){tick, 0, false});
}

TEST(a_save_and_a_load) {
    fail_each_allocation((ordeal){write_save, 2, true});
    fail_each_allocation((ordeal){load, 1, true});
    free(save.text);
}

TEST(a_reload) {
    fail_each_allocation((ordeal){reload, 2, true});
}

TEST(a_snapshot_and_a_restore) {
    fail_each_allocation((ordeal){snapshot_and_restore, 2, true});
}

static void overfill(tn_step *step) {
    if (step->tick == 1) tn_spawn_with(step, &(tn_spawn_desc){.being = being(being_duel), .count = STORE_SLOTS});
}

TEST(a_games_own_store_that_is_full) {
    static array_store store;
    tn_store_desc verbs = describe_store(&store);
    tn_use_store(game.setup, NULL, &verbs);
    ADD_HOOKS(.on_update = overfill);
    start();
    assert_int_equal(tn_single_step(game.runtime).status, TN_OUT_OF_MEMORY);
    assert_int_equal(spawn(being_rock).bits, 0);
    assert_only_memory_was_blamed();
    play(1);
    assert_int_equal(count_with(game.writer, Aim), STORE_SLOTS);
}

RUN_TESTS(GAME_CASE(a_bake), GAME_CASE(a_set_up), GAME_CASE(a_tick), GAME_CASE(a_save_and_a_load), GAME_CASE(a_reload),
          GAME_CASE(a_snapshot_and_a_restore), GAME_CASE(a_games_own_store_that_is_full))
