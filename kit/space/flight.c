// Where a circle that flies in a straight line first touches a body.
#include "bodies.h"

// A point's way, from the middle of what it may enter. Below, a time is a fraction of that way, and INFINITY is never.
typedef struct ray {
    double from[2], way[2];
} ray;

static double time_to_circle(ray flown, double x, double y, double radius) {
    double across = flown.from[0] - x;
    double down = flown.from[1] - y;
    double square = flown.way[0] * flown.way[0] + flown.way[1] * flown.way[1];
    double aside = across * flown.way[1] - down * flown.way[0];
    double depth = radius * radius * square - aside * aside;
    double ahead = -(across * flown.way[0] + down * flown.way[1]);
    return depth >= 0 && ahead > 0 ? (ahead - sqrt(depth)) / square : INFINITY;
}

static double time_to_box(ray flown, double half_x, double half_y) {
    const double halves[] = {half_x, half_y};
    double enters = 0;
    double leaves = INFINITY;
    for (int axis = 0; axis < 2; axis++) {
        if (flown.way[axis] == 0) {
            if (fabs(flown.from[axis]) > halves[axis]) return INFINITY;
            continue;
        }
        double side = copysign(halves[axis], flown.way[axis]);
        enters = fmax(enters, (-side - flown.from[axis]) / flown.way[axis]);
        leaves = fmin(leaves, (side - flown.from[axis]) / flown.way[axis]);
    }
    return enters <= leaves ? enters : INFINITY;
}

// The circle's middle enters the body grown by its radius, which for a box is two boxes and a circle at each corner.
float tn_time_to_touch(const tn_body *circle, tn_vector way, const tn_body *body) {
    ray flown = {{(double)circle->centre.x - body->centre.x, (double)circle->centre.y - body->centre.y},
                 {way.x, way.y}};
    double radius = circle->half.x;
    tn_vector half = body->half;
    if (body->traits & TN_IS_ROUND) return (float)time_to_circle(flown, 0, 0, radius + half.x);
    double time = fmin(time_to_box(flown, half.x + radius, half.y), time_to_box(flown, half.x, half.y + radius));
    for (int corner = 0; corner < 4; corner++)
        time = fmin(time, time_to_circle(flown, corner & 1 ? half.x : -half.x, corner & 2 ? half.y : -half.y, radius));
    return (float)time;
}
