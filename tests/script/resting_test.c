// Disabled entities, remembered scenes and `every`, as scripts meet them.
#include "playing.h"

#include <tenet/history.h>

static const char cave[] = "aspects: {Guards: {whom: link}}\n"
                           "scenes:\n"
                           "  cave:\n"
                           "    $remember: true\n"
                           "    $tiles: {floor: {rows: [aab], legend: {a: {class: rock}, b: {class: gold}}}}\n"
                           "    hero: {$being: none, Persistent: {}}\n"
                           "    door: {$being: rat, Guards: {whom: hero}, Script: {use: chatty.lua}}\n"
                           "    chest: {$being: stone}\n"
                           "  town:\n"
                           "    $tiles: {street: {rows: [ccd], legend: {c: {class: mud}, d: {class: well}}}}\n"
                           "    door: {$being: stone}\n";

static playing *start_cave(const char *script) {
    write_game(script);
    put_scratch_file("game/tenet.yaml", "{name: game, format: 2, tick_rate: 10, scene: cave, requires: [stage]}\n");
    put_scratch_file("game/content/cave.yaml", cave);
    put_scratch_file("game/behaviours/chatty.lua",
                     "function on_spawn(self) print(tick() .. ' spawn') end\n"
                     "function on_update(self) self.Health.now = self.Health.now + 1 end\n"
                     "function on_poke(self) print('poked') end\n"
                     "function on_door_opened(self) print('heard') end\n"
                     "function on_destroy(self) print('destroy') end\n");
    return start_game(NULL);
}

// The game must print this in these ticks, wherever among them it is rolled back to, or saved and loaded.
static void expect_from_any_tick(const char *script, int ticks, const char *expected) {
    for (int cut = 0; cut < ticks; cut++) {
        playing *game = start_cave(script);
        run_ticks(game, cut);
        size_t head = game->printed.size;
        tn_snapshot *snapshot = NULL;
        assert_int_equal(tn_take_snapshot(game->runtime, &snapshot), TN_OK);
        playing *fork = fork_by_save(game);
        run_ticks(game, ticks - cut);
        assert_silent(&game->log);
        assert_printed(game, expected);
        uint64_t hash = tn_hash(game->runtime);
        assert_int_equal(tn_restore(game->runtime, snapshot), TN_OK);
        if (cut % 2) assert_true(reload(game));
        run_ticks(game, ticks - cut);
        run_ticks(fork, ticks - cut);
        assert_printed(fork, expected + head);
        assert_int_equal(tn_hash(fork->runtime), hash);
        assert_int_equal(tn_hash(game->runtime), hash);
        assert_silent(&game->log);
        assert_silent(&fork->log);
        tn_snapshot_free(snapshot);
        end_game(fork);
        end_game(game);
    }
}

TEST(behaviours_skip_a_disabled_entity_and_begin_when_it_wakes) {
    expect_from_any_tick("function on_start() find('door'):disable() end\n"
                         "function on_update()\n"
                         "  local door = find('door')\n"
                         "  if tick() == 3 then door:enable() end\n"
                         "  if tick() == 5 then door:disable(); for _ in query('Beast') do print('found') end end\n"
                         "  if tick() % 2 == 0 and door then publish('Poke', {target = door, force = 1}); "
                         "emit('DoorOpened', {n = 1}) end\n"
                         "  if tick() == 7 then print(door.Health.now); door:destroy() end\n"
                         "end",
                         8, "3 spawn\nheard\npoked\n6\ndestroy\n");
}

TEST(a_sequence_stands_still_while_its_entity_rests) {
    expect_from_any_tick(
        "function nap(name) wait(0.4); print(tick() .. ' ' .. name) end\n"
        "function listen() print(wait_for('DoorOpened').n) end\n"
        "function on_start()\n"
        "  local chest = find('chest')\n"
        "  chest:set_parent(find('hero')); chest:start(nap, 'first'); chest:start(listen); find('door'):destroy()\n"
        "end\n"
        "function on_late_update()\n"
        "  if tick() == 2 then find('hero'):disable() end\n"
        "  if tick() == 4 then find('chest'):start(nap, 'second'); emit('DoorOpened', {n = 4}) end\n"
        "  if tick() == 8 then find('hero'):enable(); emit('DoorOpened', {n = 8}) end\n"
        "end",
        13, "8\n11 first\n12 second\n");
}

