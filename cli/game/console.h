// The console's commands, which come from standard input under --console, and from the prompt in a window.
#ifndef CLI_GAME_CONSOLE_H
#define CLI_GAME_CONSOLE_H

#include "game.h"

// Carries out one line between ticks, and returns whether that succeeded. In a window, a line that starts with no
// command is Lua.
bool run_line(game *playing, const char *line);
// For a tn_play_desc whose `user` is the game. It refuses all but edits, so a recording can touch no file.
void repeat_edit(tn_play *play, const char *line, void *user);

// --console: obeys standard input until it ends, or until `quit` or Ctrl-C.
void play_from_console(game *playing);

#endif
