// What a cache hears, in which order, and how it takes part in snapshots.
#include "game.h"

#include <stdlib.h>

typedef struct Census {
    int count;
} Census;
TN_DESCRIBE(Census, TN_RESOURCE, TN_NO_FIELDS);

static void reset_for(void *cache, tn_reset_cause cause, UNUSED void *user) {
    const char *causes[] = {"started", "restored", "loaded", "reloaded"};
    *(Census *)cache = (Census){0};
    tell("%s", causes[cause]);
}

// Each Health is told with its entity's Position, if it has one.
static void hear(void *cache, const tn_step *world, const tn_cache_news *news, UNUSED void *user) {
    ((Census *)cache)->count += (news->kind == TN_GAINED) - (news->kind == TN_LOST);
    if (news->shape.id == TN_SHAPE(world, Fuse).id) {
        tell("%cfuse", news->kind == TN_LOST ? '-' : '+');
        return;
    }
    const Position *at = tn_look(world, news->entity, Position);
    int hp = ((Health *)news->value)->hp;
    if (news->kind == TN_REPLACED) tell("%d>%d", ((const Health *)news->old)->hp, hp);
    if (news->kind == TN_GAINED) tell("+%d@%g", hp, at ? at->x : -1);
    if (news->kind == TN_LOST) tell("-%d", hp);
}

static tn_status put_census(const void *cache, tn_output output, UNUSED void *user) {
    return output.write(output.user, cache, sizeof(Census)) ? TN_OK : TN_OUT_OF_MEMORY;
}

static tn_status take_census(void *cache, const void *bytes, size_t size, UNUSED void *user) {
    assert_int_equal(size, sizeof(Census));
    *(Census *)cache = *(const Census *)bytes;
    tell("taken");
    return TN_OK;
}

static int warmth;

static tn_status put_warmth(UNUSED void *user, tn_output output) {
    return output.write(output.user, &warmth, sizeof warmth) ? TN_OK : TN_OUT_OF_MEMORY;
}

static tn_status take_warmth(UNUSED void *user, const void *bytes, UNUSED size_t size) {
    warmth = *(const int *)bytes;
    tell("library");
    return TN_OK;
}

static tn_status cool(UNUSED void *user, UNUSED tn_step *step, UNUSED const void *bytes, size_t size,
                      UNUSED bool drop) {
    assert_int_equal(size, 0);
    tell("library");
    return TN_OK;
}

static const tn_cache_desc census = {
    .type = &Census_type, .follows = TN_TYPES(Health, Fuse), .reset_for = reset_for, .hear = hear};

static void save_and_load(void) {
    gathered save = {0};
    assert_int_equal(tn_save(game.runtime, output_into(&save)), TN_OK);
    assert_int_equal(tn_load(game.runtime, &(tn_load_desc){.bytes = save.text, .size = save.size}), TN_OK);
    free(save.text);
}

static tn_snapshot *take_snapshot(void) {
    tn_snapshot *snapshot = NULL;
    assert_int_equal(tn_take_snapshot(game.runtime, &snapshot), TN_OK);
    return snapshot;
}

static void restore_and_free(tn_snapshot *snapshot) {
    assert_int_equal(tn_restore(game.runtime, snapshot), TN_OK);
    tn_snapshot_free(snapshot);
}

TEST(each_cause_is_named_and_has_the_same_order) {
    set_up_again((tn_setup_desc){.scene = "cellar"});
    tn_add_cache(game.setup, &census);
    tn_add_state(game.setup, &(tn_state_desc){"warmth", .snapshot = put_warmth, .restore = take_warmth, .load = cool});
    start();
    tn_grant(game.writer, tn_find_entity(game.writer, "hero"), Fuse, NULL);
    assert_story("started +10@2 +10@0 +fuse");
    restore_and_free(take_snapshot());
    assert_story("restored +fuse +10@2 +10@0 library");
    save_and_load();
    assert_story("loaded +fuse +10@2 +10@0 library");
    tn_setup *next = tn_setup_new(&(tn_setup_desc){.knowledge = game.knowledge});
    tn_add_cache(next, &census);
    assert_int_equal(tn_reload(&game.runtime, next), TN_OK);
    assert_story("reloaded +fuse +10@2 +10@0");
}

