#include "runner.h"
#include <tenet/tenet.h>
#include "move.c"
#include "show.top"
static void haunt(tn_step *step, tn_entity self) {
    printf("haunts at %g, in tick %d;", tn_look(step, self, Haunt)->jump_rate, (int)step->tick);
#include "behaviour.rest"
}
static tn_runtime *bare(const tn_knowledge *knowledge) {
#include "setup.c"
    return runtime;
}
int main(void) {
    tn_knowledge *knowledge = tn_load_pack(&(tn_pack_desc){.path = "build/runner.pack"});
    if (!bare(knowledge)) return 1;
    tn_setup *setup = tn_setup_new(&(tn_setup_desc){.knowledge = knowledge, .log = tn_log_to(stderr)});
    tn_add_system(setup, &movement);
#include "behaviour.top"
#include "show.rest"
    tn_runtime *runtime = tn_runtime_new(setup);
    for (int i = 0; i < 3; i++) tn_single_step(runtime);
    tn_query figures;
    tn_make_query(knowledge, &(tn_query_desc){.with = TN_TYPES(Figure)}, tn_log_to(stderr), &figures);
    for (tn_batch batch = {0}; tn_next_in(tn_reader(runtime, "view"), &figures, &batch);)
        printf(" shown at %.1f\n", tn_read(&batch, Figure)->to[0]);
}
