// What is not state: an engine's handles in its structs, and presentation, through saves and reloads.
#include "engine.h"

typedef struct Gappy {
    float x;
    void *secret;
} Gappy;
TN_DESCRIBE(Gappy, TN_COMPONENT, TN_FIELD(Gappy, x, TN_NUMBER));

typedef struct Device {
    int32_t frames;
    void *context;
} Device;
typedef Device Later;
TN_DESCRIBE(Device, TN_RESOURCE, TN_FIELD(Device, frames, TN_INTEGER), TN_NOT_STATE(Device, context));
TN_DESCRIBE(Later, TN_EVENT, TN_FIELD(Later, frames, TN_INTEGER), TN_NOT_STATE(Later, context));

typedef struct Look {
    tn_entity of, next;
    tn_text caption;
    void *mesh;
} Look;
TN_DESCRIBE(Look, TN_COMPONENT, TN_FIELD(Look, of, TN_ENTITY), TN_FIELD(Look, next, TN_LINK),
            TN_FIELD(Look, caption, TN_TEXT), TN_NOT_STATE(Look, mesh));

typedef struct Garage {
    int remade, resets;
} Garage;
typedef Garage Gallery;
TN_DESCRIBE(Garage, TN_RESOURCE, TN_NO_FIELDS);
TN_DESCRIBE(Gallery, TN_RESOURCE, TN_NO_FIELDS);

static const tn_type *const types[] = {&Car_type, &Gappy_type, &Device_type, &Later_type, &Look_type};
static const tn_fit_desc program = {.types = types, .type_count = 5};
static char things[4];

static void reset(void *cache, void *user) {
    (void)user;
    ((Garage *)cache)->resets++;
}

static void make_body(void *cache, tn_entity entity, tn_shape shape, void *value, void *user) {
    (void)entity, (void)shape, (void)user;
    Car *car = value;
    ((Garage *)cache)->remade += !car->body;
    if (!car->body) car->body = &things[3];
}

static void count_look(void *cache, tn_entity entity, tn_shape shape, void *value, void *user) {
    (void)entity, (void)shape, (void)user;
    ((Gallery *)cache)->remade += !((Look *)value)->mesh;
}

static tn_entity counterpart;

static void show(tn_step *game, tn_step *view) {
    for (tn_batch batch = {0}; tn_next(game, &batch);) {
        counterpart = tn_counterpart_of(game, tn_entity_at(&batch, 0));
        tn_edit(view, counterpart, Look)->of = tn_entity_at(&batch, 0);
    }
}

static void add_view(tn_setup *setup, engine *game) {
    (void)game;
    tn_add_world(setup, &(tn_world_desc){.name = "view", .group = TN_POST_FRAME, .presentation = true});
    tn_add_cache(
        setup,
        &(tn_cache_desc){
            .type = &Gallery_type, .world = "view", .follows = TN_TYPES(Look), .reset = reset, .gained = count_look});
}

static void add_all(tn_setup *setup, engine *game) {
    add_view(setup, game);
    tn_add_cache(setup, &(tn_cache_desc){.type = &Garage_type, .follows = TN_TYPES(Car), .gained = make_body});
    tn_add_bridge(
        setup, &(tn_bridge_desc){
                   .name = "Show", .to = "view", .run = show, .query.with = TN_TYPES(Car), .grants = TN_TYPES(Look)});
}

static tn_entity spawn_car(engine *game) {
    tn_entity car = tn_spawn(game->world, (tn_being){0});
    tn_grant(game->world, car, Car, &(Car){.mass = 2, .body = &things[0], .wheels[1].shape = &things[1]});
    *tn_edit_resource(game->world, Device) = (Device){5, &things[2]};
    tn_tick(game->runtime, 1.0 / 60);
    return car;
}

static void reload_as(engine *game, tn_fit_desc desc) {
    tn_knowledge *old = game->knowledge;
    game->knowledge = fit_to(game, desc);
    assert_int_equal(tn_reload(&game->runtime, set_up_engine(game)), TN_OK);
    tn_knowledge_free(old);
    game->world = tn_writer(game->runtime, NULL);
}

TEST(a_load_has_a_cache_make_handles_again_and_leaves_those_of_resources) {
    engine *game = start_engine(program, add_all);
    tn_entity car = spawn_car(game);
    assert_int_equal(load_from(game, game), TN_OK);
    assert_ptr_equal(tn_look(game->world, car, Car)->body, &things[3]);
    assert_null(tn_look(game->world, car, Car)->wheels[1].shape);
    assert_int_equal(tn_resource(game->world, Garage)->remade, 1);
    assert_true(tn_resource(game->world, Device)->context == &things[2] &&
                tn_resource(game->world, Device)->frames == 5);
    end_engine(game);
}

