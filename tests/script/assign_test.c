// The one rule for assigning: every way of giving a shape its fields comes to the same values.
#include "playing.h"

#include "knowledge/knowledge.h"

#include <tenet/edit.h>
#include <tenet/math.h>
#include <tenet/pack.h>

#include <stdlib.h>

static void write_files(const char *content, const char *script) {
    put_scratch_file("game/tenet.yaml", "name: game\n");
    put_scratch_file("game/content/shapes.yaml", content);
    put_scratch_file("game/scripts/main.lua", script);
}

static playing *play(const char *content, const char *script) {
    write_files(content, script);
    playing *game = start_game(NULL);
    run_ticks(game, 1);
    return game;
}

static playing *play_pack_of(const tn_knowledge *knowledge) {
    playing *game = new_game();
    assert_int_equal(tn_write_pack(knowledge, "game.pack", log_into(&game->log)), TN_OK);
    static const char *const pack = "game.pack";
    game->play = tn_play_new(&(tn_play_desc){.content = {.paths = &pack, .path_count = 1},
                                             .scripts.print = output_into(&game->printed),
                                             .log = log_into(&game->log)});
    assert_non_null(game->play);
    game->runtime = game->play->runtime;
    run_ticks(game, 1);
    return game;
}

static void finish(playing *game, const char *printed) {
    assert_silent(&game->log);
    assert_printed(game, printed);
    end_game(game);
}

static tn_editor *editor_on(playing *game) {
    static const char *const paths[] = {"game"};
    static const tn_bake_desc content = {.paths = paths, .path_count = 1};
    return tn_editor_new(&(tn_editor_desc){.runtime = &game->runtime, .content = &content});
}

static tn_status edit(playing *game, tn_editor *editor, const char *line) {
    return tn_run_edit(editor, line, (tn_output){0}, log_into(&game->log));
}

// ---- Random shapes, against a model ----

enum { FIELDS = 6, ROUNDS = 60 };

typedef enum verb { NOTHING, SET, ADD, SCALE } verb;

// What one being, placement or table says. Operands are few and small, so that values often agree by chance.
typedef struct layer {
    verb verbs[FIELDS];
    int operands[FIELDS];
} layer;

typedef struct design {
    int named[FIELDS]; // or -1
    int defaults[FIELDS];
    bool is_integer[FIELDS];
    layer prototype, being, placement, given;
} design;

static int below(tn_random *random, int limit) {
    return (int)tn_random_below(random, (uint32_t)limit);
}

static layer random_layer(tn_random *random, int verbs) {
    layer made = {0};
    for (int i = 0; i < FIELDS; i++) {
        made.verbs[i] = below(random, 3) ? NOTHING : (verb)(SET + below(random, verbs));
        made.operands[i] = 1 + below(random, 3);
    }
    return made;
}

static design random_design(tn_random *random) {
    design made = {0};
    int order[FIELDS] = {0};
    for (int i = 0; i < FIELDS; i++) {
        int other = below(random, i + 1);
        order[i] = order[other];
        order[other] = i;
    }
    for (int i = 0; i < FIELDS; i++) {
        made.named[order[i]] = i && below(random, 4) ? order[below(random, i)] : -1;
        made.defaults[i] = 1 + below(random, 3);
        made.is_integer[i] = below(random, 2);
    }
    made.prototype = random_layer(random, 3);
    made.being = random_layer(random, 3);
    made.placement = random_layer(random, 3);
    made.given = random_layer(random, 1);
    return made;
}

// `layers` ends with NULL. Operands this small keep every value exact in a float.
static long model(const design *shape, const layer *const *layers, int field) {
    long value = shape->named[field] < 0 ? shape->defaults[field] : model(shape, layers, shape->named[field]);
    for (; *layers; layers++) {
        int operand = (*layers)->operands[field];
        if ((*layers)->verbs[field] == SET) value = operand;
        if ((*layers)->verbs[field] == ADD) value += operand;
        if ((*layers)->verbs[field] == SCALE) value *= 2;
    }
    return value;
}

