// Shuttles: what goes along a path at an even speed, as a moving platform does.
#include "platformer_law.h"

// Picks the point after the one that it has reached.
static void pass_point(Shuttle *shuttle, int count) {
    bool is_last = shuttle->next == count - 1;
    if (shuttle->next == 0 || (is_last && !shuttle->loop)) {
        shuttle->waiting = shuttle->wait;
        shuttle->returning = is_last;
    }
    shuttle->next = (shuttle->next + (shuttle->returning ? count - 1 : 1)) % count;
}

// What is left of a step at one point is spent on the way to the next, up to one round of them.
static tn_vector go_along(Shuttle *shuttle, const tn_vector *points, int count, tn_vector at, float distance) {
    if (shuttle->next < 0 || shuttle->next >= count) shuttle->next = 0;
    for (int passed = 0; passed <= count && shuttle->waiting <= 0; passed++) {
        tn_vector way = tn_minus(points[shuttle->next], at);
        if (tn_length(way) > distance) return tn_plus(at, tn_at_length(way, distance));
        distance -= tn_length(way);
        at = points[shuttle->next];
        pass_point(shuttle, count);
    }
    return at;
}

static void ply(tn_step *step) {
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        Shuttle *shuttle = tn_write(&batch, Shuttle);
        Position *at = tn_write(&batch, Position);
        for (int i = 0; i < batch.count; i++) {
            const Path *path = tn_look(step, shuttle[i].path.bits ? shuttle[i].path : tn_entity_at(&batch, i), Path);
            int count = 0;
            const tn_vector *points = path ? tn_items_of(step, path->points, tn_vector, &count) : NULL;
            if (shuttle[i].waiting > 0) {
                shuttle[i].waiting = tn_run_down(shuttle[i].waiting, batch.dt);
            } else if (count && shuttle[i].speed > 0) {
                tn_vector end = go_along(&shuttle[i], points, count, TN_XY(at[i]), shuttle[i].speed * batch.dt);
                at[i] = (Position){end.x, end.y};
            }
        }
    }
}

tn_status tn_add_shuttle_law(tn_setup *setup) {
    return tn_add_system(setup,
                         &(tn_system_desc){"Shuttle", "A shuttle goes along its path, and back or round.", TN_CLOCKWORK,
                                           .run = ply, .reads = TN_TYPES(Path), .writes = TN_TYPES(Shuttle, Position),
                                           .query.with = TN_TYPES(Shuttle, Position), .parallel = true});
}
