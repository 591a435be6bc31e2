// `tenet bake`: writes a pack, a C header, or files for editors.
#include "commands.h"
#include "game/game.h"

#include <tenet/emit.h>

int command_bake(const options *given, terminal *screen) {
    if (!given->pack && !given->header && !given->editor_files) {
        return wrong_call("bake", "nothing to write: give -o FILE, --header FILE or --editor-files DIR");
    }
    if (given->prefix && !given->header) return wrong_call("bake", "--prefix is for the names in a --header FILE");
    game baked = game_from(given, screen);
    baked.checks = given->pack ? CHECK_ASSETS_TOO : CHECK_NOTHING;
    const tn_outputs_desc outputs = {
        .pack = given->pack,
        .header = given->header,
        .prefix = given->prefix,
        .editor_files = given->editor_files,
        .log = baked.desc.log,
    };
    bool written = load_game(&baked) && (!given->pack || tn_check_scripts(baked.knowledge, baked.desc.log) == TN_OK) &&
                   tn_write_outputs(baked.knowledge, &outputs) == TN_OK;
    end_game(&baked);
    return written ? EXIT_SUCCESS : EXIT_FAILURE;
}
