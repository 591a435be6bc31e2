// The game's files, which the page has fetched, and the player's, which the browser stores.
#ifndef PLAYER_WEB_FILES_H
#define PLAYER_WEB_FILES_H

#include <tenet/files.h>

tn_file_system page_file_system(void);

#endif
