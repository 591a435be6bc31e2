// Random spawns, destroys, grants, revokes and changes of parent, played on each kind of store and on a naive model.
#include "array_store.h"
#include "goods.h"

#include <stdlib.h>

enum { SEEDS = 12, TICKS = 60, MOVES = 10, MOST_THINGS = 3 * MOVES * TICKS + 1, NEARBY = 30, MOST_ALIVE = 150 };

// A count of 0 stands for a component that is absent. Thing 0 stands for none.
typedef struct thing {
    tn_entity entity;
    bool lives;
    int born; // in which tick; 0 between ticks
    int parent, attached_at;
    int32_t counts[GOODS];
} thing;

typedef struct change {
    int thing, goods;
    int32_t count;
} change;

typedef enum mover { PROGRAM, CALLBACK, SYSTEM } mover;

typedef struct naive_model {
    tn_random random;
    thing things[MOST_THINGS];
    int count, alive, tick, attachments;
    int first_of_system; // the first thing that the system spawned in this tick
    change owed[MOVES];  // what the system has asked for, until its wave ends
    int owed_count;
} naive_model;

static naive_model model;

static int below(int limit) {
    return (int)tn_random_below(&model.random, (uint32_t)limit);
}

// Mostly a recent one, which is often alive.
static int pick(void) {
    return model.count - below(model.count < NEARBY || !below(3) ? model.count : NEARBY);
}

// ---- Moves ----

static void spawn_thing(tn_step *step, mover who) {
    static const int32_t designs[][GOODS] = {{1, 0, 0, 4}, {0, 2, 3, 0}, {1, 2, 3, 4}, {0}};
    const tn_being beings[] = {being(being_basket), being(being_wall), being(being_hoard), {0}};
    int kind = below(4);
    thing *made = &model.things[++model.count];
    *made = (thing){.entity = tn_spawn(step, beings[kind]), .lives = true, .born = who == PROGRAM ? 0 : model.tick};
    memcpy(made->counts, designs[kind], sizeof made->counts);
    model.alive++;
}

static void forget(int index) {
    if (!model.things[index].lives) return;
    model.things[index].lives = false;
    model.alive--;
    for (int i = 1; i <= model.count; i++) {
        if (model.things[i].parent == index) forget(i);
    }
}

static void change_thing(tn_step *step, mover who, int index) {
    change wanted = {index, below(GOODS), 0};
    if (below(2)) wanted.count = 1 + below(100);
    thing *changed = &model.things[index];
    tn_shape shape = shape_of_goods(wanted.goods);
    tn_status status = wanted.count ? tn_grant_by_shape(step, changed->entity, shape, &wanted.count)
                                    : tn_revoke_by_shape(step, changed->entity, shape);
    assert_int_equal(status, changed->lives ? TN_OK : TN_STALE_HANDLE);
    if (who == SYSTEM && index < model.first_of_system) {
        model.owed[model.owed_count++] = wanted;
    } else {
        changed->counts[wanted.goods] = wanted.count;
    }
}

static void adopt(tn_step *step, int child) {
    int parent = below(4) ? pick() : 0;
    tn_status expected = TN_OK;
    for (int above = parent; above; above = model.things[above].lives ? model.things[above].parent : 0) {
        if (above == child) expected = TN_CYCLE;
    }
    if (!model.things[child].lives || (parent && !model.things[parent].lives)) expected = TN_STALE_HANDLE;
    assert_int_equal(tn_set_parent(step, model.things[child].entity, model.things[parent].entity), expected);
    if (expected || model.things[child].parent == parent) return;
    model.things[child].parent = parent;
    model.things[child].attached_at = ++model.attachments;
}

static void make_moves(tn_step *step, mover who) {
    model.first_of_system = model.count + 1;
    for (int i = 0; i < MOVES; i++) {
        int move = model.count ? below(10) : 0;
        int index = model.count ? pick() : 0;
        if (move < 2 && model.alive < MOST_ALIVE) {
            spawn_thing(step, who);
        } else if (move < 3) {
            assert_int_equal(tn_destroy(step, model.things[index].entity) == TN_OK, model.things[index].lives);
            forget(index);
        } else if (move < 5) {
            adopt(step, index);
        } else {
            change_thing(step, who, index);
        }
    }
}

// ---- Comparing ----

static void compare_family(const tn_step *step, int index) {
    tn_entity child = tn_first_child_of(step, model.things[index].entity);
    for (int latest = 0;; child = tn_next_sibling_of(step, child)) {
        int next = 0;
        for (int i = 1; i <= model.count; i++) {
            const thing *other = &model.things[i];
            if (!other->lives || other->parent != index || other->attached_at <= latest) continue;
            if (!next || other->attached_at < model.things[next].attached_at) next = i;
        }
        assert_int_equal(child.bits, model.things[next].entity.bits);
        if (!next) return;
        latest = model.things[next].attached_at;
    }
}

static void compare_thing(const tn_step *step, int index) {
    const thing *expected = &model.things[index];
    assert_int_equal(tn_alive(step, expected->entity), expected->lives);
    for (int goods = 0; goods < GOODS; goods++) {
        const int32_t *count = tn_look_by_shape(step, expected->entity, shape_of_goods(goods));
        assert_int_equal(count ? *count : 0, expected->lives ? expected->counts[goods] : 0);
    }
    if (!expected->lives) return;
    assert_int_equal(tn_parent_of(step, expected->entity).bits, model.things[expected->parent].entity.bits);
    compare_family(step, index);
}

static uint64_t digest(tn_entity entity, int32_t required, int32_t optional) {
    return tn_random_bits(&(tn_random){entity.bits * 1000003 + (uint64_t)required * 1009 + (uint64_t)optional});
}

