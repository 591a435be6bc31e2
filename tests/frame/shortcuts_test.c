// The quick paths for messages, runs, looks and sparse sets must do exactly what the long ones do.
#include "game.h"

enum { LONG_RUN = 1000 };

static void tell_bell(UNUSED tn_step *step, UNUSED tn_entity self, const void *message) {
    tell("%d", ((const Bell *)message)->pitch);
}

static tn_listener listen_with(tn_step *step, tn_message_callback *run) {
    return tn_listen(step, &(tn_listener_desc){.event = TN_SHAPE(step, Bell), .run = run});
}

// ---- Sending ----

static void send_in_runs(tn_step *step) {
    int base = *(const int *)step->user;
    tn_post(step, Bell, &(Bell){base + 1});
    tn_post(step, Bell, &(Bell){base + 2});
    for (int i = 0; i < LONG_RUN; i++) {
        tn_publish(step, Hit, &(Hit){.damage = i});
        if (i % 7 == 0) tn_publish(step, Death, NULL);
        if (i % 11 == 0) tn_grant(step, game.cast[0], Darts, &(Darts){i});
    }
    tn_post(step, Bell, NULL);
    tn_post(step, Bell, &(Bell){base + 3});
}

static void check_runs(tn_step *step) {
    int hits;
    int deaths;
    const Hit *heard_hits = tn_signals(step, Hit, &hits);
    (void)tn_signals(step, Death, &deaths);
    for (int i = 0; i < hits; i++) assert_int_equal(heard_hits[i].damage, i % LONG_RUN);
    tell("%d/%d", hits, deaths);
}

TEST(runs_of_messages_keep_their_order_among_senders_and_commands) {
    static const int bases[] = {10, 20};
    ADD_SYSTEM("Queued", .run = send_in_runs, .user = (void *)&bases[0], .writes = TN_TYPES(Darts),
               .publishes = TN_TYPES(Hit, Death));
    ADD_SYSTEM("Direct", .run = send_in_runs, .user = (void *)&bases[1], .writes = TN_TYPES(Darts),
               .publishes = TN_TYPES(Hit, Death), .spawns = true);
    ADD_SYSTEM("Checker", .run = check_runs, .consumes = TN_TYPES(Hit, Death));
    start();
    game.cast[0] = spawn(being_rock);
    listen_with(game.writer, tell_bell);
    for (int tick = 0; tick < 2; tick++) {
        tn_post(game.writer, Bell, &(Bell){1});
        tn_post(game.writer, Bell, &(Bell){2});
        play(1);
        assert_story("2000/286 1 2 11 12 0 13 21 22 0 23");
        assert_int_equal(tn_look(game.writer, game.cast[0], Darts)->count, 990);
    }
}

TEST(a_run_that_is_still_open_is_state) {
    start();
    listen_with(game.writer, tell_bell);
    tn_post(game.writer, Bell, &(Bell){1});
    uint64_t with_one = tn_hash(game.runtime);
    tn_post(game.writer, Bell, &(Bell){2});
    assert_int_not_equal(tn_hash(game.runtime), with_one);

    tn_snapshot *snapshot = NULL;
    assert_int_equal(tn_take_snapshot(game.runtime, &snapshot), TN_OK);
    tn_post(game.writer, Bell, &(Bell){3});
    assert_int_equal(tn_restore(game.runtime, snapshot), TN_OK);
    tn_snapshot_free(snapshot);
    tn_post(game.writer, Bell, &(Bell){4});
    play(1);
    assert_story("1 2 4");
}

static void post_and_keep_step(tn_step *step) {
    tn_post(step, Bell, &(Bell){1});
    *(tn_step **)step->user = step;
    assert_int_equal(tn_post(game.writer, Bell, &(Bell){2}), TN_WRONG_PLACE);
}

