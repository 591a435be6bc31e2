// Where Windows differs from POSIX, for file.c and threads.c. MinGW gives the rest.
#ifndef TN_BASE_SYSTEM_H
#define TN_BASE_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>

// Those that give an int fail as POSIX does, with -1 and errno.

// With `is_new`, it makes the file, and fails if there is one.
int tn_open_for_writing(const char *path, bool is_new);
int tn_sync_file(int file);
// Puts one file in another's place, in one step.
int tn_move_over(const char *from, const char *to);
int tn_make_folder(const char *path);
// `target` has room for PATH_MAX. Gives `path` itself when it leads nowhere.
const char *tn_follow_links(const char *path, char *target);
bool tn_describe_error(int error, char *text, size_t size);
// 0 or less when the system cannot say.
long tn_count_processors(void);

#endif
