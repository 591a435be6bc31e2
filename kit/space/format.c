// What the game's format asks of measurement.
#include "space.h"

enum { FIRST_EXACT_FORMAT = 2, FIRST_FORMAT_WITH_CLOCKS = 2, FIRST_FORMAT_WITH_MAP_OBJECTS = 2 };

bool tn_is_exact(const tn_knowledge *knowledge) {
    return tn_describe_game(knowledge).format >= FIRST_EXACT_FORMAT;
}

bool tn_has_animation_clocks(const tn_knowledge *knowledge) {
    return tn_describe_game(knowledge).format >= FIRST_FORMAT_WITH_CLOCKS;
}

bool tn_has_map_objects(const tn_knowledge *knowledge) {
    return tn_describe_game(knowledge).format >= FIRST_FORMAT_WITH_MAP_OBJECTS;
}
