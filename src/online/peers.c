// The other peers, as the host and a guest alike deal with them.
#include "match.h"

#include "frame/state/runtime.h"

// A host's messages hold whole saves, and a guest's only input and hashes.
enum { MOST_FROM_A_HOST = 1 << 30, MOST_FROM_A_GUEST = 64 * 1024 };
// Nothing answers a farewell, and a peer that misses them all finds out from the silence.
enum { FAREWELLS = 3 };

tn_peer *tn_add_peer(tn_online_match *match, uint64_t number) {
    tn_peer *peer = &match->peers[match->peer_count++];
    *peer = (tn_peer){.number = number,
                      .channel = {.out.queue.allocator = match->allocator,
                                  .most_unread = match->is_host ? MOST_FROM_A_GUEST : MOST_FROM_A_HOST}};
    return peer;
}

void tn_remove_peer(tn_online_match *match, tn_peer *peer) {
    tn_free_channel(&peer->channel);
    match->peer_count--;
    memmove(peer, peer + 1, (size_t)(match->peers + match->peer_count - peer) * sizeof *peer);
}

void tn_say_farewell(const tn_online_match *match, uint64_t peer, tn_farewell_reason reason) {
    const uint8_t packet[] = {TN_FAREWELL_PACKET, (uint8_t)reason};
    for (int i = 0; i < FAREWELLS; i++) match->transport.send(match->socket, peer, packet, sizeof packet);
    if (match->is_host && match->transport.drop) match->transport.drop(match->socket, peer);
}

tn_encoder *tn_begin_scratch(tn_online_match *match) {
    match->scratch.bytes.count = 0;
    return &match->scratch;
}

typedef struct addressee {
    const tn_online_match *match;
    uint64_t number;
} addressee;

static bool send_packet(void *user, const void *bytes, size_t size) {
    const addressee *to = user;
    to->match->transport.send(to->match->socket, to->number, bytes, size);
    return true;
}

void tn_flush_peers(tn_online_match *match) {
    bool gives_clock = match->is_host && match->match.phase != TN_MATCH_WAITING;
    uint64_t clock = gives_clock ? (uint64_t)(match->clock * TN_CLOCK_PARTS) + 1 : 0;
    for (tn_peer *peer = match->peers; peer < match->peers + match->peer_count; peer++) {
        if (!match->is_host && !peer->channel.has_heard) continue;
        tn_flush_channel(&peer->channel, match->now, clock,
                         (tn_output){send_packet, &(addressee){match, peer->number}});
    }
}

static bool follows_game(const tn_peer *guest) {
    return guest->stage != TN_GUEST_IS_ADMITTED && guest->stage != TN_GUEST_HAS_STOPPED;
}

void tn_share_input(tn_online_match *match, int player, tn_decoder record) {
    tn_ledger *ledger = &match->timeline.ledger;
    tn_enter_input(ledger, player, record);
    for (tn_peer *peer = match->peers; peer < match->peers + match->peer_count; peer++) {
        if (!match->is_host) {
            tn_write_input(&peer->channel, 0, record);
            tn_page_of(ledger, ledger->last_input[player])->own_end =
                peer->channel.out.acknowledged + tn_backlog(&peer->channel);
        } else if (follows_game(peer) && peer->player != player) {
            tn_write_input(&peer->channel, player, record);
        }
    }
}

void tn_tell_guests(tn_online_match *match, tn_message_kind kind, uint64_t first, uint64_t second) {
    for (tn_peer *guest = match->peers; guest < match->peers + match->peer_count; guest++) {
        if (follows_game(guest)) tn_write_pair(&guest->channel, (int)kind, first, second);
    }
}

// A host that leaves between two frames ends at a tick that no guest has passed, and sends what they need to get there.
static void break_off(tn_online_match *match) {
    tn_confirm_all_that_ran(match);
    tn_tell_guests(match, TN_REACHED_MESSAGE, (uint64_t)match->timeline.confirmed, 0);
    for (int i = 0; i < FAREWELLS; i++) {
        for (int guest = 0; guest < match->peer_count; guest++) match->peers[guest].channel.out.allowance = 1;
        tn_flush_peers(match);
    }
}

void tn_end_match(tn_online_match *match, tn_status status) {
    if (match->match.phase == TN_MATCH_OVER) return;
    if (match->is_host && match->match.phase == TN_MATCH_PLAYING && !status) break_off(match);
    while (match->peer_count) {
        tn_say_farewell(match, match->peers->number, TN_HAS_LEFT);
        tn_remove_peer(match, match->peers);
    }
    tn_go_to_tick(&match->timeline, match->timeline.confirmed);
    match->match.phase = TN_MATCH_OVER;
    match->match.status = status;
    match->player->play.has_quit = true;
    // The program hears of a leave only now, so that the match has stayed until each guest came to its tick.
    if (!status && (match->stop == TN_ALL_LEAVE || (match->stop == TN_HOST_LEAVES && match->is_host)))
        match->player->play.match_request =
            (tn_request){.kind = TN_LEAVE_REQUEST, .player = match->stop == TN_ALL_LEAVE ? -1 : 0};
}
