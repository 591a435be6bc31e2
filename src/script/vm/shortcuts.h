// Shortcuts: what a key of a handle has been found to mean, so that `e.Health.max` need look up neither name again.
#ifndef TN_SCRIPT_SHORTCUTS_H
#define TN_SCRIPT_SHORTCUTS_H

#include <tenet/base.h>

// What the key names.
typedef enum tn_lua_shortcut_kind {
    TN_LUA_TO_NOTHING,
    TN_LUA_TO_COMPONENT,
    TN_LUA_TO_FLOAT,
    TN_LUA_TO_INT32,
    TN_LUA_TO_PART, // a list, a map, a record or a vector
    TN_LUA_TO_OTHER_FIELD,
} tn_lua_shortcut_kind;

typedef struct tn_lua_shortcut {
    const void *name;   // the key, as lua_topointer gives it; NULL in a free place
    uint64_t shape_key; // with `size`, what tn_look knows of a component's struct
    uint32_t size;
    uint32_t target; // a component's view, or a field's index
    uint32_t offset; // of a field
    uint16_t view;   // of the handles that have this key
    uint8_t kind;
} tn_lua_shortcut;

enum { TN_LUA_SHORTCUT_BITS = 8, TN_LUA_SHORTCUT_PLACES = 1 << TN_LUA_SHORTCUT_BITS };

// Addresses decide where each lies, but only speed depends on that, or on which are there.
typedef struct tn_lua_shortcuts {
    tn_lua_shortcut places[TN_LUA_SHORTCUT_PLACES];
    uint32_t count;
} tn_lua_shortcuts;

// The shortcut, or else the free place where it would go. Some place is always free.
static inline tn_lua_shortcut *tn_lua_find_shortcut(tn_lua_shortcuts *shortcuts, uint32_t view, const void *name) {
    uint32_t first = ((uint32_t)(uintptr_t)name + view) * 0x9e3779b1U >> (32 - TN_LUA_SHORTCUT_BITS);
    tn_lua_shortcut *place = &shortcuts->places[first];
    while (!TN_LIKELY_(place->name == name && place->view == view) && place->name) {
        if (++place == shortcuts->places + TN_LUA_SHORTCUT_PLACES) place = shortcuts->places;
    }
    return place;
}

#endif
