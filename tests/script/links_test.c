// Links and watched components, as scripts meet them.
#include "playing.h"

static const char inn[] =
    "aspects:\n"
    "  Mood: {$watched: true, joy: integer = 5, song: text = la}\n"
    "  Likes: {whom: link}\n"
    "  Held: {by: {type: link, when_gone: destroy}}\n"
    "  Band: {$watched: true, all: list of link, parts: map of link, van: {type: record, of: {driver: link}}}\n"
    "  Drift: {$watched: true, x: number = 0, y: {type: number, precise: true, default: 0}, z: list of vector2}\n"
    "resources: {Stage: {star: link, cast: list of link}}\n"
    "beings: {extra: {Likes: {}, Mood: {}}}\n"
    "scenes:\n"
    "  street: {}\n"
    "  inn:\n"
    "    bard: {$being: none, Mood: {}, Script: {use: last_words.lua}}\n"
    "    fan: {$being: none, Likes: {whom: bard}, Persistent: {}}\n"
    "    lute: {$being: none, Held: {by: bard}, Script: {use: last_words.lua}, Persistent: {}}\n"
    "    bow: {$being: none, Held: {by: lute}, Persistent: {}}\n";

static playing *start_inn(const char *script) {
    write_game(script);
    put_scratch_file("game/tenet.yaml", "{name: game, format: 2, tick_rate: 10, scene: inn}\n");
    put_scratch_file("game/content/inn.yaml", inn);
    put_scratch_file("game/behaviours/last_words.lua",
                     "function on_destroy(self) print(self:name(), self:linked('Held.by')[1]:name()) end");
    playing *game = new_game();
    if (!try_to_start(game)) assert_silent(&game->log);
    return game;
}

TEST(a_callback_and_a_system_see_their_own_writes_and_spawns) {
    playing *game =
        start_inn("local function count() return #find('bard'):linked('Likes.whom') end\n"
                  "function on_start()\n"
                  "  for i = 1, 100 do spawn('extra').Likes.whom = find('bard'); assert(count() == i + 1) end\n"
                  "  print(find('bard'):linked('Likes.whom')[1]:name())\n"
                  "end\n"
                  "system{name = 'Sulk', writes = {'Likes'}, run = function()\n"
                  "  find('fan').Likes.whom = nil; print(count())\n"
                  "end}");
    run_ticks(game, 1);
    assert_printed(game, "fan\n100\n");
    end_game(game);
}

TEST(an_edit_in_place_is_found_and_heard) {
    playing *game = start_inn(
        "local function count(field) return #find('bard'):linked('Band.' .. field) end\n"
        "function on_update()\n"
        "  local fan, bard = find('fan'), find('bard')\n"
        "  if tick() == 1 then fan:grant('Band') end\n"
        "  local band = fan.Band\n"
        "  if tick() == 2 then table.insert(band.all, fan); table.insert(band.all, bard); print(count('all')) end\n"
        "  if tick() == 3 then band.parts.lead = bard; band.parts.drums = fan; print(count('parts')) end\n"
        "  if tick() == 4 then band.van.driver = bard; print(count('van.driver')) end\n"
        "  if tick() == 5 then band.parts.lead = nil; print(count('parts')); band.parts.lead = bard end\n"
        "  if tick() == 6 then band.all[2] = fan; print(count('all')); band.all[2] = bard end\n"
        "  if tick() == 7 then bard:destroy() end\n"
        "  if tick() == 8 then print(#band.all, next(band.parts), band.van.driver) end\n"
        "end\n"
        "function on_changed(change) print('changed in ' .. tick() - 1) end");
    run_ticks(game, 8);
    assert_printed(game, "1\n1\nchanged in 2\n1\nchanged in 3\n0\nchanged in 4\n0\n"
                         "bard\tlute\nlute\tbow\n1\tdrums\tnil\nchanged in 7\n");
    end_game(game);
}

TEST(a_zero_of_either_sign_is_the_same_value) {
    playing *game =
        start_inn("function on_update()\n"
                  "  local zero = (tick() % 2 - 0.5) * 0\n"
                  "  find('fan'):grant('Drift', {x = zero, y = tick() < 4 and zero or 1e-300, z = {{1, zero}}})\n"
                  "end\n"
                  "function on_changed() print(tick()) end");
    run_ticks(game, 7);
    assert_printed(game, "5\n");
    end_game(game);
}

