// A game that C declares, alone and under content.
#include "engine.h"

#include <tenet/bake.h>

#include <math.h>

typedef struct Health {
    int16_t max, now;
    int32_t handle;
} Health;
static const Health usual_health = {10, 9, -1};
TN_DESCRIBE_WITH(Health, TN_ASPECT, (.defaults = &usual_health), TN_FIELD(Health, max, TN_INTEGER),
                 TN_FIELD(Health, now, TN_INTEGER), TN_NOT_STATE(Health, handle));

typedef struct Loot {
    tn_text cry;
    tn_being drop;
} Loot;
TN_DESCRIBE_WITH(Loot, TN_ASPECT, (.is_sparse = true), TN_FIELD(Loot, cry, TN_TEXT),
                 TN_FIELD_WITH(Loot, drop, TN_REF, "Prize", NULL));

typedef struct Trail {
    int32_t marks;
} Trail;
static const Trail first_trail = {7};
TN_DESCRIBE_WITH(Trail, TN_COMPONENT, (.defaults = &first_trail), TN_FIELD(Trail, marks, TN_INTEGER));

static const tn_type *const types[] = {&Health_type, &Loot_type, &Trail_type, &Car_type};
static const tn_concept_desc concepts[] = {{.name = "Prize"}, {"Fighter", TN_TYPES(Health, Trail)}};
static char cart_body;
static const tn_being_desc beings[] = {
    {"troll", .prototype = "goblin", .behaviours = {"doubles", "adds"}, .values = {TN_FIELD_VALUE(Health, max, 50)}},
    {"goblin", .concepts = {"Fighter"}, .behaviours = {"adds"},
     .values = {TN_FIELD_VALUE(Health, now, 3), TN_TEXT_VALUE(Loot, cry, "Ow"), TN_TEXT_VALUE(Loot, drop, "coin")}},
    {"coin", .concepts = {"Prize"}},
    {"adds", .concepts = {"Behaviour"}},
    {"doubles", .concepts = {"Behaviour"}},
    {"cart", .values = {TN_VALUE(Car, .odometer = UINT64_MAX, .mode = WALK | RUN, .era = INT64_MAX, .plate = "A",
                                 .turn = {{1}, {0, 2}}, .crew = {"", "Al"}, .body = &cart_body)}},
};
static const char *const actions[] = {"jump"}, *const axes[] = {"turn", "lean"};
static const tn_fit_desc program = {.types = types,
                                    .type_count = 4,
                                    .concepts = concepts,
                                    .concept_count = 2,
                                    .beings = beings,
                                    .being_count = 6,
                                    .actions = actions,
                                    .action_count = 1,
                                    .axes = axes,
                                    .axis_count = 2};

static void add_one(tn_step *step, tn_entity self) {
    tn_edit(step, self, Trail)->marks += tn_held(step, 0, tn_find_action(step->knowledge, "jump"));
}

static void double_it(tn_step *step, tn_entity self) {
    tn_edit(step, self, Trail)->marks *= 2;
}

static void add_behaviours(tn_setup *setup, engine *game) {
    (void)game;
    tn_add_behaviour(setup, &(tn_behaviour_desc){.being = "adds", .on_update = add_one});
    tn_add_behaviour(setup, &(tn_behaviour_desc){.being = "doubles", .on_update = double_it});
}

static void check_the_troll(tn_knowledge *knowledge, const char *name, int max) {
    engine *game = calloc(1, sizeof *game);
    *game = (engine){.knowledge = knowledge, .add_parts = add_behaviours};
    game->runtime = tn_runtime_new(set_up_engine(game));
    assert_silent(&game->log);
    tn_step *world = tn_writer(game->runtime, NULL);
    tn_entity troll = tn_spawn(world, tn_find_being(knowledge, name));
    assert_memory_equal(tn_look(world, troll, Health), (&(Health){(int16_t)max, 3, -1}), sizeof(Health));
    assert_string_equal(tn_text_of(world, tn_look(world, troll, Loot)->cry), "Ow");
    assert_string_equal(tn_being_name(knowledge, tn_look(world, troll, Loot)->drop), "coin");
    assert_true(tn_claims(knowledge, tn_being_of(world, troll), tn_find_concept(knowledge, "Fighter")));
    assert_true(tn_describe_shape(knowledge, tn_shape_of(knowledge, Loot)).is_sparse);
    assert_int_equal(tn_aspects_of(knowledge, tn_being_of(world, troll), NULL, 0), 3); // with Script
    assert_string_equal(tn_concept_name(knowledge, tn_find_concept(knowledge, "Prize")), "Prize");
    assert_int_equal(tn_push_action(game->runtime, 0, tn_find_action(knowledge, "jump"), true), TN_OK);
    assert_int_equal(tn_push_axis(game->runtime, 0, tn_find_axis(knowledge, "lean"), 1), TN_OK);
    tn_tick(game->runtime, 1.0 / 60);
    assert_int_equal(tn_look(world, troll, Trail)->marks, 7 * 2 + 1);
    const Car *cart = tn_being_aspect(knowledge, tn_find_being(knowledge, "cart"), tn_shape_of(knowledge, Car));
    assert_true(cart->odometer == UINT64_MAX && cart->mode == (WALK | RUN) && cart->era == INT64_MAX &&
                cart->turn[1][1] == 2);
    assert_true(cart->wheels[1].radius == 0 && strcmp(cart->crew[1], "Al") == 0);
    end_engine(game);
}

