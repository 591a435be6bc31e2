#include "screen.h"

float pixels_in(const my_Pace *pace, float seconds) {
    return metres_in(pace, seconds) * PIXELS_IN_A_METRE;
}
