// Running, climbing, jumping and falling: from what a body wants, to how far it would go in this step.
#include "platformer_law.h"

#include <tenet/message.h>

// How far a stick must lean to mean up or down.
static const float firm_tilt = 0.5F;

// One body. Each of the last four is NULL where it lacks that skill.
typedef struct actor {
    tn_entity entity;
    float dt;
    Moves moves;
    Motion *motion;
    Stance *stance;
    const Surroundings *near;
    const Run *run;
    const Gravity *gravity;
    const Jump *jump;
    const WallSlide *wall_slide;
    const WallJump *wall_jump;
    const Climb *climb;
} actor;

static float within_one(float tilt) {
    return isnan(tilt) ? 0 : tn_most(tn_least(tilt, 1), -1);
}

static float approach(float value, float goal, float change) {
    return value < goal ? tn_least(value + change, goal) : tn_most(value - change, goal);
}

// A spring or a blow lifts it before it is measured again.
static bool stands(const actor *body) {
    return body->near->ground && body->motion->y >= 0;
}

// ---- Running and climbing ----

static void run(const actor *body) {
    if (body->stance->lock > 0) return;
    const Run *run = body->run;
    float way = body->moves.x;
    float gain = stands(body) ? run->acceleration : run->air_acceleration;
    float loss = stands(body) ? run->friction : run->air_friction;
    body->motion->x = approach(body->motion->x, way * run->speed, (way == 0 ? loss : gain) * body->dt);
    if (way != 0) body->motion->facing = way < 0 ? -1 : 1;
}

static void take_or_leave_ladder(const actor *body) {
    Stance *stance = body->stance;
    const Surroundings *near = body->near;
    bool goes_up = body->moves.y < -firm_tilt && near->ladder;
    bool goes_down = body->moves.y > firm_tilt && (near->ground ? near->ladder_below : near->ladder);
    bool holds_on = stance->climbing && near->ladder && !near->ground;
    bool climbs = body->climb && !stance->jumping && stance->lock <= 0 && (goes_up || goes_down || holds_on);
    // At the top it steps off, and is not thrown.
    if (stance->climbing && !climbs && stance->lock <= 0) body->motion->y = 0;
    stance->climbing = climbs;
}

static Stride climb(const actor *body) {
    float speed = body->climb->speed;
    float across = body->moves.x * speed;
    // A hole in a floor is often no wider than its ladder.
    if (fabsf(body->moves.x) < firm_tilt && body->moves.y != 0)
        across = approach(0, body->near->ladder_offset / body->dt, speed);
    body->motion->x = across;
    body->motion->y = body->moves.y * speed;
    return (Stride){across * body->dt, body->motion->y * body->dt, .climbs = true};
}

// ---- Jumping ----

// What a jump would push against, or -1.
static int find_foothold(const actor *body) {
    const Stance *stance = body->stance;
    if (stance->climbing) return Jumped_from_ladder;
    if (stands(body) || (stance->grace > 0 && body->motion->y >= 0)) return Jumped_from_ground;
    if (body->wall_jump && body->near->wall) return Jumped_from_wall;
    // A press that has waited is meant for the ground.
    return body->moves.jump && stance->air_jumps < body->jump->air_jumps ? Jumped_from_air : -1;
}

static void try_to_jump(tn_step *step, const actor *body) {
    Stance *stance = body->stance;
    int from = body->moves.jump || stance->buffer > 0 ? find_foothold(body) : -1;
    if (from < 0 || !(body->jump->time > 0)) return;
    body->motion->y = -2 * body->jump->height / body->jump->time;
    if (from == Jumped_from_wall) {
        body->motion->facing = body->near->wall < 0 ? 1 : -1;
        body->motion->x = (float)body->motion->facing * body->wall_jump->push;
        stance->lock = body->wall_jump->lock;
    }
    stance->air_jumps += from == Jumped_from_air;
    stance->jumping = true;
    stance->cut = stance->climbing = false;
    stance->grace = stance->buffer = 0;
    tn_publish(step, Jumped, &(Jumped){body->entity, from});
}