typedef struct text {
    char bytes[4096];
} text;

static TN_PRINTF(2, 3) void add(text *to, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t used = strlen(to->bytes);
    assert_in_range(vsnprintf(to->bytes + used, sizeof to->bytes - used, format, arguments), 0,
                    sizeof to->bytes - used - 1);
    va_end(arguments);
}

static void expect(text *to, const char *label, const design *shape, const layer *const *layers) {
    add(to, "%s", label);
    for (int i = 0; i < FIELDS; i++) add(to, " %ld", model(shape, layers, i));
    add(to, "\n");
}

static text spell(const layer *said, const char *equals) {
    text spelt = {"{"};
    for (int i = 0; i < FIELDS; i++) {
        if (said->verbs[i] == SET) add(&spelt, "f%d%s %d, ", i, equals, said->operands[i]);
        if (said->verbs[i] == ADD) add(&spelt, "f%d: {$add: %d}, ", i, said->operands[i]);
        if (said->verbs[i] == SCALE) add(&spelt, "f%d: {$scale: 2}, ", i);
    }
    add(&spelt, "}");
    return spelt;
}

// With `only`, just the fields that it sets, as plain ones.
static text declare(const design *shape, const layer *only) {
    text fields = {"{"};
    for (int i = 0; i < FIELDS; i++) {
        bool follows = shape->named[i] >= 0 && !only;
        if (only && !only->verbs[i]) continue;
        add(&fields, "f%d: %s = %s%d, ", i, shape->is_integer[i] ? "integer" : "number", follows ? "f" : "",
            follows ? shape->named[i] : shape->defaults[i]);
    }
    add(&fields, "}");
    return fields;
}

static text content_of(const design *shape) {
    text fields = declare(shape, NULL);
    text given = spell(&shape->given, ":");
    text own = spell(&shape->placement, ":");
    text content = {""};
    add(&content, "aspects:\n  A: %s\n  Bag: {items: {type: list, of: %s}}\nevents: {Told: %s}\n", fields.bytes,
        fields.bytes, fields.bytes);
    add(&content, "beings:\n  root: {A: %s}\n", spell(&shape->prototype, ":").bytes);
    add(&content, "  thing: {$prototype: root, A: %s}\n", spell(&shape->being, ":").bytes);
    add(&content, "  variant: {$prototype: thing, A: %s}\n  bag: {Bag: {items: [%s]}}\n", given.bytes, given.bytes);
    add(&content, "  nest: {$children: {a: {$being: thing, A: %s}, b: {$being: thing, A: %s}}}\n", given.bytes,
        own.bytes);
    add(&content, "scenes:\n  s:\n    placed: {$being: thing, A: %s}\n    granted: {$being: thing, A: %s}\n",
        given.bytes, own.bytes);
    add(&content, "    edited: {$being: thing, A: %s}\n    sack: {$being: bag, Bag: {items: []}}\n", own.bytes);
    return content;
}

static const char show[] = "function show(label, value)\n"
                           "  local v = {} for name, x in pairs(value) do v[name] = x end\n"
                           "  for i = 0, 5 do label = label .. string.format(' %.0f', v['f' .. i] or -1) end\n"
                           "  print(label)\n"
                           "end\n";

static text script_of(const design *shape) {
    text script = {""};
    add(&script, "%slocal given = %s\n", show, spell(&shape->given, " =").bytes);
    add(&script, "%s",
        "local function granted(e) e:grant('A', given) return e.A end\n"
        "function on_told(v) show('event', v) end\n"
        "function on_start()\n"
        "  local children = spawn('nest'):children()\n"
        "  show('variant', spawn('variant').A) show('scene', find('placed').A) show('child', children[1].A)\n"
        "  show('spawn', spawn('thing', {A = given}).A) show('grant', granted(spawn('thing')))\n"
        "  show('grant to placed', granted(find('granted'))) show('grant to child', granted(children[2]))\n"
        "  show('new by spawn', spawn('bag', {A = given}).A) show('new by grant', granted(spawn('bag')))\n"
        "  show('baked item', spawn('bag').Bag.items[1])\n"
        "  show('item', spawn('bag', {Bag = {items = {given}}}).Bag.items[1])\n"
        "  emit('Told', given)\n"
        "end\n"
        "function on_update()\n"
        "  if find('sack').Bag.items[1] then show('edit', find('edited').A) show('typed', find('sack').Bag.items[1]) "
        "end\n"
        "end\n");
    return script;
}

