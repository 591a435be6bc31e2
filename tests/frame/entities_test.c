// Spawning, granting, revoking and destroying: when each shows, and what follows it.
#include "game.h"

enum { GOBLIN, ARCHER, NEWBORN };

static void fire_rocket(tn_step *step) {
    assert_int_equal(tn_destroy(step, game.cast[GOBLIN]), TN_OK);
    tell("rocket:%d", tn_alive(step, game.cast[GOBLIN]));
    game.cast[NEWBORN] = tn_spawn(step, being(being_goblin));
}

static void loose_arrow(tn_step *step) {
    tn_entity target = tn_look(step, game.cast[ARCHER], Aim)->target;
    Health *health = tn_edit(step, target, Health);
    tell(health ? "hit" : "miss");
    if (!health) assert_int_equal(tn_grant(step, target, Health, NULL), TN_STALE_HANDLE);
}

TEST(a_rocket_kills_an_archers_target_in_mid_step) {
    ADD_SYSTEM(.name = "Early", .run = loose_arrow, .reads = TN_TYPES(Aim), .writes = TN_TYPES(Health));
    ADD_SYSTEM(.name = "Rocket", .run = fire_rocket, .destroys = true, .spawns = true);
    ADD_SYSTEM(.name = "Late", .run = loose_arrow, .reads = TN_TYPES(Aim), .writes = TN_TYPES(Health));
    start();
    game.cast[GOBLIN] = spawn(being_goblin);
    game.cast[ARCHER] = spawn(being_archer);
    tn_edit(game.writer, game.cast[ARCHER], Aim)->target = game.cast[GOBLIN];
    tn_frame frame = tn_single_step(game.runtime);
    assert_story("hit rocket:0 miss");
    assert_int_equal(frame.status, TN_OK);
    assert_int_equal(frame.dead_commands, 1);

    const uint64_t slot = 0xFFFFFF;
    assert_int_not_equal(game.cast[NEWBORN].bits & slot, game.cast[GOBLIN].bits & slot);
    tn_entity heir = spawn(being_goblin);
    assert_int_equal(heir.bits & slot, game.cast[GOBLIN].bits & slot);
    assert_null(tn_look(game.writer, game.cast[GOBLIN], Health));
}

static void grant_health(tn_step *step) {
    tn_grant(step, game.cast[0], Health, &(Health){3});
    tn_revoke(step, game.cast[0], Position);
    tell("%d%d", tn_look(step, game.cast[0], Health) != NULL, tn_look(step, game.cast[0], Position) != NULL);
}

static void watch_health(tn_step *step) {
    tell("%d%d", count_with(step, Health), count_with(step, Position));
}

TEST(a_grant_waits_for_the_end_of_the_wave_unless_it_is_exclusive) {
    for (int exclusive = 0; exclusive <= 1; exclusive++) {
        set_up_again((tn_setup_desc){0});
        ADD_SYSTEM(.name = "Grant", .run = grant_health, .writes = TN_TYPES(Health, Position), .exclusive = exclusive);
        ADD_SYSTEM(.name = "Watch", .run = watch_health, .reads = TN_TYPES(Health, Position));
        start();
        game.cast[0] = spawn(being_rock);
        play(1);
        assert_story(exclusive ? "10 10" : "01 10");
    }
}

static void spawn_once(tn_step *step) {
    if (step->tick > 1) return;
    game.cast[NEWBORN] = tn_spawn(step, being(being_rock));
    tn_edit(step, game.cast[NEWBORN], Position)->x = 4;
    tn_grant(step, game.cast[NEWBORN], Health, NULL);
    tell("hp%d", tn_look(step, game.cast[NEWBORN], Health)->hp);
}

static void watch_newborn(tn_step *step) {
    tell("x%g/%d", (double)tn_look(step, game.cast[NEWBORN], Position)->x, count_with(step, Position));
}

static void watch_from_bridge(tn_step *source, UNUSED tn_step *destination) {
    tell("bridge%d", count_with(source, Position));
}

TEST(a_newborn_is_reached_at_once_and_found_from_the_next_step) {
    ADD_WORLD(.name = "other");
    ADD_SYSTEM(.name = "Spawn", .run = spawn_once, .spawns = true);
    ADD_SYSTEM(.name = "Watch", .run = watch_newborn, .reads = TN_TYPES(Position), .after = {"Spawn"});
    ADD_BRIDGE(.name = "Bridge", .to = "other", .run = watch_from_bridge, .reads = TN_TYPES(Position));
    start();
    play(2);
    assert_story("bridge0 hp10 x4/0 bridge1 x4/1 bridge1");
}

