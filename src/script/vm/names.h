// From the names that scripts write to ids. Each check raises an error, with a suggestion, for a name that is absent.
// An earlier name is found too, since a saved string may hold one.
#ifndef TN_SCRIPT_NAMES_H
#define TN_SCRIPT_NAMES_H

#include "machine.h"

enum { TN_LUA_NAME_ROOM = 1024 };

// A string keeps its bytes, so a name in one may have its accents in another form than content's. This gives the name
// as the catalog spells it, or `name` itself if it has none like it.
const char *tn_lua_known_spelling(lua_State *lua, const char *name);
// The composed or decomposed form of a name that the catalog does not hold, in `room`. Gives `name` itself if that is
// too small.
const char *tn_lua_in_form(lua_State *lua, const char *name, bool is_composed, char room[TN_LUA_NAME_ROOM]);

// A string with no zero byte, in its known spelling.
const char *tn_lua_check_name(lua_State *lua, int index);
// The same, and that spelling takes the string's place, for a name that is to be kept.
const char *tn_lua_respell_name(lua_State *lua, int index);
// A shape of a kind from `first` to `last`.
tn_shape tn_lua_check_shape(lua_State *lua, const char *name, tn_shape_kind first, tn_shape_kind last);
const tn_field_record *tn_lua_check_field(lua_State *lua, tn_shape shape, const char *name);
tn_being tn_lua_check_being(lua_State *lua, const char *name);
tn_concept tn_lua_check_concept(lua_State *lua, const char *name);
tn_scene tn_lua_check_scene(lua_State *lua, const char *name);
// 1 to 4 for "x", "y", "z" and "w", and otherwise 0.
int tn_lua_axis_of(const char *name);

// Keeps each of the library's later names from a script that assigns a global of that name. Its layer then has the
// library's value as a key.
void tn_lua_yield_later_names(lua_State *lua, int script);

#endif
