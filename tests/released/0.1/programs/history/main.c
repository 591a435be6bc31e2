#include "game.h"
#include <tenet/tenet.h>
enum { RING = 8 };
typedef struct match {
    tn_runtime *runtime;
    tn_snapshot *ring[RING];
    tn_action jump;
    bool input[2][RING];
} match;
#include "rollback.c"
static void leap(tn_step *step) {
    const match *m = step->user;
    tn_edit(step, tn_find_entity(step, "mother"), Body)->speed += tn_held(step, 1, m->jump);
}
static void start(match *m, const tn_knowledge *knowledge) {
    tn_setup *setup = tn_setup_new(&(tn_setup_desc){.knowledge = knowledge, .log = tn_log_to(stderr)});
    tn_add_hooks(setup, &(tn_hooks_desc){.on_update = leap, .user = m});
    *m = (match){.runtime = tn_runtime_new(setup), .jump = tn_find_action(knowledge, "jump")};
}
int main(void) {
    tn_knowledge *knowledge = tn_load_pack(&(tn_pack_desc){.path = "game.pack"});
    match knowing, guessing;
    start(&knowing, knowledge);
    start(&guessing, knowledge);
    knowing.input[1][3] = true;
    for (int tick = 1; tick <= 6; tick++) run_tick(&knowing, tick), run_tick(&guessing, tick);
    if (tn_hash(knowing.runtime) != tn_hash(guessing.runtime)) puts("apart");
    guessing.input[1][3] = true;
    correct(&guessing, 3, 6);
    if (tn_hash(knowing.runtime) == tn_hash(guessing.runtime)) puts("together");
}