// Both timers are set after they are read, so each lasts its seconds beyond the step that sets it.
static void jump(tn_step *step, const actor *body) {
    Stance *stance = body->stance;
    bool is_held_up = stands(body) || stance->climbing;
    if (is_held_up) stance->air_jumps = 0;
    bool was_jumping = stance->jumping && body->motion->y < 0;
    stance->jumping = false;
    try_to_jump(step, body);
    if (!stance->jumping) {
        stance->grace = is_held_up ? body->jump->grace : tn_run_down(stance->grace, body->dt);
        stance->buffer = body->moves.jump ? body->jump->buffer : tn_run_down(stance->buffer, body->dt);
    }
    stance->jumping |= was_jumping;
    if (!stance->jumping || stance->cut || body->moves.hold) return;
    body->motion->y *= body->jump->cut;
    stance->cut = true;
}

// ---- Falling ----

// The distance is that of the true curve, and a rise ends at its very top, so no height depends on the tick rate.
static float fall(float *speed, float pull, float top_speed, float dt) {
    float before = tn_least(*speed, top_speed);
    float goal = before < 0 ? 0 : top_speed;
    bool gets_there = pull > 0 && before + pull * dt >= goal;
    float seconds = gets_there ? (goal - before) / pull : dt;
    *speed = gets_there ? goal : before + pull * dt;
    return (before + *speed) / 2 * seconds + *speed * (dt - seconds);
}

static Stride go_through_air(const actor *body) {
    Stance *stance = body->stance;
    Motion *motion = body->motion;
    float pull = body->gravity->acceleration;
    if (stance->jumping) pull = 2 * body->jump->height / (body->jump->time * body->jump->time);
    float top_speed = body->gravity->top_speed;
    stance->sliding =
        body->wall_slide && !body->near->ground && motion->y >= 0 && body->moves.x * (float)body->near->wall > 0;
    if (stance->sliding) top_speed = tn_least(top_speed, body->wall_slide->speed);
    Stride stride = {.x = motion->x * body->dt, .y = fall(&motion->y, pull, top_speed, body->dt)};
    stance->jumping &= motion->y < 0;
    return stride;
}

// ---- One step ----

static Stride act(tn_step *step, const actor *body) {
    Stance *stance = body->stance;
    run(body);
    take_or_leave_ladder(body);
    stance->lock = tn_run_down(stance->lock, body->dt);
    stance->sliding = false;
    if (body->moves.jump && body->moves.y > firm_tilt && stands(body) && body->near->one_way) {
        stance->grace = stance->buffer = 0;
        // A whole pixel takes its feet below the top at any tick rate.
        return (Stride){body->motion->x * body->dt, 1, .drops = true};
    }
    if (body->jump) {
        jump(step, body);
    } else {
        stance->jumping = false;
    }
    return body->climb && stance->climbing ? climb(body) : go_through_air(body);
}

static void stride(tn_step *step) {
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        Moves *moves = tn_write(&batch, Moves);
        Motion *motion = tn_write(&batch, Motion);
        Stance *stance = tn_write(&batch, Stance);
        Stride *strides = tn_write(&batch, Stride);
        const Surroundings *near = tn_read(&batch, Surroundings);
        const Run *runs = tn_read(&batch, Run);
        const Gravity *gravity = tn_read(&batch, Gravity);
        const Jump *jumps = tn_read(&batch, Jump);
        const WallSlide *wall_slide = tn_read(&batch, WallSlide);
        const WallJump *wall_jump = tn_read(&batch, WallJump);
        const Climb *climbs = tn_read(&batch, Climb);
        for (int i = 0; i < batch.count; i++) {
            Moves wanted = {within_one(moves[i].x), within_one(moves[i].y), moves[i].jump, moves[i].hold};
            moves[i] = (Moves){0};
            strides[i] = act(step, &(actor){tn_entity_at(&batch, i), batch.dt, wanted, &motion[i], &stance[i], &near[i],
                                            &runs[i], &gravity[i], TN_ROW(jumps, i), TN_ROW(wall_slide, i),
                                            TN_ROW(wall_jump, i), TN_ROW(climbs, i)});
        }
    }
}

tn_status tn_add_stride_law(tn_setup *setup) {
    return tn_add_system(
        setup, &(tn_system_desc){"Striding", "A body runs, climbs, jumps and falls. Its moves last one step.",
                                 TN_CLOCKWORK, .run = stride, .writes = TN_TYPES(Moves, Motion, Stance, Stride),
                                 .publishes = TN_TYPES(Jumped),
                                 .query = {.with = TN_TYPES(Moves, Motion, Stance, Stride, Surroundings, Run, Gravity),
                                           .optional = TN_TYPES(Jump, WallSlide, WallJump, Climb)},
                                 .parallel = true});
}
