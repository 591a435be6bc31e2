#include "things.h"

enum { PIXELS_IN_A_METRE = 16 };
