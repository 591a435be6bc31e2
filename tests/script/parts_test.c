// Lists, maps, records and vectors, edited in place.
#include "playing.h"

#include "frame/binding.h"

#include <stdlib.h>

#define HOARD                                                           \
    "    items: list of Item\n"                                         \
    "    few: {type: list, of: Item, capacity: 3}\n"                    \
    "    grid: {type: list, of: list of integer}\n"                     \
    "    stats: {type: map, key: luck | attack | guard, of: integer}\n" \
    "    chests: {type: map, of: list of Item}\n"                       \
    "    floors: {type: map, key: integer, of: map of Item}\n"          \
    "    pose: {type: record, of: {way: {type: vector2, default: [0, 0]}, best: Item}}\n"

static const char content[] =
    "records:\n"
    "  Item: {name: text = cup, count: integer = 1, tags: list of text}\n"
    "  Hunt: {prey: ref Beast = rat, by: entity}\n"
    "resources:\n  Vault:\n" HOARD "aspects:\n  Hoard:\n" HOARD
    "  Party: {members: list of link, ranks: map of entity, hunt: Hunt, numbers: list of integer,\n"
    "          kills: {type: map, key: ref Beast, of: integer}}\n"
    "signals: {Loot: {items: list of Item}}\n"
    "events: {Look: {}}\n"
    "beings:\n"
    "  hoarder:\n"
    "    Hoard: {items: [{name: axe, tags: [bow]}, {}], stats: {luck: 2}, grid: [[1, 2]]}\n"
    "  leader: {Party: {}}\n";

static void write_parts(int format, const char *script) {
    write_game(script);
    write_format(format);
    put_scratch_file("game/content/parts.yaml", content);
}

static playing *start_with(int format, const char *script) {
    write_parts(format, script);
    return start_game(NULL);
}

static playing *run_body(int format, const char *body) {
    char script[2048];
    (void)snprintf(script, sizeof script,
                   "function on_start() local e, p = spawn('hoarder'), spawn('leader') local h = e.Hoard %s\nend",
                   body);
    playing *game = start_with(format, script);
    run_ticks(game, 1);
    return game;
}

static void expect_in(int format, const char *body, const char *printed) {
    playing *game = run_body(format, body);
    assert_silent(&game->log);
    assert_printed(game, printed);
    end_game(game);
}

static void save_and_load(playing *game) {
    gathered save = {0};
    assert_int_equal(tn_save(game->runtime, output_into(&save)), TN_OK);
    assert_int_equal(tn_load(game->runtime, &(tn_load_desc){.bytes = save.text, .size = save.size}), TN_OK);
    free(save.text);
}

// Two games print this: one that is left alone, and one that is saved and loaded after each tick.
static void expect_to_last(const char *script, int ticks, const char *printed) {
    playing *steady = start_with(2, script);
    playing *loaded = start_game(NULL);
    for (int tick = 0; tick < ticks; tick++) {
        run_ticks(steady, 1);
        run_ticks(loaded, 1);
        save_and_load(loaded);
        assert_silent(&loaded->log);
        assert_int_equal(tn_hash(loaded->runtime), tn_hash(steady->runtime));
    }
    assert_printed(steady, printed);
    assert_printed(loaded, printed);
    end_game(loaded);
    end_game(steady);
}

TEST(the_library_works_on_them) {
    expect_in(
        2,
        "local t = p.Party.numbers for i = 1, 4 do table.insert(t, 1, i) end t[#t + 1] = 9 table.sort(t)"
        "print(table.concat(t, ','), table.remove(t), table.remove(t, 1), table.unpack(t))"
        "table.move(t, 1, 3, 2) print(t, #t, rawlen(t), t[9], t.x, next(t, 3)) print(table.remove(h.few), next(h.few))"
        "h.stats.guard, h.stats.attack, h.stats.luck = 3, 4 for k, v in next, h.stats do print(k, v) end "
        "h.pose.way.y = 2 h.pose.way[1] = 1 table.insert(h.floors, {a = {}}) print(h.pose, #h.floors, h.stats[1])"
        "print(h.items == e.Hoard.items, h.items == h.few, type(h.items), getmetatable(h.items))",
        "1,2,3,4,9\t9\t1\t2\t3\t4\n{2, 2, 3, 4}\t4\t4\tnil\tnil\t4\t4\nnil\tnil\nattack\t4\nguard\t3\n"
        "{best = {count = 1, name = \"cup\", tags = {}}, way = {1.0, 2.0}}\t1\tnil\ntrue\tfalse\ttable\tnil\n");
}

