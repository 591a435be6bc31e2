// Steering: each way in which a body comes to want to run, climb or jump.
#include "platformer_law.h"

#include <tenet/input.h>

// A cache of the bindings, so that no step looks for them by name.
typedef struct tn_buttons {
    tn_axis x, y;
    tn_action jump;
} tn_buttons;
TN_DESCRIBE_AS(tn_buttons, "PlatformerButtons", TN_RESOURCE, TN_NO_FIELDS);

static void bind_buttons(void *cache, void *user) {
    const tn_knowledge *knowledge = ((const tn_setup_desc *)user)->knowledge;
    *(tn_buttons *)cache = (tn_buttons){tn_find_axis(knowledge, "move_x"), tn_find_axis(knowledge, "move_y"),
                                        tn_find_action(knowledge, "jump")};
}

static void patrol(tn_step *step) {
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        Moves *moves = tn_write(&batch, Moves);
        Motion *motion = tn_write(&batch, Motion);
        const Patrol *patrol = tn_read(&batch, Patrol);
        const Surroundings *near = tn_read(&batch, Surroundings);
        for (int i = 0; i < batch.count; i++) {
            bool turns =
                (patrol[i].turns_at_walls && near[i].wall_ahead) || (patrol[i].turns_at_ledges && near[i].ledge_ahead);
            // It turns on the spot, or a quick one would skid over the ledge.
            if (turns) motion[i] = (Motion){0, motion[i].y, -tn_facing_of(&motion[i])};
            moves[i].x = (float)tn_facing_of(&motion[i]) * patrol[i].pace;
        }
    }
}

static void walk(tn_step *step) {
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        Moves *moves = tn_write(&batch, Moves);
        const Walk *walk = tn_read(&batch, Walk);
        for (int i = 0; i < batch.count; i++) moves[i].x = walk[i].pace;
    }
}

static void hop(tn_step *step) {
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        Moves *moves = tn_write(&batch, Moves);
        const Surroundings *near = tn_read(&batch, Surroundings);
        for (int i = 0; i < batch.count; i++) {
            moves[i].jump = near[i].ground;
            moves[i].hold = true;
        }
    }
}

static void obey(tn_step *step) {
    const tn_buttons *buttons = tn_resource(step, tn_buttons);
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        Moves *moves = tn_write(&batch, Moves);
        const PlayerInput *input = tn_read(&batch, PlayerInput);
        for (int i = 0; i < batch.count; i++) {
            if (input[i].player < 1 || input[i].player > TN_MOST_PLAYERS) continue;
            int player = input[i].player - 1;
            moves[i] = (Moves){tn_axis_value(step, player, buttons->x), tn_axis_value(step, player, buttons->y),
                               tn_pressed(step, player, buttons->jump), tn_held(step, player, buttons->jump)};
        }
    }
}

tn_status tn_add_moves_law(tn_setup *setup) {
    tn_add_cache(setup, &(tn_cache_desc){
                            .type = &tn_buttons_type, .user = (void *)tn_describe_setup(setup), .reset = bind_buttons});
    const tn_system_desc systems[] = {
        {"Patrol", "A patroller walks on, and turns back at a wall or a ledge.", TN_DECISION, .run = patrol,
         .reads = TN_TYPES(Patrol, Surroundings), .writes = TN_TYPES(Moves, Motion), .parallel = true},
        {"Walk", "A walker keeps to one way.", TN_DECISION, .run = walk, .reads = TN_TYPES(Walk),
         .writes = TN_TYPES(Moves), .parallel = true},
        {"Hop", "A hopper jumps whenever it stands.", TN_DECISION, .run = hop, .reads = TN_TYPES(Hop, Surroundings),
         .writes = TN_TYPES(Moves), .parallel = true},
        {"PlayerInput", "A player's body obeys the stick and the button.", TN_INJECTION, .run = obey,
         .reads = TN_TYPES(tn_buttons), .writes = TN_TYPES(Moves), .query.with = TN_TYPES(PlayerInput, Moves),
         .parallel = true},
    };
    return TN_ADD_SYSTEMS(setup, systems);
}
