// The system's calls on Windows, where a path goes through the wide ones.
#include "base/clock.h"
#include "base/system.h"

#ifdef _WIN32

#include <direct.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <windows.h>

#include <ntsecapi.h>

// ---- Paths ----

typedef wchar_t wide_path[TN_PATH_ROOM];

// What is not UTF-8 is taken to be in the system's code page, as the arguments of `main` are.
static bool widen(const char *path, wide_path result) {
    if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, result, TN_PATH_ROOM)) return true;
    if (MultiByteToWideChar(CP_ACP, 0, path, -1, result, TN_PATH_ROOM)) return true;
    errno = ENAMETOOLONG;
    return false;
}

static bool narrow(const wchar_t *path, char *result) {
    if (!WideCharToMultiByte(CP_UTF8, 0, path, -1, result, TN_PATH_ROOM, NULL, NULL)) {
        errno = ENAMETOOLONG;
        return false;
    }
    for (char *slash = result; (slash = strchr(slash, '\\'));) *slash = '/';
    return true;
}

static int last_error(void) {
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME: return ENOENT;
    case ERROR_DIRECTORY: return ENOTDIR;
    case ERROR_FILENAME_EXCED_RANGE: return ENAMETOOLONG;
    case ERROR_DISK_FULL: return ENOSPC;
    default: return EACCES;
    }
}

bool tn_is_separator(char character) {
    return character == '/' || character == '\\';
}

bool tn_read_link(const char *path, char *result) {
    (void)path, (void)result;
    return false;
}

bool tn_real_path(const char *path, char *result) {
    wide_path wide, full;
    return widen(path, wide) && _wfullpath(full, wide, TN_PATH_ROOM) && narrow(full, result);
}

void tn_find_data_folder(char *result) {
    const wchar_t *folder = _wgetenv(L"APPDATA");
    if (!folder || !*folder || !narrow(folder, result)) (void)snprintf(result, TN_PATH_ROOM, ".");
}

// ---- Files ----

static uint64_t joined(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

// Windows counts them from 1601.
static const int64_t seconds_before_1970 = 11644473600;

static uint64_t tenths_of_microseconds(FILETIME time) {
    return joined(time.dwHighDateTime, time.dwLowDateTime);
}

tn_file_facts tn_facts_of(const char *path) {
    const DWORD shared = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    wide_path wide;
    if (!widen(path, wide)) return (tn_file_facts){0};
    HANDLE file = CreateFileW(wide, 0, shared, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (file == INVALID_HANDLE_VALUE) return (tn_file_facts){0};
    BY_HANDLE_FILE_INFORMATION found;
    bool is_on_disk = GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &found);
    CloseHandle(file);
    if (!is_on_disk) return (tn_file_facts){.kind = TN_PATH_OTHER};
    uint64_t written = tenths_of_microseconds(found.ftLastWriteTime);
    return (tn_file_facts){.kind = found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? TN_PATH_FOLDER : TN_PATH_FILE,
                           .size = joined(found.nFileSizeHigh, found.nFileSizeLow),
                           .device = found.dwVolumeSerialNumber,
                           .number = joined(found.nFileIndexHigh, found.nFileIndexLow),
                           .stamp = written,
                           .time = (int64_t)(written / 10000000) - seconds_before_1970,
                           .permissions = found.dwFileAttributes & FILE_ATTRIBUTE_READONLY ? 0444 : 0666};
}

FILE *tn_open_stream(const char *path, bool writes) {
    wide_path wide;
    return widen(path, wide) ? _wfopen(wide, writes ? L"wb" : L"rb") : NULL;
}

int tn_open_for_writing(const char *path, bool is_new) {
    wide_path wide;
    int flags = O_WRONLY | O_BINARY | O_NOINHERIT | (is_new ? O_CREAT | O_EXCL : 0);
    return widen(path, wide) ? _wopen(wide, flags, S_IREAD | S_IWRITE) : -1;
}

int tn_check_writable(const char *path) {
    wide_path wide;
    const int for_writing = 2;
    return widen(path, wide) ? _waccess(wide, for_writing) : -1;
}

// A file that may be replaced has the permissions of a new one.
void tn_set_permissions(const char *path, unsigned permissions) {
    (void)path, (void)permissions;
}

int tn_write_some(int file, const void *bytes, int size) {
    return _write(file, bytes, (unsigned)size);
}

int tn_close_file(int file) {
    return _close(file);
}

int tn_copy_descriptor(int file) {
    return _dup(file);
}

FILE *tn_stream_of(int file) {
    return _fdopen(file, "wb");
}

bool tn_is_terminal(FILE *stream) {
    return _isatty(_fileno(stream));
}

int tn_sync_file(int file) {
    return _commit(file);
}

int tn_move_over(const char *from, const char *to) {
    wide_path source, target;
    if (!widen(from, source) || !widen(to, target)) return -1;
    if (MoveFileExW(source, target, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) return 0;
    errno = last_error();
    return -1;
}

int tn_remove_file(const char *path) {
    wide_path wide;
    return widen(path, wide) ? _wunlink(wide) : -1;
}

// ---- Folders ----

int tn_make_folder(const char *path) {
    wide_path wide;
    return widen(path, wide) ? _wmkdir(wide) : -1;
}

// MOVEFILE_WRITE_THROUGH has done it.
int tn_sync_folder(const char *path) {
    (void)path;
    return 0;
}

int tn_visit_folder(const char *path, tn_name_visitor visitor) {
    char text[TN_PATH_ROOM];
    wide_path pattern;
    errno = ENAMETOOLONG;
    if (snprintf(text, sizeof text, "%s/*", path) >= TN_PATH_ROOM || !widen(text, pattern)) return -1;
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(pattern, &entry);
    errno = last_error();
    if (search == INVALID_HANDLE_VALUE) return -1;
    while (narrow(entry.cFileName, text) && visitor.visit(visitor.user, text) && FindNextFileW(search, &entry))
        continue;
    FindClose(search);
    return 0;
}

// ---- The process ----

int tn_output_named(const char *path) {
    (void)path;
    return -1;
}

// The C library gives a closed stream no number that a file could get.
void tn_hold_standard_streams(void) {
}

bool tn_describe_error(int error, char *text, size_t size) {
    return strerror_s(text, size, error) == 0;
}

bool tn_fill_with_entropy(void *bytes, size_t size) {
    return RtlGenRandom(bytes, (ULONG)size);
}

long tn_count_processors(void) {
    SYSTEM_INFO facts;
    GetSystemInfo(&facts);
    return (long)facts.dwNumberOfProcessors;
}

// ---- Time ----

uint64_t tn_nanoseconds(void) {
    LARGE_INTEGER now, rate;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&rate);
    int64_t seconds = now.QuadPart / rate.QuadPart, rest = now.QuadPart % rate.QuadPart;
    return (uint64_t)(seconds * 1000000000 + rest * 1000000000 / rate.QuadPart);
}

void tn_sleep(double seconds) {
    Sleep((DWORD)(seconds * 1000));
}

uint64_t tn_processor_nanoseconds(void) {
    FILETIME made, ended, kernel, user;
    if (!GetThreadTimes(GetCurrentThread(), &made, &ended, &kernel, &user)) return 0;
    return (tenths_of_microseconds(kernel) + tenths_of_microseconds(user)) * 100;
}

uint64_t tn_calendar_microseconds(void) {
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    return tenths_of_microseconds(now) / 10 - (uint64_t)seconds_before_1970 * 1000000;
}

bool tn_local_time(time_t moment, struct tm *parts) {
    return localtime_s(parts, &moment) == 0;
}

#endif