TEST(c_alone_declares_a_game) {
    check_the_troll(tn_fit_knowledge(&program), "troll", 50);
}

static tn_knowledge *bake_over_program(const char *content, tn_log log, tn_allocator allocator) {
    put_scratch_file("game/tenet.yaml", "name: game\nformat: 2\nrequires: [program]\ninput: {jump: [Space]}\n");
    put_scratch_file("game/content/a.yaml", content);
    return tn_bake(&(tn_bake_desc){.paths = (const char *[]){"game"},
                                   .path_count = 1,
                                   .program = &program,
                                   .log = log,
                                   .allocator = allocator,
                                   .keep_sources = true});
}

static const char king[] =
    "beings:\n  king: {$prototype: troll, Health: {max: {$scale: 3}}}\n"
    "  van: {Car: {odometer: {$add: 5}, mode: RUN, turn: [[1, 2]], wheels: [{radius: 3}], plate: van}}\n";

TEST(content_builds_on_what_c_declares) {
    tn_knowledge *knowledge = bake_over_program(king, tn_log_to(stderr), (tn_allocator){0});
    assert_non_null(knowledge);
    const Car *van = tn_being_aspect(knowledge, tn_find_being(knowledge, "van"), tn_shape_of(knowledge, Car));
    assert_true(van->odometer == 5 && van->mode == RUN && van->turn[0][1] == 2 && van->turn[1][0] == 0);
    assert_true(van->wheels[0].radius == 3 && van->wheels[1].radius == 0.5 && van->spare.radius == 0.5);
    assert_string_equal(van->plate, "van");
    const Car *cart = tn_being_aspect(knowledge, tn_find_being(knowledge, "cart"), tn_shape_of(knowledge, Car));
    assert_true(cart->body == &cart_body && !van->body);
    check_the_troll(knowledge, "king", 150);
}

TEST(content_is_held_to_the_widths_of_c) {
    static const char *const mistakes[][2] = {
        {"Health: {max: 32768}", "it runs from -32768 to 32767"},
        {"Car: {paint: -1}", "it runs from 0 to 65535"},
        {"Car: {odometer: {$add: -1}}", "overflows Car.odometer"},
        {"Car: {odometer: 18446744073709551616}", "to 18446744073709551615"},
        {"Car: {plate: sixsix}", "has room for 5 bytes"},
        {"Car: {mode: RUM}", "did you mean 'RUN'"},
        {"Car: {mode_byte: 256}", "takes one of IDLE"},
        {"Car: {turn: [[1, 2, 3]]}", "has a capacity of 2"},
        {"Car: {turn: {$append: [[1, 2]]}}", "a list that can grow"},
        {"Loot: {drop: troll}", "Prize"},
    };
    heard *log = calloc(1, sizeof *log);
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        char content[200];
        (void)snprintf(content, sizeof content, "beings:\n  odd: {%s}\n", mistakes[i][0]);
        assert_null(bake_over_program(content, log_into(log), (tn_allocator){0}));
        assert_int_equal(log->items[0].line, 2);
        assert_heard(log, log->items[0].status, mistakes[i][1]);
    }
    free(log);
}

TEST(a_written_package_stands_for_the_program_and_its_pack_is_fitted_again) {
    tn_knowledge_free(bake_over_program(king, tn_log_to(stderr), (tn_allocator){0}));
    assert_int_equal(tn_write_program_package(&program, "made/program"), TN_OK);
    heard *log = calloc(1, sizeof *log);
    tn_knowledge *baked = tn_bake(
        &(tn_bake_desc){.paths = (const char *[]){"game", "made/program"}, .path_count = 2, .log = log_into(log)});
    assert_silent(log);
    assert_int_equal(tn_write_pack(baked, "a.pack", log_into(log)), TN_OK);
    tn_fit_desc desc = program;
    tn_knowledge *loaded = tn_load_pack(&(tn_pack_desc){.path = "a.pack"});
    desc.base = loaded;
    check_the_troll(tn_fit_knowledge(&desc), "king", 150);

    desc.beings = &(tn_being_desc){"prince", .prototype = "king", .values = {TN_FIELD_VALUE(Health, max, 20)}};
    desc.being_count = 1;
    check_the_troll(tn_fit_knowledge(&desc), "prince", 20);
    tn_knowledge_free(loaded);
    tn_knowledge_free(baked);
    free(log);
}

