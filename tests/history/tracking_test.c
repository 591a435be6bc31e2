// Links and watching, held to a naive model through random play, rollback and saves.
#include "support/scratch.h"

#include <tenet/bake.h>
#include <tenet/contract.h>
#include <tenet/history.h>

#include <stdlib.h>

static const char content[] = "components:\n"
                              "  Crew: {members: {type: list of link, capacity: 3}}\n"
                              "  Held: {by: {type: link, when_gone: destroy}}\n"
                              "  Hunts: {$watched: true, $storage: sparse, whom: {type: link, when_gone: revoke}}\n"
                              "  Likes: {$watched: true, whom: link}\n"
                              "  Party: {$watched: true, members: list of link}\n"
                              "  Roles: {cast: {type: map, key: integer, of: link}}\n"
                              "  Table: {seats: {type: list, of: {guest: link}}}\n"
                              "  Ward: {home: {type: record, of: {host: link}}}\n";

// clang-format off
typedef struct Likes { tn_entity whom; } Likes;
typedef struct news { tn_entity target; tn_text component; } news;
typedef struct crew { int32_t count; tn_entity members[3]; } crew;
typedef struct role { int32_t key; tn_entity value; } role;
// clang-format on
TN_DESCRIBE(Likes, TN_COMPONENT, TN_FIELD(Likes, whom, TN_LINK));

enum { CREW, HELD, HUNTS, LIKES, PARTY, ROLES, TABLE, WARD, SHAPES, MOST = 400, NOBODY = -1 };
enum { GRANTED, CHANGED, REVOKED };
static const char *const shape_names[] = {"Crew", "Held", "Hunts", "Likes", "Party", "Roles", "Table", "Ward"};
static const char *const field_names[] = {"members", "by",   "whom",        "whom",
                                          "members", "cast", "seats.guest", "home.host"};

// ---- The model. Entities are numbered in spawn order. ----

typedef struct part {
    int is_there, count, targets[3], keys[3];
} part;

typedef struct model {
    int count;
    tn_entity handles[MOST];
    bool lives[MOST];
    part parts[MOST][SHAPES], seen[MOST][SHAPES];
} model;

typedef struct story {
    int count;
    uint64_t items[3 * MOST];
} story;

static struct {
    tn_random chance;
    heard said;
    ledger account;
    tn_knowledge *knowledge;
    tn_runtime *runtime;
    model now, at_start, kept;
    story told, visited;
    int turn; // the entity to which the parallel system moves some of the Likes in this step, or NOBODY
    int signals, endings;
} world;

static int below(int limit) {
    return (int)(tn_random_bits(&world.chance) % (uint64_t)limit);
}

static bool is_list(int shape) {
    return shape == CREW || shape == PARTY || shape == ROLES || shape == TABLE;
}

static bool names(const part *value, int target) {
    for (int i = 0; i < value->count; i++) {
        if (value->targets[i] == target) return true;
    }
    return false;
}

static bool is_dead(int entity) {
    return entity != NOBODY && !world.now.lives[entity];
}

static void end_life(int entity) {
    world.now.lives[entity] = false;
    memset(world.now.parts[entity], 0, sizeof world.now.parts[entity]);
}

static void end_links(void) {
    for (int entity = 0; entity < world.now.count; entity++) {
        const part *held = &world.now.parts[entity][HELD];
        if (!held->is_there || !is_dead(held->targets[0])) continue;
        end_life(entity);
        world.endings++;
        entity = -1;
    }
    for (int i = 0; i < world.now.count * SHAPES; i++) {
        int shape = i % SHAPES;
        part *value = &world.now.parts[i / SHAPES][shape];
        part left = {.is_there = value->is_there};
        for (int at = 0; at < value->count; at++) {
            bool is_gone = is_dead(value->targets[at]);
            if (is_gone && is_list(shape) && shape != TABLE) continue;
            left.keys[left.count] = value->keys[at];
            left.targets[left.count++] = is_gone ? NOBODY : value->targets[at];
        }
        *value = shape == HUNTS && value->is_there && is_dead(value->targets[0]) ? (part){0} : left;
    }
}

static uint64_t word_for(int kind, int shape, tn_entity entity) {
    return entity.bits << 8 | (uint64_t)(shape << 4 | kind);
}

// ---- Comparing ----

static tn_shape shape_of(int shape) {
    return tn_find_shape(world.knowledge, shape_names[shape]);
}

