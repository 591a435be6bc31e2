// The law of the game in pond/: fish that hatch, swim, starve and are fed by two players.
#ifndef TESTS_HISTORY_POND_H
#define TESTS_HISTORY_POND_H

#include <tenet/history.h>
#include <tenet/input.h>

void add_pond(tn_setup *setup);

// What a player holds at one tick.
typedef struct pond_input {
    bool feed;
    float steer;
} pond_input;

// A restless player, who always does the same at the same tick.
pond_input pond_input_at(int player, int64_t tick);
void push_pond_input(tn_runtime *runtime, int player, pond_input input);
// Runs ticks with two such players. Returns false if one of them reports an error.
bool play_pond(tn_runtime *runtime, int ticks);

#endif
