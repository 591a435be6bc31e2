// Stands in for inspecting.c in a build without libmicrohttpd.
#include "inspecting.h"

#include "play.h"

bool start_inspecting(game *playing) {
    return !tn_fail(&playing->log, TN_HOST_FAILURE,
                    "this build has no inspector; install libmicrohttpd, and build again");
}

void stop_inspecting(game *playing) {
    (void)playing;
}

tn_tracer tracer_for(game *playing) {
    return tracer_of(&playing->timings);
}

void serve_inspector(game *playing) {
    (void)playing;
}

void serve_inspector_until_input(game *playing) {
    (void)playing;
}

void play_inspected(game *playing) {
    play_headless(playing);
}
