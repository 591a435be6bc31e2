// Finding a tile again after its scene has changed. It is sought where it was: under its character in its layer's
// legend, or at its place in its tileset. When something else is there now, it is sought by its class and its look.
#include "tile_identity.h"

#include <tenet/tiles.h>

#include <string.h>

typedef struct scene_tiles {
    const tn_catalog *catalog;
    tn_range sets, tiles;
} scene_tiles;

static scene_tiles tiles_of(const tn_knowledge *knowledge, tn_scene scene) {
    const tn_scene_record *record = &knowledge->catalog.scenes.items[scene.id];
    return (scene_tiles){&knowledge->catalog, record->tilesets, record->tiles};
}

static const tn_tileset_record *set_at(const scene_tiles *scene, uint32_t index) {
    return &scene->catalog->tilesets.items[scene->sets.first + index];
}

static const tn_tile_record *tile_at(const scene_tiles *scene, uint32_t index) {
    return &scene->catalog->tiles.items[scene->tiles.first + index];
}

// NULL for an id before the first.
static const tn_tileset_record *set_of(const scene_tiles *scene, uint32_t id) {
    uint32_t low = 0;
    for (uint32_t high = scene->sets.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (set_at(scene, middle)->first_id <= id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low ? set_at(scene, low - 1) : NULL;
}

static const char *path_of(const scene_tiles *scene, tn_asset image) {
    return tn_catalog_text(scene->catalog, scene->catalog->assets.items[image.id].path);
}

static bool is_same(const char *one, const char *other) {
    return strcmp(one, other) == 0;
}

static bool is_in_legend(uint32_t legend, uint32_t character) {
    return legend || character;
}

// All but `is_sole_of_class`, which takes a search.
static tn_tile_identity describe(const scene_tiles *scene, const tn_tile_record *tile) {
    const tn_tileset_record *set = set_of(scene, tile->id);
    if (!set) return (tn_tile_identity){.id = tile->id, .sheet = "", .own_image = "", .class_name = ""};
    return (tn_tile_identity){.id = tile->id,
                              .first_id = set->first_id,
                              .tileset_name = set->name_hash,
                              .columns = (uint32_t)set->columns,
                              .count = set->tile_count,
                              .legend = tile->legend,
                              .character = tile->character,
                              .tint = tile->tint,
                              .solid = tile->solid,
                              .sheet = path_of(scene, set->image),
                              .own_image = path_of(scene, tile->image),
                              .class_name = tn_catalog_text(scene->catalog, tile->class_name)};
}

static tn_tile_identity identify(const scene_tiles *scene, uint32_t id) {
    const tn_tileset_record *set = set_of(scene, id);
    tn_tile_record own = {.id = id};
    bool is_stray = false; // each tile of a legend has a tileset to itself, whose other ids mean nothing
    for (uint32_t i = 0; set && i < scene->tiles.count; i++) {
        const tn_tile_record *tile = tile_at(scene, i);
        if (tile->id == id) own = *tile;
        is_stray |= tile->id != id && is_in_legend(tile->legend, tile->character) && set_of(scene, tile->id) == set;
    }
    tn_tile_identity identity = describe(scene, &own);
    if (is_stray) identity.first_id = 0;
    identity.is_sole_of_class = *identity.class_name != '\0';
    for (uint32_t i = 0; identity.is_sole_of_class && i < scene->tiles.count; i++) {
        const tn_tile_record *tile = tile_at(scene, i);
        identity.is_sole_of_class = tile->id == id || tile->class_name.id != own.class_name.id ||
                                    (own.legend ? tile->legend != own.legend : set_of(scene, tile->id) != set);
    }
    return identity;
}

tn_tile_identity tn_identify_tile(const tn_knowledge *knowledge, tn_scene scene, uint32_t id) {
    scene_tiles tiles = tiles_of(knowledge, scene);
    return identify(&tiles, id);
}

// ---- Finding ----

static uint32_t index_of(const tn_tile_identity *tile) {
    return tile->id - tile->first_id;
}

static bool plays_alike(const tn_tile_identity *one, const tn_tile_identity *other) {
    return is_same(one->class_name, other->class_name) && one->solid == other->solid;
}

static bool looks_alike(const tn_tile_identity *one, const tn_tile_identity *other) {
    if (*one->own_image || *other->own_image) return is_same(one->own_image, other->own_image);
    return is_same(one->sheet, other->sheet) && index_of(one) == index_of(other) && one->tint == other->tint &&
           one->columns == other->columns && (*one->sheet || one->tileset_name == other->tileset_name);
}

// Of the tiles that fit, the best has the highest rank. 0 does not fit.
typedef struct choice {
    uint32_t id, rank;
} choice;

static void consider(choice *best, uint32_t id, uint32_t rank) {
    if (rank > best->rank) *best = (choice){id, rank};
}

static uint32_t rank_in_legend(const tn_tile_identity *wanted, const tn_tile_identity *tile) {
    bool is_in_layer = tile->legend == wanted->legend;
    bool has_character = wanted->character && tile->character == wanted->character;
    bool is_twin = plays_alike(wanted, tile) && looks_alike(wanted, tile);
    bool has_class = wanted->is_sole_of_class && is_same(wanted->class_name, tile->class_name);
    if (!is_in_layer) return is_twin ? 1 + has_character : 0;
    if (has_character && plays_alike(wanted, tile)) return 8;
    if (has_character && has_class) return 7;
    if (is_twin) return tile->id == wanted->id ? 6 : 5;
    if (has_class) return 4;
    return has_character ? 3 : 0;
}

static const tn_tileset_record *find_set(const scene_tiles *scene, const tn_tile_identity *wanted) {
    choice best = {0};
    for (uint32_t i = 0; i < scene->sets.count; i++) {
        const tn_tileset_record *set = set_at(scene, i);
        bool has_name = set->name_hash == wanted->tileset_name;
        bool has_sheet = is_same(path_of(scene, set->image), wanted->sheet);
        if (!(has_name && has_sheet) && !(has_name && set->name_hash) && !(has_sheet && *wanted->sheet)) continue;
        consider(&best, i,
                 8U * has_sheet + 4U * has_name + 2U * ((uint32_t)set->columns == wanted->columns) +
                     (set->first_id == wanted->first_id));
    }
    return best.rank ? set_at(scene, best.id) : NULL;
}

// When a sheet gets wider or narrower, Tiled numbers its tiles anew, and each stays in its column and its row.
static uint32_t place_in_set(const scene_tiles *scene, const tn_tileset_record *set, const tn_tile_identity *wanted) {
    uint64_t index = index_of(wanted);
    if (wanted->columns && set->columns && *wanted->sheet) {
        if (index % wanted->columns >= (uint32_t)set->columns) return 0;
        index = index / wanted->columns * (uint32_t)set->columns + index % wanted->columns;
    }
    bool is_cut_off = *wanted->sheet && set->tile_count && index >= set->tile_count && index_of(wanted) < wanted->count;
    uint64_t id = set->first_id + index;
    return !is_cut_off && id <= TN_TILE_ID && set_of(scene, (uint32_t)id) == set ? (uint32_t)id : 0;
}

static uint32_t rank_in_tilesets(const tn_tile_identity *wanted, const tn_tile_identity *tile, bool is_in_set) {
    if (*wanted->own_image && looks_alike(wanted, tile)) return is_in_set ? 6 : 2;
    if (!*wanted->class_name || !is_same(wanted->class_name, tile->class_name)) return 0;
    if (is_in_set && index_of(tile) == index_of(wanted)) return 5; // the sheet was laid out anew, in the same order
    return !wanted->is_sole_of_class ? 0 : is_in_set ? 4 : 1;
}

uint32_t tn_find_tile(const tn_knowledge *knowledge, tn_scene scene, const tn_tile_identity *tile) {
    if (!tile->first_id) return tile->id;
    scene_tiles tiles = tiles_of(knowledge, scene);
    bool has_legend = is_in_legend(tile->legend, tile->character);
    tn_tile_identity now = identify(&tiles, tile->id);
    if (now.first_id == tile->first_id && now.legend == tile->legend && now.character == tile->character &&
        now.tileset_name == tile->tileset_name && plays_alike(tile, &now) && looks_alike(tile, &now) &&
        now.count == tile->count)
        return tile->id;

    choice best = {0};
    const tn_tileset_record *set = has_legend ? NULL : find_set(&tiles, tile);
    uint32_t placed = set ? place_in_set(&tiles, set, tile) : 0;
    if (placed) {
        now = identify(&tiles, placed);
        if (is_same(now.class_name, tile->class_name) && is_same(now.own_image, tile->own_image)) return placed;
        if (*now.own_image || !*tile->own_image) consider(&best, placed, 3);
    }
    for (uint32_t i = 0; i < tiles.tiles.count; i++) {
        now = describe(&tiles, tile_at(&tiles, i));
        consider(&best, now.id,
                 has_legend ? rank_in_legend(tile, &now)
                            : rank_in_tilesets(tile, &now, set && set->first_id == now.first_id));
    }
    return best.id;
}
