// Threads change no result. `make tsan` runs these under ThreadSanitizer.
#include "goods.h"

#include <pthread.h>

enum { SEEDS = 12, SYSTEMS = 12, TICKS = 8, READERS = 6 };

// ---- Random systems ----

typedef enum deed { NO_DEED, GRANTS, REVOKES, SPAWNS, DESTROYS, PUBLISHES, POSTS, DRAWS, DEEDS } deed;

typedef struct plan {
    char name[16];
    int reads, writes, third;
    deed also;
    bool minds_order;
    tn_shape third_shape;
    tn_being offspring;
} plan;

static void do_deed(tn_step *step, const plan *work, tn_entity entity, int32_t *count) {
    if (work->also == GRANTS) tn_grant_by_shape(step, entity, work->third_shape, count);
    if (work->also == REVOKES) tn_revoke_by_shape(step, entity, work->third_shape);
    if (work->also == DESTROYS) tn_destroy(step, entity);
    if (work->also == PUBLISHES) tn_publish(step, Hit, &(Hit){entity, *count});
    if (work->also == POSTS) tn_post(step, Bell, &(Bell){*count});
    if (work->also == DRAWS) *count = (int32_t)(tn_random_for(step, entity).state % 1000);
    if (work->also != SPAWNS) return;
    tn_spawn_desc spawn = {.being = work->offspring};
    if (work->minds_order) spawn.parent = entity;
    if (work->minds_order) spawn.overrides[0] = (tn_override){work->third_shape, count};
    tn_spawn_with(step, &spawn);
}

static void work_to_plan(tn_step *step) {
    const plan *work = step->user;
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        const int32_t *read = read_goods(&batch, work->reads);
        int32_t *written = write_goods(&batch, work->writes);
        for (int i = 0; i < batch.count; i++) {
            written[i] = (written[i] * 7 + read[i] + 1) % 1009;
            if (written[i] % 11 == 0) do_deed(step, work, tn_entity_at(&batch, i), &written[i]);
        }
    }
}

static void score(tn_step *step, int32_t points) {
    Score *total = tn_edit_resource(step, Score);
    total->points = (total->points * (*(const bool *)step->user ? 3 : 1) + points) % 100003;
}

static void score_hits(tn_step *step) {
    int count = 0;
    const Hit *hits = tn_signals(step, Hit, &count);
    for (int i = 0; i < count; i++) score(step, hits[i].damage);
}

static void score_bell(tn_step *step, UNUSED tn_entity self, const void *bell) {
    score(step, ((const Bell *)bell)->pitch);
}

static void add_random_system(tn_random *random, plan *work, const char *after) {
    work->reads = (int)tn_random_below(random, GOODS);
    work->writes = (int)tn_random_below(random, GOODS);
    work->third = (int)tn_random_below(random, GOODS);
    work->also = (deed)tn_random_below(random, DEEDS);
    work->third_shape = shape_of_goods(work->third);
    work->offspring = being(being_hoard);
    tn_system_desc desc = {.name = work->name,
                           .run = work_to_plan,
                           .user = work,
                           .after = {after},
                           .query.with = {{type_of_goods(work->reads), type_of_goods(work->writes)}},
                           .writes = {{type_of_goods(work->writes)}},
                           .spawns = work->also == SPAWNS,
                           .destroys = work->also == DESTROYS};
    desc.parallel = tn_random_below(random, 3);
    desc.share_size = 5 + (int)tn_random_below(random, 40);
    if (work->also == GRANTS || work->also == REVOKES) desc.writes.items[1] = type_of_goods(work->third);
    if (work->also == PUBLISHES) desc.publishes.items[0] = &Hit_type;
    tn_add_system(game.setup, &desc);
}

typedef struct trial {
    uint64_t seed;
    bool minds_order;   // the result depends on the order in which entities are visited
    bool one_at_a_time; // each system has a wave to itself
    int threads;
    tn_task_pool pool;
} trial;

static uint64_t play_random_systems(trial how) {
    set_up_again((tn_setup_desc){.seed = how.seed, .threads = how.threads, .pool = how.pool, .always_thread = true});
    tn_random random = {how.seed};
    plan plans[SYSTEMS];
    for (int i = 0; i < SYSTEMS; i++) {
        plans[i] = (plan){.minds_order = how.minds_order};
        (void)snprintf(plans[i].name, sizeof plans[i].name, "System%d", i);
        add_random_system(&random, &plans[i], how.one_at_a_time && i ? plans[i - 1].name : NULL);
    }
    ADD_SYSTEM(.name = "Score", .run = score_hits, .user = &how.minds_order, .consumes = TN_TYPES(Hit),
               .writes = TN_TYPES(Score));
    ADD_HANDLER(.message = &Bell_type, .run = score_bell, .user = &how.minds_order);
    start();
    for (int i = 0; i < 150; i++) {
        tn_entity entity = spawn(i % 3 ? being_hoard : being_wall);
        tn_grant_by_shape(game.writer, entity, shape_of_goods(i % GOODS), &(int32_t){i});
    }
    play(TICKS);
    return tn_hash(game.runtime);
}

static void run_backwards(UNUSED void *user, void (*task)(void *context, int index), void *context, int count) {
    while (count) task(context, --count);
}

TEST(random_systems_give_one_result_on_any_threads) {
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        uint64_t hash = play_random_systems((trial){seed, .minds_order = true, .threads = 1});
        assert_int_equal(play_random_systems((trial){seed, .minds_order = true, .threads = 2}), hash);
        assert_int_equal(play_random_systems((trial){seed, .minds_order = true, .threads = 8}), hash);
        assert_int_equal(play_random_systems((trial){seed, .minds_order = true, .pool.run = run_backwards}), hash);
    }
}

