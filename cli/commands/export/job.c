// Adding files to an export: any file, the player's, and the game's licences.
#include "export.h"

#include "base/file.h"
#include "base/suggest.h"

#include <string.h>

enum { MOST_FILE_SIZE = INT32_MAX, MOST_DEPTH = 16 };

path_text path_of(const char *format, ...) {
    path_text path;
    va_list arguments;
    va_start(arguments, format);
    if (vsnprintf(path.text, sizeof path.text, format, arguments) >= TN_PATH_ROOM) path.text[0] = '\0';
    va_end(arguments);
    return path;
}

bool lack_memory(const export_job *job) {
    return !tn_fail(job->log, TN_OUT_OF_MEMORY, "memory ran out while the game was exported");
}

bool add_file(export_job *job, const char *path, const void *bytes, size_t size) {
    return tn_add_to_bundle(&job->files, path, bytes, size) || lack_memory(job);
}

bool add_from_disk(export_job *job, const char *path, const char *on_disk) {
    tn_bytes bytes = {0};
    bool added = tn_fs_read(NULL, &heap, job->log, on_disk, MOST_FILE_SIZE, &bytes) == TN_OK &&
                 add_file(job, path, bytes.items, bytes.count);
    tn_array_free(&heap, &bytes);
    return added;
}

// ---- Copying from a folder ----

typedef struct copying {
    export_job *job;
    const char *top; // nothing is taken from outside this
    bool (*is_wanted)(const char *name, tn_path_kind kind, int depth);
    const char *from, *to; // the second is empty, or ends in a slash
    int depth;
    bool failed;
} copying;

static bool copy_folder(copying work);

static bool copy_entry(void *user, const char *name) {
    copying *work = user;
    const path_text from = path_of("%s/%s", work->from, name);
    tn_path_kind kind = tn_fs_kind(NULL, from.text);
    if (name[0] == '.' || (work->is_wanted && !work->is_wanted(name, kind, work->depth))) return true;
    if (work->top && tn_fs_leads_out(NULL, work->top, from.text)) return true;
    const path_text to = path_of("%s%s%s", work->to, name, kind == TN_PATH_FOLDER ? "/" : "");
    if (kind == TN_PATH_FILE) work->failed = !add_from_disk(work->job, to.text, from.text);
    if (kind == TN_PATH_FOLDER && work->depth < MOST_DEPTH) {
        work->failed = !copy_folder(
            (copying){work->job, work->top, work->is_wanted, from.text, to.text, .depth = work->depth + 1});
    }
    return !work->failed;
}

static bool copy_folder(copying work) {
    return tn_fs_list(NULL, work.job->log, work.from, copy_entry, &work) == TN_OK && !work.failed;
}

bool add_player(export_job *job, const char *target) {
    char own[TN_PATH_ROOM] = "";
    if (tn_real_path("/proc/self/exe", own)) *strrchr(own, '/') = '\0';
    const path_text built = path_of("%s/players/%s", own, target);
    const path_text installed = path_of("%s/" INSTALLED_PLAYERS "/%s", own, target);
    if (tn_fs_kind(NULL, built.text) == TN_PATH_FOLDER)
        return copy_folder((copying){.job = job, .from = built.text, .to = ""});
    if (tn_fs_kind(NULL, installed.text) == TN_PATH_FOLDER)
        return copy_folder((copying){.job = job, .from = installed.text, .to = ""});
    return !tn_fail(
        job->log, TN_CANNOT_READ,
        "the player for %s is missing: it is neither in %s nor in %s. Run `make players` in Tenet's source, "
        "or `make players FOR=%s` for this one alone, and then `make install` if you installed Tenet.",
        target, built.text, installed.text, target);
}

static bool is_licence(const char *name, tn_path_kind kind, int depth) {
    static const char *const marks[] = {"licen", "copying", "copyright", "credits", "notice", "authors", "ofl."};
    static const char *const endings[] = {".txt", ".md", ".html", ".rst"};
    if (kind == TN_PATH_FOLDER) return depth > 0 || strcmp(name, "assets") == 0 || strcmp(name, "content") == 0;
    path_text folded = path_of("%s", name);
    for (char *at = folded.text; *at; at++) *at = tn_fold_case(*at);
    const char *ending = strrchr(folded.text, '.');
    bool is_text = !ending || strncmp(name, "LICEN", strlen("LICEN")) == 0;
    for (size_t i = 0; !is_text && i < TN_COUNT_OF(endings); i++) is_text = strcmp(ending, endings[i]) == 0;
    for (size_t i = 0; is_text && i < TN_COUNT_OF(marks); i++) {
        if (strstr(folded.text, marks[i])) return true;
    }
    return false;
}

bool add_own_licences(export_job *job) {
    const words *paths = &job->source->given->paths;
    for (uint32_t i = 0; i < paths->count; i++) {
        const char *package = paths->items[i];
        if (tn_fs_kind(NULL, package) != TN_PATH_FOLDER) continue;
        const path_text to = i ? path_of("licences/mod%u/", i) : path_of("licences/game/");
        if (!copy_folder((copying){job, package, is_licence, package, .to = to.text})) return false;
    }
    return true;
}
