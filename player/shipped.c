// A shipped game, from its start to its end.
#include "shipped.h"

#include "base/file.h"
#include "base/text_output.h"
#include "history/recording.h"
#include "input/settings.h"
#include "play/player.h"
#include "sdl/without_console.h"

#include <tenet/math.h>

#include <inttypes.h>
#include <stdlib.h>
#include <time.h>

enum { MOST_LOG_SIZE = 1024 * 1024, TICKS_WITH_NO_DISPLAY = 600 };

// ---- The report of errors ----

static void hear(void *user, const tn_diagnostic *diagnostic) {
    tn_shipped *game = user;
    game->errors += diagnostic->severity == TN_ERROR;
    (void)fflush(stdout); // where both streams go to one file, what a script printed first must come first
    tn_print_diagnostic(diagnostic, tn_output_to(stderr), false);
    if (game->log.text.count >= MOST_LOG_SIZE) return;
    if (game->play) tn_put_format(&game->log, "tick %" PRId64 ": ", tn_reader(game->play->runtime, NULL)->tick);
    tn_print_diagnostic(diagnostic, tn_output_into(&game->log), false);
    if (game->log.text.count >= MOST_LOG_SIZE) tn_put(&game->log, "The log is full, and ends here.\n");
}

const char *tn_shipped_saves(tn_shipped *game, const tn_knowledge *knowledge) {
    if (game->flags.saves) return game->flags.saves;
    if (!game->saves.text.count) tn_put_data_folder(&game->saves, knowledge);
    return tn_buffer_text(&game->saves);
}

const char *tn_shipped_settings(tn_shipped *game, const tn_knowledge *knowledge) {
    tn_buffer *path = &game->settings;
    if (!path->text.count) tn_put_format(path, "%s/" TN_SETTINGS_FILE, tn_shipped_saves(game, knowledge));
    return path->status ? NULL : tn_buffer_text(path);
}

static void put_log(tn_buffer *text, const tn_shipped *game) {
    const tn_catalog *catalog = &game->desc.setup.knowledge->catalog;
    tn_put_format(text, "Tenet %d.%d.%d\n", TN_VERSION_MAJOR, TN_VERSION_MINOR, TN_VERSION_PATCH);
    for (uint32_t i = 0; i < catalog->packages.count; i++) {
        const tn_package_record *package = &catalog->packages.items[i];
        const char *name = tn_catalog_text(catalog, package->name);
        if (!package->builtin && *name)
            tn_put_format(text, "Package %s %s\n", name, tn_catalog_text(catalog, package->version));
    }
    tn_put_format(text, "\n%s", tn_buffer_text(&game->log));
}

// A replay is most often of a report, which it must not write over.
static void write_report(tn_shipped *game) {
    if (!game->desc.setup.knowledge || game->flags.replay) return;
    const tn_play_desc *desc = &game->desc;
    const char *folder = tn_shipped_saves(game, desc->setup.knowledge);
    tn_buffer text = {.allocator = &desc->allocator};
    tn_buffer path = {.allocator = &desc->allocator};
    put_log(&text, game);
    tn_put_format(&path, "%s/error.log", folder);
    if (!path.status && !tn_fs_update(&desc->file_system, &desc->allocator, &desc->log, tn_buffer_text(&path),
                                      tn_buffer_text(&text), text.text.count)) {
        if (!game->errors_on_file) (void)fprintf(stderr, "For a bug report, see %s\n", tn_buffer_text(&path));
        tn_buffer_clear(&path);
        tn_put_format(&path, "%s/error.rec", folder);
        if (game->play && !path.status) tn_write_recording_file(game->play->runtime, tn_buffer_text(&path));
    }
    game->errors_on_file = game->errors;
    (void)tn_buffer_finish(&text);
    (void)tn_buffer_finish(&path);
}

// The first error is written at once, in case the game never ends well. One that comes at every tick must not slow the
// game to the disk's pace, so the rest wait for the end, or for a load, which starts another recording.
static void keep_report(tn_shipped *game) {
    bool records_afresh = !game->flags.replay && !game->flags.record && !tn_is_recording(game->play->runtime);
    if (game->errors > game->errors_on_file && (records_afresh || !game->errors_on_file)) write_report(game);
    if (records_afresh) tn_start_recording(game->play->runtime);
}

