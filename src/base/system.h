// Where Windows differs from POSIX. Each has its files in system/, and the rest of the core is ISO C. Paths are UTF-8.
#ifndef TN_BASE_SYSTEM_H
#define TN_BASE_SYSTEM_H

#include <tenet/files.h>

#include <stdio.h>
#include <time.h>

enum { TN_PATH_ROOM = 4096 };

typedef struct tn_file_facts {
    tn_path_kind kind;
    uint64_t size;
    uint64_t device, number; // which file it is, unless `number` is 0
    uint64_t stamp;          // made of its times, as finely as the system keeps them
    int64_t time;            // of its last write, in seconds since 1970
    unsigned permissions;
} tn_file_facts;

bool tn_is_separator(char character);
// Where a player's data goes. `result` has TN_PATH_ROOM.
void tn_find_data_folder(char *result);
// Follows links.
tn_file_facts tn_facts_of(const char *path);
FILE *tn_open_stream(const char *path, bool writes);
bool tn_is_terminal(FILE *stream);
// Some file systems have no permissions to set, which is no failure.
void tn_set_permissions(const char *path, unsigned permissions);

// Those that give an int fail as POSIX does, with -1 and errno.

// With `is_new`, it makes the file, and fails if there is one.
int tn_open_for_writing(const char *path, bool is_new);
// Returns how many it wrote, which may be fewer.
int tn_write_some(int file, const void *bytes, int size);
int tn_close_file(int file);
int tn_copy_descriptor(int file);
// The stream takes the file over. NULL after a failure, which leaves the file open.
FILE *tn_stream_of(int file);
int tn_remove_file(const char *path);
int tn_check_writable(const char *path);
int tn_sync_file(int file);
// Puts one file in another's place, in one step.
int tn_move_over(const char *from, const char *to);
int tn_make_folder(const char *path);
// It may visit "." and "..".
int tn_visit_folder(const char *path, tn_name_visitor visitor);
// Succeeds where folders cannot be synced.
int tn_sync_folder(const char *path);
// Both give a path in `result`, which has TN_PATH_ROOM. The first is false for what is no link.
bool tn_read_link(const char *path, char *result);
bool tn_real_path(const char *path, char *result);
// The descriptor that a path such as /dev/stdout or /dev/fd/3 stands for, or -1. An input is not meant.
int tn_output_named(const char *path);
// A standard stream that is closed would lend its number to the next file opened, which would then get what is printed.
// This takes the number, and the stream still fails as a closed one does.
void tn_hold_standard_streams(void);
bool tn_describe_error(int error, char *text, size_t size);
// Bytes that nobody can foresee, for a secret. It takes at most 256.
bool tn_fill_with_entropy(void *bytes, size_t size);
bool tn_local_time(time_t moment, struct tm *parts);
// 0 or less when the system cannot say.
long tn_count_processors(void);

#endif
