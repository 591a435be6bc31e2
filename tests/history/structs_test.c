// An engine's own structs are hashed, saved, migrated and dumped by their true values.
#include "engine.h"

#define DESCRIBED_AS(shape_name, T, ...)        \
    (&(const tn_type){.name = (shape_name),     \
                      .kind = TN_COMPONENT,     \
                      .size = sizeof(T),        \
                      .alignment = _Alignof(T), \
                      .fields = (const tn_field[]){__VA_ARGS__, TN_NO_FIELDS}})

enum { END_OF_MODE = offsetof(Car, mode) + sizeof(Mode) }; // where the only padding starts

static engine *start_with_car(tn_entity *car) {
    engine *game = start_engine((tn_fit_desc){OF_TYPES(&Car_type)}, NULL);
    Car value = odd_car();
    *car = tn_spawn(game->world, (tn_being){0});
    value.seats[1] = tn_spawn(game->world, (tn_being){0});
    value.seats[2] = *car;
    tn_grant(game->world, *car, Car, &value);
    return game;
}

TEST(a_dump_has_true_values) {
    tn_entity car;
    engine *game = start_with_car(&car);
    gathered dump = {0};
    assert_int_equal(tn_dump(game->runtime, output_into(&dump)), TN_OK);
    assert_contains(dump.text, "{\"mass\": 0.1, \"gear\": -128, \"mode_byte\": 12, \"tilt\": -300, \"paint\": 65535, "
                               "\"plate\": \"AB-12\", \"seed\": 4000000000, \"mode\": \"RUN\", "
                               "\"odometer\": 18446744073709551615, \"era\": \"past\", \"seats\": [null, ");
    assert_contains(dump.text,
                    "\"turn\": [[1, 2], [3, 4]], \"crew\": [\"full\", \"Al\"], \"spare\": {\"radius\": 0.25}, "
                    "\"wheels\": [{\"radius\": 1}, {\"radius\": 2}]}");
    free(dump.text);
    end_engine(game);
}

TEST(the_hash_sees_each_byte_that_is_state_and_no_other) {
    tn_entity entity;
    engine *game = start_with_car(&entity);
    Car *car = tn_edit(game->world, entity, Car);
    Car unseen = {0};
    void *handles[] = {&unseen.body, &unseen.spare.shape, &unseen.wheels[0].shape, &unseen.wheels[1].shape};
    for (size_t i = 0; i < 4; i++) memset(handles[i], 1, sizeof(void *));
    memset((char *)&unseen + END_OF_MODE, 1, offsetof(Car, odometer) - END_OF_MODE);
    unseen.crew[1][3] = 1; // after the zero
    uint64_t hash = tn_hash(game->runtime);
    for (size_t at = 0; at < sizeof *car; at++) {
        ((uint8_t *)car)[at] ^= 0x10;
        if ((tn_hash(game->runtime) == hash) != ((const char *)&unseen)[at]) fail_msg("byte %zu", at);
        ((uint8_t *)car)[at] ^= 0x10;
    }
    end_engine(game);
}

TEST(a_save_brings_back_each_member) {
    tn_entity car;
    engine *saved = start_with_car(&car);
    engine *game = start_engine((tn_fit_desc){OF_TYPES(&Car_type)}, NULL);
    assert_int_equal(load_from(game, saved), TN_OK);
    assert_heard(&game->log, TN_NO_PLACE, "no cache follows it");
    Car loaded = *tn_look(game->world, car, Car);
    const Car *was = tn_look(saved->world, car, Car);
    assert_memory_equal(&loaded, was, END_OF_MODE);
    assert_memory_equal(&loaded.odometer, &was->odometer, sizeof loaded - offsetof(Car, odometer));
    assert_int_equal(tn_hash(game->runtime), tn_hash(saved->runtime));
    end_engine(game);
    end_engine(saved);
}

