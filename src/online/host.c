// The host's part: it passes each guest's input on, picks the ticks of joins and leaves, and owns the clock.
#include "match.h"

#include "frame/state/runtime.h"

#include <math.h>

// How long the host stays for guests that have not come to the last tick. They have all that they need to get there.
static const double longest_ending = 2.0 * TN_SILENT_SECONDS;

// ---- Joins and leaves ----

static void seat(tn_online_match *match, int player, int64_t tick) {
    if (tn_enter_join(&match->timeline.ledger, player, tick))
        tn_tell_guests(match, TN_JOIN_MESSAGE, (uint64_t)tick, (uint64_t)player);
}

// Whoever had the number before may have given input for ticks still to come.
static void seat_guest(tn_online_match *match, tn_peer *guest, int64_t earliest) {
    int64_t vacant = match->timeline.ledger.last_input[guest->player] + 1;
    int64_t tick = vacant > earliest ? vacant : earliest;
    seat(match, guest->player, tick);
    tn_write_pair(&guest->channel, TN_SEAT_MESSAGE, (uint64_t)tick, 0);
    guest->stage = TN_GUEST_IS_PLAYING;
}

// All of the player's input counts, and they leave in the tick after it.
static void unseat(tn_online_match *match, int player) {
    tn_ledger *ledger = &match->timeline.ledger;
    int64_t tick = ledger->last_input[player] + 1;
    if (tn_enter_leave(ledger, player, tick)) tn_tell_guests(match, TN_LEAVE_MESSAGE, (uint64_t)tick, (uint64_t)player);
}

static void stop_guest(tn_online_match *match, tn_peer *guest) {
    bool was_playing = guest->stage == TN_GUEST_IS_PLAYING;
    guest->stage = TN_GUEST_HAS_STOPPED;
    if (was_playing) unseat(match, guest->player);
}

static void dismiss(tn_online_match *match, tn_peer *guest, tn_farewell_reason reason) {
    stop_guest(match, guest);
    tn_say_farewell(match, guest->number, reason);
    tn_remove_peer(match, guest);
}

static bool can_join(const tn_peer *guest) {
    return guest->stage == TN_GUEST_IS_READY && guest->player >= 0 &&
           guest->channel.out.acknowledged >= guest->roll_call;
}

// One who has been waiting may have gone without a word, and counts again once it has acknowledged something new.
static void call_roll(tn_online_match *match) {
    for (tn_peer *guest = match->peers; guest < match->peers + match->peer_count; guest++) {
        if (guest->stage != TN_GUEST_IS_READY || guest->player < 0) continue;
        tn_write_pair(&guest->channel, TN_REACHED_MESSAGE, (uint64_t)match->timeline.confirmed, 0);
        guest->roll_call = guest->channel.out.acknowledged + tn_backlog(&guest->channel);
    }
}

static void start_if_all_are_here(tn_online_match *match) {
    int count = 1;
    for (int i = 0; i < match->peer_count; i++) count += can_join(&match->peers[i]);
    if (count < match->hosting.players) return;
    match->match.phase = TN_MATCH_PLAYING;
    match->join_tick = match->timeline.present + 1;
    seat(match, 0, match->join_tick);
    for (tn_peer *guest = match->peers; guest < match->peers + match->peer_count; guest++) {
        if (can_join(guest)) seat_guest(match, guest, match->join_tick);
    }
    const tn_step *game = tn_reader(match->player->play.runtime, NULL);
    for (int player = 1; player < TN_MOST_PLAYERS; player++) {
        if (tn_has_player(game, player) && !tn_is_seated(&match->timeline.ledger, player)) unseat(match, player);
    }
}

// The tick is far enough off for the news to get there and the first input back, so that nobody waits.
static void seat_late(tn_online_match *match, tn_peer *guest) {
    double trip = fmin(guest->channel.round_trip * match->player->play.runtime->tick_rate, match->timeline.lead);
    seat_guest(match, guest, match->timeline.ledger.last_input[0] + 1 + (int64_t)trip);
}

// ---- What guests say ----

void tn_hear_as_host(tn_online_match *match, uint64_t number, tn_decoder packet) {
    tn_peer *guest = match->peers;
    while (guest < match->peers + match->peer_count && guest->number != number) guest++;
    uint64_t kind = tn_decode_bits(&packet, 1);
    uint64_t clock;
    if (guest == match->peers + match->peer_count) {
        if (kind == TN_HELLO_PACKET) tn_hear_hello(match, number, packet);
    } else if (kind == TN_STREAM_PACKET) {
        if (tn_take_packet(&guest->channel, match->now, packet, &clock)) guest->silence = 0;
    } else if (kind == TN_FAREWELL_PACKET && packet.end - packet.at == 1 && *packet.at == TN_HAS_LEFT) {
        guest->silence = INFINITY; // the input that came before this is read first
    }
}

