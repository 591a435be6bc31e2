// Maps and records in play: held to a naive model from C, and carried into content that has changed.
#include "games.h"

#include "armoury.h"

#include <stdlib.h>
#include <tenet/bake.h>
#include <tenet/reflect.h>

// One of the three maps is reached as a binding would reach it.
static tn_shape entry_of_levels(const tn_step *step) {
    tn_field_id field = tn_describe_shape(step->knowledge, TN_SHAPE(step, Stats)).first_field;
    while (strcmp(tn_describe_field(step->knowledge, field).name, "levels") != 0) field.id++;
    return tn_describe_field(step->knowledge, tn_describe_field(step->knowledge, field).item).record;
}

// ---- The model: a table of every key that there can be ----

enum { HOLDERS = 3, KEYS = 24, WORDS = 4, LEAST_LEVEL = -8, ABSENT = -1 };
enum { VALUES, LEVELS, COUNTS, MAPS };

typedef struct model {
    int32_t of[HOLDERS][MAPS][KEYS];
} model;

static model as_designed(void) {
    model all;
    memset(&all, ABSENT, sizeof all);
    for (int i = 0; i < HOLDERS; i++) {
        all.of[i][VALUES][Stats_values_attack] = 1;
        all.of[i][VALUES][Stats_values_guard] = 2;
        all.of[i][LEVELS][-1 - LEAST_LEVEL] = 3;
        all.of[i][LEVELS][2 - LEAST_LEVEL] = 4;
        all.of[i][COUNTS][5] = 5;
    }
    return all;
}

static void open_armoury(played *game) {
    game->knowledge = tn_bake(&(tn_bake_desc){.paths = (const char *[]){HISTORY_TESTS "/armoury"}, .path_count = 1});
    game->runtime = tn_runtime_new(tn_setup_new(&(tn_setup_desc){.knowledge = game->knowledge,
                                                                 .contract = &content_contract,
                                                                 .log = log_into(&game->said),
                                                                 .allocator = allocator_with(&game->account)}));
    assert_silent(&game->said);
    assert_non_null(game->runtime);
}

static Stats *stats_of(played *game, int holder) {
    return tn_edit(writer_of(game), entity_of(game, (char[]){(char)('a' + holder), 0}), Stats);
}

static tn_text text_for(tn_step *step, int key) {
    char text[16];
    (void)snprintf(text, sizeof text, "%d", key);
    return tn_make_text(step, text);
}

static void put_some(played *game, model *expected, tn_random *random, int holder) {
    tn_step *step = writer_of(game);
    Stats_values_entry values[5];
    Stats_levels_entry levels[5];
    Stats_bag_counts_entry counts[5];
    int count = (int)tn_random_below(random, 6);
    for (int i = 0; i < count; i++) {
        int32_t key = (int32_t)tn_random_below(random, KEYS);
        int32_t value = (int32_t)tn_random_below(random, 6);
        values[i] = (Stats_values_entry){key % WORDS, value};
        levels[i] = (Stats_levels_entry){key + LEAST_LEVEL, {value, value}};
        counts[i] = (Stats_bag_counts_entry){text_for(step, key), value};
        int32_t(*maps)[KEYS] = expected->of[holder];
        maps[VALUES][key % WORDS] = maps[LEVELS][key] = maps[COUNTS][key] = value;
    }
    Stats *stats = stats_of(game, holder);
    assert_int_equal(tn_put_entries(step, &stats->values, Stats_values_entry, values, count), TN_OK);
    assert_int_equal(tn_put_entries_by_shape(step, &stats->levels, entry_of_levels(step), levels, count), TN_OK);
    assert_int_equal(tn_put_entries(step, &stats->bag.counts, Stats_bag_counts_entry, counts, count), TN_OK);
}

static void drop_one(played *game, model *expected, int holder, int key) {
    tn_step *step = writer_of(game);
    Stats *stats = stats_of(game, holder);
    const Stats_values_entry value = {.key = key % WORDS};
    const Stats_levels_entry level = {.key = key + LEAST_LEVEL};
    const Stats_bag_counts_entry count = {.key = text_for(step, key)};
    assert_int_equal(tn_drop_entry(step, &stats->values, Stats_values_entry, &value), TN_OK);
    assert_int_equal(tn_drop_entry_by_shape(step, &stats->levels, entry_of_levels(step), &level), TN_OK);
    assert_int_equal(tn_drop_entry(step, &stats->bag.counts, Stats_bag_counts_entry, &count), TN_OK);
    int32_t(*maps)[KEYS] = expected->of[holder];
    maps[VALUES][key % WORDS] = maps[LEVELS][key] = maps[COUNTS][key] = ABSENT;
}

