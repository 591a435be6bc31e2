// A game in the scratch folder "game", running, with an editor on it.
#ifndef TESTS_EDIT_WORKSHOP_H
#define TESTS_EDIT_WORKSHOP_H

#include "support/scratch.h"

#include <tenet/edit.h>
#include <tenet/history.h>

#define LEVEL "game/content/level.yaml"

typedef struct workshop {
    tn_bake_desc content;
    tn_knowledge *knowledge;
    tn_runtime *runtime;
    tn_editor *editor;
    ledger account; // of the editor's memory
    heard diagnostics;
    char printed[1024]; // by the last edit
} workshop;

// Writes the shapes and beings, and `level` as LEVEL, and starts the game.
workshop *open_workshop(const char *level);
// Asserts that nothing went unheard, and that the editor gave back all its memory.
void close_workshop(workshop *shop);
void reload_workshop(workshop *shop);

tn_status try_edit(workshop *shop, const char *line);
// Each asserts that the edit is made, in silence.
#define edit(shop, line) check_edit(shop, line, NULL, __FILE__, __LINE__)
#define assert_prints(shop, line, expected) check_edit(shop, line, expected, __FILE__, __LINE__)
void check_edit(workshop *shop, const char *line, const char *expected, const char *file, int line_number);

#endif
