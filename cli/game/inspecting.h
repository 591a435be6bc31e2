// --inspect: serving the inspector while a game runs. A build without libmicrohttpd has no_inspector.c instead.
#ifndef CLI_GAME_INSPECTING_H
#define CLI_GAME_INSPECTING_H

#include "game.h"

// Before the runtime is made, so that the page has the first errors too. It puts the inspector's log and tracer
// in the game's descriptor, and prints the address, or reports why not.
bool start_inspecting(game *playing);
// The rest do nothing for a game that is not inspected.
void stop_inspecting(game *playing);

void serve_inspector(game *playing);
// Returns once standard input has something to read, or the run is to end.
void serve_inspector_until_input(game *playing);
// As headless_frame, but it can be paused, and a run with no end keeps to the clock, so that a person can follow it.
void inspected_frame(game *playing);

#endif
