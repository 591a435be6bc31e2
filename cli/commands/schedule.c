// `tenet schedule`: the order that the systems' declarations lead to.
#include "commands.h"
#include "game/game.h"

int command_schedule(const options *given, terminal *screen) {
    if (given->json && given->dot) return wrong_call("schedule", "--json and --dot cannot be given together");
    tn_schedule_format format = given->json ? TN_SCHEDULE_JSON : TN_SCHEDULE_TEXT;
    if (given->dot) format = TN_SCHEDULE_DOT;

    game scheduled = game_to_examine(given, screen);
    bool written = load_game(&scheduled) && start_game(&scheduled) &&
                   tn_write_schedule(scheduled.runtime, format, tn_output_to(stdout)) == TN_OK;
    end_game(&scheduled);
    return written ? EXIT_SUCCESS : EXIT_FAILURE;
}
