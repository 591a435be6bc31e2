// Each misuse gets a status and a diagnostic, and harms nothing.
#include "game.h"

typedef struct Stranger {
    int number;
} Stranger;
TN_DESCRIBE(Stranger, TN_ASPECT, TN_FIELD(Stranger, number, TN_INTEGER));

typedef struct WidePosition {
    float x, y;
} WidePosition;
TN_DESCRIBE_AS(WidePosition, "Position", TN_ASPECT, TN_FIELD(WidePosition, x, TN_NUMBER),
               TN_FIELD(WidePosition, y, TN_NUMBER));

#define MISDEED(name, ...)            \
    static void name(tn_step *step) { \
        __VA_ARGS__;                  \
    }
#define SCRIBBLE_ON(T)                                         \
    for (tn_batch batch = {0}; tn_next(step, &batch);) {       \
        void *values = tn_write(&batch, T);                    \
        memset(values, 0x55, (size_t)batch.count * sizeof(T)); \
    }

// The system reads Position and writes Velocity. The cast is a cart, and an entity of another world.
MISDEED(look_undeclared, (void)tn_look(step, game.cast[0], Health))
MISDEED(edit_a_read, (void)tn_edit(step, game.cast[0], Position))
MISDEED(write_a_read, SCRIBBLE_ON(Position))
MISDEED(write_undeclared, SCRIBBLE_ON(Label))
MISDEED(write_a_stranger, SCRIBBLE_ON(Stranger))
MISDEED(write_the_wrong_struct, SCRIBBLE_ON(WidePosition))
MISDEED(query_undeclared, (void)count_with(step, Health))
MISDEED(recall_undeclared, (void)tn_previous(step, game.cast[0], Position))
MISDEED(grant_undeclared, tn_grant(step, game.cast[0], Health, NULL))
MISDEED(look_at_a_stranger, (void)tn_look(step, game.cast[0], Stranger))
MISDEED(revoke_a_read, tn_revoke(step, game.cast[0], Position))
MISDEED(grant_a_signal, tn_grant(step, game.cast[0], Hit, NULL))
MISDEED(grant_abroad, tn_grant(step, game.cast[1], Velocity, NULL))
MISDEED(look_abroad, (void)tn_look(step, game.cast[1], Position))
MISDEED(score_undeclared, (void)tn_edit_resource(step, Score))
MISDEED(spawn_undeclared, tn_spawn(step, being(being_rock)))
MISDEED(destroy_undeclared, tn_destroy(step, game.cast[0]))
MISDEED(reparent_undeclared, tn_set_parent(step, game.cast[0], (tn_entity){0}))
MISDEED(publish_undeclared, tn_publish(step, Hit, NULL))
MISDEED(consume_undeclared, (void)tn_signals(step, Hit, &(int){0}))
MISDEED(emit_in_a_wave, tn_emit(step, Bell, NULL))
MISDEED(listen_in_a_wave, tn_listen(step, &(tn_listener_desc){0}))
MISDEED(make_text_in_a_wave, tn_make_text(step, "new"))
MISDEED(enter_no_scene, tn_change_scene(step, (tn_scene){99}))
MISDEED(give_up, tn_fail_step(step, TN_OUT_OF_RANGE, "100% lost"))

static const struct {
    void (*run)(tn_step *step);
    tn_status status;
    const char *words;
} misdeeds[] = {
    {look_undeclared, TN_UNDECLARED_ACCESS, "Rogue uses Health without declaring it; add it to `reads`"},
    {edit_a_read, TN_READ_ONLY, "Rogue writes Position"},
    {write_a_read, TN_READ_ONLY, "Rogue writes Position"},
    {write_undeclared, TN_UNDECLARED_ACCESS, "Label"},
    {write_a_stranger, TN_UNKNOWN_NAME, "Stranger"},
    {write_the_wrong_struct, TN_UNKNOWN_NAME, "WidePosition"},
    {query_undeclared, TN_UNDECLARED_ACCESS, "Health"},
    {recall_undeclared, TN_UNDECLARED_ACCESS, "`previous`"},
    {grant_undeclared, TN_UNDECLARED_ACCESS, "`writes`"},
    {look_at_a_stranger, TN_UNKNOWN_NAME, "Stranger"},
    {revoke_a_read, TN_READ_ONLY, "Position"},
    {grant_a_signal, TN_WRONG_KIND, "the signal Hit"},
    {grant_abroad, TN_FOREIGN_HANDLE, "not of the world 'game'"},
    {look_abroad, TN_FOREIGN_HANDLE, "not of the world 'game'"},
    {score_undeclared, TN_UNDECLARED_ACCESS, "Score"},
    {spawn_undeclared, TN_UNDECLARED_ACCESS, "`spawns`"},
    {destroy_undeclared, TN_UNDECLARED_ACCESS, "`destroys`"},
    {reparent_undeclared, TN_UNDECLARED_ACCESS, "`reparents`"},
    {publish_undeclared, TN_UNDECLARED_ACCESS, "`publishes`"},
    {consume_undeclared, TN_UNDECLARED_ACCESS, "`consumes`"},
    {emit_in_a_wave, TN_WRONG_PLACE, "only exclusive code"},
    {listen_in_a_wave, TN_WRONG_PLACE, "only exclusive code"},
    {enter_no_scene, TN_UNKNOWN_NAME, "scene"},
    {give_up, TN_OUT_OF_RANGE, "100% lost"},
};

