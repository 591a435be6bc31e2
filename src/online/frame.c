// One frame of a match: packets in, this peer's input, the ticks that are due, presentation, and packets out.
#include "match.h"

#include "frame/step/step.h"

#include <math.h>

// A flood is left to the transport, which drops what it has no room for.
enum { MOST_PACKETS_IN_A_FRAME = 1024 };

// A peer that has itself been held up must not take the others for silent.
static const double most_silence_in_a_frame = 0.5;
// So that frames of 1/60 s add up to ticks.
static const double slack = 1e-6;

static void receive(tn_online_match *match, double seconds) {
    for (int i = 0; i < match->peer_count; i++) match->peers[i].silence += seconds;
    uint8_t bytes[TN_MOST_PACKET_BYTES];
    for (int count = 0; count < MOST_PACKETS_IN_A_FRAME; count++) {
        uint64_t number = 0;
        size_t size = match->transport.receive(match->socket, &number, bytes);
        if (!size) return;
        if (size > sizeof bytes) continue;
        const tn_decoder packet = {bytes, bytes + size, false};
        if (match->is_host) tn_hear_as_host(match, number, packet);
        if (!match->is_host && number == 0) tn_hear_as_guest(match, packet);
    }
}

// ---- This peer's input ----

// Scripted lines from before the join still decide what is held.
static void catch_up_on_lines(tn_online_match *match) {
    const tn_player *player = match->player;
    uint32_t strays = tn_count_others_lines(&player->input, match->match.player);
    if (strays) {
        tn_report(match->log, (tn_diagnostic){TN_WARNING, TN_WRONG_PLACE, .file = player->desc.input},
                  "this peer is player %d and can give no other input, so %u of these lines %s left out",
                  match->match.player + 1, strays, strays == 1 ? "is" : "are");
    }
    tn_push_players_lines(&player->input, player->play.runtime, match->match.player, 0, match->join_tick - 1);
    tn_forget_taps(&match->controls);
}

// Gives the input that is made as far as `tick`, which takes effect after the delay.
static void give_input(tn_online_match *match, int64_t tick) {
    const tn_ledger *ledger = &match->timeline.ledger;
    int own = match->match.player;
    if (!match->join_tick || !tn_is_seated(ledger, own)) return;
    while (ledger->last_input[own] < tick + match->input_delay && ledger->last_input[own] < match->last_tick) {
        int64_t made = ledger->last_input[own] + 1 - match->input_delay;
        tn_encoder *record = tn_begin_scratch(match);
        if (made == match->join_tick) catch_up_on_lines(match);
        if (made >= match->join_tick) {
            tn_push_players_lines(&match->player->input, match->player->play.runtime, own, made, made);
            if (match->controls.choice_count) match->choice_tick = made + match->input_delay;
            tn_take_record(&match->controls, record);
        }
        const uint8_t *bytes = record->bytes.items;
        tn_share_input(match, own, bytes ? (tn_decoder){bytes, bytes + record->bytes.count, false} : (tn_decoder){0});
    }
}

// ---- Ticks ----

static void confirm_ticks(tn_online_match *match) {
    tn_match_timeline *timeline = &match->timeline;
    tn_stop stop = TN_NO_STOP;
    while (timeline->confirmed < match->last_tick && tn_confirm_tick(timeline, &stop)) {
        int64_t tick = timeline->confirmed;
        if (match->is_host && match->peer_count && tn_is_compared_tick(timeline, tick))
            tn_tell_guests(match, TN_HASH_MESSAGE, (uint64_t)tick, tn_hash_of_tick(timeline, tick));
        if (!stop) continue;
        match->stop = stop;
        match->last_tick = tick;
        match->visiting.is_cut_short = false;
    }
}

static bool is_due(const tn_online_match *match) {
    return (double)match->timeline.present + 1 <= match->clock + slack;
}

static bool may_advance(const tn_online_match *match) {
    const tn_match_timeline *timeline = &match->timeline;
    return timeline->present < match->last_tick && !timeline->failure &&
           timeline->present < tn_known_tick(&timeline->ledger) + timeline->lead;
}

static int64_t tick_to_show(const tn_online_match *match) {
    return match->timeline.present < match->last_tick ? match->timeline.present : match->last_tick;
}

