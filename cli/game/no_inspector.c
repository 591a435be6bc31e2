// Stands in for inspecting.c in a build without libmicrohttpd.
#include "inspecting.h"

#include "loop.h"

bool start_inspecting(game *playing) {
    return !tn_fail(&playing->desc.log, TN_HOST_FAILURE,
                    "this build has no inspector; install libmicrohttpd, and build again");
}

void stop_inspecting(game *playing) {
    (void)playing;
}

void serve_inspector(game *playing) {
    (void)playing;
}

void serve_inspector_until_input(game *playing) {
    (void)playing;
}

void inspected_frame(game *playing) {
    headless_frame(playing);
}
