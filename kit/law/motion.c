// Motion: from what a body wants, to the way it faces, its velocity and its position.
// The loops over every Mobile choose by arithmetic, not by branching, so that they vectorise. Those that wait
// for square roots and divisions, and not for memory, have a wide path too.
#include "law.h"
#include "terms.h"
#include "wide.h"

TN_INLINE_ Velocity velocity_of(tn_vector vector) {
    return (Velocity){vector.x, vector.y};
}

TN_INLINE_ Orientation turned(Orientation facing, tn_vector way) {
    tn_vector unit = tn_at_length(way, 1);
    float kept = tn_is_zero(way) ? 1 : 0;
    return (Orientation){unit.x + facing.x * kept, unit.y + facing.y * kept};
}

TN_INLINE_ void face_intent(tn_step *step) {
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        Orientation *restrict facing = tn_write(&batch, Orientation);
        const Intent *restrict intent = tn_read(&batch, Intent);
        for (int i = 0, count = batch.count; i < count; i++) facing[i] = turned(facing[i], TN_XY(intent[i]));
    }
}
TN_BOTH_PATHS(face_intent, tn_step)

static void face_foe(tn_step *step) {
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        Orientation *facing = tn_write(&batch, Orientation);
        const Position *at = tn_read(&batch, Position);
        const Awareness *awareness = tn_read(&batch, Awareness);
        for (int i = 0; i < batch.count; i++) {
            const Position *foe = tn_place_of_target(step, awareness[i].foe, NULL);
            if (foe) facing[i] = turned(facing[i], tn_minus(TN_XY(*foe), TN_XY(at[i])));
        }
    }
}

TN_INLINE_ void accelerate(tn_step *step) {
    float dt = step->dt;
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        Velocity *restrict velocity = tn_write(&batch, Velocity);
        const Intent *restrict intent = tn_read(&batch, Intent);
        const MovementProfile *restrict profile = tn_read(&batch, MovementProfile);
        for (int i = 0, count = batch.count; i < count; i++) {
            tn_vector wanted = tn_times(TN_XY(intent[i]), profile[i].speed);
            float gain = profile[i].acceleration * (tn_is_zero(TN_XY(intent[i])) ? 0 : dt);
            tn_vector change = tn_within_length(tn_minus(wanted, TN_XY(velocity[i])), gain);
            velocity[i] = velocity_of(tn_plus(TN_XY(velocity[i]), change));
        }
    }
}
TN_BOTH_PATHS(accelerate, tn_step)

TN_INLINE_ void slow(tn_step *step) {
    float dt = step->dt;
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        Velocity *restrict velocity = tn_write(&batch, Velocity);
        const Intent *restrict intent = tn_read(&batch, Intent);
        const MovementProfile *restrict profile = tn_read(&batch, MovementProfile);
        for (int i = 0, count = batch.count; i < count; i++) {
            float loss = profile[i].friction * (tn_is_zero(TN_XY(intent[i])) ? dt : 0);
            velocity[i] = velocity_of(tn_minus(TN_XY(velocity[i]), tn_within_length(TN_XY(velocity[i]), loss)));
        }
    }
}
TN_BOTH_PATHS(slow, tn_step)

static void forget_intent(tn_step *step) {
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        memset(tn_write(&batch, Intent), 0, (size_t)batch.count * sizeof(Intent));
    }
}

static void push_apart(tn_step *step) {
    float dt = step->dt;
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        Velocity *restrict velocity = tn_write(&batch, Velocity);
        const Crowding *restrict crowding = tn_read(&batch, Crowding);
        const SpaceClaim *restrict claim = tn_read(&batch, SpaceClaim);
        for (int i = 0, count = batch.count; i < count; i++) {
            tn_vector push = tn_times(TN_XY(crowding[i]), claim[i].stiffness * dt);
            velocity[i] = velocity_of(tn_plus(TN_XY(velocity[i]), push));
        }
    }
}

TN_INLINE_ void clamp_speed(tn_step *step) {
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        Velocity *restrict velocity = tn_write(&batch, Velocity);
        const MovementProfile *restrict profile = tn_read(&batch, MovementProfile);
        for (int i = 0, count = batch.count; i < count; i++) {
            velocity[i] = velocity_of(tn_within_length(TN_XY(velocity[i]), profile[i].speed));
        }
    }
}
TN_BOTH_PATHS(clamp_speed, tn_step)