TEST(the_dying_know_who_held_to_them_and_resources_let_go) {
    playing *game =
        start_inn("function on_update()\n"
                  "  local stage = resource('Stage')\n"
                  "  if tick() == 1 then stage.star = find('bow'); stage.cast = {find('bow'), find('fan')} end\n"
                  "  if tick() == 2 then find('bard'):destroy() end\n"
                  "  if tick() == 3 then print(find('bow'), stage.star, #stage.cast) end\n"
                  "end");
    run_ticks(game, 3);
    assert_printed(game, "bard\tlute\nlute\tbow\nnil\tnil\t1\n");
    const tn_entity *star =
        tn_resource_by_shape(tn_reader(game->runtime, NULL), tn_find_shape(game->knowledge, "Stage"));
    assert_int_equal(star->bits, 0);
    end_game(game);
}

TEST(a_change_of_scene_ends_the_links_of_those_who_stay) {
    playing *game = start_inn("function on_start() load_scene('street') end\n"
                              "function on_scene(name) print(name, find('bow') ~= nil, find('fan') ~= nil) end\n"
                              "function on_revoked(loss) print(tick(), loss.component, loss.target) end");
    run_ticks(game, 2);
    assert_printed(game, "inn\ttrue\ttrue\nstreet\tfalse\ttrue\n2\tMood\tnil\n");
    end_game(game);
}

TEST(a_sequence_keeps_its_list_and_a_signal_its_turn_through_a_save) {
    playing *game = start_inn("function mourn()\n"
                              "  local fans = find('bard'):linked('Likes.whom')\n"
                              "  find('fan').Likes.whom = nil\n"
                              "  wait(0.3)\n"
                              "  print(fans[1]:name())\n"
                              "end\n"
                              "function on_start() start(mourn) end\n"
                              "function on_update() find('bard').Mood.song = tick() < 2 and 'la' or 'tra' .. 'la' end\n"
                              "function on_changed(change) print(tick(), change.target.Mood.song) end");
    run_ticks(game, 2);
    playing *loaded = fork_by_save(game);
    run_ticks(loaded, 4);
    assert_printed(loaded, "3\ttrala\nfan\n");
    end_game(loaded);
    end_game(game);
}

TEST(a_reload_reports_only_what_it_changed) {
    playing *game = start_inn("function on_start() spawn('extra') end\n"
                              "function on_granted(gain) print(tick(), gain.target:being()) end\n"
                              "function on_changed(change) print(change.target:name(), change.target.Mood.joy) end");
    run_ticks(game, 2);
    assert_printed(game, "1\tnil\n2\textra\n");
    char patched[sizeof inn + 16];
    const char *mood = strstr(inn, "Mood: {}, Script");
    (void)snprintf(patched, sizeof patched, "%.*sMood: {joy: 9}%s", (int)(mood - inn), inn, mood + strlen("Mood: {}"));
    put_scratch_file("game/content/inn.yaml", patched);
    assert_true(reload(game));
    run_ticks(game, 2);
    assert_printed(game, "bard\t9\n");
    end_game(game);
}

TEST(mistakes_are_named) {
    expect_error("spawn('rat'):linked('Kit')", TN_SCRIPT_ERROR, "a component and its field");
    expect_error("spawn('rat'):linked('Kit.aimm')", TN_SCRIPT_ERROR, "'aim'");
    expect_error("spawn('rat'):linked('Kit.aim')", TN_SCRIPT_ERROR, "only a `link`");
    static const struct {
        const char *content, *words;
    } cases[] = {
        {"aspects: {A: {x: {type: entity, when_gone: destroy}}}", "only a link"},
        {"aspects: {A: {x: {type: link, when_gone: vanish}}}", "clear, revoke or destroy"},
        {"resources: {A: {x: {type: link, when_gone: revoke}}}", "nothing to revoke"},
        {"resources: {A: {$watched: true}}", "only an aspect or a component"},
        {"aspects: {A: {$watched: true}}", "`format: 2`"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        write_game("");
        put_scratch_file("game/content/more.yaml", cases[i].content);
        playing *game = new_game();
        assert_false(try_to_start(game));
        assert_heard(&game->log, game->log.items[0].status, cases[i].words);
        end_game(game);
    }
}

RUN_TESTS(SCRATCH_CASE(a_callback_and_a_system_see_their_own_writes_and_spawns),
          SCRATCH_CASE(an_edit_in_place_is_found_and_heard), SCRATCH_CASE(a_zero_of_either_sign_is_the_same_value),
          SCRATCH_CASE(the_dying_know_who_held_to_them_and_resources_let_go),
          SCRATCH_CASE(a_change_of_scene_ends_the_links_of_those_who_stay),
          SCRATCH_CASE(a_sequence_keeps_its_list_and_a_signal_its_turn_through_a_save),
          SCRATCH_CASE(a_reload_reports_only_what_it_changed), SCRATCH_CASE(mistakes_are_named))
