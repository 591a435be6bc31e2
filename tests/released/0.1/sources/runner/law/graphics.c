// Choosing a runner's pose from her motion. It only records the choice.
#include "law.h"

#include <math.h>

void strike_pose(tn_step *step, tn_entity self) {
    const Gait *gait = tn_look(step, self, Gait);
    const Stride *stride = tn_look(step, self, Stride);
    const Motion *motion = tn_look(step, self, Motion);
    Pose *pose = tn_edit(step, self, Pose);
    if (!gait || !stride || !motion || !pose) return;

    bool moving = motion->speed_x != 0;
    if (moving) pose->faces_left = motion->speed_x < 0;
    if (motion->airborne) {
        pose->stance = Pose_stance_jumping;
    } else if (moving) {
        pose->stance = Pose_stance_running;
        pose->phase = fmodf(pose->phase + gait->frame_rate * stride->pace * step->dt, (float)gait->frames);
        pose->frame = (int32_t)pose->phase;
    } else {
        pose->stance = Pose_stance_standing;
    }
}
