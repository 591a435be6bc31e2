// The manifest's `format`, and the questions that the rest of Tenet asks of it. All formats share one code path, and no
// other file compares a format's number, except kit/space/format.c, since the kit has only the public API.
#ifndef TN_KNOWLEDGE_CONTENT_FORMAT_H
#define TN_KNOWLEDGE_CONTENT_FORMAT_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum {
    TN_FIRST_FORMAT = 1,  // of a manifest that names none, and of files given alone
    TN_NEWEST_FORMAT = 2, // the last that a manifest or a pack may ask for
};

// Each way in which formats differ. Its value is the first format that has it.
typedef enum tn_format_feature {
    TN_FORMAT_IN_CONTENT_HASH = 2,     // so a recording warns when its game has moved to another format
    TN_FORMAT_NEXT_LISTS_KEYS = 2,     // so Lua's `next` does not visit the keys that a walk adds to a long table
    TN_SCRIPT_LIMITS = 2,              // the manifest's `limits`
    TN_FORMAT_BUDGET_BY_TOKENS = 2,    // a script's instructions are reckoned from its text, so Lua needs no hook
    TN_PORTABLE_OPERATORS = 2,         // Lua's ^, # and .. give one result on every machine
    TN_FORMAT_FINDS_SPRITE_SHEETS = 2, // Aseprite's JSON is read whichever field names it, and not only Sprite.sheet
    TN_FORMAT_HOLDS_MOUSE = 2,         // the stage's aspect HoldsMouse
    TN_FORMAT_MENU_STYLE = 2,          // the stage has MenuStyle, which gives menus their look
    TN_FORMAT_KNOWS_LATER_NAMES = 2,   // so a script that assigns to `choose` has the library's until it does
    TN_FORMAT_ON_UPGRADE = 2,          // Lua has the callback on_upgrade
    TN_FORMAT_LOAD_FOLLOWS_DESIGN = 2, // as a reload does, so that a balance patch reaches old saves
    TN_FORMAT_REFUSES_MISTAKES = 2,    // what could show only in play is an error, and not a warning
    TN_FORMAT_INFERS_ANY_BASE = 2,     // 0x10 and 0o17 imply an integer, and not text
    TN_FORMAT_HASHES_OBJECTS = 2,      // so the hash sees the metatables, functions and object keys in Lua's `state`
    TN_FORMAT_WATCHING = 2,            // there are the signals Granted, Changed and Revoked, which `$watched` needs
    TN_FORMAT_REMOVES_TEXTS = 2,       // "$remove" resets a text in JSON and Lua, and a text or a list in an edit
    TN_FORMAT_LISTS_IN_PLACE = 2,      // Lua edits a list or a vector in place, and does not read it as a copy
    TN_FORMAT_PLAYERS = 2,             // the manifest's `players`, which brings PlayerJoined and PlayerLeft
    TN_FORMAT_MAP_WALLS = 2,           // collision shapes and solid objects are walls, and the nearest `solid` decides
    TN_FORMAT_MAP_CLASSES = 2, // Tiled's classes have defaults and set aspects, and its properties keep their types
    TN_FORMAT_MAP_SIZES = 2,   // an object's size sets MapShape and its Collider
    TN_FORMAT_RULE_MAPS_BY_LAYERS =
        2,                        // the names of its layers are enough to show that a map holds Automapping's rules
    TN_FORMAT_SHOWS_AS_TILED = 2, // a map has a stack of layers, and all else that Tiled shows of it
} tn_format_feature;

// For how a game plays, ask of the game's format. For how a package's files are read, ask of that package's.
static inline bool tn_format_has(uint32_t format, tn_format_feature feature) {
    return format >= (uint32_t)feature;
}

// The first format of game that reads a built-in package's file: N below the folder `formatN/`, and otherwise the
// first. `rest`, which may be NULL, gets the path without that folder.
static inline uint32_t tn_format_of_path(const char *path, const char **rest) {
    const size_t digit = strlen("format");
    bool is_later =
        strncmp(path, "format", digit) == 0 && path[digit] >= '2' && path[digit] <= '9' && path[digit + 1] == '/';
    if (rest) *rest = is_later ? path + digit + 2 : path;
    return is_later ? (uint32_t)(path[digit] - '0') : TN_FIRST_FORMAT;
}

static inline bool tn_is_later_format(uint32_t format) {
    return format > TN_NEWEST_FORMAT;
}

#endif
