// Behaviours, signals and channels: who is called, and in what order.
#include "game.h"

static int number_of(const tn_step *step, tn_entity entity) {
    return (int)tn_spawn_order_of(step, entity);
}

// ---- The order of a step ----

static void on_spawn(UNUSED tn_step *step, UNUSED tn_entity self) {
    tell("spawn");
}

static void on_update(tn_step *step, tn_entity self) {
    tell("update");
    tn_publish(step, Hit, &(Hit){self, 1});
    tn_post(step, Bell, NULL);
}

static void on_late_update(tn_step *step, tn_entity self) {
    tell("late");
    tn_publish(step, Hit, &(Hit){self, 2});
}

static void on_destroy(tn_step *step, tn_entity self) {
    assert_false(tn_alive(step, self));
    tell("destroy:%s:%d", tn_being_name(step->knowledge, tn_being_of(step, self)), tn_look(step, self, Health)->hp);
}

static void on_hit(tn_step *step, tn_entity self, const void *hit) {
    tell("hit%d:%d", ((const Hit *)hit)->damage, tn_look(step, self, Health)->hp);
}

static void on_bell(tn_step *step, tn_entity self, UNUSED const void *bell) {
    tell(self.bits ? "bell" : "world-bell");
    if (!self.bits && tn_alive(step, game.cast[1])) tn_destroy(step, game.cast[1]);
}

static void run_sequences(UNUSED tn_step *step) {
    tell("sequences");
}

static void strike(tn_step *step) {
    int count = 0;
    const Hit *hits = tn_signals(step, Hit, &count);
    tell("wave%d", count);
    for (int i = 0; i < count; i++) tn_edit(step, hits[i].target, Health)->hp -= hits[i].damage;
    if (step->tick == 2) tn_destroy(step, game.cast[0]);
}

static void on_bridge(UNUSED tn_step *source, UNUSED tn_step *destination) {
    tell("bridge");
}

TEST(a_step_runs_its_parts_in_order_and_the_dead_can_read_themselves) {
    ADD_WORLD(.name = "other");
    ADD_BRIDGE(.name = "Bridge", .to = "other", .run = on_bridge);
    ADD_BEHAVIOUR("acting", NULL, on_spawn, on_update, on_late_update, on_destroy);
    ADD_HANDLER(.message = &Hit_type, .behaviour = "acting", .run = on_hit);
    ADD_HANDLER(.message = &Bell_type, .behaviour = "acting", .run = on_bell);
    ADD_HANDLER(.message = &Bell_type, .run = on_bell);
    ADD_HOOKS(.before_waves = run_sequences);
    ADD_SYSTEM(.name = "Strike", .run = strike, .consumes = TN_TYPES(Hit), .writes = TN_TYPES(Health),
               .destroys = true);
    start();
    game.cast[0] = spawn(being_actor);
    play(1);
    assert_story("bridge spawn update sequences wave1 late hit1:9 world-bell bell bridge");
    play(1);
    assert_story("update sequences wave2 hit2:6 hit1:6 destroy:actor:6 world-bell bridge");
    game.cast[1] = spawn(being_actor);
    play(1);
    assert_story("spawn update sequences wave1 late hit1:9 world-bell destroy:actor:9 bridge");
}

static void spawn_and_destroy(tn_step *step) {
    if (step->tick != 1) return;
    tn_destroy(step, tn_spawn(step, being(being_actor)));
    game.cast[0] = tn_spawn(step, being(being_actor));
}

TEST(one_that_never_reached_its_first_step_gets_no_callback) {
    ADD_BEHAVIOUR(.being = "acting", .on_spawn = on_spawn, .on_destroy = on_destroy);
    ADD_HOOKS(.on_update = spawn_and_destroy);
    start();
    tn_destroy(game.writer, spawn(being_actor));
    play(1);
    assert_story("");
    tn_entity child = spawn(being_actor);
    tn_edit(game.writer, child, Health)->hp = 4;
    tn_set_parent(game.writer, child, game.cast[0]);
    play(1);
    tn_destroy(game.writer, game.cast[0]);
    assert_story("spawn spawn destroy:actor:10 destroy:actor:4");
}

// ---- Slots ----

static void tell_name(tn_step *step, tn_entity self) {
    tell("%s%d", (const char *)step->user, number_of(step, self));
}