static void check_edits(playing *game, const design *shape, tn_random *random) {
    tn_editor *editor = editor_on(game);
    text line = {""};
    add(&line, "set sack Bag.items [%s]", spell(&shape->given, ":").bytes);
    assert_int_equal(edit(game, editor, line.bytes), TN_OK);
    int count = 0;
    for (int i = 0, first = below(random, FIELDS); i < FIELDS; i++) {
        int field = (first + i) % FIELDS;
        if (!shape->given.verbs[field]) continue;
        line.bytes[0] = 0;
        add(&line, "set edited A.f%d %d", field, shape->given.operands[field]);
        assert_int_equal(edit(game, editor, line.bytes), TN_OK);
        count++;
    }
    text edited = {""};
    text undone = {""};
    expect(&edited, "edit", shape,
           (const layer *[]){&shape->prototype, &shape->being, &shape->placement, &shape->given, NULL});
    expect(&undone, "edit", shape, (const layer *[]){&shape->prototype, &shape->being, &shape->placement, NULL});
    expect(&edited, "typed", shape, (const layer *[]){&shape->given, NULL});
    expect(&undone, "typed", shape, (const layer *[]){&shape->given, NULL});
    run_ticks(game, 1);
    assert_printed(game, edited.bytes);
    for (int i = 0; i < count; i++) assert_int_equal(edit(game, editor, "undo"), TN_OK);
    run_ticks(game, 1);
    assert_printed(game, undone.bytes);
    for (int i = 0; i < count; i++) assert_int_equal(edit(game, editor, "redo"), TN_OK);
    run_ticks(game, 1);
    assert_printed(game, edited.bytes);

    assert_int_equal(edit(game, editor, "write"), TN_OK);
    tn_editor_free(editor);
    playing *written = start_game(NULL);
    run_ticks(written, 1);
    assert_contains(written->printed.text, edited.bytes);
    end_game(written);
}

// The old game has only the given fields, and the new one has them all.
static void check_new_fields(const design *shape) {
    text script = {""};
    add(&script,
        "%slocal given = %s\n"
        "function on_start() spawn('thing', {A = given, Bag = {items = {given}}}) end\n"
        "function on_update() for e in query('A') do show('loaded', e.A) show('item', e.Bag.items[1]) end "
        "end\n",
        show, spell(&shape->given, " =").bytes);
    text old = {""};
    text fields = declare(shape, &shape->given);
    add(&old, "aspects: {A: %s, Bag: {items: {type: list, of: {kept: flag = no, %s}}}\nbeings: {thing: {}}\n",
        fields.bytes, fields.bytes + 1);
    text fresh = {""};
    fields = declare(shape, NULL);
    add(&fresh, "aspects: {A: %s, Bag: {items: {type: list, of: {kept: flag = no, %s}}}\n", fields.bytes,
        fields.bytes + 1);
    add(&fresh, "beings: {thing: {A: %s}}\n", spell(&shape->being, ":").bytes);
    text expected = {""};
    expect(&expected, "loaded", shape, (const layer *[]){&shape->being, &shape->given, NULL});
    expect(&expected, "item", shape, (const layer *[]){&shape->given, NULL});

    playing *game = play(old.bytes, script.bytes);
    run_ticks(game, 1);
    game->printed.size = 0;
    write_files(fresh.bytes, script.bytes);
    playing *loaded = fork_by_save(game);
    run_ticks(loaded, 1);
    finish(loaded, expected.bytes);
    assert_true(reload(game));
    run_ticks(game, 1);
    finish(game, expected.bytes);
}