TEST(format_1_copies_lists_and_vectors) {
    expect_in(1,
              "local items = h.items h.items = {} h.stats.guard = 3 h.pose.best.count = 7 print(#items, h.stats)"
              "print(h.pose.best.count, (pcall(table.insert, h.items, {})), (pcall(rawset, items[1], 'count', 2)),"
              "(pcall(table.insert, h.pose.best.tags, 'a')), (pcall(rawset, h.pose.way, 'x', 1)))"
              "local mine = copy_of(items) table.remove(mine) mine[1].count = 4 h.items = mine print(h.items[1].count)",
              "2\t{guard = 3, luck = 2}\n7\tfalse\tfalse\tfalse\tfalse\n4\n");
}

TEST(a_mistake_names_its_place_and_changes_nothing) {
    static const char *const mistakes[][2] = {
        {"h.items[2].count = 'x'", "Hoard.items[2].count takes an integer, not 'x'"},
        {"table.insert(h.items, 1, {tags = {'a', 5}})", "Hoard.items[1].tags[2] takes text, not 5"},
        {"h.chests = {oak = {{count = 0.5}}}", "Hoard.chests.oak[1].count takes an integer"},
        {"h.stats.atack = 1", "a key of Hoard.stats takes luck | attack | guard, not 'atack'; did you mean 'attack'?"},
        {"print(h.stats.gaurd)", "did you mean 'guard'?"},
        {"h.floors.top = {}", "a key of Hoard.floors takes an integer, not 'top'"},
        {"p.Party.kills.stone = 1", "a key of Party.kills takes a being that claims Beast"},
        {"h.pose.best.cuont = 1", "did you mean 'count'?"},
        {"h.pose.best = nil", "Hoard.pose.best takes a table of fields, not nil"},
        {"h.pose.way.z = 1", "Hoard.pose.way has no place for the key 'z'"},
        {"h.pose.way.x = 0/0", "Hoard.pose.way.x takes a finite number"},
        {"h.items[4] = {}", "Hoard.items has no place for the key 4; it is a list, whose next item would be 3"},
        {"h.items[1] = nil", "Hoard.items[1] cannot be nil, since a list has no gaps"},
        {"table.insert(h.items, 9, {})", "position out of bounds"},
        {"table.remove(h.items, 9)", "position out of bounds"},
        {"local f = resource('Vault').few for i = 1, 4 do f[i] = {} end", "Vault.few is full; it takes at most 3"},
        {"setmetatable(h.items, {})", "cannot have or be a metatable"},
        {"about('hoarder', 'Hoard').stats.luck = 1", "read-only"},
        {"about('hoarder', 'Hoard').items[1].count = 1", "read-only"},
        {"local t = p.Party.numbers p:revoke('Party') t[1] = 1", "Party.numbers is of a component that its entity no"},
        {"local t = p.Party.hunt p:destroy() print(t.prey)", "Party.hunt is of an entity that is gone"},
        {"local v = spawn('hoarder') local t = v.Hoard.items[2] v:grant('Hoard', {items = {}}) t.count = 1",
         "Hoard.items[2] is no longer there"},
        {"local t = copy_of(h.items) t[1] = t print(t)", "holds itself"},
    };
    for (size_t i = 0; i < TN_COUNT_OF(mistakes); i++) {
        char body[512];
        (void)snprintf(
            body, sizeof body,
            "local function all() local s = '' for _, v in pairs(h) do s = s .. tostring(v) end return s end "
            "local was, first = all(), h.items[1] local _, why = pcall(function() %s end)"
            "print(all() == was and first == h.items[1]) error(why, 0)",
            mistakes[i][0]);
        playing *game = run_body(2, body);
        assert_heard(&game->log, TN_SCRIPT_ERROR, mistakes[i][1]);
        assert_printed(game, "true\n");
        end_game(game);
    }
}

TEST(what_has_been_given_away_does_not_change) {
    expect_to_last("function on_start() state = {e = spawn('hoarder')} local h = state.e.Hoard\n"
                   "  h.grid[1][1] = 5 local twin = spawn('hoarder', {Hoard = h}) h.grid[1][1] = 6\n"
                   "  local other = spawn('stone') other:grant('Hoard', h) h.grid[1][1] = 7\n"
                   "  publish('Loot', {items = h.items}) table.remove(h.items)\n"
                   "  print(twin.Hoard.grid, other.Hoard.grid, h.grid) end\n"
                   "function on_loot(loot) print(#loot.items, (pcall(table.remove, loot.items))) end\n"
                   "function on_update() local e = state.e e.Hoard.grid[1][1] = tick()\n"
                   "  if tick() > 1 then print(e:previous('Hoard').grid[1][1], e.Hoard.grid) end end",
                   3, "{{5, 2}}\t{{6, 2}}\t{{7, 2}}\n2\tfalse\n1\t{{2, 2}}\n2\t{{3, 2}}\n");
    expect_in(2,
              "local q = spawn('leader') p.Party.hunt.prey = nil q.Party.hunt = p.Party.hunt print(q.Party.hunt.prey)"
              "q.Party.hunt = {} print(q.Party.hunt.prey, q.Party.kills.stone)",
              "nil\nrat\tnil\n");
}

