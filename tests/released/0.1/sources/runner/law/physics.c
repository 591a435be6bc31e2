// Running, jumping and falling. A runner is a point: her feet.
#include "law.h"

#include <math.h>

static void keep_to_track(const Track *track, int32_t edge, Position *at, Motion *motion) {
    float lap = track->width + 2 * track->wrap_beyond;
    motion->wrapped = edge == Stride_edge_wrap && fabsf(at->x - track->width / 2) > lap / 2;
    if (motion->wrapped) at->x += at->x < 0 ? lap : -lap;
    if (edge != Stride_edge_stop) return;

    float allowed = fminf(fmaxf(at->x, track->stop_short), track->width - track->stop_short);
    if (allowed != at->x) motion->speed_x = 0;
    at->x = allowed;
}

static void try_jump(const Forces *forces, const Stride *stride, bool wanted, Motion *motion) {
    motion->jumped = wanted && (!motion->airborne || motion->air_jumps_used < stride->air_jumps);
    if (!motion->jumped) return;
    motion->air_jumps_used += motion->airborne;
    motion->speed_y = forces->jump_speed;
    motion->airborne = true;
}

// The mean of the two speeds is exact under steady gravity, so a jump is as high at any tick rate.
static void fall(float gravity, float dt, Position *at, Motion *motion) {
    float before = motion->speed_y;
    motion->speed_y += gravity * dt;
    at->y += (before + motion->speed_y) / 2 * dt;
}

void run_and_jump(tn_step *step, tn_entity self) {
    const Track *track = tn_resource(step, Track);
    const Forces *forces = tn_look(step, self, Forces);
    const Stride *stride = tn_look(step, self, Stride);
    const Intent *intent = tn_look(step, self, Intent);
    Position *at = tn_edit(step, self, Position);
    Motion *motion = tn_edit(step, self, Motion);
    if (!forces || !stride || !intent || !at || !motion) return;

    motion->speed_x = intent->run * forces->run_speed * stride->pace;
    at->x += motion->speed_x * step->dt;
    keep_to_track(track, stride->edge, at, motion);

    motion->airborne = at->y < track->ground;
    try_jump(forces, stride, intent->jump, motion);
    if (!motion->airborne) return;
    fall(forces->gravity, step->dt, at, motion);
    if (at->y < track->ground) return;

    at->y = track->ground;
    tn_publish(step, Landed, &(Landed){.target = self, .x = at->x, .y = at->y, .speed = motion->speed_y});
    motion->speed_y = 0;
    motion->airborne = false;
    motion->air_jumps_used = 0;
}