TEST(every_way_of_assigning_agrees) {
    tn_random random = {14};
    for (int round = 0; round < ROUNDS; round++) {
        design shape = random_design(&random);
        const layer *over_being[] = {&shape.prototype, &shape.being, &shape.given, NULL};
        const layer *over_placement[] = {&shape.prototype, &shape.being, &shape.placement, &shape.given, NULL};
        const layer *over_nothing[] = {&shape.given, NULL};
        static const char *const labels[] = {"variant",      "scene",           "child",          "spawn",
                                             "grant",        "grant to placed", "grant to child", "new by spawn",
                                             "new by grant", "baked item",      "item",           "event"};
        text expected = {""};
        for (size_t i = 0; i < sizeof labels / sizeof *labels; i++)
            expect(&expected, labels[i], &shape, i < 5 ? over_being : i < 7 ? over_placement : over_nothing);

        playing *game = play(content_of(&shape).bytes, script_of(&shape).bytes);
        assert_silent(&game->log);
        assert_printed(game, expected.bytes);
        finish(play_pack_of(game->knowledge), expected.bytes);
        check_edits(game, &shape, &random);
        finish(game, "");
        check_new_fields(&shape);
    }
}

// ---- The edges ----

static const char edges[] =
    "aspects:\n"
    "  Hp: {max: number = 10, now: {type: integer, default: max, max: 20}, word: text = max, at: {type: vector2, "
    "default: [1, 2]}}\n"
    "  Chain: {c: number = b, b: integer = a, a: number = 1}\n"
    "signals: {Hit: {dealt: number = force, force: integer = 1}}\n"
    "beings:\n"
    "  plain: {Hp: {}, Chain: {}}\n"
    "  fixed: {Hp: {now: 10}}\n"
    "  hurt: {Hp: {now: 4}}\n"
    "  half: {Hp: {now: {$scale: 0.5}}}\n"
    "  big: {$concepts: [State], Hp: {max: 16}}\n"
    "  giant: {$concepts: [Agent], Brain: {state: big}, Hp: {}}\n"
    "  mind: {$concepts: [Agent], Brain: {state: big}}\n"
    "scenes: {s: {one: {$being: plain}, giant: {$being: giant}, mind: {$being: mind}, anew: {$being: fixed, Hp: "
    "$remove}}}\n"
    "scene_patches: {s: {anew: {Hp: {}}}}\n";

static playing *play_edges(const char *body) {
    text script = {""};
    add(&script, "local function now(being, max) return spawn(being, {Hp = {max = max}}).Hp.now end\n%s", body);
    return play(edges, script.bytes);
}

TEST(bounds_do_not_bind_play_and_other_types_follow_nothing) {
    finish(play_edges("function on_start() local hp = spawn('plain', {Hp = {max = 50}}).Hp\n"
                      "print(hp.now, hp.word, hp.at.y) end"),
           "50\tmax\t2.0\n");
}

TEST(a_value_that_a_follower_cannot_hold_spawns_nothing) {
    playing *game = play_edges("function on_start()\n"
                               "  print(pcall(now, 'plain', 2.5)) print(pcall(now, 'plain', 3e9))\n"
                               "  local count = 0 for _ in query('Chain') do count = count + 1 end\n"
                               "  print(count, now('fixed', 2.5), spawn('plain', {Hp = {max = 2.5, now = 2}}).Hp.now)\n"
                               "end");
    assert_contains(game->printed.text, "Hp.now takes a whole number, not 2.5; it follows 'max'");
    assert_contains(game->printed.text, "Hp.now cannot hold 3000000000");
    assert_contains(game->printed.text, "\n1\t10\t2\n");
    end_game(game);
}

TEST(what_play_changed_stays_until_it_is_level_again) {
    finish(play_edges("local function after(being, now)\n"
                      "  local e = spawn(being) e.Hp.now = now e:grant('Hp', {max = 18}) return e.Hp.now\n"
                      "end\n"
                      "function on_start()\n"
                      "  print(after('plain', 7), after('hurt', 10), after('half', 10), after('half', 5))\n"
                      "  local e = spawn('plain') e.Hp.max = 3 print(e.Hp.now)\n"
                      "end"),
           "7\t18\t18\t9\n10\n");
}

