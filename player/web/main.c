// The player for the web. A page may not block, so page/page.js keeps the loop, and calls these.
#include "files.h"

#include "player/shipped.h"

#include <tenet/pack.h>

#include <SDL3/SDL.h>
#include <emscripten.h>

#include <stdlib.h>

// SDL 3.2.10 compares each gamepad's driver with the address of this one, even when it is built without it.
const char SDL_VIRTUAL_JoystickDriver = 0;
// Private to SDL, which has no public way to be told a size. The player links a pinned version.
bool SDL_SendWindowEvent(SDL_Window *window, SDL_EventType type, int first, int second);
// In imports.js.
void page_allow_late_requests(void);

typedef struct web_game {
    tn_shipped shipped;
    tn_knowledge *knowledge;
} web_game;

// Each argument is a flag as a desktop's player takes it, or NULL. Gives NULL after printing why it could not start.
EMSCRIPTEN_KEEPALIVE web_game *start_game(char *headless, char *ticks, char *hash);
// False once the game has ended.
EMSCRIPTEN_KEEPALIVE bool run_frame(web_game *game);
// The page is out of sight, and may be closed with no more warning.
EMSCRIPTEN_KEEPALIVE void keep_game(web_game *game);
// Frees the game, and gives what would be its exit status.
EMSCRIPTEN_KEEPALIVE int end_game(web_game *game);
// The browser took the WebGL context away and has given another, which SDL does not notice.
EMSCRIPTEN_KEEPALIVE void renew_graphics(void);
// In full screen SDL keeps the size that the screen had at the start, though a phone may have been turned since.
EMSCRIPTEN_KEEPALIVE void resize_window(int width, int height);

web_game *start_game(char *headless, char *ticks, char *hash) {
    char *given[3];
    int count = 0;
    if (headless) given[count++] = headless;
    if (ticks) given[count++] = ticks;
    if (hash) given[count++] = hash;
    tn_player_flags flags = {0};
    const tn_log log = tn_log_to(stderr);
    if (!tn_read_player_flags(count, given, &flags, &log)) return NULL;

    // A stored file's key is its path, so this makes each `/saves/tenet/NAME/FILE`.
    web_game *game = setenv("XDG_DATA_HOME", "/saves", true) == 0 ? calloc(1, sizeof *game) : NULL;
    if (!game) {
        (void)fputs("Memory ran out.\n", stderr);
        return NULL;
    }
    page_allow_late_requests();
    tn_shipped *shipped = &game->shipped;
    tn_prepare_shipped(shipped, &flags);
    shipped->desc.file_system = page_file_system();
    shipped->window_desc.never_waits = true;
    shipped->desc.setup.knowledge = game->knowledge = tn_load_pack(
        &(tn_pack_desc){.path = "game.pack", .log = shipped->desc.log, .file_system = shipped->desc.file_system});
    if (tn_start_shipped(shipped)) return game;
    (void)end_game(game);
    return NULL;
}

bool run_frame(web_game *game) {
    return tn_run_shipped_frame(&game->shipped);
}

void keep_game(web_game *game) {
    tn_keep_shipped(&game->shipped);
}

int end_game(web_game *game) {
    int status = tn_end_shipped(&game->shipped);
    tn_knowledge_free(game->knowledge);
    free(game);
    return status;
}

void renew_graphics(void) {
    SDL_PushEvent(&(SDL_Event){.type = SDL_EVENT_RENDER_DEVICE_LOST});
}

void resize_window(int width, int height) {
    SDL_Window **windows = SDL_GetWindows(NULL);
    if (windows && *windows) (void)SDL_SendWindowEvent(*windows, SDL_EVENT_WINDOW_RESIZED, width, height);
    SDL_free((void *)windows);
}
