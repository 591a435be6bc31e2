// --inspect: serving the inspector while a game runs.
#include "inspecting.h"

#include "loop.h"

#include "base/clock.h"

#include <tenet/inspect.h>

#include <poll.h>
#include <unistd.h>

static const double longest_nap = 0.02;

static void step(void *user) {
    game *playing = user;
    keep_past(playing, true);
    play_tick(playing);
}

static int64_t reach(void *user) {
    const game *playing = user;
    return playing->play->past_ticks;
}

static void rewind_by(void *user, int64_t ticks) {
    game *playing = user;
    tn_play_rewind(playing->play, ticks);
}

bool start_inspecting(game *playing) {
    playing->inspector = tn_inspector_new(&(tn_inspector_desc){
        .runtime = &playing->runtime,
        .port = (int)playing->given->inspect.value,
        .content = playing->from_pack ? NULL : &playing->content,
        .editor = playing->editor,
        .timeline = {step, reach, rewind_by, playing},
        .log = playing->desc.log,
        .tracer = playing->desc.setup.tracer,
    });
    if (!playing->inspector) return false;
    playing->desc.log = tn_inspector_log(playing->inspector);
    playing->desc.setup.tracer = tn_inspector_tracer(playing->inspector);
    // A line that waited in stdio's buffer would be hidden from poll.
    if (playing->given->console) (void)setvbuf(stdin, NULL, _IONBF, 0);
    note("inspector: %s", tn_inspector_address(playing->inspector));
    return true;
}

void stop_inspecting(game *playing) {
    if (playing->inspector) playing->desc.log = log_of(playing->screen);
    tn_inspector_free(playing->inspector);
    playing->inspector = NULL;
}

void serve_inspector(game *playing) {
    tn_poll_inspector(playing->inspector, 0);
}

void serve_inspector_until_input(game *playing) {
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    if (playing->inspector) (void)fflush(stdout);
    while (playing->inspector && !interrupted() && poll(&input, 1, 0) == 0) {
        tn_poll_inspector(playing->inspector, longest_nap);
    }
}

void inspected_frame(game *playing) {
    if (playing->lobby.match) {
        headless_frame(playing);
        serve_inspector(playing);
        return;
    }
    const options *given = playing->given;
    uint64_t period = given->ticks.given || given->replay ? 0 : 1000000000U / (unsigned)tick_rate_of(playing);
    uint64_t now = tn_nanoseconds();
    uint64_t due = playing->next_tick_due ? playing->next_tick_due : now;
    bool is_paused = tn_pace_of(playing->runtime).paused;
    if (!is_paused && now >= due) {
        step(playing);
        // Time that was lost to a pause or a slow tick is not made up.
        due = playing->next_tick_due = now - due > period ? now : due + period;
    }
    tn_poll_inspector(playing->inspector, is_paused ? longest_nap : ((double)due - (double)tn_nanoseconds()) / 1e9);
}