TEST(the_menu_of_an_entity_that_rests_waits_for_it) {
    playing *game =
        start_cave("function ask(name) print(name, choose{'a', 'b'}) end\n"
                   "function on_start()\n"
                   "  find('door'):destroy(); find('chest'):start(ask, 'chest'); find('hero'):start(ask, 'hero')\n"
                   "  find('chest'):disable()\n"
                   "end\n"
                   "function on_late_update() if tick() == 3 then find('chest'):enable() end end");
    for (int choice = 1; choice <= 2; choice++) {
        run_ticks(game, 2);
        assert_int_equal(tn_push_choice(game->runtime, 0, choice), TN_OK);
        run_ticks(game, 1);
    }
    assert_printed(game, "hero\t1\nchest\t2\n");
    end_game(game);
}

static const char journey[] =
    "state = state or {}\n"
    "local function tiles(layer) return tile_class(layer, 0, 0), tile_class(layer, 1, 0) end\n"
    "function on_scene(name)\n"
    "  print(name, remembers_scene(name), find('door'):being(), #find('hero'):linked('Guards.whom'),\n"
    "        tiles(name == 'cave' and 'floor' or 'street'))\n"
    "end\n"
    "function on_update()\n"
    "  if tick() == 1 then\n"
    "    set_tile('floor', 0, 0, tile_at('floor', 2, 0)); blank_layer('dust', 2, 2, 16, 16)\n"
    "    set_tile('dust', 1, 1, tile_at('floor', 2, 0)); find('chest'):destroy()\n"
    "    state.door = find('door'); load_scene('town')\n"
    "  end\n"
    "  if tick() == 2 then set_tile('street', 1, 0, tile_at('street', 2, 0)); print(state.door:enabled()) end\n"
    "  if tick() == 4 then load_scene('cave') end\n"
    "  if tick() == 5 then\n"
    "    local door, bat = find('door'), find('bat')\n"
    "    print(door == state.door, door.Health.max, door.Health.now, find('chest'), tile_class('dust', 1, 1))\n"
    "    if bat then print(bat.Guards.whom == door, bat.Kit.aim == find('hero')) end\n"
    "    forget_scene('cave'); load_scene('cave')\n"
    "  end\n"
    "end";

TEST(a_scene_keeps_its_entities_links_and_tiles_until_it_is_forgotten) {
    expect_from_any_tick(journey, 7,
                         "cave\tfalse\trat\t1\trock\trock\n1 spawn\n"
                         "town\tfalse\tstone\t0\tmud\tmud\nfalse\n"
                         "cave\ttrue\trat\t1\tgold\trock\ntrue\t4\t5\tnil\tgold\n"
                         "cave\tfalse\trat\t1\trock\trock\n6 spawn\n");
}

static playing *leave_cave(void) {
    playing *game = start_cave(journey);
    run_ticks(game, 3);
    game->printed.size = 0;
    return game;
}

TEST(an_update_reaches_a_scene_that_the_game_is_not_in) {
    playing *game = leave_cave();
    assert_int_equal(tn_save_file(game->runtime, "old.save"), TN_OK);
    put_scratch_file("game/content/cave.yaml",
                     "aspects: {Guards: {whom: link}}\n"
                     "scenes:\n"
                     "  attic: {}\n"
                     "  cave:\n"
                     "    $remember: true\n"
                     "    $tiles:\n"
                     "      under: {rows: [z], legend: {z: {class: lava}}}\n"
                     "      floor: {rows: [aeb], legend: {e: {class: moss}, b: {class: gold}, a: {class: rock}}}\n"
                     "    bat: {$being: rat, Guards: {whom: door}, Kit: {aim: hero}}\n"
                     "    hero: {$being: none, Persistent: {}}\n"
                     "    door: {$being: rat, Health: {max: 9}, Guards: {whom: hero}, Script: {use: chatty.lua}}\n"
                     "    chest: {$being: stone}\n"
                     "  town:\n"
                     "    $tiles: {street: {rows: [ccd], legend: {c: {class: mud}, d: {class: well}}}}\n"
                     "    door: {$being: stone}\n");
    playing *later = start_game(NULL);
    assert_int_equal(tn_load(later->runtime, &(tn_load_desc){.path = "old.save"}), TN_OK);
    assert_true(reload(game));
    playing *both[] = {game, later};
    for (int i = 0; i < 2; i++) {
        assert_int_equal(tn_find_entity(tn_reader(both[i]->runtime, NULL), "bat").bits, 0);
        run_ticks(both[i], 2);
        assert_printed(both[i], "cave\ttrue\trat\t1\tgold\tmoss\ntrue\t9\t5\tnil\tgold\ntrue\ttrue\n");
        assert_silent(&both[i]->log);
        end_game(both[i]);
    }
}