static void check_holder(played *game, const model *expected, int holder) {
    tn_step *step = writer_of(game);
    const Stats *stats = stats_of(game, holder);
    int32_t found[MAPS][KEYS];
    memset(found, ABSENT, sizeof found);
    int count;
    const Stats_values_entry *values = tn_items_by_size(step, stats->values.list, sizeof *values, &count);
    for (int i = 0; i < count; i++) {
        assert_true(!i || values[i - 1].key < values[i].key);
        found[VALUES][values[i].key] = values[i].value;
    }
    const Stats_bag_counts_entry *counts = tn_items_of(step, stats->bag.counts.list, Stats_bag_counts_entry, &count);
    for (int i = 0; i < count; i++) {
        assert_true(!i || strcmp(tn_text_of(step, counts[i - 1].key), tn_text_of(step, counts[i].key)) < 0);
        assert_ptr_equal(tn_entry_of(step, stats->bag.counts, Stats_bag_counts_entry, &counts[i]), &counts[i]);
        found[COUNTS][strtol(tn_text_of(step, counts[i].key), NULL, 10)] = counts[i].value;
    }
    for (int key = 0; key < KEYS; key++) {
        const Stats_levels_entry sought = {.key = key + LEAST_LEVEL};
        const Stats_levels_entry *level = tn_entry_of(step, stats->levels, Stats_levels_entry, &sought);
        assert_ptr_equal(tn_entry_of_by_shape(step, stats->levels, entry_of_levels(step), &sought), level);
        assert_true(!level || level->value.left == level->value.most);
        if (level) found[LEVELS][key] = level->value.most;
    }
    assert_memory_equal(found, expected->of[holder], sizeof found);
}

// In a new runtime, whose texts and lists have other ids.
static void pass_through_a_save(played *game) {
    uint64_t hash = tn_hash(game->runtime);
    gathered save = save_of(game);
    end(game);
    open_armoury(game);
    assert_int_equal(load_into(game, save, false), TN_OK);
    assert_int_equal(tn_hash(game->runtime), hash);
    free(save.text);
}

static void hold_to_the_model(uint64_t seed) {
    tn_random random = {seed};
    played game = {0};
    open_armoury(&game);
    model now = as_designed();
    model earlier = now;
    tn_snapshot *snapshot = NULL;
    uint64_t earlier_hash = 0;
    for (int turn = 0; turn < 300; turn++) {
        int holder = (int)tn_random_below(&random, HOLDERS);
        uint32_t choice = tn_random_below(&random, 40);
        if (choice < 10) {
            put_some(&game, &now, &random, holder);
        } else if (choice < 28) {
            drop_one(&game, &now, holder, (int)tn_random_below(&random, KEYS));
        } else if (choice < 30) {
            *stats_of(&game, holder) = *stats_of(&game, (holder + 1) % HOLDERS);
            memcpy(now.of[holder], now.of[(holder + 1) % HOLDERS], sizeof now.of[holder]);
        } else if (choice < 33) {
            // Enough garbage that the tick collects it.
            for (int i = 0; i < 20; i++) (void)tn_make_list(writer_of(&game), (char[4096]){0}, 1, 4096);
            run_ticks(&game, 1);
        } else if (choice < 36) {
            assert_int_equal(tn_take_snapshot(game.runtime, &snapshot), TN_OK);
            earlier = now;
            earlier_hash = tn_hash(game.runtime);
        } else if (choice < 39 && snapshot) {
            assert_int_equal(tn_restore(game.runtime, snapshot), TN_OK);
            assert_int_equal(tn_hash(game.runtime), earlier_hash);
            now = earlier;
        } else {
            tn_snapshot_free(snapshot);
            snapshot = NULL;
            pass_through_a_save(&game);
        }
        for (int i = 0; i < HOLDERS; i++) check_holder(&game, &now, i);
    }
    tn_snapshot_free(snapshot);

    Stats *first = stats_of(&game, 0);
    *first = *(const Stats *)tn_being_aspect(game.knowledge, tn_find_being(game.knowledge, "squire"),
                                             tn_find_shape(game.knowledge, "Stats"));
    now = as_designed();
    check_holder(&game, &now, 0);
    end(&game);
}

