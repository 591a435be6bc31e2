// The platformer at work: walkers, each of which patrols a platform of its own.
#include "cases.h"
#include "kit.h"
#include "support.h"

#include <tenet/kit.h>

#include <stdlib.h>

enum { SETTLING_TICKS = 40, LEDGES_IN_A_ROW = 300 };

typedef struct ledges {
    game playing;
    int count;
    tn_entity *walkers;
} ledges;

static void spawn_in_rows(const ledges *all, const char *being, float drop) {
    spawn_many(&all->playing, being, all->count, all->walkers);
    for (int i = 0; i < all->count; i++) {
        int column = i % LEDGES_IN_A_ROW;
        int storey = i / LEDGES_IN_A_ROW;
        *tn_edit(all->playing.writer, all->walkers[i], Position) =
            (Position){128.0F * (float)column, 48.0F * (float)storey + drop};
    }
}

static void open_ledges(ledges *all, int count) {
    all->count = count;
    all->walkers = allocate((size_t)count, sizeof *all->walkers);
    all->playing.knowledge = bake_game("ledges", NULL);
    tn_setup *setup = set_up(&all->playing, (tn_setup_desc){.omit_presentation = true});
    tn_add_kit(setup, NULL);
    start_game(&all->playing, setup);
    spawn_in_rows(all, "ledge", 10);
    spawn_in_rows(all, "walker", 0);
    for (int i = 0; i < SETTLING_TICKS; i++) tick_game(all);
}

static void open_many_ledges(void *state) {
    open_ledges(state, FEW);
}

static void open_few_ledges(void *state) {
    open_ledges(state, FEW / 10);
}

static uint64_t confirm_patrols(void *state) {
    const ledges *all = state;
    for (int i = 0; i < all->count; i++) {
        if (!tn_look(all->playing.reader, all->walkers[i], Surroundings)->ground) give_up("a walker has fallen");
    }
    return 1;
}

static void close_ledges(void *state) {
    free(((ledges *)state)->walkers);
    close_game(state);
}

const side many_ledges = {sizeof(ledges), open_many_ledges, NULL, tick_game, confirm_patrols, close_ledges};
const side few_ledges = {sizeof(ledges), open_few_ledges, NULL, tick_game, confirm_patrols, close_ledges};
