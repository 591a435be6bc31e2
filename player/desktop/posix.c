// The player's entry on Linux.
#include "platform.h"

#include "base/system.h"

#include <signal.h>
#include <stdatomic.h>

// The program's one global: a signal handler can reach nothing else.
static atomic_bool was_interrupted;

static void on_interrupt(int signal_number) {
    (void)signal_number;
    was_interrupted = true;
}

bool is_interrupted(void) {
    return was_interrupted;
}

int main(int count, char **arguments) {
    tn_hold_standard_streams();
    struct sigaction action = {.sa_handler = on_interrupt, .sa_flags = (int)SA_RESETHAND}; // a second one kills
    (void)sigemptyset(&action.sa_mask);
    (void)sigaction(SIGINT, &action, NULL);
    (void)sigaction(SIGTERM, &action, NULL);
    return run_player(count > 0 ? count - 1 : 0, arguments + 1);
}
