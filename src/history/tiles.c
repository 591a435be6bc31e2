// Tiles across a change of content. The stage keeps them as numbers: a TilePatch is a layer's index and a square of
// ids, most of them copied from the design, and a TileImage is an id. Those shapes are hashed, and cannot change. So
// the section "tiles" says what the numbers stood for and which cells play changed, and a load numbers them anew.
#include "frame/state/stage.h"
#include "knowledge/tile_identity.h"
#include "loading.h"
#include "world/dormancy.h"
#include "world/slots.h"

#include <tenet/tiles.h>

#include <string.h>

enum { SIDE = TN_TILE_PATCH_SIDE, CELLS = SIDE * SIDE, NO_LAYER = -1 };

// ---- The stage's shapes ----

// They follow the list's count.
static uint32_t *cells_in(const tn_stage *shapes, const void *patch) {
    return (uint32_t *)tn_integer_in(patch, shapes->cells) + 1;
}

// NULL unless the entity is in that remembered scene, or for none in the scene being played.
static void *live_value(const tn_world *world, tn_scene away, uint32_t slot, tn_shape shape) {
    bool lives = slot < world->directory.record_count && tn_table_at(world, slot) != TN_DEAD_TABLE;
    return lives && tn_away_at(world, slot).id == away.id ? tn_value_at(world, slot, shape) : NULL;
}

typedef struct square {
    int32_t layer, column, row;
} square;

static square square_of(const tn_stage *shapes, const void *patch) {
    return (square){*tn_integer_in(patch, shapes->layer), *tn_integer_in(patch, shapes->column),
                    *tn_integer_in(patch, shapes->row)};
}

static int column_of(square corner, uint32_t cell) {
    return (int)((uint32_t)corner.column + cell % SIDE);
}

static int row_of(square corner, uint32_t cell) {
    return (int)((uint32_t)corner.row + cell / SIDE);
}

static uint32_t designed_cell(const tn_runtime *runtime, tn_scene scene, square corner, uint32_t cell) {
    return tn_tile_cell(runtime->knowledge, scene, corner.layer, column_of(corner, cell), row_of(corner, cell));
}

// ---- Saving ----

typedef struct usage {
    tn_runtime *runtime;
    tn_value_saver *saver;
    tn_scene scene, away;
    tn_stage shapes;
    tn_map is_listed;
    tn_indexes ids;
    tn_encoder patches; // the end of the section
} usage;

static void note_tile(usage *used, uint32_t cell) {
    uint32_t id = cell & TN_TILE_ID;
    if (!id || tn_map_get(&used->is_listed, id)) return;
    used->saver->out.failed |= !tn_map_put(used->runtime->allocator, &used->is_listed, id, 1) ||
                               !tn_array_push(used->runtime->allocator, &used->ids, id);
}

static void note_patch(usage *used, uint32_t slot, const void *patch) {
    square corner = square_of(&used->shapes, patch);
    const uint32_t *cells = cells_in(&used->shapes, patch);
    tn_encode(&used->patches, slot);
    tn_encode_signed(&used->patches, corner.layer);
    tn_encode_signed(&used->patches, corner.column);
    tn_encode_signed(&used->patches, corner.row);
    for (uint32_t cell = 0; cell < CELLS; cell++) {
        if (cells[cell] == designed_cell(used->runtime, used->scene, corner, cell)) continue;
        note_tile(used, cells[cell]);
        tn_encode(&used->patches, 1 + cell);
        tn_encode(&used->patches, cells[cell]);
    }
    tn_encode(&used->patches, 0);
}

// An agent holds a copy of its TileImage under each state that grants another.
static void note_images(usage *used, const tn_world *world) {
    tn_shape shape = used->shapes.image;
    for (uint32_t level = 1; shape.id; shape = tn_held_shape(world->knowledge, used->shapes.image, level++)) {
        for (uint32_t slot = 0; slot < world->directory.record_count; slot++) {
            const void *image = live_value(world, used->away, slot, shape);
            if (image) note_tile(used, (uint32_t)*tn_integer_in(image, used->shapes.tile));
        }
    }
}

// NOLINTNEXTLINE(bugprone-macro-parentheses): `X` is a macro
#define IDENTITY_NUMBERS(X) \
    X(id) X(first_id) X(tileset_name) X(columns) X(count) X(legend) X(character) X(tint) X(solid) X(is_sole_of_class)

static void save_tile(tn_value_saver *saver, tn_tile_identity tile) {
#define SAVE(member) tn_encode(&saver->out, tile.member);
    IDENTITY_NUMBERS(SAVE)
#undef SAVE
    tn_save_string(saver, tile.sheet);
    tn_save_string(saver, tile.own_image);
    tn_save_string(saver, tile.class_name);
}

