// Finding the game and its mods, and leaving out each mod that does not work.
#include "mods.h"

#include "base/file.h"
#include "base/suggest.h"
#include "base/system.h"
#include "check/check.h"

#include <tenet/play.h>

#include <stdlib.h>
#include <string.h>

typedef struct mod {
    const char *name; // its entry in mods/
    const char *path; // of its package
    bool is_in;
    bool lacks_package; // in its last trial
    bool is_in_loop;    // of mods that require each other, or it requires one that is
} mod;

typedef struct modding {
    shipment *shipped;
    const tn_allocator *allocator;
    tn_file_system files;
    TN_ARRAY(mod) mods;
    tn_knowledge *best; // the game, with the mods that are in
    bool tries_a_tick;  // the game gets through its first without them

    tn_log log;      // of the present trial
    tn_buffer heard; // its errors
} modding;

static const char *keep_text(shipment *shipped, const char *text) {
    return tn_arena_string(&shipped->texts, text, strlen(text));
}

static const char *keep_path(shipment *shipped, const char *folder, const char *name) {
    char path[TN_PATH_ROOM];
    (void)snprintf(path, sizeof path, "%s/%s", folder, name);
    return keep_text(shipped, path);
}

static tn_knowledge *read_packages(shipment *shipped, const names *paths, tn_log log) {
    return tn_read_game(&(tn_play_desc){.content = {.paths = paths->items, .path_count = (int)paths->count},
                                        .log = log,
                                        .file_system = files_of(&shipped->folder)});
}

// Its maker has heard the game's warnings, and its player could mend nothing.
static void pass_on_errors(void *log, const tn_diagnostic *diagnostic) {
    if (diagnostic->severity == TN_ERROR) tn_send_diagnostic(*(tn_log *)log, diagnostic);
}

tn_knowledge *read_game(shipment *shipped, const tn_log *log) {
    const tn_file_system files = files_of(&shipped->folder);
    char path[32] = "data/game.pack";
    if (tn_fs_kind(&files, path) == TN_PATH_MISSING) (void)snprintf(path, sizeof path, "data/game");
    while (tn_fs_kind(&files, path) != TN_PATH_MISSING) {
        const char *kept = keep_text(shipped, path);
        if (!kept || !tn_array_push(shipped->texts.allocator, &shipped->packages, kept)) {
            tn_fail(log, TN_OUT_OF_MEMORY, "memory ran out while the game was read");
            return NULL;
        }
        (void)snprintf(path, sizeof path, "data/mod%u", shipped->packages.count);
    }
    tn_log errors = *log;
    if (shipped->packages.count) return read_packages(shipped, &shipped->packages, (tn_log){pass_on_errors, &errors});
    tn_fail(log, TN_CANNOT_READ, "the game's files are not in %sdata; unpack the whole folder, and keep it together",
            shipped->folder.path);
    return NULL;
}

// ---- Trials ----

static void note_lack(modding *work, const char *manifest) {
    for (uint32_t i = 0; i < work->mods.count; i++) {
        mod *each = &work->mods.items[i];
        size_t length = strlen(each->path);
        each->lacks_package |= strncmp(manifest, each->path, length) == 0 && manifest[length] == '/';
    }
}

static void hear(void *user, const tn_diagnostic *diagnostic) {
    enum { ENOUGH = 2000 };
    modding *work = user;
    bool is_lack = diagnostic->status == TN_MISSING_PACKAGE && diagnostic->file && diagnostic->line;
    if (is_lack) note_lack(work, diagnostic->file);
    if (diagnostic->severity != TN_ERROR || work->heard.text.count >= ENOUGH) return;
    tn_print_diagnostic(diagnostic, tn_output_into(&work->heard), false);
    // The bake sees only the mods that are in, so it misses one that the player can see in mods/.
    if (is_lack) tn_put(&work->heard, "What it requires is not in mods/, or is switched off, or is itself left out.\n");
}

static bool discard(void *user, const void *bytes, size_t size) {
    (void)user, (void)bytes, (void)size;
    return true;
}

