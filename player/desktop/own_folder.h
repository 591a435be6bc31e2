// The folder that the program lies in, as a file system in which a zip that has been opened is a folder too. Its paths,
// such as "mods/bats.zip/tenet.yaml", are the same wherever the game is moved, and show nobody's home in a report.
#ifndef PLAYER_DESKTOP_OWN_FOLDER_H
#define PLAYER_DESKTOP_OWN_FOLDER_H

#include "archive/bundle.h"

#include <tenet/diagnostic.h>

typedef struct own_folder {
    char *path; // on the disk, with its last slash
    tn_bundle unzipped;
} own_folder;

// It points at the folder, and cannot write.
tn_file_system files_of(own_folder *folder);
// From now on the zip at `path` is a folder. False after reporting why not.
bool open_zip(own_folder *folder, const char *path, const tn_log *log);

#endif
