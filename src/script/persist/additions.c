// Finding, writing and reading additions.
#include "additions.h"

#include "linking.h"

#include "script/vm/files.h"
#include "script/vm/paths.h"
#include "script/vm/tables.h"

enum { MOST_ANCESTORS = 64 };

static void add_holder(lua_State *lua, int holders, int weak) {
    int key = lua_gettop(lua) + 1;
    for (lua_pushnil(lua); lua_next(lua, weak); lua_settop(lua, key)) {
        // A class is not saved, and the top levels make its entries again.
        if (!lua_istable(lua, key) || tn_lua_is_class(lua, key)) continue;
        lua_pushvalue(lua, key);
        if (lua_rawget(lua, holders) == LUA_TNIL) {
            lua_newtable(lua);
            lua_pushvalue(lua, key);
            lua_pushvalue(lua, -2);
            lua_rawset(lua, holders);
        }
        lua_pushvalue(lua, weak);
        lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
    }
}

tn_lua_additions tn_lua_find_additions(lua_State *lua) {
    int holders = lua_gettop(lua) + 1;
    int by_path = holders + 1; // so that every run writes them in one order
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    lua_newtable(lua);
    lua_newtable(lua);
    tn_lua_push_registered(lua, TN_LUA_PATHS);
    for (lua_pushnil(lua); lua_next(lua, by_path + 1); lua_settop(lua, by_path + 2)) {
        if (!tn_lua_has_weak_keys(lua, by_path + 2)) continue;
        lua_pushvalue(lua, by_path + 2);
        lua_rawset(lua, by_path);
    }
    lua_Integer count = tn_lua_push_keys(lua, by_path, NULL);
    for (lua_Integer i = 1; i <= count; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, -1, i);
        lua_rawget(lua, by_path);
        add_holder(lua, holders, lua_gettop(lua));
    }
    lua_settop(lua, holders);
    return (tn_lua_additions){.holders = holders};
}

// Pops the fields.
static void put_addition(tn_lua_encoder *encoder, int table) {
    lua_State *lua = encoder->lua;
    int fields = lua_gettop(lua);
    tn_lua_push_path(lua, table);
    int script = tn_lua_script_of_key(tn_lua_scripts(lua)->game, lua_tostring(lua, -1));
    encoder->root = tn_lua_spell_path(lua, -1);
    lua_pushvalue(lua, fields + 1);
    tn_lua_encode(encoder);
    encoder->script = &script;
    lua_pushvalue(lua, fields);
    tn_lua_encode(encoder);
    encoder->script = NULL;
    lua_settop(lua, fields - 1);
}

static void put_entries(tn_lua_encoder *encoder, int holders, int key) {
    lua_State *lua = encoder->lua;
    int list = lua_gettop(lua) + 1;
    int weak = list + 1;
    lua_pushvalue(lua, key);
    bool has_any = lua_rawget(lua, holders) != LUA_TNIL;
    for (lua_Integer i = 1; has_any && lua_rawgeti(lua, list, i) != LUA_TNIL; i++, lua_settop(lua, list)) {
        if (tn_lua_has_written(encoder, weak)) continue;
        lua_newtable(lua);
        lua_pushvalue(lua, key);
        lua_pushvalue(lua, key);
        lua_rawget(lua, weak);
        lua_rawset(lua, -3);
        put_addition(encoder, weak);
    }
    lua_settop(lua, list - 1);
}

// Pops a table. A class is saved as its path, which does not mention the classes above it.
static void put_metamethods(tn_lua_encoder *encoder) {
    lua_State *lua = encoder->lua;
    int table = lua_gettop(lua);
    for (int depth = 0; depth < MOST_ANCESTORS && tn_lua_push_path(lua, table) != LUA_TNIL; depth++) {
        if (tn_lua_push_added_metamethods(lua, table)) put_addition(encoder, table);
        if (!tn_lua_push_own_metatable(lua, table) || tn_lua_has_written(encoder, -1)) break;
        lua_replace(lua, table);
        lua_settop(lua, table);
    }
    lua_settop(lua, table - 1);
}

void tn_lua_put_additions(tn_lua_encoder *encoder, tn_lua_additions *additions) {
    lua_State *lua = encoder->lua;
    // An addition may bring more tables, which have theirs in their turn.
    while (additions->done < encoder->count) {
        lua_rawgeti(lua, encoder->tables, ++additions->done);
        put_entries(encoder, additions->holders, lua_gettop(lua));
        put_metamethods(encoder);
    }
    lua_pushnil(lua);
    tn_lua_encode(encoder);
}

void tn_lua_take_additions(tn_lua_decoder *decoder) {
    lua_State *lua = decoder->lua;
    int warned = lua_gettop(lua) + 1;
    int path = warned + 1;
    int fields = path + 1;
    int table = fields + 1;
    for (lua_newtable(lua); tn_lua_decode(decoder) != LUA_TNIL; lua_settop(lua, warned)) {
        if (lua_type(lua, path) != LUA_TSTRING || tn_lua_decode(decoder) != LUA_TTABLE) tn_lua_refuse_damage(lua);
        lua_pushnil(lua);
        bool is_entry = lua_next(lua, fields) && lua_istable(lua, table);
        lua_settop(lua, fields);
        tn_lua_link(lua, decoder->links, TN_WARNING);
        tn_lua_follow_path(lua, path);
        if (!is_entry) {
            tn_lua_add_metamethods(lua, table, fields);
        } else if (tn_lua_has_weak_keys(lua, table) && !lua_rawequal(lua, table, fields)) {
            tn_lua_copy_fields(lua, fields, table);
        } else if (tn_lua_add_to_set(lua, warned, path)) {
            // Such a table is as often a cache, so this refuses no load.
            tn_report(&tn_lua_scripts(lua)->game->log, (tn_diagnostic){.severity = TN_WARNING, .status = TN_NO_PLACE},
                      "the save holds entries of %.300s, and this game has no such weak table",
                      tn_lua_describe_path(lua, path));
        }
    }
    lua_settop(lua, warned - 1);
}