TEST(a_link_in_an_array_is_cleared_where_it_lies) {
    tn_entity car;
    engine *game = start_with_car(&car);
    tn_destroy(game->world, tn_look(game->world, car, Car)->seats[1]);
    tn_tick(game->runtime, 1.0 / 60);
    const tn_entity *seats = tn_look(game->world, car, Car)->seats;
    assert_true(!seats[0].bits && !seats[1].bits && tn_same(seats[2], car));
    end_engine(game);
}

typedef struct Old {
    uint8_t small;
    int32_t count;
    uint32_t mode;
    float weight;
    char name[8];
    int16_t row[2];
    Mode unnumbered;
} Old;

typedef struct New {
    int16_t row[3];
    char name[5];
    double weight;
    uint8_t mode, count;
    int64_t small;
    Mode unnumbered;
} New;

typedef uint8_t Renumbered;
TN_DESCRIBE_ENUM(Renumbered, TN_ENUMERATOR_AS("RUN", 200), TN_ENUMERATOR_AS("IDLE", 1));

// Loads an Old into a game that has a New. With `words`, that must fail so.
static New migrate(Old old, const char *words) {
    const tn_type *before =
        DESCRIBED_AS("Thing", Old, TN_FIELD(Old, small, TN_INTEGER), TN_FIELD(Old, count, TN_INTEGER),
                     TN_FIELD_WITH(Old, mode, TN_WORD, NULL, &Mode_type), TN_FIELD(Old, weight, TN_NUMBER),
                     TN_FIELD(Old, name, TN_TEXT), TN_ARRAY_FIELD(Old, row, TN_INTEGER, NULL),
                     TN_FIELD_WITH(Old, unnumbered, TN_WORD, "IDLE|WALK|RUN", NULL));
    const tn_type *after =
        DESCRIBED_AS("Thing", New, TN_FIELD(New, small, TN_INTEGER), TN_FIELD(New, count, TN_INTEGER),
                     TN_FIELD_WITH(New, mode, TN_WORD, NULL, &Renumbered_type), TN_FIELD(New, weight, TN_NUMBER),
                     TN_FIELD(New, name, TN_TEXT), TN_ARRAY_FIELD(New, row, TN_INTEGER, NULL),
                     TN_FIELD_WITH(New, unnumbered, TN_WORD, "IDLE|WALK|RUN", NULL));
    engine *saved = start_engine((tn_fit_desc){OF_TYPES(before)}, NULL);
    engine *game = start_engine((tn_fit_desc){OF_TYPES(after)}, NULL);
    tn_entity thing = tn_spawn(saved->world, (tn_being){0});
    tn_grant_by_shape(saved->world, thing, tn_find_shape(saved->knowledge, "Thing"), &old);
    assert_int_equal(load_from(game, saved), words ? TN_NO_PLACE : TN_OK);
    if (words) assert_heard(&game->log, TN_NO_PLACE, words);
    New now =
        words ? (New){0} : *(const New *)tn_look_by_shape(game->world, thing, tn_find_shape(game->knowledge, "Thing"));
    end_engine(game);
    end_engine(saved);
    return now;
}

TEST(a_save_is_migrated_by_value_and_by_name) {
    New now = migrate((Old){255, 255, RUN, 0.5F, "four", {-1, 2}, RUN}, NULL);
    assert_true(now.small == 255 && now.count == 255 && now.mode == 200 && now.weight == 0.5);
    assert_true(now.row[0] == -1 && now.row[1] == 2 && now.row[2] == 0 && now.unnumbered == RUN);
    assert_string_equal(now.name, "four");
    migrate((Old){.count = 256}, "Thing.count was saved with a value that is too large");
    migrate((Old){.count = -1}, "Thing.count");
    migrate((Old){.name = "fiver"}, "Thing.name was saved with a value that is too large");
    migrate((Old){.mode = WALK}, "Thing.mode was saved as 'WALK'");
    migrate((Old){.mode = 300}, "Thing.mode was saved as '#300'");
}

typedef struct Rows {
    float four[4], eight[8], two[2];
    double precise[4];
} Rows;

