// Tenet inside a program's own game struct, with no content files and no generator: the core alone.
#include <stdio.h>
#include <tenet/tenet.h>

enum { WIDTH = 24, HEIGHT = 3, TICK_RATE = 4 };

typedef struct Place {
    int32_t x, y;
} Place;
TN_DESCRIBE(Place, TN_COMPONENT, TN_FIELD(Place, x, TN_INTEGER), TN_FIELD(Place, y, TN_INTEGER));

typedef struct Glyph {
    int32_t character;
} Glyph;
TN_DESCRIBE(Glyph, TN_COMPONENT, TN_FIELD(Glyph, character, TN_INTEGER));

typedef struct Stride {
    int32_t cells;
} Stride;
TN_DESCRIBE(Stride, TN_COMPONENT, TN_FIELD(Stride, cells, TN_INTEGER));

typedef struct game {
    tn_runtime *runtime;
    tn_query visible;
    char screen[HEIGHT][WIDTH];
} game;

static void walk(tn_step *step) {
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        Place *place = tn_write(&batch, Place);
        const Stride *stride = tn_read(&batch, Stride);
        for (int i = 0; i < batch.count; i++) place[i].x = (place[i].x + stride[i].cells) % WIDTH;
    }
}

// Drawing and looking take a const runtime, so they cannot change the game.
static void draw(const tn_runtime *runtime, const tn_query *visible, char screen[HEIGHT][WIDTH]) {
    memset(screen, '.', sizeof(char[HEIGHT][WIDTH]));
    for (tn_batch batch = {0}; tn_next_in(tn_reader(runtime, NULL), visible, &batch);) {
        const Place *place = tn_read(&batch, Place);
        const Glyph *glyph = tn_read(&batch, Glyph);
        for (int i = 0; i < batch.count; i++) screen[place[i].y][place[i].x] = (char)glyph[i].character;
    }
    for (int row = 0; row < HEIGHT; row++) printf("%.*s\n", WIDTH, screen[row]);
}

static tn_entity neighbour(const tn_runtime *runtime, const tn_query *visible, tn_entity of, Place offset) {
    const tn_step *world = tn_reader(runtime, NULL);
    const Place *from = tn_look(world, of, Place);
    for (tn_batch batch = {0}; from && tn_next_in(world, visible, &batch);) {
        const Place *place = tn_read(&batch, Place);
        for (int i = 0; i < batch.count; i++) {
            if (place[i].x == from->x + offset.x && place[i].y == from->y + offset.y) return tn_entity_at(&batch, i);
        }
    }
    return (tn_entity){0};
}

static void power_up(tn_runtime *runtime, tn_entity hero, tn_entity boots) {
    tn_step *world = tn_writer(runtime, NULL);
    tn_grant(world, hero, Stride, &(Stride){3});
    tn_destroy(world, boots);
}

static tn_entity put(tn_runtime *runtime, char character, Place place) {
    tn_step *world = tn_writer(runtime, NULL);
    tn_entity entity = tn_spawn(world, (tn_being){0});
    tn_grant(world, entity, Glyph, &(Glyph){character});
    tn_grant(world, entity, Place, &place);
    return entity;
}

static void play(game *playing) {
    tn_entity hero = put(playing->runtime, '@', (Place){0, 1});
    tn_grant(tn_writer(playing->runtime, NULL), hero, Stride, &(Stride){1});
    put(playing->runtime, 'b', (Place){4, 1});
    put(playing->runtime, 'T', (Place){9, 0});
    for (int tick = 1; tick <= 6; tick++) {
        tn_tick(playing->runtime, 1.0 / TICK_RATE);
        tn_entity ahead = neighbour(playing->runtime, &playing->visible, hero, (Place){1, 0});
        printf("tick %d%s\n", tick, ahead.bits ? ": boots!" : "");
        draw(playing->runtime, &playing->visible, playing->screen);
        if (ahead.bits) power_up(playing->runtime, hero, ahead);
    }
}

int main(void) {
    const tn_type *types[] = {&Place_type, &Glyph_type, &Stride_type};
    tn_log log = tn_log_to(stderr);
    tn_knowledge *knowledge = tn_fit_knowledge(&(tn_fit_desc){.types = types, .type_count = 3, .log = log});
    tn_setup *setup = tn_setup_new(&(tn_setup_desc){.knowledge = knowledge, .tick_rate = TICK_RATE, .log = log});
    tn_add_system(setup, &(tn_system_desc){"Walk", "What has a stride walks to the right.", .run = walk,
                                           .reads = TN_TYPES(Stride), .writes = TN_TYPES(Place)});
    game playing = {.runtime = tn_runtime_new(setup)};
    bool ready = playing.runtime &&
                 !tn_make_query(knowledge, &(tn_query_desc){.with = TN_TYPES(Place, Glyph)}, log, &playing.visible);
    if (ready) play(&playing);
    tn_runtime_free(playing.runtime);
    tn_knowledge_free(knowledge);
    return ready ? 0 : 1;
}
