// Reloading content under a running game.
#include "games.h"

static void reload_well(played *game, const char *yaml) {
    assert_int_equal(reload_with(game, yaml), TN_OK);
    assert_silent(&game->said);
}

#define NEST(rat, placements)                                                                      \
    "aspects: {Body: {hp: integer = 4, speed: number = 1}, Wings: {span: number = 2}, Tail: {},\n" \
    "  Pals: {best: entity, all: list of entity}}\n"                                               \
    "beings: {rat: {" rat "}, bat: {Wings: {}}}\nscenes: {nest: {" placements "}}"

TEST(untouched_fields_follow_the_design_and_wounds_remain) {
    played game = {0};
    begin(&game, NEST("Body: {}", "mother: {$being: rat, Body: {hp: 40}}, pup: {$being: rat}, hurt: {$being: rat}"));
    tn_entity pup = entity_of(&game, "pup");
    *(int32_t *)field_of(&game, "hurt", "Body.hp") = 1;
    reload_well(&game, NEST("Body: {hp: 5, speed: 2.5}",
                            "mother: {$being: rat, Body: {hp: 50}}, pup: {$being: rat}, hurt: {$being: rat}"));
    assert_component(&game, "mother", "Body", "{'hp': 50, 'speed': 2.5}");
    assert_component(&game, "pup", "Body", "{'hp': 5, 'speed': 2.5}");
    assert_component(&game, "hurt", "Body", "{'hp': 1, 'speed': 2.5}");
    assert_true(tn_same(pup, entity_of(&game, "pup")));
    end(&game);
}

TEST(aspects_that_a_design_gains_are_granted_and_those_it_loses_are_revoked) {
    played game = {0};
    begin(&game, NEST("Body: {}, Tail: {}", "a: {$being: rat}, b: {$being: rat}"));
    revoke_from(&game, "b", "Body");
    reload_well(&game, NEST("Body: {}, Wings: {span: 3}", "a: {$being: rat, Tail: {}}, b: {$being: rat}"));
    assert_component(&game, "a", "Wings", "{'span': 3}");
    assert_component(&game, "a", "Tail", "{}");
    assert_component(&game, "b", "Tail", NULL);
    assert_component(&game, "b", "Body", NULL);
    end(&game);
}

TEST(placements_come_go_and_move_and_the_dead_stay_dead) {
    played game = {0};
    begin(&game, NEST("", "gone: {$being: rat}, dead: {$being: rat}, swapped: {$being: rat},"
                          "orphan: {$being: none, $parent: gone}, moved: {$being: none, $parent: swapped}"));
    tn_destroy(writer_of(&game), entity_of(&game, "dead"));
    tn_entity orphan = entity_of(&game, "orphan");
    reload_well(&game, NEST("", "dead: {$being: rat}, swapped: {$being: bat}, born: {$being: bat},"
                                "orphan: {$being: none}, moved: {$being: none, $parent: born}"));
    assert_false(entity_of(&game, "gone").bits);
    assert_false(entity_of(&game, "dead").bits);
    assert_component(&game, "swapped", "Wings", "{'span': 2}");
    assert_true(tn_same(entity_of(&game, "orphan"), orphan));
    assert_true(entity_of(&game, "born/moved").bits);
    end(&game);
}

TEST(links_follow_the_design_unless_play_has_changed_them) {
    played game = {0};
    begin(&game,
          NEST("",
               "a: {$being: none, Pals: {best: b, all: [b]}}, b: {$being: none, Pals: {best: a}}, c: {$being: none}"));
    *(tn_entity *)field_of(&game, "b", "Pals.best") = entity_of(&game, "c");
    reload_well(&game, NEST("", "d: {$being: none, Pals: {best: a}}, c: {$being: none, Pals: {best: d}}, b: {$being: "
                                "none, Pals: {best: d}},"
                                "a: {$being: none, Pals: {best: c, all: [d, b]}}"));
    assert_component(&game, "a", "Pals", "{'best': c, 'all': [d, b]}");
    assert_component(&game, "b", "Pals", "{'best': c, 'all': []}");
    assert_component(&game, "c", "Pals", "{'best': d, 'all': []}");
    assert_component(&game, "d", "Pals", "{'best': a, 'all': []}");
    end(&game);
}