// Loads a member of Rows, by the name "w", into a game that has another by that name.
static Rows migrate_row(tn_field before, tn_field after, const char *words) {
    before.name = after.name = "w";
    engine *saved = start_engine((tn_fit_desc){OF_TYPES(DESCRIBED_AS("Rows", Rows, before))}, NULL);
    engine *game = start_engine((tn_fit_desc){OF_TYPES(DESCRIBED_AS("Rows", Rows, after))}, NULL);
    tn_entity thing = tn_spawn(saved->world, (tn_being){0});
    tn_shape shape = tn_find_shape(saved->knowledge, "Rows");
    tn_grant_by_shape(saved->world, thing, shape, &(Rows){.four = {1, 2, 3, 4}, .precise = {5, 6, 7, 8}});
    assert_int_equal(load_from(game, saved), words ? TN_NO_PLACE : TN_OK);
    saved->log.count = 0; // the other members are left out
    if (words) assert_heard(&game->log, TN_NO_PLACE, words);
    Rows now = words ? (Rows){0} : *(const Rows *)tn_look_by_shape(game->world, thing, shape);
    end_engine(game);
    end_engine(saved);
    return now;
}

TEST(a_vector_and_an_array_load_into_each_other) {
    const tn_field four = TN_FIELD(Rows, four, TN_VECTOR);
    const tn_field eight = TN_ARRAY_FIELD(Rows, eight, TN_NUMBER, NULL);
    const tn_field precise = TN_ARRAY_FIELD(Rows, precise, TN_NUMBER, NULL);
    Rows now = migrate_row(four, eight, NULL);
    assert_true(now.eight[0] == 1 && now.eight[3] == 4 && now.eight[4] == 0);
    now = migrate_row(four, precise, NULL);
    assert_true(now.precise[0] == 1 && now.precise[3] == 4);
    now = migrate_row(precise, four, NULL);
    assert_true(now.four[0] == 5 && now.four[3] == 8 && now.eight[0] == 0);
    migrate_row(eight, four, "Rows.w was saved with more items than its capacity of 4");
    migrate_row(four, (tn_field)TN_ARRAY_FIELD(Rows, two, TN_NUMBER, NULL), "more items than its capacity of 2");
}

typedef uint64_t Flags;
TN_DESCRIBE_ENUM(Flags, TN_ENUMERATOR_AS("one", 1), TN_ENUMERATOR_AS("all", -1));
typedef struct Qualified {
    Flags flags;
    volatile uint32_t shared;
    _Atomic unsigned counter;
    unsigned char name[6];
    const uint8_t level;
    char mode;
} Qualified;
TN_DESCRIBE(Qualified, TN_COMPONENT, TN_FIELD_WITH(Qualified, flags, TN_WORD, NULL, &Flags_type),
            TN_FIELD(Qualified, shared, TN_INTEGER), TN_FIELD(Qualified, counter, TN_INTEGER),
            TN_FIELD(Qualified, name, TN_TEXT), TN_FIELD(Qualified, level, TN_INTEGER),
            TN_FIELD_WITH(Qualified, mode, TN_WORD, NULL, &Mode_type));

TEST(a_member_keeps_its_sign_whatever_its_qualifiers_and_its_words) {
    static const Qualified value = {UINT64_C(1) << 63, 4000000000U, 4000000001U, "abc", 200, (char)-3};
    engine *game = start_engine((tn_fit_desc){OF_TYPES(&Qualified_type)}, NULL);
    tn_grant(game->world, tn_spawn(game->world, (tn_being){0}), Qualified, &value);
    assert_int_equal(load_from(game, game), TN_OK);
    gathered dump = {0};
    assert_int_equal(tn_dump(game->runtime, output_into(&dump)), TN_OK);
    assert_contains(dump.text, "{\"flags\": 9223372036854775808, \"shared\": 4000000000, \"counter\": 4000000001, "
                               "\"name\": \"abc\", \"level\": 200, \"mode\": -3}");
    free(dump.text);
    end_engine(game);
}

// ---- Alignment ----