// A script's mistakes show only when it is loaded, or first called.
static bool starts(modding *work, const tn_knowledge *knowledge, bool ticks) {
    tn_play *play = tn_play_new(&(tn_play_desc){.setup.knowledge = knowledge,
                                                .scripts.print.write = discard,
                                                .ignore_saves = true,
                                                .is_checked = true,
                                                .log = work->log});
    bool started = play && (!ticks || tn_play_tick(play, 0) == TN_OK) && !work->heard.text.count;
    tn_play_free(play);
    return started;
}

static tn_knowledge *read_with_mods(modding *work) {
    const names *packages = &work->shipped->packages;
    names paths = {0};
    bool listed = tn_array_append(work->allocator, &paths, packages->items, packages->count);
    for (uint32_t i = 0; listed && i < work->mods.count; i++)
        listed = !work->mods.items[i].is_in || tn_array_push(work->allocator, &paths, work->mods.items[i].path);
    tn_buffer_clear(&work->heard);
    tn_knowledge *tried = listed ? read_packages(work->shipped, &paths, work->log) : NULL;
    tn_array_free(work->allocator, &paths);
    return tried;
}

// Whether the game works with the mods that are marked as in. If so, that is the best so far.
static bool try_mods(modding *work) {
    tn_knowledge *tried = read_with_mods(work);
    bool works = tried && tn_check_game(&(tn_check_desc){tried, .opens_assets = true, .log = work->log}) == TN_OK &&
                 starts(work, tried, work->tries_a_tick);
    tn_knowledge_free(works ? work->best : tried);
    if (works) work->best = tried;
    return works;
}

static void leave_out(modding *work, const char *name) {
    tn_buffer *message = &work->shipped->left_out;
    tn_put(message, "The mod '");
    tn_put_as_text(message, name);
    tn_put_format(message, "' is left out:\n%s", tn_buffer_text(&work->heard));
}

// Tries each mod that is not in yet. Returns whether any came in, which another may have been waiting for.
static bool try_each(modding *work, bool is_last_chance) {
    bool grew = false;
    for (uint32_t i = 0; i < work->mods.count; i++) {
        mod *each = &work->mods.items[i];
        if (each->is_in || each->is_in_loop) continue;
        each->lacks_package = false;
        each->is_in = true;
        each->is_in = try_mods(work);
        grew |= each->is_in;
        if (!each->is_in && is_last_chance) leave_out(work, each->name);
    }
    return grew;
}

// Tried alone, each mod of a loop only lacks the next. So those that lack a package are tried together, less any that
// still lacks one, until all that the bake has to report is the loop.
static void leave_out_loops(modding *work) {
    mod *const end = work->mods.items + work->mods.count;
    bool has_changed = false;
    for (mod *each = work->mods.items; each < end; each++) {
        each->is_in_loop = each->lacks_package;
        each->is_in |= each->is_in_loop;
        each->lacks_package = false;
        has_changed |= each->is_in_loop;
    }
    while (has_changed) {
        tn_knowledge_free(read_with_mods(work));
        has_changed = false;
        for (mod *each = work->mods.items; each < end; each++) {
            if (!each->is_in_loop || !each->lacks_package) continue;
            each->is_in = each->is_in_loop = false;
            has_changed = true;
        }
    }
    for (mod *each = work->mods.items; each < end; each++) {
        if (!each->is_in_loop) continue;
        each->is_in = false;
        leave_out(work, each->name);
    }
}

static void choose_mods(modding *work) {
    tn_buffer_clear(&work->heard);
    work->tries_a_tick = starts(work, work->best, true);
    for (uint32_t i = 0; i < work->mods.count; i++) work->mods.items[i].is_in = true;
    if (try_mods(work)) return;
    for (uint32_t i = 0; i < work->mods.count; i++) work->mods.items[i].is_in = false;
    while (try_each(work, false)) continue;
    leave_out_loops(work);
    (void)try_each(work, true);
}

// ---- Finding mods ----

static bool ends_in(const char *name, const char *ending) {
    const char *dot = strrchr(name, '.');
    return dot && tn_slips_between(dot, ending, 0) == 0;
}