TEST(a_cache_that_is_in_snapshots_is_not_rebuilt) {
    tn_cache_desc desc = census;
    desc.snapshot = put_census;
    desc.restore = take_census;
    tn_add_cache(game.setup, &desc);
    start();
    spawn(being_goblin);
    tn_snapshot *snapshot = take_snapshot();
    spawn(being_crate);
    assert_story("started +10@0 +10@-1");
    restore_and_free(snapshot);
    assert_story("taken");
    assert_int_equal(((const Census *)tn_cache_by_name(game.writer, "Census"))->count, 1);
    save_and_load();
    assert_story("loaded +10@0");
}

TEST(state_for_rollback_only_is_in_no_hash) {
    tn_add_state(game.setup, &(tn_state_desc){"warmth", .snapshot = put_warmth, .restore = take_warmth});
    start();
    warmth = 1;
    uint64_t hash = tn_hash(game.runtime);
    tn_snapshot *snapshot = take_snapshot();
    warmth = 2;
    assert_true(tn_hash(game.runtime) == hash);
    restore_and_free(snapshot);
    assert_int_equal(warmth, 1);
    save_and_load();
    assert_story("library");
}

static void grant_over(tn_step *step) {
    for (int i = 0; i < 3; i++) tn_grant(step, game.cast[i], Health, &(Health){20 + i});
    tn_grant(step, game.cast[0], Health, &(Health){30});
    tn_revoke(step, game.cast[1], Health);
    tn_grant(step, game.cast[2], Health, &(Health){32});
    tn_grant(step, tn_spawn(step, being(being_goblin)), Health, &(Health){40});
}

static void try_grants_over(bool is_exclusive) {
    set_up_again((tn_setup_desc){0});
    tn_add_cache(game.setup, &census);
    ADD_SYSTEM(.name = "Grant", .run = grant_over, .writes = TN_TYPES(Health), .spawns = true,
               .exclusive = is_exclusive);
    start();
    game.cast[0] = spawn(being_goblin);
    game.cast[1] = spawn(being_goblin);
    game.cast[2] = spawn(being_rock);
    tn_grant(game.writer, game.cast[0], Health, &(Health){11});
    tn_grant(game.writer, game.cast[0], Health, NULL);
    assert_story("started +10@0 +10@0 10>11");
    play(1);
}

TEST(a_grant_over_a_component_is_heard_once_with_what_it_replaced) {
    try_grants_over(false);
    assert_story("11>30 10>21 +32@0 -21 +40@0");
    try_grants_over(true);
    assert_story("11>30 10>21 +32@0 -21 +40@0");
    tn_set_enabled(game.writer, game.cast[0], false);
    tn_grant(game.writer, game.cast[0], Health, &(Health){50});
    tn_set_enabled(game.writer, game.cast[0], true);
    assert_story("-30 +50@0");
}

static void reset(UNUSED void *cache, UNUSED void *user) {
}

TEST(half_a_pair_of_callbacks_is_refused) {
    tn_add_cache(game.setup, &(tn_cache_desc){.type = &Census_type, .snapshot = put_census});
    assert_refused(TN_BAD_ARGUMENT, "both `snapshot` and `restore`");
    tn_add_cache(game.setup, &(tn_cache_desc){.type = &Census_type, .reset = reset, .hear = hear});
    assert_refused(TN_BAD_ARGUMENT, "take the place of");
}

RUN_TESTS(GAME_CASE(each_cause_is_named_and_has_the_same_order), GAME_CASE(a_cache_that_is_in_snapshots_is_not_rebuilt),
          GAME_CASE(state_for_rollback_only_is_in_no_hash),
          GAME_CASE(a_grant_over_a_component_is_heard_once_with_what_it_replaced),
          GAME_CASE(half_a_pair_of_callbacks_is_refused))