typedef struct Wide {
    _Alignas(64) float lanes[16];
} Wide;
typedef Wide Loose, Global, Ping, Note;
TN_DESCRIBE(Wide, TN_ASPECT, TN_ARRAY_FIELD(Wide, lanes, TN_NUMBER, NULL));
TN_DESCRIBE_WITH(Loose, TN_ASPECT, (.is_sparse = true), TN_ARRAY_FIELD(Loose, lanes, TN_NUMBER, NULL));
TN_DESCRIBE(Global, TN_RESOURCE, TN_ARRAY_FIELD(Global, lanes, TN_NUMBER, NULL));
TN_DESCRIBE(Ping, TN_SIGNAL, TN_ARRAY_FIELD(Ping, lanes, TN_NUMBER, NULL));
TN_DESCRIBE(Note, TN_EVENT, TN_ARRAY_FIELD(Note, lanes, TN_NUMBER, NULL));
typedef struct Tiny {
    tn_list wides;
} Tiny;
TN_DESCRIBE(Tiny, TN_RESOURCE, TN_FIELD_WITH(Tiny, wides, TN_LIST, NULL, &Wide_type));

static int aligned_pointers;

static void see(const void *pointer) {
    assert_non_null(pointer);
    assert_int_equal((uintptr_t)pointer % 64, 0);
    aligned_pointers++;
}

static void send_wides(tn_step *step) {
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        see(tn_read(&batch, Wide));
        see(tn_read(&batch, Loose));
        if (step->tick > 1) see(tn_previous(step, tn_entity_at(&batch, 0), Wide));
        if (step->tick > 1) see(tn_previous(step, tn_entity_at(&batch, 0), Loose));
        tn_publish(step, Ping, &(Ping){{1}});
        tn_post(step, Note, &(Note){{2}});
    }
    tn_entity newborn = tn_spawn(step, tn_find_being(step->knowledge, "wide"));
    see(tn_look(step, newborn, Wide));
    see(tn_look(step, newborn, Loose));
    see(tn_resource(step, Global));
}

static void hear_wide(tn_step *step, tn_entity self, const void *message) {
    (void)step, (void)self;
    see(message);
}

static void add_wide_parts(tn_setup *setup, engine *game) {
    (void)game;
    tn_add_system(setup, &(tn_system_desc){.name = "Send",
                                           .run = send_wides,
                                           .reads = TN_TYPES(Wide, Loose, Global),
                                           .previous = TN_TYPES(Wide, Loose),
                                           .publishes = TN_TYPES(Ping),
                                           .spawns = true});
    tn_add_handler(setup, &(tn_handler_desc){.message = &Ping_type, .run = hear_wide});
    tn_add_handler(setup, &(tn_handler_desc){.message = &Note_type, .run = hear_wide});
}

TEST(every_pointer_is_aligned_as_its_struct_needs) {
    const tn_being_desc wide = {"wide", .values = {{.type = &Wide_type}, TN_VALUE(Loose, {3})}};
    engine *game =
        start_engine((tn_fit_desc){OF_TYPES(&Tiny_type, &Wide_type, &Loose_type, &Global_type, &Ping_type, &Note_type),
                                   .beings = &wide, .being_count = 1},
                     add_wide_parts);
    tn_being being = tn_find_being(game->knowledge, "wide");
    tn_shape loose = tn_shape_of(game->knowledge, Loose);
    see(tn_being_aspect(game->knowledge, being, loose));
    see(tn_through(tn_lens_for(game->knowledge, loose), being, Loose));
    tn_entity first = tn_spawn(game->world, being);
    (void)tn_make_text(game->world, "odd");
    tn_edit_resource(game->world, Tiny)->wides = tn_make_list(game->world, &(Wide){{4}}, sizeof(Wide), 1);
    tn_snapshot *start = NULL;
    assert_int_equal(tn_take_snapshot(game->runtime, &start), TN_OK);
    for (int round = 0; round < 2; round++) {
        for (int tick = 0; tick < 40; tick++) tn_tick(game->runtime, 1.0 / 60);
        assert_true(tn_look(game->world, first, Loose)->lanes[0] == 3);
        see(tn_items_of(game->world, tn_resource(game->world, Tiny)->wides, Wide, &(int){0}));
        assert_int_equal(tn_restore(game->runtime, start), TN_OK);
    }
    assert_true(aligned_pointers > 600);
    tn_snapshot_free(start);
    end_engine(game);
}

