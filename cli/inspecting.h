// --inspect: serving the inspector while a game runs. A build without libmicrohttpd has no_inspector.c instead.
#ifndef CLI_INSPECTING_H
#define CLI_INSPECTING_H

#include "game.h"

// Before the runtime is made, so that the page has the first errors too. It prints the address, or reports why not.
bool start_inspecting(game *playing);
// The rest do nothing for a game that is not inspected.
void stop_inspecting(game *playing);

// For a set-up: feeds both the inspector and --trace.
tn_tracer tracer_for(game *playing);

void serve_inspector(game *playing);
// Returns once standard input has something to read, or the run is to end.
void serve_inspector_until_input(game *playing);
// As play_headless, but it can be paused, and a run with no end keeps to the clock, so that a person can follow it.
void play_inspected(game *playing);

#endif