void tn_save_scene_tiles(tn_runtime *runtime, tn_value_saver *saver, tn_scene away) {
    usage used = {.runtime = runtime, .saver = saver, .away = away, .patches.allocator = runtime->allocator};
    used.scene = away.id ? away : runtime->game_state.scene;
    if (!tn_find_stage(runtime, &used.shapes)) return;
    const tn_world *world = &runtime->runners[0].world;
    for (uint32_t slot = 0; slot < world->directory.record_count; slot++) {
        const void *patch = live_value(world, away, slot, used.shapes.patch);
        if (patch) note_patch(&used, slot, patch);
    }
    TN_EACH_STATE_RUNNER(runner, runtime) note_images(&used, &runner->world);

    const tn_catalog *catalog = &runtime->knowledge->catalog;
    const tn_scene_record *scene = &catalog->scenes.items[used.scene.id];
    tn_save_string(saver, tn_catalog_text(catalog, scene->name));
    tn_encode(&saver->out, scene->layers.count);
    for (uint32_t i = 0; i < scene->layers.count; i++) {
        tn_save_string(saver, tn_catalog_text(catalog, catalog->layers.items[scene->layers.first + i].name));
        tn_encode(&saver->out, catalog->layers.items[scene->layers.first + i].id);
    }
    tn_encode(&saver->out, used.ids.count);
    for (uint32_t i = 0; i < used.ids.count; i++)
        save_tile(saver, tn_identify_tile(runtime->knowledge, used.scene, used.ids.items[i]));
    tn_encode_bytes(&saver->out, used.patches.bytes.items, used.patches.bytes.count);
    saver->out.failed |= used.patches.failed;
    tn_array_free(runtime->allocator, &used.patches.bytes);
    tn_array_free(runtime->allocator, &used.ids);
    tn_map_free(runtime->allocator, &used.is_listed);
}

void tn_save_tiles(tn_runtime *runtime, tn_value_saver *saver) {
    tn_save_scene_tiles(runtime, saver, (tn_scene){0});
}

// ---- Loading ----

typedef struct saved_layer {
    const char *name;
    uint32_t id;
    int32_t now;
} saved_layer;

typedef struct saved_tile {
    tn_tile_identity was;
    uint32_t now; // 0 when it is gone
} saved_tile;

struct tn_saved_tiles {
    tn_stage shapes;
    const char *scene_name;
    tn_scene scene, away;
    saved_layer *layers;
    uint32_t layer_count;
    saved_tile *tiles;
    tn_decoder patches;
};

// Names may repeat in a Tiled map, and a layer that has only its id in common has been renamed.
static void match_layers(tn_loading *loading, tn_saved_tiles *saved) {
    enum { BY_BOTH, BY_NAME, BY_ID, PASSES };
    tn_range layers = loading->catalog->scenes.items[saved->scene.id].layers;
    bool *is_taken = tn_load_scratch(&loading->values, layers.count);
    for (int pass = 0; is_taken && pass < PASSES; pass++) {
        for (saved_layer *layer = saved->layers; layer < saved->layers + saved->layer_count; layer++) {
            for (uint32_t i = 0; layer->now == NO_LAYER && i < layers.count; i++) {
                const tn_layer_record *record = &loading->catalog->layers.items[layers.first + i];
                if (is_taken[i] || (pass != BY_NAME && record->id != layer->id)) continue;
                if (pass == BY_ID ? !layer->id
                                  : strcmp(tn_catalog_text(loading->catalog, record->name), layer->name) != 0)
                    continue;
                is_taken[i] = true;
                layer->now = (int32_t)i;
            }
        }
    }
}

static void load_layers(tn_loading *loading, tn_saved_tiles *saved) {
    uint32_t count = tn_decode_count(&loading->in);
    saved->layers = tn_load_scratch(&loading->values, (size_t)count * sizeof *saved->layers);
    for (; saved->layers && saved->layer_count < count; saved->layer_count++) {
        const char *name = tn_load_string(&loading->values)->text;
        saved->layers[saved->layer_count] = (saved_layer){name, (uint32_t)tn_decode(&loading->in), NO_LAYER};
    }
    if (!loading->in.damaged) match_layers(loading, saved);
}

static bool is_designed(const tn_saved_tiles *saved, int32_t layer) {
    return (uint32_t)layer < saved->layer_count;
}

// Those that play made follow the scene's own.
static int32_t layer_now(const tn_loading *loading, int32_t layer) {
    const tn_saved_tiles *saved = loading->tiles;
    if (is_designed(saved, layer)) return saved->layers[layer].now;
    uint32_t designed = loading->catalog->scenes.items[saved->scene.id].layers.count;
    return layer < 0 ? layer : (int32_t)((uint32_t)layer - saved->layer_count + designed);
}

