// Assembling a game. Every command that needs content or a runtime gets it here.
#include "game.h"

#include "console.h"
#include "inspecting.h"
#include "requests.h"

#include "bake/baking.h"

#include <tenet/decision.h>
#include <tenet/kit.h>
#include <tenet/pack.h>

game game_from(const options *given, terminal *screen) {
    return (game){
        .given = given,
        .screen = screen,
        .log = log_of(screen),
        .print = tn_output_to(stdout),
        .seed = given->seed.value,
        .threads = given->threads.given ? (int)given->threads.value : TN_ALL_CORES,
        .presentation = given->screenshot != NULL,
        .ticks_left = ENDLESS,
        .lua_reader = tn_lua_reader(),
        .typed.allocator = &heap,
    };
}

game game_to_examine(const options *given, terminal *screen) {
    game examined = game_from(given, screen);
    examined.print = tn_output_to(stderr);
    examined.presentation = true;
    examined.threads = 1;
    return examined;
}

static const char *find_pack(const words *paths) {
    for (uint32_t i = 0; i < paths->count; i++) {
        if (tn_is_pack(paths->items[i])) return paths->items[i];
    }
    return NULL;
}

static tn_knowledge *read_pack(const game *playing, const char *path) {
    const options *given = playing->given;
    const char *refused = given->paths.count > 1 ? "mods or other files" : NULL;
    if (given->sets.count) refused = "--set";
    if (given->why) refused = "--why";
    if (!refused) return tn_load_pack(&(tn_pack_desc){.path = path, .log = playing->log});
    tn_report(&playing->log, (tn_diagnostic){.status = TN_PACK_IS_FINAL, .file = path},
              "a pack is final, and cannot take %s; give the game's package folder instead", refused);
    return NULL;
}

static tn_bake_desc content_of(const game *playing) {
    const options *given = playing->given;
    tn_bake_desc desc = {
        .paths = given->paths.items,
        .path_count = (int)given->paths.count,
        .sets = given->sets.items,
        .set_count = (int)given->sets.count,
        .readers = &playing->lua_reader,
        .reader_count = 1,
    };
    desc.builtins = tn_kit_packages(&desc.builtin_count);
    return desc;
}

static void note_sources(void *files, const tn_baking *bake) {
    for (uint32_t i = 0; i < bake->document.sources.count; i++) note_read(files, bake->document.sources.items[i]->path);
}

tn_knowledge *read_knowledge(game *playing) {
    const options *given = playing->given;
    const char *pack = find_pack(&given->paths);
    playing->from_pack = pack != NULL;
    if (pack) return read_pack(playing, pack);

    tn_bake_desc desc = content_of(playing);
    desc.why = given->why;
    desc.why_output = tn_output_to(stdout);
    desc.progress = progress_of(playing->screen);
    desc.log = playing->log;
    tn_knowledge *knowledge = tn_bake_watched(&desc, &(tn_bake_watch){.look = note_sources, .user = &playing->files});
    clear_progress(playing->screen);
    return knowledge;
}

bool load_game(game *playing) {
    playing->knowledge = read_knowledge(playing);
    return playing->knowledge != NULL;
}

int tick_rate_of(const game *playing) {
    const whole_option *chosen = &playing->given->tick_rate;
    return chosen->given ? (int)chosen->value : tn_describe_game(playing->knowledge).tick_rate;
}

int64_t tick_of(const game *playing) {
    return tn_reader(playing->runtime, NULL)->tick;
}

static void before_step(int64_t tick, void *user) {
    game *playing = user;
    push_scripted_input(&playing->input, playing->runtime, tick);
    for (uint32_t i = 0; i < playing->failures.count; i++) {
        const failed_request *failure = &playing->failures.items[i];
        if (failure->tick == tick) tn_push_failure(playing->runtime, failure->kind, failure->name);
    }
}

// A set-up remembers its mistakes, and tn_runtime_new refuses it then.
tn_setup *make_setup(game *playing, const tn_knowledge *knowledge) {
    const options *given = playing->given;
    tn_setup *setup = tn_setup_new(&(tn_setup_desc){
        .knowledge = knowledge,
        .seed = playing->seed,
        .tick_rate = (int)given->tick_rate.value,
        .scene = given->scene,
        .omit_presentation = !playing->presentation,
        .threads = playing->threads,
        .always_thread = playing->always_thread,
        .log = playing->log,
        .tracer = tracer_for(playing),
    });
    tn_add_hooks(setup, &(tn_hooks_desc){.before_step = before_step, .user = playing});
    tn_add_kit(setup, NULL);
    tn_add_decisions(setup, NULL);
    if (!playing->scripts) {
        playing->scripts = tn_scripts_new(&(tn_scripts_desc){.print = playing->print});
        tn_add_kit_helpers(playing->scripts);
    }
    tn_add_scripts(setup, playing->scripts);
    return setup;
}

static bool start_editor(game *playing) {
    playing->content = content_of(playing);
    playing->editor = tn_editor_new(&(tn_editor_desc){.runtime = &playing->runtime,
                                                      .content = playing->from_pack ? NULL : &playing->content,
                                                      .cell_at = tn_live_cell,
                                                      .set_cell = tn_set_cell});
    return playing->editor || !tn_fail(&playing->log, TN_OUT_OF_MEMORY, "memory ran out while the game was started");
}

bool start_game(game *playing) {
    const options *given = playing->given;
    const tn_log *log = &playing->log;
    if (given->input &&
        !read_scripted_input(&playing->input, given->input, playing->knowledge, tick_rate_of(playing), log)) {
        return false;
    }
    if (given->trace && !open_trace(&playing->timings, given->trace, log)) return false;
    if (!start_editor(playing) || (given->inspect.given && !start_inspecting(playing))) return false;
    playing->runtime = tn_runtime_new(make_setup(playing, playing->knowledge));
    return playing->runtime != NULL;
}

bool resume_game(game *playing) {
    const options *given = playing->given;
    if (given->load && !load_from(playing, given->load)) return false;
    if (given->record) return tn_start_recording(playing->runtime) == TN_OK;
    if (!given->replay) return true;
    const tn_replay_desc desc = {{.path = given->replay, .drop_missing = given->drop_missing}, repeat_edit, playing};
    playing->follows_replay = true;
    return tn_start_replay(playing->runtime, &desc) == TN_OK;
}

void end_game(game *playing) {
    forget(&playing->earlier);
    tn_array_free(&heap, &playing->failures);
    tn_runtime_free(playing->runtime);
    stop_inspecting(playing);
    tn_scripts_free(playing->scripts);
    playing->scripts = NULL;
    tn_editor_free(playing->editor);
    playing->editor = NULL;
    close_trace(&playing->timings, &playing->log);
    free_scripted_input(&playing->input);
    stop_watching(&playing->files);
    tn_knowledge_free(playing->knowledge);
    playing->runtime = NULL;
    playing->knowledge = NULL;
}
