// A game for Linux or Windows. Its player bakes it at each start, so that it can take mods.
#include "export.h"

#include "base/disk.h"
#include "base/file.h"
#include "base/suggest.h"
#include "knowledge/knowledge.h"
#include "knowledge/pack/format.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const char about_mods[] = "Put mods here, each as a folder or as a zip. They load in order of name.\n"
                                 "One that does not work is left out, and mods.log, beside your saves, says why.\n";

// ---- The game's files ----
//
// The game is baked once more, under the paths that its player will use, and each file that this reads is kept. So the
// export holds all that is needed, and none of the drafts, notes and saves that lie beside it.

static path_text shipped_path(uint32_t package) {
    return package ? path_of("data/mod%u", package) : path_of("data/game");
}

static path_text path_on_disk(const export_job *job, const char *path) {
    const words *given = &job->source->given->paths;
    for (uint32_t i = 0; i < given->count; i++) {
        const path_text shipped = shipped_path(i);
        size_t length = strlen(shipped.text);
        if (strncmp(path, shipped.text, length) == 0 && (path[length] == '/' || !path[length]))
            return path_of("%s%s", given->items[i], path + length);
    }
    return (path_text){""};
}

static tn_path_info describe(void *job, const char *path) {
    return tn_fs_describe(NULL, path_on_disk(job, path).text);
}

static int read_and_keep(void *user, const char *path, tn_output output) {
    export_job *job = user;
    if (!add_from_disk(job, path, path_on_disk(job, path).text)) return EIO;
    return tn_bundle_file_system(&job->files).read(&job->files, path, output);
}

static int list_folder(void *job, const char *path, tn_name_visitor visitor) {
    return tn_disk().list(NULL, path_on_disk(job, path).text, visitor);
}

// The warnings have been given once.
static void pass_on_errors(void *job, const tn_diagnostic *diagnostic) {
    if (diagnostic->severity == TN_ERROR) tn_send_diagnostic(*((export_job *)job)->log, diagnostic);
}

static tn_knowledge *bake_as_shipped(export_job *job) {
    uint32_t count = job->source->given->paths.count;
    path_text *texts = calloc(count, sizeof *texts);
    const char **paths = calloc(count, sizeof *paths);
    tn_knowledge *knowledge = NULL;
    if (!texts || !paths) {
        (void)lack_memory(job);
    } else {
        for (uint32_t i = 0; i < count; i++) {
            texts[i] = shipped_path(i);
            paths[i] = texts[i].text;
        }
        knowledge = tn_read_game(&(tn_play_desc){
            .content = {.paths = paths, .path_count = (int)count},
            .log = {pass_on_errors, job},
            .file_system = {.describe = describe, .read = read_and_keep, .list = list_folder, .user = job}});
    }
    free(paths);
    free(texts);
    return knowledge;
}

static bool add_packages(export_job *job) {
    tn_knowledge *knowledge = bake_as_shipped(job);
    bool added = knowledge != NULL;
    for (tn_asset asset = {1}; added && asset.id < knowledge->catalog.assets.count; asset.id++) {
        const char *path = tn_asset_file(knowledge, asset);
        if (path && describe(job, path).kind == TN_PATH_FILE)
            added = add_from_disk(job, path, path_on_disk(job, path).text);
    }
    tn_knowledge_free(knowledge);
    return added && add_file(job, "mods/README.txt", about_mods, strlen(about_mods));
}

static bool add_game(export_job *job) {
    const options *given = job->source->given;
    bool is_packages = given->paths.count && !given->sets.count;
    for (uint32_t i = 0; i < given->paths.count; i++)
        is_packages &= tn_fs_kind(NULL, given->paths.items[i]) == TN_PATH_FOLDER;
    if (is_packages) return add_packages(job);
    note("A game with a pack, a single file or --set is exported as a pack, so it will take no mods.");
    const tn_file_system files = tn_bundle_file_system(&job->files);
    return tn_write_pack_to(&files, job->source->knowledge, "data/game.pack", *job->log) == TN_OK;
}

// ---- The program ----

static bool add_program(export_job *job, const char *ending, bool (*change)(const export_job *job, tn_bytes *program)) {
    const path_text built = path_of("player%s", ending);
    const path_text name = path_of("%s%s", tn_describe_game(job->source->knowledge).name, ending);
    tn_bytes program = {0};
    const tn_file_system files = tn_bundle_file_system(&job->files);
    bool added = tn_fs_read(&files, &heap, job->log, built.text, INT32_MAX, &program) == TN_OK;
    tn_remove_from_bundle(&job->files, built.text);
    if (added && (!tn_leads_down(name.text) || tn_fs_kind(&files, name.text) != TN_PATH_MISSING)) {
        added = !tn_fail(job->log, TN_BAD_NAME, "the program cannot be called '%s'; give the game another `name`",
                         name.text);
    }
    added = added && (!change || change(job, &program)) && add_file(job, name.text, program.items, program.count);
    if (added) tn_find_in_bundle(&job->files, name.text)->is_program = true;
    tn_array_free(&heap, &program);
    return added;
}

bool fit_for_linux(export_job *job) {
    return add_game(job) && add_program(job, "", NULL);
}

// ---- What Windows can hold ----

// `path` is in lower case.
static const char *fault_on_windows(const char *path) {
    if (strpbrk(path, "<>:\"\\|?*")) return "a name there may not hold any of < > : \" \\ | ? *";
    for (const char *name = path;; name++) {
        if (tn_is_device_name(name)) return "a device has that name there";
        name += strcspn(name, "/");
        if (name > path && (name[-1] == '.' || name[-1] == ' ')) return "a name there may not end in a dot or a space";
        if (!*name) return NULL;
    }
}

static bool suits_windows(export_job *job) {
    tn_bundle seen = {.allocator = &heap};
    bool suits = true;
    for (uint32_t i = 0; i < job->files.files.count; i++) {
        const char *path = job->files.files.items[i].path;
        path_text folded = path_of("%s", path);
        for (char *at = folded.text; *at; at++) *at = tn_fold_case(*at);
        const char *fault = fault_on_windows(folded.text);
        if (tn_find_in_bundle(&seen, folded.text)) fault = "another's name differs from it only by case";
        if (!tn_add_to_bundle(&seen, folded.text, NULL, 0)) suits = lack_memory(job);
        if (!fault) continue;
        const path_text source = path_on_disk(job, path);
        suits = !tn_report(job->log, (tn_diagnostic){.status = TN_BAD_NAME, .file = *source.text ? source.text : path},
                           "Windows cannot hold this file: %s", fault);
    }
    tn_free_bundle(&seen);
    return suits;
}

bool fit_for_windows(export_job *job) {
    return add_game(job) && add_program(job, ".exe", put_icon_in_program) && suits_windows(job);
}
