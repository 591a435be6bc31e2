// Lua's heap, and the limits that a manifest or a program sets.
#include "playing.h"

#include "script/vm/machine.h"

#include <stdlib.h>
#include <string.h>

enum { MIB = 1 << 20, BLOCKS = 200 };

// Block `i` is filled with the byte `i`.
typedef struct blocks {
    unsigned char *at[BLOCKS];
    size_t sizes[BLOCKS];
} blocks;

static void resize(tn_heap *heap, blocks *all, uint32_t i, size_t size) {
    unsigned char *moved = tn_heap_resize(heap, all->at[i], size);
    if (!moved && size) return;
    size_t kept = size < all->sizes[i] ? size : all->sizes[i];
    assert_true(!kept || (moved[0] == i && memcmp(moved, moved + 1, kept - 1) == 0));
    assert_int_equal((uintptr_t)moved % 16, 0);
    if (size) memset(moved, (int)i, size);
    all->at[i] = moved;
    all->sizes[i] = size;
}

static void churn(tn_heap *heap, blocks *all, tn_random *chance, int turns) {
    for (int turn = 0; turn < turns; turn++) {
        uint32_t i = tn_random_below(chance, BLOCKS);
        resize(heap, all, i, tn_random_below(chance, 1U << tn_random_below(chance, 21)));
    }
}

TEST(the_heap_keeps_blocks_apart_through_snapshots_and_ends_as_it_began) {
    for (size_t limit = MIB; limit <= 64 * (size_t)MIB; limit *= 8) {
        ledger account = {0};
        tn_allocator allocator = allocator_with(&account);
        tn_heap *heap = tn_heap_new(&allocator, limit);
        size_t empty = tn_heap_extent(heap);
        blocks all = {0};
        tn_random chance = {limit};
        // The early snapshots are older than some of the pieces.
        for (int turns = 1; turns < 4000; turns *= 3) {
            churn(heap, &all, &chance, turns);
            blocks before = all;
            gathered snapshot = {0};
            assert_true(tn_heap_write(heap, output_into(&snapshot)));
            assert_int_equal(snapshot.size, tn_heap_extent(heap));
            assert_true(snapshot.size <= limit);
            churn(heap, &all, &chance, 500);
            tn_heap_restore(heap, snapshot.text);
            assert_int_equal(snapshot.size, tn_heap_extent(heap));
            all = before;
            free(snapshot.text);
        }
        assert_true(limit == MIB || account.allocations > 2);
        for (uint32_t i = 0; i < BLOCKS; i++) {
            resize(heap, &all, i, all.sizes[i]);
            resize(heap, &all, i, 0);
        }
        assert_int_equal(tn_heap_extent(heap), empty);
        tn_heap_free(heap);
        assert_int_equal(account.live_bytes, 0);
    }
}

TEST(the_heap_claims_memory_as_it_fills_and_little_more_than_its_limit) {
    ledger account = {0};
    tn_allocator allocator = allocator_with(&account);
    tn_heap *heap = tn_heap_new(&allocator, 40 * (size_t)MIB);
    while (tn_heap_resize(heap, NULL, 50000))
        assert_true((size_t)account.live_bytes < 2 * tn_heap_extent(heap) + 3 * (size_t)MIB);
    assert_in_range(tn_heap_extent(heap), 39 * MIB, 40 * MIB);
    assert_in_range(account.live_bytes, 39 * MIB, 41 * MIB);
    assert_null(tn_heap_resize(heap, NULL, SIZE_MAX));
    assert_false(tn_heap_was_refused(heap));

    tn_heap_allow_excess(heap, true);
    account.fail_at = account.allocations + 1;
    assert_null(tn_heap_resize(heap, NULL, MIB));
    assert_true(tn_heap_was_refused(heap));
    assert_non_null(tn_heap_resize(heap, NULL, MIB));
    tn_heap_free(heap);
}

// ---- Limits ----

static const char spender[] = "function count() for i = 1, 15e6 do end end\n"
                              "function count_a_little() for i = 1, 5e4 do end end\n"
                              "function hoard() local all = {} for i = 1, 600 do all[i] = ('x'):rep(1e4) end end\n";

static void write_manifest(const char *rest) {
    char manifest[256];
    (void)snprintf(manifest, sizeof manifest, "name: game\n%s\n", rest);
    put_scratch_file("game/tenet.yaml", manifest);
}

static tn_play *open_with(const char *manifest, tn_scripts_desc limits, heard *log) {
    static const char *const folder = "game";
    write_game(spender);
    write_manifest(manifest);
    return tn_play_new(
        &(tn_play_desc){.content = {.paths = &folder, .path_count = 1}, .scripts = limits, .log = log_into(log)});
}

static tn_status call(tn_play *play, const char *function) {
    return tn_call_lua(play->scripts, tn_writer(play->runtime, NULL), &(tn_call_lua_desc){.function = function}, NULL);
}

