// Which callback each behaviour has.
#include "law.h"

// The being is named by its token, so a misspelt one does not compile.
static void add_behaviour(tn_setup *setup, tn_token being, tn_entity_callback *update, controls *bound) {
    const tn_knowledge *knowledge = tn_describe_setup(setup)->knowledge;
    const char *name = tn_being_name(knowledge, tn_being_of_token(knowledge, being));
    tn_add_behaviour(setup, &(tn_behaviour_desc){.being = name, .on_update = update, .user = bound});
}

void add_law(tn_setup *setup, controls *bound) {
    if (!setup) return;
    const tn_knowledge *knowledge = tn_describe_setup(setup)->knowledge;
    *bound = (controls){
        .run = tn_find_axis(knowledge, "run"),
        .jump = tn_find_action(knowledge, "jump"),
        .demo = tn_find_action(knowledge, "demo"),
    };
    add_behaviour(setup, being_keyboard, obey_keyboard, bound);
    add_behaviour(setup, being_haunting, haunt, bound);
    add_behaviour(setup, being_following, follow, bound);
    add_behaviour(setup, being_running, run_and_jump, bound);
    add_behaviour(setup, being_posing, strike_pose, bound);
    tn_add_system(setup, &(tn_system_desc){
                             .name = "DemoMode",
                             .sentence = "The demo key swaps a runner's input for her other one.",
                             .kind = TN_INJECTION,
                             .run = swap_demo_input,
                             .user = bound,
                             .writes = TN_TYPES(Input, Demo),
                         });
}