static tn_hearing hear_input(tn_online_match *match, tn_peer *guest, tn_decoder record) {
    const tn_match_timeline *timeline = &match->timeline;
    if (guest->stage != TN_GUEST_IS_PLAYING || !tn_is_sound_record(record, match->player->play.knowledge, false))
        return TN_NONSENSE;
    // No honest guest is further ahead than its guesses and its delay can take it.
    int64_t furthest = timeline->ledger.last_input[0] + timeline->lead + TN_MOST_INPUT_DELAY + 1;
    if (timeline->ledger.last_input[guest->player] >= furthest) return TN_NONSENSE;
    tn_share_input(match, guest->player, record);
    guest->awaited = 0;
    return TN_HEARD;
}

static tn_hearing hear_message(tn_online_match *match, tn_peer *guest, tn_peer_message message) {
    if (guest->stage == TN_GUEST_IS_ADMITTED || guest->stage == TN_GUEST_HAS_STOPPED) return TN_NONSENSE;
    switch (message.kind) {
    case TN_IDLE_MESSAGE:
    case TN_INPUT_MESSAGE: return hear_input(match, guest, message.body);
    case TN_READY_MESSAGE:
        if (guest->stage != TN_GUEST_IS_CATCHING_UP) return TN_NONSENSE;
        if (match->match.phase == TN_MATCH_WAITING && guest->player >= 0) call_roll(match);
        guest->stage = TN_GUEST_IS_READY;
        return TN_HEARD;
    case TN_AGREED_MESSAGE: {
        uint64_t tick = tn_decode(&message.body);
        if (tick <= (uint64_t)guest->agreed || tick > (uint64_t)match->timeline.confirmed) return TN_NONSENSE;
        guest->agreed = (int64_t)tick;
        return TN_HEARD;
    }
    case TN_CHECK_MESSAGE: {
        bool has_verdict = false;
        tn_hearing hearing = tn_answer_check(match, guest, message.body, &has_verdict);
        if (has_verdict) stop_guest(match, guest);
        return hearing;
    }
    default: return TN_NONSENSE;
    }
}

// TN_FAREWELL_COUNT when it stays.
static tn_farewell_reason attend_to(tn_online_match *match, tn_peer *guest, double seconds) {
    tn_hearing hearing = TN_HEARD;
    for (tn_peer_message message; hearing == TN_HEARD && tn_peek_message(&guest->channel, &message);) {
        hearing = hear_message(match, guest, message);
        if (hearing == TN_HEARD) tn_pass_message(&guest->channel, &message);
    }
    if (hearing == TN_NONSENSE) return TN_SPOKE_NONSENSE;

    // One that sends packets and no input would hold up the game for ever.
    const tn_ledger *ledger = &match->timeline.ledger;
    int64_t known = tn_known_tick(ledger);
    if (guest->stage == TN_GUEST_IS_PLAYING && ledger->last_input[guest->player] == known &&
        match->timeline.present > known)
        guest->awaited += seconds;
    if (guest->silence >= TN_SILENT_SECONDS || guest->awaited >= TN_SILENT_SECONDS) return TN_WAS_SILENT;
    if (guest->channel.out.queue.failed || tn_backlog(&guest->channel) > guest->most_backlog) return TN_FELL_BEHIND;
    return TN_FAREWELL_COUNT;
}

// ---- The frame ----

void tn_open_hosts_frame(tn_online_match *match, double seconds, double waited) {
    tn_match_timeline *timeline = &match->timeline;
    if (match->match.phase == TN_MATCH_PLAYING) {
        match->clock += seconds * match->player->play.runtime->tick_rate;
        // Time that is lost beyond this is not made up.
        match->clock = fmin(match->clock, (double)(timeline->present + timeline->lead));
    }
    if (match->match.phase == TN_MATCH_ENDING) match->hosting.ending_for += waited;

    for (int i = match->peer_count - 1; i >= 0; i--) {
        tn_farewell_reason reason = attend_to(match, &match->peers[i], waited);
        if (reason != TN_FAREWELL_COUNT) dismiss(match, &match->peers[i], reason);
    }
    if (match->match.phase == TN_MATCH_WAITING) start_if_all_are_here(match);
    timeline->kept = timeline->confirmed;
    match->match.round_trip = 0;
    for (tn_peer *guest = match->peers; guest < match->peers + match->peer_count; guest++) {
        if (match->match.phase == TN_MATCH_PLAYING && can_join(guest)) seat_late(match, guest);
        if (guest->stage != TN_GUEST_IS_ADMITTED && guest->agreed < timeline->kept) timeline->kept = guest->agreed;
        match->match.round_trip = fmax(match->match.round_trip, guest->channel.round_trip);
    }
    tn_welcome_guests(match);
}

void tn_close_hosts_frame(tn_online_match *match) {
    if (match->match.phase == TN_MATCH_PLAYING && match->timeline.confirmed == match->last_tick) {
        match->match.phase = TN_MATCH_ENDING;
        tn_tell_guests(match, TN_END_MESSAGE, (uint64_t)match->last_tick, 0);
    }
    if (match->match.phase == TN_MATCH_ENDING && (!match->peer_count || match->hosting.ending_for > longest_ending))
        tn_end_match(match, TN_OK);
}
