// Entities and components as values, whatever carries them on this target.
#include "playing.h"

#include <stdio.h>
#include <string.h>

TEST(a_handle_keeps_its_identity_while_others_come_and_go) {
    playing *game = start_game("function on_start()\n"
                               "  local e = spawn('rat')\n"
                               "  state = {e = e, seen = {[e] = 'kept'}, health = e.Health}\n"
                               "end\n"
                               "function on_update()\n"
                               "  for _ = 1, 1000 do local e = spawn('rat') e.Health.max = 1 e:destroy() end\n"
                               "  if tick() % 60 ~= 0 then return end\n"
                               "  for e in query('Health') do\n"
                               "    print(type(e), e == state.e, state.seen[e], rawequal(e.Health, state.health))\n"
                               "  end\n"
                               "end");
    run_ticks(game, 120);
    assert_silent(&game->log);
    assert_printed(game, "userdata\ttrue\tkept\ttrue\nuserdata\ttrue\tkept\ttrue\n");
    playing *loaded = fork_by_save(game);
    run_ticks(loaded, 60);
    assert_printed(loaded, "userdata\ttrue\tkept\ttrue\n");
    end_game(loaded);
    end_game(game);
}

static playing *start_with(const char *content, const char *script) {
    write_game(script);
    put_scratch_file("game/content/more.yaml", content);
    return start_game(NULL);
}

TEST(the_dying_know_their_names_and_their_living_parents) {
    put_scratch_file("game/behaviours/part.lua",
                     "function on_destroy(self) print(self:name(), self:parent() and self:parent():name()) end");
    playing *game =
        start_with("beings:\n"
                   "  part: {Script: {use: part.lua}}\n"
                   "  mast: {Script: {use: part.lua}, $children: {flag: {$being: part}}}\n"
                   "scenes:\n"
                   "  main:\n"
                   "    ship: {$being: stone}\n"
                   "    fore: {$being: mast, $parent: ship}\n"
                   "    oar: {$being: part, $parent: ship}\n",
                   "function on_update()\n"
                   "  if tick() == 2 then state = {fore = find('fore')} state.fore:destroy() end\n"
                   "  if tick() == 3 then print(state.fore:name(), state.fore:parent(), spawn('rat'):name()) end\n"
                   "  if tick() == 4 then find('oar'):destroy() find('ship'):destroy() end\n"
                   "end");
    run_ticks(game, 6);
    assert_silent(&game->log);
    assert_printed(game, "fore\tship\nflag\tnil\nnil\tnil\tnil\noar\tnil\n");
    end_game(game);
}

TEST(a_component_called_name_hides_the_method) {
    playing *game = start_with("aspects: {name: {size: integer = 4}}\nbeings: {sign: {name: {}}}\n",
                               "function read(e) print(e.name.size, e.name.size, spawn('rat').name) end\n"
                               "function on_start() read(spawn('sign')) start(read, spawn('sign')) end");
    run_ticks(game, 2);
    assert_silent(&game->log);
    assert_printed(game, "4\t4\tnil\n4\t4\tnil\n");
    end_game(game);
}

// A key's second use takes a shorter way than its first.
TEST(a_known_key_is_checked_as_a_new_one_is) {
    static const char *const mistakes[][2] = {
        {"k.speed = 1e39", "a finite number"},  {"k.speed = 0/0", "a finite number"},
        {"k.speed = '1'", "a finite number"},   {"h.max = 1 << 31", "32 bits"},
        {"h.max = 2.5", "an integer"},          {"h.max = '1'", "an integer"},
        {"e.Health = 1", "only components"},    {"e:revoke('Kit') k.speed = 1", "no longer has Kit"},
        {"e:destroy() print(h.max)", "is gone"}};
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        char body[256];
        (void)snprintf(body, sizeof body,
                       "local e = spawn('rat') local h, k = e.Health, e.Kit h.max, k.speed = 1, 1 %s", mistakes[i][0]);
        expect_error(body, TN_SCRIPT_ERROR, mistakes[i][1]);
    }
    expect_output(
        "local e = spawn('rat') for i = 1, 2 do e.Health.max, e.Kit.speed, e.Kit.wide = i + 0.0, i, i << 40 end "
        "print(e.Health.max, e.Kit.speed, e.Kit.wide >> 40)",
        "2\t2.0\t2\n");
}

TEST(many_keys_that_are_made_in_play_each_find_their_field) {
    char content[16384] = "beings: {wide: {Wide: {}}}\naspects:\n  Wide:\n";
    for (int i = 1; i <= 400; i++) {
        size_t used = strlen(content);
        (void)snprintf(content + used, sizeof content - used, "    f%d: integer = %d\n", i, i);
    }
    playing *game = start_with(content, "function on_start() state = {e = spawn('wide')} end\n"
                                        "function on_update()\n"
                                        "  local sum, wide = 0, state.e.Wide\n"
                                        "  for i = 1, 400 do sum = sum + i * wide['f' .. i] * wide['f' .. i] end\n"
                                        "  print(sum)\n"
                                        "end");
    run_ticks(game, 2);
    assert_silent(&game->log);
    assert_printed(game, "6432040000\n6432040000\n");
    end_game(game);
}

TEST(a_known_key_follows_its_field_through_a_reload) {
    playing *game = start_with("aspects: {Bag: {size: integer = 3}}\nbeings: {bag: {Bag: {}}}\n",
                               "function on_start() state = {e = spawn('bag')} end\n"
                               "function on_update() print(state.e.Bag.size, state.e.Bag.size) end");
    run_ticks(game, 1);
    put_scratch_file("game/content/more.yaml",
                     "aspects: {Axe: {}, Bag: {before: integer = 9, size: integer = 3}}\nbeings: {bag: {Bag: {}}}\n");
    assert_true(reload(game));
    run_ticks(game, 1);
    assert_printed(game, "3\t3\n3\t3\n");
    end_game(game);
}

RUN_TESTS(SCRATCH_CASE(a_handle_keeps_its_identity_while_others_come_and_go),
          SCRATCH_CASE(the_dying_know_their_names_and_their_living_parents),
          SCRATCH_CASE(a_component_called_name_hides_the_method), SCRATCH_CASE(a_known_key_is_checked_as_a_new_one_is),
          SCRATCH_CASE(many_keys_that_are_made_in_play_each_find_their_field),
          SCRATCH_CASE(a_known_key_follows_its_field_through_a_reload))
