// Several peers that play one small game over the simulated network, each with frames of its own length.
#ifndef TESTS_ONLINE_PARTY_H
#define TESTS_ONLINE_PARTY_H

#include "network.h"
#include "support/memory_files.h"
#include "support/test.h"

enum { MOST_PEERS = 40 };

typedef struct peer {
    test_files *files; // a copy of the game, in the folder `game`
    heard log;
    gathered printed;
    ledger memory;
    tn_play_desc desc;
    tn_play *play;
    tn_match *match;
    endpoint *socket;
    double frame_seconds, next_frame_at;
    double clock_error; // the share by which its clock runs fast
    tn_frame frame;     // the last
} peer;

typedef struct party {
    network net;
    const char *manifest, *script;
    int64_t last_tick;
    int input_delay;
    peer peers[MOST_PEERS]; // the host is first
    int count;
    void (*before_frame)(struct party *all, peer *one); // may be NULL
    void *user;
} party;

// The game gives each player a Pawn{player, x, score, presses}, and prints joins, leaves and scores. It has the action
// `fire`, the axis `run`, the `$profile` resource Record{wins}, and `script` after its own rules.
party *new_party(const char *script, int64_t last_tick);
// Each peer's log must be empty by then.
void free_party(party *all);

// One whose files and descriptor may still be changed.
peer *add_peer(party *all);
// It opens the play. The first peer hosts, and the rest join unless `desc` has an invite.
peer *enter(party *all, peer *one, tn_match_desc desc);
peer *add_host(party *all, int players);
peer *add_guest(party *all);
void leave(peer *one);

void play_for(party *all, double seconds);
// Until every match is over, which must be within a minute.
void play_out(party *all);

const char *printed_by(const peer *one);
void press_fire(peer *one, bool is_down);
// Both must have come to the same tick, with the same state.
void assert_same_game(const peer *one, const peer *other);

#endif
