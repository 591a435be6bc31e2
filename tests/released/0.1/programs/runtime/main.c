#include <tenet/tenet.h>
#include "position.c"
int main(void) {
    tn_knowledge *base = tn_load_pack(&(tn_pack_desc){.path = "build/runner.pack"});
    const tn_type *types[] = {&Position_type};
    return !tn_fit_knowledge(&(tn_fit_desc){base, types, 1, .log = tn_log_to(stderr)});
}