TEST(maps_agree_with_a_naive_model_through_rollback_and_saves) {
    for (uint64_t seed = 1; seed <= 6; seed++) hold_to_the_model(seed);
}

TEST(the_hash_takes_entries_and_not_the_order_in_which_they_came) {
    played games[2] = {0};
    for (int i = 0; i < 2; i++) {
        open_armoury(&games[i]);
        tn_step *step = writer_of(&games[i]);
        for (int key = 0; key < 4; key++) {
            const Stats_bag_counts_entry entry = {text_for(step, i ? key : 3 - key), 1};
            tn_put_entries(step, &stats_of(&games[i], 0)->bag.counts, Stats_bag_counts_entry, &entry, 1);
        }
    }
    assert_same_state(&games[0], &games[1]);
    stats_of(&games[0], 0)->mana.left += 1e-12;
    assert_int_not_equal(tn_hash(games[0].runtime), tn_hash(games[1].runtime));
    for (int i = 0; i < 2; i++) end(&games[i]);
}

TEST(an_entry_of_another_map_is_refused) {
    played game = {0};
    open_armoury(&game);
    Stats *stats = stats_of(&game, 0);
    assert_int_equal(tn_put_entries(writer_of(&game), &stats->values, Stats_levels_entry, &(Stats_levels_entry){0}, 1),
                     TN_BAD_ARGUMENT);
    assert_heard(&game.said, TN_BAD_ARGUMENT, "not an entry of this map");
    assert_int_equal(tn_drop_entry(writer_of(&game), &stats->values, Pool, &(Pool){0}), TN_BAD_ARGUMENT);
    assert_heard(&game.said, TN_BAD_ARGUMENT, "`key` and `value`");
    const model unchanged = as_designed();
    check_holder(&game, &unchanged, 0);
    end(&game);
}

TEST(a_load_that_runs_out_of_memory_changes_nothing) {
    played game = {0};
    open_armoury(&game);
    uint64_t before = tn_hash(game.runtime);
    model expected = as_designed();
    tn_random random = {1};
    for (int i = 0; i < 4; i++) put_some(&game, &expected, &random, 0);
    drop_one(&game, &expected, 0, 5);
    gathered save = save_of(&game);
    tn_status status = TN_OUT_OF_MEMORY;
    for (long nth = 1; status; nth++) {
        end(&game);
        open_armoury(&game);
        game.account.fail_at = game.account.allocations + nth;
        status = load_into(&game, save, false);
        game.account.fail_at = 0;
        assert_true(!status || (status == TN_OUT_OF_MEMORY && tn_hash(game.runtime) == before));
        forget_diagnostics(&game);
    }
    check_holder(&game, &expected, 0);
    free(save.text);
    end(&game);
}

// ---- Structs that a program lays out in its own way ----

typedef struct Spot {
    double age;
    float y, unseen, x;
} Spot;
TN_DESCRIBE(Spot, TN_ITEM, TN_FIELD(Spot, age, TN_PRECISE), TN_FIELD(Spot, y, TN_NUMBER), TN_FIELD(Spot, x, TN_NUMBER));

typedef struct spot_entry {
    Spot value;
    int32_t key;
} spot_entry;
TN_DESCRIBE(spot_entry, TN_ITEM, TN_FIELD(spot_entry, key, TN_INTEGER),
            TN_FIELD_WITH(spot_entry, value, TN_RECORD, NULL, &Spot_type));

typedef struct Route {
    tn_entries stops;
    Spot home;
} Route;
TN_DESCRIBE(Route, TN_ASPECT, TN_FIELD_WITH(Route, stops, TN_MAP, NULL, &spot_entry_type),
            TN_FIELD_WITH(Route, home, TN_RECORD, NULL, &Spot_type));

