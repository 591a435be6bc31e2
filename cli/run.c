// `tenet run`: plays a game, then writes what was asked of its last state.
#include "commands.h"
#include "play.h"

#include "base/file.h"

#include <tenet/history.h>
#include <tenet/screenshot.h>

#include <inttypes.h>

enum { TICKS_WITH_NO_DISPLAY = 600 };

static bool gather(void *buffer, const void *bytes, size_t size) {
    tn_put_bytes(buffer, bytes, size);
    return ((tn_buffer *)buffer)->status == TN_OK;
}

// A file is written in one piece, so that a failure leaves an earlier dump whole.
static void write_dump(const game *playing, const char *path) {
    tn_buffer dump = {.allocator = &heap};
    if (tn_dump(playing->runtime, (tn_output){gather, &dump}) != TN_OK) {
        tn_fail(&playing->log, TN_OUT_OF_MEMORY, "memory ran out while making the dump");
    } else if (strcmp(path, "-") == 0) {
        (void)fwrite(tn_buffer_text(&dump), 1, dump.text.count, stdout);
    } else {
        (void)fflush(stdout);
        tn_write_file(&heap, &playing->log, path, tn_buffer_text(&dump), dump.text.count);
    }
    (void)tn_buffer_finish(&dump);
}

static void write_results(const game *playing) {
    const options *given = playing->given;
    if (given->screenshot) {
        tn_write_screenshot(playing->runtime, &(tn_screenshot_desc){.path = given->screenshot, .log = playing->log});
    }
    if (given->dump) write_dump(playing, given->dump);
    if (given->hash) printf("hash: %016" PRIx64 "\n", tn_hash(playing->runtime));
}

static bool play(game *playing) {
    const options *given = playing->given;
    int64_t ticks = given->ticks.given ? (int64_t)given->ticks.value : UNTIL_STOPPED;
    tn_status opened = given->headless ? TN_OK : open_window(playing);
    if (opened == TN_NO_DISPLAY) {
        if (ticks == UNTIL_STOPPED) ticks = TICKS_WITH_NO_DISPLAY;
    } else if (opened != TN_OK) {
        return false;
    }
    if (!start_game(playing)) return false;

    catch_interrupts();
    if (playing->window) {
        play_in_window(playing, ticks);
    } else {
        if (ticks == UNTIL_STOPPED && playing->screen->interactive) note("With no --ticks, this runs until Ctrl-C.");
        play_headless(playing, ticks);
    }
    write_results(playing);
    return true;
}

int command_run(const options *given, terminal *screen) {
    game playing = game_from(given, screen);
    bool played = load_game(&playing) && play(&playing);
    close_window(&playing);
    end_game(&playing);
    return played ? EXIT_SUCCESS : EXIT_FAILURE;
}