static void load_identities(tn_loading *loading, tn_saved_tiles *saved) {
    uint32_t count = tn_decode_count(&loading->in);
    saved->tiles = tn_load_scratch(&loading->values, (size_t)count * sizeof *saved->tiles);
    for (uint32_t i = 0; i < count && !loading->in.damaged; i++) {
        tn_tile_identity tile;
#define LOAD(member) tile.member = tn_decode_below(&loading->in, (uint64_t)UINT32_MAX + 1);
        IDENTITY_NUMBERS(LOAD)
#undef LOAD
        tile.sheet = tn_load_string(&loading->values)->text;
        tile.own_image = tn_load_string(&loading->values)->text;
        tile.class_name = tn_load_string(&loading->values)->text;
        loading->in.damaged |= tile.id > TN_TILE_ID || tile.first_id > tile.id;
        if (loading->in.damaged) return;
        saved->tiles[i].was = tile;
        if (tile.legend && tile.legend <= saved->layer_count) {
            int32_t layer = saved->layers[tile.legend - 1].now;
            tile.legend = layer == NO_LAYER ? UINT32_MAX : (uint32_t)layer + 1;
        }
        saved->tiles[i].now = tn_find_tile(loading->runtime->knowledge, saved->scene, &tile);
        tn_load_has_room(loading, tn_map_put(loading->runtime->allocator, &loading->tiles_by_id,
                                             tn_pair_key(saved->away.id, tile.id), i + 1));
    }
}

static void lose_tile(tn_loading *loading, const tn_tile_identity *tile) {
    const tn_saved_tiles *saved = loading->tiles;
    const char *image = *tile->own_image ? tile->own_image : tile->sheet;
    if (tile->character && tile->legend && tile->legend <= saved->layer_count) {
        char character[sizeof tile->character + 1] = {0};
        for (int shift = 24, length = 0; shift >= 0; shift -= 8) {
            if (tile->character >> shift) character[length++] = (char)(tile->character >> shift);
        }
        tn_lose(&loading->values, "the tile '%s' of the layer '%s' was saved, and the scene '%s' has none now",
                character, saved->layers[tile->legend - 1].name, saved->scene_name);
    } else {
        tn_lose(&loading->values, "the tile %u of %s was saved, and the scene '%s' has none now",
                tile->id - tile->first_id, *image ? image : "a tileset", saved->scene_name);
    }
}

// Gives a cell its tile's present id, under the same flips. Returns false, and says so, when the tile is gone.
static bool renumber(tn_loading *loading, uint32_t *cell) {
    uint32_t listed = loading->tiles
                          ? tn_map_get(&loading->tiles_by_id, tn_pair_key(loading->tiles->away.id, *cell & TN_TILE_ID))
                          : 0;
    if (!listed) return true;
    const saved_tile *tile = &loading->tiles->tiles[listed - 1];
    if (!tile->now) lose_tile(loading, &tile->was);
    if (tile->now) *cell = (*cell & ~TN_TILE_ID) | tile->now;
    return tile->now != 0;
}

// Returns false, and says so, when the layer is gone or no longer reaches there.
static bool has_cell(tn_loading *loading, int32_t layer, square corner, uint32_t cell) {
    const tn_saved_tiles *saved = loading->tiles;
    if (!is_designed(saved, layer)) return true;
    tn_tile_layer grid = tn_tile_layer_at(loading->runtime->knowledge, saved->scene, corner.layer);
    if (grid.infinite) return true;
    if ((uint32_t)column_of(corner, cell) - (uint32_t)grid.first_column < (uint32_t)grid.columns &&
        (uint32_t)row_of(corner, cell) - (uint32_t)grid.first_row < (uint32_t)grid.rows)
        return true;
    tn_note_loss(loading, "a changed tile was saved in the layer '%s' of the scene '%s', and %s",
                 saved->layers[layer].name, saved->scene_name,
                 corner.layer == NO_LAYER ? "there is no such layer now" : "that layer no longer reaches it");
    return false;
}