TEST(a_remembered_scene_that_is_gone_is_a_loss) {
    playing *game = leave_cave();
    assert_int_equal(tn_save_file(game->runtime, "old.save"), TN_OK);
    end_game(game);
    put_scratch_file("game/tenet.yaml", "{name: game, format: 2, tick_rate: 10, scene: town, requires: [stage]}\n");
    put_scratch_file(
        "game/content/cave.yaml",
        "aspects: {Guards: {whom: link}}\n"
        "scenes: {town: {$tiles: {street: {rows: [ccd], legend: {c: {class: mud}, d: {class: well}}}}}}\n");
    put_scratch_file("game/scripts/main.lua",
                     "function on_update() print(state.door:alive(), find('hero'):alive()) end");
    game = start_game(NULL);
    assert_int_equal(tn_load(game->runtime, &(tn_load_desc){.path = "old.save"}), TN_NO_PLACE);
    assert_heard(&game->log, TN_NO_PLACE, "the scene 'cave' was saved as remembered");
    assert_int_equal(tn_load(game->runtime, &(tn_load_desc){.path = "old.save", .drop_missing = true}), TN_OK);
    run_ticks(game, 1);
    assert_printed(game, "false\ttrue\n");
    end_game(game);
}

TEST(a_slow_system_has_all_the_time_and_signals_that_a_pause_leaves) {
    expect_from_any_tick(
        "function on_start() find('door'):destroy() end\n"
        "function on_update()\n"
        "  suspend(tick() == 5 or tick() == 6); publish('Poke', {target = find('hero'), force = tick()})\n"
        "end\n"
        "system{name = 'Slow', every = 3, consumes = {'Poke'}, run = function(dt)\n"
        "  local forces = {}\n"
        "  for poke in signals('Poke') do forces[#forces + 1] = poke.force end\n"
        "  print(tick(), dt, table.concat(forces, ' '))\n"
        "end}",
        9, "3\t0.3\t1 2 3\n8\t0.3\t4 5 6 7 8\n");
}

TEST(mistakes_are_named) {
    expect_error("forget_scene('nowhere')", TN_SCRIPT_ERROR, "nowhere");
    expect_error("spawn('rat'):enable(false)", TN_SCRIPT_ERROR, "take no argument");
    static const char *const wrong[] = {"0", "1.5", "2e9"};
    for (int i = 0; i < 3; i++) {
        char script[100];
        (void)snprintf(script, sizeof script, "system{name = 'S', every = %s, run = print}", wrong[i]);
        write_game(script);
        playing *game = new_game();
        assert_false(try_to_start(game));
        assert_heard(&game->log, TN_SCRIPT_ERROR, "`every` takes a whole number of ticks");
        end_game(game);
    }
}

RUN_TESTS(SCRATCH_CASE(behaviours_skip_a_disabled_entity_and_begin_when_it_wakes),
          SCRATCH_CASE(a_sequence_stands_still_while_its_entity_rests),
          SCRATCH_CASE(the_menu_of_an_entity_that_rests_waits_for_it),
          SCRATCH_CASE(a_scene_keeps_its_entities_links_and_tiles_until_it_is_forgotten),
          SCRATCH_CASE(an_update_reaches_a_scene_that_the_game_is_not_in),
          SCRATCH_CASE(a_remembered_scene_that_is_gone_is_a_loss),
          SCRATCH_CASE(a_slow_system_has_all_the_time_and_signals_that_a_pause_leaves),
          SCRATCH_CASE(mistakes_are_named))