TEST(a_manifest_raises_or_lowers_each_limit_unless_the_program_has_set_it) {
    static const struct {
        const char *manifest, *function;
        tn_scripts_desc program;
        tn_status outcome;
    } cases[] = {
        {"format: 2", "count", .outcome = TN_SCRIPT_OVERRAN},
        {"format: 2\nlimits: {instructions: 2e7}", "count", .outcome = TN_OK},
        {"format: 2\nlimits: {instructions: 10000}", "count_a_little", .outcome = TN_SCRIPT_OVERRAN},
        {"format: 2\nlimits: {instructions: 10000}", "count_a_little", {.most_instructions = 100000}, TN_OK},
        {"format: 2\nlimits: {heap_mib: 8}", "hoard", .outcome = TN_OK},
        {"format: 2\nlimits: {heap_mib: 4}", "hoard", .outcome = TN_SCRIPT_OVERRAN},
        {"format: 2\nlimits: {heap_mib: 8}", "hoard", {.most_bytes = MIB}, TN_SCRIPT_OVERRAN},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        heard log = {0};
        tn_play *play = open_with(cases[i].manifest, cases[i].program, &log);
        assert_silent(&log);
        assert_int_equal(call(play, cases[i].function), cases[i].outcome);
        tn_play_free(play);
    }
}

// With no pause after a cycle, it would go over all that lives again and again.
TEST(the_collector_rests_for_longer_the_more_that_lives) {
    heard log = {0};
    tn_play *play = open_with("format: 2", (tn_scripts_desc){0}, &log);
    tn_step *writer = tn_writer(play->runtime, NULL);
    assert_int_equal(tn_run_lua(play->scripts, writer, "kept = ('x'):rep(1 << 20)", false), TN_OK);
    int64_t longest = 0;
    for (int i = 0; i < 200; i++) {
        assert_int_equal(tn_run_lua(play->scripts, writer, "local _ = ('y'):rep(20000)", false), TN_OK);
        if (play->scripts->vm->allowance > longest) longest = play->scripts->vm->allowance;
    }
    assert_true(longest > MIB / 2);
    tn_play_free(play);
}

TEST(limits_follow_a_reload_but_not_one_that_fails) {
    heard log = {0};
    tn_play *play = open_with("format: 2\nlimits: {heap_mib: 2}", (tn_scripts_desc){0}, &log);
    write_manifest("format: 2\nlimits: {heap_mib: 16}");
    put_scratch_file("game/scripts/other.lua", "error('not yet')");
    assert_int_not_equal(tn_play_reload(play, NULL), TN_OK);
    assert_int_equal(call(play, "hoard"), TN_SCRIPT_OVERRAN);
    put_scratch_file("game/scripts/other.lua", "");
    assert_int_equal(tn_play_reload(play, NULL), TN_OK);
    assert_int_equal(call(play, "hoard"), TN_OK);
    tn_play_free(play);
}

TEST(wrong_limits_are_refused) {
    static const struct {
        const char *manifest, *words;
        tn_status status;
    } cases[] = {
        {"limits: {heap_mib: 8}", "format: 2", TN_UNKNOWN_KEY},
        {"format: 2\nlimits: {heap: 8}", "heap_mib", TN_UNKNOWN_KEY},
        {"format: 2\nlimits: {heap_mib: 2048}", "1 to 1024", TN_OUT_OF_RANGE},
        {"format: 2\nlimits: {instructions: 0}", "instructions", TN_OUT_OF_RANGE},
        {"format: 2\nlimits: {instructions: many}", "instructions", TN_WRONG_TYPE},
        {"format: 2\nlimits: 5", "limits", TN_WRONG_TYPE},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        heard log = {0};
        assert_null(open_with(cases[i].manifest, (tn_scripts_desc){0}, &log));
        assert_heard(&log, cases[i].status, cases[i].words);
    }
}

static void *resize_while_allowed(void *is_refusing, void *block, size_t old_size, size_t new_size) {
    (void)old_size;
    if (new_size) return *(bool *)is_refusing && new_size > MIB ? NULL : realloc(block, new_size);
    free(block);
    return NULL;
}

TEST(a_heap_that_the_program_cannot_grow_is_no_fault_of_the_script) {
    heard log = {0};
    bool is_refusing = false;
    tn_play *play = open_with("", (tn_scripts_desc){.allocator = {resize_while_allowed, &is_refusing}}, &log);
    is_refusing = true;
    assert_int_equal(call(play, "hoard"), TN_OUT_OF_MEMORY);
    is_refusing = false;
    assert_int_equal(call(play, "hoard"), TN_OK);
    tn_play_free(play);
}

RUN_TESTS(CASE(the_heap_keeps_blocks_apart_through_snapshots_and_ends_as_it_began),
          CASE(the_heap_claims_memory_as_it_fills_and_little_more_than_its_limit),
          SCRATCH_CASE(a_manifest_raises_or_lowers_each_limit_unless_the_program_has_set_it),
          SCRATCH_CASE(limits_follow_a_reload_but_not_one_that_fails), SCRATCH_CASE(wrong_limits_are_refused),
          SCRATCH_CASE(the_collector_rests_for_longer_the_more_that_lives),
          SCRATCH_CASE(a_heap_that_the_program_cannot_grow_is_no_fault_of_the_script))