TEST(slots_run_in_the_order_declared_and_entities_after_their_prerequisites) {
    ADD_BEHAVIOUR(.being = "acting", .on_update = tell_name, .user = (void *)"a");
    ADD_BEHAVIOUR(.being = "idling", .on_update = tell_name, .user = (void *)"i");
    ADD_BEHAVIOUR(.being = "burning", .on_update = tell_name, .user = (void *)"b");
    start();
    tn_entity first = spawn(being_troupe);
    tn_entity second = spawn(being_troupe);
    play(1);
    assert_story("b1 i1 a1 b2 i2 a2 i1 i2 a1 a2");
    tn_grant(game.writer, first, After, &(After){second});
    play(1);
    assert_story("b2 i2 a2 b1 i1 a1 i2 i1 a2 a1");
}

static void catch_fire(tn_step *step, tn_entity self) {
    tn_edit(step, self, Script)->use = tn_ref(step->knowledge, Behaviour, being_burning);
    tell("swapped");
}

static void burn(tn_step *step, tn_entity self) {
    tell("fuse%d", tn_edit(step, self, Fuse)->ticks--);
}

TEST(a_behaviour_may_swap_itself_and_the_next_brings_its_data) {
    ADD_BEHAVIOUR(.being = "acting", .on_update = catch_fire);
    ADD_BEHAVIOUR(.being = "burning", .on_update = burn);
    start();
    spawn(being_actor);
    play(3);
    assert_story("swapped fuse7 fuse6");

    Later slot = {tn_ref(game.knowledge, Behaviour, being_burning)};
    tn_entity bare = spawn(being_rock);
    tn_entity fitted = spawn(being_rock);
    tn_grant(game.writer, fitted, Fuse, NULL);
    tn_grant(game.writer, bare, Later, &slot);
    tn_grant(game.writer, fitted, Later, &slot);
    assert_int_equal(tn_look(game.writer, bare, Fuse)->ticks, 7);
    assert_int_equal(tn_look(game.writer, fitted, Fuse)->ticks, 3);
}

// ---- Channels ----

static tn_listener listen_with(tn_step *step, tn_message_callback *run, const char *name, tn_entity owner) {
    return tn_listen(step, &(tn_listener_desc){TN_SHAPE(step, Bell), owner, run, (void *)name});
}

static void hear(tn_step *step, UNUSED tn_entity self, const void *bell) {
    tell("%s%d", (const char *)step->user, ((const Bell *)bell)->pitch);
}

static void meddle(tn_step *step, UNUSED tn_entity self, const void *bell) {
    if (((const Bell *)bell)->pitch != 1) return;
    tn_unlisten(step, (tn_listener){game.cast[1].bits});
    for (int i = 0; i < 20; i++) tn_unlisten(step, listen_with(step, hear, "never", (tn_entity){0}));
    listen_with(step, hear, "new", (tn_entity){0});
    tn_post(step, Bell, &(Bell){3});
}

TEST(listeners_come_and_go_during_a_call) {
    start();
    tn_entity owner = spawn(being_rock);
    listen_with(game.writer, meddle, "", (tn_entity){0});
    game.cast[1].bits = listen_with(game.writer, hear, "removed", (tn_entity){0}).id;
    listen_with(game.writer, hear, "owned", owner);
    tn_post(game.writer, Bell, &(Bell){1});
    assert_story("");
    play(1);
    assert_story("owned1");
    tn_emit(game.writer, Bell, &(Bell){2});
    assert_story("owned2 new2");
    tn_destroy(game.writer, owner);
    play(2);
    assert_story("new3");
    assert_int_equal(tn_unlisten(game.writer, (tn_listener){game.cast[1].bits}), TN_STALE_HANDLE);
}

static void echo_twice(tn_step *step, UNUSED tn_entity self, const void *bell) {
    ++*(int *)step->user;
    tn_emit(step, Bell, (const Bell *)bell);
    tn_emit(step, Bell, (const Bell *)bell);
}

TEST(nested_emits_stop_at_a_depth_of_32) {
    int calls = 0;
    ADD_HANDLER(.message = &Bell_type, .run = echo_twice, .user = &calls);
    start();
    tn_post(game.writer, Bell, NULL);
    assert_int_equal(tn_single_step(game.runtime).status, TN_PAST_LIMIT);
    assert_heard(&game.diagnostics, TN_PAST_LIMIT, "limit of 32");
    assert_int_equal(calls, 32);
    tn_emit(game.writer, Bell, NULL);
    assert_int_equal(calls, 64);
}

