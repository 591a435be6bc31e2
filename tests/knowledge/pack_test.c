// Packs: the same bytes for the same content, and no trust in what is loaded.
#include "sample.h"

#include "knowledge/knowledge.h"
#include "knowledge/pack/format.h"

#include <tenet/bake.h>
#include <tenet/contract.h>
#include <tenet/pack.h>

#include <stdlib.h>

static gathered sample_pack(const char *path) {
    tn_knowledge *knowledge = bake_sample((tn_allocator){0});
    assert_int_equal(tn_write_pack(knowledge, path, tn_log_to(stderr)), TN_OK);
    tn_knowledge_free(knowledge);
    return scratch_file(path);
}

static void assert_refused(gathered pack, tn_status status, const char *words) {
    heard said = {0};
    assert_null(
        tn_load_pack(&(tn_pack_desc){.path = "a.pack", .bytes = pack.text, .size = pack.size, .log = log_into(&said)}));
    assert_string_equal(said.items[0].file, "a.pack");
    assert_heard(&said, status, words);
}

TEST(a_pack_is_reproducible_and_brings_its_assets) {
    gathered first = sample_pack("a.pack");
    gathered second = sample_pack("out/b.pack");
    assert_int_equal(first.size, second.size);
    assert_memory_equal(first.text, second.text, first.size);

    tn_knowledge *loaded = tn_load_pack(&(tn_pack_desc){.path = "out/b.pack", .log = tn_log_to(stderr)});
    assert_non_null(loaded);
    assert_string_equal(tn_asset_file(loaded, (tn_asset){1}), "out/b.pack.assets/faces/bat.png");
    assert_file_holds("out/b.pack.assets/faces/bat.png", "a picture");
    tn_knowledge_free(loaded);
    free(first.text);
    free(second.text);
}

TEST(a_damaged_pack_is_refused) {
    gathered pack = sample_pack("a.pack");
    assert_refused((gathered){pack.text, 0}, TN_DAMAGED_FILE, "empty");
    assert_refused((gathered){pack.text, 12}, TN_DAMAGED_FILE, "cut short");
    assert_refused((gathered){pack.text, pack.size - 1}, TN_DAMAGED_FILE, "cut short");
    pack.text[pack.size / 2] ^= 1;
    assert_refused(pack, TN_DAMAGED_FILE, "checksum");
    pack.text[offsetof(tn_pack_seal, version)]++;
    assert_refused(pack, TN_LATER_FORMAT, "bake it again");
    free(pack.text);
}

static bool discard(void *user, const void *bytes, size_t size) {
    (void)user, (void)bytes, (void)size;
    return true;
}

static void use_all_of(const tn_knowledge *knowledge) {
    assert_int_equal(tn_write_content(knowledge, (tn_output){.write = discard}), TN_OK);
    for (tn_being being = {1}; being.id < knowledge->catalog.beings.count; being.id++) {
        const char *name = tn_being_name(knowledge, being);
        const char *found = tn_being_name(knowledge, tn_find_being(knowledge, name));
        assert_true(!found || strcmp(found, name) == 0);
        (void)tn_interner_find(&knowledge->catalog.texts, name, strlen(name));
    }
    for (tn_shape shape = {1}; shape.id < knowledge->catalog.shapes.count; shape.id++) tn_lens_for(knowledge, shape);
}

// The sanitizers judge what the loader lets through.
TEST(a_sealed_pack_with_any_word_changed_is_refused_or_harmless) {
    gathered pack = sample_pack("a.pack");
    int refused = 0;
    for (size_t at = sizeof(tn_pack_seal); at + sizeof(uint32_t) <= pack.size; at += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, pack.text + at, sizeof word);
        const uint32_t changes[] = {word + 1, word ^ 0x80000000U};
        for (size_t i = 0; i < TN_COUNT_OF(changes); i++) {
            memcpy(pack.text + at, &changes[i], sizeof word);
            tn_seal_pack(pack.text, pack.size);
            tn_knowledge *loaded =
                tn_load_pack(&(tn_pack_desc){.bytes = pack.text, .size = pack.size, .log = tn_log_nowhere()});
            if (loaded) use_all_of(loaded);
            refused += !loaded;
            tn_knowledge_free(loaded);
        }
        memcpy(pack.text + at, &word, sizeof word);
    }
    assert_true((size_t)refused > pack.size / sizeof(uint32_t) / 2);
    free(pack.text);
}

