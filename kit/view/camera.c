// The camera: what it follows, how far it may go, and how it shakes.
#include "space.h"
#include "terms.h"
#include "view.h"

#include <tenet/kit.h>

#include <math.h>
#include <string.h>

// Along x, then y. It is empty while `low` is above `high`.
typedef struct bounds {
    float low[2], high[2];
} bounds;

static void include_layer(bounds *map, tn_tile_layer layer) {
    if (layer.columns <= 0 || layer.rows <= 0) return;
    const float low[] = {layer.x + (float)layer.first_column * layer.cell_width,
                         layer.y + (float)layer.first_row * layer.cell_height};
    const float size[] = {(float)layer.columns * layer.cell_width, (float)layer.rows * layer.cell_height};
    for (int axis = 0; axis < 2; axis++) {
        map->low[axis] = fminf(map->low[axis], low[axis]);
        map->high[axis] = fmaxf(map->high[axis], low[axis] + size[axis]);
    }
}

static bool is_empty(bounds map) {
    return !(map.low[0] < map.high[0] && map.low[1] < map.high[1]);
}

static bounds map_of(const tn_step *game) {
    bounds map = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (int i = 0, count = tn_live_layer_count(game); i < count; i++) include_layer(&map, tn_live_layer_at(game, i));
    return map;
}

// A map that runs alone gives the game its file's name, and the scene that name's stem.
static bool is_lone_map(const tn_step *game) {
    const char *name = tn_describe_game(game->knowledge).name;
    const char *scene = tn_scene_name(game->knowledge, tn_scene_of(game));
    return scene && tn_has_map_objects(game->knowledge) && strncmp(name, scene, strlen(scene)) == 0 &&
           name[strlen(scene)] == '.';
}

// What only hangs over the edge of the layers is in sight already, and widens nothing.
static void include_stray(bounds *all, bounds layers, Position at, float width, float height, float degrees) {
    float sine = fabsf(sinf(degrees * (float)(TN_PI / 180)));
    float cosine = fabsf(cosf(degrees * (float)(TN_PI / 180)));
    const float half[] = {(width * cosine + height * sine) / 2, (width * sine + height * cosine) / 2};
    bounds own = {{at.x - half[0], at.y - half[1]}, {at.x + half[0], at.y + half[1]}};
    bool is_apart = false;
    for (int axis = 0; axis < 2; axis++)
        is_apart |= own.high[axis] <= layers.low[axis] || own.low[axis] >= layers.high[axis];
    for (int axis = 0; is_apart && axis < 2; axis++) {
        all->low[axis] = fminf(all->low[axis], own.low[axis]);
        all->high[axis] = fmaxf(all->high[axis], own.high[axis]);
    }
}

static bounds with_strays(const tn_step *game, bounds layers) {
    bounds all = layers;
    tn_query query;
    tn_query_desc desc = {.with = TN_TYPES(Position), .optional = TN_TYPES(TileImage, TextBox)};
    if (!is_lone_map(game) || tn_make_query(game->knowledge, &desc, tn_log_nowhere(), &query) != TN_OK) return all;
    for (tn_batch batch = {0}; tn_next_in(game, &query, &batch);) {
        const Position *at = tn_read(&batch, Position);
        const TileImage *tile = tn_read(&batch, TileImage);
        const TextBox *text = tn_read(&batch, TextBox);
        for (int i = 0; i < batch.count; i++) {
            if (tile && tile[i].opacity > 0)
                include_stray(&all, layers, at[i], tile[i].width, tile[i].height, tile[i].rotation);
            if (text && text[i].visible)
                include_stray(&all, layers, at[i], text[i].width, text[i].height, text[i].rotation);
        }
    }
    return all;
}

static void show_everything(ViewCamera *camera, bounds map, const float screen[2]) {
    camera->whole_map = !is_empty(map);
    if (!camera->whole_map) map = (bounds){.high = {screen[0], screen[1]}};
    camera->zoom = fminf(screen[0] / (map.high[0] - map.low[0]), screen[1] / (map.high[1] - map.low[1]));
    for (int axis = 0; axis < 2; axis++) camera->from[axis] = camera->to[axis] = (map.low[axis] + map.high[axis]) / 2;
}