// Lays the changed cells over the present design. With NULL for `world`, it only reports those that have no place.
static void load_patches(tn_loading *loading, tn_world *world) {
    const tn_stage *shapes = &loading->tiles->shapes;
    tn_decoder *in = &loading->in;
    while (in->at < in->end && !in->damaged) {
        uint32_t slot = tn_decode_below(in, TN_MOST_SLOTS);
        int32_t layer = (int32_t)tn_decode_signed(in);
        square corner = {.layer = layer_now(loading, layer), .column = (int32_t)tn_decode_signed(in)};
        corner.row = (int32_t)tn_decode_signed(in);
        void *patch = world ? live_value(world, loading->tiles->away, slot, shapes->patch) : NULL;
        if (patch) *tn_integer_in(patch, shapes->layer) = corner.layer;
        for (uint32_t cell = 0; patch && cell < CELLS; cell++)
            cells_in(shapes, patch)[cell] = designed_cell(loading->runtime, loading->tiles->scene, corner, cell);
        for (uint32_t place; (place = tn_decode_below(in, 1 + CELLS));) {
            uint32_t cell = tn_decode_below(in, (uint64_t)UINT32_MAX + 1);
            if (has_cell(loading, layer, corner, place - 1) && renumber(loading, &cell) && patch)
                cells_in(shapes, patch)[place - 1] = cell;
        }
        if (patch && is_designed(loading->tiles, layer) && corner.layer == NO_LAYER)
            tn_remove_entity(world, slot, TN_NO_GRAVES);
    }
}

void tn_load_scene_tiles(tn_loading *loading, tn_scene away) {
    tn_saved_tiles *saved = tn_load_scratch(&loading->values, sizeof *saved);
    if (!saved || !tn_find_stage(loading->runtime, &saved->shapes)) {
        loading->in.at = loading->in.end; // the stage's shapes are gone too, and report the loss
        return;
    }
    loading->tiles = saved;
    saved->away = away;
    loading->tile_of_image = saved->shapes.tile;
    saved->scene_name = tn_load_string(&loading->values)->text;
    saved->scene = tn_find_scene(loading->runtime->knowledge, saved->scene_name);
    if (away.id) saved->scene = away;
    load_layers(loading, saved);
    load_identities(loading, saved);
    saved->patches = loading->in;
    load_patches(loading, NULL);
}

void tn_load_tiles(tn_loading *loading) {
    tn_load_scene_tiles(loading, (tn_scene){0});
}

void tn_load_tile_of_image(tn_loading *loading, const tn_saved_field *field, uint8_t *image) {
    int32_t before = image ? *tn_integer_in(image, field->now) : 0;
    tn_decoder ahead = loading->in;
    uint32_t tile = (uint32_t)tn_decode_signed(&ahead);
    tn_load_member(&loading->values, field, image);
    bool is_found = renumber(loading, &tile);
    if (image) *tn_integer_in(image, field->now) = is_found ? (int32_t)tile : before;
}

// TileChanges lists each patch with its layer.
static bool renumber_entries(tn_loading *loading, tn_runner *runner) {
    const tn_stage *shapes = &loading->tiles->shapes;
    tn_pool *pool = &loading->runtime->pool;
    uint8_t *list = tn_resource_in(runner, shapes->changes) + shapes->entries->offset;
    tn_slice entries = tn_items_in(&pool->dictionary, shapes->entries, list);
    tn_bytes kept = {0};
    bool sound = true;
    for (size_t i = 0; sound && i < entries.count; i++) {
        const uint8_t *entry = (const uint8_t *)entries.items + i * entries.item_size;
        int32_t layer = *tn_integer_in(entry, shapes->entry_layer);
        if (is_designed(loading->tiles, layer) && layer_now(loading, layer) == NO_LAYER) continue;
        sound = tn_array_append(pool->allocator, &kept, entry, entries.item_size);
        if (sound)
            *tn_integer_in(kept.items + kept.count - entries.item_size, shapes->entry_layer) =
                layer_now(loading, layer);
    }
    tn_list made = {0};
    void *copy;
    if (sound && kept.count)
        sound =
            tn_pool_list(pool, (tn_slice){kept.items, kept.count / entries.item_size, entries.item_size}, &made, &copy);
    if (sound) memcpy(list, &made, sizeof made);
    tn_array_free(pool->allocator, &kept);
    return sound;
}

static void refit_scene(tn_loading *loading, tn_world *world, tn_saved_tiles *saved) {
    loading->tiles = saved;
    for (uint32_t slot = 0; slot < world->directory.record_count; slot++) {
        void *blank = live_value(world, saved->away, slot, saved->shapes.blank);
        int32_t *layer = blank ? tn_integer_in(blank, saved->shapes.blank_layer) : NULL;
        if (layer && !is_designed(saved, *layer)) *layer = layer_now(loading, *layer);
    }
    tn_decoder rest = loading->in;
    loading->in = saved->patches;
    load_patches(loading, world);
    loading->in = rest;
}

bool tn_refit_tiles(tn_loading *loading, tn_runner *runner) {
    tn_saved_tiles *played = loading->tiles;
    for (uint32_t i = 0; i < loading->remembered_count; i++) {
        if (loading->remembered[i].tiles) refit_scene(loading, &runner->world, loading->remembered[i].tiles);
    }
    loading->tiles = played;
    if (played) refit_scene(loading, &runner->world, played);
    return !played || played->patches.at == played->patches.end || renumber_entries(loading, runner);
}
