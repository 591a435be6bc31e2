#include <tenet/kit.h>
#include <tenet/script.h>
#include <tenet/tenet.h>
static void shake_pad(const char *pad, double strength) { printf("%s shakes by %g\n", pad, strength); }
#include "rumble.top"
int main(void) {
    char pad[] = "the pad";
    tn_knowledge *knowledge = tn_load_pack(&(tn_pack_desc){.path = "shake.pack"});
    tn_setup *setup = tn_setup_new(&(tn_setup_desc){.knowledge = knowledge, .log = tn_log_to(stderr)});
#include "rumble.rest"
    return tn_single_step(tn_runtime_new(setup)).status;
}
