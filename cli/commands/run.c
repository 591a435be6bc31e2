// `tenet run`: plays a game, then writes what was asked of its last state.
#include "commands.h"
#include "game/console.h"
#include "game/inspecting.h"
#include "game/loop.h"
#include "game/window.h"

#include "base/file.h"

#include <tenet/history.h>
#include <tenet/screenshot.h>

#include <inttypes.h>

enum { TICKS_WITH_NO_DISPLAY = 600 };

// A file is written in one piece, so that a failure leaves an earlier dump whole.
static void write_dump(const game *playing, const char *path) {
    tn_buffer dump = {.allocator = &heap};
    if (tn_dump(playing->runtime, tn_output_into(&dump)) != TN_OK) {
        tn_fail(&playing->desc.log, TN_OUT_OF_MEMORY, "memory ran out while making the dump");
    } else if (strcmp(path, "-") == 0) {
        (void)fwrite(tn_buffer_text(&dump), 1, dump.text.count, stdout);
    } else {
        (void)fflush(stdout);
        tn_fs_write(NULL, &playing->desc.log, path, tn_buffer_text(&dump), dump.text.count);
    }
    (void)tn_buffer_finish(&dump);
}

static void write_results(game *playing) {
    const options *given = playing->given;
    if (given->save) tn_save_file(playing->runtime, given->save);
    if (given->record) tn_write_recording_file(playing->runtime, given->record);
    if (given->screenshot) {
        tn_write_screenshot(playing->runtime,
                            &(tn_screenshot_desc){.path = given->screenshot, .log = playing->desc.log});
    }
    if (given->dump) write_dump(playing, given->dump);
    if (given->hash) printf("hash: %016" PRIx64 "\n", tn_hash(playing->runtime));
}

static bool asks_for_match(const options *given) {
    return given->host || given->join;
}

static tn_match_flags match_flags_of(const options *given) {
    return (tn_match_flags){given->host,
                            given->join,
                            given->spectate,
                            given->input_delay.given,
                            (int)given->players.value,
                            (int)given->input_delay.value,
                            (int64_t)given->ticks.value};
}

static bool play(game *playing) {
    const options *given = playing->given;
    bool is_endless = !given->ticks.given && !given->replay && !asks_for_match(given);
    tn_status opened = given->headless || given->console ? TN_OK : open_window(playing);
    if (opened != TN_OK && opened != TN_NO_DISPLAY) return false;
    if (!given->watch && (!playing->window || playing->from_pack)) stop_watching(&playing->files);
    catch_interrupts();
    if (!start_game(playing)) return false;
    playing->lobby = (tn_lobby){.play = playing->play, .window = playing->window, .flags = match_flags_of(given)};
    if (!tn_open_lobby(&playing->lobby)) return false;
    if (given->ticks.given) playing->play->ticks_left = (int64_t)given->ticks.value;
    if (opened == TN_NO_DISPLAY && is_endless && !playing->inspector) playing->play->ticks_left = TICKS_WITH_NO_DISPLAY;
    if (given->seed.given && (given->load || given->replay))
        note("--seed has no effect, since a %s has its own.", given->load ? "save" : "recording");
    if (given->join && (given->seed.given || given->scene || given->players.given))
        note("--seed, --scene and --players have no effect on a guest, which is given the host's game.");

    if (playing->window) {
        play_in_window(playing);
    } else if (given->console) {
        play_from_console(playing);
    } else if (playing->inspector) {
        play_to_end(playing, inspected_frame);
    } else {
        if (is_endless && !opened && playing->screen->interactive) note("With no --ticks, this runs until Ctrl-C.");
        play_to_end(playing, headless_frame);
    }
    if (tn_close_lobby(&playing->lobby)) write_results(playing);
    return true;
}

// A recording says how its game starts, and all that it is given.
static const char *clash_with_replay(const options *given) {
    if (given->input) return "--input";
    if (given->load) return "--load";
    if (given->players.given) return "--players";
    return given->record ? "--record" : NULL;
}

// NULL when nothing is.
static const char *wrong_with_match(const options *given) {
    tn_match_flags flags = match_flags_of(given);
    if (given->join && given->load) return "a guest is given the host's game, so it takes no --load";
    return tn_wrong_with_match(&flags, given->replay, given->input);
}

int command_run(const options *given, terminal *screen) {
    const char *clash = given->replay ? clash_with_replay(given) : NULL;
    if (clash) return wrong_call("run", "--replay has its own start and its own input, so it takes no %s", clash);
    if (wrong_with_match(given)) return wrong_call("run", "%s", wrong_with_match(given));
    game playing = game_from(given, screen);
    playing.desc.content.keep_sources = true; // for the editor and the inspector
    if (given->watch || !(given->headless || given->console)) start_watching(&playing.files, given);
    bool played = load_game(&playing) && play(&playing);
    close_window(&playing);
    end_game(&playing);
    return played ? EXIT_SUCCESS : EXIT_FAILURE;
}
