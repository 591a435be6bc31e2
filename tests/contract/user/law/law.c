#include "law.h"

float metres_in(const my_Pace *pace, float seconds) {
    return pace->speed * seconds;
}