TEST(each_live_entity_gains_and_loses_children_with_its_being) {
    played game = {0};
    begin(&game, NEST("Pals: {best: flea}, $children: {flea: {$being: none}, tick: {$being: none}, nit: {$being: none, "
                      "$parent: tick}}",
                      "a: {$being: rat}, b: {$being: rat}"));
    tn_destroy(writer_of(&game), entity_of(&game, "b/flea"));
    reload_well(&game, NEST("Pals: {best: pup}, $children: {pup: {$being: bat, Pals: {best: flea}}, flea: {$being: "
                            "none}, nit: {$being: none}}",
                            "a: {$being: rat}, b: {$being: rat}"));
    assert_false(entity_of(&game, "a/tick").bits);
    assert_true(entity_of(&game, "a/nit").bits);
    assert_true(tn_same(*(tn_entity *)field_of(&game, "a", "Pals.best"), entity_of(&game, "a/pup")));
    assert_true(tn_same(*(tn_entity *)field_of(&game, "a/pup", "Pals.best"), entity_of(&game, "a/flea")));
    assert_false(entity_of(&game, "b/flea").bits);
    assert_component(&game, "b/pup", "Pals", "{'best': null, 'all': []}");
    end(&game);
}

#define AGENT(own, outer, inner)                                                                           \
    "aspects: {Pace: {speed: number = 1, grip: number = 1}}\nscenes: {s: {it: {$being: rat}}}\n"           \
    "beings: {rat: {$concepts: [Agent], Brain: {state: run}" own "}, rest: {$concepts: [State]},\n"        \
    "  awake: {$concepts: [State], StateLinks: {links: [{to: rest, when: state_time > 0.1}]}" outer "},\n" \
    "  run: {$concepts: [State], StateGroup: {parent: awake}" inner "}}"
#define OWN ", Pace: {speed: 2, grip: 3}"
#define OUTER ", Pace: {grip: 5}"
#define INNER ", Pace: {speed: 9}"

// Whatever was granted before, the agent is as one that began with the new content: in the state, and after it.
TEST(grants_follow_the_design_in_the_state_and_after_it) {
    const char *const versions[] = {
        AGENT("", "", ""),
        AGENT(OWN, "", ""),
        AGENT("", OUTER, ""),
        AGENT(OWN, OUTER, ""),
        AGENT("", "", INNER),
        AGENT(OWN, "", INNER),
        AGENT("", OUTER, INNER),
        AGENT(OWN, OUTER, INNER),
        AGENT(", Pace: {speed: 4}", ", Pace: {grip: 6}", ", Pace: {speed: 8}"),
    };
    enum { COUNT = sizeof versions / sizeof *versions };
    for (int pair = 0; pair < COUNT * COUNT; pair++) {
        played game = {0};
        played cold = {0};
        begin(&game, versions[pair / COUNT]);
        begin(&cold, versions[pair % COUNT]);
        run_ticks(&game, 2);
        run_ticks(&cold, 2);
        reload_well(&game, versions[pair % COUNT]);
        assert_same_state(&game, &cold);
        run_ticks(&game, 10);
        run_ticks(&cold, 10);
        assert_same_state(&game, &cold);
        end(&game);
        end(&cold);
    }
}

TEST(a_reload_that_would_lose_a_live_being_is_refused_and_a_renamed_one_is_not) {
    played game = {0};
    begin(&game, "beings: {rat: {}}");
    tn_entity rat = tn_spawn(writer_of(&game), tn_find_being(game.knowledge, "rat"));
    uint64_t hash = tn_hash(game.runtime);
    assert_int_equal(reload_with(&game, "beings: {mouse: {}}"), TN_NO_PLACE);
    assert_heard(&game.said, TN_NO_PLACE, "the being 'rat' is gone");
    assert_int_equal(tn_hash(game.runtime), hash);
    reload_well(&game, "beings: {mouse: {$was: rat}}");
    assert_string_equal(tn_being_name(game.knowledge, tn_being_of(writer_of(&game), rat)), "mouse");
    end(&game);
}

TEST(resources_follow_their_defaults_and_a_first_scene_is_spawned) {
    played game = {0};
    begin(&game, "resources: {Rules: {gravity: integer = 1, score: integer = 0}}");
    *(int32_t *)field_of(&game, NULL, "Rules.score") = 7;
    reload_well(&game,
                "resources: {Rules: {gravity: integer = 2, score: integer = 1}}\nscenes: {s: {it: {$being: none}}}");
    assert_int_equal(*(int32_t *)field_of(&game, NULL, "Rules.gravity"), 2);
    assert_int_equal(*(int32_t *)field_of(&game, NULL, "Rules.score"), 7);
    assert_true(entity_of(&game, "it").bits);
    end(&game);
}

RUN_TESTS(CASE(untouched_fields_follow_the_design_and_wounds_remain),
          CASE(aspects_that_a_design_gains_are_granted_and_those_it_loses_are_revoked),
          CASE(placements_come_go_and_move_and_the_dead_stay_dead),
          CASE(links_follow_the_design_unless_play_has_changed_them),
          CASE(each_live_entity_gains_and_loses_children_with_its_being),
          CASE(grants_follow_the_design_in_the_state_and_after_it),
          CASE(a_reload_that_would_lose_a_live_being_is_refused_and_a_renamed_one_is_not),
          CASE(resources_follow_their_defaults_and_a_first_scene_is_spawned))
