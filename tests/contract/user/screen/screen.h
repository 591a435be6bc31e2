#include "law.h"

float pixels_in(const my_Pace *pace, float seconds);
