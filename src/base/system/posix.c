// The system's calls on POSIX, which Emscripten gives too.
#include "base/clock.h"
#include "base/system.h"

#ifndef _WIN32

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

bool tn_is_separator(char character) {
    return character == '/';
}

void tn_find_data_folder(char *result) {
    const char *data = getenv("XDG_DATA_HOME"); // NOLINT(concurrency-mt-unsafe): Tenet never changes the environment
    const char *home = getenv("HOME");          // NOLINT(concurrency-mt-unsafe)
    if (data && *data == '/') {
        (void)snprintf(result, TN_PATH_ROOM, "%s", data);
    } else {
        (void)snprintf(result, TN_PATH_ROOM, "%s/.local/share", home && *home ? home : ".");
    }
}

tn_file_facts tn_facts_of(const char *path) {
    struct stat found;
    if (stat(path, &found) != 0) return (tn_file_facts){0};
    // A copy may keep the time of the last write, but not that of the last change.
    uint64_t written = (uint64_t)found.st_mtim.tv_sec * 1000000000U + (uint64_t)found.st_mtim.tv_nsec;
    tn_path_kind if_no_file = S_ISDIR(found.st_mode) ? TN_PATH_FOLDER : TN_PATH_OTHER;
    return (tn_file_facts){.kind = S_ISREG(found.st_mode) ? TN_PATH_FILE : if_no_file,
                           .size = (uint64_t)found.st_size,
                           .device = (uint64_t)found.st_dev,
                           .number = (uint64_t)found.st_ino,
                           .stamp = written ^ (uint64_t)found.st_ctim.tv_nsec << 32,
                           .time = found.st_mtim.tv_sec,
                           .permissions = found.st_mode & 0777};
}

FILE *tn_open_stream(const char *path, bool writes) {
    return fopen(path, writes ? "wb" : "rb");
}

int tn_check_writable(const char *path) {
    return access(path, W_OK);
}

void tn_set_permissions(const char *path, unsigned permissions) {
    (void)chmod(path, (mode_t)permissions);
}

int tn_remove_file(const char *path) {
    return unlink(path);
}

int tn_visit_folder(const char *path, tn_name_visitor visitor) {
    DIR *folder = opendir(path);
    if (!folder) return -1;
    for (const struct dirent *entry; (entry = readdir(folder)) && visitor.visit(visitor.user, entry->d_name);) continue;
    (void)closedir(folder);
    return 0;
}

int tn_open_for_writing(const char *path, bool is_new) {
    return open(path, O_WRONLY | O_CLOEXEC | (is_new ? O_CREAT | O_EXCL : 0), 0666);
}

int tn_write_some(int file, const void *bytes, int size) {
    return (int)write(file, bytes, (size_t)size);
}

int tn_close_file(int file) {
    return close(file);
}

int tn_copy_descriptor(int file) {
    return dup(file);
}

FILE *tn_stream_of(int file) {
    return fdopen(file, "wb");
}

bool tn_is_terminal(FILE *stream) {
    return isatty(fileno(stream));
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

int tn_sync_folder(const char *path) {
    int folder = open(path, O_RDONLY | O_CLOEXEC);
    if (folder < 0) return 0; // one may write in a folder that one may not read
    int error = fsync(folder) == 0 ? 0 : errno;
    (void)close(folder);
    errno = error;
    return error == EIO || error == ENOSPC ? -1 : 0;
}

bool tn_read_link(const char *path, char *result) {
    ssize_t length = readlink(path, result, TN_PATH_ROOM - 1);
    if (length > 0) result[length] = '\0';
    return length > 0;
}

bool tn_real_path(const char *path, char *result) {
    return realpath(path, result) != NULL;
}

int tn_output_named(const char *path) {
    if (strcmp(path, "/dev/stdout") == 0) return STDOUT_FILENO;
    if (strcmp(path, "/dev/stderr") == 0) return STDERR_FILENO;
    const char *name = strrchr(path, '/');
    size_t digits = name ? strspn(name + 1, "0123456789") : 0;
    if (digits == 0 || digits > 9 || name[1 + digits]) return -1;

    char folder[TN_PATH_ROOM];
    char real[TN_PATH_ROOM];
    (void)snprintf(folder, sizeof folder, "%.*s", (int)(name - path), path);
    if (!realpath(folder, real) || !realpath("/dev/fd", folder) || strcmp(real, folder) != 0) return -1;
    int descriptor = (int)strtol(name + 1, NULL, 10);
    bool is_standard = descriptor == STDOUT_FILENO || descriptor == STDERR_FILENO;
    return is_standard || (fcntl(descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY ? descriptor : -1;
}

void tn_hold_standard_streams(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        // The lowest free number is given, which is this one.
        if (fcntl(stream, F_GETFD) < 0) (void)open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
    }
}

bool tn_describe_error(int error, char *text, size_t size) {
    return strerror_r(error, text, size) == 0;
}

bool tn_fill_with_entropy(void *bytes, size_t size) {
    return getentropy(bytes, size) == 0;
}

long tn_count_processors(void) {
    return sysconf(_SC_NPROCESSORS_ONLN);
}

static uint64_t read_clock(clockid_t clock) {
    struct timespec now = {0};
    (void)clock_gettime(clock, &now);
    return (uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec;
}

uint64_t tn_nanoseconds(void) {
    return read_clock(CLOCK_MONOTONIC);
}

void tn_sleep(double seconds) {
    (void)nanosleep(&(struct timespec){.tv_nsec = (long)(seconds * 1e9)}, NULL);
}

uint64_t tn_processor_nanoseconds(void) {
#ifdef __EMSCRIPTEN__
    return tn_nanoseconds(); // a browser tells no processor time
#else
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
#endif
}

uint64_t tn_calendar_microseconds(void) {
    return read_clock(CLOCK_REALTIME) / 1000;
}

bool tn_local_time(time_t moment, struct tm *parts) {
    return localtime_r(&moment, parts) != NULL;
}

#endif
