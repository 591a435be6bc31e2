// `tenet export`: checks a game, and writes it with a player, as a folder that runs by itself.
#include "export.h"

#include "commands/commands.h"

#include "base/file.h"
#include "knowledge/knowledge.h"

#include <string.h>

typedef struct target {
    const char *name;
    bool (*fit)(export_job *job);
} target;

static const target targets[] = {{"linux", fit_for_linux}, {"windows", fit_for_windows}, {"web", fit_for_web}};

// Such a link is only a warning in format 1, but the game would be shipped without that file.
static bool holds_its_assets(const export_job *job) {
    const tn_knowledge *knowledge = job->source->knowledge;
    const tn_indexes *strays = &knowledge->catalog.stray_assets;
    for (uint32_t i = 0; i < strays->count; i++) {
        const char *file = tn_asset_file(knowledge, (tn_asset){strays->items[i]});
        tn_report(job->log, (tn_diagnostic){.status = TN_OUTSIDE_PACKAGE, .file = file},
                  "this is a link out of its package, and cannot be exported");
    }
    return strays->count == 0;
}

// The game would read its own export as more content.
static bool is_out_of_the_way(const export_job *job, const char *folder) {
    static const char *const read[] = {"content", "scripts", "behaviours", "tests"};
    path_text nearest = path_of("%s%s/", *folder == '/' ? "" : "./", folder);
    char real[TN_PATH_ROOM] = "";
    for (char *slash; !tn_real_path(nearest.text, real) && (slash = strrchr(nearest.text, '/'));) *slash = '\0';
    const path_text place = path_of("%s/", real);

    const words *paths = &job->source->given->paths;
    for (size_t i = 0; i < paths->count * TN_COUNT_OF(read); i++) {
        const path_text part = path_of("%s/%s", paths->items[i / TN_COUNT_OF(read)], read[i % TN_COUNT_OF(read)]);
        if (!tn_real_path(part.text, real)) continue;
        if (strncmp(place.text, real, strlen(real)) != 0 || place.text[strlen(real)] != '/') continue;
        return !tn_report(job->log, (tn_diagnostic){.status = TN_CANNOT_WRITE, .file = folder},
                          "this lies in %s, where the game would read it; choose another place", part.text);
    }
    return true;
}

static bool export_game(const game *source, const target *chosen) {
    const options *given = source->given;
    path_text folder = path_of("%s", given->folder);
    size_t length = strlen(folder.text);
    while (length > 1 && folder.text[length - 1] == '/') folder.text[--length] = '\0';
    bool is_only_zip =
        given->zip && length > strlen(".zip") && strcmp(folder.text + length - strlen(".zip"), ".zip") == 0;
    const path_text zip = path_of("%s%s", folder.text, is_only_zip ? "" : ".zip");

    export_job job = {.source = source, .log = &source->desc.log, .files.allocator = &heap};
    bool exported = holds_its_assets(&job) && is_out_of_the_way(&job, folder.text) && add_player(&job, chosen->name) &&
                    add_own_licences(&job) && chosen->fit(&job) &&
                    deliver(&job, is_only_zip ? NULL : folder.text, given->zip ? zip.text : NULL);
    tn_free_bundle(&job.files);
    if (!exported) return false;
    tn_buffer said = {.allocator = &heap};
    if (!is_only_zip) put_for_shell(&said, folder.text);
    if (given->zip && !is_only_zip) tn_put(&said, " and ");
    if (given->zip) put_for_shell(&said, zip.text);
    note("Exported for %s to %s.", chosen->name, tn_buffer_text(&said));
    (void)tn_buffer_finish(&said);
    return true;
}

static bool discard(void *user, const void *bytes, size_t size) {
    (void)user, (void)bytes, (void)size;
    return true;
}

// A mistake in on_start shows only in the first tick, which must leave no trace.
static bool gets_through_a_tick(game *source) {
    source->desc.ignore_saves = true;
    source->desc.scripts.print.write = discard;
    return start_game(source) && tn_play_tick(source->play, 0) == TN_OK;
}

int command_export(const options *given, terminal *screen) {
    const target *chosen = NULL;
    for (size_t i = 0; given->target && i < TN_COUNT_OF(targets); i++) {
        if (strcmp(given->target, targets[i].name) == 0) chosen = &targets[i];
    }
    if (!given->target) return wrong_call("export", "say what it is for: --for linux, --for windows or --for web");
    if (!chosen) return wrong_call("export", "--for takes linux, windows or web, not '%s'", given->target);
    if (!given->folder) return wrong_call("export", "say where it goes: -o DIR");

    game source = game_to_examine(given, screen);
    source.checks = CHECK_ASSETS_TOO;
    bool exported =
        load_game(&source) && gets_through_a_tick(&source) && !screen->errors && export_game(&source, chosen);
    end_game(&source);
    if (!exported) note("The game was not exported.");
    return exported ? EXIT_SUCCESS : EXIT_FAILURE;
}
