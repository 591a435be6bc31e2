// An export is put together in memory, so that nothing is written for a game that cannot be shipped.
// Each function here reports its own failure, and then returns false.
#ifndef CLI_COMMANDS_EXPORT_EXPORT_H
#define CLI_COMMANDS_EXPORT_EXPORT_H

#include "game/game.h"

#include "archive/bundle.h"
#include "base/system.h"

typedef struct export_job {
    const game *source; // loaded and checked
    const tn_log *log;
    tn_bundle files; // all that the folder is to hold
} export_job;

// For a path that is too long, the text is empty, which names no file.
typedef struct path_text {
    char text[TN_PATH_ROOM];
} path_text;

path_text path_of(const char *format, ...) TN_PRINTF(1, 2);
bool lack_memory(const export_job *job);
bool add_file(export_job *job, const char *path, const void *bytes, size_t size);
bool add_from_disk(export_job *job, const char *path, const char *on_disk);

// All the files of the player for `target`, with their licences. A desktop's program is `player` or `player.exe`.
bool add_player(export_job *job, const char *target);
// The licences and credits that lie in the game's own packages.
bool add_own_licences(export_job *job);

// Each adds the game in the form that its player reads, and fits the player to it.
bool fit_for_linux(export_job *job);
bool fit_for_windows(export_job *job);
bool fit_for_web(export_job *job);

// The game's icon as a square PNG, in an empty array that the caller frees whatever happens. The game must have one.
bool draw_icon(const export_job *job, int side, tn_bytes *png);
// Gives a Windows program the game's icon, if it has one.
bool put_icon_in_program(const export_job *job, tn_bytes *program);

// Writes the files to a folder, to a zip, or to both. One of the two may be NULL.
bool deliver(export_job *job, const char *folder, const char *zip);

#endif