// ---- Playing ----

void tn_prepare_shipped(tn_shipped *game, const tn_player_flags *flags) {
    game->flags = *flags;
    game->desc = (tn_play_desc){
        .setup = {.omit_presentation = true, .threads = TN_ALL_CORES},
        .scripts.print = tn_script_output(),
        .input = flags->input,
        .players = (int)flags->players.value,
        .record = !flags->replay,
        .replay.path = flags->replay,
        .saves = flags->saves,
        .is_checked = true, // by the export, and with mods as they are added
        .log = {hear, game},
    };
    game->window_desc.log = game->desc.log;
    game->window_desc.is_checked = true;
    game->saves.allocator = game->settings.allocator = game->log.allocator = &game->desc.allocator;
}

static uint64_t random_seed(void) {
    tn_random chance = {(uint64_t)time(NULL)};
    return tn_random_below(&chance, 1000000000U);
}

bool tn_start_shipped(tn_shipped *game) {
    const tn_player_flags *flags = &game->flags;
    if (!game->desc.setup.knowledge) return false;
    bool has_no_display = false;
    if (!flags->headless) {
        game->window_desc.knowledge = game->desc.setup.knowledge;
        game->window_desc.options.file = tn_shipped_settings(game, game->desc.setup.knowledge);
        game->window_desc.options.file_system = game->desc.file_system;
        game->window = tn_window_without_console(&game->window_desc, &has_no_display);
        if (!game->window && !has_no_display) return false;
    }
    if (has_no_display) (void)fputs("There is no display, so the game runs headless.\n", stderr);
    if (game->window) {
        game->desc.setup.omit_presentation = false;
        game->desc.setup.seed = random_seed();
    }
    game->desc.ignore_profile = !game->window && !flags->saves;
    game->play = tn_play_new(&game->desc);
    if (!game->play) return false;
    if (has_no_display && !flags->replay && !flags->host && !flags->join)
        game->play->ticks_left = TICKS_WITH_NO_DISPLAY;
    if (flags->ticks.is_given) game->play->ticks_left = flags->ticks.value;
    game->lobby = (tn_lobby){.play = game->play,
                             .window = game->window,
                             .desync_folder = tn_shipped_saves(game, game->play->knowledge),
                             .flags = tn_match_flags_of(flags)};
    return tn_open_lobby(&game->lobby);
}

bool tn_run_shipped_frame(tn_shipped *game) {
    tn_play *play = game->play;
    double seconds = 0;
    if (!tn_is_playing(play) || (game->window && !tn_poll_window(game->window, play->runtime, &seconds))) return false;
    if (game->window) {
        tn_frame frame = tn_play_frame(play, seconds);
        tn_present_window(game->window, play->runtime, frame.fraction);
    } else if (game->lobby.match) {
        tn_run_paced_frame(&game->lobby, 0);
    } else {
        tn_play_tick(play, 0);
    }
    tn_tend_lobby(&game->lobby);
    (void)fflush(stdout); // whoever reads a pipe sees what scripts print as it happens
    keep_report(game);
    return true;
}

void tn_keep_shipped(tn_shipped *game) {
    (void)tn_flush_profile(tn_player_of(game->play));
    if (game->errors > game->errors_on_file) write_report(game);
}

int tn_end_shipped(tn_shipped *game) {
    tn_play *play = game->play;
    bool has_played = tn_close_lobby(&game->lobby) && play;
    if (has_played && game->flags.record) tn_write_recording_file(play->runtime, game->flags.record);
    if (game->errors > game->errors_on_file) write_report(game);
    if (has_played && game->flags.hash) printf("hash: %016" PRIx64 "\n", tn_hash(play->runtime));
    (void)fflush(stdout);
    game->play = NULL;
    tn_window_free(game->window);
    game->window = NULL;
    tn_play_free(play);
    (void)tn_buffer_finish(&game->saves);
    (void)tn_buffer_finish(&game->settings);
    (void)tn_buffer_finish(&game->log);
    return play && !game->errors ? EXIT_SUCCESS : EXIT_FAILURE;
}