static void compare_query(const tn_step *step, bool in_tick) {
    int with = below(GOODS);
    int without = (with + 1 + below(2)) % GOODS;
    int optional = (with + 3) % GOODS;
    tn_query query = query_of(
        (tn_query_desc){{{type_of_goods(with)}}, {{type_of_goods(without)}}, {{type_of_goods(optional)}}, NULL});
    uint64_t sum = 0;
    for (tn_batch batch = {0}; tn_next_in(step, &query, &batch);) {
        const int32_t *required = read_goods(&batch, with);
        const int32_t *maybe = read_goods(&batch, optional);
        for (int i = 0; i < batch.count; i++) sum += digest(tn_entity_at(&batch, i), required[i], maybe ? maybe[i] : 0);
    }
    for (const thing *each = model.things + 1; each <= model.things + model.count; each++) {
        if (each->lives && each->counts[with] && !each->counts[without] && !(in_tick && each->born == model.tick))
            sum -= digest(each->entity, each->counts[with], each->counts[optional]);
    }
    assert_int_equal(sum, 0);
}

static void compare(const tn_step *step, bool in_tick) {
    for (int i = 0; i < 6; i++) compare_thing(step, pick());
    compare_query(step, in_tick);
}

// ---- The law, which is the same on every store ----

static void move_in_callback(tn_step *step) {
    make_moves(step, CALLBACK);
    compare(step, true);
    for (thing *each = model.things + 1; each <= model.things + model.count; each++) {
        if (each->counts[APPLES] && each->counts[BRICKS] && each->born != model.tick)
            each->counts[APPLES] += each->counts[BRICKS] + each->counts[DARTS];
    }
}

static void harvest(tn_step *step) {
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        Apples *apples = tn_write(&batch, Apples);
        const Bricks *bricks = tn_read(&batch, Bricks);
        const Darts *darts = tn_read(&batch, Darts);
        for (int i = 0; i < batch.count; i++) apples[i].count += bricks[i].count + (darts ? darts[i].count : 0);
    }
}

static void move_in_system(tn_step *step) {
    model.owed_count = 0;
    make_moves(step, SYSTEM);
    compare(step, true);
    for (const change *owed = model.owed; owed < model.owed + model.owed_count; owed++)
        model.things[owed->thing].counts[owed->goods] = owed->count;
}

typedef enum layout { DENSE, SPARSE, OWN_STORE } layout;

static void set_up_on(layout kind, array_store *store) {
    game.setup = tn_setup_new(&(tn_setup_desc){.knowledge = game.knowledge});
    ADD_WORLD(.name = "stock", .sparse = kind == SPARSE);
    tn_store_desc verbs = describe_store(store);
    if (kind == OWN_STORE) tn_use_store(game.setup, "stock", &verbs);
    ADD_HOOKS(.world = "stock", .on_update = move_in_callback);
    ADD_SYSTEM(.name = "Harvest", .world = "stock", .run = harvest, .reads = TN_TYPES(Bricks),
               .writes = TN_TYPES(Apples), .query.optional = TN_TYPES(Darts), .parallel = true, .share_size = 7);
    ADD_SYSTEM(.name = "Move", .world = "stock", .run = move_in_system,
               .writes = TN_TYPES(Apples, Bricks, Coins, Darts), .spawns = true, .destroys = true, .reparents = true);
}

static void play_a_tick(void) {
    tn_step *writer = tn_writer(game.runtime, "stock");
    make_moves(writer, PROGRAM);
    compare(writer, false);
    model.tick++;
    tn_status status = tn_single_step(game.runtime).status;
    assert_true(status == TN_OK || status == TN_CYCLE);
    compare(tn_reader(game.runtime, "stock"), false);
}

static void wander_and_roll_back(void) {
    static naive_model kept;
    tn_snapshot *snapshot = NULL;
    kept = model;
    assert_int_equal(tn_take_snapshot(game.runtime, &snapshot), TN_OK);
    tn_random_bits(&model.random);
    play_a_tick();
    assert_int_equal(tn_restore(game.runtime, snapshot), TN_OK);
    tn_snapshot_free(snapshot);
    model = kept;
}

static void save_and_load(void) {
    gathered save = {0};
    assert_int_equal(tn_save(game.runtime, output_into(&save)), TN_OK);
    assert_int_equal(tn_load(game.runtime, &(tn_load_desc){.bytes = save.text, .size = save.size}), TN_OK);
    free(save.text);
}

static uint64_t play_on(layout kind, uint64_t seed) {
    static array_store store;
    set_up_again((tn_setup_desc){0});
    tn_setup_free(game.setup);
    memset(&store, 0, sizeof store);
    memset(&model, 0, sizeof model);
    model.random.state = seed;
    set_up_on(kind, &store);
    start();
    for (int tick = 1; tick <= TICKS; tick++) {
        if (tick % 17 == 0) wander_and_roll_back();
        if (tick == 25) save_and_load();
        if (tick == 40) {
            set_up_on(kind, &store);
            assert_int_equal(tn_reload(&game.runtime, game.setup), TN_OK);
            game.setup = NULL;
        }
        play_a_tick();
    }
    for (int i = 1; i <= model.count; i++) compare_thing(tn_reader(game.runtime, "stock"), i);
    assert_true(model.alive > 20 && model.count > 2 * model.alive);
    return tn_hash(game.runtime);
}

TEST(every_store_agrees_with_the_model_and_with_the_others) {
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        uint64_t hash = play_on(DENSE, seed);
        assert_int_equal(play_on(SPARSE, seed), hash);
        assert_int_equal(play_on(OWN_STORE, seed), hash);
    }
}

RUN_TESTS(GAME_CASE(every_store_agrees_with_the_model_and_with_the_others))