TEST(a_second_message_is_checked_as_the_first_was) {
    tn_step *kept = NULL;
    ADD_SYSTEM("Keeper", .run = post_and_keep_step, .user = (void *)&kept);
    start();
    assert_int_equal(tn_publish(game.writer, Hit, &(Hit){0}), TN_OK);
    assert_int_equal(tn_post(game.writer, Hit, &(Hit){0}), TN_WRONG_KIND);
    assert_heard(&game.diagnostics, TN_WRONG_KIND, "tn_post");

    assert_int_equal(tn_post(game.writer, Bell, &(Bell){0}), TN_OK);
    assert_int_equal(tn_single_step(game.runtime).status, TN_WRONG_PLACE);
    assert_heard(&game.diagnostics, TN_WRONG_PLACE, "during a tick");
    assert_int_equal(tn_post(kept, Bell, &(Bell){3}), TN_WRONG_PLACE);
    assert_heard(&game.diagnostics, TN_WRONG_PLACE, "cannot be kept");
}

// ---- Draining ----

static tn_listener first_listener;

static void hand_over(tn_step *step, UNUSED tn_entity self, const void *message) {
    int pitch = ((const Bell *)message)->pitch;
    tell("first:%d", pitch);
    if (pitch == 2) listen_with(step, tell_bell);
    if (pitch == 3) tn_unlisten(step, first_listener);
}

TEST(a_sole_listener_may_be_joined_or_leave_in_the_middle_of_a_run) {
    start();
    first_listener = listen_with(game.writer, hand_over);
    for (int pitch = 1; pitch <= 4; pitch++) tn_post(game.writer, Bell, &(Bell){pitch});
    play(1);
    assert_story("first:1 first:2 first:3 3 4");

    set_up_again((tn_setup_desc){0});
    start();
    first_listener = listen_with(game.writer, hand_over);
    for (int pitch = 3; pitch <= 4; pitch++) tn_post(game.writer, Bell, &(Bell){pitch});
    play(1);
    assert_story("first:3");
}

static void end_one_and_count(tn_step *step, UNUSED tn_entity self, const void *message) {
    int pitch = ((const Bell *)message)->pitch;
    if (pitch % 2) tn_destroy(step, game.cast[pitch]);
    tell("%d", count_with(step, Apples));
}

TEST(what_a_sole_listener_destroys_is_gone_for_the_next_event) {
    start();
    listen_with(game.writer, end_one_and_count);
    for (int pitch = 0; pitch < 5; pitch++) {
        game.cast[pitch] = tn_spawn(game.writer, (tn_being){0});
        tn_grant(game.writer, game.cast[pitch], Apples, NULL);
        tn_post(game.writer, Bell, &(Bell){pitch});
    }
    play(1);
    assert_story("5 4 4 3 3");
}

// ---- Runs that are laid out ahead ----

static void tell_count(tn_step *step) {
    int count = 0;
    for (tn_batch batch = {0}; tn_next(step, &batch);) count += batch.count;
    tell("%d", count);
}

TEST(a_table_is_judged_again_when_a_new_being_comes_to_it) {
    ADD_SYSTEM("Counter", .run = tell_count, .query.role = "Mover");
    start();
    tn_entity first = spawn(being_cart);
    play(1);
    tn_destroy(game.writer, first);
    play(1);
    spawn(being_cart);
    play(1);
    spawn(being_drifter); // it has the same components, and is no Mover
    play(1);
    assert_story("1 0 1 1");
}

// ---- Looking ----

TEST(components_that_want_the_same_peg_are_told_apart) {
    enum { KINDS = 200 };
    static const tn_field fields[] = {{.name = "count", .type = TN_INTEGER, .size = sizeof(int32_t)}, TN_NO_FIELDS};
    char names[KINDS][16] = {{0}};
    tn_type types[KINDS];
    const tn_type *listed[KINDS];
    for (int i = 0; i < KINDS; i++) {
        (void)snprintf(names[i], sizeof names[i], "Kind%d", i);
        types[i] = (tn_type){names[i], TN_COMPONENT, sizeof(int32_t), sizeof(int32_t), fields, NULL, false};
        listed[i] = &types[i];
    }
    tn_knowledge *knowledge = tn_fit_knowledge(&(tn_fit_desc){.types = listed, .type_count = KINDS});
    tn_runtime *runtime = tn_runtime_new(tn_setup_new(&(tn_setup_desc){.knowledge = knowledge}));
    tn_step *writer = tn_writer(runtime, NULL);
    tn_entity entity = tn_spawn(writer, (tn_being){0});
    for (int32_t i = 0; i < KINDS; i++) tn_grant_by_shape(writer, entity, tn_find_shape(knowledge, names[i]), &i);

    bool is_wanted[TN_PEGS_] = {0};
    int clashes = 0;
    for (int i = 0; i < KINDS; i++) {
        uint64_t key = tn_key_(names[i], strlen(names[i]), sizeof(int32_t));
        clashes += is_wanted[key % TN_PEGS_];
        is_wanted[key % TN_PEGS_] = true;
        assert_int_equal(*(int32_t *)tn_reach_(writer, entity, key, sizeof(int32_t), TN_MAY_WRITE_, names[i]), i);
    }
    assert_true(clashes > 0);
    tn_runtime_free(runtime);
    tn_knowledge_free(knowledge);
}

