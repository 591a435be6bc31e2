// All that a play holds.
#ifndef TN_PLAY_PLAYER_H
#define TN_PLAY_PLAYER_H

#include "past.h"
#include "profile.h"
#include "scripted_input.h"
#include "slots.h"

#include "base/buffer.h"

#include <tenet/play.h>

// A save_game or a load_game that failed. It is input, so a tick that is run again gets it again.
typedef struct tn_due_failure {
    int64_t tick; // that is to hear of it
    tn_failure kind;
    char name[TN_SAVE_NAME_SIZE];
} tn_due_failure;

// How a match takes a play over. The zero value is none.
typedef struct tn_driver {
    tn_frame (*run_frame)(void *user, double seconds);
    void (*go_to_confirmed)(void *user);
    void *user;
    bool is_guest; // the saves are the host's
    // While set, these get what the game reports and prints.
    tn_log log;
    tn_output print;
} tn_driver;

typedef struct tn_player {
    tn_play play;      // first, so that each is the other's address
    tn_play_desc desc; // with its defaults filled in
    const tn_format_reader *lua_reader;
    tn_knowledge *own_knowledge, *old_knowledge; // NULL where they are the caller's
    tn_scripted_input input;
    tn_past past;
    TN_ARRAY(tn_due_failure) failures;
    tn_slots slots;
    tn_kept_profile profile;
    tn_driver driver;
    int64_t start_tick; // at which the game was opened, or last loaded or reloaded
    bool is_handled;    // a script will hear if the request in hand fails, so that is no error
} tn_player;

static inline tn_player *tn_player_of(tn_play *play) {
    return (tn_player *)play;
}

// How many steps the main world has run.
static inline int64_t tn_player_tick(const tn_player *player) {
    return tn_reader(player->play.runtime, NULL)->tick;
}

// In a match, takes the game to its last confirmed tick, until the next frame.
static inline void tn_go_to_confirmed(const tn_player *player) {
    if (player->driver.go_to_confirmed) player->driver.go_to_confirmed(player->driver.user);
}

// Refuses NULL, and a call from a system, a script or a replayed edit. `function` is for the message.
tn_status tn_check_between_frames(tn_play *play, const char *function);
// Also refuses a call in a match.
tn_status tn_check_alone(tn_play *play, const char *function);
// Once the state has been replaced, the ticks before are another game's.
void tn_forget_earlier_game(tn_player *player);

// Where a shipped game keeps its saves: a folder of its name among its player's data.
void tn_put_data_folder(tn_buffer *path, const tn_knowledge *knowledge);

// Whether the saves folder may give the game its profile and its list of saves.
static inline bool tn_knows_player(const tn_player *player) {
    return !player->desc.ignore_profile && !player->desc.ignore_saves && !player->play.follows_replay;
}

// The `report` of the runtime's log. Its `user` is the player.
void tn_relay(void *user, const tn_diagnostic *diagnostic);
// Carries out what a script has asked for, or all that they have, and returns the first failure that none handles.
tn_status tn_serve_request(tn_player *player, const tn_request *request);
tn_status tn_serve_requests(tn_player *player);
// The next tick hears that the match which a script asked for is over.
void tn_end_request_for_match(tn_player *player, const char *reason);
// Pushes the failures that `tick` is to hear of.
void tn_push_due_failures(const tn_player *player, int64_t tick);

// Says so if the game cannot take the descriptor's `players`.
bool tn_check_player_count(const tn_play_desc *desc, const tn_knowledge *knowledge);
// Has them join, if `tick` is the first.
void tn_push_starting_players(const tn_player *player, int64_t tick);

#endif
