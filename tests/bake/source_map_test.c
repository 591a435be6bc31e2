// The source map. Every trial also checks that a map changes no pack, and has a place for each value.
#include "trial.h"

#include "bake/source_map/source_map.h"

#include <stdlib.h>

static const char farm[] = "== game/content/shapes.yaml\n"
                           "aspects:\n"
                           "  Pack: {weight: number = 1, spare: number = 0}\n"
                           "  Bell: {loud: number = 2}\n"
                           "concepts: {Belled: [Bell]}\n"
                           "== game/content/beings.yaml\n"
                           "beings:\n"
                           "  mule:\n"
                           "    $concepts: [Belled]\n"
                           "    Pack:\n"
                           "      weight: 3\n"
                           "  cart:\n"
                           "    $children:\n"
                           "      puller:\n"
                           "        $being: mule\n"
                           "        Pack: {spare: 1}\n"
                           "scenes:\n"
                           "  yard:\n"
                           "    plain: {$being: mule}\n"
                           "    laden:\n"
                           "      $being: mule\n"
                           "      Pack: {weight: {$add: 4}}\n"
                           "== game/content/foals.csv\n"
                           "name,$prototype,Bell.loud\n"
                           "foal,mule,5\n"
                           "== mod/tenet.yaml\n"
                           "{name: mod, requires: [game]}\n"
                           "== mod/content/louder.yaml\n"
                           "scene_patches:\n"
                           "  yard:\n"
                           "    laden: {Bell: {loud: 9}}\n";

static const tn_row_source *source_named(const tn_knowledge *knowledge, const char *name) {
    const tn_catalog *catalog = &knowledge->catalog;
    for (uint32_t i = 0; i < catalog->placements.count; i++) {
        if (strcmp(tn_catalog_text(catalog, catalog->placements.items[i].name), name) == 0)
            return tn_placement_source(knowledge->sources, i);
    }
    return tn_being_source(knowledge->sources, tn_find_being(knowledge, name));
}

TEST(a_value_is_located_at_the_last_thing_that_shaped_it) {
    static const char *const cases[][4] = {
        {"mule", "Pack", "weight", "game/content/beings.yaml:5"},
        {"mule", "Pack", "spare", "game/content/beings.yaml:4"}, // a default: where the aspect was added
        {"mule", "Bell", "loud", "game/content/beings.yaml:2"},  // revealed by a claim: the being's name
        {"foal", "Pack", "weight", "game/content/beings.yaml:5"},
        {"foal", "Bell", "loud", "game/content/foals.csv:2"},
        {"puller", "Pack", "spare", "game/content/beings.yaml:10"},
        {"plain", "Pack", "weight", "game/content/beings.yaml:5"},
        {"plain", "Bell", "loud", "game/content/beings.yaml:13"},
        {"laden", "Pack", "weight", "game/content/beings.yaml:16"},
        {"laden", "Bell", "loud", "mod/content/louder.yaml:3"},
    };
    trial *tried = try_with(farm, (tn_bake_desc){.keep_sources = true});
    assert_said(tried, "");
    const tn_knowledge *knowledge = tried->knowledge;
    for (size_t i = 0; i < TN_COUNT_OF(cases); i++) {
        tn_shape shape = tn_find_shape(knowledge, cases[i][1]);
        uint32_t field = (uint32_t)(tn_find_field(knowledge, shape, cases[i][2]) - knowledge->catalog.fields.items);
        tn_location at = tn_locate_value(knowledge->sources, source_named(knowledge, cases[i][0]), shape, field);
        char place[128];
        (void)snprintf(place, sizeof place, "%s:%d", at.path, at.line);
        assert_string_equal(place, cases[i][3]);
    }
    end_trial(tried);
}

TEST(a_scene_lists_its_definition_and_its_patches) {
    trial *tried = try_with(farm, (tn_bake_desc){.keep_sources = true});
    const tn_scene_sources *scenes = tn_scene_sources_in(tried->knowledge->sources);
    assert_int_equal(scenes->origins.count, 2);
    assert_int_equal(scenes->origins.items[0].at.line, 12);
    assert_false(scenes->origins.items[0].is_patch);
    assert_string_equal(scenes->origins.items[1].at.path, "mod/content/louder.yaml");
    assert_true(scenes->origins.items[1].is_patch);
    end_trial(tried);
}

TEST(only_a_bake_that_asks_keeps_a_map) {
    gathered why = {0};
    trial *tried = try_with(farm, (tn_bake_desc){.why = "foal", .why_output = output_into(&why)});
    assert_contains(why.text, "foals.csv:2  5");
    assert_null(tried->knowledge->sources);
    free(why.text);
    end_trial(tried);
}

TEST(every_allocation_of_a_map_may_fail) {
    put_scratch_file("yard.yaml", "beings: {mule: {Pack: {weight: 1}}, foal: {$prototype: mule, Pack: {weight: 2}}}\n"
                                  "scenes:\n"
                                  "  yard:\n"
                                  "    $tiles: {floor: {rows: [x], legend: {x: {}}}}\n"
                                  "    m: {$being: mule, Pack: {weight: 3}}\n");
    tn_knowledge *knowledge = NULL;
    heard *said = malloc(sizeof *said);
    for (long fail_at = 1; !knowledge; fail_at++) {
        ledger account = {.fail_at = fail_at};
        gathered why = {0};
        said->count = said->errors = 0;
        knowledge = tn_bake(&(tn_bake_desc){.paths = (const char *[]){"yard.yaml"},
                                            .path_count = 1,
                                            .why = "foal",
                                            .why_output = output_into(&why),
                                            .allocator = allocator_with(&account),
                                            .log = log_into(said),
                                            .keep_sources = true});
        assert_int_equal(knowledge != NULL, account.allocations < fail_at);
        if (!knowledge) assert_heard(said, TN_OUT_OF_MEMORY, "memory");
        if (knowledge) assert_contains(why.text, "yard.yaml:1  1  (overridden)");
        tn_knowledge_free(knowledge);
        free(why.text);
        assert_int_equal(account.live_bytes, 0);
    }
    free(said);
}

RUN_TESTS(SCRATCH_CASE(a_value_is_located_at_the_last_thing_that_shaped_it),
          SCRATCH_CASE(a_scene_lists_its_definition_and_its_patches), SCRATCH_CASE(only_a_bake_that_asks_keeps_a_map),
          SCRATCH_CASE(every_allocation_of_a_map_may_fail))