static tn_entity handle_of(int entity) {
    return entity == NOBODY ? (tn_entity){0} : world.now.handles[entity];
}

static void check_linked(const tn_step *step, int target, int shape) {
    tn_entity found[MOST];
    int capacity = below(3) ? MOST : below(4);
    int count = tn_linked_by_shape(step, handle_of(target), shape_of(shape), field_names[shape], found, capacity);
    int expected = 0;
    for (int source = 0; source < world.now.count && world.now.lives[target]; source++) {
        if (!names(&world.now.parts[source][shape], target)) continue;
        if (expected < capacity && expected < count) assert_int_equal(found[expected].bits, handle_of(source).bits);
        expected++;
    }
    assert_int_equal(count, expected);
}

static void check_part(const tn_step *step, int entity, int shape) {
    const part *expected = &world.now.parts[entity][shape];
    const void *value = tn_look_by_shape(step, handle_of(entity), shape_of(shape));
    assert_int_equal(value != NULL, expected->is_there);
    if (!value) return;
    int count = shape == CREW ? ((const crew *)value)->count : 1;
    const tn_entity *targets = shape == CREW ? ((const crew *)value)->members : value;
    if (shape == PARTY || shape == TABLE) targets = tn_items_of(step, *(const tn_list *)value, tn_entity, &count);
    const role *cast = shape == ROLES ? tn_items_of(step, ((const tn_entries *)value)->list, role, &count) : NULL;
    assert_int_equal(count, expected->count);
    for (int i = 0; i < count; i++) {
        assert_int_equal((cast ? cast[i].value : targets[i]).bits, handle_of(expected->targets[i]).bits);
        assert_int_equal(cast ? cast[i].key : 0, expected->keys[i]);
    }
}

static void check_all(void) {
    const tn_step *reader = tn_reader(world.runtime, NULL);
    for (int entity = 0; entity < world.now.count; entity++) {
        assert_int_equal(tn_alive(reader, handle_of(entity)), world.now.lives[entity]);
        for (int shape = 0; shape < SHAPES && world.now.lives[entity]; shape++) {
            check_part(reader, entity, shape);
            check_linked(reader, entity, shape);
        }
    }
    assert_silent(&world.said);
}

// ---- Playing at random ----

static int someone_alive(void) {
    int entity = below(world.now.count);
    for (int tries = 0; tries < world.now.count && !world.now.lives[entity]; tries++)
        entity = (entity + 1) % world.now.count;
    return world.now.lives[entity] ? entity : NOBODY;
}

// It is now and then none, or dead already.
static int some_target(void) {
    int roll = below(12);
    return roll == 0 ? NOBODY : roll == 1 ? below(world.now.count) : someone_alive();
}

static void write_part(tn_step *step, int entity, int shape) {
    part *value = &world.now.parts[entity][shape];
    bool edits = value->is_there && below(2);
    if (!value->is_there || below(4)) {
        *value = (part){true, is_list(shape) ? below(4) : 1, {0}, {0}};
        for (int i = 0; i < value->count; i++) value->targets[i] = some_target();
        for (int i = 0; i < value->count && shape == ROLES; i++) value->keys[i] = 3 * i + below(3);
    }
    crew bytes = {value->count, {{0}}};
    for (int i = 0; i < value->count; i++) bytes.members[i] = handle_of(value->targets[i]);
    role cast[3] = {0};
    for (int i = 0; i < value->count; i++) {
        cast[i].key = value->keys[i];
        cast[i].value = bytes.members[i];
    }
    tn_list list = shape == ROLES ? tn_make_list(step, cast, sizeof *cast, value->count)
                                  : tn_make_list(step, bytes.members, sizeof(tn_entity), value->count);
    const void *given = shape == CREW ? (void *)&bytes : is_list(shape) ? (void *)&list : (void *)bytes.members;
    size_t size = shape == CREW ? sizeof bytes : is_list(shape) ? sizeof list : sizeof(tn_entity);
    if (edits) memcpy(tn_edit_by_shape(step, handle_of(entity), shape_of(shape)), given, size);
    if (!edits) tn_grant_by_shape(step, handle_of(entity), shape_of(shape), given);
}

