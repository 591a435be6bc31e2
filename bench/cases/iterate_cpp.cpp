// The system of iterate.c, as a lambda that is called for each entity.
#include "cases.h"
#include "things.h"

#include <tenet/tenet.hpp>

TN_C_STRUCT(Position, TN_ASPECT);
TN_C_STRUCT(Velocity, TN_ASPECT);

tn_setup *set_up_moving_in_cpp(const tn_setup_desc *desc) {
    tenet::Setup setup(desc->knowledge, *desc);
    setup.system("Move", [](tenet::Step step, Position &at, const Velocity &velocity) {
        at.x += velocity.x * step.dt;
        at.y += velocity.y * step.dt;
        at.z += velocity.z * step.dt;
    });
    return setup.release();
}
