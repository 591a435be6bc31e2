// The array, the map, the interner and the arena.
#include "support/test.h"

#include "base/arena.h"
#include "base/interner.h"
#include "base/map.h"

#include <tenet/math.h>

#include <string.h>

TEST(an_array_keeps_its_items_as_it_grows) {
    ledger account = {0};
    tn_allocator allocator = allocator_with(&account);
    tn_indexes numbers = {0};
    for (uint32_t i = 0; i < 1000; i++) assert_true(tn_array_push(&allocator, &numbers, i * 3));
    assert_true(tn_array_append(&allocator, &numbers, ((uint32_t[]){7, 8}), 2));
    assert_true(tn_array_extend(&allocator, &numbers, 1004));

    for (uint32_t i = 0; i < 1000; i++) assert_int_equal(numbers.items[i], i * 3);
    assert_memory_equal(numbers.items + 1000, ((uint32_t[]){7, 8, 0, 0}), 4 * sizeof(uint32_t));
    assert_in_range(account.allocations, 1, 10);
    tn_array_free(&allocator, &numbers);
    assert_int_equal(account.live_bytes, 0);
}

TEST(an_array_that_cannot_grow_is_unchanged) {
    ledger account = {.fail_at = 2};
    tn_allocator allocator = allocator_with(&account);
    tn_indexes numbers = {0};
    assert_true(tn_array_push(&allocator, &numbers, 5U));
    assert_false(tn_array_extend(&allocator, &numbers, 100));
    uint64_t too_many = (uint64_t)UINT32_MAX + 1;
    assert_false(tn_array_reserve(&allocator, &numbers, too_many));
    assert_int_equal(numbers.count, 1);
    assert_int_equal(numbers.items[0], 5);
    tn_array_free(&allocator, &numbers);
    assert_int_equal(account.live_bytes, 0);
}

TEST(a_map_agrees_with_a_plain_table) {
    enum { KEYS = 300 };
    tn_allocator allocator = {0};
    tn_map map = {0};
    uint32_t table[KEYS] = {0};
    tn_random random = {1};
    for (uint32_t turn = 1; turn <= 5000; turn++) {
        uint32_t key = tn_random_below(&random, KEYS);
        table[key] = tn_random_below(&random, 5) < 2 ? 0 : turn;
        if (table[key]) assert_true(tn_map_put(&allocator, &map, tn_pair_key(key, key % 3), turn));
        if (!table[key]) tn_map_remove(&map, tn_pair_key(key, key % 3));

        uint32_t count = 0;
        for (uint32_t i = 0; i < KEYS; i++) {
            assert_int_equal(tn_map_get(&map, tn_pair_key(i, i % 3)), table[i]);
            count += table[i] != 0;
        }
        assert_int_equal(map.count, count);
    }
    tn_map_free(&allocator, &map);
}

TEST(a_map_allocates_nothing_within_what_was_reserved) {
    ledger account = {.fail_at = 2};
    tn_allocator allocator = allocator_with(&account);
    tn_map map = {0};
    assert_true(tn_map_reserve(&allocator, &map, 96));
    for (uint32_t key = 0; key < 96; key++) assert_true(tn_map_put(&allocator, &map, key, key + 1));
    assert_false(tn_map_put(&allocator, &map, 96, 1));
    assert_int_equal(tn_map_get(&map, 95), 96);
    tn_map_clear(&map);
    assert_int_equal(tn_map_get(&map, 95), 0);
    tn_map_free(&allocator, &map);
    assert_int_equal(account.live_bytes, 0);
}

TEST(equal_strings_share_an_id) {
    tn_allocator allocator = {0};
    tn_interner words = {0};
    assert_int_equal(tn_intern(&allocator, &words, "", 0), 0);
    assert_int_equal(tn_intern(&allocator, &words, "goblin", 6), 1);
    assert_int_equal(tn_intern(&allocator, &words, "goblin", 3), 2);
    assert_int_equal(tn_intern(&allocator, &words, "goblins", 6), 1);
    assert_string_equal(tn_interned(&words, 2), "gob");
    assert_int_equal(tn_interned_length(&words, 1), 6);
    assert_int_equal(tn_interner_find(&words, "troll", 5), TN_NOT_INTERNED);

    tn_interner copy = {0};
    assert_true(tn_interner_copy(&allocator, &copy, &words));
    tn_interner_free(&allocator, &words);
    assert_int_equal(tn_interner_find(&copy, "gob", 3), 2);
    assert_int_equal(tn_intern(&allocator, &copy, "troll", 5), 3);
    tn_interner_free(&allocator, &copy);
}

