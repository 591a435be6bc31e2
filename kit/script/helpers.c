// The stage's helpers for scripts. They only record intent in the game world, so they act the same with no screen.
#include "kit.h"
#include "properties.h"

#include <tenet/kit.h>
#include <tenet/script.h>

#include <math.h>
#include <stdlib.h>

static const char *name_of(const tn_step *step, tn_entity entity) {
    const char *name = tn_being_name(step->knowledge, tn_being_of(step, entity));
    return name ? name : "this entity";
}

// ---- Looks and voices ----

// Its name as a text, or none when the Sprite neither lists it nor has it as a tag.
static tn_text animation_called(const tn_step *step, const Sprite *sprite, const char *name) {
    int count;
    const Sprite_animations_item *animations = tn_items_of(step, sprite->animations, Sprite_animations_item, &count);
    for (int i = 0; i < count; i++) {
        if (strcmp(tn_text_of(step, animations[i].name), name) == 0) return animations[i].name;
    }
    tn_sprite_sheet sheet = tn_describe_sprite_sheet(step->knowledge, sprite->sheet);
    for (int i = 0; i < sheet.tag_count; i++) {
        if (strcmp(tn_text_of(step, sheet.tags[i].name), name) == 0) return sheet.tags[i].name;
    }
    return (tn_text){0};
}

static void set_animation(tn_lua_call *call) {
    tn_step *step = call->step;
    tn_entity entity = call->arguments[0].entity;
    const char *name = call->arguments[1].type ? call->arguments[1].text : "";
    Sprite *sprite = tn_edit(step, entity, Sprite);
    if (!sprite) {
        tn_lua_fail(call, "set_animation needs a Sprite, which '%s' lacks", name_of(step, entity));
        return;
    }
    tn_text found = animation_called(step, sprite, name);
    if (found.id || !*name) {
        sprite->animation = found;
    } else {
        tn_lua_fail(call, "the Sprite of '%s' has no animation '%s'", name_of(step, entity), name);
    }
}

static void say(tn_lua_call *call) {
    tn_step *step = call->step;
    tn_entity speaker = call->arguments[0].entity;
    const char *tag = call->arguments[1].text;
    const Dialogue *dialogue = tn_look(step, speaker, Dialogue);
    if (!dialogue) {
        tn_lua_fail(call, "say needs a Dialogue, which '%s' lacks", name_of(step, speaker));
        return;
    }
    int count;
    const Dialogue_lines_item *lines = tn_items_of(step, dialogue->lines, Dialogue_lines_item, &count);
    for (int i = 0; i < count; i++) {
        if (strcmp(tn_text_of(step, lines[i].tag), tag) != 0) continue;
        SpokenLine *spoken = tn_edit_resource(step, SpokenLine);
        if (spoken)
            *spoken = (SpokenLine){.speaker = speaker,
                                   .name = dialogue->name,
                                   .text = lines[i].text,
                                   .since = step->tick,
                                   .seconds = lines[i].seconds};
        return;
    }
    tn_lua_fail(call, "the Dialogue of '%s' has no line with the tag '%s'", name_of(step, speaker), tag);
}

static bool check_audible(tn_lua_call *call, tn_being sound) {
    const tn_knowledge *knowledge = call->step->knowledge;
    if (tn_claims(knowledge, sound, tn_find_concept(knowledge, "Audible"))) return true;
    tn_lua_fail(call, "'%s' cannot be played: it needs a Sound, and `$concepts: [Audible]`",
                tn_being_name(knowledge, sound));
    return false;
}

static void play_sound(tn_lua_call *call) {
    tn_being sound = call->arguments[0].being;
    if (check_audible(call, sound)) tn_publish(call->step, SoundCue, &(SoundCue){.sound = {sound}});
}

static void play_music(tn_lua_call *call) {
    tn_being sound = call->arguments[0].type ? call->arguments[0].being : (tn_being){0};
    if (sound.id && !check_audible(call, sound)) return;
    PlayingMusic *music = tn_edit_resource(call->step, PlayingMusic);
    if (music) music->sound.being = sound;
}

// ---- Places ----

static float coordinate(const tn_lua_value *point, int index, const char *key) {
    for (int i = 0; i < point->count; i++) {
        const tn_lua_value *item = &point->items[i];
        if (item->key ? strcmp(item->key, key) != 0 : i != index) continue;
        if (item->type == TN_LUA_INTEGER) return (float)item->integer;
        if (item->type == TN_LUA_NUMBER) return (float)item->number;
    }
    return NAN;
}