// Where the loaded pack has `part`, as a place in the file.
static char *place_of(gathered pack, const tn_knowledge *loaded, const void *part) {
    return pack.text + ((const uint8_t *)part - loaded->catalog.pack.items);
}

static void assert_refused_with(gathered pack, char *at, uint32_t bits, size_t size, const char *words) {
    uint32_t sound;
    memcpy(&sound, at, size);
    memcpy(at, &bits, size);
    tn_seal_pack(pack.text, pack.size);
    assert_refused(pack, TN_DAMAGED_FILE, words);
    memcpy(at, &sound, size);
}

static void assert_each_fault_is_found(gathered pack, const tn_knowledge *loaded, tn_being being) {
    const tn_catalog *catalog = &loaded->catalog;
    const struct {
        const char *path;
        uint32_t bits;
        const char *words;
    } faults[] = {
        {"Body.alive", 2, "a flag"},
        {"Body.mass", 0x7F800000, "not finite"},
        {"Body.mass", 0xFFC00000, "not finite"},
        {"Body.edge", 2, "a word"},
        {"Body.edge", UINT32_MAX, "a word"},
        {"Look.face", catalog->assets.count, "an asset"},
        {"Look.say", tn_interner_count(&catalog->texts), "a text"},
        {"Look.say", 1U << 31, "a text"},
        {"Loot.drops", catalog->slices.count, "a list"},
        {"Aim.at", 1, "an entity"},
        {"Ties.shy", 0x80, "a flag"},
        {"Ties.sly", 2, "a flag"},
        {"Ties.way", 0xFF800000, "not finite"},
        {"Ties.foe", catalog->beings.count, "a ref"},
        {"Ties.prize", being.id, "a ref"},
    };
    for (size_t i = 0; i < TN_COUNT_OF(faults); i++) {
        tn_field_place field;
        assert_int_equal(tn_locate_field(loaded, faults[i].path, tn_log_to(stderr), &field), TN_OK);
        size_t size = field.size < sizeof(uint32_t) ? field.size : sizeof(uint32_t);
        char *value = place_of(pack, loaded, tn_being_aspect(loaded, being, field.shape));
        assert_refused_with(pack, value + field.offset + field.size - size, faults[i].bits, size, faults[i].words);
    }
    char *record = place_of(pack, loaded, &catalog->beings.items[being.id]);
    for (size_t at = 0; at < sizeof(tn_being_record); at += sizeof(uint32_t)) {
        assert_refused_with(pack, record + at, INT32_MAX - 15, sizeof(uint32_t), "a being is unsound");
    }
    assert_refused_with(pack, record + offsetof(tn_being_record, name), 0, sizeof(uint32_t), "a being is unsound");
    assert_refused_with(pack, record + offsetof(tn_being_record, row.offset), 1, sizeof(uint32_t),
                        "a being is unsound");
}

// The later ones of a layout are audited in a quicker way.
TEST(a_fault_is_found_in_the_last_of_several_alike_beings_as_in_the_first) {
    gathered pack = sample_pack("a.pack");
    tn_knowledge *loaded = tn_load_pack(&(tn_pack_desc){.path = "a.pack"});
    assert_non_null(loaded);
    assert_each_fault_is_found(pack, loaded, tn_find_being(loaded, "moth_1"));
    assert_each_fault_is_found(pack, loaded, tn_find_being(loaded, "moth_3"));
    tn_knowledge_free(loaded);
    free(pack.text);
}