// Each frame has the status, and the log hears of it once. Returns the hash.
static uint64_t play_rogue(tn_system_desc desc, tn_status status, const char *words) {
    set_up_again((tn_setup_desc){.threads = desc.parallel ? 2 : 1, .always_thread = true});
    ADD_WORLD(.name = "other");
    desc.name = "Rogue";
    desc.reads = (tn_types)TN_TYPES(Position);
    desc.writes = (tn_types)TN_TYPES(Velocity);
    desc.share_size = 40;
    tn_add_system(game.setup, &desc);
    start();
    game.cast[0] = spawn(being_cart);
    game.cast[1] = tn_spawn(tn_writer(game.runtime, "other"), being(being_cart));
    tn_spawn_with(game.writer, &(tn_spawn_desc){.being = being(being_cart), .count = 100});
    for (int i = 0; i < 2; i++) assert_int_equal(tn_single_step(game.runtime).status, status);
    if (status) assert_heard(&game.diagnostics, status, words);
    return tn_hash(game.runtime);
}

TEST(a_system_is_held_to_its_declaration) {
    uint64_t untouched = play_rogue((tn_system_desc){.run = do_nothing}, TN_OK, "");
    for (size_t i = 0; i < sizeof misdeeds / sizeof *misdeeds; i++) {
        for (int way = 0; way < 3; way++) {
            tn_system_desc desc = {.run = misdeeds[i].run, .parallel = way == 1, .ordered = way == 2};
            assert_int_equal(play_rogue(desc, misdeeds[i].status, misdeeds[i].words), untouched);
        }
    }
}

MISDEED(look_at_own_write, (void)tn_look(step, game.cast[0], Velocity))
MISDEED(draw_from_one_stream, (void)tn_random_of(step))
MISDEED(use_the_writer, (void)step; tn_destroy(game.writer, game.cast[0]))
MISDEED(write_unselected, SCRIBBLE_ON(Label))

TEST(some_things_are_wrong_only_in_some_places) {
    play_rogue((tn_system_desc){.run = make_text_in_a_wave}, TN_WRONG_PLACE, "only exclusive code");
    play_rogue((tn_system_desc){.run = make_text_in_a_wave, .parallel = true}, TN_WRONG_PLACE, "only exclusive code");
    play_rogue((tn_system_desc){.run = make_text_in_a_wave, .main_thread = true}, TN_OK, "");
    play_rogue((tn_system_desc){.run = look_at_own_write, .parallel = true}, TN_UNDECLARED_ACCESS,
               "only through its batch");
    play_rogue((tn_system_desc){.run = draw_from_one_stream, .parallel = true}, TN_WRONG_PLACE, "tn_random_for");
    play_rogue((tn_system_desc){.run = write_unselected, .exclusive = true}, TN_UNDECLARED_ACCESS, "does not select");
    set_up_again((tn_setup_desc){0});
    ADD_SYSTEM(.name = "Rogue", .run = use_the_writer);
    start();
    game.cast[0] = spawn(being_rock);
    assert_int_equal(tn_single_step(game.runtime).status, TN_WRONG_PLACE);
    assert_heard(&game.diagnostics, TN_WRONG_PLACE, "a writer during a tick");
    assert_true(tn_alive(game.writer, game.cast[0]));
}

static void keep_the_step(tn_step *step) {
    *(tn_step **)step->user = step;
    assert_int_equal(tn_tick(game.runtime, 1).status, TN_WRONG_PLACE);
    assert_heard(&game.diagnostics, TN_WRONG_PLACE, "between ticks");
    tn_runtime_free(game.runtime);
    assert_heard(&game.diagnostics, TN_WRONG_PLACE, "between ticks");
}

TEST(a_step_cannot_be_kept_nor_a_tick_nested) {
    tn_step *kept = NULL;
    ADD_SYSTEM(.name = "Keeper", .run = keep_the_step, .user = (void *)&kept, .writes = TN_TYPES(Position));
    start();
    tn_entity rock = spawn(being_rock);
    play(1);
    assert_null(tn_edit(kept, rock, Position));
    assert_heard(&game.diagnostics, TN_WRONG_PLACE, "cannot be kept");
    assert_false(tn_next(kept, &(tn_batch){0}));
    assert_heard(&game.diagnostics, TN_WRONG_PLACE, "cannot be kept");
}

TEST(a_reader_changes_nothing) {
    start();
    tn_entity rock = spawn(being_rock);
    tn_step *reader = (tn_step *)tn_reader(game.runtime, NULL);
    assert_int_equal(tn_destroy(reader, rock), TN_READ_ONLY);
    assert_heard(&game.diagnostics, TN_READ_ONLY, "through a reader");
    tn_query query = query_of((tn_query_desc){.with = TN_TYPES(Position)});
    for (tn_batch batch = {0}; tn_next_in(reader, &query, &batch);) {
        Position *at = tn_write(&batch, Position);
        for (int i = 0; i < batch.count; i++) at[i].x = 1;
    }
    assert_heard(&game.diagnostics, TN_READ_ONLY, "through a reader");
    assert_float_equal(tn_look(reader, rock, Position)->x, 0, 0);
}

