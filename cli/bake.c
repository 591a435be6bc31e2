// `tenet bake`: writes a pack, a C header, or files for editors.
#include "commands.h"
#include "game.h"

#include <tenet/emit.h>

static void pass_syntax_errors(void *screen, const tn_diagnostic *diagnostic) {
    tn_log log = log_of(screen);
    if (diagnostic->status == TN_SYNTAX) log.report(log.user, diagnostic);
}

// The bake only copies scripts. Any other mistake in them may be none in the C program that the pack is for, which can
// add shapes, worlds and functions of its own.
static bool scripts_compile(const game *baked) {
    int errors = baked->screen->errors;
    tn_scripts *scripts = tn_scripts_new(NULL);
    if (!scripts) return !tn_fail(&baked->log, TN_OUT_OF_MEMORY, "memory ran out while the scripts were checked");
    tn_setup *setup =
        tn_setup_new(&(tn_setup_desc){.knowledge = baked->knowledge, .log = {pass_syntax_errors, baked->screen}});
    tn_add_scripts(setup, scripts);
    tn_setup_free(setup);
    tn_scripts_free(scripts);
    return baked->screen->errors == errors;
}

int command_bake(const options *given, terminal *screen) {
    if (!given->pack && !given->header && !given->editor_files) {
        return wrong_call("bake", "nothing to write: give -o FILE, --header FILE or --editor-files DIR");
    }
    if (given->prefix && !given->header) return wrong_call("bake", "--prefix is for the names in a --header FILE");
    game baked = game_from(given, screen);
    const tn_outputs_desc outputs = {
        .pack = given->pack,
        .header = given->header,
        .prefix = given->prefix,
        .editor_files = given->editor_files,
        .log = baked.log,
    };
    bool written = load_game(&baked) && (!given->pack || scripts_compile(&baked)) &&
                   tn_write_outputs(baked.knowledge, &outputs) == TN_OK;
    end_game(&baked);
    return written ? EXIT_SUCCESS : EXIT_FAILURE;
}