TEST(a_field_with_a_setting_of_another_type_is_refused) {
    gathered pack = sample_pack("a.pack");
    tn_knowledge *loaded = tn_load_pack(&(tn_pack_desc){.path = "a.pack"});
    assert_non_null(loaded);
    const tn_field_record *alive = loaded->catalog.fields.items;
    while (strcmp(tn_known_text(loaded, alive->name), "alive") != 0) alive++;
    const uint32_t settings[] = {TN_FIELD_HAS_MIN, TN_FIELD_HAS_MAX, TN_FIELD_GATE, TN_FIELD_GONE_REVOKES,
                                 TN_FIELD_GONE_DESTROYS};
    for (size_t i = 0; i < TN_COUNT_OF(settings); i++) {
        assert_refused_with(pack, place_of(pack, loaded, &alive->flags), alive->flags | settings[i],
                            sizeof alive->flags, "a setting");
    }
    tn_knowledge_free(loaded);
    free(pack.text);
}

TEST(a_pack_with_one_text_twice_keeps_its_ids_when_fitted) {
    gathered pack = sample_pack("a.pack");
    size_t at = 0;
    while (strcmp(pack.text + at, "eek") != 0) at++;
    memcpy(pack.text + at, "bat", sizeof "bat");
    tn_seal_pack(pack.text, pack.size);
    tn_knowledge *loaded = tn_load_pack(&(tn_pack_desc){.bytes = pack.text, .size = pack.size});
    assert_non_null(loaded);
    tn_knowledge *fitted = tn_fit_knowledge(&(tn_fit_desc){.base = loaded});
    assert_non_null(fitted);
    for (tn_text text = {1}; text.id < tn_interner_count(&loaded->catalog.texts); text.id++) {
        assert_string_equal(tn_known_text(fitted, text), tn_known_text(loaded, text));
    }
    tn_knowledge_free(fitted);
    tn_knowledge_free(loaded);
    free(pack.text);
}

TEST(no_asset_of_a_pack_lies_outside_its_folder) {
    gathered pack = sample_pack("a.pack");
    size_t at = 0;
    while (strcmp(pack.text + at, "faces/bat.png") != 0) at++;
    memcpy(pack.text + at, "../..", 5); // NOLINT(bugprone-not-null-terminated-result): the text goes on
    tn_seal_pack(pack.text, pack.size);
    tn_knowledge *loaded = tn_load_pack(&(tn_pack_desc){.path = "a.pack", .bytes = pack.text, .size = pack.size});
    assert_non_null(loaded);
    assert_string_equal(tn_asset_file(loaded, (tn_asset){1}), "a.pack.assets/@1/bat.png");
    tn_knowledge_free(loaded);
    free(pack.text);
}

TEST(every_allocation_of_a_load_may_fail) {
    free(sample_pack("a.pack").text);
    tn_knowledge *loaded = NULL;
    for (long fail_at = 1; !loaded; fail_at++) {
        ledger account = {.fail_at = fail_at};
        loaded = tn_load_pack(
            &(tn_pack_desc){.path = "a.pack", .allocator = allocator_with(&account), .log = tn_log_nowhere()});
        assert_int_equal(loaded != NULL, account.allocations < fail_at);
        tn_knowledge_free(loaded);
        assert_int_equal(account.live_bytes, 0);
    }
}

RUN_TESTS(SCRATCH_CASE(a_pack_is_reproducible_and_brings_its_assets), SCRATCH_CASE(a_damaged_pack_is_refused),
          SCRATCH_CASE(a_sealed_pack_with_any_word_changed_is_refused_or_harmless),
          SCRATCH_CASE(a_fault_is_found_in_the_last_of_several_alike_beings_as_in_the_first),
          SCRATCH_CASE(a_field_with_a_setting_of_another_type_is_refused),
          SCRATCH_CASE(a_pack_with_one_text_twice_keeps_its_ids_when_fitted),
          SCRATCH_CASE(no_asset_of_a_pack_lies_outside_its_folder), SCRATCH_CASE(every_allocation_of_a_load_may_fail))
