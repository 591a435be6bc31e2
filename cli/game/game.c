// From flags to a tn_play. Every command that needs content or a runtime gets it here.
#include "game.h"

#include "console.h"
#include "inspecting.h"
#include "window.h"

#include "check/check.h"

#include <tenet/kit.h>
#include <tenet/pack.h>

game game_from(const options *given, terminal *screen) {
    const tn_play_desc desc = {
        .content = {.paths = given->paths.items,
                    .path_count = (int)given->paths.count,
                    .sets = given->sets.items,
                    .set_count = (int)given->sets.count},
        .setup = {.seed = given->seed.value,
                  .tick_rate = (int)given->tick_rate.value,
                  .scene = given->scene,
                  .omit_presentation = !given->screenshot,
                  .threads = given->threads.given ? (int)given->threads.value : TN_ALL_CORES},
        .scripts.print = tn_script_output(),
        .repeat_edit = repeat_edit,
        .input = given->input,
        .players = (int)given->players.value,
        .load = {.path = given->load, .drop_missing = given->drop_missing},
        .record = given->record != NULL,
        .replay = {.path = given->replay, .drop_missing = given->drop_missing},
        .saves = given->saves,
        .ignore_profile = !given->saves, // until a window opens
        .is_checked = true,              // by passes_checks, which knows the lines
        .log = log_of(screen),
    };
    return (game){.given = given,
                  .screen = screen,
                  .desc = desc,
                  .checks = CHECK_VALUES,
                  .typed.allocator = &heap,
                  .settings.allocator = &heap};
}

game game_to_examine(const options *given, terminal *screen) {
    game examined = game_from(given, screen);
    examined.desc.scripts.print = tn_text_output_to(stderr);
    examined.desc.setup.omit_presentation = false;
    examined.desc.setup.threads = 1;
    return examined;
}

static bool passes_checks(const game *playing, const tn_knowledge *knowledge) {
    bool opens_assets = playing->checks == CHECK_ASSETS_TOO;
    // A pack was checked when it was made, and its player could mend nothing.
    if (playing->checks == CHECK_NOTHING || (!opens_assets && tn_is_pack(playing->given->paths.items[0]))) return true;
    return tn_check_game(&(tn_check_desc){knowledge, opens_assets, .log = playing->desc.log}) == TN_OK;
}

static tn_knowledge *read_knowledge(game *playing) {
    tn_play_desc desc = playing->desc;
    desc.content.keep_sources |= playing->checks != CHECK_NOTHING;
    desc.content.why = playing->given->why;
    desc.content.why_output = tn_output_to(stdout);
    desc.content.progress = progress_of(playing->screen);
    desc.content.file_system = watched_disk(&playing->files);
    tn_knowledge *knowledge = tn_read_game(&desc);
    clear_progress(playing->screen);
    if (!knowledge || passes_checks(playing, knowledge)) return knowledge;
    tn_knowledge_free(knowledge);
    return NULL;
}

bool load_game(game *playing) {
    playing->knowledge = read_knowledge(playing);
    // A pack that was read came alone.
    playing->from_pack = playing->knowledge && tn_is_pack(playing->given->paths.items[0]);
    return playing->knowledge != NULL;
}

static bool start_editor(game *playing) {
    playing->editor = tn_editor_new(&(tn_editor_desc){.runtime = &playing->runtime,
                                                      .content = playing->from_pack ? NULL : &playing->content,
                                                      .cell_at = tn_live_cell,
                                                      .set_cell = tn_set_cell});
    return playing->editor ||
           !tn_fail(&playing->desc.log, TN_OUT_OF_MEMORY, "memory ran out while the game was started");
}

bool start_game(game *playing) {
    const options *given = playing->given;
    tn_play_desc *desc = &playing->desc;
    if (given->trace && !open_trace(&playing->timings, given->trace, &desc->log)) return false;
    desc->setup.tracer = tracer_of(&playing->timings);
    if (!start_editor(playing) || (given->inspect.given && !start_inspecting(playing))) return false;
    desc->setup.knowledge = playing->knowledge;
    desc->user = playing;
    playing->play = tn_play_new(desc);
    if (!playing->play) return false;
    playing->runtime = playing->play->runtime;
    if (playing->play->content) playing->content = *playing->play->content;
    return true;
}

void stop_game(game *playing) {
    (void)tn_close_lobby(&playing->lobby);
    tn_play_free(playing->play);
    playing->play = NULL;
    playing->runtime = NULL;
    stop_inspecting(playing);
    tn_editor_free(playing->editor);
    playing->editor = NULL;
    close_trace(&playing->timings, &playing->desc.log);
}

void end_game(game *playing) {
    stop_game(playing);
    stop_watching(&playing->files);
    tn_knowledge_free(playing->knowledge);
    playing->knowledge = NULL;
}

int tick_rate_of(const game *playing) {
    int chosen = playing->desc.setup.tick_rate;
    return chosen ? chosen : tn_describe_game(playing->knowledge).tick_rate;
}

int64_t tick_of(const game *playing) {
    return tn_reader(playing->runtime, NULL)->tick;
}

// ---- Reload ----

// It takes over `knowledge`.
static bool move_onto(game *playing, tn_knowledge *knowledge) {
    if (!knowledge || tn_play_reload(playing->play, knowledge) != TN_OK) {
        tn_knowledge_free(knowledge);
        note("Nothing was reloaded, and the game goes on as it was.");
        return false;
    }
    tn_knowledge *old = playing->knowledge;
    playing->knowledge = knowledge;
    playing->runtime = playing->play->runtime;
    reload_window(playing);
    tn_knowledge_free(old);
    return true;
}

bool reload_game(game *playing) {
    return move_onto(playing, read_knowledge(playing));
}

static void take_edit(game *playing) {
    tn_knowledge *knowledge = read_knowledge(playing);
    if (!is_unchanged(&playing->files)) {
        // What was read may be half of the next edit, which will be taken in its turn.
        tn_knowledge_free(knowledge);
    } else if (playing->lobby.match) {
        tn_knowledge_free(knowledge);
        note("Nothing is reloaded in a match, since only this peer would have the edit.");
    } else if (move_onto(playing, knowledge)) {
        note("Reloaded.");
    }
}

void reload_if_edited(game *playing) {
    if (was_edited(&playing->files)) take_edit(playing);
}

void reload_once_settled(game *playing) {
    while (await_edit(&playing->files)) take_edit(playing);
}
