// Online play: a match makes one game of the plays on several machines. Link tenet::online. The program keeps its loop,
// and pushes its devices' input as on one machine; all of it goes to this peer's player.
//
//     tn_match *match = tn_match_new(play, &(tn_match_desc){.transport = transport, .host = "0.0.0.0:7777"});
//     while (match && tn_is_playing(play)) tn_play_frame(play, seconds_since_last_frame());
//     tn_match_free(match);
//
// Those seconds are a match's only clock. The thread that calls for the play calls everything here, between frames, and
// the match calls its transport on that thread. Each failure is reported to the play's log.
#ifndef TENET_ONLINE_H
#define TENET_ONLINE_H

#include "play.h"

enum { TN_MOST_PACKET_BYTES = 1100, TN_ADDRESS_SIZE = 256, TN_MOST_INPUT_DELAY = 60, TN_MOST_GUESTS = 32 };

// ---- The transport ----

// What it lends lasts until `open` returns.
typedef struct tn_socket_desc {
    const char *address; // to listen on, or the host's
    // NULL for a guest. A host's socket writes here the address that guests must give, in TN_ADDRESS_SIZE bytes.
    char *listens_on;
    tn_allocator allocator;
    tn_log log;
} tn_socket_desc;

// Carries packets between a host and its guests. It may lose, repeat and reorder them, but not alter them, and no call
// may wait for the network. A peer is a number of the transport's choosing, which it never gives to a second
// connection. To a guest, the host is peer 0.
typedef struct tn_transport {
    // Returns what the other four are given, or NULL after reporting why not.
    void *(*open)(void *user, const tn_socket_desc *desc);
    void (*send)(void *socket, uint64_t peer, const void *bytes, size_t size);
    // Takes the next packet, and returns its size, or 0 when there is none. `bytes` has room for TN_MOST_PACKET_BYTES.
    // For a larger packet it copies nothing, and still returns the size.
    size_t (*receive)(void *socket, uint64_t *peer, void *bytes);
    // The host has no more to say to this peer. It may be NULL. Like `close`, it lets what has been sent go out first.
    void (*drop)(void *socket, uint64_t peer);
    void (*close)(void *socket);
    void *user;
} tn_transport;

// ---- A match ----

typedef enum tn_match_phase {
    TN_MATCH_WAITING, // for the host's answer, or for the players that it starts with
    TN_MATCH_PLAYING,
    TN_MATCH_ENDING, // the last tick is confirmed, and the peers are comparing it
    TN_MATCH_OVER    // the play has quit, and its state is that of `confirmed_tick`
} tn_match_phase;

// Only tn_match_new makes one. The members are for the program to read.
typedef struct tn_match {
    tn_match_phase phase;
    tn_status status;   // why it is over, unless it came to its last tick
    const char *invite; // ADDRESS/TOKEN, for guests to give as `join`; the match owns it
    int player;         // this peer's, from 0; -1 for a spectator, and until the host has answered
    int64_t confirmed_tick;
    int64_t ticks_run_again; // by rollbacks, so far
    double round_trip;       // in seconds, to the host or to its furthest guest
} tn_match;

// It needs a transport, and one of `host` and `join`.
typedef struct tn_match_desc {
    tn_transport transport;
    const char *host;          // the address to listen on
    const char *join;          // an invite
    bool spectates;            // with `join`: follow the game, and be no player
    int players;               // with `host`: how many it waits for, itself included; 0 means 1
    int input_delay;           // ticks until this peer's input takes effect; each one hides a tick of lag
    int64_t last_tick;         // the tick to stop at; 0 for none
    const char *desync_folder; // where a guest that differs writes both states; NULL is the current folder
} tn_match_desc;

// Hosts a match from the play's present state, or joins one and takes the host's. It does not wait. The descriptor is
// copied, and the caller frees the result before the play. NULL after reporting why not.
TN_API tn_match *tn_match_new(tn_play *play, const tn_match_desc *desc);
// Leaves the match, and takes the play back to its last confirmed tick, to be hashed, saved or played on alone. NULL is
// allowed.
TN_API void tn_match_free(tn_match *match);

#endif
