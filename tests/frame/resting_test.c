// Disabling, remembered scenes and `every`, held to a naive model through random play, rollback and saves.
#include "array_store.h"
#include "support/scratch.h"

#include <tenet/bake.h>
#include <tenet/history.h>

#include <stdlib.h>

static const char content[] =
    "components: {Body: {n: integer}, Mark: {$storage: sparse, n: integer}, Word: {it: text}}\n"
    "signals: {Said: {it: text, n: integer}}\n"
    "scenes: {cave: {$remember: true}, hall: {$remember: true}, road: {}}\n";

// clang-format off
typedef struct Body { int32_t n; } Body;
typedef struct Mark { int32_t n; } Mark;
typedef struct Word { tn_text it; } Word;
typedef struct Said { tn_text it; int32_t n; } Said;
typedef struct census { int count; } census;
// clang-format on
TN_DESCRIBE(Body, TN_COMPONENT, TN_FIELD(Body, n, TN_INTEGER));
TN_DESCRIBE(Mark, TN_COMPONENT, TN_FIELD(Mark, n, TN_INTEGER));
TN_DESCRIBE(Word, TN_COMPONENT, TN_FIELD(Word, it, TN_TEXT));
TN_DESCRIBE(Said, TN_SIGNAL, TN_FIELD(Said, it, TN_TEXT), TN_FIELD(Said, n, TN_INTEGER));
TN_DESCRIBE(census, TN_RESOURCE, TN_NO_FIELDS);

enum { MOST = 200, NOBODY = -1, HERE = -1, EVERY = 3 };
enum { CAVE, HALL, ROAD, SCENES };
static const char *const scene_names[] = {"cave", "hall", "road"};

// ---- The model. Entities are numbered in spawn order. ----

typedef struct thing {
    tn_entity handle;
    int parent, away, body, mark; // a component that it lacks is 0
    bool lives, is_disabled, is_persistent, is_newborn;
} thing;

typedef struct model {
    thing things[MOST];
    int count, scene, next_scene, said, heard, steps;
    bool is_kept[SCENES], is_doomed[SCENES];
} model;

static struct {
    tn_random chance;
    heard log;
    ledger account;
    tn_knowledge *knowledge;
    tn_runtime *runtime;
    array_store *store; // or NULL
    model now;
    uint64_t visits; // a hash of the order of them all
    int returns, resting;
} game;

static int below(int limit) {
    return (int)tn_random_below(&game.chance, (uint32_t)limit);
}

static thing *root_of(thing *each) {
    while (each->parent != NOBODY) each = &game.now.things[each->parent];
    return each;
}

static bool is_enabled(thing *each) {
    if (!each->lives || each->is_disabled) return false;
    return each->parent == NOBODY ? each->away == HERE : is_enabled(&game.now.things[each->parent]);
}

static bool is_within(int entity, int ancestor) {
    while (entity != NOBODY && entity != ancestor) entity = game.now.things[entity].parent;
    return entity != NOBODY;
}

static void end_family(int root) {
    for (int i = 0; i < game.now.count; i++) game.now.things[i].lives &= !is_within(i, root);
}

static bool has_persistent_ancestor(const thing *each) {
    const thing *parent = each->parent == NOBODY ? NULL : &game.now.things[each->parent];
    return parent && (parent->is_persistent || has_persistent_ancestor(parent));
}

static void move_roots(int from, int to, bool ends) {
    for (int i = 0; i < game.now.count; i++) {
        thing *each = &game.now.things[i];
        if (!each->lives || each->parent != NOBODY || each->away != from || (from == HERE && each->is_persistent))
            continue;
        each->away = to;
        if (ends) end_family(i);
    }
}

static void change_scenes(void) {
    model *now = &game.now;
    for (int scene = 0; scene < SCENES; scene++) {
        if (!now->is_doomed[scene] || scene == now->scene) continue;
        move_roots(scene, scene, true);
        now->is_doomed[scene] = now->is_kept[scene] = false;
    }
    if (now->next_scene == NOBODY) return;
    for (thing *each = now->things; each < now->things + now->count; each++) {
        if (!each->is_persistent || root_of(each)->away != HERE || has_persistent_ancestor(each)) continue;
        each->parent = NOBODY;
        each->away = HERE;
    }
    now->is_kept[now->scene] = now->scene != ROAD && !now->is_doomed[now->scene];
    now->is_doomed[now->scene] = false;
    move_roots(HERE, now->scene, !now->is_kept[now->scene]);
    now->scene = now->next_scene;
    now->next_scene = NOBODY;
    game.returns += now->is_kept[now->scene];
    move_roots(now->scene, HERE, false);
}