static void churn_while_holding(tn_step *step) {
    Position *held = tn_edit(step, game.cast[1], Position);
    Darts *loose = tn_edit(step, game.cast[1], Darts);
    tn_destroy(step, game.cast[0]);
    tn_grant(step, game.cast[1], Health, NULL);
    Health *granted = tn_edit(step, game.cast[1], Health);
    for (int i = 0; i < 300; i++) tn_grant(step, tn_spawn(step, being(being_rock)), Darts, NULL);
    tn_revoke(step, game.cast[2], Darts);
    tn_emit(step, Bell, NULL);
    held->x = 7;
    loose->count = 8;
    granted->hp = 9;
}

static void churn_on_hearing(tn_step *step, UNUSED tn_entity self, UNUSED const void *bell) {
    tn_grant(step, game.cast[1], Velocity, NULL);
    tn_destroy(step, game.cast[2]);
}

TEST(pointers_stay_good_whatever_exclusive_code_does) {
    ADD_HOOKS(.on_update = churn_while_holding);
    ADD_HANDLER(.message = &Bell_type, .run = churn_on_hearing);
    start();
    for (int i = 0; i < 4; i++) tn_grant(game.writer, game.cast[(i + 2) % 4] = spawn(being_rock), Darts, NULL);
    play(1);
    assert_float_equal(tn_look(game.writer, game.cast[1], Position)->x, 7, 0);
    assert_int_equal(tn_look(game.writer, game.cast[1], Darts)->count, 8);
    assert_int_equal(tn_look(game.writer, game.cast[1], Health)->hp, 9);
    assert_float_equal(tn_look(game.writer, game.cast[3], Position)->x, 0, 0);
    assert_int_equal(count_with(game.writer, Darts), 302);
}

static void thin_out(tn_step *step) {
    tn_query query = query_of((tn_query_desc){.with = TN_TYPES(Position)});
    for (tn_batch batch = {0}; tn_next_in(step, &query, &batch);) {
        tell("%d/%d", (int)tn_spawn_order_of(step, tn_entity_at(&batch, 0)), batch.count);
        if (!tn_alive(step, game.cast[1])) continue;
        tn_destroy(step, game.cast[1]);
        tn_revoke(step, game.cast[2], Position);
        tn_grant(step, game.cast[4], Position, NULL);
        tn_spawn(step, being(being_rock));
    }
}

TEST(a_running_query_skips_those_that_stop_matching_and_gains_none) {
    for (int in_tick = 0; in_tick <= 1; in_tick++) {
        set_up_again((tn_setup_desc){0});
        ADD_HOOKS(.on_update = thin_out);
        start();
        for (int i = 0; i < 5; i++) game.cast[i] = spawn(i < 4 ? being_rock : being_crate);
        if (in_tick) play(1);
        if (!in_tick) thin_out(game.writer);
        assert_story("1/1 4/1");
    }
}

static void spawn_while_querying(tn_step *step) {
    tn_query query = query_of((tn_query_desc){.with = TN_TYPES(Position)});
    for (tn_batch batch = {0}; tn_next_in(step, &query, &batch);) {
        tell("%d", batch.count);
        tn_spawn(step, being(being_goblin));
    }
}

TEST(a_spawn_that_makes_a_table_does_not_disturb_a_query) {
    ADD_SYSTEM(.name = "Sow", .run = spawn_while_querying, .reads = TN_TYPES(Position), .spawns = true);
    start();
    spawn(being_cart);
    play(1);
    assert_story("1");
}

TEST(a_role_needs_the_claim_and_every_aspect) {
    start();
    tn_entity cart = spawn(being_cart);
    spawn(being_cart);
    spawn(being_drifter);
    assert_int_equal(count_matches(game.writer, (tn_query_desc){.role = "Mover"}), 2);
    tn_revoke(game.writer, cart, Velocity);
    assert_int_equal(count_matches(tn_reader(game.runtime, NULL), (tn_query_desc){.role = "Mover"}), 1);
    assert_int_equal(count_matches(game.writer, (tn_query_desc){.without = TN_TYPES(Velocity)}), 1);
}

// ---- Commands in every order ----

static void give_orders(tn_step *step) {
    for (const char *order = step->user; *order; order++) {
        if (*order == 'd') tn_destroy(step, game.cast[0]);
        if (*order == 'g') tn_grant(step, game.cast[0], Darts, NULL);
        if (*order == 'r') tn_revoke(step, game.cast[0], Health);
        if (*order == 'p') tn_set_parent(step, game.cast[1], game.cast[0]);
    }
}

