// The calls that differ between Windows and POSIX.
#include "system.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef _WIN32
#include <windows.h>

int tn_open_for_writing(const char *path, bool is_new) {
    return open(path, O_WRONLY | O_BINARY | O_NOINHERIT | (is_new ? O_CREAT | O_EXCL : 0), 0666);
}

int tn_sync_file(int file) {
    return _commit(file);
}

int tn_move_over(const char *from, const char *to) {
    if (MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) return 0;
    errno = EACCES;
    return -1;
}

int tn_make_folder(const char *path) {
    return mkdir(path);
}

const char *tn_follow_links(const char *path, char *target) {
    (void)target;
    return path;
}

bool tn_describe_error(int error, char *text, size_t size) {
    return strerror_s(text, size, error) == 0;
}

long tn_count_processors(void) {
    SYSTEM_INFO facts;
    GetSystemInfo(&facts);
    return (long)facts.dwNumberOfProcessors;
}

#else

int tn_open_for_writing(const char *path, bool is_new) {
    return open(path, O_WRONLY | O_CLOEXEC | (is_new ? O_CREAT | O_EXCL : 0), 0666);
}

int tn_sync_file(int file) {
    return fsync(file);
}

int tn_move_over(const char *from, const char *to) {
    return rename(from, to);
}

int tn_make_folder(const char *path) {
    return mkdir(path, 0777);
}

const char *tn_follow_links(const char *path, char *target) {
    return realpath(path, target) ? target : path;
}

bool tn_describe_error(int error, char *text, size_t size) {
    return strerror_r(error, text, size) == 0;
}

long tn_count_processors(void) {
    return sysconf(_SC_NPROCESSORS_ONLN);
}

#endif