// ---- Comparing ----

static int count_visits(const tn_step *step, const tn_query_desc *desc, bool of_marks) {
    tn_query query;
    assert_int_equal(tn_make_query(game.knowledge, desc, (tn_log){0}, &query), TN_OK);
    int sum = 0;
    for (tn_batch batch = {0}; tn_next_in(step, &query, &batch);) {
        for (int i = 0; i < batch.count; i++) {
            sum += of_marks ? tn_read(&batch, Mark)[i].n : tn_read(&batch, Body)[i].n;
            game.visits = game.visits * 31 + tn_entity_at(&batch, i).bits;
        }
    }
    return sum;
}

// Returns how many entities with a Mark take part.
static int check_all(const tn_step *step) {
    int bodies = 0;
    int marks = 0;
    int marked = 0;
    for (thing *each = game.now.things; each < game.now.things + game.now.count; each++) {
        assert_int_equal(tn_alive(step, each->handle), each->lives);
        assert_int_equal(tn_enabled(step, each->handle), is_enabled(each));
        if (!each->lives) continue;
        const Body *body = tn_look(step, each->handle, Body);
        const Mark *mark = tn_look(step, each->handle, Mark);
        assert_int_equal(body ? body->n : 0, each->body);
        assert_int_equal(mark ? mark->n : 0, each->mark);
        assert_int_equal(strtol(tn_text_of(step, tn_look(step, each->handle, Word)->it), NULL, 10),
                         each - game.now.things);
        game.resting += !is_enabled(each);
        if (!is_enabled(each) || each->is_newborn) continue;
        bodies += each->body;
        marks += each->mark;
        marked += each->mark != 0;
    }
    assert_int_equal(count_visits(step, &(tn_query_desc){.with = TN_TYPES(Body)}, false), bodies);
    assert_int_equal(count_visits(step, &(tn_query_desc){.with = TN_TYPES(Mark)}, true), marks);
    return marked;
}

static void check_between_ticks(void) {
    const tn_step *reader = tn_reader(game.runtime, NULL);
    int marked = check_all(reader);
    assert_int_equal(tn_resource(reader, census)->count, marked);
    for (int scene = 0; scene < SCENES; scene++)
        assert_int_equal(tn_remembers_scene(reader, tn_find_scene(game.knowledge, scene_names[scene])),
                         game.now.is_kept[scene]);
}

// ---- Playing ----

static tn_text spell(tn_step *step, int number) {
    char digits[16];
    (void)snprintf(digits, sizeof digits, "%d", number);
    return tn_make_text(step, digits);
}

static void spawn(tn_step *step, bool is_in_step) {
    if (game.now.count == MOST) return;
    thing *born = &game.now.things[game.now.count];
    *born = (thing){tn_spawn(step, (tn_being){0}), NOBODY, HERE, .lives = true, .is_persistent = !below(8),
                    .is_newborn = is_in_step};
    tn_grant(step, born->handle, Word, &(Word){spell(step, game.now.count++)});
    if (born->is_persistent) tn_grant_by_shape(step, born->handle, tn_find_shape(game.knowledge, "Persistent"), NULL);
}

static void reparent(tn_step *step, int child, int parent) {
    thing *moved = &game.now.things[child];
    if (parent != NOBODY && (!game.now.things[parent].lives || is_within(parent, child))) return;
    moved->away = root_of(moved)->away;
    moved->parent = parent;
    tn_set_parent(step, moved->handle, parent == NOBODY ? (tn_entity){0} : game.now.things[parent].handle);
}

static void act_on_scene(tn_step *step, bool is_in_step) {
    int scene = below(SCENES);
    if (below(3)) {
        game.now.next_scene = scene;
        tn_change_scene(step, tn_find_scene(game.knowledge, scene_names[scene]));
    } else {
        game.now.is_doomed[scene] = scene == game.now.scene ? scene != ROAD : game.now.is_kept[scene];
        tn_forget_scene(step, tn_find_scene(game.knowledge, scene_names[scene]));
    }
    if (!is_in_step) change_scenes();
}