static void act(tn_step *step, bool is_between_ticks) {
    int entity = world.now.count ? someone_alive() : NOBODY;
    int shape = below(SHAPES);
    int roll = below(20);
    if (entity == NOBODY || roll < 3) {
        if (world.now.count == MOST) return;
        world.now.lives[world.now.count] = true;
        world.now.handles[world.now.count++] = tn_spawn(step, (tn_being){0});
    } else if (roll == 3) {
        tn_destroy(step, handle_of(entity));
        end_life(entity);
        if (is_between_ticks) end_links();
    } else if (roll == 4) {
        tn_revoke_by_shape(step, handle_of(entity), shape_of(shape));
        world.now.parts[entity][shape] = (part){0};
    } else {
        write_part(step, entity, shape);
    }
    // So many at once that the index is made anew.
    for (int each = below(40) ? MOST : 0; each < world.now.count; each++) {
        if (world.now.lives[each]) write_part(step, each, shape);
    }
    if (below(2))
        check_linked(is_between_ticks && below(2) ? tn_reader(world.runtime, NULL) : step, below(world.now.count),
                     shape);
}

static void act_in_callback(tn_step *step) {
    for (int left = below(8); left; left--) act(step, false);
    world.turn = below(6) ? NOBODY : someone_alive();
    for (int entity = 0; world.turn != NOBODY && entity < world.at_start.count; entity++) {
        part *likes = &world.now.parts[entity][LIKES];
        if (likes->is_there && !tn_suspended(step) && handle_of(entity).bits % 3) likes->targets[0] = world.turn;
    }
}

static void turn_heads(tn_step *step) {
    for (tn_batch batch = {0}; world.turn != NOBODY && tn_next(step, &batch);) {
        Likes *likes = tn_write(&batch, Likes);
        for (int i = 0; i < batch.count; i++) {
            if (tn_entity_at(&batch, i).bits % 3) likes[i].whom = handle_of(world.turn);
        }
    }
}

static void look_in_system(tn_step *step) {
    for (int entity = 0; entity < world.now.count; entity++) check_linked(step, entity, LIKES);
}

static void visit_changed(tn_step *step) {
    for (tn_batch batch = {0}; tn_next(step, &batch);)
        world.visited.items[world.visited.count++] = tn_entity_at(&batch, 0).bits;
}

static void hear(tn_step *step, tn_entity self, const void *message) {
    (void)self;
    const news *signal = message;
    int shape = 0;
    while (strcmp(shape_names[shape], tn_text_of(step, signal->component)) != 0) shape++;
    world.told.items[world.told.count++] = word_for(*(const int *)step->user, shape, signal->target);
}

static void start_runtime(void) {
    static const int kinds[] = {GRANTED, CHANGED, REVOKED};
    static const char *const signals[] = {"Granted", "Changed", "Revoked"};
    tn_setup *setup = tn_setup_new(&(tn_setup_desc){.knowledge = world.knowledge,
                                                    .log = log_into(&world.said),
                                                    .allocator = allocator_with(&world.account),
                                                    .threads = 2,
                                                    .always_thread = true});
    tn_add_hooks(setup, &(tn_hooks_desc){.on_update = act_in_callback});
    tn_add_system(setup, &(tn_system_desc){"Turn", .run = turn_heads, .writes = TN_TYPES(Likes), .parallel = true,
                                           .share_size = 4});
    tn_add_system(setup,
                  &(tn_system_desc){"Look", .run = look_in_system, .reads = TN_TYPES(Likes), .main_thread = true});
    tn_add_system(setup, &(tn_system_desc){"Visit", .run = visit_changed, .changed = TN_TYPES(Likes)});
    for (int kind = 0; kind < 3; kind++)
        tn_add_handler(setup, &(tn_handler_desc){TN_NAMED(signals[kind]), .run = hear, .user = (void *)&kinds[kind]});
    world.runtime = tn_runtime_new(setup);
    assert_silent(&world.said);
}

static void check_signals(void) {
    int told = 0;
    for (int shape = HUNTS; shape <= PARTY; shape++) {
        for (int entity = 0; entity < world.at_start.count; entity++) {
            const part *value = &world.at_start.parts[entity][shape];
            part *seen = &world.now.seen[entity][shape];
            if (memcmp(value, seen, sizeof *seen) == 0) continue;
            int kind = !value->is_there ? REVOKED : seen->is_there ? CHANGED : GRANTED;
            assert_in_range(told, 0, world.told.count - 1);
            assert_int_equal(world.told.items[told++], word_for(kind, shape, handle_of(entity)));
            *seen = *value;
        }
    }
    assert_int_equal(world.told.count, told);
    world.signals += told;
}

