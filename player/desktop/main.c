// The player for Linux and Windows: plays the game that lies beside it.
#include "mods.h"
#include "platform.h"

#include "base/file.h"
#include "player/shipped.h"

#include <SDL3/SDL.h>

#include <stdlib.h>

enum { EXIT_WRONG_CALL = 2 };

// Whoever started the game with a click sees no standard error, so a game in a window also leaves a file.
static void tell_of_mods(tn_shipped *game, const tn_buffer *left_out) {
    (void)fputs(tn_buffer_text(left_out), stderr);
    if (game->flags.headless) return;
    const tn_log nowhere = tn_log_nowhere();
    tn_buffer path = {.allocator = left_out->allocator};
    tn_put_format(&path, "%s/mods.log", tn_shipped_saves(game, game->desc.setup.knowledge));
    if (!path.status && (left_out->text.count || tn_fs_kind(NULL, tn_buffer_text(&path)) == TN_PATH_FILE)) {
        (void)tn_fs_update(NULL, path.allocator, &nowhere, tn_buffer_text(&path), tn_buffer_text(left_out),
                           left_out->text.count);
    }
    (void)tn_buffer_finish(&path);
}

// A headless run is no player's, unless it is given a folder. The window reports what is wrong with the settings.
static tn_knowledge *add_chosen_mods(tn_shipped *game, shipment *shipped, tn_knowledge *knowledge) {
    bool has_player = !game->flags.headless || game->flags.saves;
    tn_player_settings settings = {.allocator = &game->desc.allocator,
                                   .log = game->flags.headless ? game->desc.log : tn_log_nowhere(),
                                   .path = has_player ? tn_shipped_settings(game, knowledge) : NULL};
    if (!tn_read_settings(&settings))
        tn_fail(&game->desc.log, TN_OUT_OF_MEMORY, "memory ran out while the settings were read");
    knowledge = add_mods(shipped, knowledge, &settings);
    tn_free_settings(&settings);
    game->window_desc.options.mods = shipped->mods.items;
    game->window_desc.options.mod_count = (int)shipped->mods.count;
    return knowledge;
}

static int play(const tn_player_flags *flags, bool was_clicked) {
    tn_shipped game = {0};
    tn_prepare_shipped(&game, flags);
    const tn_allocator *heap = &game.desc.allocator;
    const char *folder = SDL_GetBasePath();
    shipment shipped = {.folder = {folder ? SDL_strdup(folder) : NULL, .unzipped.allocator = heap},
                        .texts.allocator = heap,
                        .left_out.allocator = heap};
    if (!shipped.folder.path) tn_fail(&game.desc.log, TN_HOST_FAILURE, "the program cannot find its own folder");

    tn_knowledge *knowledge = shipped.folder.path ? read_game(&shipped, &game.desc.log) : NULL;
    if (knowledge) knowledge = add_chosen_mods(&game, &shipped, knowledge);
    game.desc.setup.knowledge = knowledge;
    if (knowledge) tell_of_mods(&game, &shipped.left_out);
    if (tn_start_shipped(&game)) {
        while (!is_interrupted() && tn_run_shipped_frame(&game)) continue;
    } else if (was_clicked) {
        SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "The game cannot start", tn_buffer_text(&game.log), NULL);
    }
    int status = tn_end_shipped(&game);
    tn_knowledge_free(knowledge);
    free_shipment(&shipped);
    SDL_free(shipped.folder.path);
    SDL_Quit();
    return status;
}

int run_player(int count, char **arguments) {
    tn_player_flags flags = {0};
    const tn_log log = tn_log_to(stderr);
    if (!tn_read_player_flags(count, arguments, &flags, &log)) {
        (void)fputs("--help lists the flags.\n", stderr);
        return EXIT_WRONG_CALL;
    }
    if (!flags.help) return play(&flags, count == 0);
    puts("Plays the game in data/, with the mods in mods/.\n\nFlags:");
    tn_print_player_flags();
    return EXIT_SUCCESS;
}