TEST(a_handle_with_any_bit_changed_finds_nothing) {
    start();
    tn_entity entity = tn_spawn(game.writer, (tn_being){0});
    tn_grant(game.writer, entity, Apples, NULL);
    assert_non_null(tn_look(game.writer, entity, Apples));
    for (int bit = 0; bit < 64; bit++) {
        tn_entity forged = {entity.bits ^ (uint64_t)1 << bit};
        assert_null(tn_look(game.writer, forged, Apples));
        if (bit >= 24 && bit < 29) assert_heard(&game.diagnostics, TN_FOREIGN_HANDLE, "not of the world");
    }
}

// ---- Sparse sets ----

static void grant_through_writer(UNUSED tn_step *step) {
    assert_int_equal(tn_grant(game.writer, game.cast[1], Darts, &(Darts){2}), TN_WRONG_PLACE);
}

TEST(a_second_grant_is_checked_as_the_first_was) {
    ADD_SYSTEM("Meddler", .run = grant_through_writer);
    start();
    for (int i = 0; i < 4; i++) game.cast[i] = spawn(being_rock);
    for (int i = 0; i < 4; i++) tn_grant(game.writer, game.cast[i], Darts, &(Darts){i});
    tn_revoke(game.writer, game.cast[1], Darts);
    tn_destroy(game.writer, game.cast[2]);
    assert_int_equal(tn_grant(game.writer, game.cast[2], Darts, &(Darts){1}), TN_STALE_HANDLE);
    assert_heard(&game.diagnostics, TN_STALE_HANDLE, "tn_grant");
    assert_int_equal(tn_single_step(game.runtime).status, TN_WRONG_PLACE);
    assert_heard(&game.diagnostics, TN_WRONG_PLACE, "during a tick");
    assert_int_equal(count_with(game.writer, Darts), 2);
}

TEST(a_sparse_component_that_a_restore_brought_back_ends_with_its_entity) {
    start();
    tn_entity basket = spawn(being_basket);
    tn_snapshot *snapshot = NULL;
    assert_int_equal(tn_take_snapshot(game.runtime, &snapshot), TN_OK);
    tn_destroy(game.writer, basket);
    assert_int_equal(tn_restore(game.runtime, snapshot), TN_OK);
    tn_snapshot_free(snapshot);

    tn_destroy(game.writer, basket);
    tn_entity heir = spawn(being_rock);
    assert_null(tn_look(game.writer, heir, Darts));
    tn_grant(game.writer, heir, Darts, &(Darts){8});
    tn_grant(game.writer, heir, Darts, &(Darts){9});
    assert_int_equal(tn_look(game.writer, heir, Darts)->count, 9);
    tn_destroy(game.writer, heir);
    assert_null(tn_look(game.writer, spawn(being_rock), Darts));
}

RUN_TESTS(GAME_CASE(runs_of_messages_keep_their_order_among_senders_and_commands),
          GAME_CASE(a_run_that_is_still_open_is_state), GAME_CASE(a_second_message_is_checked_as_the_first_was),
          GAME_CASE(a_sole_listener_may_be_joined_or_leave_in_the_middle_of_a_run),
          GAME_CASE(what_a_sole_listener_destroys_is_gone_for_the_next_event),
          GAME_CASE(a_table_is_judged_again_when_a_new_being_comes_to_it),
          GAME_CASE(components_that_want_the_same_peg_are_told_apart),
          GAME_CASE(a_handle_with_any_bit_changed_finds_nothing), GAME_CASE(a_second_grant_is_checked_as_the_first_was),
          GAME_CASE(a_sparse_component_that_a_restore_brought_back_ends_with_its_entity))
