// The schedule: what it costs to run a system, and what a second thread gains.
#include "cases.h"
#include "things.h"

// ---- Many small systems ----

// clang-format off
#define TEN(apply, tens) \
    apply(tens##0) apply(tens##1) apply(tens##2) apply(tens##3) apply(tens##4) \
    apply(tens##5) apply(tens##6) apply(tens##7) apply(tens##8) apply(tens##9)
#define HUNDRED(apply, hundreds) \
    TEN(apply, hundreds##0) TEN(apply, hundreds##1) TEN(apply, hundreds##2) TEN(apply, hundreds##3) \
    TEN(apply, hundreds##4) TEN(apply, hundreds##5) TEN(apply, hundreds##6) TEN(apply, hundreds##7) \
    TEN(apply, hundreds##8) TEN(apply, hundreds##9)
#define EACH_COUNTER(apply) HUNDRED(apply, 1) HUNDRED(apply, 2)
// clang-format on

// A component, the system that adds to it, and a plain function that does the same to an array.
#define DEFINE_COUNTER(number)                                                                \
    typedef struct Counter##number {                                                          \
        int32_t value;                                                                        \
    } Counter##number;                                                                        \
    TN_DESCRIBE(Counter##number, TN_COMPONENT, TN_FIELD(Counter##number, value, TN_INTEGER)); \
    static void system_##number(tn_step *step) {                                              \
        for (tn_batch batch = {0}; tn_next(step, &batch);) {                                  \
            Counter##number *counters = tn_write(&batch, Counter##number);                    \
            for (int i = 0; i < batch.count; i++) counters[i].value += (number);              \
        }                                                                                     \
    }                                                                                         \
    static void function_##number(int32_t *values, int count) {                               \
        for (int i = 0; i < count; i++) values[i] += (number);                                \
    }
EACH_COUNTER(DEFINE_COUNTER)

typedef struct counter_code {
    const tn_type *type;
    void (*system)(tn_step *step);
    void (*function)(int32_t *values, int count);
} counter_code;

#define LIST_COUNTER(number) {&Counter##number##_type, system_##number, function_##number},
static const counter_code counters[SYSTEMS] = {EACH_COUNTER(LIST_COUNTER)};

typedef struct counting_game {
    game playing;
    tn_entity entities[SYSTEMS];
} counting_game;

static void open_counting_game(void *state) {
    counting_game *counting = state;
    game *playing = &counting->playing;
    const tn_type *types[SYSTEMS];
    for (int i = 0; i < SYSTEMS; i++) types[i] = counters[i].type;
    playing->knowledge = tn_fit_knowledge(&(tn_fit_desc){.types = types, .type_count = SYSTEMS, .log = strict_log()});
    tn_setup *setup = set_up(playing, (tn_setup_desc){.threads = 2});
    for (int i = 0; i < SYSTEMS; i++)
        tn_add_system(setup,
                      &(tn_system_desc){.name = types[i]->name, .run = counters[i].system, .writes = {{types[i]}}});
    start_game(playing, setup);
    for (int i = 0; i < SYSTEMS; i++) {
        counting->entities[i] = tn_spawn(playing->writer, (tn_being){0});
        tn_grant_by_shape(playing->writer, counting->entities[i], tn_find_shape(playing->knowledge, types[i]->name),
                          NULL);
    }
}

static void tick_often(void *playing) {
    for (int frame = 0; frame < FRAMES; frame++) tick_game(playing);
}

static uint64_t sum_counting_game(void *state) {
    const counting_game *counting = state;
    uint64_t sum = 0;
    for (int i = 0; i < SYSTEMS; i++) {
        tn_shape shape = tn_find_shape(counting->playing.knowledge, counters[i].type->name);
        sum += (uint64_t) * (const int32_t *)tn_look_by_shape(counting->playing.reader, counting->entities[i], shape);
    }
    return sum;
}

const side tenet_frame = {sizeof(counting_game), open_counting_game, NULL, tick_often, sum_counting_game, close_game};

typedef struct plain_call {
    void (*function)(int32_t *values, int count);
    int32_t value;
    int count;
} plain_call;

static void open_calls(void *state) {
    plain_call *calls = state;
    for (int i = 0; i < SYSTEMS; i++) calls[i] = (plain_call){counters[i].function, 0, 1};
}

static void call_often(void *state) {
    plain_call *calls = state;
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int i = 0; i < SYSTEMS; i++) calls[i].function(&calls[i].value, calls[i].count);
    }
}

static uint64_t sum_calls(void *state) {
    const plain_call *calls = state;
    uint64_t sum = 0;
    for (int i = 0; i < SYSTEMS; i++) sum += (uint64_t)calls[i].value;
    return sum;
}

const side pointer_frame = {SYSTEMS * sizeof(plain_call), open_calls, NULL, call_often, sum_calls, NULL};

// ---- One large system ----

// Arithmetic that waits on itself, so that the row measures the threads and not the memory.
static void churn(tn_step *step) {
    enum { TURNS = 16 };
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        Health *health = tn_write(&batch, Health);
        for (int i = 0; i < batch.count; i++) {
            tn_random random = {(uint64_t)health[i].current + tn_entity_at(&batch, i).bits};
            for (int turn = 0; turn < TURNS; turn++) random.state = tn_random_bits(&random);
            health[i].current = (int32_t)(random.state % 1000);
        }
    }
}

static void open_churning_game(game *playing, int threads) {
    playing->knowledge = bake_game("store", NULL);
    tn_setup *setup = set_up(playing, (tn_setup_desc){.threads = threads});
    tn_add_system(setup,
                  &(tn_system_desc){.name = "Churn", .run = churn, .writes = TN_TYPES(Health), .parallel = true});
    start_game(playing, setup);
    spawn_many(playing, "thing", MANY, NULL);
}

static void open_on_two_threads(void *playing) {
    open_churning_game(playing, 2);
}

static void open_on_one_thread(void *playing) {
    open_churning_game(playing, 1);
}

const side two_threads = {sizeof(game), open_on_two_threads, NULL, tick_game, digest_things, close_game};
const side one_thread = {sizeof(game), open_on_one_thread, NULL, tick_game, digest_things, close_game};
