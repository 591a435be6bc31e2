#include "units.h"

float metres_in(const my_Pace *pace, float seconds);