static void tell_of_death(UNUSED tn_step *step, UNUSED tn_entity self) {
    tell("died");
}

// `way` is 0 for a system that runs alone, 1 for an exclusive one, and 2 for a parallel one, which queues everything.
static void carry_out(const char *orders, int way) {
    set_up_again((tn_setup_desc){0});
    ADD_BEHAVIOUR(.being = "acting", .on_destroy = tell_of_death);
    char copy[8];
    (void)snprintf(copy, sizeof copy, "%s", orders);
    ADD_SYSTEM(.name = "Orders", .run = give_orders, .user = copy, .query.with = TN_TYPES(Script),
               .writes = TN_TYPES(Darts, Health), .destroys = true, .reparents = true, .exclusive = way == 1,
               .parallel = way == 2);
    start();
    game.cast[0] = spawn(being_actor);
    game.cast[1] = spawn(being_rock);
    play(2);
    assert_story("died");
    assert_false(tn_alive(game.writer, game.cast[0]));
}

TEST(destroy_grant_revoke_and_destroy_in_every_order) {
    static const char *const orders[] = {"ddgr", "ddrg", "dgdr", "dgrd", "drdg", "drgd",
                                         "gddr", "gdrd", "grdd", "rddg", "rdgd", "rgdd"};
    for (int i = 0; i < 12 * 3; i++) {
        carry_out(orders[i / 3], i % 3);
        assert_int_equal(count_with(game.writer, Darts) + count_with(game.writer, Health), 0);
    }
}

TEST(a_parent_dies_while_a_child_is_attached) {
    for (int way = 0; way < 3; way++) {
        carry_out("dp", way);
        assert_true(tn_alive(game.writer, game.cast[1]));
        assert_int_equal(tn_parent_of(game.writer, game.cast[1]).bits, 0);
        carry_out("pd", way);
        assert_false(tn_alive(game.writer, game.cast[1]));
    }
}

static void spawn_duels(tn_step *step) {
    tn_spawn_with(step, &(tn_spawn_desc){.being = being(being_duel), .count = 2, .entities = game.cast + 2});
}

TEST(each_copys_references_stay_inside_it) {
    ADD_SYSTEM(.name = "Spawn", .run = spawn_duels, .spawns = true);
    start();
    game.cast[0] = spawn(being_duel);
    game.cast[1] = spawn(being_duel);
    play(1);
    for (int i = 0; i < 4; i++) {
        tn_entity left = tn_first_child_of(game.writer, game.cast[i]);
        tn_entity right = tn_next_sibling_of(game.writer, left);
        assert_true(tn_alive(game.writer, right));
        assert_int_equal(tn_look(game.writer, game.cast[i], Aim)->target.bits, left.bits);
        assert_int_equal(tn_look(game.writer, left, Aim)->target.bits, right.bits);
        assert_int_equal(tn_look(game.writer, right, Aim)->target.bits, left.bits);
    }
    tn_destroy(game.writer, game.cast[0]);
    assert_int_equal(count_with(game.writer, Aim), 9);
}

TEST(an_override_may_lie_in_the_table_that_grows) {
    start();
    tn_entity first = spawn(being_rock);
    tn_edit(game.writer, first, Position)->x = 6;
    tn_entity many[100];
    tn_spawn_desc desc = {.being = being(being_rock),
                          .count = 100,
                          .parent = first,
                          .entities = many,
                          .overrides = {TN_OVERRIDE(game.writer, Position, tn_look(game.writer, first, Position))}};
    assert_int_equal(tn_spawn_with(game.writer, &desc), TN_OK);
    assert_float_equal(tn_look(game.writer, many[99], Position)->x, 6, 0);
    assert_int_equal(tn_parent_of(game.writer, many[99]).bits, first.bits);
}

TEST(a_slot_whose_generation_would_wrap_is_retired) {
    start();
    tn_entity first = tn_spawn(game.writer, (tn_being){0});
    tn_entity latest = first;
    while ((uint16_t)latest.bits == (uint16_t)first.bits) {
        tn_destroy(game.writer, latest);
        latest = tn_spawn(game.writer, (tn_being){0});
        if (tn_same(latest, first) || latest.bits >> 52) fail();
    }
    assert_false(tn_alive(game.writer, first));
    assert_false(tn_alive(game.writer, (tn_entity){0}));
}

// ---- The pool, and caches ----

