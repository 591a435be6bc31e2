// Plays a game or a pack through tenet::play, and prints what its scripts print and then its hash.
//
//     headless GAME LAST_TICK SAVE_TO_WRITE [SAVE_TO_LOAD]
#include <tenet/play.h>

#include <inttypes.h>
#include <stdlib.h>

static int play_game(int count, char **arguments) {
    if (count < 4) return 2;
    const char *game = arguments[1];
    tn_play *play = tn_play_new(&(tn_play_desc){.content = {.paths = &game, .path_count = 1},
                                                .scripts.print = tn_output_to(stdout),
                                                .load.path = count > 4 ? arguments[4] : NULL,
                                                .log = tn_log_to(stderr)});
    int64_t last_tick = strtol(arguments[2], NULL, 10);
    bool holds = play != NULL;
    while (holds && tn_reader(play->runtime, NULL)->tick < last_tick) holds = tn_play_tick(play, 0) == TN_OK;
    holds = holds && tn_save_file(play->runtime, arguments[3]) == TN_OK;
    if (holds) (void)printf("%016" PRIx64 "\n", tn_hash(play->runtime));
    tn_play_free(play);
    return holds ? EXIT_SUCCESS : EXIT_FAILURE;
}

#ifdef _WIN32
#include <windows.h>

int wmain(int count, wchar_t **wide);

// Tenet takes paths in UTF-8, which `main` is not given here.
int wmain(int count, wchar_t **wide) {
    enum { MOST = 5, ROOM = 4096 };
    char texts[MOST][ROOM];
    char *arguments[MOST];
    if (count > MOST) return 2;
    for (int i = 0; i < count; i++) {
        arguments[i] = texts[i];
        if (!WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, texts[i], ROOM, NULL, NULL)) return 2;
    }
    return play_game(count, arguments);
}
#else
int main(int count, char **arguments) {
    return play_game(count, arguments);
}
#endif
