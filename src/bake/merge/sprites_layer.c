// Which object layer of a Tiled map takes the entities that the map did not place. Only the finished rows can tell.
#include "bake/common/names.h"
#include "stages.h"

// What a layer holds. The first layer with the strongest claim wins, but among scenery and markers the last does.
typedef enum claim { NOTHING, MARKER, SCENERY, BEING, SEEN_BEING, CAMERA_FOCUS, CHOSEN } claim;

typedef struct stage_shapes {
    tn_shape object, tile, sprite, focus;
} stage_shapes;

static tn_shape shape_called(tn_baking *bake, const char *name) {
    const tn_spelling *spelling = tn_spell(&bake->document, name, strlen(name));
    const tn_shape_plan *plan = spelling ? tn_shape_named(bake, spelling) : NULL;
    return (tn_shape){plan && bake->packages.items[plan->package].kind == TN_BUILTIN_PACKAGE ? plan->id : 0};
}

// MapObject.layer is that shape's first field. 0 when the row has none.
static uint32_t layer_of(const tn_catalog *catalog, const stage_shapes *shapes, tn_row row) {
    const tn_part *part = tn_layout_part(catalog, row.layout, shapes->object);
    uint32_t layer = 0;
    if (part) memcpy(&layer, catalog->data.items + row.offset + part->offset, sizeof layer);
    return layer;
}

static claim claim_of(const tn_catalog *catalog, const stage_shapes *shapes, const tn_placement_record *placement) {
    uint32_t layout = placement->row.layout;
    bool is_tile = tn_layout_part(catalog, layout, shapes->tile);
    if (tn_layout_part(catalog, layout, shapes->focus)) return CAMERA_FOCUS;
    if (tn_layout_part(catalog, layout, shapes->sprite) || (is_tile && placement->being.id)) return SEEN_BEING;
    if (placement->being.id) return BEING;
    return is_tile ? SCENERY : MARKER;
}

// A layer that scrolls at another pace is a backdrop, and shapes under all the tiles were put there to be out of the
// way.
static claim claim_at(const tn_stacked_record *layer, uint32_t height, claim held) {
    if (layer->flags & TN_STACKED_SPRITES) return CHOSEN;
    bool is_apart = layer->flags & TN_STACKED_ABOVE || layer->parallax[0] != 1 || layer->parallax[1] != 1;
    return is_apart || (height == 0 && held < SEEN_BEING) ? NOTHING : held;
}

static void choose_layer(tn_baking *bake, const stage_shapes *shapes, tn_scene_record *scene) {
    tn_catalog *catalog = &bake->catalog;
    TN_ARRAY(claim) claims = {0}; // by MapObject.layer
    if (!tn_lengthen(bake, &claims, (size_t)scene->stack.count + 1)) return;
    for (uint32_t i = 0; i < scene->placements.count; i++) {
        const tn_placement_record *placement = &catalog->placements.items[scene->placements.first + i];
        uint32_t layer = layer_of(catalog, shapes, placement->row);
        claim own = claim_of(catalog, shapes, placement);
        if (layer < claims.count && own > claims.items[layer]) claims.items[layer] = own;
    }
    const tn_stacked_record *stack = catalog->stacked.items + scene->stack.first;
    claim best = NOTHING;
    for (uint32_t height = 0; height < scene->stack.count; height++) {
        if (stack[height].kind != TN_STACKED_OBJECTS) continue;
        claim own = claim_at(&stack[height], height, claims.items[stack[height].number]);
        if (own == NOTHING || own < best || (own == best && own > SCENERY)) continue;
        best = own;
        scene->sprites_height = height;
    }
    tn_array_free(bake->allocator, &claims);
    for (uint32_t height = 0; height < scene->stack.count; height++) {
        if (stack[height].kind != TN_STACKED_TILES) continue;
        uint32_t *flags = &catalog->layers.items[scene->layers.first + stack[height].number].flags;
        *flags = height < scene->sprites_height ? *flags & ~(uint32_t)TN_LAYER_ABOVE : *flags | TN_LAYER_ABOVE;
    }
}

void tn_choose_sprites_layers(tn_baking *bake) {
    if (!bake->catalog.stacked.count || bake->document.error_count) return;
    stage_shapes shapes = {shape_called(bake, "MapObject"), shape_called(bake, "TileImage"),
                           shape_called(bake, "Sprite"), shape_called(bake, "CameraFocus")};
    for (uint32_t id = 1; id < bake->catalog.scenes.count && !tn_stopped(bake); id++) {
        tn_scene_record *scene = &bake->catalog.scenes.items[id];
        if (scene->stack.count) choose_layer(bake, &shapes, scene);
    }
}