// ---- Mistakes ----

typedef struct Odd {
    double real, reals[2];
    int32_t whole;
    float floats[16];
    uint8_t byte;
    bool flags[3];
    int32_t wholes[3];
    float pair[2];
    char letters[8];
    struct Mesh *mesh;
} Odd;

static void assert_refused(const tn_type *type, const char *words) {
    engine *game = calloc(1, sizeof *game);
    assert_null(fit_to(game, (tn_fit_desc){OF_TYPES(type)}));
    assert_heard(&game->log, TN_STRUCT_MISMATCH, words);
    free(game);
}

#define REFUSED(words, ...) assert_refused(DESCRIBED_AS("Odd", Odd, __VA_ARGS__), words)

TEST(a_description_that_does_not_fit_names_the_member_and_the_limit) {
    REFUSED("Odd.real is of a floating type", TN_FIELD(Odd, real, TN_INTEGER));
    REFUSED("Odd.real is of a floating type", TN_FIELD(Odd, real, TN_ENTITY));
    REFUSED("Odd.whole is of an integer type", TN_FIELD(Odd, whole, TN_NUMBER));
    REFUSED("Odd.whole is of a signed type", TN_FIELD(Odd, whole, TN_UNSIGNED));
    REFUSED("Odd.whole has a size of 4, and that of a TN_FLAG is 1", TN_FIELD(Odd, whole, TN_FLAG));
    REFUSED("Odd.flags has a size of 3, and that of a TN_INTEGER is 1, 2, 4 or 8", TN_FIELD(Odd, flags, TN_INTEGER));
    REFUSED("Odd.reals is an array of doubles", TN_FIELD(Odd, reals, TN_VECTOR));
    REFUSED("Odd.wholes is an array of integers", TN_FIELD(Odd, wholes, TN_VECTOR));
    REFUSED("Odd.pair is an array of floats", TN_FIELD(Odd, pair, TN_INTEGER));
    REFUSED("Odd.letters is an array of bytes", TN_FIELD(Odd, letters, TN_ENTITY));
    REFUSED("Odd.mesh is a pointer", TN_FIELD(Odd, mesh, TN_INTEGER)); // NOLINT(bugprone-sizeof-expression)
    REFUSED("Odd.mesh is a pointer", TN_FIELD(Odd, mesh, TN_ENTITY));  // NOLINT(bugprone-sizeof-expression)
    REFUSED("Odd.floats has a size of 64, and that of a TN_VECTOR is 8, 12 or 16; describe an array",
            TN_FIELD(Odd, floats, TN_VECTOR));
    REFUSED("Odd.floats is of a floating type", TN_ARRAY_FIELD(Odd, floats, TN_INTEGER, NULL));
    REFUSED("Odd.byte has 8 bits, which cannot hold past", TN_FIELD_WITH(Odd, byte, TN_WORD, NULL, &Era_type));
    REFUSED("Odd.flags has a size of 3, and the struct that describes it has",
            TN_FIELD_WITH(Odd, flags, TN_RECORD, NULL, &Wheel_type));
    REFUSED("Odd.flags is a record, so it needs the type", TN_FIELD(Odd, flags, TN_RECORD));
    REFUSED("Odd.flags does not describe its item", TN_FIELD(Odd, flags, TN_FIXED_ARRAY));
    REFUSED("Odd.flags has a size of 3, which is no whole number",
            TN_FIELD_WITH(Odd, flags, TN_FIXED_ARRAY, NULL, &Mode_type));
    REFUSED("Odd.byte is described twice", TN_FIELD(Odd, byte, TN_INTEGER), TN_NOT_STATE(Odd, byte));
    REFUSED("Odd.far ends beyond", {.name = "far", .type = TN_FLAG, .offset = sizeof(Odd), .size = 1});
    assert_refused(&(tn_type){.name = "Odd", .size = 128, .alignment = 128},
                   "Odd has an alignment of 128, which must be a power of two up to the limit of 64");
    assert_refused(&(tn_type){.name = "Odd", .size = 1 << 21, .alignment = 1}, "the limits are 1 and 1048576");
}

