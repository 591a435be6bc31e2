// A lens gives what a being's row holds, however the aspect is spread over the catalog.
#include "support/test.h"

#include "base/buffer.h"
#include "base/threads.h"

#include <tenet/bake.h>

#include <string.h>

enum { BEINGS = 4000, THREADS = 4 };

typedef struct Count {
    int64_t value;
} Count;

static bool is_among_the_middle(int index) {
    return index >= 100 && index < 900;
}

static bool is_every_third(int index) {
    return index % 3 == 1;
}

static bool is_seldom(int index) {
    return index % 333 == 1;
}

static bool is_never(int index) {
    return index < 0;
}

static const struct {
    const char *name;
    bool (*is_carried)(int index);
} aspects[] = {{"Gapless", is_among_the_middle}, {"Gappy", is_every_third}, {"Rare", is_seldom}, {"Unused", is_never}};

static tn_knowledge *bake_crowd(tn_allocator allocator) {
    tn_buffer text = {.allocator = &(tn_allocator){0}};
    tn_put(&text, "aspects:\n");
    for (size_t i = 0; i < TN_COUNT_OF(aspects); i++) {
        tn_put_format(&text, "  %s: {value: {type: integer, max: 9000000000}}\n", aspects[i].name);
    }
    tn_put(&text, "beings:\n");
    for (int index = 0; index < BEINGS; index++) {
        tn_put_format(&text, "  b%04d: {", index);
        for (size_t i = 0; i < TN_COUNT_OF(aspects); i++) {
            if (aspects[i].is_carried(index)) tn_put_format(&text, "%s: {value: %d}, ", aspects[i].name, index);
        }
        tn_put(&text, "}\n");
    }
    tn_memory_file file = {"crowd.yaml", text.text.items, text.text.count};
    tn_knowledge *knowledge = tn_bake(&(tn_bake_desc){.files = &file, .file_count = 1, .allocator = allocator});
    assert_int_equal(tn_buffer_finish(&text), TN_OK);
    assert_non_null(knowledge);
    return knowledge;
}

static int count_wrong_reads(const tn_knowledge *knowledge) {
    int wrong = 0;
    tn_being first = tn_find_being(knowledge, "b0000");
    for (size_t i = 0; i < TN_COUNT_OF(aspects); i++) {
        tn_lens lens = tn_lens_for(knowledge, tn_find_shape(knowledge, aspects[i].name));
        for (int index = 0; index < BEINGS; index++) {
            const Count *read = tn_through(lens, (tn_being){first.id + (uint32_t)index}, Count);
            wrong += aspects[i].is_carried(index) ? !read || read->value != index : read != NULL;
            wrong += tn_through(lens, (tn_being){first.id + (uint32_t)index}, int32_t) != NULL;
        }
        const tn_being nobody[] = {{0}, {2 * BEINGS}, {1U << 31}, {UINT32_MAX}};
        for (size_t j = 0; j < TN_COUNT_OF(nobody); j++) wrong += tn_through(lens, nobody[j], Count) != NULL;
    }
    return wrong;
}

TEST(a_lens_reads_every_carrier_and_no_one_else_with_no_allocation) {
    ledger account = {0};
    tn_knowledge *knowledge = bake_crowd(allocator_with(&account));
    long allocations = account.allocations;
    assert_int_equal(count_wrong_reads(knowledge), 0);
    assert_null(tn_through(tn_lens_for(knowledge, (tn_shape){9999}), (tn_being){1}, Count));
    assert_null(tn_through((tn_lens){0}, (tn_being){1}, Count));
    assert_int_equal(account.allocations, allocations);
    tn_knowledge_free(knowledge);
    assert_int_equal(account.live_bytes, 0);
}

typedef struct race {
    tn_knowledge *knowledge;
    int wrong[THREADS];
} race;

static void read_as_one_of_many(void *context, int index) {
    race *shared = context;
    shared->wrong[index] = count_wrong_reads(shared->knowledge);
}

TEST(several_threads_may_ask_for_the_first_lens_at_once) {
    const tn_allocator heap = {0};
    race shared = {.knowledge = bake_crowd(heap)};
    tn_workers *workers = tn_workers_new(&heap, THREADS - 1);
    assert_non_null(workers);
    tn_workers_run(workers, read_as_one_of_many, &shared, THREADS);
    tn_workers_free(workers);
    for (int i = 0; i < THREADS; i++) assert_int_equal(shared.wrong[i], 0);
    tn_knowledge_free(shared.knowledge);
}

RUN_TESTS(CASE(a_lens_reads_every_carrier_and_no_one_else_with_no_allocation),
          CASE(several_threads_may_ask_for_the_first_lens_at_once))
