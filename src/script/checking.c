// Checking that a game's scripts compile, before they go into a pack.
#include "base/report.h"

#include <tenet/script.h>

typedef struct screening {
    tn_log log;
    tn_status status;
} screening;

static void pass_what_no_program_mends(void *user, const tn_diagnostic *diagnostic) {
    screening *screen = user;
    if (diagnostic->status != TN_SYNTAX && diagnostic->status != TN_OUT_OF_MEMORY) return;
    if (!screen->status) screen->status = diagnostic->status;
    tn_send_diagnostic(screen->log, diagnostic);
}

tn_status tn_check_scripts(const tn_knowledge *knowledge, tn_log log) {
    if (!knowledge) return tn_fail(&log, TN_BAD_ARGUMENT, "tn_check_scripts needs Knowledge");
    tn_scripts *scripts = tn_scripts_new(NULL);
    if (!scripts) return tn_fail(&log, TN_OUT_OF_MEMORY, "memory ran out while the scripts were checked");
    screening screen = {log, TN_OK};
    tn_setup *setup =
        tn_setup_new(&(tn_setup_desc){.knowledge = knowledge, .log = {pass_what_no_program_mends, &screen}});
    tn_add_scripts(setup, scripts);
    tn_setup_free(setup);
    tn_scripts_free(scripts);
    return screen.status;
}