TEST(stale_and_forged_handles_resolve_to_nothing) {
    start();
    tn_entity gone = spawn(being_rock);
    tn_destroy(game.writer, gone);
    assert_int_equal(tn_destroy(game.writer, gone), TN_STALE_HANDLE);
    assert_heard(&game.diagnostics, TN_STALE_HANDLE, "gone");
    tn_entity rock = spawn(being_rock);
    for (int bit = 0; bit < 64; bit++) {
        tn_entity forged = {rock.bits ^ (uint64_t)1 << bit};
        assert_null(tn_look(game.writer, forged, Position));
        assert_false(tn_alive(game.writer, forged) || tn_being_of(game.writer, forged).id);
        assert_int_not_equal(tn_destroy(game.writer, forged), TN_OK);
        game.diagnostics.count = 0;
    }
    tn_entity child = spawn(being_rock);
    tn_set_parent(game.writer, child, rock);
    assert_int_equal(tn_set_parent(game.writer, rock, child), TN_CYCLE);
    assert_heard(&game.diagnostics, TN_CYCLE, "its own ancestor");
    assert_int_equal(tn_spawn(game.writer, (tn_being){9999}).bits, 0);
    assert_heard(&game.diagnostics, TN_UNKNOWN_NAME, "being");
}

#define DECLARE(...) ADD_SYSTEM(.name = "Rogue", .run = do_nothing, __VA_ARGS__)

TEST(a_wrong_set_up_is_refused) {
    DECLARE(.world = "gaem");
    assert_refused(TN_UNKNOWN_NAME, "did you mean 'game'");
    DECLARE(.after = {"Nobody"});
    assert_refused(TN_UNKNOWN_NAME, "'Nobody'");
    DECLARE(.reads = TN_TYPES(Stranger));
    assert_refused(TN_UNKNOWN_NAME, "Stranger");
    DECLARE(.query.role = "Movr");
    assert_refused(TN_UNKNOWN_NAME, "'Mover'");
    DECLARE(.reads = TN_TYPES(WidePosition));
    assert_refused(TN_STRUCT_MISMATCH, "Position");
    DECLARE(.publishes = TN_TYPES(Bell));
    assert_refused(TN_WRONG_KIND, "only a signal");
    DECLARE(.parallel = true, .writes = TN_TYPES(Score));
    assert_refused(TN_WRONG_PLACE, "cannot write the resource Score");
    DECLARE(.parallel = true, .ordered = true);
    assert_refused(TN_BAD_ARGUMENT, "is parallel");
    for (int i = 0; i < 2; i++) DECLARE(.spawns = true);
    assert_refused(TN_DUPLICATE_NAME, "two systems");
    ADD_SYSTEM(.name = "Idle");
    assert_refused(TN_BAD_ARGUMENT, "a function to run");
    ADD_WORLD(.name = "view", .presentation = true);
    ADD_BRIDGE(.name = "Back", .from = "view");
    assert_refused(TN_WRONG_PLACE, "nothing may flow back");
    ADD_BEHAVIOUR(.being = "rock");
    assert_refused(TN_WRONG_ROLE, "does not claim Behaviour");
    set_up_again((tn_setup_desc){.scene = "yrad"});
    assert_refused(TN_UNKNOWN_NAME, "'yard'");
}

TEST(a_program_built_against_something_else_is_refused) {
    tn_setup_desc desc = {.knowledge = game.knowledge, .log = log_into(&game.diagnostics)};
    assert_null(tn_setup_new_(TN_VERSION_MAJOR, TN_VERSION_MINOR + 1, &desc));
    assert_heard(&game.diagnostics, TN_VERSION_MISMATCH, "was compiled for");
    desc.contract = &(tn_contract){.types = (const tn_type *[]){&WidePosition_type}, .type_count = 1};
    assert_null(tn_runtime_new(tn_setup_new(&desc)));
    assert_heard(&game.diagnostics, TN_STRUCT_MISMATCH, "Position");
    desc.contract = &(tn_contract){.beings = (const char *[]){"dodo"}, .being_count = 1};
    assert_null(tn_runtime_new(tn_setup_new(&desc)));
    assert_heard(&game.diagnostics, TN_UNKNOWN_NAME, "dodo");
}

RUN_TESTS(GAME_CASE(a_system_is_held_to_its_declaration), GAME_CASE(some_things_are_wrong_only_in_some_places),
          GAME_CASE(a_step_cannot_be_kept_nor_a_tick_nested), GAME_CASE(a_reader_changes_nothing),
          GAME_CASE(stale_and_forged_handles_resolve_to_nothing), GAME_CASE(a_wrong_set_up_is_refused),
          GAME_CASE(a_program_built_against_something_else_is_refused))