TEST(a_search_of_an_id_table_meets_each_id_of_its_hash_and_always_ends) {
    tn_allocator allocator = {0};
    tn_id_table table = {0};
    const uint64_t hash = 0xABCD00000000000FU;
    assert_int_equal(tn_next_candidate(&(tn_id_search){.table = &table, .hash = hash}), 0);
    assert_true(tn_id_table_reset(&allocator, &table, 3));
    tn_id_table_add(&table, hash, 1);
    tn_id_table_add(&table, hash ^ UINT64_C(1) << 63, 2);
    tn_id_table_add(&table, hash, 3);
    tn_id_search search = {.table = &table, .hash = hash};
    assert_int_equal(tn_next_candidate(&search), 1);
    assert_int_equal(tn_next_candidate(&search), 3);
    assert_int_equal(tn_next_candidate(&search), 0);

    memset(table.items, 0xFF, table.count * sizeof *table.items);
    assert_int_equal(tn_next_candidate(&(tn_id_search){.table = &table, .hash = hash}), 0);
    tn_array_free(&allocator, &table);
}

TEST(an_interner_survives_each_failed_allocation) {
    for (ledger account = {.fail_at = 1}; account.fail_at < 12; account.fail_at++, account.allocations = 0) {
        tn_allocator allocator = allocator_with(&account);
        tn_interner words = {0};
        for (uint32_t id = 1; id <= 100; id++) {
            char word[16];
            size_t length = (size_t)snprintf(word, sizeof word, "word %u", id);
            uint32_t given = tn_intern(&allocator, &words, word, length);
            if (given == TN_NOT_INTERNED) given = tn_intern(&allocator, &words, word, length);
            assert_int_equal(given, id);
            assert_string_equal(tn_interned(&words, id), word);
        }
        assert_true(account.allocations > account.fail_at);
        tn_interner_free(&allocator, &words);
        assert_int_equal(account.live_bytes, 0);
    }
}

static void fill_arena(tn_arena *arena) {
    enum { BLOCKS = 200 };
    unsigned char *blocks[BLOCKS];
    for (size_t i = 0; i < BLOCKS; i++) {
        size_t size = (i + 1) * 24;
        blocks[i] = tn_arena_allocate(arena, size);
        assert_int_equal((uintptr_t)blocks[i] % 8, 0);
        assert_int_equal(blocks[i][0] | blocks[i][size - 1], 0);
        memset(blocks[i], (int)i + 1, size);
    }
    for (size_t i = 0; i < BLOCKS; i++) assert_int_equal(blocks[i][0] & blocks[i][(i + 1) * 24 - 1], i + 1);
}

TEST(an_arena_gives_zeroed_blocks_and_reuses_them) {
    ledger account = {0};
    tn_allocator allocator = allocator_with(&account);
    tn_arena arena = {.allocator = &allocator};
    fill_arena(&arena);
    long allocations = account.allocations;
    tn_arena_reset(&arena);
    fill_arena(&arena);
    assert_int_equal(account.allocations, allocations);

    assert_string_equal(tn_arena_string(&arena, "goblin", 3), "gob");
    assert_null(tn_arena_allocate(&arena, SIZE_MAX - 8));
    tn_arena_free(&arena);
    assert_int_equal(account.live_bytes, 0);
}

RUN_TESTS(CASE(an_array_keeps_its_items_as_it_grows), CASE(an_array_that_cannot_grow_is_unchanged),
          CASE(a_map_agrees_with_a_plain_table), CASE(a_map_allocates_nothing_within_what_was_reserved),
          CASE(equal_strings_share_an_id), CASE(a_search_of_an_id_table_meets_each_id_of_its_hash_and_always_ends),
          CASE(an_interner_survives_each_failed_allocation), CASE(an_arena_gives_zeroed_blocks_and_reuses_them))
