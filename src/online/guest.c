// A guest's part: it enters what the host says, keeps to the host's clock, and compares hashes.
#include "match.h"

#include "frame/state/runtime.h"

#include <inttypes.h>
#include <math.h>

static const double between_hellos = 0.1;
// Each packet moves the estimate of the host's clock by this share of what it is off by, which evens jitter out.
static const double trust_in_a_packet = 0.1;
// The clock runs faster by this share for each tick that it is behind, up to the second.
static const double haste_for_a_tick = 0.03, most_haste = 0.1;

// ---- Packets ----

static void lose_host(tn_online_match *match, tn_farewell_reason reason) {
    if (!match->visiting.is_alone) match->visiting.farewell = reason;
    match->visiting.is_alone = true;
}

static void hear_clock(tn_online_match *match, uint64_t parts) {
    double *estimate = &match->visiting.hosts_clock;
    double on_its_way = match->peers->channel.round_trip / 2 * match->player->play.runtime->tick_rate;
    double error = (double)(parts - 1) / TN_CLOCK_PARTS + on_its_way - *estimate;
    bool is_first = match->match.phase == TN_MATCH_WAITING;
    *estimate += is_first || fabs(error) > match->timeline.lead ? error : error * trust_in_a_packet;
    if (!is_first || !match->visiting.has_state) return;
    match->match.phase = TN_MATCH_PLAYING;
    match->clock = fmax(match->clock, *estimate);
}

void tn_hear_as_guest(tn_online_match *match, tn_decoder packet) {
    tn_peer *host = match->peers;
    uint64_t kind = tn_decode_bits(&packet, 1);
    uint64_t clock;
    if (kind == TN_FAREWELL_PACKET && packet.end - packet.at == 1 && *packet.at < TN_FAREWELL_COUNT)
        lose_host(match, (tn_farewell_reason)*packet.at);
    if (kind != TN_STREAM_PACKET || !tn_take_packet(&host->channel, match->now, packet, &clock)) return;
    host->silence = 0;
    if (clock) hear_clock(match, clock);
}

// ---- Messages ----

static void note_reach(tn_online_match *match, int64_t tick) {
    if (tick > match->timeline.hosts_reach) match->timeline.hosts_reach = tick;
}

static tn_hearing hear_input(tn_online_match *match, int player, tn_decoder record) {
    tn_ledger *ledger = &match->timeline.ledger;
    if (!tn_is_seated(ledger, player) || !tn_is_sound_record(record, match->player->play.knowledge, player == 0))
        return TN_NONSENSE;
    if (match->join_tick && player == match->match.player) return TN_NONSENSE;
    if (ledger->last_input[player] >= match->timeline.confirmed + TN_MOST_TICKS_AHEAD) return TN_NOT_YET;
    tn_enter_input(ledger, player, record);
    if (player == 0) note_reach(match, ledger->last_input[0] - match->visiting.hosts_delay);
    return TN_HEARD;
}

static bool hear_seat(tn_online_match *match, int64_t tick) {
    const tn_ledger *ledger = &match->timeline.ledger;
    int own = match->match.player;
    if (own < 0 || match->join_tick || !tn_is_seated(ledger, own) || tick != ledger->last_input[own] + 1) return false;
    match->join_tick = match->timeline.unheard = tick;
    return true;
}

static bool hear_end(tn_online_match *match, int64_t tick) {
    if (tick < tn_oldest_tick(&match->timeline)) return false;
    // Only a guest that differs can have gone past a quit.
    if (tick < match->timeline.confirmed) match->timeline.confirmed = tick;
    note_reach(match, tick);
    match->visiting.is_cut_short = tick < match->last_tick;
    if (tick >= match->last_tick) return true;
    match->last_tick = tick;
    match->stop = TN_NO_STOP;
    return true;
}

static bool hear_of_tick(tn_online_match *match, int kind, int64_t tick, uint64_t detail) {
    tn_ledger *ledger = &match->timeline.ledger;
    bool is_player = detail < (uint64_t)tn_describe_game(match->player->play.knowledge).players;
    switch (kind) {
    case TN_JOIN_MESSAGE: return is_player && tn_enter_join(ledger, (int)detail, tick);
    case TN_LEAVE_MESSAGE: return detail < TN_MOST_PLAYERS && tn_enter_leave(ledger, (int)detail, tick);
    case TN_SEAT_MESSAGE: return hear_seat(match, tick);
    case TN_END_MESSAGE: return hear_end(match, tick);
    case TN_REACHED_MESSAGE: note_reach(match, tick); return true;
    case TN_HASH_MESSAGE:
        if (tick <= match->timeline.confirmed - TN_MOST_TICKS_BEHIND) return true;
        tn_page_of(ledger, tick)->hosts_hash = detail;
        tn_page_of(ledger, tick)->has_hosts_hash = true;
        return true;
    default: return false;
    }
}

