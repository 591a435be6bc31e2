// What a player has set on the options screen, and the file that keeps it. None of it is the game's state.
#ifndef TN_INPUT_SETTINGS_H
#define TN_INPUT_SETTINGS_H

#include "names.h"

#include "base/arena.h"
#include "base/array.h"

#include <tenet/files.h>
#include <tenet/input.h>

#define TN_SETTINGS_FILE "settings.txt"

enum { TN_MUSIC, TN_EFFECTS, TN_VOLUME_COUNT };
enum { TN_FULL_VOLUME = 100 };

// It takes the place of the manifests' bindings of that control on the same device, and for keys and buttons on an
// axis, of those that work it in the same direction.
typedef struct tn_rebinding {
    const char *control; // by name, so that it outlasts an update of the game
    bool is_axis;
    int sign; // its scale: 1 or -1
    tn_input_source source;
    int seat;         // as tn_seat_of_source gives it
    const char *name; // of the source, with its seat; tn_rebind fills it in
} tn_rebinding;

// Set the first four members, and leave the rest zero. It must not move once it has been read.
typedef struct tn_player_settings {
    const tn_allocator *allocator;
    tn_log log;
    tn_file_system file_system;
    const char *path; // with NULL, nothing is read or written

    int volumes[TN_VOLUME_COUNT]; // in hundredths
    int fullscreen;               // 1 or -1, and 0 until the player has chosen
    TN_ARRAY(tn_rebinding) rebindings;
    TN_ARRAY(const char *) mods_off;
    tn_arena names;
} tn_player_settings;

typedef TN_ARRAY(tn_binding) tn_bindings;

// A missing file gives the defaults. One that cannot be read, or a line that is wrong, is a warning, so that the game
// still starts. False when memory runs out. The caller frees the settings whatever happens.
bool tn_read_settings(tn_player_settings *settings);
// It makes the file's folder. A failure is a warning, since the settings still hold for this run.
void tn_write_settings(const tn_player_settings *settings);
void tn_free_settings(tn_player_settings *settings);

bool tn_is_mod_on(const tn_player_settings *settings, const char *name);
// These three return false when memory runs out. They copy the names.
bool tn_switch_mod(tn_player_settings *settings, const char *name, bool on);
bool tn_rebind(tn_player_settings *settings, tn_rebinding rebinding);
// Refills `bindings` with those in force, less any with an unknown name. A source lasts as long as
// the settings and the Knowledge.
bool tn_list_bindings(const tn_player_settings *settings, const tn_knowledge *knowledge, tn_bindings *bindings);

// -1 or 1 for a key, a button or a trigger on an axis. 0 for whatever works the whole of its control.
int tn_direction_of(bool is_axis, float scale, tn_input_source source);

#endif