// The nearest middle from which a view of this size stays between two edges; the middle, if they are too close.
static float keep_between(float place, float low, float high, float view) {
    return high - low <= view ? (low + high) / 2 : fminf(fmaxf(place, low + view / 2), high - view / 2);
}

// The room is the one that has `place` in it, wherever the camera is aimed.
static float goal_along(int axis, float place, float aim, const CameraFocus *focus, bounds map, float view) {
    float room = focus->room[axis];
    if (room > 0) {
        float origin = is_empty(map) ? 0 : map.low[axis];
        float low = origin + floorf((place - origin) / room) * room;
        return keep_between(aim, low, low + room, view);
    }
    return focus->confined && !is_empty(map) ? keep_between(aim, map.low[axis], map.high[axis], view) : aim;
}

static bool was_teleported(const tn_step *game, tn_entity entity) {
    int count = 0;
    const Teleported *jumps = tn_signals(game, Teleported, &count);
    for (int i = 0; i < count; i++) {
        if (tn_same(jumps[i].target, entity)) return true;
    }
    return false;
}

// The part of the way to its goal that something goes in this step, if it takes about `seconds` to catch up.
static float pull_of(const tn_step *game, float seconds) {
    return seconds > 0 ? 1 - expf(-3 * game->dt / seconds) : 1;
}

// Moves `place` to where a CameraLead has the camera look. It looks the way that the dead zone was last pushed, so
// turning round inside that moves nothing.
static void lead(const tn_step *game, tn_step *view, tn_entity entity, float place[2], bool cut) {
    const CameraLead *rule = tn_look(game, entity, CameraLead);
    const Motion *motion = tn_look(game, entity, Motion);
    ViewLead *state = tn_edit_resource(view, ViewLead);
    if (!isfinite(place[0] + place[1])) return;
    if (cut || !rule) *state = (ViewLead){{place[0], place[1]}, .way = {motion ? (float)tn_facing_of(motion) : 0}};
    for (int axis = 0; rule && axis < 2; axis++) {
        float off = place[axis] - state->middle[axis];
        float slack = fmaxf(rule->dead_zone[axis], 0) / 2;
        if (fabsf(off) > slack) {
            state->way[axis] = copysignf(1, off);
            state->middle[axis] = place[axis] - copysignf(slack, off);
        }
        float goal = state->way[axis] * rule->ahead[axis];
        state->ahead[axis] += (goal - state->ahead[axis]) * (cut ? 1 : pull_of(game, rule->seconds));
        if (!isfinite(state->ahead[axis])) state->ahead[axis] = 0;
        place[axis] = state->middle[axis] + state->ahead[axis];
    }
}

// It draws back until players who share the screen are all in the middle of it, or the whole map is in sight.
static float zoom_for(tn_shot shot, const CameraFocus *focus, bounds map, const float screen[2]) {
    const float part_in_use = 0.7F;
    float zoom = focus->zoom;
    float least = 0;
    for (int axis = 0; axis < 2; axis++) {
        if (shot.size[axis] > 0) zoom = fminf(zoom, part_in_use * screen[axis] / shot.size[axis]);
    }
    if (focus->confined && !is_empty(map))
        least = fminf(screen[0] / (map.high[0] - map.low[0]), screen[1] / (map.high[1] - map.low[1]));
    return fminf(fmaxf(fmaxf(zoom, fminf(least, focus->zoom)), 0.01F), 1000);
}

static void follow(const tn_step *game, tn_step *view, tn_shot shot, const float screen[2], bool cut) {
    ViewCamera *camera = tn_edit_resource(view, ViewCamera);
    const CameraFocus *focus = tn_look(game, shot.focus, CameraFocus);
    bounds map = map_of(game);
    camera->zoom = zoom_for(shot, focus, map, screen);
    camera->whole_map = false;
    cut |= was_teleported(game, shot.focus);
    float pull = cut ? 1 : pull_of(game, focus->lag);
    float aim[] = {shot.middle[0], shot.middle[1]};
    if (tn_has_platformer(game->knowledge)) lead(game, view, shot.focus, aim, cut);
    for (int axis = 0; axis < 2; axis++) {
        float goal = goal_along(axis, shot.middle[axis], aim[axis], focus, map, screen[axis] / camera->zoom);
        camera->from[axis] = camera->to[axis];
        if (isfinite(goal)) camera->to[axis] = goal + (camera->to[axis] - goal) * (1 - pull);
    }
    if (cut || tn_is_jump(game, camera->from, camera->to)) memcpy(camera->from, camera->to, sizeof camera->from);
}

