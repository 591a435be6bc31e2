#include "game.h"
#include <tenet/tenet.h>
#include "burn.top"
int main(void) {
    tn_knowledge *knowledge = tn_load_pack(&(tn_pack_desc){.path = "game.pack"});
    tn_setup *setup = tn_setup_new(&(tn_setup_desc){.knowledge = knowledge, .log = tn_log_to(stderr)});
#include "burn.rest"
    tn_runtime *runtime = tn_runtime_new(setup);
    tn_entity bomb = tn_spawn(tn_writer(runtime, NULL), tn_find_being(knowledge, "bomb"));
    for (int i = 0; i < 30; i++) tn_single_step(runtime);
    printf("%.2f s left\n", tn_look(tn_reader(runtime, NULL), bomb, Fuse)->seconds);
}