// Before the links end, since the system ran before that.
static void check_visits(void) {
    int visited = 0;
    for (int entity = 0; entity < world.at_start.count; entity++) {
        const part *value = &world.at_start.parts[entity][LIKES];
        if (value->is_there && world.now.parts[entity][LIKES].is_there &&
            memcmp(value, &world.now.seen[entity][LIKES], sizeof *value) != 0)
            assert_int_equal(world.visited.items[visited++], handle_of(entity).bits);
    }
    assert_int_equal(world.visited.count, visited);
}

static void step_once(void) {
    bool moves = below(8);
    tn_suspend(tn_writer(world.runtime, NULL), !moves);
    world.at_start = world.now;
    world.told.count = world.visited.count = 0;
    assert_int_equal(tn_single_step(world.runtime).status, TN_OK);
    if (moves) check_visits();
    if (moves) check_signals();
    if (!moves) assert_int_equal(world.told.count, 0);
    end_links();
}

static void pass_through_save(void) {
    gathered save = {0};
    uint64_t hash = tn_hash(world.runtime);
    assert_int_equal(tn_save(world.runtime, output_into(&save)), TN_OK);
    if (below(2)) {
        tn_runtime_free(world.runtime);
        start_runtime();
    }
    assert_int_equal(tn_load(world.runtime, &(tn_load_desc){.bytes = save.text, .size = save.size}), TN_OK);
    assert_int_equal(tn_hash(world.runtime), hash);
    free(save.text);
}

static void play_one_game(void) {
    tn_snapshot *snapshot = NULL;
    uint64_t kept_hash = 0;
    world.now = (model){0};
    start_runtime();
    act(tn_writer(world.runtime, NULL), true);
    for (int round = 0; round < 150; round++) {
        step_once();
        for (int left = below(3) ? 0 : below(6); left; left--) act(tn_writer(world.runtime, NULL), true);
        int roll = below(16);
        if (roll < 2) {
            assert_int_equal(tn_take_snapshot(world.runtime, &snapshot), TN_OK);
            world.kept = world.now;
            kept_hash = tn_hash(world.runtime);
        } else if (roll < 4 && kept_hash) {
            assert_int_equal(tn_restore(world.runtime, snapshot), TN_OK);
            assert_int_equal(tn_hash(world.runtime), kept_hash);
            world.now = world.kept;
        } else if (roll == 4) {
            pass_through_save();
            kept_hash = 0;
        }
        check_all();
    }
    tn_snapshot_free(snapshot);
    tn_runtime_free(world.runtime);
    assert_int_equal(world.account.live_bytes, 0);
}

static void bake_content(void) {
    put_scratch_file("game/tenet.yaml", "name: game\nformat: 2\n");
    put_scratch_file("game/content/a.yaml", content);
    world.knowledge =
        tn_bake(&(tn_bake_desc){.paths = (const char *[]){"game"}, .path_count = 1, .log = log_into(&world.said)});
    assert_silent(&world.said);
}

TEST(links_and_signals_are_those_of_a_naive_model) {
    bake_content();
    for (uint64_t seed = 1; seed <= 12; seed++) {
        world.chance = (tn_random){seed};
        play_one_game();
    }
    assert_true(world.signals > 1000 && world.endings > 50);
    tn_knowledge_free(world.knowledge);
}

// ---- What the model does not reach ----

static tn_setup *plain_setup(void) {
    return tn_setup_new(&(tn_setup_desc){
        .knowledge = world.knowledge, .log = log_into(&world.said), .allocator = allocator_with(&world.account)});
}