static void aim_camera(tn_step *game, tn_step *view) {
    ViewCamera *camera = tn_edit_resource(view, ViewCamera);
    tn_game_info info = tn_describe_game(game->knowledge);
    const float screen[] = {(float)info.screen_width, (float)info.screen_height};
    int32_t scene = (int32_t)tn_scene_of(game).id;
    tn_shot shot = tn_find_shot(game);
    bool same_shot = camera->followed && camera->scene == scene;
    if (shot.focus.bits) {
        follow(game, view, shot, screen, !same_shot);
    } else if (same_shot) {
        // What it followed has died, and the player will want to see where.
        memcpy(camera->from, camera->to, sizeof camera->from);
    } else {
        show_everything(camera, with_strays(game, map_of(game)), screen);
    }
    camera->followed = same_shot || shot.focus.bits;
    camera->scene = scene;
}

static void shake_camera(tn_step *view) {
    ViewShake *shake = tn_edit_resource(view, ViewShake);
    shake->seconds_left = fmaxf(shake->seconds_left - view->dt, 0);
    float strength = shake->seconds_left > 0 ? shake->strength * shake->seconds_left / shake->seconds : 0;
    int count = 0;
    const CameraShake *jolts = tn_signals(view, CameraShake, &count);
    for (int i = 0; i < count; i++) {
        if (!(jolts[i].strength >= strength && jolts[i].seconds > 0)) continue;
        strength = shake->strength = jolts[i].strength;
        shake->seconds = shake->seconds_left = jolts[i].seconds;
    }
    if (view->dt == 0) return;
    for (int axis = 0; axis < 2; axis++) {
        shake->offset[axis] = strength > 0 ? (tn_random_fraction(tn_random_of(view)) * 2 - 1) * strength : 0;
    }
}

tn_status tn_add_camera_view(tn_setup *setup) {
    tn_bridge_desc aim = {
        .name = "AimCamera",
        .sentence = "The camera follows its focus, or else shows the whole map.",
        .to = TN_VIEW_WORLD,
        .run = aim_camera,
        .reads = TN_TYPES(BlankLayer, TileChanges),
        .consumes = TN_TYPES(Teleported),
        .writes = TN_TYPES(ViewCamera),
        .query.with = TN_TYPES(CameraFocus, Position),
        .forwards = TN_TYPES(CameraShake),
    };
    tn_system_desc shake = {
        .name = "ShakeCamera",
        .sentence = "A jolt shakes the camera, and dies away.",
        .kind = TN_CLOCKWORK,
        .world = TN_VIEW_WORLD,
        .run = shake_camera,
        .writes = TN_TYPES(ViewShake),
        .consumes = TN_TYPES(CameraShake),
    };
    if (tn_has_platformer(tn_describe_setup(setup)->knowledge)) {
        aim.reads = (tn_types)TN_TYPES(BlankLayer, TileChanges, CameraLead, Motion);
        aim.writes = (tn_types)TN_TYPES(ViewCamera, ViewLead);
    }
    int count = 0;
    while (aim.reads.items[count]) count++;
    if (tn_has_map_objects(tn_describe_setup(setup)->knowledge)) {
        aim.reads.items[count++] = &TileImage_type;
        aim.reads.items[count++] = &TextBox_type;
    }
    if (tn_has_viewers(tn_describe_setup(setup)->knowledge)) aim.reads.items[count] = &ForPlayer_type;
    tn_status status = tn_add_bridge(setup, &aim);
    return status == TN_OK ? tn_add_system(setup, &shake) : status;
}