// A wrong guess waits for the next tick, so that a frame moves things once. A peer that is far behind catches up over
// several frames, so as not to fall silent. Returns how many ticks are new.
static int run_due_ticks(tn_online_match *match) {
    tn_match_timeline *timeline = &match->timeline;
    int count = 0;
    give_input(match, timeline->present);
    for (; count <= timeline->lead / 2 && is_due(match) && may_advance(match); count++) {
        give_input(match, timeline->present + 1);
        tn_go_to_tick(timeline, timeline->present + 1);
        confirm_ticks(match);
    }
    if (!may_advance(match)) {
        match->clock = fmin(match->clock, (double)timeline->present + 1);
        tn_go_to_tick(timeline, tick_to_show(match));
    }
    confirm_ticks(match);
    return count;
}

void tn_confirm_all_that_ran(tn_online_match *match) {
    int64_t confirmed = match->timeline.confirmed;
    tn_go_to_tick(&match->timeline, tick_to_show(match));
    confirm_ticks(match);
    if (match->timeline.confirmed > confirmed) tn_keep_profile(match->player, match->timeline.confirmed - confirmed);
}

// ---- The whole ----

static void note_status(tn_frame *frame, tn_status status) {
    if (!frame->status) frame->status = status;
}

static void play(tn_online_match *match, double seconds, double waited, tn_frame *frame) {
    tn_match_timeline *timeline = &match->timeline;
    int64_t confirmed = timeline->confirmed;
    match->visiting.hosts_clock +=
        match->match.phase == TN_MATCH_WAITING ? 0 : seconds * match->player->play.runtime->tick_rate;
    receive(match, waited);
    if (match->is_host) tn_open_hosts_frame(match, seconds, waited);
    if (!match->is_host) tn_open_guests_frame(match, seconds);
    if (match->match.phase == TN_MATCH_OVER) return;
    if (match->match.phase == TN_MATCH_PLAYING) frame->ticks = run_due_ticks(match);
    if (timeline->confirmed > confirmed) tn_keep_profile(match->player, timeline->confirmed - confirmed);
    (match->is_host ? tn_close_hosts_frame : tn_close_guests_frame)(match);
    if (match->match.phase == TN_MATCH_OVER) return;
    tn_flush_peers(match);
    if (tn_player_tick(match->player) != tick_to_show(match)) tn_go_to_tick(timeline, tick_to_show(match));
}

static tn_status find_failure(const tn_online_match *match) {
    bool ran_out = match->timeline.failure == TN_OUT_OF_MEMORY || match->scratch.failed ||
                   (!match->is_host && match->peers->channel.out.queue.failed);
    return ran_out ? tn_fail(match->log, TN_OUT_OF_MEMORY, "memory ran out in a match") : match->timeline.failure;
}

tn_frame tn_run_match_frame(void *user, double seconds) {
    tn_online_match *match = user;
    tn_runtime *runtime = match->player->play.runtime;
    tn_frame frame = {0};
    if (!(seconds >= 0 && isfinite((float)seconds))) {
        return (tn_frame){.status =
                              tn_fail(match->log, TN_BAD_ARGUMENT,
                                      "a frame takes a finite time that is not negative, not %g seconds", seconds)};
    }
    seconds = fmin(seconds, TN_SILENT_SECONDS);
    match->now += seconds;
    if (match->match.phase != TN_MATCH_OVER) play(match, seconds, fmin(seconds, most_silence_in_a_frame), &frame);
    tn_status failure = match->match.phase == TN_MATCH_OVER ? TN_OK : find_failure(match);
    if (failure) tn_end_match(match, failure);
    note_status(&frame, match->match.status);
    note_status(&frame, match->timeline.status);
    match->timeline.status = TN_OK;

    runtime->sharing.holds_choice =
        match->timeline.present < match->choice_tick || (match->join_tick && match->controls.choice_count);
    runtime->pace.remote_players =
        ((1U << TN_MOST_PLAYERS) - 1) & ~(match->match.player < 0 ? 0 : 1U << match->match.player);
    if (!match->timeline.failure) note_status(&frame, tn_run_bare_frame(runtime, seconds));
    note_status(&frame, tn_serve_requests(match->player)); // presentation's, which are this peer's alone
    frame.fraction = (float)fmax(0, fmin(match->clock - (double)match->timeline.present, 1));
    match->match.confirmed_tick = match->timeline.confirmed;
    match->match.ticks_run_again = match->timeline.ticks_run_again;
    return frame;
}