static void relabel(tn_step *step) {
    char text[600];
    (void)snprintf(text, sizeof text, "%0500d", (int)step->tick);
    int32_t number = (int32_t)step->tick;
    *tn_edit(step, game.cast[0], Label) = (Label){tn_make_text(step, text), tn_make_list(step, &number, 4, 1)};
}

TEST(the_pool_frees_only_what_no_field_holds) {
    static ledger account;
    set_up_again((tn_setup_desc){.allocator = allocator_with(&account)});
    ADD_HOOKS(.on_update = relabel);
    start();
    tn_grant(game.writer, game.cast[0] = spawn(being_rock), Label, NULL);
    Label kept = {.text = tn_make_text(game.writer, "kept")};
    tn_grant(game.writer, game.cast[1] = spawn(being_rock), Label, &kept);
    play(500);
    long bytes = account.live_bytes;
    play(2000);
    assert_true(account.live_bytes < bytes + 100000);
    assert_string_equal(tn_text_of(game.writer, kept.text), "kept");
    assert_int_equal(tn_make_text(game.writer, "kept").id, kept.text.id);
    int count = 0;
    assert_int_equal(*tn_items_of(game.writer, tn_look(game.writer, game.cast[0], Label)->numbers, int32_t, &count),
                     2500);
    assert_int_equal(count, 1);
}

typedef struct Census {
    int count;
} Census;
TN_DESCRIBE(Census, TN_RESOURCE, TN_NO_FIELDS);

static void reset_census(void *cache, UNUSED void *user) {
    *(Census *)cache = (Census){0};
    tell("reset");
}

static void gain(void *cache, UNUSED tn_entity entity, UNUSED tn_shape shape, void *value, UNUSED void *user) {
    ((Census *)cache)->count++;
    tell("+%d", ((Health *)value)->hp);
}

static void lose(void *cache, UNUSED tn_entity entity, UNUSED tn_shape shape, const void *value, UNUSED void *user) {
    ((Census *)cache)->count--;
    tell("-%d", ((const Health *)value)->hp);
}

static void trade_health(tn_step *step) {
    tn_revoke(step, game.cast[0], Health);
    tn_grant(step, game.cast[0], Health, &(Health){2});
    tn_edit(step, tn_spawn(step, being(being_goblin)), Health)->hp = 3;
    tell("count%d", tn_resource(step, Census)->count);
}

TEST(a_cache_hears_of_every_gain_and_loss) {
    tn_add_cache(
        game.setup,
        &(tn_cache_desc){
            .type = &Census_type, .reset = reset_census, .follows = TN_TYPES(Health), .gained = gain, .lost = lose});
    ADD_SYSTEM(.name = "Trade", .run = trade_health, .reads = TN_TYPES(Census), .writes = TN_TYPES(Health),
               .spawns = true);
    start();
    tn_grant(game.writer, game.cast[0] = spawn(being_rock), Health, &(Health){1});
    tn_snapshot *snapshot = NULL;
    tn_take_snapshot(game.runtime, &snapshot);
    play(1);
    assert_story("reset +1 count1 -1 +2 +3");
    tn_destroy(game.writer, game.cast[0]);
    tn_change_scene(game.writer, tn_find_scene(game.knowledge, "cellar"));
    assert_story("-2 -3 +10 +10");
    tn_restore(game.runtime, snapshot);
    tn_snapshot_free(snapshot);
    assert_story("reset +1");
}

RUN_TESTS(GAME_CASE(a_rocket_kills_an_archers_target_in_mid_step),
          GAME_CASE(a_grant_waits_for_the_end_of_the_wave_unless_it_is_exclusive),
          GAME_CASE(a_newborn_is_reached_at_once_and_found_from_the_next_step),
          GAME_CASE(pointers_stay_good_whatever_exclusive_code_does),
          GAME_CASE(a_running_query_skips_those_that_stop_matching_and_gains_none),
          GAME_CASE(a_spawn_that_makes_a_table_does_not_disturb_a_query),
          GAME_CASE(a_role_needs_the_claim_and_every_aspect),
          GAME_CASE(destroy_grant_revoke_and_destroy_in_every_order),
          GAME_CASE(a_parent_dies_while_a_child_is_attached), GAME_CASE(each_copys_references_stay_inside_it),
          GAME_CASE(an_override_may_lie_in_the_table_that_grows),
          GAME_CASE(a_slot_whose_generation_would_wrap_is_retired), GAME_CASE(the_pool_frees_only_what_no_field_holds),
          GAME_CASE(a_cache_hears_of_every_gain_and_loss))