// An entity's Position, or a point such as {x = 1, y = 2}.
static bool find_spot(tn_lua_call *call, int index, tn_spot *spot) {
    const tn_lua_value *given = &call->arguments[index];
    *spot = (tn_spot){NAN, NAN};
    if (given->type == TN_LUA_TABLE) *spot = (tn_spot){coordinate(given, 0, "x"), coordinate(given, 1, "y")};
    if (given->type == TN_LUA_ENTITY) {
        const Position *at = tn_look(call->step, given->entity, Position);
        if (at) *spot = (tn_spot){at->x, at->y};
        if (!at)
            tn_lua_fail(call, "argument %d, '%s', is gone or lacks a Position", index + 1,
                        name_of(call->step, given->entity));
    }
    if (isfinite(spot->x) && isfinite(spot->y)) return true;
    tn_lua_fail(call, "argument %d must be an entity, or a point such as {x = 1, y = 2}", index + 1);
    return false;
}

static void sees(tn_lua_call *call) {
    tn_spot from;
    tn_spot to;
    if (find_spot(call, 0, &from) && find_spot(call, 1, &to))
        tn_lua_return(call, (tn_lua_value){TN_LUA_FLAG, .flag = tn_sees(call->step, from, to)});
}

static void path(tn_lua_call *call) {
    tn_spot from;
    tn_spot to;
    if (!find_spot(call, 0, &from) || !find_spot(call, 1, &to)) return;
    const tn_spot *spots;
    int count = tn_find_path(call->step, from, to, &spots);
    tn_lua_value *points = count ? tn_lua_scratch(call, 3 * (size_t)count * sizeof *points) : NULL;
    for (int i = 0; points && i < count; i++) {
        tn_lua_value *axes = points + count + 2 * i;
        axes[0] = (tn_lua_value){TN_LUA_NUMBER, .number = spots[i].x, .key = "x"};
        axes[1] = (tn_lua_value){TN_LUA_NUMBER, .number = spots[i].y, .key = "y"};
        points[i] = (tn_lua_value){TN_LUA_TABLE, .items = axes, .count = 2};
    }
    tn_lua_return(call, (tn_lua_value){points ? TN_LUA_TABLE : TN_LUA_NIL, .items = points, .count = count});
}

typedef struct neighbour {
    double distance; // squared
    uint64_t order;
    tn_entity entity;
} neighbour;

static int compare_neighbours(const void *first, const void *second) {
    const neighbour *one = first;
    const neighbour *other = second;
    if (one->distance != other->distance) return one->distance < other->distance ? -1 : 1;
    return one->order < other->order ? -1 : 1;
}

// With NULL for `found`, it only counts them.
static int gather(const tn_lua_call *call, const tn_query *query, neighbour *found) {
    double range = call->arguments[2].number;
    int count = 0;
    for (tn_batch batch = {0}; tn_next_in(call->step, query, &batch);) {
        const Position *at = tn_read(&batch, Position);
        for (int i = 0; at && i < batch.count; i++) {
            double x = at[i].x - call->arguments[0].number;
            double y = at[i].y - call->arguments[1].number;
            if (!(range >= 0 && x * x + y * y <= range * range)) continue;
            tn_entity entity = tn_entity_at(&batch, i);
            if (found) found[count] = (neighbour){x * x + y * y, tn_spawn_order_of(call->step, entity), entity};
            count++;
        }
    }
    return count;
}

static void fail_call(void *call, const tn_diagnostic *diagnostic) {
    tn_lua_fail(call, "%s", diagnostic->message);
}

static void within(tn_lua_call *call) {
    tn_query_desc wanted = {.with = TN_TYPES(Position),
                            .role = call->arguments[3].type ? call->arguments[3].text : NULL};
    tn_query query;
    if (tn_make_query(call->step->knowledge, &wanted, (tn_log){fail_call, call}, &query) != TN_OK) return;
    int count = gather(call, &query, NULL);
    neighbour *found = tn_lua_scratch(call, (size_t)count * sizeof *found);
    tn_lua_value *items = tn_lua_scratch(call, (size_t)count * sizeof *items);
    if (!found || !items) return;
    if (count) gather(call, &query, found);
    qsort(found, (size_t)count, sizeof *found, compare_neighbours);
    for (int i = 0; i < count; i++) items[i] = (tn_lua_value){TN_LUA_ENTITY, .entity = found[i].entity};
    tn_lua_return(call, (tn_lua_value){TN_LUA_TABLE, .items = items, .count = count});
}

// ---- Tiles ----

// Those that play made come first, since an update may have given the scene a layer of the same name.
static int find_layer(const tn_step *step, const char *name) {
    int count = tn_live_layer_count(step);
    int designed = tn_tile_layer_count(step->knowledge, tn_scene_of(step));
    for (int turn = 0; turn < count; turn++) {
        int layer = (designed + turn) % count;
        if (strcmp(tn_live_layer_at(step, layer).name, name) == 0) return layer;
    }
    return -1;
}