TEST(waves_give_what_one_system_after_another_would) {
    for (uint64_t seed = 101; seed <= 100 + SEEDS; seed++) {
        assert_int_equal(play_random_systems((trial){.seed = seed, .threads = 8}),
                         play_random_systems((trial){.seed = seed, .one_at_a_time = true}));
    }
}

// ---- Spawning from many threads ----

static void breed(tn_step *step) {
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        const Position *at = tn_read(&batch, Position);
        for (int i = 0; i < batch.count; i++) {
            tn_entity handle = {1};
            tn_spawn_with(step, &(tn_spawn_desc){.being = *(tn_being *)step->user,
                                                 .entities = &handle,
                                                 .overrides = {TN_OVERRIDE(step, Shadow, &(Shadow){at[i].x})}});
            if (handle.bits) tn_fail_step(step, TN_WRONG_PLACE, "a parallel system was given a handle");
        }
    }
}

TEST(threaded_spawns_arrive_in_the_order_of_their_spawners) {
    enum { PARENTS = 2000 };
    set_up_again((tn_setup_desc){.threads = 8, .always_thread = true});
    tn_being duel = being(being_duel);
    ADD_SYSTEM(.name = "Breed", .run = breed, .user = &duel, .reads = TN_TYPES(Position), .spawns = true,
               .parallel = true, .share_size = 16);
    start();
    for (int i = 0; i < PARENTS; i++) tn_edit(game.writer, spawn(being_rock), Position)->x = (float)i;
    play(2);
    assert_int_equal(count_with(game.writer, Aim), 2 * PARENTS * 3);
    tn_query query = query_of((tn_query_desc){.with = TN_TYPES(Shadow)});
    for (tn_batch batch = {0}; tn_next_in(game.writer, &query, &batch);) {
        uint64_t place = (tn_spawn_order_of(game.writer, tn_entity_at(&batch, 0)) - PARENTS - 1) / 3;
        assert_float_equal(tn_read(&batch, Shadow)->x, (place % PARENTS), 0);
    }
}

// ---- Sharing ----

typedef struct visitor {
    pthread_t thread;
    uint64_t result;
} visitor;

static void assert_all_agree(void *(*visit)(void *result)) {
    visitor visitors[READERS] = {0};
    for (int i = 0; i < READERS; i++)
        assert_int_equal(pthread_create(&visitors[i].thread, NULL, visit, &visitors[i].result), 0);
    for (int i = 0; i < READERS; i++) pthread_join(visitors[i].thread, NULL);
    uint64_t alone = 0;
    visit(&alone);
    assert_int_not_equal(alone, 0);
    for (int i = 0; i < READERS; i++) assert_int_equal(visitors[i].result, alone);
}

static bool count_bytes(void *user, UNUSED const void *bytes, size_t size) {
    *(uint64_t *)user += size;
    return true;
}

static void *read_everything(void *result) {
    const tn_runtime *runtime = game.runtime;
    uint64_t *sum = result;
    for (int round = 0; round < 20; round++) {
        const tn_step *reader = tn_reader(runtime, NULL);
        tn_query query = query_of((tn_query_desc){.optional = TN_TYPES(Darts)});
        for (tn_batch batch = {0}; tn_next_in(reader, &query, &batch);) {
            const Darts *darts = tn_read(&batch, Darts);
            for (int i = 0; i < batch.count; i++)
                *sum += tn_parent_of(reader, tn_entity_at(&batch, i)).bits + (darts ? (uint64_t)darts[i].count : 0);
        }
        *sum += strlen(tn_text_of(reader, tn_look(reader, tn_find_entity(reader, "show"), Label)->text));
        *sum += (uint64_t)tn_resource(reader, Score)->points + tn_hash(runtime);
    }
    tn_snapshot *snapshot = NULL;
    *sum += tn_take_snapshot(runtime, &snapshot);
    tn_snapshot_free(snapshot);
    tn_dump(runtime, (tn_output){count_bytes, sum});
    tn_write_schedule(runtime, TN_SCHEDULE_TEXT, (tn_output){count_bytes, sum});
    return NULL;
}

TEST(many_threads_read_one_runtime) {
    set_up_again((tn_setup_desc){.scene = "fair"});
    start();
    play(1);
    assert_all_agree(read_everything);
}

static void *play_a_game_of_ones_own(void *result) {
    tn_being duel = being(being_duel);
    tn_setup *setup = tn_setup_new(&(tn_setup_desc){.knowledge = game.knowledge, .scene = "fair"});
    tn_add_system(setup, &(tn_system_desc){.name = "Breed",
                                           .run = breed,
                                           .user = &duel,
                                           .reads = TN_TYPES(Position),
                                           .spawns = true,
                                           .parallel = true});
    tn_runtime *runtime = tn_runtime_new(setup);
    for (int i = 0; i < 30; i++) tn_single_step(runtime);
    *(uint64_t *)result = runtime ? tn_hash(runtime) : 0;
    tn_runtime_free(runtime);
    return NULL;
}

TEST(runtimes_on_many_threads_share_one_knowledge) {
    assert_all_agree(play_a_game_of_ones_own);
}

RUN_TESTS(GAME_CASE(random_systems_give_one_result_on_any_threads),
          GAME_CASE(waves_give_what_one_system_after_another_would),
          GAME_CASE(threaded_spawns_arrive_in_the_order_of_their_spawners), GAME_CASE(many_threads_read_one_runtime),
          GAME_CASE(runtimes_on_many_threads_share_one_knowledge))