static tn_hearing hear_message(tn_online_match *match, tn_peer_message message) {
    if (!match->visiting.has_state)
        return message.kind == TN_WELCOME_MESSAGE && tn_take_welcome(match, message.body) ? TN_HEARD : TN_NONSENSE;
    if (match->match.phase == TN_MATCH_ENDING) {
        if (message.kind == TN_VERDICT_MESSAGE) tn_take_verdict(match, message.body);
        if (message.kind != TN_DOUBT_MESSAGE) return TN_HEARD;
        if (match->visiting.was_doubted) return TN_NONSENSE;
        match->visiting.was_doubted = true;
        if (!match->visiting.differs_at) match->visiting.differs_at = match->timeline.confirmed;
        tn_ask_for_check(match);
        return TN_HEARD;
    }
    if (message.kind < TN_WELCOME_MESSAGE) return hear_input(match, message.kind % TN_MOST_PLAYERS, message.body);
    uint64_t tick = tn_decode(&message.body);
    uint64_t detail = tn_decode(&message.body);
    if (message.body.damaged) return TN_NONSENSE;
    if (tick > (uint64_t)match->timeline.confirmed + TN_MOST_TICKS_AHEAD) return TN_NOT_YET;
    return hear_of_tick(match, message.kind, (int64_t)tick, detail) ? TN_HEARD : TN_NONSENSE;
}

static void read_messages(tn_online_match *match) {
    tn_channel *channel = &match->peers->channel;
    tn_hearing hearing = TN_HEARD;
    for (tn_peer_message message; hearing == TN_HEARD && tn_peek_message(channel, &message);) {
        hearing = hear_message(match, message);
        if (match->match.phase == TN_MATCH_OVER) return;
        if (hearing == TN_HEARD) tn_pass_message(channel, &message);
    }
    match->visiting.has_unread = hearing == TN_NOT_YET;
    // With nothing left to run, a message that is too early will always be so.
    bool is_stuck = hearing == TN_NOT_YET && match->timeline.confirmed >= tn_sure_tick(&match->timeline);
    if (hearing == TN_NONSENSE || is_stuck)
        tn_end_match(match, tn_fail(match->log, TN_DISCONNECTED, "the host sent something that makes no sense"));
}

// ---- Parting ----

static const char *explain(tn_farewell_reason reason) {
    switch (reason) {
    case TN_HAS_LEFT:
    case TN_FAREWELL_COUNT: break;
    case TN_WRONG_TOKEN: return "the invite's token is wrong; each match has a new one";
    case TN_OTHER_VERSION: return "it runs another version of Tenet";
    case TN_OTHER_CONTENT: return "it has other content; the game, its mods and each --set must be the same";
    case TN_OTHER_TICK_RATE: return "it plays at another tick rate";
    case TN_GAME_IS_FULL: return "the game is full, though a spectator can still watch";
    case TN_TOO_MANY_GUESTS: return "the match is full, with as many spectators as it takes";
    case TN_MATCH_HAS_ENDED: return "the match has ended";
    case TN_WAS_SILENT: return "it heard nothing from this peer for 5 s";
    case TN_FELL_BEHIND: return "it could not send this peer all that it needed";
    case TN_SPOKE_NONSENSE: return "it could not make sense of what this peer sent";
    }
    return "it has left the match";
}

tn_status tn_report_host_left(const tn_online_match *match) {
    return tn_fail(match->log, TN_DISCONNECTED, "the host has left, so the match ends at tick %" PRId64,
                   match->timeline.confirmed);
}