TEST(what_a_save_or_a_load_leaves_out_unheard_is_a_warning) {
    engine *game = start_engine(program, NULL);
    tn_entity entity = tn_spawn(game->world, (tn_being){0});
    tn_grant(game->world, entity, Gappy, NULL);
    assert_int_equal(load_from(game, game), TN_OK);
    assert_silent(&game->log);
    tn_edit(game->world, entity, Gappy)->secret = things;
    assert_int_equal(load_from(game, game), TN_OK);
    assert_heard(&game->log, TN_NO_PLACE, "the struct Gappy has members that no field describes");
    spawn_car(game);
    assert_int_equal(load_from(game, game), TN_OK);
    assert_heard(&game->log, TN_NO_PLACE, "the members of Car that are not state now have their defaults");
    end_engine(game);
}

static void hear_later(tn_step *step, tn_entity self, const void *message) {
    (void)self;
    *(void **)step->user = ((const Later *)message)->context;
}

TEST(a_reload_keeps_the_bytes_that_no_field_describes) {
    engine *game = start_engine(program, add_all);
    tn_entity car = spawn_car(game);
    void *heard_context = NULL;
    tn_grant(game->world, car, Gappy, &(Gappy){1, things});
    tn_listen(game->world, &(tn_listener_desc){.event = tn_shape_of(game->knowledge, Later),
                                               .run = hear_later,
                                               .user = (void *)&heard_context});
    tn_post(game->world, Later, &(Later){1, &things[1]});
    uint64_t hash = tn_hash(game->runtime);
    reload_as(game, (tn_fit_desc){OF_TYPES(&Look_type, &Later_type, &Device_type, &Gappy_type, &Car_type)});
    assert_int_equal(tn_hash(game->runtime), hash);
    assert_ptr_equal(tn_look(game->world, car, Car)->body, &things[0]);
    assert_ptr_equal(tn_look(game->world, car, Car)->wheels[1].shape, &things[1]);
    assert_ptr_equal(tn_look(game->world, car, Gappy)->secret, things);
    assert_ptr_equal(tn_resource(game->world, Device)->context, &things[2]);
    assert_int_equal(tn_resource(game->world, Garage)->remade, 0);
    tn_tick(game->runtime, 1.0 / 60);
    assert_ptr_equal(heard_context, &things[1]);

    tn_type grown = Gappy_type;
    grown.size *= 2;
    reload_as(game, (tn_fit_desc){OF_TYPES(&Look_type, &Later_type, &Device_type, &grown, &Car_type)});
    assert_heard(&game->log, TN_NO_PLACE, "the struct Gappy has another layout now");
    end_engine(game);
}

typedef struct Aligned {
    _Alignas(64) float x;
    void *mesh, *voice;
    int32_t forgotten;
} Aligned;
TN_DESCRIBE(Aligned, TN_RESOURCE, TN_FIELD(Aligned, x, TN_NUMBER), TN_NOT_STATE(Aligned, mesh),
            TN_NOT_STATE(Aligned, voice));

TEST(a_member_does_not_pass_for_the_padding_of_an_aligned_struct) {
    engine *game = start_engine((tn_fit_desc){OF_TYPES(&Aligned_type)}, NULL);
    tn_edit_resource(game->world, Aligned)->mesh = things;
    assert_int_equal(load_from(game, game), TN_OK);
    assert_silent(&game->log);
    tn_edit_resource(game->world, Aligned)->forgotten = 1;
    assert_int_equal(load_from(game, game), TN_OK);
    assert_heard(&game->log, TN_NO_PLACE, "the struct Aligned has members that no field describes");
    end_engine(game);
}

TEST(a_reload_gives_no_handle_to_the_member_that_took_its_place) {
    engine *game = start_engine((tn_fit_desc){OF_TYPES(&Aligned_type)}, NULL);
    tn_edit_resource(game->world, Aligned)->mesh = things;
    tn_field fields[] = {Aligned_fields_[0], Aligned_fields_[2], Aligned_fields_[1], TN_NO_FIELDS};
    tn_type changed = Aligned_type;
    changed.fields = fields;
    reload_as(game, (tn_fit_desc){OF_TYPES(&changed)});
    assert_ptr_equal(tn_resource(game->world, Aligned)->mesh, things);
    fields[1].name = "mesh";
    fields[2].name = "voice";
    reload_as(game, (tn_fit_desc){OF_TYPES(&changed)});
    assert_heard(&game->log, TN_NO_PLACE, "the struct Aligned has another layout now");
    assert_true(!tn_resource(game->world, Aligned)->mesh && !tn_resource(game->world, Aligned)->voice);
    end_engine(game);
}

