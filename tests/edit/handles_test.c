// What the editor cannot bring back of an engine's own structs.
#include "history/engine.h"

#include <tenet/edit.h>

TEST(a_delete_warns_of_the_members_that_its_undo_will_reset) {
    engine *game = start_engine((tn_fit_desc){OF_TYPES(&Car_type)}, NULL);
    tn_editor *editor = tn_editor_new(&(tn_editor_desc){.runtime = &game->runtime});
    for (int has_handle = 0; has_handle <= 1; has_handle++) {
        tn_entity car = tn_spawn(game->world, (tn_being){0});
        tn_grant(game->world, car, Car, &(Car){.wheels[1].shape = has_handle ? game : NULL});
        char line[40];
        (void)snprintf(line, sizeof line, "delete #%llu", (unsigned long long)car.bits);
        assert_int_equal(tn_run_edit(editor, line, (tn_output){0}, log_into(&game->log)), TN_OK);
        if (has_handle) assert_heard(&game->log, TN_NO_PLACE, "an undo will give their defaults to the members of Car");
        assert_silent(&game->log);
    }
    tn_editor_free(editor);
    end_engine(game);
}

RUN_TESTS(CASE(a_delete_warns_of_the_members_that_its_undo_will_reset))
