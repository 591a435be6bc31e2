// All that a match holds, and its parts: the host's, a guest's, and the frame that both run.
#ifndef TN_ONLINE_MATCH_H
#define TN_ONLINE_MATCH_H

#include "controls.h"
#include "timeline.h"

typedef enum tn_guest_stage {
    TN_GUEST_IS_ADMITTED, // and is owed the state
    TN_GUEST_IS_CATCHING_UP,
    TN_GUEST_IS_READY, // to join, or is watching
    TN_GUEST_IS_PLAYING,
    TN_GUEST_HAS_STOPPED // and has been given its verdict
} tn_guest_stage;

// A guest as the host knows it, or the host as a guest does.
typedef struct tn_peer {
    uint64_t number; // the transport's
    tn_channel channel;
    double silence; // seconds since its last packet

    // These are the host's to know.
    tn_guest_stage stage;
    int player;         // -1 for a spectator
    int64_t agreed;     // the last tick whose hash it is known to share
    double awaited;     // seconds for which the game has lacked only such as its input
    int64_t first_tick; // of the state that it was sent
    uint64_t roll_call; // how much of the host's stream it must have acknowledged before it can join
    uint64_t most_backlog;
    bool is_doubted;
} tn_peer;

typedef struct tn_hosting {
    double welcomed_at; // when the state was last written for newcomers
    double ending_for;  // seconds
    int players;        // that it starts with
} tn_hosting;

typedef struct tn_visiting {
    double greeted_at;
    bool has_state, is_ready, was_doubted;
    bool has_unread;             // messages, for ticks that are too far ahead
    double hosts_clock;          // as near as this peer can tell
    int hosts_delay;             // of its input
    int64_t differs_at;          // the tick whose hash was not the host's, or 0
    bool is_cut_short;           // the host's last tick came before this peer's
    bool is_alone;               // the host has gone
    tn_farewell_reason farewell; // why; TN_FAREWELL_COUNT for silence
    tn_buffer desync_folder;
} tn_visiting;

typedef struct tn_online_match {
    tn_match match; // first, so that each is the other's address
    tn_player *player;
    const tn_allocator *allocator;
    const tn_log *log;
    tn_transport transport;
    void *socket;
    uint8_t token[TN_TOKEN_BYTES];
    char invite[TN_ADDRESS_SIZE + 1 + 2 * TN_TOKEN_BYTES];
    uint64_t content; // its hash
    bool is_host, spectates;
    int input_delay;
    int64_t last_tick;
    tn_stop stop; // what scripts asked for in that tick, once it is confirmed

    double now;   // seconds since it was made
    double clock; // in ticks: those up to it are due
    tn_match_timeline timeline;
    tn_own_controls controls;
    int64_t join_tick;   // this peer's player's, or 0
    int64_t choice_tick; // the last that has a choice of theirs
    tn_encoder scratch;

    tn_peer peers[TN_MOST_GUESTS];
    int peer_count;
    tn_hosting hosting;
    tn_visiting visiting;
} tn_online_match;

// The host's clock goes to its guests in these parts of a tick, plus 1. It is 0 until the match has started.
enum { TN_CLOCK_PARTS = 8 };

// ---- peers.c ----

tn_peer *tn_add_peer(tn_online_match *match, uint64_t number);
// Those after it move down.
void tn_remove_peer(tn_online_match *match, tn_peer *peer);
void tn_say_farewell(const tn_online_match *match, uint64_t peer, tn_farewell_reason reason);
// Empties the match's scratch, and returns it.
tn_encoder *tn_begin_scratch(tn_online_match *match);
void tn_flush_peers(tn_online_match *match);
// Enters a player's next input, and sends it to each peer that lacks it.
void tn_share_input(tn_online_match *match, int player, tn_decoder record);
// From the host, to each guest that follows the game.
void tn_tell_guests(tn_online_match *match, tn_message_kind kind, uint64_t first, uint64_t second);
// The match is over for this peer, which tells the others. A `status` has been reported.
void tn_end_match(tn_online_match *match, tn_status status);

// ---- invite.c ----

// Each reports its failure. The first follows the address that is in `invite` with a new token.
bool tn_make_invite(tn_online_match *match);
bool tn_read_invite(tn_online_match *match, const char *invite, char address[TN_ADDRESS_SIZE]);

// ---- content.c ----

uint64_t tn_hash_whole_content(const tn_knowledge *knowledge);

// ---- admission.c ----

// The first thing that a save or a load said it could not keep, with its place. The zero value is none.
typedef struct tn_loss {
    char text[512];
    tn_status status;
} tn_loss;

void tn_send_hello(tn_online_match *match);
void tn_hear_hello(tn_online_match *match, uint64_t number, tn_decoder hello);
// Adds a save to `out`. What it leaves out is only a warning, and is put in `loss`.
tn_status tn_save_for_peer(tn_online_match *match, tn_encoder *out, tn_loss *loss);
// Sends the state to the guests that are owed it.
void tn_welcome_guests(tn_online_match *match);
// False if it makes no sense. After any other failure the match has ended.
bool tn_take_welcome(tn_online_match *match, tn_decoder welcome);

// ---- desync.c ----

// The guest has stopped, and asks whether its state is the host's.
void tn_ask_for_check(tn_online_match *match);

typedef enum tn_hearing { TN_HEARD, TN_NOT_YET, TN_NONSENSE } tn_hearing;

// `has_verdict` is false if it has asked for more hashes.
tn_hearing tn_answer_check(tn_online_match *match, tn_peer *guest, tn_decoder check, bool *has_verdict);
// Reports what the verdict shows, or what can be said with an empty one, and ends the match.
void tn_take_verdict(tn_online_match *match, tn_decoder verdict);

// ---- host.c and guest.c ----

// A packet from the transport, which may be anything.
void tn_hear_as_host(tn_online_match *match, uint64_t number, tn_decoder packet);
void tn_hear_as_guest(tn_online_match *match, tn_decoder packet);
// Before the frame's ticks, these read messages and move the clock. `waited` is how much of the time counts against a
// guest.
void tn_open_hosts_frame(tn_online_match *match, double seconds, double waited);
void tn_open_guests_frame(tn_online_match *match, double seconds);
void tn_close_hosts_frame(tn_online_match *match);
void tn_close_guests_frame(tn_online_match *match);
tn_status tn_report_host_left(const tn_online_match *match);

// ---- frame.c ----

// The driver's. `user` is the match.
tn_frame tn_run_match_frame(void *user, double seconds);
// Confirms each tick that has been run and has all its input, as a guest may have done.
void tn_confirm_all_that_ran(tn_online_match *match);

#endif