static void act(tn_step *step, bool is_in_step) {
    int roll = below(40);
    if (roll == 0) act_on_scene(step, is_in_step);
    if (roll < 5 || !game.now.count) spawn(step, is_in_step);
    int index = game.now.count - 1 - below(game.now.count < 25 ? game.now.count : 25);
    thing *each = &game.now.things[index];
    if (roll < 5 || !each->lives) return;
    if (roll < 16) {
        each->is_disabled = !below(3);
        tn_set_enabled(step, each->handle, !each->is_disabled);
    } else if (roll < 23) {
        each->body = below(3) ? 1 + below(1000) : 0;
        (void)(each->body ? tn_grant(step, each->handle, Body, &(Body){each->body})
                          : tn_revoke(step, each->handle, Body));
    } else if (roll < 33) {
        each->mark = below(3) ? 1 + below(1000) : 0;
        (void)(each->mark ? tn_grant(step, each->handle, Mark, &(Mark){each->mark})
                          : tn_revoke(step, each->handle, Mark));
    } else if (roll < 39) {
        reparent(step, index, below(4) ? below(game.now.count) : NOBODY);
    } else {
        end_family(index);
        tn_destroy(step, each->handle);
    }
}

static void update(tn_step *step) {
    tn_suspend(step, !below(6));
    for (int left = below(8); left; left--) act(step, true);
    for (int left = below(3); left; left--, game.now.said++)
        tn_publish(step, Said, &(Said){spell(step, game.now.said + 1000), game.now.said});
    game.now.steps += !tn_suspended(step);
    (void)check_all(step);
}

static void hear(tn_step *step) {
    assert_int_equal(game.now.steps, EVERY);
    assert_true(step->dt == (float)((double)EVERY / (double)tn_ticks_in(step, 1)));
    game.now.steps = 0;
    int count;
    const Said *said = tn_signals(step, Said, &count);
    for (int i = 0; i < count; i++) {
        assert_int_equal(said[i].n, game.now.heard++);
        assert_int_equal(strtol(tn_text_of(step, said[i].it), NULL, 10), said[i].n + 1000);
    }
    assert_int_equal(game.now.heard, game.now.said);
}

// It queues its changes, which the wave's end carries out.
static void rouse(tn_step *step) {
    thing *each = game.now.count ? &game.now.things[below(game.now.count)] : NULL;
    if (!each || !each->lives) return;
    bool was_enabled = is_enabled(each);
    each->is_disabled = !each->is_disabled;
    tn_set_enabled(step, each->handle, !each->is_disabled);
    assert_int_equal(tn_enabled(step, each->handle), was_enabled);
}

static void reset_census(void *cache, void *user) {
    (void)user;
    ((census *)cache)->count = 0;
}

static void count_gain(void *cache, tn_entity entity, tn_shape shape, void *value, void *user) {
    (void)entity, (void)shape, (void)value, (void)user;
    ((census *)cache)->count++;
}

static void count_loss(void *cache, tn_entity entity, tn_shape shape, const void *value, void *user) {
    (void)entity, (void)shape, (void)value, (void)user;
    ((census *)cache)->count--;
}

static tn_setup *plain_setup(void) {
    return tn_setup_new(&(tn_setup_desc){.knowledge = game.knowledge,
                                         .scene = "cave",
                                         .log = log_into(&game.log),
                                         .allocator = allocator_with(&game.account)});
}

static void start_runtime(void) {
    tn_setup *setup = plain_setup();
    if (game.store) {
        memset(game.store, 0, sizeof *game.store);
        tn_store_desc store = describe_store(game.store);
        tn_use_store(setup, NULL, &store);
    }
    tn_add_hooks(setup, &(tn_hooks_desc){.on_update = update});
    tn_add_system(setup, &(tn_system_desc){"Hear", .run = hear, .consumes = TN_TYPES(Said), .every = EVERY});
    tn_add_system(setup, &(tn_system_desc){"Rouse", .run = rouse});
    tn_add_cache(setup, &(tn_cache_desc){&census_type, .reset = reset_census, .follows = TN_TYPES(Mark),
                                         .gained = count_gain, .lost = count_loss});
    game.runtime = tn_runtime_new(setup);
    assert_silent(&game.log);
}

