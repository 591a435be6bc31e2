// Turning values into text.
#include "text.h"

#include <math.h>

const char *tn_lua_push_text(lua_State *lua, int index, size_t *length) {
    index = lua_absindex(lua, index);
    int type = lua_type(lua, index);
    bool has_address = type == LUA_TTABLE || type == LUA_TFUNCTION || type == LUA_TTHREAD || type == LUA_TUSERDATA;
    if (type == LUA_TNUMBER && isnan(lua_tonumber(lua, index))) {
        lua_pushliteral(lua, "nan");
    } else if (has_address && luaL_getmetafield(lua, index, "__tostring") == LUA_TNIL) {
        int name = luaL_getmetafield(lua, index, "__name");
        if (name != LUA_TSTRING && name != LUA_TNIL) lua_pop(lua, 1);
        if (name != LUA_TSTRING) lua_pushstring(lua, lua_typename(lua, type));
    } else {
        if (has_address) lua_pop(lua, 1);
        return luaL_tolstring(lua, index, length);
    }
    return lua_tolstring(lua, -1, length);
}
