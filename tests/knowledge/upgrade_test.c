// Packs of earlier versions, and the content's format. tests/released plays such packs; this looks inside them.
#include "sample.h"

#include "knowledge/knowledge.h"
#include "knowledge/pack/format.h"

#include <tenet/bake.h>
#include <tenet/pack.h>

#include <stdlib.h>

#define HERONS RELEASED "/games/herons/game.pack"

// Where version 1 lists its tables.
enum { FIRST_TABLES_AT = 52 };

static const tn_allocator heap = {0};

static tn_knowledge *load(const void *bytes, size_t size, tn_log log) {
    return tn_load_pack(&(tn_pack_desc){.path = "a.pack", .bytes = bytes, .size = size, .log = log});
}

static void assert_refused(void *pack, size_t size, tn_status status, const char *words) {
    heard said = {0};
    tn_seal_pack(pack, size);
    assert_null(load(pack, size, log_into(&said)));
    assert_heard(&said, status, words);
}

// Frees it too.
static void assert_all_in_format_1(tn_knowledge *knowledge, uint32_t package_count) {
    assert_non_null(knowledge);
    const tn_catalog *catalog = &knowledge->catalog;
    assert_int_equal(catalog->game.format, 1);
    assert_int_equal(catalog->packages.count, package_count);
    for (uint32_t i = 0; i < package_count; i++) assert_int_equal(catalog->packages.items[i].format, 1);
    tn_knowledge_free(knowledge);
}

TEST(a_package_is_in_format_1_whether_it_says_so_or_not) {
    put_scratch_file("game/tenet.yaml", "name: game\n");
    put_scratch_file("mod/tenet.yaml", "name: mod\nformat: 1\n");
    put_scratch_file("alone.yaml", "beings: {rat: {}}\n");
    const char *paths[] = {"game", "mod", "alone.yaml"};
    assert_all_in_format_1(tn_bake(&(tn_bake_desc){.paths = paths, .path_count = 3}), 4);
    assert_all_in_format_1(tn_bake(&(tn_bake_desc){.paths = paths + 2, .path_count = 1}), 2);
    assert_all_in_format_1(tn_load_pack(&(tn_pack_desc){.path = HERONS}), 3);
}

TEST(an_upgraded_pack_has_each_record_that_the_file_had_and_is_written_as_this_version) {
    gathered file = scratch_file(HERONS);
    tn_pack_contents before;
    tn_pack_contents after;
    assert_true(
        tn_find_pack_contents(&(tn_bytes){.items = (uint8_t *)file.text, .count = (uint32_t)file.size}, &before));
    assert_false(tn_has_whole_records(&before));

    tn_knowledge *loaded = load(file.text, file.size, tn_log_to(stderr));
    tn_bytes pack = {0};
    assert_int_equal(tn_make_pack(&loaded->catalog, &pack), TN_OK);
    assert_true(tn_find_pack_contents(&pack, &after));
    assert_true(tn_has_whole_records(&after));
    assert_memory_equal(&before.game, &after.game, offsetof(tn_game_record, format));
    for (size_t table = 0; table < TN_PACK_TABLE_COUNT; table++) {
        tn_pack_table was = before.tables[table];
        assert_int_equal(after.tables[table].count, was.count);
        for (size_t i = 0; i < was.count; i++) {
            assert_memory_equal((char *)before.records[table] + i * was.record_size,
                                (char *)after.records[table] + i * after.tables[table].record_size, was.record_size);
        }
    }
    assert_all_in_format_1(load(pack.items, pack.count, tn_log_to(stderr)), 3);
    tn_array_free(&heap, &pack);
    tn_knowledge_free(loaded);
    free(file.text);
}

TEST(an_earlier_pack_is_audited_too) {
    gathered file = scratch_file(HERONS);
    tn_pack_contents contents;
    assert_true(
        tn_find_pack_contents(&(tn_bytes){.items = (uint8_t *)file.text, .count = (uint32_t)file.size}, &contents));
    memset(contents.records[0], 'x', contents.tables[0].count);
    assert_refused(file.text, file.size, TN_DAMAGED_FILE, "no terminator");
    free(file.text);
}

TEST(a_short_file_cannot_claim_many_records_of_no_size) {
    gathered file = scratch_file(HERONS);
    enum { SIZE = 320 }; // the heading, up to where the first table would start
    memset(file.text + FIRST_TABLES_AT, 0, SIZE - FIRST_TABLES_AT);
    memcpy(file.text + FIRST_TABLES_AT, &(tn_pack_table){.count = 1 << 30}, sizeof(tn_pack_table));
    assert_refused(file.text, SIZE, TN_DAMAGED_FILE, "do not fit");
    free(file.text);
}

static void assert_format_refused(tn_knowledge *knowledge, uint32_t *member, uint32_t format, tn_status status,
                                  const char *words) {
    tn_bytes pack = {0};
    *member = format;
    assert_int_equal(tn_make_pack(&knowledge->catalog, &pack), TN_OK);
    assert_refused(pack.items, pack.count, status, words);
    *member = TN_FIRST_FORMAT;
    tn_array_free(&heap, &pack);
}

TEST(a_pack_of_content_in_a_later_format_or_in_none_is_refused) {
    tn_knowledge *sample = bake_sample(heap);
    uint32_t *members[] = {&sample->catalog.game.format, &sample->catalog.packages.items[1].format};
    for (size_t i = 0; i < TN_COUNT_OF(members); i++) {
        assert_format_refused(sample, members[i], TN_NEWEST_FORMAT + 1, TN_LATER_FORMAT, "content is in format");
        assert_format_refused(sample, members[i], 0, TN_DAMAGED_FILE, "settings");
    }
    tn_knowledge_free(sample);
}

TEST(every_allocation_of_an_upgrade_may_fail) {
    tn_knowledge *loaded = NULL;
    for (long fail_at = 1; !loaded; fail_at++) {
        ledger account = {.fail_at = fail_at};
        heard said = {0};
        loaded = tn_load_pack(
            &(tn_pack_desc){.path = HERONS, .allocator = allocator_with(&account), .log = log_into(&said)});
        assert_int_equal(loaded != NULL, account.allocations < fail_at);
        if (!loaded) assert_heard(&said, TN_OUT_OF_MEMORY, "memory");
        tn_knowledge_free(loaded);
        assert_int_equal(account.live_bytes, 0);
    }
}

RUN_TESTS(SCRATCH_CASE(a_package_is_in_format_1_whether_it_says_so_or_not),
          SCRATCH_CASE(an_upgraded_pack_has_each_record_that_the_file_had_and_is_written_as_this_version),
          SCRATCH_CASE(an_earlier_pack_is_audited_too), SCRATCH_CASE(a_short_file_cannot_claim_many_records_of_no_size),
          SCRATCH_CASE(a_pack_of_content_in_a_later_format_or_in_none_is_refused),
          SCRATCH_CASE(every_allocation_of_an_upgrade_may_fail))