static void stagger(tn_step *step) {
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        Velocity *velocity = tn_write(&batch, Velocity);
        StaggerTimer *timer = tn_write(&batch, StaggerTimer);
        for (int i = 0; i < batch.count; i++) {
            if (timer[i].seconds <= 0) continue;
            if (velocity) velocity[i] = (Velocity){timer[i].push[0], timer[i].push[1]};
            // The slide eases off evenly, to nothing at the end of the stagger.
            float left = tn_run_down(timer[i].seconds, batch.dt);
            float kept = left / timer[i].seconds;
            timer[i] = (StaggerTimer){left, {timer[i].push[0] * kept, timer[i].push[1] * kept}};
        }
    }
}

static void fly(tn_step *step) {
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        Velocity *restrict velocity = tn_write(&batch, Velocity);
        const Orientation *restrict facing = tn_read(&batch, Orientation);
        const Projectile *restrict projectile = tn_read(&batch, Projectile);
        for (int i = 0, count = batch.count; i < count; i++) {
            velocity[i] = velocity_of(tn_at_length(TN_XY(facing[i]), projectile[i].speed));
        }
    }
}

static void move(tn_step *step) {
    float dt = step->dt;
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        Position *restrict at = tn_write(&batch, Position);
        const Velocity *restrict velocity = tn_read(&batch, Velocity);
        for (int i = 0, count = batch.count; i < count; i++) {
            at[i].x += velocity[i].x * dt;
            at[i].y += velocity[i].y * dt;
        }
    }
}

tn_status tn_add_motion_law(tn_setup *setup, bool is_wide) {
    const tn_system_desc systems[] = {
        {"Facing", "A body faces the way it wants to go.", TN_CLOCKWORK, .run = TN_PATH(face_intent, is_wide),
         .reads = TN_TYPES(Intent), .writes = TN_TYPES(Orientation), .parallel = true},
        {"FaceFoe", "One who watches a foe turns to it.", TN_DECISION, .run = face_foe,
         .reads = TN_TYPES(FaceFoe, Awareness, Position), .writes = TN_TYPES(Orientation), .parallel = true},
        {"Acceleration", "Intent accelerates.", TN_CLOCKWORK, .run = TN_PATH(accelerate, is_wide),
         .reads = TN_TYPES(Intent, MovementProfile), .writes = TN_TYPES(Velocity), .parallel = true},
        {"Friction", "Friction slows a body that has no intent.", TN_CLOCKWORK, .run = TN_PATH(slow, is_wide),
         .reads = TN_TYPES(Intent, MovementProfile), .writes = TN_TYPES(Velocity), .parallel = true},
        {"Forgetting", "An intent lasts one step.", TN_CLOCKWORK, .run = forget_intent, .writes = TN_TYPES(Intent),
         .parallel = true},
        {"Separation", "Crowded bodies push apart.", TN_RESOLUTION, .run = push_apart,
         .reads = TN_TYPES(Crowding, SpaceClaim), .writes = TN_TYPES(Velocity), .parallel = true},
        {"SpeedClamp", "Speed is clamped.", TN_CLOCKWORK, .run = TN_PATH(clamp_speed, is_wide),
         .reads = TN_TYPES(MovementProfile), .writes = TN_TYPES(Velocity), .parallel = true},
        {"Stagger", "A staggered body slides, whatever it intends.", TN_CLOCKWORK, .run = stagger,
         .writes = TN_TYPES(StaggerTimer, Velocity),
         .query = {.with = TN_TYPES(StaggerTimer), .optional = TN_TYPES(Velocity)}, .parallel = true},
        {"Flight", "A projectile flies the way it faces.", TN_CLOCKWORK, .run = fly,
         .reads = TN_TYPES(Projectile, Orientation), .writes = TN_TYPES(Velocity), .parallel = true},
        {"Movement", "Velocity moves.", TN_CLOCKWORK, .run = move, .reads = TN_TYPES(Velocity),
         .writes = TN_TYPES(Position), .parallel = true},
    };
    return TN_ADD_SYSTEMS(setup, systems);
}
