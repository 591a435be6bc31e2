// Calls the engine, and Tenet through the engine's package.
#include <tenet/math.h>

int engine_play(void);

int main(void) {
    return tn_cos(0) == 1 ? engine_play() : 1;
}
