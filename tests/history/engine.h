// An engine's own structs, with every kind of member, and a game that is made of nothing else.
#ifndef TESTS_HISTORY_ENGINE_H
#define TESTS_HISTORY_ENGINE_H

#include "support/scratch.h"

#include <tenet/tenet.h>

#include <stdlib.h>

typedef enum Mode { IDLE, WALK = 4, RUN = 8 } Mode;
TN_DESCRIBE_ENUM(Mode, TN_ENUMERATOR(IDLE), TN_ENUMERATOR(WALK), TN_ENUMERATOR(RUN));
typedef int64_t Era;
TN_DESCRIBE_ENUM(Era, TN_ENUMERATOR_AS("past", INT64_MIN), TN_ENUMERATOR_AS("future", INT64_MAX));

typedef struct Wheel {
    double radius;
    void *shape;
} Wheel;
static const Wheel usual_wheel = {.radius = 0.5};
TN_DESCRIBE_WITH(Wheel, TN_ITEM, (.defaults = &usual_wheel), TN_FIELD(Wheel, radius, TN_NUMBER),
                 TN_NOT_STATE(Wheel, shape));

typedef struct Car {
    double mass;
    int8_t gear;
    uint8_t mode_byte;
    int16_t tilt;
    uint16_t paint;
    char plate[6];
    uint32_t seed;
    Mode mode;
    uint64_t odometer;
    Era era;
    tn_entity seats[3];
    float turn[2][2];
    char crew[2][4];
    Wheel spare, wheels[2];
    void *body;
} Car;
TN_DESCRIBE(Car, TN_ASPECT, TN_FIELD(Car, mass, TN_NUMBER), TN_FIELD(Car, gear, TN_INTEGER),
            TN_FIELD_WITH(Car, mode_byte, TN_WORD, NULL, &Mode_type), TN_FIELD(Car, tilt, TN_INTEGER),
            TN_FIELD(Car, paint, TN_INTEGER), TN_FIELD(Car, plate, TN_TEXT), TN_FIELD(Car, seed, TN_INTEGER),
            TN_FIELD_WITH(Car, mode, TN_WORD, NULL, &Mode_type), TN_FIELD(Car, odometer, TN_UNSIGNED),
            TN_FIELD_WITH(Car, era, TN_WORD, NULL, &Era_type), TN_ARRAY_FIELD(Car, seats, TN_LINK, NULL),
            TN_MATRIX_FIELD(Car, turn, TN_NUMBER, NULL), TN_ARRAY_FIELD(Car, crew, TN_TEXT, NULL),
            TN_FIELD_WITH(Car, spare, TN_RECORD, NULL, &Wheel_type),
            TN_ARRAY_FIELD(Car, wheels, TN_RECORD, &Wheel_type), TN_NOT_STATE(Car, body));

static inline Car odd_car(void) {
    return (Car){.mass = 0.1,
                 .gear = -128,
                 .mode_byte = WALK | RUN,
                 .tilt = -300,
                 .paint = 65535,
                 .plate = "AB-12",
                 .seed = 4000000000U,
                 .mode = RUN,
                 .odometer = UINT64_MAX,
                 .era = INT64_MIN,
                 .turn = {{1, 2}, {3, 4}},
                 .crew = {{'f', 'u', 'l', 'l'}, "Al"},
                 .spare.radius = 0.25,
                 .wheels = {{.radius = 1}, {.radius = 2}}};
}

typedef struct engine {
    heard log;
    tn_knowledge *knowledge;
    tn_runtime *runtime;
    tn_step *world;
    void (*add_parts)(tn_setup *setup, struct engine *game); // may be NULL
} engine;

static inline tn_knowledge *fit_to(engine *game, tn_fit_desc desc) {
    desc.log = log_into(&game->log);
    return tn_fit_knowledge(&desc);
}

static inline tn_setup *set_up_engine(engine *game) {
    if (!game->knowledge) assert_silent(&game->log);
    tn_setup *setup = tn_setup_new(&(tn_setup_desc){.knowledge = game->knowledge, .log = log_into(&game->log)});
    if (game->add_parts) game->add_parts(setup, game);
    return setup;
}

static inline engine *start_engine(tn_fit_desc desc, void (*add_parts)(tn_setup *setup, engine *game)) {
    engine *game = calloc(1, sizeof *game);
    assert_non_null(game);
    game->add_parts = add_parts;
    game->knowledge = fit_to(game, desc);
    game->runtime = tn_runtime_new(set_up_engine(game));
    assert_silent(&game->log);
    game->world = tn_writer(game->runtime, NULL);
    return game;
}

static inline void end_engine(engine *game) {
    assert_silent(&game->log);
    tn_runtime_free(game->runtime);
    tn_knowledge_free(game->knowledge);
    free(game);
}

static inline tn_status load_from(engine *game, engine *saved) {
    gathered save = {0};
    assert_int_equal(tn_save(saved->runtime, output_into(&save)), TN_OK);
    tn_status status = tn_load(game->runtime, &(tn_load_desc){.bytes = save.text, .size = save.size});
    free(save.text);
    return status;
}

// Clang-format would take these braces for a block.
// clang-format off
#define OF_TYPES(...) \
    .types = (const tn_type *const[]){__VA_ARGS__}, \
    .type_count = (int)(sizeof((const tn_type *[]){__VA_ARGS__}) / sizeof(const tn_type *))
// clang-format on

#endif
