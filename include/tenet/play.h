// A game that can be played: its content, the kit, its scripts and a runtime, put together as the `tenet` command does.
// Link tenet::play. The host keeps its loop, and asks for one frame at a time:
//
//     tn_play *play = tn_play_new(&(tn_play_desc){.content = {.paths = &folder, .path_count = 1}});
//     while (tn_is_playing(play)) tn_play_frame(play, seconds_since_last_frame());
//     tn_play_free(play);
//
// One thread at a time makes every call for a play, between frames. Each failure is reported to the log. Every function
// accepts a NULL play, and fails.
#ifndef TENET_PLAY_H
#define TENET_PLAY_H

#include "bake.h"
#include "history.h"
#include "script.h"

enum { TN_MOST_PAST_TICKS = 600 };

// Only tn_play_new makes one. A member stays at its address, so an editor or an inspector can be given `&runtime`.
typedef struct tn_play {
    // For the host to read. The play owns these, and a reload replaces the first two.
    tn_runtime *runtime;
    const tn_knowledge *knowledge;
    tn_scripts *scripts;
    const tn_bake_desc *content; // how the game is baked, for an editor; NULL for a pack
    int64_t past_ticks;          // how far tn_play_rewind can go back
    int64_t last_input_tick;     // of the scripted input; 0 when there is none
    bool follows_replay;         // it started from a recording, and no load or reload has set it free

    // For the host to change too.
    int64_t ticks_left; // counts down as ticks run; at first, more than any game has
    size_t past_bytes;  // while this is not 0, each frame first keeps the present, in a past of about this size
    bool has_quit;      // a script called quit(), or memory ran out in a frame
    // A host that can start matches sets the first, and takes the second after each frame: the last call of host_game,
    // join_game, or leave_game for this peer. When that match is over, it pushes TN_MATCH_ENDED. Otherwise the play
    // does so at once.
    bool serves_matches;
    tn_request match_request;
} tn_play;

// Only `content.paths` or `setup.knowledge` is needed. What the members point at must outlive the play.
typedef struct tn_play_desc {
    // The paths are a game and its mods, or one pack. With no `builtins` it has the kit's, and with no `readers` Lua's.
    tn_bake_desc content;
    // With `knowledge`, which stays the caller's and which plays may share, the content is not read until a reload.
    tn_setup_desc setup;
    tn_scripts_desc scripts;

    // The host's own C, or NULL. The first is called once. The second is called at the start and at each reload, after
    // the kit and the decisions are added and before the scripts are.
    void (*add_functions)(tn_scripts *scripts, void *user);
    void (*add_systems)(tn_setup *setup, void *user);
    // Carries out a line that tn_record_edit noted, as in a tn_replay_desc. With NULL, such a line is an error.
    void (*repeat_edit)(tn_play *play, const char *line, void *user);
    void *user;

    const char *input;   // a file of scripted input, with lines such as "0.5 press jump"
    tn_load_desc load;   // a save to start from. Its `drop_missing` also holds for the saves that scripts load.
    bool record;         // record from the start, for tn_write_recording
    tn_load_desc replay; // a recording to play. It has its own start and input, so it takes none of the three above.

    // The folder of the profile, and of the saves that scripts name. With NULL it is `saves` in the game's folder or
    // beside its first file, and for a pack, tenet/NAME among the player's data.
    const char *saves;
    bool ignore_saves;   // scripts' saves, loads and deletions are not carried out; it implies the next
    bool ignore_profile; // the profile is neither read nor written and no saves are listed, so every run starts alike
    bool is_checked;     // as in tn_kit_desc

    // These three also serve `content`, `setup` and `scripts`, wherever one leaves its own zero.
    tn_allocator allocator;
    tn_log log;
    tn_file_system file_system;

    // How many join in the first tick, up to the manifest's `players`. With 0 it is one, or those that a save has.
    int players;
} tn_play_desc;

// Bakes the content or loads the pack, as tn_play_new would, for a host that needs the Knowledge first. The caller
// frees the result. NULL after reporting why not. Any thread may call this.
TN_API tn_knowledge *tn_read_game(const tn_play_desc *desc);

// Opens the game, with its first scene spawned or its save loaded, and no tick run. The descriptor is copied, and the
// caller frees the result. NULL after reporting why not.
TN_API tn_play *tn_play_new(const tn_play_desc *desc);
TN_API void tn_play_free(tn_play *play);

// False once the game has quit, has no ticks left, or has come to the end of its replay.
TN_API bool tn_is_playing(const tn_play *play);
// Runs one frame, as tn_tick does, and then carries out what its scripts asked for. It sets the pace's `last_tick` from
// `ticks_left`. A game that is not playing stands still.
TN_API tn_frame tn_play_frame(tn_play *play, double seconds);
// Runs exactly one tick in that way, even when paused, and returns the first error. It takes as many frames of
// `frame_seconds` as that needs, or with 0, one frame of the tick's length.
TN_API tn_status tn_play_tick(tn_play *play, double frame_seconds);

// Carries out a request of the host's own, such as a quick save: {.kind = TN_SAVE_REQUEST, .name = "quick"}. With NULL,
// it carries out those that scripts have made since the last frame, as after tn_run_lua, and returns the first failure.
TN_API tn_status tn_play_request(tn_play *play, const tn_request *request);

// Use these three in place of tn_load, tn_reload and tn_restore, which know nothing of the play's past. After a failure
// the game is as those leave it. A load or a reload empties the past.

TN_API tn_status tn_play_load(tn_play *play, const tn_load_desc *save);
// Moves the game onto `knowledge`, which stays the caller's, or with NULL reads its content again. Knowledge that the
// play read itself outlasts this until the next frame or reload, so that a window can be moved on to the new.
TN_API tn_status tn_play_reload(tn_play *play, const tn_knowledge *knowledge);
// Goes back by up to `past_ticks`, or further if no frame began at that tick, and forgets what came after.
TN_API tn_status tn_play_rewind(tn_play *play, int64_t ticks);

#endif