// Returns a hash of the state that it comes to, and of the order of every visit on the way.
static uint64_t play_a_while(void) {
    game.visits = 0;
    for (int round = 0; round < 7; round++) {
        tn_single_step(game.runtime);
        assert_true(game.now.steps < EVERY);
        for (int i = 0; i < game.now.count; i++) game.now.things[i].is_newborn = false;
        change_scenes();
        check_between_ticks();
        for (int left = below(5); left; left--) act(tn_writer(game.runtime, NULL), false);
        check_between_ticks();
        assert_silent(&game.log);
    }
    return tn_hash(game.runtime) + game.visits;
}

// Plays one stretch three times: straight on, after a rollback, and from a save in a new runtime.
static void play_thrice(void) {
    static model before;
    before = game.now;
    tn_random chance = game.chance;
    tn_snapshot *snapshot = NULL;
    gathered save = {0};
    uint64_t start = tn_hash(game.runtime);
    assert_int_equal(tn_take_snapshot(game.runtime, &snapshot), TN_OK);
    assert_int_equal(tn_save(game.runtime, output_into(&save)), TN_OK);
    uint64_t end = play_a_while();
    for (int from_save = 0; from_save < 2; from_save++) {
        if (from_save && below(2)) {
            tn_runtime_free(game.runtime);
            start_runtime();
        }
        assert_int_equal(from_save ? tn_load(game.runtime, &(tn_load_desc){.bytes = save.text, .size = save.size})
                                   : tn_restore(game.runtime, snapshot),
                         TN_OK);
        assert_int_equal(tn_hash(game.runtime), start);
        game.now = before;
        game.chance = chance;
        check_between_ticks();
        assert_int_equal(play_a_while(), end);
    }
    tn_snapshot_free(snapshot);
    free(save.text);
}

static void bake_content(void) {
    const tn_memory_file file = {"game.yaml", content, sizeof content - 1};
    game.knowledge = tn_bake(&(tn_bake_desc){.files = &file, .file_count = 1, .log = log_into(&game.log)});
    assert_silent(&game.log);
}

TEST(what_rests_is_what_a_naive_model_says) {
    static array_store store;
    bake_content();
    for (uint64_t seed = 1; seed <= 9; seed++) {
        game.chance = (tn_random){seed};
        game.now = (model){.scene = CAVE, .next_scene = NOBODY};
        game.store = seed % 3 ? NULL : &store;
        start_runtime();
        for (int stretch = 0; stretch < 30; stretch++) play_thrice();
        tn_runtime_free(game.runtime);
        assert_int_equal(game.account.live_bytes, 0);
    }
    assert_true(game.returns > 100 && game.resting > 10000);
    tn_knowledge_free(game.knowledge);
}

// ---- What the model does not reach ----

static void count_batches(tn_step *step) {
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        for (int i = 0; i < batch.count; i++) tn_write(&batch, Body)[i].n = batch.count;
    }
}

TEST(those_that_rest_do_not_break_up_the_batches_of_the_others) {
    enum { CROWD = 1000 };
    tn_entity crowd[CROWD];
    bake_content();
    tn_setup *setup = plain_setup();
    tn_add_system(setup, &(tn_system_desc){"Count", .run = count_batches, .writes = TN_TYPES(Body), .parallel = true,
                                           .every = 2});
    tn_runtime *runtime = tn_runtime_new(setup);
    tn_step *writer = tn_writer(runtime, NULL);
    tn_spawn_with(writer, &(tn_spawn_desc){
                              .count = CROWD, .entities = crowd, .overrides = {TN_OVERRIDE(writer, Body, &(Body){0})}});
    for (int i = 0; i < CROWD; i += 2) tn_set_enabled(writer, crowd[i], false);
    tn_single_step(runtime);
    assert_int_equal(tn_look(writer, crowd[1], Body)->n, 0);
    tn_single_step(runtime);
    for (int i = 0; i < CROWD; i++) assert_int_equal(tn_look(writer, crowd[i], Body)->n, i % 2 * CROWD / 2);
    tn_runtime_free(runtime);
    tn_knowledge_free(game.knowledge);
}