// Each message carries its number among those sent.
typedef struct post_office {
    tn_random random;
    int sent[2], heard[2]; // signals, then events
} post_office;

static void send_at_random(tn_step *step) {
    post_office *office = step->user;
    for (uint32_t runs = tn_random_below(&office->random, 6); runs; runs--) {
        uint32_t kind = tn_random_below(&office->random, 4);
        for (uint32_t left = tn_random_below(&office->random, 40); left; left--) {
            if (kind == 0) tn_publish(step, Hit, &(Hit){.damage = office->sent[0]++});
            if (kind == 1) tn_publish(step, Death, &(Death){{(uint64_t)office->sent[0]++}});
            if (kind == 2) tn_post(step, Bell, &(Bell){office->sent[1]++});
            if (kind == 3) tn_grant(step, game.cast[0], Health, NULL);
        }
    }
}

static void receive_hit(tn_step *step, UNUSED tn_entity self, const void *hit) {
    assert_int_equal(((const Hit *)hit)->damage, ((post_office *)step->user)->heard[0]++);
}

static void receive_death(tn_step *step, UNUSED tn_entity self, const void *death) {
    assert_int_equal(((const Death *)death)->target.bits, ((post_office *)step->user)->heard[0]++);
}

static void receive_bell(tn_step *step, UNUSED tn_entity self, const void *bell) {
    post_office *office = step->user;
    assert_int_equal(((const Bell *)bell)->pitch, office->heard[1]++);
    if (tn_random_below(&office->random, 100) == 0) send_at_random(step);
}

TEST(messages_from_every_kind_of_code_are_heard_once_and_in_order) {
    post_office office = {.random = {1}};
    ADD_HOOKS(.on_update = send_at_random, .on_late_update = send_at_random, .user = &office);
    static const char *const names[] = {"Threaded", "Parallel", "Alone", "Exclusive"};
    for (int i = 0; i < 4; i++) {
        ADD_SYSTEM(.name = names[i], .run = send_at_random, .user = &office, .publishes = TN_TYPES(Hit, Death),
                   .writes = TN_TYPES(Health), .parallel = i == 1, .main_thread = i == 2, .exclusive = i == 3);
    }
    ADD_HANDLER(.message = &Hit_type, .run = receive_hit, .user = &office);
    ADD_HANDLER(.message = &Death_type, .run = receive_death, .user = &office);
    start();
    game.cast[0] = spawn(being_goblin);
    tn_listen(game.writer,
              &(tn_listener_desc){.event = TN_SHAPE(game.writer, Bell), .run = receive_bell, .user = &office});
    for (int tick = 0; tick < 60; tick++) {
        game.writer->user = &office;
        send_at_random(game.writer);
        const post_office before = office;
        play(1);
        assert_true(office.heard[0] >= before.sent[0] && office.heard[1] >= before.sent[1]);
    }
    assert_true(office.heard[0] > 1000 && office.heard[1] > 1000);
}

static void open_the_game(tn_step *step) {
    tn_spawn(step, being(being_actor));
}

TEST(what_the_first_hook_spawns_acts_in_the_first_step) {
    ADD_HOOKS(.on_start = open_the_game);
    ADD_BEHAVIOUR(.being = "acting", .on_spawn = on_spawn, .on_update = tell_name, .user = (void *)"a");
    start();
    play(2);
    assert_story("spawn a1 a1");
}

RUN_TESTS(GAME_CASE(a_step_runs_its_parts_in_order_and_the_dead_can_read_themselves),
          GAME_CASE(one_that_never_reached_its_first_step_gets_no_callback),
          GAME_CASE(slots_run_in_the_order_declared_and_entities_after_their_prerequisites),
          GAME_CASE(a_behaviour_may_swap_itself_and_the_next_brings_its_data),
          GAME_CASE(listeners_come_and_go_during_a_call), GAME_CASE(nested_emits_stop_at_a_depth_of_32),
          GAME_CASE(messages_from_every_kind_of_code_are_heard_once_and_in_order),
          GAME_CASE(what_the_first_hook_spawns_acts_in_the_first_step))