TEST(a_placement_can_give_a_field_its_default_back) {
    finish(play_edges("function on_start() find('anew'):grant('Hp', {max = 3}) print(find('anew').Hp.now) end"), "3\n");
}

TEST(signals_follow) {
    playing *game = play_edges("function on_hit(hit) print(hit.dealt) end\n"
                               "function on_start() publish('Hit', {force = 7}) end");
    run_ticks(game, 2);
    finish(game, "7.0\n");
}

TEST(a_state_changes_only_what_it_writes_on_an_aspect_that_the_agent_has) {
    playing *game = play_edges("function on_update() if tick() == 2 then\n"
                               "print(find('giant').Hp.max, find('giant').Hp.now, find('mind').Hp.now) end end");
    run_ticks(game, 3);
    finish(game, "16.0\t10\t16\n");
}

TEST(a_pack_with_no_adjustments_goes_by_its_values) {
    playing *game = play_edges(
        "function on_start()\n"
        "print(spawn('plain', {Chain = {a = 5}}).Chain.c, now('hurt', 6), now('fixed', 6), now('half', 6)) end");
    tn_knowledge earlier = *game->knowledge;
    earlier.catalog.adjustments.count = 0;
    finish(play_pack_of(&earlier), "5.0\t4\t6\t5\n");
    finish(game, "5.0\t4\t10\t3\n");
}

TEST(an_edit_that_a_follower_cannot_take_changes_nothing) {
    playing *game = play_edges("function on_update() print(find('one').Hp.max) end");
    tn_editor *editor = editor_on(game);
    assert_int_equal(edit(game, editor, "set one Hp.max 21"), TN_OUT_OF_RANGE);
    assert_heard(&game->log, TN_OUT_OF_RANGE, "Hp.now must be at most 20, not 21");
    tn_editor_free(editor);
    run_ticks(game, 1);
    finish(game, "10.0\n10.0\n");
}

TEST(a_recorded_set_changes_only_its_own_field) {
    playing *game = play_edges("function on_update() print(find('one').Hp.max, find('one').Hp.now) end");
    tn_editor *editor = editor_on(game);
    assert_true(tn_replay_edit(editor, "set one Hp.max 12"));
    tn_editor_free(editor);
    run_ticks(game, 1);
    finish(game, "10.0\t10\n12.0\t10\n");
}

TEST(a_cycle_in_a_forged_pack_ends) {
    playing *game = play_edges("function on_start() print(spawn('plain', {Chain = {b = 5}}).Chain.b) end");
    const tn_catalog *catalog = &game->knowledge->catalog;
    tn_range fields = tn_shape_record_of(game->knowledge, tn_find_shape(game->knowledge, "Chain"))->fields;
    catalog->fields.items[fields.first + 2].default_field = catalog->fields.items[fields.first].name;
    finish(play_pack_of(game->knowledge), "5\n");
    end_game(game);
}

RUN_TESTS(SCRATCH_CASE(every_way_of_assigning_agrees),
          SCRATCH_CASE(bounds_do_not_bind_play_and_other_types_follow_nothing),
          SCRATCH_CASE(a_value_that_a_follower_cannot_hold_spawns_nothing),
          SCRATCH_CASE(what_play_changed_stays_until_it_is_level_again),
          SCRATCH_CASE(a_placement_can_give_a_field_its_default_back), SCRATCH_CASE(signals_follow),
          SCRATCH_CASE(a_state_changes_only_what_it_writes_on_an_aspect_that_the_agent_has),
          SCRATCH_CASE(a_pack_with_no_adjustments_goes_by_its_values),
          SCRATCH_CASE(an_edit_that_a_follower_cannot_take_changes_nothing),
          SCRATCH_CASE(a_recorded_set_changes_only_its_own_field), SCRATCH_CASE(a_cycle_in_a_forged_pack_ends))
