// whole GAME
//
// Calls into each library. It is both C11 and C++17, so its descriptors are statics, which start as zero in both.
#include <tenet/inspect.h>
#include <tenet/kit.h>
#include <tenet/screenshot.h>
#include <tenet/script.h>
#include <tenet/tenet.h>
#include <tenet/window.h>

typedef struct Position {
    float x, y;
} Position;
TN_DESCRIBE(Position, TN_ASPECT, TN_FIELD(Position, x, TN_NUMBER), TN_FIELD(Position, y, TN_NUMBER));

static void drift(tn_step *step) {
    static tn_batch zero;
    for (tn_batch batch = zero; tn_next(step, &batch);) tn_write(&batch, Position)->x += 1;
}

static tn_knowledge *bake(const char *path) {
    static tn_bake_desc desc;
    const tn_format_reader *reader = tn_lua_reader();
    desc.paths = &path;
    desc.readers = &reader;
    desc.path_count = desc.reader_count = 1;
    desc.builtins = tn_kit_packages(&desc.builtin_count);
    desc.log = tn_log_to(stderr);
    return tn_bake(&desc);
}

static tn_runtime *start(const tn_knowledge *knowledge, tn_scripts *scripts) {
    static tn_setup_desc game;
    static tn_system_desc system;
    const tn_types written = TN_TYPES(Position);
    game.knowledge = knowledge;
    game.log = tn_log_to(stderr);
    system.name = "Drift";
    system.run = drift;
    system.writes = written;
    tn_setup *setup = tn_setup_new(&game);
    tn_add_system(setup, &system);
    tn_add_kit(setup, NULL);
    tn_add_kit_helpers(scripts);
    tn_add_scripts(setup, scripts);
    return tn_runtime_new(setup);
}

int main(int count, char **arguments) {
    static tn_runtime *runtime;
    static tn_inspector_desc inspected;
    static tn_screenshot_desc picture;
    if (count != 2) return 2;
    runtime = start(bake(arguments[1]), tn_scripts_new(NULL));
    if (!runtime || tn_single_step(runtime).status) return 1;
    inspected.runtime = &runtime;
    picture.path = "whole.png";
    if (!tn_inspector_new(&inspected) || tn_write_screenshot(runtime, &picture)) return 1;
#ifdef HAS_WINDOW
    tn_window_free(NULL);
#endif
    const tn_step *world = tn_reader(runtime, NULL);
    return tn_look(world, tn_find_entity(world, "cork"), Position)->x == 2 ? 0 : 1;
}