TEST(content_is_fitted_to_them_and_its_saves_load) {
    played plain = {0};
    begin(&plain, "records: {Spot: {x: number = 0, y: number = 0, age: {type: number, precise: true, default: 0.1}}}\n"
                  "aspects: {Route: {home: Spot, stops: {type: map, key: integer, of: Spot}}}\n"
                  "scenes: {s: {a: {$being: none, Route: {home: {x: 1}, stops: {9: {y: 2}, 3: {x: 4}}}}}}");
    played fitted = {0};
    fitted.knowledge = tn_fit_knowledge(
        &(tn_fit_desc){plain.knowledge, (const tn_type *[]){&Route_type}, 1, .log = log_into(&fitted.said)});
    assert_silent(&fitted.said);
    fitted.runtime = tn_runtime_new(tn_setup_new(&(tn_setup_desc){.knowledge = fitted.knowledge}));
    *(float *)field_of(&plain, "a", "Route.home.y") = 7;
    gathered save = save_of(&plain);
    assert_int_equal(load_into(&fitted, save, false), TN_OK);
    tn_step *step = writer_of(&fitted);
    const Route *route = tn_look(step, entity_of(&fitted, "a"), Route);
    assert_true(route->home.x == 1 && route->home.y == 7 && route->home.age == 0.1);
    assert_true(tn_entry_of(step, route->stops, spot_entry, &(spot_entry){.key = 9})->value.y == 2);
    assert_int_equal(tn_hash(fitted.runtime), tn_hash(plain.runtime));
    free(save.text);
    end(&fitted);
    end(&plain);
}

// ---- Content that has changed ----

typedef struct count_entry {
    tn_text key;
    int32_t value;
} count_entry;
TN_DESCRIBE(count_entry, TN_ITEM, TN_FIELD(count_entry, key, TN_TEXT), TN_FIELD(count_entry, value, TN_INTEGER));

typedef struct pal_entry {
    tn_text key;
    tn_entity value;
} pal_entry;
TN_DESCRIBE(pal_entry, TN_ITEM, TN_FIELD(pal_entry, key, TN_TEXT), TN_FIELD(pal_entry, value, TN_ENTITY));

// A count of 0 drops the key.
static void set_count(played *game, const char *field, const char *key, int32_t count) {
    const count_entry entry = {tn_make_text(writer_of(game), key), count};
    tn_entries *map = field_of(game, "a", field);
    assert_int_equal(count ? tn_put_entries(writer_of(game), map, count_entry, &entry, 1)
                           : tn_drop_entry(writer_of(game), map, count_entry, &entry),
                     TN_OK);
}

#define YARD(fields, values) \
    "aspects: {A: {" fields "}}\nscenes: {s: {a: {$being: none, A: {" values "}}, b: {$being: none}}}"

TEST(a_reload_follows_the_design_key_by_key_and_a_load_in_format_1_does_not) {
    static const char later[] = YARD("m: map of integer", "m: {kept: 2, spent: 2, lost: 2, new: 2}");
    played game = {0};
    begin(&game, YARD("m: map of integer", "m: {kept: 1, spent: 1, lost: 1, cut: 1, held: 1}"));
    set_count(&game, "A.m", "spent", 7);
    set_count(&game, "A.m", "held", 7);
    set_count(&game, "A.m", "lost", 0);
    set_count(&game, "A.m", "found", 7);
    gathered save = save_of(&game);
    assert_int_equal(reload_with(&game, later), TN_OK);
    assert_component(&game, "a", "A", "{'m': {'found': 7, 'held': 7, 'kept': 2, 'new': 2, 'spent': 7}}");
    assert_int_equal(load_into(&game, save, false), TN_OK);
    assert_component(&game, "a", "A", "{'m': {'cut': 1, 'found': 7, 'held': 7, 'kept': 1, 'spent': 7}}");
    free(save.text);
    end(&game);
}

TEST(a_reload_follows_the_design_field_by_field) {
    played game = {0};
    begin(&game, YARD("r: {type: record, of: {x: number = 1, y: number = 1, old: flag = no, "
                      "in: {type: record, of: {most: integer = 1, z: number = 1}}}}",
                      ""));
    *(float *)field_of(&game, "a", "A.r.x") = 7;
    *(int32_t *)field_of(&game, "a", "A.r.in.most") = 7;
    assert_int_equal(reload_with(&game, YARD("r: {type: record, of: {y: number = 2, "
                                             "across: {type: number, precise: true, default: 2, was: x}, in: {type: "
                                             "record, of: {most: integer = 2, left: integer = most, z: number = 2}}}}",
                                             "")),
                     TN_OK);
    assert_component(&game, "a", "A", "{'r': {'y': 2, 'across': 7, 'in': {'most': 7, 'left': 7, 'z': 2}}}");
    end(&game);
}