TEST(a_writers_short_way_to_a_sparse_set_ends_when_one_rests) {
    bake_content();
    tn_runtime *runtime = tn_runtime_new(plain_setup());
    tn_step *writer = tn_writer(runtime, NULL);
    tn_entity entity = tn_spawn(writer, (tn_being){0});
    for (int n = 1; n < 4; n++) tn_grant(writer, entity, Mark, &(Mark){n});
    tn_set_enabled(writer, entity, false);
    tn_revoke(writer, entity, Mark);
    assert_null(tn_look(writer, entity, Mark));
    tn_runtime_free(runtime);
    tn_knowledge_free(game.knowledge);
}

static void add_marks(tn_step *step) {
    for (tn_batch batch = {0}; tn_next(step, &batch);) tn_write(&batch, Mark)->n++;
}

// Returns the state's hash, or 0 once a call has said that memory ran out.
static uint64_t go_away_and_back(tn_runtime *runtime, gathered *save) {
    tn_step *writer = tn_writer(runtime, NULL);
    tn_entity family[2] = {0};
    tn_status status = tn_spawn_with(
        writer, &(tn_spawn_desc){.count = 2, .entities = family, .overrides = {TN_OVERRIDE(writer, Mark, &(Mark){1})}});
    if (!status) status = tn_set_enabled(writer, family[0], false);
    if (!status) status = tn_set_parent(writer, family[1], family[0]);
    if (!status) status = tn_publish(writer, Said, &(Said){.n = 1});
    if (!status) status = tn_change_scene(writer, tn_find_scene(game.knowledge, "road"));
    if (!status && !game.log.count) status = tn_single_step(runtime).status;
    if (!status && !game.log.count) status = tn_save(runtime, output_into(save));
    if (!status && !game.log.count) status = tn_load(runtime, &(tn_load_desc){.bytes = save->text, .size = save->size});
    if (!status) status = tn_change_scene(writer, tn_find_scene(game.knowledge, "cave"));
    if (!status && !game.log.count) status = tn_set_enabled(writer, family[0], true);
    if (!status && !game.log.count) status = tn_single_step(runtime).status;
    return status || game.log.count ? 0 : tn_hash(runtime);
}

TEST(memory_that_runs_out_is_reported_or_changes_nothing) {
    bake_content();
    uint64_t expected = 0;
    for (long skipped = 0, needed = 0; skipped <= needed; skipped++) {
        tn_setup *setup = plain_setup();
        tn_add_system(setup, &(tn_system_desc){"Add", .run = add_marks, .writes = TN_TYPES(Mark),
                                               .consumes = TN_TYPES(Said), .every = 2});
        tn_runtime *runtime = tn_runtime_new(setup);
        long before = game.account.allocations;
        game.account.fail_at = skipped ? before + skipped : 0;
        gathered save = {0};
        uint64_t hash = go_away_and_back(runtime, &save);
        if (!skipped) needed = game.account.allocations - before;
        if (!skipped) expected = hash;
        assert_true(hash ? hash == expected : skipped && game.log.items[0].status == TN_OUT_OF_MEMORY);
        game.log.count = 0;
        game.account.fail_at = 0;
        tn_runtime_free(runtime);
        free(save.text);
        assert_int_equal(game.account.live_bytes, 0);
    }
    tn_knowledge_free(game.knowledge);
}

TEST(an_every_out_of_range_is_refused) {
    bake_content();
    tn_setup *setup = plain_setup();
    assert_int_equal(tn_add_system(setup, &(tn_system_desc){"Hear", .run = hear, .every = -1}), TN_OUT_OF_RANGE);
    assert_null(tn_runtime_new(setup));
    assert_heard(&game.log, TN_OUT_OF_RANGE, "Hear has an `every` of -1");
    tn_knowledge_free(game.knowledge);
}

RUN_TESTS(SCRATCH_CASE(what_rests_is_what_a_naive_model_says),
          SCRATCH_CASE(those_that_rest_do_not_break_up_the_batches_of_the_others),
          SCRATCH_CASE(a_writers_short_way_to_a_sparse_set_ends_when_one_rests),
          SCRATCH_CASE(memory_that_runs_out_is_reported_or_changes_nothing),
          SCRATCH_CASE(an_every_out_of_range_is_refused))
