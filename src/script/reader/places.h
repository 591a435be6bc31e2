// Where in its file each key and item of a Lua table was written. Lua's values do not remember that, so it is read
// from the text, as far as table constructors show it.
#ifndef TN_SCRIPT_PLACES_H
#define TN_SCRIPT_PLACES_H

#include "base/map.h"

// Set `allocator` and leave the rest zero.
typedef struct tn_lua_places {
    const tn_allocator *allocator;
    tn_map offsets; // from the hash of a scope and a key, to 1 + an offset
} tn_lua_places;

// False when memory runs out.
bool tn_find_lua_places(tn_lua_places *places, const char *text);

// A scope is 1 + the offset of the key or item that a table is the value of, and 0 for a table that has none. These
// return 1 + an offset, which is also the scope of the value there, or 0 when the text does not show it.
uint32_t tn_lua_place_of_key(const tn_lua_places *places, uint32_t scope, const char *key, size_t length);
uint32_t tn_lua_place_of_item(const tn_lua_places *places, uint32_t scope, uint32_t index);

#endif