TEST(a_crowd_comes_in_spawn_order_and_a_long_ring_ends) {
    enum { CROWD = 20000 };
    static tn_entity crowd[CROWD];
    static tn_entity found[CROWD];
    bake_content();
    tn_runtime *runtime = tn_runtime_new(plain_setup());
    tn_step *writer = tn_writer(runtime, NULL);
    tn_spawn_with(writer, &(tn_spawn_desc){.count = CROWD, .entities = crowd});
    for (int i = 0; i < CROWD; i++) {
        int at = i * 7919 % CROWD;
        tn_grant(writer, crowd[at], Likes, &(Likes){crowd[0]});
        tn_grant_by_shape(writer, crowd[at], shape_of(HELD), &crowd[(at + 1) % CROWD]);
    }
    for (int capacity = 100; capacity <= CROWD; capacity *= 200) {
        assert_int_equal(tn_linked(writer, crowd[0], Likes, whom, found, capacity), CROWD);
        assert_memory_equal(found, crowd, (size_t)capacity * sizeof *found);
    }
    tn_entity host = tn_spawn(writer, (tn_being){0});
    tn_list guests = tn_make_list(writer, crowd, sizeof *crowd, CROWD);
    tn_grant_by_shape(writer, host, shape_of(PARTY), &guests);
    tn_destroy(writer, crowd[5]);
    assert_int_equal(((const tn_list *)tn_look_by_shape(writer, host, shape_of(PARTY)))->id, 0);
    for (int i = 0; i < CROWD; i++) assert_false(tn_alive(writer, crowd[i]));
    tn_runtime_free(runtime);
    tn_knowledge_free(world.knowledge);
}

TEST(a_pointer_may_be_written_after_a_search) {
    tn_entity cast[20];
    Likes *lent[20];
    bake_content();
    tn_runtime *runtime = tn_runtime_new(plain_setup());
    tn_step *writer = tn_writer(runtime, NULL);
    tn_spawn_with(writer, &(tn_spawn_desc){.count = 20, .entities = cast, .overrides = {{shape_of(LIKES), NULL}}});
    for (int i = 0; i < 20; i++) lent[i] = tn_edit(writer, cast[i], Likes);
    assert_int_equal(tn_linked(writer, cast[0], Likes, whom, NULL, 0), 0);
    for (int i = 12; i < 20; i++) lent[i]->whom = cast[0];
    assert_int_equal(tn_linked(writer, cast[0], Likes, whom, NULL, 0), 8);
    lent[0]->whom = cast[0];
    tn_single_step(runtime);
    assert_int_equal(tn_linked(tn_reader(runtime, NULL), cast[0], Likes, whom, NULL, 0), 9);
    tn_runtime_free(runtime);
    tn_knowledge_free(world.knowledge);
}

static void search_undeclared(tn_step *step) {
    assert_int_equal(tn_linked(step, (tn_entity){0}, Likes, whom, NULL, 0), 0);
}

TEST(misuse_is_named) {
    bake_content();
    tn_setup *setup = plain_setup();
    tn_add_system(setup, &(tn_system_desc){"A", .run = visit_changed, .changed = {{TN_NAMED("Held")}}});
    assert_heard(&world.said, TN_WRONG_KIND, "$watched: true");
    tn_add_system(setup, &(tn_system_desc){"B", .run = visit_changed, .changed = TN_TYPES(Likes), .parallel = true});
    assert_heard(&world.said, TN_BAD_ARGUMENT, "is parallel");
    tn_setup_free(setup);

    setup = plain_setup();
    tn_add_system(setup, &(tn_system_desc){"C", .run = search_undeclared});
    tn_runtime *runtime = tn_runtime_new(setup);
    tn_single_step(runtime);
    assert_heard(&world.said, TN_UNDECLARED_ACCESS, "add it to `reads`");
    const tn_step *reader = tn_reader(runtime, NULL);
    tn_linked(reader, (tn_entity){0}, Likes, who, NULL, 0);
    assert_heard(&world.said, TN_UNKNOWN_NAME, "whom");
    tn_linked(reader, (tn_entity){0}, Likes, whom, NULL, 1);
    assert_heard(&world.said, TN_BAD_ARGUMENT, "room");
    tn_linked_by_shape(reader, (tn_entity){0}, shape_of(TABLE), "seats", NULL, 0);
    assert_heard(&world.said, TN_WRONG_TYPE, "Table.seats.guest");
    tn_runtime_free(runtime);
    tn_knowledge_free(world.knowledge);
}

static void count_visits(tn_step *step) {
    for (tn_batch batch = {0}; tn_next(step, &batch);) *(int *)step->user += batch.count;
}

