// Whose screen this is: which panels show on it, and what its camera has to take in.
#include "view.h"

#include <tenet/input.h>

#include <math.h>

enum { EVERYONE = TN_MOST_PLAYERS };

bool tn_has_viewers(const tn_knowledge *knowledge) {
    return tn_describe_game(knowledge).players > 0;
}

static int player_of(const tn_step *game, tn_entity entity) {
    for (bool may_have = tn_has_viewers(game->knowledge); may_have && entity.bits;
         entity = tn_parent_of(game, entity)) {
        const ForPlayer *owner = tn_look(game, entity, ForPlayer);
        if (owner && owner->player >= 1 && owner->player <= TN_MOST_PLAYERS) return owner->player - 1;
    }
    return EVERYONE;
}

bool tn_is_for_others(const tn_step *game, tn_entity entity) {
    int player = player_of(game, entity);
    return player != EVERYONE && !tn_is_local_player(game, player);
}

static bool is_spectator(const tn_step *game) {
    for (int player = 0; player < TN_MOST_PLAYERS; player++) {
        if (tn_is_local_player(game, player)) return false;
    }
    return true;
}

static void keep_newer(const tn_step *game, tn_entity *kept, tn_entity entity) {
    if (!kept->bits || tn_spawn_order_of(game, entity) > tn_spawn_order_of(game, *kept)) *kept = entity;
}

static void include(const tn_step *game, tn_entity entity, float low[2], float high[2]) {
    const Position *at = tn_look(game, entity, Position);
    const float place[] = {at->x, at->y};
    for (int axis = 0; axis < 2; axis++) {
        low[axis] = fminf(low[axis], place[axis]);
        high[axis] = fmaxf(high[axis], place[axis]);
    }
}

tn_shot tn_find_shot(const tn_step *game) {
    tn_entity newest[EVERYONE + 1] = {0};
    tn_shot shot = {0};
    for (tn_batch batch = {0}; tn_next(game, &batch);) {
        for (int i = 0; i < batch.count; i++) {
            tn_entity entity = tn_entity_at(&batch, i);
            if (tn_is_for_others(game, entity) && !is_spectator(game)) continue;
            keep_newer(game, &newest[player_of(game, entity)], entity);
            keep_newer(game, &shot.focus, entity);
        }
    }
    if (!shot.focus.bits) return shot;
    float low[] = {NAN, NAN};
    float high[] = {NAN, NAN};
    include(game, shot.focus, low, high);
    for (int player = 0; !tn_same(shot.focus, newest[EVERYONE]) && player < EVERYONE; player++) {
        if (newest[player].bits) include(game, newest[player], low, high);
    }
    for (int axis = 0; axis < 2; axis++) {
        shot.size[axis] = high[axis] - low[axis];
        shot.middle[axis] = low[axis] + shot.size[axis] / 2;
    }
    return shot;
}