TEST(a_value_that_content_cannot_hold_is_named_before_a_package_is_written) {
    heard *log = calloc(1, sizeof *log);
    tn_type endless = Car_type;
    endless.defaults = &(Car){.turn[1][0] = INFINITY};
    tn_fit_desc desc = {OF_TYPES(&endless), .log = log_into(log)};
    assert_int_equal(tn_write_program_package(&desc, "program"), TN_STRUCT_MISMATCH);
    assert_heard(log, TN_STRUCT_MISMATCH, "the default gives Car.turn a number that is not finite");
    endless.defaults = NULL;
    desc.beings = &(tn_being_desc){"odd", .values = {TN_VALUE(Car, .crew = {{'f', 'u', 'l', 'l'}})}};
    desc.being_count = 1;
    assert_int_equal(tn_write_program_package(&desc, "program"), TN_STRUCT_MISMATCH);
    assert_heard(log, TN_STRUCT_MISMATCH, "odd gives Car.crew a text with no room for its zero");
    free(log);
}

TEST(a_game_with_no_content_may_ask_for_a_format) {
    engine *game = calloc(1, sizeof *game);
    for (int format = 0; format <= 2; format++) {
        tn_knowledge *knowledge = fit_to(game, (tn_fit_desc){.format = format});
        assert_int_equal(tn_describe_game(knowledge).format, format ? format : 1);
        tn_knowledge_free(knowledge);
    }
    assert_null(fit_to(game, (tn_fit_desc){.format = 3}));
    assert_heard(&game->log, TN_BAD_ARGUMENT, "format 3, and the newest is 2");
    free(game);
}

static void assert_being_refused(tn_being_desc odd, tn_status status, const char *words) {
    engine *game = calloc(1, sizeof *game);
    tn_fit_desc desc = program;
    desc.beings = (tn_being_desc[]){odd, {"coin", .concepts = {"Prize"}}, {"heir", .prototype = "odd"}};
    desc.being_count = odd.prototype ? 3 : 2;
    assert_null(fit_to(game, desc));
    assert_heard(&game->log, status, words);
    free(game);
}

#define REFUSED(status, words, ...) assert_being_refused((tn_being_desc){"odd", __VA_ARGS__}, status, words)

TEST(a_mistake_in_a_being_is_named) {
    REFUSED(TN_UNKNOWN_NAME, "odd names 'coim', which is no being; did you mean 'coin'", .prototype = "coim");
    REFUSED(TN_CYCLE, "is among its own prototypes", .prototype = "heir");
    REFUSED(TN_UNKNOWN_NAME, "odd claims 'Hero', which is no concept", .concepts = {"Hero"});
    REFUSED(TN_WRONG_ROLE, "odd names coin, which does not claim Behaviour", .behaviours = {"coin"});
    REFUSED(TN_WRONG_ROLE, "odd names odd, which does not claim Prize", .values = {TN_TEXT_VALUE(Loot, drop, "odd")});
    REFUSED(TN_WRONG_TYPE, "odd gives a text to Health.max", .values = {TN_TEXT_VALUE(Health, max, "9")});
    REFUSED(TN_WRONG_KIND, "odd has the component Trail", .values = {TN_VALUE(Trail, 1)});
    REFUSED(TN_UNKNOWN_NAME, "odd has Wheel, which is not among `types`", .values = {{.type = &Wheel_type}});
    REFUSED(TN_UNKNOWN_FIELD, "Health has no field 'handle'", .values = {TN_FIELD_VALUE(Health, handle, 1)});
    REFUSED(TN_STRUCT_MISMATCH, "Loot.cry is given an id", .values = {TN_VALUE(Loot, .cry = {5})});
    assert_being_refused((tn_being_desc){.name = "coin"}, TN_DUPLICATE_NAME, "the being coin is declared twice");
    assert_being_refused((tn_being_desc){.name = ""}, TN_BAD_ARGUMENT, "a name for each");
}

TEST(every_allocation_of_a_declaration_may_fail) {
    tn_knowledge *knowledge = NULL;
    for (long fail_at = 1; !knowledge; fail_at++) {
        ledger account = {.fail_at = fail_at};
        tn_fit_desc desc = program;
        desc.allocator = allocator_with(&account);
        desc.log = tn_log_nowhere();
        knowledge = tn_fit_knowledge(&desc);
        assert_int_equal(knowledge != NULL, account.allocations < fail_at);
        tn_knowledge_free(knowledge);
        assert_int_equal(account.live_bytes, 0);
    }
}

RUN_TESTS(CASE(a_game_with_no_content_may_ask_for_a_format),
          SCRATCH_CASE(a_value_that_content_cannot_hold_is_named_before_a_package_is_written),
          CASE(c_alone_declares_a_game), SCRATCH_CASE(content_builds_on_what_c_declares),
          SCRATCH_CASE(content_is_held_to_the_widths_of_c),
          SCRATCH_CASE(a_written_package_stands_for_the_program_and_its_pack_is_fitted_again),
          CASE(a_mistake_in_a_being_is_named), CASE(every_allocation_of_a_declaration_may_fail))