TEST(parts_that_name_entities_follow_the_design_too) {
#define PALS "m: map of entity, r: {type: record, of: {best: entity, next: entity, rank: integer = 1"
    played game = {0};
    begin(&game, YARD(PALS "}}", "m: {x: a}, r: {best: a, next: a}"));
    const pal_entry found = {tn_make_text(writer_of(&game), "found"), entity_of(&game, "a")};
    tn_put_entries(writer_of(&game), field_of(&game, "a", "A.m"), pal_entry, &found, 1);
    *(tn_entity *)field_of(&game, "a", "A.r.next") = (tn_entity){0};
    assert_int_equal(reload_with(&game, YARD(PALS ", new: integer = 5}}", "m: {x: b}, r: {best: b, next: b, rank: 2}")),
                     TN_OK);
    assert_component(&game, "a", "A",
                     "{'m': {'found': a, 'x': b}, 'r': {'best': b, 'next': null, 'rank': 2, 'new': 5}}");
    end(&game);
}

TEST(keys_and_values_are_converted_and_what_has_no_place_is_named) {
    played game = {0};
    begin(&game, YARD("m: {type: map, key: b | a | c, of: integer}, n: map of integer, p: number = 0.5",
                      "m: {a: 1, b: 2, c: 3}"));
    set_count(&game, "A.n", "k", 1);
    gathered save = save_of(&game);
    end(&game);
    begin(&game, YARD("m: {type: map, key: a | b, of: number}, n: list of integer, "
                      "p: {type: number, precise: true, default: 0}",
                      ""));
    assert_int_equal(load_into(&game, save, false), TN_NO_PLACE);
    assert_among(&game, "'c'");
    assert_among(&game, "A.n was saved, and cannot be converted");
    assert_int_equal(load_into(&game, save, true), TN_OK);
    forget_diagnostics(&game);
    assert_component(&game, "a", "A", "{'m': {'a': 1, 'b': 2}, 'n': [], 'p': 0.5}");
    free(save.text);
    end(&game);
}

TEST(a_sensor_reads_a_field_of_a_record) {
    played game = {0};
    begin(&game, "aspects: {A: {pad: number = 9, r: {type: record, of: {x: number = 9, "
                 "fear: {type: number, precise: true, default: 0}}}}}\n"
                 "beings:\n"
                 "  fear: {$concepts: [Sensor], Probe: {field: A.r.fear}}\n"
                 "  calm: {$concepts: [State], StateLinks: {links: [{to: flee, when: fear > 0.5}]}}\n"
                 "  flee: {$concepts: [State]}\n"
                 "  hare: {$concepts: [Agent], Brain: {state: calm}, A: {}}\n"
                 "scenes: {s: {a: {$being: hare}}}");
    for (int is_afraid = 0; is_afraid < 2; is_afraid++) {
        *(double *)field_of(&game, "a", "A.r.fear") = is_afraid;
        run_ticks(&game, 2);
        assert_string_equal(tn_being_name(game.knowledge, *(tn_being *)field_of(&game, "a", "Brain.state")),
                            is_afraid ? "flee" : "calm");
    }
    end(&game);
}

RUN_TESTS(CASE(maps_agree_with_a_naive_model_through_rollback_and_saves),
          CASE(the_hash_takes_entries_and_not_the_order_in_which_they_came), CASE(an_entry_of_another_map_is_refused),
          CASE(a_load_that_runs_out_of_memory_changes_nothing), CASE(content_is_fitted_to_them_and_its_saves_load),
          CASE(a_reload_follows_the_design_key_by_key_and_a_load_in_format_1_does_not),
          CASE(a_reload_follows_the_design_field_by_field), CASE(parts_that_name_entities_follow_the_design_too),
          CASE(keys_and_values_are_converted_and_what_has_no_place_is_named), CASE(a_sensor_reads_a_field_of_a_record))