TEST(a_reload_keeps_presentation_with_its_handles) {
    engine *game = start_engine(program, add_all);
    tn_entity car = spawn_car(game);
    tn_entity shown = counterpart;
    tn_step *view = tn_writer(game->runtime, "view");
    tn_entity spark = tn_spawn(view, (tn_being){0});
    tn_entity hidden = tn_spawn(view, (tn_being){0});
    tn_grant(view, spark, Look, &(Look){.next = shown, .caption = tn_make_text(view, "pop"), .mesh = &things[1]});
    tn_edit(view, shown, Look)->mesh = &things[0];
    tn_set_parent(view, hidden, spark);
    tn_set_enabled(view, hidden, false);
    void *heard_context = NULL;
    tn_listen(view, &(tn_listener_desc){.event = tn_shape_of(game->knowledge, Later),
                                        .run = hear_later,
                                        .user = (void *)&heard_context});

    reload_as(game, program);
    view = tn_writer(game->runtime, "view");
    assert_true(tn_same(counterpart, shown) && tn_same(tn_look(view, shown, Look)->of, car));
    assert_true(tn_look(view, shown, Look)->mesh == &things[0] && tn_look(view, spark, Look)->mesh == &things[1]);
    assert_string_equal(tn_text_of(view, tn_look(view, spark, Look)->caption), "pop");
    assert_int_equal(tn_linked(view, shown, Look, next, NULL, 0), 1);
    assert_true(tn_same(tn_parent_of(view, hidden), spark) && !tn_enabled(view, hidden));
    assert_true(tn_resource(view, Gallery)->resets == 1 && tn_resource(view, Gallery)->remade == 0);
    tn_emit(view, Later, &(Later){1, things});
    assert_ptr_equal(heard_context, things);

    game->add_parts = add_view;
    reload_as(game, program);
    view = tn_writer(game->runtime, "view");
    assert_true(!tn_alive(view, shown) && tn_alive(view, spark));
    end_engine(game);
}

static tn_setup *set_up_with(const tn_knowledge *knowledge, ledger *account) {
    tn_setup *setup = tn_setup_new(
        &(tn_setup_desc){.knowledge = knowledge, .allocator = allocator_with(account), .log = tn_log_nowhere()});
    add_all(setup, NULL);
    return setup;
}

TEST(a_reload_that_runs_out_of_memory_loses_no_handle) {
    engine *game = calloc(1, sizeof *game);
    ledger account = {0};
    game->knowledge = fit_to(game, program);
    game->runtime = tn_runtime_new(set_up_with(game->knowledge, &account));
    game->world = tn_writer(game->runtime, NULL);
    tn_entity car = spawn_car(game);
    tn_entity shown = counterpart;
    tn_edit(tn_writer(game->runtime, "view"), shown, Look)->mesh = things;
    bool has_met_failure = true;
    for (long nth = 1; has_met_failure; nth++) {
        tn_setup *setup = set_up_with(game->knowledge, &account);
        account.fail_at = account.allocations + nth;
        tn_status status = tn_reload(&game->runtime, setup);
        has_met_failure = account.allocations >= account.fail_at;
        account.fail_at = 0;
        assert_true(status == TN_OK || (has_met_failure && status == TN_OUT_OF_MEMORY));
        assert_ptr_equal(tn_look(tn_reader(game->runtime, NULL), car, Car)->wheels[1].shape, &things[1]);
        assert_ptr_equal(tn_look(tn_reader(game->runtime, "view"), shown, Look)->mesh, things);
    }
    end_engine(game);
    assert_int_equal(account.live_bytes, 0);
}

RUN_TESTS(CASE(a_member_does_not_pass_for_the_padding_of_an_aligned_struct),
          CASE(a_reload_gives_no_handle_to_the_member_that_took_its_place),
          CASE(a_reload_that_runs_out_of_memory_loses_no_handle),
          CASE(a_load_has_a_cache_make_handles_again_and_leaves_those_of_resources),
          CASE(what_a_save_or_a_load_leaves_out_unheard_is_a_warning),
          CASE(a_reload_keeps_the_bytes_that_no_field_describes), CASE(a_reload_keeps_presentation_with_its_handles))
