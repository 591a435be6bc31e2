// Where the desktops differ. posix.c or windows.c has the program's entry, and calls run_player from it.
#ifndef PLAYER_DESKTOP_PLATFORM_H
#define PLAYER_DESKTOP_PLATFORM_H

#include <stdbool.h>

// The arguments are UTF-8, and do not start with the program's name. Gives the exit status.
int run_player(int count, char **arguments);

// Whether Ctrl-C, or the system, has asked the program to end.
bool is_interrupted(void);

#endif
