// Declaring links and watched shapes.
#include "trial.h"

#include <stdlib.h>

TEST(the_flattened_document_keeps_each_rule) {
    trial *first = try_files("== game/tenet.yaml\n{name: game, format: 2}\n"
                             "== game/content/a.yaml\n"
                             "records: {Seat: {guest: {type: link, when_gone: revoke}}}\n"
                             "aspects:\n"
                             "  A: {x: {type: link, when_gone: destroy}, y: {type: list of link, when_gone: revoke}}\n"
                             "  B: {x: {type: map of link, when_gone: destroy}, y: map of Seat, z: map of link}\n"
                             "  C: {x: {type: list, of: {type: link, when_gone: revoke}}}\n"
                             "  Script: {$watched: true}\n");
    assert_said(first, "");
    char *shown = shown_by(first->knowledge);
    int rules = 0;
    for (const char *at = shown; (at = strstr(at, "when_gone")); at++) rules++;
    assert_int_equal(rules, 5);
    assert_contains(shown, "$watched");

    char files[4096];
    (void)snprintf(files, sizeof files, "== game/tenet.yaml\n{name: game, format: 2}\n== game/content/a.json\n%s",
                   shown);
    trial *second = try_files(files);
    assert_said(second, "");
    char *again = shown_by(second->knowledge);
    assert_string_equal(again, shown);
    free(again);
    free(shown);
    end_trial(second);
    end_trial(first);
}

#define GAME "== game/tenet.yaml\n{name: game, format: 2}\n== game/content/a.yaml\n"

TEST(a_package_may_watch_the_component_of_another) {
    trial *tried = try_files(GAME "aspects: {Health: {now: integer = 5}}\nbeings: {rat: {Health: {}}}\n"
                                  "== one/content/a.yaml\naspects: {Health: {$watched: true}}\n"
                                  "== two/content/a.yaml\ncomponents: {Health: {$watched: yes}}\n");
    assert_said(tried, "");
    assert_values(tried, "rat.Health.now = 5");
    char *shown = shown_by(tried->knowledge);
    assert_contains(shown, "$watched");
    free(shown);
    end_trial(tried);
}

TEST(watching_the_shape_of_another_can_be_a_mistake) {
    assert_refused(GAME "aspects: {A: {}}\n== mod/content/a.yaml\naspects: {A: {$watched: true, x: number}}\n",
                   "mod/content/a.yaml:1 error duplicate-name: and nothing else");
    assert_refused(GAME "resources: {A: {}}\n== mod/content/a.yaml\naspects: {A: {$watched: true}}\n",
                   "mod/content/a.yaml:1 error wrong-kind: only an aspect or a component");
    assert_refused("== game/content/a.yaml\naspects: {Script: {$watched: true}}\n",
                   "game/content/a.yaml:1 error wrong-kind: `format: 2`");
    assert_refused(GAME
                   "\n== one/content/a.yaml\naspects: {A: {}}\n== two/content/a.yaml\naspects: {A: {$watched: true}}\n",
                   "two/content/a.yaml:1 error missing-dependency: does not depend on");
}

RUN_TESTS(SCRATCH_CASE(the_flattened_document_keeps_each_rule),
          SCRATCH_CASE(a_package_may_watch_the_component_of_another),
          SCRATCH_CASE(watching_the_shape_of_another_can_be_a_mistake))
