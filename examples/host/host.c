// host GAME [MOD...]
//
// The smallest host. It plays ten seconds of a game with the kit and Lua, a frame at a time, and prints its hash.
#include <inttypes.h>
#include <tenet/play.h>

int main(int count, char **arguments) {
    tn_play *play = tn_play_new(&(tn_play_desc){
        .content = {.paths = (const char *const *)arguments + 1, .path_count = count - 1},
        .scripts.print = tn_output_to(stdout),
    });
    if (!play) return 1; // standard error has the reason

    for (int frame = 0; frame < 10 * 144 && tn_is_playing(play); frame++) {
        // A real host pushes its input here, and draws after the frame.
        tn_play_frame(play, 1.0 / 144);
    }
    printf("hash: %016" PRIx64 "\n", tn_hash(play->runtime));
    tn_play_free(play);
    return 0;
}
