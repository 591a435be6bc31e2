// Three ways to decide what a runner wants. None of them moves her.
#include "law.h"

#include <math.h>

static void intend(tn_step *step, tn_entity self, Intent wanted) {
    Intent *intent = tn_edit(step, self, Intent);
    if (intent) *intent = wanted;
}

void obey_keyboard(tn_step *step, tn_entity self) {
    const controls *bound = step->user;
    intend(step, self, (Intent){.run = tn_axis_value(step, 0, bound->run), .jump = tn_pressed(step, 0, bound->jump)});
}

void haunt(tn_step *step, tn_entity self) {
    const Haunt *way = tn_look(step, self, Haunt);
    if (!way) return;
    bool jump = tn_random_fraction(tn_random_of(step)) < way->jump_rate * step->dt;
    intend(step, self, (Intent){.run = way->heading == Haunt_heading_left ? -1.0F : 1.0F, .jump = jump});
}

// Every input runs before any physics, so she sees her leader's last tick, whichever of them was spawned first.
void follow(tn_step *step, tn_entity self) {
    const Follow *orders = tn_look(step, self, Follow);
    const Position *here = tn_look(step, self, Position);
    if (!orders || !here) return;

    Intent wanted = {0};
    const Position *there = tn_look(step, orders->leader, Position);
    if (there && fabsf(there->x - here->x) > orders->gap) wanted.run = there->x < here->x ? -1.0F : 1.0F;
    const Motion *leader = tn_look(step, orders->leader, Motion);
    wanted.jump = leader && leader->jumped;
    intend(step, self, wanted);
}

void swap_demo_input(tn_step *step) {
    const controls *bound = step->user;
    if (!tn_pressed(step, 0, bound->demo)) return;
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        Input *input = tn_write(&batch, Input);
        Demo *demo = tn_write(&batch, Demo);
        for (int i = 0; i < batch.count; i++) {
            Behaviour_ref before = input[i].use;
            input[i].use = demo[i].other;
            demo[i] = (Demo){.other = before, .playing = !demo[i].playing};
        }
    }
}