TEST(a_spawn_merges_a_map_as_a_placement_does) {
    expect_in(2,
              "local function stats(given) return spawn('hoarder', {Hoard = {stats = given}}).Hoard.stats end "
              "print(stats{guard = 1, attack = 3}, stats{luck = '$remove', guard = '$remove', attack = 1}) "
              "print(stats{['$replace'] = true, guard = 1}, stats{luck = 5}, h.stats) "
              "h.stats.luck = nil print(stats(h.stats)) "
              "h.stats.luck = 1 e:grant('Hoard', {stats = {guard = 4}}) print(h.stats) "
              "print(spawn('hoarder', {Hoard = {floors = {[2] = {a = {count = 3}}}}}).Hoard.floors[2].a)",
              "{attack = 3, guard = 1, luck = 2}\t{attack = 1}\n{guard = 1}\t{luck = 5}\t{luck = 2}\n{}\n{guard = 4}\n"
              "{count = 3, name = \"cup\", tags = {}}\n");
}

static tn_list seen;

static void look(tn_lua_call *call) {
    tn_shape party = tn_find_shape(call->step->knowledge, "Party");
    const char *bytes = tn_look_by_shape(call->step, call->arguments[0].entity, party);
    memcpy(&seen, bytes + tn_find_field(call->step->knowledge, party, "numbers")->offset, sizeof seen);
}

static void add_look(tn_scripts *scripts) {
    tn_add_lua_function(scripts, &(tn_lua_function_desc){.name = "look", .parameters = "e: entity", .run = look});
}

TEST(a_list_that_c_has_seen_stays_as_it_was) {
    write_parts(2, "function on_start() local p = spawn('leader') local t = p.Party.numbers\n"
                   "t[1] = 1 t[2] = 2 look(p) t[1] = 8 t[3] = 9 end");
    playing *game = new_game();
    game->add_functions = add_look;
    assert_true(try_to_start(game));
    run_ticks(game, 1);
    assert_silent(&game->log);
    tn_slice items = tn_list_in(tn_dictionary_of(tn_reader(game->runtime, NULL)), seen, sizeof(int32_t));
    assert_int_equal(items.count, 2);
    assert_memory_equal(items.items, ((int32_t[]){1, 2}), 2 * sizeof(int32_t));
    end_game(game);
}

// A copy for each write would use up the budget many times over.
TEST(many_writes_cost_in_proportion) {
    expect_in(2,
              "local t = p.Party.numbers for i = 1, 10000 do table.insert(t, i) end for i = 1, #t do t[i] = -i end "
              "for i = 1, 3000 do h.floors[i] = {} h.grid[1][i] = i end while #t > 1 do table.remove(t) end "
              "print(t, #h.floors, #h.grid[1])",
              "{-1}\t3000\t3000\n");
}

TEST(a_list_of_entities_closes_up_and_loops_miss_none) {
#define FILL "local m = p.Party.members for i = 1, 5 do m[i] = spawn('rat', {Health = {max = i}}) end "
    expect_in(2, FILL "for i, it in ipairs(m) do print(i, it.Health.max, #p.Party.members) it:destroy() end",
              "1\t1\t5\n2\t2\t4\n2\t3\t3\n2\t4\t2\n2\t5\t1\n");
    expect_in(2, FILL "for i = 1, #m do m[i]:destroy() end print(#p.Party.members)", "0\n");
    expect_in(2,
              FILL "for i, it in pairs(m) do if it.Health.max < 4 then table.remove(m, i) end end "
                   "local last = m[2] p.Party.ranks.best = m[1] m[1]:destroy() table.insert(p.Party.members, 1, e)"
                   "print(#m, m[2] == last, last:linked('Party.members')[1] == p, next(p.Party.ranks))",
              "2\ttrue\ttrue\tnil\n");
    expect_to_last("function cull(p) for _, it in ipairs(p.Party.members) do\n"
                   "  print(it.Health.max) it:destroy() wait(0.1) end end\n"
                   "function on_start() local p = spawn('leader') " FILL "start(cull, p) end",
                   7, "1\n2\n3\n4\n5\n");
}