static tn_knowledge *fit_without_content(const char *when_gone, int type_count) {
    const tn_field fields[] = {TN_FIELD(news, target, TN_ENTITY), TN_FIELD(news, component, TN_TEXT), TN_NO_FIELDS};
    const tn_field whom[] = {TN_FIELD_WITH(Likes, whom, TN_LINK, when_gone, NULL), TN_NO_FIELDS};
    const tn_type *types[] = {&(tn_type){"Likes", TN_COMPONENT, sizeof(Likes), _Alignof(Likes), whom, NULL, false},
                              &(tn_type){"Granted", TN_SIGNAL, sizeof(news), _Alignof(news), fields, NULL, false},
                              &(tn_type){"Changed", TN_SIGNAL, sizeof(news), _Alignof(news), fields, NULL, false},
                              &(tn_type){"Revoked", TN_SIGNAL, sizeof(news), _Alignof(news), fields, NULL, false}};
    return tn_fit_knowledge(&(tn_fit_desc){
        .types = types, .type_count = type_count, .log = log_into(&world.said), .watched = TN_TYPES(Likes)});
}

TEST(a_program_with_no_content_has_both) {
    assert_null(fit_without_content("vanish", 4));
    assert_heard(&world.said, TN_STRUCT_MISMATCH, "when_gone");
    assert_null(fit_without_content(NULL, 3));
    assert_heard(&world.said, TN_UNKNOWN_NAME, "Revoked");
    assert_null(fit_without_content(NULL, 0));
    assert_heard(&world.said, TN_UNKNOWN_NAME, "no aspect or component");

    int visits = 0;
    world.knowledge = fit_without_content("destroy", 4);
    tn_setup *setup = plain_setup();
    tn_add_system(setup, &(tn_system_desc){"Count", .run = count_visits, .user = &visits, .changed = TN_TYPES(Likes)});
    tn_runtime *runtime = tn_runtime_new(setup);
    tn_step *writer = tn_writer(runtime, NULL);
    tn_entity idol = tn_spawn(writer, (tn_being){0});
    tn_entity fan = tn_spawn(writer, (tn_being){0});
    tn_grant(writer, fan, Likes, &(Likes){idol});
    for (int i = 0; i < 3; i++) tn_single_step(runtime);
    assert_int_equal(visits, 1);
    tn_destroy(writer, idol);
    assert_false(tn_alive(writer, fan));
    assert_silent(&world.said);
    tn_runtime_free(runtime);
    tn_knowledge_free(world.knowledge);
}

// Whichever allocation fails, a search is right, and the links have ended a step later.
TEST(memory_may_run_out_anywhere) {
    bake_content();
    for (long failure = 1, made = 1; failure <= made; failure++) {
        tn_entity cast[4];
        world.account.fail_at = 0;
        tn_runtime *runtime = tn_runtime_new(plain_setup());
        tn_step *writer = tn_writer(runtime, NULL);
        tn_spawn_with(writer, &(tn_spawn_desc){.count = 4, .entities = cast, .overrides = {{shape_of(LIKES), NULL}}});
        tn_grant_by_shape(writer, cast[1], shape_of(HELD), &cast[0]);
        tn_list list = tn_make_list(writer, cast, sizeof *cast, 3);
        tn_grant_by_shape(writer, cast[3], shape_of(PARTY), &list);
        long before = world.account.allocations;
        world.account.fail_at = before + failure;
        tn_edit(writer, cast[2], Likes)->whom = cast[1];
        assert_int_equal(tn_linked(writer, cast[1], Likes, whom, NULL, 0), 1);
        tn_destroy(writer, cast[0]);
        tn_single_step(runtime);
        made = world.account.allocations - before;
        world.account.fail_at = 0;
        tn_single_step(runtime);
        int count;
        (void)tn_items_of(writer, *(const tn_list *)tn_look_by_shape(writer, cast[3], shape_of(PARTY)), tn_entity,
                          &count);
        assert_true(count == 1 && !tn_alive(writer, cast[1]) && !tn_look(writer, cast[2], Likes)->whom.bits);
        tn_runtime_free(runtime);
        assert_int_equal(world.account.live_bytes, 0);
        world.said = (heard){0};
    }
    tn_knowledge_free(world.knowledge);
}

RUN_TESTS(SCRATCH_CASE(links_and_signals_are_those_of_a_naive_model),
          SCRATCH_CASE(a_crowd_comes_in_spawn_order_and_a_long_ring_ends),
          SCRATCH_CASE(a_pointer_may_be_written_after_a_search), SCRATCH_CASE(misuse_is_named),
          SCRATCH_CASE(a_program_with_no_content_has_both), SCRATCH_CASE(memory_may_run_out_anywhere))
