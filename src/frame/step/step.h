// Running a world: its input, one step, its waves and its bridges.
#ifndef TN_FRAME_STEP_STEP_H
#define TN_FRAME_STEP_STEP_H

#include "frame/state/runtime.h"

bool tn_make_controls(tn_runtime *runtime, tn_input_state *controls);
void tn_copy_controls(const tn_runtime *runtime, tn_input_state to, tn_input_state from);
void tn_clear_controls(const tn_runtime *runtime, tn_input_state controls);
void tn_read_input(tn_runner *runner);
// Reports input that there was no memory for. Where a hook or a replay pushed it, the frame fails too.
tn_status tn_lose_input(tn_runtime *runtime, const char *what);

// Players. The first is for a new runtime, and the second for a step of the main world.
void tn_find_player_events(tn_runtime *runtime);
void tn_change_roster(tn_runner *runner, tn_roster_change change);

// The two halves of a frame, for a match, whose peers have frames of different lengths. In the first each world that is
// state takes one step of a tick's length, whatever its group. The second steps the presentation that follows frames.
tn_status tn_run_bare_tick(tn_runtime *runtime);
tn_status tn_run_bare_frame(tn_runtime *runtime, double seconds);

void tn_run_step(tn_runner *runner, float dt);
void tn_run_waves(tn_runner *runner, float dt);

// Systems with an `every`. The first counts this step for those of a wave that is about to run, and keeps their
// signals. The second follows the last wave.
void tn_advance_intervals(tn_runner *runner, uint32_t wave, float dt);
void tn_restart_intervals(tn_runner *runner);

// Watched components. The first is for a new runtime. Each step calls the second, and then the third, which sends
// nothing unless the step `moves`.
void tn_find_news_signals(tn_runtime *runtime);
void tn_gather_news(tn_runner *runner);
void tn_send_news(tn_runner *runner, bool moves);

// Once a step has committed: the signals for its bridges to presentation. When those have run, call the second.
const tn_message_queue *tn_signals_to_show(tn_runner *runner);
void tn_settle_owed_signals(tn_runner *runner);
// After a restore, and after a load.
void tn_wind_back_shown(tn_runner *runner);
void tn_forget_shown(tn_runner *runner);
// As tn_pool_replace, but presentation keeps its texts and lists, under new ids. False when memory runs out.
bool tn_replace_pool(tn_runtime *runtime, const tn_slice *entries, uint32_t count);

void tn_run_bridges(tn_runner *source);
// Runs the bridges to presentation worlds, or all of them, again and with no signals.
void tn_refresh_bridges(tn_runtime *runtime, bool all);

#endif