TEST(a_kept_table_lasts_through_saves) {
    expect_to_last(
        "function trade(e) local items = e.Hoard.items local axe = items[1] wait(0.1)\n"
        "  table.insert(items, 1, {name = 'bow'}) axe.count = 3 wait(0.1) print(items[2].count)\n"
        "  table.remove(items, 2) wait(0.1) axe.count = 4 wait(0.1) print(axe, #items) end\n"
        "function on_start() state = {e = spawn('hoarder')} start(trade, state.e)\n"
        "  state.stats, state.copy = state.e.Hoard.stats, copy_of(state.e.Hoard.pose.way) end\n"
        "function on_update() state.stats.luck = tick() state.copy.x = tick()\n"
        "  if tick() == 6 then print(state.e.Hoard.stats == state.stats, state.e.Hoard.stats, state.copy) end end",
        6, "3\n{count = 4, name = \"axe\", tags = {\"bow\"}}\t2\ntrue\t{luck = 6}\t{6, 0.0}\n");
}

// In the game that is never loaded, the first part is still there when it is read again.
TEST(their_order_as_keys_does_not_depend_on_the_collector) {
    expect_to_last("function on_start() state = {e = spawn('hoarder')} local _ = state.e.Hoard.items end\n"
                   "function on_update() local h = state.e.Hoard\n"
                   "  if tick() == 2 then state.set = {[h.stats] = 1, [{}] = 2, [h.items] = 3, [h.items[2]] = 4} end\n"
                   "  if tick() == 3 then table.remove(h.items, 1) print(state.set[h.items[1]]) end\n"
                   "  if tick() == 4 then h.items = {} end end",
                   5, "4\n");
}

TEST(a_write_needs_the_right) {
    playing *game =
        start_with(2, "function on_start() spawn('hoarder') end\n"
                      "system{name = 'Peek', reads = {'Hoard'}, run = function()\n"
                      "  for e in query('Hoard') do print(e.Hoard.chests.new) e.Hoard.stats.luck = 9 end end}\n"
                      "system{name = 'Poke', writes = {'Hoard'}, after = {'Peek'}, run = function()\n"
                      "  for e in query('Hoard') do e.Hoard.chests.new = {} print(e.Hoard.stats) end end}");
    run_ticks(game, 2);
    assert_heard(&game->log, TN_SCRIPT_ERROR, "Hoard");
    assert_non_null(strstr(game->printed.text, "nil\n{luck = 2}\n"));
    end_game(game);
}

TEST(random_edits_match_plain_tables_through_rollback_and_saves) {
    gathered script = scratch_file(SOURCE_FOLDER "/tests/script/parts.lua");
    playing *steady = start_with(2, script.text);
    playing *shaken = start_game(NULL);
    tn_snapshot *snapshot = NULL;
    for (int tick = 0; tick < 150; tick++) {
        run_ticks(steady, 1);
        assert_silent(&steady->log);
        assert_printed(steady, "ok\n");
        if (tick % 5 == 2) {
            assert_int_equal(tn_take_snapshot(shaken->runtime, &snapshot), TN_OK);
            run_ticks(shaken, 2);
            assert_int_equal(tn_restore(shaken->runtime, snapshot), TN_OK);
        }
        run_ticks(shaken, 1);
        if (tick % 4 == 3 || tick % 7 == 0) save_and_load(shaken);
        assert_silent(&shaken->log);
        assert_int_equal(tn_hash(shaken->runtime), tn_hash(steady->runtime));
    }
    tn_snapshot_free(snapshot);
    end_game(shaken);
    end_game(steady);
    free(script.text);
}

RUN_TESTS(SCRATCH_CASE(the_library_works_on_them), SCRATCH_CASE(format_1_copies_lists_and_vectors),
          SCRATCH_CASE(a_mistake_names_its_place_and_changes_nothing),
          SCRATCH_CASE(what_has_been_given_away_does_not_change), SCRATCH_CASE(a_list_that_c_has_seen_stays_as_it_was),
          SCRATCH_CASE(a_spawn_merges_a_map_as_a_placement_does), SCRATCH_CASE(many_writes_cost_in_proportion),
          SCRATCH_CASE(a_list_of_entities_closes_up_and_loops_miss_none),
          SCRATCH_CASE(a_kept_table_lasts_through_saves),
          SCRATCH_CASE(their_order_as_keys_does_not_depend_on_the_collector), SCRATCH_CASE(a_write_needs_the_right),
          SCRATCH_CASE(random_edits_match_plain_tables_through_rollback_and_saves))
