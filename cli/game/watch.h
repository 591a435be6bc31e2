// --watch: noticing that a game's files have been edited.
//
// It looks at names, not at open files, so an editor that saves by rename is followed. An edit counts once the files
// have stayed the same between two looks, so a file is not read while it is half written.
#ifndef CLI_GAME_WATCH_H
#define CLI_GAME_WATCH_H

#include "terminal/options.h"

#include <tenet/files.h>

typedef struct watch {
    const options *given;    // NULL while nothing is watched
    TN_ARRAY(char *) beside; // paths that the given files use, and that may lie outside any package
    uint64_t taken, seen;    // the files' stamp when they were last read, and at the last look
    uint64_t next_look;      // on the clock
} watch;

// Call it before the files are read, so that no edit falls in between.
void start_watching(watch *files, const options *given);
// The disk, for a bake. It notes the files that are read, so that a map which is given alone brings its tilesets and
// templates. It points at `files`.
tn_file_system watched_disk(watch *files);
void stop_watching(watch *files);
// Costs next to nothing until it is time for another look. It gives true once for each edit.
bool was_edited(watch *files);
// Looks now, and waits for an edit in progress to end.
bool await_edit(watch *files);
// Whether the files are still as they were when the edit was reported.
bool is_unchanged(const watch *files);

#endif