static tn_status report_parting(const tn_online_match *match) {
    tn_farewell_reason reason = match->visiting.farewell;
    bool is_silent = reason == TN_FAREWELL_COUNT;
    if (!match->peers->channel.has_heard && is_silent) {
        return tn_fail(match->log, TN_DISCONNECTED,
                       "no host answered at %.*s within %d s; is the match still open, and can its port be reached?",
                       (int)(strrchr(match->invite, '/') - match->invite), match->invite, TN_SILENT_SECONDS);
    }
    if (!match->visiting.has_state && !is_silent)
        return tn_fail(match->log, TN_REFUSED, "the host refused this peer, since %s", explain(reason));
    int64_t tick = match->timeline.confirmed;
    if (is_silent) {
        return tn_fail(match->log, TN_DISCONNECTED,
                       "the host has been silent for %d s, so the match ends at tick %" PRId64, TN_SILENT_SECONDS,
                       tick);
    }
    if (reason == TN_HAS_LEFT) return tn_report_host_left(match);
    return tn_fail(match->log, TN_DISCONNECTED, "the host dropped this peer after tick %" PRId64 ", since %s", tick,
                   explain(reason));
}

// ---- The frame ----

// Near the host's clock it only changes speed, so that no tick comes early or late enough to be seen.
static void move_clock(tn_online_match *match, double seconds) {
    double ticks = seconds * match->player->play.runtime->tick_rate;
    double behind = match->visiting.hosts_clock - match->clock - ticks;
    if (behind > match->timeline.lead / 2.0) {
        match->clock = match->visiting.hosts_clock;
    } else {
        match->clock += ticks * (1 + fmax(-most_haste, fmin(behind * haste_for_a_tick, most_haste)));
    }
}

static void note_what_was_heard(tn_online_match *match) {
    tn_match_timeline *timeline = &match->timeline;
    while (timeline->unheard && timeline->unheard <= timeline->ledger.last_input[match->match.player] &&
           tn_page_of(&timeline->ledger, timeline->unheard)->own_end <= match->peers->channel.out.acknowledged)
        timeline->unheard++;
}

void tn_open_guests_frame(tn_online_match *match, double seconds) {
    if (!match->peers->channel.has_heard && match->now - match->visiting.greeted_at >= between_hellos) {
        match->visiting.greeted_at = match->now;
        tn_send_hello(match);
    }
    if (match->peers->silence >= TN_SILENT_SECONDS) lose_host(match, TN_FAREWELL_COUNT);
    match->match.round_trip = match->peers->channel.round_trip;
    note_what_was_heard(match);
    read_messages(match);
    if (match->match.phase == TN_MATCH_PLAYING) move_clock(match, seconds);
}

static void compare_hashes(tn_online_match *match) {
    tn_match_timeline *timeline = &match->timeline;
    int64_t agreed = timeline->kept;
    int64_t tick = agreed > tn_oldest_tick(timeline) ? agreed : tn_oldest_tick(timeline);
    while (!match->visiting.differs_at && ++tick <= timeline->confirmed) {
        const tn_ledger_page *page = tn_page_of(&timeline->ledger, tick);
        if (!page->has_hosts_hash) continue;
        *(page->hosts_hash == tn_hash_of_tick(timeline, tick) ? &timeline->kept : &match->visiting.differs_at) = tick;
    }
    if (timeline->kept > agreed) tn_write_pair(&match->peers->channel, TN_AGREED_MESSAGE, (uint64_t)timeline->kept, 0);
}

void tn_close_guests_frame(tn_online_match *match) {
    tn_visiting *visiting = &match->visiting;
    const tn_match_timeline *timeline = &match->timeline;
    bool is_following = visiting->has_state && match->match.phase != TN_MATCH_ENDING;
    if (is_following) compare_hashes(match);
    if (is_following && (visiting->differs_at || timeline->confirmed == match->last_tick)) {
        tn_ask_for_check(match);
    } else if (is_following && !visiting->is_ready &&
               (double)timeline->present + 2.0 * timeline->lead >= visiting->hosts_clock) {
        visiting->is_ready = true;
        tn_write_message(&match->peers->channel, TN_READY_MESSAGE, NULL, 0);
    }
    if (!visiting->is_alone) return;

    // It plays out what the host had sent, which may be all that there is.
    if (match->match.phase == TN_MATCH_ENDING) {
        tn_take_verdict(match, (tn_decoder){0});
    } else if (match->match.phase == TN_MATCH_WAITING ||
               (!visiting->has_unread && timeline->confirmed >= tn_sure_tick(timeline))) {
        tn_end_match(match, report_parting(match));
    }
}
