// What lies under the pointer: a place in the world, a cell, or a placement.
#include "level.h"

#include "edit/words.h"

#include <tenet/sprites.h>

#include <math.h>

// The sides of a gizmo, in the world's units. A glow or a backdrop is picked up by its middle only.
static const float smallest_side = 10;
static const float largest_side = 48;

tn_point tn_pointer_in_world(const tn_level_editor *level) {
    return (tn_point){(float)((level->pointer.x - level->view.x) / level->view.scale),
                      (float)((level->pointer.y - level->view.y) / level->view.scale)};
}

tn_point tn_snapped(const tn_level_editor *level, tn_point place) {
    float snap = SDL_GetModState() & SDL_KMOD_ALT ? 1 : level->snap;
    // Adding zero turns -0 into 0.
    return (tn_point){roundf(place.x / snap) * snap + 0.0F, roundf(place.y / snap) * snap + 0.0F};
}

tn_point tn_cell_under_pointer(const tn_level_editor *level, tn_tile_layer layer) {
    tn_point place = tn_pointer_in_world(level);
    return (tn_point){floorf((place.x - layer.x) / layer.cell_width), floorf((place.y - layer.y) / layer.cell_height)};
}

bool tn_layer_has_cell(tn_tile_layer layer, tn_point cell) {
    float across = cell.x - (float)layer.first_column;
    float down = cell.y - (float)layer.first_row;
    return across >= 0 && down >= 0 && across < (float)layer.columns && down < (float)layer.rows;
}

static bool is_on_screen(const tn_step *step, tn_entity entity) {
    while (entity.bits && !tn_look(step, entity, OnScreen)) entity = tn_parent_of(step, entity);
    return entity.bits != 0;
}

static float side_for(float size) {
    return size > 0 ? fminf(fmaxf(size, smallest_side), largest_side) : 16;
}

// With the size and the offset that its sheet's frame gives it, if the sheet describes its frames.
static Sprite as_framed(const tn_step *step, Sprite sprite) {
    tn_sprite_sheet sheet = tn_describe_sprite_sheet(step->knowledge, sprite.sheet);
    if (sheet.frame_count == 0) return sprite;
    const tn_sprite_frame *frame = &sheet.frames[sprite.frame > 0 ? sprite.frame % sheet.frame_count : 0];
    sprite.width = (float)frame->canvas_width;
    sprite.height = (float)frame->canvas_height;
    sprite.offset[0] += sprite.width / 2 - frame->origin_x;
    sprite.offset[1] += sprite.height / 2 - frame->origin_y;
    return sprite;
}

bool tn_gizmo_of(const tn_step *step, tn_entity entity, tn_gizmo *gizmo) {
    const Position *at = tn_placement_name(step, entity) ? tn_look(step, entity, Position) : NULL;
    if (!at || is_on_screen(step, entity)) return false;
    *gizmo = (tn_gizmo){entity, {at->x, at->y}, {at->x, at->y}, {smallest_side, smallest_side}, false};
    const Sprite *sprite = tn_look(step, entity, Sprite);
    const TileImage *image = tn_look(step, entity, TileImage);
    if (sprite && sprite->visible) {
        Sprite look = as_framed(step, *sprite);
        gizmo->centre = (tn_point){at->x + look.offset[0] * look.scale, at->y + look.offset[1] * look.scale};
        gizmo->size = (tn_point){side_for(look.width * look.scale), side_for(look.height * look.scale)};
    } else if (image) {
        gizmo->size = (tn_point){side_for(image->width), side_for(image->height)};
    } else {
        gizmo->is_unseen = true;
    }
    return true;
}

void tn_visit_gizmos(const tn_step *step, void (*visit)(void *user, const tn_gizmo *gizmo), void *user) {
    tn_query query;
    if (tn_make_query(step->knowledge, &(tn_query_desc){.with = TN_TYPES(Position)}, tn_log_nowhere(), &query)) return;
    for (tn_batch batch = {0}; tn_next_in(step, &query, &batch);) {
        for (int i = 0; i < batch.count; i++) {
            tn_gizmo gizmo;
            if (tn_gizmo_of(step, tn_entity_at(&batch, i), &gizmo)) visit(user, &gizmo);
        }
    }
}

typedef struct picking {
    tn_point place;
    tn_gizmo nearest;
    float distance;
} picking;

static void consider(void *user, const tn_gizmo *gizmo) {
    picking *pick = user;
    float across = fabsf(pick->place.x - gizmo->centre.x);
    float down = fabsf(pick->place.y - gizmo->centre.y);
    bool is_under = across <= gizmo->size.x / 2 && down <= gizmo->size.y / 2;
    if (!is_under || across + down > pick->distance) return;
    pick->nearest = *gizmo;
    pick->distance = across + down;
}

tn_gizmo tn_gizmo_under_pointer(const tn_level_editor *level, const tn_step *step) {
    picking pick = {.place = tn_pointer_in_world(level), .distance = INFINITY};
    tn_visit_gizmos(step, consider, &pick);
    return pick.nearest;
}
