// Writing an export. A folder gets a list of the files that were put there, and only those are ever replaced or
// removed.
#include "export.h"

#include "archive/zip.h"
#include "base/file.h"

#include <string.h>
#include <unistd.h>

enum { MOST_LIST_SIZE = 64 * 1024 * 1024 };

static const char list_name[] = ".tenet-export";
static const char mark[] = "Made by tenet export";

static bool refuse(const export_job *job, const char *path, const char *fault) {
    return !tn_report(job->log, (tn_diagnostic){.status = TN_CANNOT_WRITE, .file = path},
                      "%s, so nothing was written; move it away, or choose another place", fault);
}

// ---- A folder ----

static bool note_any(void *found, const char *name) {
    (void)name;
    *(bool *)found = true;
    return false;
}

// Adds an empty file to `earlier` for each that an earlier export wrote.
static bool read_list(const export_job *job, const char *folder, tn_bundle *earlier) {
    const path_text path = path_of("%s/%s", folder, list_name);
    tn_path_kind kind = tn_fs_kind(NULL, folder);
    if (kind == TN_PATH_MISSING) return true;
    if (kind != TN_PATH_FOLDER) return refuse(job, folder, "this is not a folder");
    if (!tn_fs_starts_with(NULL, path.text, mark, strlen(mark))) {
        bool is_occupied = false;
        if (tn_fs_list(NULL, job->log, folder, note_any, &is_occupied) != TN_OK) return false;
        return !is_occupied || refuse(job, folder, "this folder was not made by tenet export");
    }
    tn_bytes list = {0};
    bool is_read = tn_fs_read(NULL, &heap, job->log, path.text, MOST_LIST_SIZE, &list) == TN_OK;
    for (const char *line = is_read ? strchr((char *)list.items, '\n') : NULL; is_read && line;) {
        line++;
        const path_text name = path_of("%.*s", (int)strcspn(line, "\r\n"), line);
        is_read = !*name.text || tn_add_to_bundle(earlier, name.text, NULL, 0) || lack_memory(job);
        line = strchr(line, '\n');
    }
    tn_array_free(&heap, &list);
    return is_read;
}

static bool is_clear(const export_job *job, const char *folder, const tn_bundle *earlier) {
    for (uint32_t i = 0; i < job->files.files.count; i++) {
        const char *name = job->files.files.items[i].path;
        const path_text path = path_of("%s/%s", folder, name);
        if (tn_fs_kind(NULL, path.text) == TN_PATH_MISSING) continue;
        if (tn_find_in_bundle(earlier, name) && !tn_fs_leads_out(NULL, folder, path.text)) continue;
        return refuse(job, path.text, "this was not made by tenet export, and is in its way");
    }
    return true;
}

static bool write_list(const export_job *job, const char *folder) {
    tn_buffer list = {.allocator = &heap};
    tn_put_format(&list, "%s, which may replace or remove these files. The game does not need this list.\n", mark);
    for (uint32_t i = 0; i < job->files.files.count; i++) tn_put_format(&list, "%s\n", job->files.files.items[i].path);
    bool written = (!list.status || lack_memory(job)) &&
                   tn_fs_update(NULL, &heap, job->log, path_of("%s/%s", folder, list_name).text, tn_buffer_text(&list),
                                list.text.count) == TN_OK;
    (void)tn_buffer_finish(&list);
    return written;
}

// With each folder that this leaves empty.
static void remove_file(const char *folder, const char *name) {
    path_text path = path_of("%s/%s", folder, name);
    if (!*path.text || tn_fs_leads_out(NULL, folder, path.text)) return;
    tn_remove_file(path.text);
    for (char *slash; (slash = strrchr(path.text + strlen(folder) + 1, '/'));) {
        *slash = '\0';
        if (rmdir(path.text) != 0) return;
    }
}

// The list goes before the files, so that an export which was cut short can be made again.
static bool write_folder(const export_job *job, const char *folder, const tn_bundle *earlier) {
    for (uint32_t i = 0; i < earlier->files.count; i++) {
        const char *name = earlier->files.items[i].path;
        if (!tn_find_in_bundle(&job->files, name) && tn_leads_down(name)) remove_file(folder, name);
    }
    if (!write_list(job, folder)) return false;
    for (uint32_t i = 0; i < job->files.files.count; i++) {
        const tn_bundled_file *file = &job->files.files.items[i];
        const path_text path = path_of("%s/%s", folder, file->path);
        if (tn_fs_update(NULL, &heap, job->log, path.text, file->bytes, file->size) != TN_OK) return false;
        if (file->is_program) tn_set_permissions(path.text, 0755);
    }
    return true;
}

// ---- A zip ----

// A zip ends in its comment.
static bool may_replace_zip(const export_job *job, const char *path) {
    tn_path_kind kind = tn_fs_kind(NULL, path);
    if (kind == TN_PATH_MISSING) return true;
    const tn_log nowhere = tn_log_nowhere();
    tn_bytes zip = {0};
    bool is_ours = kind == TN_PATH_FILE && tn_fs_read(NULL, &heap, &nowhere, path, INT32_MAX, &zip) == TN_OK &&
                   zip.count > strlen(mark) && memcmp(zip.items + zip.count - strlen(mark), mark, strlen(mark)) == 0;
    tn_array_free(&heap, &zip);
    return is_ours || refuse(job, path, "this was not made by tenet export");
}

static bool write_zip(const export_job *job, const char *path) {
    tn_bytes zip = {0};
    bool written = (tn_zip(&job->files, mark, &zip) || lack_memory(job)) &&
                   tn_fs_update(NULL, &heap, job->log, path, zip.items, zip.count) == TN_OK;
    tn_array_free(&heap, &zip);
    return written;
}

bool deliver(export_job *job, const char *folder, const char *zip) {
    tn_bundle earlier = {.allocator = &heap};
    bool delivered = (!zip || may_replace_zip(job, zip)) &&
                     (!folder || (read_list(job, folder, &earlier) && is_clear(job, folder, &earlier) &&
                                  write_folder(job, folder, &earlier))) &&
                     (!zip || write_zip(job, zip));
    tn_free_bundle(&earlier);
    return delivered;
}