// ---- Reflection ----

TEST(reflection_lists_shapes_fields_words_and_components) {
    tn_entity car;
    engine *game = start_with_car(&car);
    const tn_knowledge *knowledge = game->knowledge;
    tn_shape listed[2] = {{0}};
    assert_int_equal(tn_components_of(game->world, car, listed, 2), 1);
    assert_int_equal(tn_components_of(game->world, tn_look(game->world, car, Car)->seats[1], NULL, 0), 0);
    tn_shape_info shape = tn_describe_shape(knowledge, listed[0]);
    assert_string_equal(shape.name, "Car");
    assert_true(shape.size == sizeof(Car) && shape.field_count == 15 &&
                ((const Car *)shape.defaults)->wheels[1].radius == 0.5);
    for (uint32_t i = 0; i < 15; i++) {
        tn_field_info field = tn_describe_field(knowledge, (tn_field_id){shape.first_field.id + i});
        assert_string_equal(field.name, Car_type.fields[i].name);
        assert_true(field.offset == Car_type.fields[i].offset && field.size == Car_type.fields[i].size);
    }
    tn_field_id mode = {shape.first_field.id + 7};
    assert_true(tn_word_at(knowledge, mode, 2).value == RUN && !tn_word_at(knowledge, mode, 3).name &&
                !tn_word_at(knowledge, mode, -1).name);
    tn_field_info wheels = tn_describe_field(knowledge, (tn_field_id){shape.first_field.id + 14});
    tn_shape_info wheel = tn_describe_shape(knowledge, tn_describe_field(knowledge, wheels.item).record);
    assert_true(wheels.type == TN_FIXED_ARRAY && wheels.capacity == 2);
    assert_int_equal(tn_describe_field(knowledge, wheel.first_field).type, TN_PRECISE);
    assert_null(tn_describe_shape(knowledge, (tn_shape){99}).name);
    assert_null(tn_describe_field(knowledge, (tn_field_id){99}).name);
    end_engine(game);
}

TEST(a_pack_keeps_every_kind_of_member) {
    Car car = odd_car();
    const tn_being_desc odd = {"odd", .values = {{.type = &Car_type, .value = &car}, TN_VALUE(Wide, {5})}};
    engine *game = start_engine((tn_fit_desc){OF_TYPES(&Car_type, &Wide_type), .beings = &odd, .being_count = 1}, NULL);
    assert_int_equal(tn_write_pack(game->knowledge, "a.pack", log_into(&game->log)), TN_OK);
    tn_knowledge *loaded = tn_load_pack(&(tn_pack_desc){.path = "a.pack", .log = log_into(&game->log)});
    assert_silent(&game->log);
    const Car *kept = tn_being_aspect(loaded, tn_find_being(loaded, "odd"), tn_shape_of(loaded, Car));
    assert_true(kept->odometer == UINT64_MAX && kept->mode_byte == 12 && kept->wheels[1].radius == 2);
    see(tn_being_aspect(loaded, tn_find_being(loaded, "odd"), tn_shape_of(loaded, Wide)));
    tn_knowledge_free(loaded);
    end_engine(game);
}

RUN_TESTS(CASE(a_vector_and_an_array_load_into_each_other),
          CASE(a_member_keeps_its_sign_whatever_its_qualifiers_and_its_words), CASE(a_dump_has_true_values),
          CASE(the_hash_sees_each_byte_that_is_state_and_no_other), CASE(a_save_brings_back_each_member),
          CASE(a_link_in_an_array_is_cleared_where_it_lies), CASE(a_save_is_migrated_by_value_and_by_name),
          CASE(every_pointer_is_aligned_as_its_struct_needs),
          CASE(a_description_that_does_not_fit_names_the_member_and_the_limit),
          CASE(reflection_lists_shapes_fields_words_and_components), SCRATCH_CASE(a_pack_keeps_every_kind_of_member))
