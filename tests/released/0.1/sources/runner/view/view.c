// The bridge from the game to the view, and the view's own systems.
#include "view.h"

#include <string.h>

static int32_t frame_of(const Pose *pose) {
    if (pose->stance == Pose_stance_running) return FIRST_RUNNING_FRAME + pose->frame;
    return pose->stance == Pose_stance_jumping ? JUMPING_FRAME : STANDING_FRAME;
}

static void show_runners(tn_step *game, tn_step *view) {
    for (tn_batch batch = {0}; tn_next(game, &batch);) {
        const Position *at = tn_read(&batch, Position);
        const Motion *motion = tn_read(&batch, Motion);
        const Pose *pose = tn_read(&batch, Pose);
        const Tint *tint = tn_read(&batch, Tint);
        for (int i = 0; i < batch.count; i++) {
            tn_entity runner = tn_entity_at(&batch, i);
            Figure *figure = tn_edit(view, tn_counterpart_of(game, runner), Figure);
            if (!figure) continue;
            // One who has wrapped must not be seen crossing the screen.
            const Position *before = motion[i].wrapped ? NULL : tn_previous(game, runner, Position);
            if (!before) before = &at[i];
            *figure = (Figure){
                .from = {before->x, before->y},
                .to = {at[i].x, at[i].y},
                .frame = frame_of(&pose[i]),
                .mirrored = pose[i].faces_left,
            };
            memcpy(figure->rgba, tint[i].rgba, sizeof figure->rgba);
        }
    }
}

static void raise_dust(tn_step *step) {
    int count = 0;
    const Landed *landings = tn_signals(step, Landed, &count);
    for (int i = 0; i < count; i++) {
        tn_entity dust = tn_spawn(step, tn_being_of_token(step->knowledge, being_dust));
        Puff *puff = tn_edit(step, dust, Puff);
        if (!puff) continue;
        puff->x = landings[i].x;
        puff->y = landings[i].y;
    }
}

static void count_thuds(tn_step *step) {
    int count = 0;
    tn_signals(step, Landed, &count);
    tn_edit_resource(step, Thuds)->count += count;
}

static void settle_dust(tn_step *step) {
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        Puff *puff = tn_write(&batch, Puff);
        for (int i = 0; i < batch.count; i++) {
            puff[i].age += batch.dt;
            if (puff[i].age >= puff[i].lifespan) tn_destroy(step, tn_entity_at(&batch, i));
        }
    }
}

void add_view(tn_setup *setup) {
    const tn_bridge_desc bridge = {
        .name = "ShowRunners",
        .sentence = "Each runner has a figure.",
        .to = VIEW_WORLD,
        .run = show_runners,
        .query = {.with = TN_TYPES(Position, Motion, Pose, Tint)},
        .previous = TN_TYPES(Position),
        .grants = TN_TYPES(Figure),
        .forwards = TN_TYPES(Landed),
    };
    const tn_system_desc systems[] = {
        {.name = "RaiseDust",
         .sentence = "A landing raises dust.",
         .world = VIEW_WORLD,
         .run = raise_dust,
         .consumes = TN_TYPES(Landed),
         .spawns = true},
        {.name = "Thud",
         .sentence = "A landing is heard.",
         .world = VIEW_WORLD,
         .run = count_thuds,
         .consumes = TN_TYPES(Landed),
         .writes = TN_TYPES(Thuds)},
        {.name = "SettleDust",
         .sentence = "Dust ends in time.",
         .world = VIEW_WORLD,
         .run = settle_dust,
         .writes = TN_TYPES(Puff),
         .destroys = true},
    };
    tn_add_bridge(setup, &bridge);
    for (size_t i = 0; i < sizeof systems / sizeof *systems; i++) tn_add_system(setup, &systems[i]);
}

const char *title_of(const tn_runtime *runtime) {
    const tn_step *game = tn_reader(runtime, NULL);
    const Demo *demo = tn_look(game, tn_find_entity(game, "player"), Demo);
    return demo && demo->playing ? "Runner: demo, following the red ghost (Tab to play)"
                                 : "Runner: keyboard (Tab for a demo)";
}
