// Saves: what they outlive, what they refuse, and that no failure costs a player one.
#include "games.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/types.h>

// The linker sends the library's calls here, so that each can be made to fail in its turn.
static int calls_until_failure;

static bool fails_now(void) {
    if (calls_until_failure == 0 || --calls_until_failure) return false;
    errno = ENOSPC;
    return true;
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker chooses these names
ssize_t __real_write(int file, const void *bytes, size_t size);
ssize_t __wrap_write(int file, const void *bytes, size_t size);
int __real_fsync(int file);
int __wrap_fsync(int file);
int __real_rename(const char *from, const char *to);
int __wrap_rename(const char *from, const char *to);

ssize_t __wrap_write(int file, const void *bytes, size_t size) {
    return fails_now() ? -1 : __real_write(file, bytes, size < 300 ? size : 300);
}

int __wrap_fsync(int file) {
    return fails_now() ? -1 : __real_fsync(file);
}

int __wrap_rename(const char *from, const char *to) {
    return fails_now() ? -1 : __real_rename(from, to);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

// Ends the game, begins one with other content, and loads the first one's save into it.
static tn_status migrate(played *game, const char *yaml, bool drop_missing) {
    gathered save = save_of(game);
    end(game);
    begin(game, yaml);
    tn_status status = load_into(game, save, drop_missing);
    free(save.text);
    return status;
}

// ---- Migration ----

TEST(what_is_added_takes_the_present_design_and_what_was_saved_keeps_its_own) {
    played game = {0};
    begin(&game, "aspects: {Body: {hp: integer, name: text}, Tail: {}}\n"
                 "beings: {rat: {Body: {hp: 4, name: Nib}, Tail: {}}}\n"
                 "scenes: {nest: {mother: {$being: rat, Body: {hp: 40}}, pup: {$being: rat}}}");
    revoke_from(&game, "pup", "Tail");
    assert_int_equal(
        migrate(&game,
                "aspects: {Armour: {plates: integer}, Body: {name: text, fur: number, hp: number}, Tail: {}}\n"
                "beings: {ant: {}, rat: {Body: {hp: 9, name: X, fur: 2.5}, Tail: {}, Armour: {plates: 3}}}\n"
                "scenes: {hill: {queen: {$being: ant}}}",
                false),
        TN_OK);
    assert_component(&game, "mother", "Body", "{'name': 'Nib', 'fur': 2.5, 'hp': 40}");
    assert_component(&game, "mother", "Armour", "{'plates': 3}");
    assert_component(&game, "mother", "Tail", "{}");
    assert_component(&game, "pup", "Tail", NULL);
    run_ticks(&game, 1);
    assert_false(entity_of(&game, "queen").bits);
    end(&game);
}

TEST(the_oldest_name_is_found_even_inside_lists) {
    played game = {0};
    begin(&game,
          "aspects: {Bag: {things: list of ref, slots: {type: list, capacity: 2, of: {item: ref, n: integer}}}}\n"
          "beings: {a: {Bag: {things: [a, z], slots: [{item: a, n: 2}]}}, z: {}}\n"
          "scenes: {s: {it: {$being: a}}}");
    assert_int_equal(
        migrate(&game,
                "aspects: {Sack: {$was: [Bag, Pouch], stuff: {type: list of ref, was: [things, goods]},\n"
                "  slots: {type: list, of: {count: {type: number, was: n}, item: ref, worn: flag = true}}}}\n"
                "beings: {c: {$was: [a, b], Sack: {}}, z: {}}",
                false),
        TN_OK);
    assert_string_equal(tn_being_name(game.knowledge, tn_being_of(writer_of(&game), entity_of(&game, "it"))), "c");
    assert_component(&game, "it", "Sack", "{'stuff': ['c', 'z'], 'slots': [{'count': 2, 'item': 'c', 'worn': true}]}");
    end(&game);
}

TEST(every_type_comes_back_exactly) {
    const char content[] =
        "aspects: {All: {wide: {type: integer, max: 9223372036854775807}, tiny: number, on: flag,\n"
        "  at: vector3, edge: stop | wrap, pal: entity, pals: list of entity, words: list of text}}\n"
        "scenes: {s: {it: {$being: none, All: {wide: 9007199254740993, tiny: 1e-40, on: true, at: [1, -2, 3.5],\n"
        "  edge: wrap, pal: other, pals: [other, it], words: ['', ünï]}}, other: {$being: none}}}";
    played game = {0};
    begin(&game, content);
    assert_int_equal(migrate(&game,
                             "aspects: {All: {words: list of text, wide: {type: integer, max: 9223372036854775807},\n"
                             "  tiny: number, on: flag, at: vector3, edge: wrap | free | stop, pal: entity,\n"
                             "  pals: list of entity}}",
                             false),
                     TN_OK);
    assert_component(&game, "it", "All",
                     "{'words': ['', 'ünï'], 'wide': 9007199254740993, 'tiny': 1e-40, 'on': true, 'at': [1, -2, 3.5], "
                     "'edge': 'wrap', 'pal': other, 'pals': [other, it]}");
    end(&game);
}

TEST(each_loss_is_listed_and_nothing_is_dropped_unasked) {
    const char before[] = "aspects: {Body: {hp: integer, size: number, mood: calm | wild, foe: ref}, Wings: {}}\n"
                          "beings: {rat: {Body: {hp: 4, size: 1.5, mood: wild, foe: bat}, Wings: {}}, bat: {}}\n"
                          "scenes: {s: {rat: {$being: rat}, bat: {$being: bat}}}";
    const char after[] = "aspects: {Body: {size: integer = 7, mood: calm | shy = calm, foe: ref = none}}\n"
                         "beings: {rat: {Body: {}}}\nscenes: {t: {fresh: {$being: rat}}}";
    const char *const losses[] = {"Body.hp", "Body.size", "'wild'", "Body.foe", "Wings", "entity of the being 'bat'"};
    for (int drop = 0; drop < 2; drop++) {
        played game = {0};
        begin(&game, before);
        assert_int_equal(migrate(&game, after, drop), drop ? TN_OK : TN_NO_PLACE);
        for (int i = 0; i < 6; i++) assert_among(&game, losses[i]);
        assert_int_equal(drop ? game.said.warnings : game.said.errors, 6);
        assert_int_equal(game.said.count, 6);
        assert_string_equal(game.said.items[0].file, "old.save");
        forget_diagnostics(&game);
        assert_component(&game, drop ? "rat" : "fresh", "Body", "{'size': 7, 'mood': 'calm', 'foe': null}");
        assert_false(entity_of(&game, "bat").bits);
        end(&game);
    }
}

TEST(another_tick_rate_is_a_warning) {
    played game = {.desc.tick_rate = 30};
    begin(&game, "beings: {rat: {}}");
    game.desc.tick_rate = 0;
    assert_int_equal(migrate(&game, "beings: {rat: {}}", false), TN_OK);
    assert_int_equal(game.said.warnings, 1);
    assert_heard(&game.said, TN_VERSION_MISMATCH, "tick rate of 30");
    end(&game);
}

#define AGENT(grants)                                                                                  \
    "aspects: {Pace: {speed: number = 1}}\nscenes: {s: {it: {$being: rat}}}\n"                         \
    "beings: {rat: {$concepts: [Agent], Brain: {state: run}, Pace: {}}, rest: {$concepts: [State]},\n" \
    "  run: {$concepts: [State], StateLinks: {links: [{to: rest, when: state_time > 0.1}]}" grants "}}"

TEST(an_agent_leaves_a_state_whose_grants_have_changed_as_it_was_before) {
    const char *const versions[] = {AGENT(""), AGENT(", Pace: {speed: 9}")};
    for (int first = 0; first < 2; first++) {
        played game = {0};
        begin(&game, versions[first]);
        *(float *)field_of(&game, "it", "Pace.speed") = 2;
        run_ticks(&game, 2);
        assert_int_equal(migrate(&game, versions[!first], false), TN_OK);
        assert_component(&game, "it", "Pace", first ? "{'speed': 2}" : "{'speed': 9}");
        run_ticks(&game, 10);
        assert_component(&game, "it", "Pace", "{'speed': 2}");
        end(&game);
    }
}

// ---- Failures ----

TEST(a_save_that_is_cut_or_has_any_byte_changed_is_refused) {
    played game = {0};
    begin(&game, NULL);
    gathered save = save_of(&game);
    run_ticks(&game, 5);
    uint64_t hash = tn_hash(game.runtime);
    for (size_t at = 0; at < save.size; at++) {
        assert_int_equal(load_into(&game, (gathered){save.text, at}, true), TN_DAMAGED_FILE);
        save.text[at] ^= 4;
        assert_int_equal(load_into(&game, save, true), at >= 8 && at < 16 ? TN_LATER_FORMAT : TN_DAMAGED_FILE);
        save.text[at] ^= 4;
        assert_int_equal(game.said.errors, 2);
        forget_diagnostics(&game);
    }
    assert_int_equal(tn_hash(game.runtime), hash);
    free(save.text);
    end(&game);
}

TEST(when_any_write_sync_or_rename_fails_the_old_save_still_loads) {
    played game = {0};
    played reader = {0};
    begin(&game, NULL);
    begin(&reader, NULL);
    assert_int_equal(tn_save_file(game.runtime, "slot.save"), TN_OK);
    uint64_t old_hash = tn_hash(game.runtime);
    run_ticks(&game, 20);
    int failures = 0;
    for (calls_until_failure = 1; tn_save_file(game.runtime, "slot.save"); calls_until_failure = ++failures + 1) {
        assert_heard(&game.said, TN_CANNOT_WRITE, "No space");
        assert_int_equal(tn_load(reader.runtime, &(tn_load_desc){.path = "slot.save"}), TN_OK);
        assert_int_equal(tn_hash(reader.runtime), old_hash);
    }
    calls_until_failure = 0;
    assert_true(failures >= 4);
    assert_int_equal(tn_load(reader.runtime, &(tn_load_desc){.path = "slot.save"}), TN_OK);
    assert_same_state(&game, &reader);
    end(&game);
    end(&reader);
}

typedef enum errand { SAVE, LOAD, RELOAD, ERRAND_COUNT } errand;

static tn_status run_errand(played *game, errand which, gathered save) {
    if (which != SAVE) return which == LOAD ? load_into(game, save, false) : reload_with(game, NULL);
    gathered written = {0};
    tn_status status = tn_save(game->runtime, output_into(&written));
    free(written.text);
    return status;
}

TEST(when_any_allocation_fails_the_game_is_as_it_was) {
    played game = {0};
    begin(&game, NULL);
    run_ticks(&game, 12);
    gathered save = save_of(&game);
    uint64_t saved = tn_hash(game.runtime);
    for (errand which = SAVE; which < ERRAND_COUNT; which++) {
        for (long nth = 1, made = 1; made >= nth - 1; nth++) {
            end(&game);
            begin(&game, NULL);
            run_ticks(&game, 2);
            uint64_t before = tn_hash(game.runtime);
            long first = game.account.allocations;
            game.account.fail_at = first + nth;
            tn_status status = run_errand(&game, which, save);
            game.account.fail_at = 0;
            made = game.account.allocations - first;
            assert_int_equal(status != TN_OK, game.said.errors > 0);
            assert_int_equal(tn_hash(game.runtime), which == LOAD && !status ? saved : before);
            forget_diagnostics(&game);
            run_ticks(&game, 1);
        }
    }
    free(save.text);
    end(&game);
}

RUN_TESTS(CASE(what_is_added_takes_the_present_design_and_what_was_saved_keeps_its_own),
          CASE(the_oldest_name_is_found_even_inside_lists), CASE(every_type_comes_back_exactly),
          CASE(each_loss_is_listed_and_nothing_is_dropped_unasked), CASE(another_tick_rate_is_a_warning),
          CASE(an_agent_leaves_a_state_whose_grants_have_changed_as_it_was_before),
          CASE(a_save_that_is_cut_or_has_any_byte_changed_is_refused),
          SCRATCH_CASE(when_any_write_sync_or_rename_fails_the_old_save_still_loads),
          CASE(when_any_allocation_fails_the_game_is_as_it_was))