// Of the first argument. -1 after failing the call.
static int check_layer(tn_lua_call *call) {
    int layer = find_layer(call->step, call->arguments[0].text);
    if (layer < 0) tn_lua_fail(call, "this scene has no tile layer '%s'", call->arguments[0].text);
    return layer;
}

// No layer reaches so far, so a larger number is as much outside it.
static int narrow(const tn_lua_value *integer) {
    const int64_t far = INT32_MAX - 16;
    if (integer->integer > far) return (int)far;
    return (int)(integer->integer < -far ? -far : integer->integer);
}

static uint32_t named_tile(tn_lua_call *call) {
    int layer = check_layer(call);
    return layer < 0
               ? 0
               : tn_live_cell(call->step, layer, narrow(&call->arguments[1]), narrow(&call->arguments[2])) & TN_TILE_ID;
}

static void tile_at(tn_lua_call *call) {
    tn_lua_return(call, (tn_lua_value){TN_LUA_INTEGER, .integer = named_tile(call)});
}

static void tile_class(tn_lua_call *call) {
    const tn_lua_value *given = call->arguments;
    uint32_t id = 0;
    if (given[0].type == TN_LUA_TEXT && given[1].type && given[2].type) {
        id = named_tile(call);
    } else if (given[0].type == TN_LUA_INTEGER && !given[1].type) {
        id = given[0].integer > 0 && given[0].integer <= TN_TILE_ID ? (uint32_t)given[0].integer : 0;
    } else {
        tn_lua_fail(call, "tile_class takes a tile's id, or a layer, a column and a row");
    }
    tn_tile tile;
    bool has_class =
        id && tn_describe_tile(call->step->knowledge, tn_scene_of(call->step), id, &tile) && *tile.class_name;
    tn_lua_return(call, (tn_lua_value){TN_LUA_TEXT, .text = has_class ? tile.class_name : NULL});
}

static void set_tile(tn_lua_call *call) {
    int layer = check_layer(call);
    int64_t id = call->arguments[3].integer;
    if (id < 0 || id > TN_TILE_ID) {
        tn_lua_fail(call, "a tile's id is from 1 to %u, or 0 for none", TN_TILE_ID);
    } else if (layer >= 0) {
        tn_set_cell(call->step, layer, narrow(&call->arguments[1]), narrow(&call->arguments[2]), (uint32_t)id);
    }
}

static void blank_layer(tn_lua_call *call) {
    const tn_lua_value *given = call->arguments;
    tn_tile_layer layer = {.name = given[0].text,
                           .columns = narrow(&given[1]),
                           .rows = narrow(&given[2]),
                           .cell_width = (float)given[3].number,
                           .cell_height = (float)given[4].number};
    for (int i = 0; given[5].type && i < given[5].count; i++) {
        const tn_lua_value *option = &given[5].items[i];
        bool is_solid = option->key && strcmp(option->key, "solid") == 0;
        if (option->type != TN_LUA_FLAG || !option->key || (!is_solid && strcmp(option->key, "above") != 0)) {
            tn_lua_fail(call, "a blank layer's options are `solid` and `above`, each true or false");
            return;
        }
        *(is_solid ? &layer.solid : &layer.above) = option->flag;
    }
    if (find_layer(call->step, layer.name) < 0) {
        tn_add_blank_layer(call->step, &layer);
    } else {
        tn_lua_fail(call, "this scene already has a tile layer '%s'", layer.name);
    }
}

tn_status tn_add_kit_helpers(tn_scripts *scripts) {
    const tn_lua_function_desc helpers[] = {
        {"set_animation", "entity: entity, name: text?", "stage", set_animation, NULL, NULL},
        {"say", "speaker: entity, tag: text", "stage", say, NULL, NULL},
        {"play_sound", "sound: being", "stage", play_sound, NULL, NULL},
        {"play_music", "sound: being?", "stage", play_music, NULL, NULL},
        {"within", "x: number, y: number, range: number, concept: text?", "stage", within, NULL, NULL},
        {"sees", "one: any, other: any", "stage", sees, NULL, NULL},
        {"path", "from: any, to: any", "stage", path, NULL, NULL},
        {"tile_at", "layer: text, column: integer, row: integer", "stage", tile_at, NULL, NULL},
        {"tile_class", "layer: any, column: integer?, row: integer?", "stage", tile_class, NULL, NULL},
        {"map_properties", "kind: text?, which: any?", "stage", tn_lua_map_properties, NULL, NULL},
        {"set_tile", "layer: text, column: integer, row: integer, id: integer", "stage", set_tile, NULL, NULL},
        {"blank_layer",
         "name: text, columns: integer, rows: integer, cell_width: number, cell_height: number, options: table?",
         "stage", blank_layer, NULL, NULL},
    };
    tn_status status = TN_OK;
    for (size_t i = 0; !status && i < sizeof helpers / sizeof *helpers; i++)
        status = tn_add_lua_function(scripts, &helpers[i]);
    return status;
}