// Notes may lie among the mods, and so may what a file manager leaves.
static bool note_entry(void *user, const char *name) {
    shipment *shipped = user;
    if (name[0] == '.' || ends_in(name, ".txt") || ends_in(name, ".md") || ends_in(name, ".ini") ||
        ends_in(name, ".db") || strcmp(name, "__MACOSX") == 0) {
        return true;
    }
    const char *kept = keep_text(shipped, name);
    return kept && tn_array_push(shipped->texts.allocator, &shipped->mods, kept);
}

static int by_name(const void *one, const void *other) {
    return strcmp(*(const char *const *)one, *(const char *const *)other);
}

typedef struct search {
    modding *work;
    const char *folder;
    const char *found;
    int count;
} search;

static bool is_package(modding *work, const char *folder) {
    const char *manifest = keep_path(work->shipped, folder, "tenet.yaml");
    return manifest && tn_fs_kind(&work->files, manifest) == TN_PATH_FILE;
}

static bool consider_folder(void *user, const char *name) {
    search *looking = user;
    const char *path = keep_path(looking->work->shipped, looking->folder, name);
    if (!path || !is_package(looking->work, path)) return true;
    looking->found = path;
    return ++looking->count == 1;
}

// The entry itself, or the one top folder in it. NULL after reporting why there is none.
static const char *find_package(modding *work, const char *name) {
    const char *path = keep_path(work->shipped, "mods", name);
    if (!path) return NULL;
    const tn_diagnostic mistake = {.status = TN_MISSING_PACKAGE, .file = path};
    if (tn_fs_kind(&work->files, path) != TN_PATH_FOLDER) {
        if (!ends_in(name, ".zip") || tn_fs_kind(&work->files, path) != TN_PATH_FILE) {
            tn_report(&work->log, mistake, "a mod is a folder or a zip; unpack this, and put its folder here");
            return NULL;
        }
        if (!open_zip(&work->shipped->folder, path, &work->log)) return NULL;
    }
    if (is_package(work, path)) return path;
    search looking = {.work = work, .folder = path};
    if (tn_fs_kind(&work->files, path) == TN_PATH_FOLDER)
        (void)tn_fs_list(&work->files, &work->log, path, consider_folder, &looking);
    if (looking.count == 1) return looking.found;
    tn_report(&work->log, mistake, "%s",
              looking.count ? "this holds several mods; put each in mods/ by itself"
                            : "this holds no tenet.yaml, at its top or in a folder there");
    return NULL;
}

tn_knowledge *add_mods(shipment *shipped, tn_knowledge *game, const tn_player_settings *settings) {
    modding work = {shipped, shipped->texts.allocator, files_of(&shipped->folder), .best = game};
    work.log = (tn_log){hear, &work};
    work.heard.allocator = work.allocator;
    if (tn_fs_kind(&work.files, "mods") == TN_PATH_FOLDER &&
        tn_fs_list(&work.files, &work.log, "mods", note_entry, shipped) != TN_OK) {
        tn_put(&shipped->left_out, tn_buffer_text(&work.heard));
    }
    if (shipped->mods.count) qsort(shipped->mods.items, shipped->mods.count, sizeof *shipped->mods.items, by_name);
    for (uint32_t i = 0; i < shipped->mods.count; i++) {
        if (!tn_is_mod_on(settings, shipped->mods.items[i])) continue;
        tn_buffer_clear(&work.heard);
        const mod found = {.name = shipped->mods.items[i], .path = find_package(&work, shipped->mods.items[i])};
        if (!found.path || !tn_array_push(work.allocator, &work.mods, found)) leave_out(&work, found.name);
    }
    if (work.mods.count) choose_mods(&work);
    tn_array_free(work.allocator, &work.mods);
    (void)tn_buffer_finish(&work.heard);
    return work.best;
}

void free_shipment(shipment *shipped) {
    tn_array_free(shipped->texts.allocator, &shipped->packages);
    tn_array_free(shipped->texts.allocator, &shipped->mods);
    (void)tn_buffer_finish(&shipped->left_out);
    tn_free_bundle(&shipped->folder.unzipped);
    tn_arena_free(&shipped->texts);
}
