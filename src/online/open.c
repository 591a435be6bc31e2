// Making a match, which takes a play over, and giving the play back.
#include "match.h"

#include "frame/state/runtime.h"

#include <inttypes.h>

static bool is_sound(const tn_player *player, const tn_match_desc *desc) {
    const tn_log *log = &player->desc.log;
    const tn_transport *transport = &desc->transport;
    int most = tn_describe_game(player->play.knowledge).players;
    if (!transport->open || !transport->send || !transport->receive || !transport->close || !desc->host == !desc->join)
        return !tn_fail(log, TN_BAD_ARGUMENT, "a match needs a transport, and either `host` or `join`");
    if (desc->host ? desc->spectates : desc->players != 0)
        return !tn_fail(log, TN_BAD_ARGUMENT, "only a guest can spectate, and only the host says how many start");
    if (!most) return !tn_fail(log, TN_MISSING_KEY, "there is no online play, since " TN_LACKS_PLAYERS);
    if (desc->players < 0 || desc->players > most)
        return !tn_fail(log, TN_OUT_OF_RANGE, "%d players cannot start, since the manifest has `players: %d`",
                        desc->players, most);
    if (desc->input_delay < 0 || desc->input_delay > TN_MOST_INPUT_DELAY)
        return !tn_fail(log, TN_OUT_OF_RANGE, "the input delay is from 0 to %d ticks, and not %d", TN_MOST_INPUT_DELAY,
                        desc->input_delay);
    if (player->play.follows_replay) return !tn_fail(log, TN_WRONG_PLACE, "a replay cannot be played online");
    if (desc->last_tick && desc->last_tick <= (desc->host ? tn_player_tick(player) : 0)) {
        return !tn_fail(log, TN_OUT_OF_RANGE,
                        "the game is at tick %" PRId64 ", so a match cannot stop at tick %" PRId64,
                        tn_player_tick(player), desc->last_tick);
    }
    return true;
}

static bool open_socket(tn_online_match *match, const tn_match_desc *desc) {
    char address[TN_ADDRESS_SIZE];
    if (desc->join && !tn_read_invite(match, desc->join, address)) return false;
    const tn_socket_desc socket = {.address = desc->host ? desc->host : address,
                                   .listens_on = desc->host ? match->invite : NULL,
                                   .allocator = *match->allocator,
                                   .log = *match->log};
    match->socket = match->transport.open(match->transport.user, &socket);
    if (desc->join) tn_add_peer(match, 0);
    return match->socket && (desc->join || tn_make_invite(match));
}

static void take_push(void *user, tn_push push) {
    tn_online_match *match = user;
    // Nobody else has a say, and only the host speaks of saves.
    if (match->spectates || (!match->is_host && push.kind >= TN_FAILURE_PUSH)) return;
    tn_gather_push(&match->controls, push);
    if (push.kind == TN_CHOICE_PUSH) match->player->play.runtime->sharing.holds_choice = true;
}

static void go_to_confirmed(void *user) {
    tn_online_match *match = user;
    tn_go_to_tick(&match->timeline, match->timeline.confirmed);
}

static tn_status take_over(tn_online_match *match) {
    tn_player *player = match->player;
    tn_runtime *runtime = player->play.runtime;
    if (!tn_open_own_controls(&match->controls, runtime) || match->visiting.desync_folder.status)
        return tn_fail(match->log, TN_OUT_OF_MEMORY, "memory ran out while a match was started");
    tn_start_timeline(&match->timeline, 0);
    // Input that no tick has read is no part of the state that guests will be sent.
    tn_status status =
        match->timeline.failure ? match->timeline.failure : tn_restore(runtime, match->timeline.moments->snapshot);
    if (status) return status;
    match->clock = (double)match->timeline.present;
    match->match.confirmed_tick = match->timeline.confirmed;
    tn_forget_past(&player->past);
    player->play.past_ticks = 0;
    player->driver = (tn_driver){tn_run_match_frame, go_to_confirmed, match, .is_guest = !match->is_host};
    runtime->sharing = (tn_sharing){.take = take_push, .user = match};
    return TN_OK;
}

tn_match *tn_match_new(tn_play *play, const tn_match_desc *desc) {
    if (tn_check_alone(play, "tn_match_new")) return NULL;
    tn_player *player = tn_player_of(play);
    const tn_allocator *allocator = &player->desc.allocator;
    if (!is_sound(player, desc ? desc : &(tn_match_desc){0}) || !desc) return NULL;
    tn_online_match *match = tn_allocate(allocator, sizeof *match);
    if (!match) {
        tn_fail(&player->desc.log, TN_OUT_OF_MEMORY, "memory ran out while a match was started");
        return NULL;
    }
    match->match = (tn_match){.invite = match->invite, .player = desc->host ? 0 : -1};
    match->player = match->timeline.player = player;
    match->allocator = match->timeline.ledger.allocator = match->scratch.allocator = allocator;
    match->controls.events.allocator = allocator;
    match->log = &player->desc.log;
    match->transport = desc->transport;
    match->content = tn_hash_whole_content(play->knowledge);
    match->is_host = desc->host;
    match->spectates = desc->spectates;
    match->input_delay = desc->input_delay;
    match->last_tick = desc->last_tick ? desc->last_tick : INT64_MAX;
    match->hosting = (tn_hosting){.players = desc->players, .welcomed_at = -1};
    match->visiting = (tn_visiting){.greeted_at = -1, .desync_folder.allocator = allocator};
    if (desc->desync_folder) tn_put(&match->visiting.desync_folder, desc->desync_folder);
    if (open_socket(match, desc) && take_over(match) == TN_OK) return &match->match;
    tn_match_free(&match->match);
    return NULL;
}

static void give_back(tn_online_match *match) {
    tn_player *player = match->player;
    bool had_quit = player->play.has_quit;
    tn_end_match(match, TN_OK);
    player->play.has_quit = had_quit;
    player->play.runtime->sharing = (tn_sharing){0};
    player->play.runtime->pace.remote_players = 0;
    player->driver = (tn_driver){0};
    player->failures.count = 0;
    tn_forget_lists(player);
}

static void release(tn_online_match *match) {
    if (match->player->driver.user == match) give_back(match);
    if (match->socket) match->transport.close(match->socket);
    while (match->peer_count) tn_remove_peer(match, match->peers);
    tn_free_timeline(&match->timeline);
    tn_free_own_controls(&match->controls);
    tn_array_free(match->allocator, &match->scratch.bytes);
    (void)tn_buffer_finish(&match->visiting.desync_folder);
    tn_release(match->allocator, match, sizeof *match);
}

void tn_match_free(tn_match *match) {
    tn_online_match *whole = (tn_online_match *)match;
    if (whole && !tn_check_between_frames(&whole->player->play, "tn_match_free")) release(whole);
}
