// Stand-ins, and replacing values wherever they lie.
#include "linking.h"

#include "script/vm/budget.h"
#include "script/vm/collector.h"
#include "script/vm/errors.h"
#include "script/vm/files.h"
#include "script/vm/paths.h"
#include "script/vm/tables.h"

// Lua looks for __gc only now, and a metatable may have gained one since a script set it.
void tn_lua_give_metatable(lua_State *lua, int table) {
    int metatable = lua_gettop(lua);
    if (lua_isnil(lua, metatable)) {
        lua_setmetatable(lua, table);
        return;
    }
    if (tn_lua_kind_of(lua, metatable) == TN_LUA_SHARED) tn_lua_unshare(lua, metatable);
    tn_lua_note_metatable(lua, metatable);
    lua_pushliteral(lua, "__gc");
    lua_pushvalue(lua, -1);
    bool has_finalizer = lua_rawget(lua, metatable) != LUA_TNIL;
    if (has_finalizer) {
        lua_pushliteral(lua, "__gc");
        lua_pushnil(lua);
        lua_rawset(lua, metatable);
    }
    lua_pushvalue(lua, metatable);
    lua_setmetatable(lua, table);
    if (has_finalizer) lua_rawset(lua, metatable);
    lua_settop(lua, metatable - 1);
}

// ---- Stand-ins. The first upvalue of each of their functions is the path. ----

static int call_real(lua_State *lua);
static int use_real_metatable(lua_State *lua);

static bool is_stand_in(lua_State *lua, int index) {
    if (!lua_istable(lua, index)) return lua_tocfunction(lua, index) == call_real;
    index = lua_absindex(lua, index);
    lua_pushliteral(lua, "__index");
    lua_rawget(lua, index);
    bool is_one = lua_tocfunction(lua, -1) == use_real_metatable;
    lua_pop(lua, 1);
    return is_one;
}

static void push_real(lua_State *lua, int type) {
    tn_lua_keep_locals(lua);
    lua_pushvalue(lua, lua_upvalueindex(1));
    if (tn_lua_follow_path(lua, -1) != type || is_stand_in(lua, -1))
        tn_lua_raise(lua, "the save needs %.300s here, which is not defined yet", tn_lua_describe_path(lua, -2));
    lua_remove(lua, -2);
}

static int call_top(lua_State *lua) {
    lua_insert(lua, 1);
    lua_call(lua, lua_gettop(lua) - 1, LUA_MULTRET);
    return lua_gettop(lua);
}

static int call_real(lua_State *lua) {
    push_real(lua, LUA_TFUNCTION);
    return call_top(lua);
}

static int index_real(lua_State *lua) {
    push_real(lua, LUA_TTABLE);
    lua_pushvalue(lua, 2);
    lua_gettable(lua, -2);
    return 1;
}

// Its other upvalues are the stand-in and the event's name.
static int use_real_metatable(lua_State *lua) {
    const char *event = lua_tostring(lua, lua_upvalueindex(3));
    int count = lua_gettop(lua);
    push_real(lua, LUA_TTABLE);
    for (int i = 1; i <= count; i++, lua_settop(lua, count + 1)) {
        if (!lua_getmetatable(lua, i) || !lua_rawequal(lua, -1, lua_upvalueindex(2))) continue;
        lua_pushvalue(lua, count + 1);
        tn_lua_give_metatable(lua, i);
    }
    if (strcmp(event, "__index") == 0) {
        lua_settop(lua, 2);
        lua_gettable(lua, 1);
        return 1;
    }
    lua_pushstring(lua, event);
    lua_rawget(lua, count + 1);
    lua_remove(lua, count + 1);
    return call_top(lua);
}

void tn_lua_make_stand_in(lua_State *lua, int type) {
    static const char events[][10] = {"__index", "__call", "__add",  "__sub", "__mul", "__div",   "__mod",
                                      "__pow",   "__unm",  "__idiv", "__lt",  "__le",  "__concat"};
    int path = lua_gettop(lua);
    if (type == LUA_TFUNCTION) {
        lua_pushcclosure(lua, call_real, 1);
        return;
    }
    lua_newtable(lua);
    for (size_t i = 0; i < TN_COUNT_OF(events); i++) {
        lua_pushvalue(lua, path);
        lua_pushvalue(lua, path + 1);
        lua_pushstring(lua, events[i]);
        lua_pushcclosure(lua, use_real_metatable, 3);
        lua_setfield(lua, path + 1, events[i]);
    }
    lua_newtable(lua);
    lua_pushvalue(lua, path);
    lua_pushcclosure(lua, index_real, 1);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, path + 1);
    lua_replace(lua, path);
}

// ---- Links ----

// The tables in a set of links.
enum {
    WANTED = 1, // three items for each: a value, its path, and whether it is as defined
    HOLDERS,    // the tables that are still to be searched
    SEEN,       // the set of those that have been among them
    REAL,       // by value, what replaces it, or false for nil
};

static void append(lua_State *lua, int list) {
    lua_rawseti(lua, list, (lua_Integer)lua_rawlen(lua, list) + 1);
}

void tn_lua_push_links(lua_State *lua) {
    lua_createtable(lua, REAL, 0);
    for (int part = WANTED; part <= REAL; part++) {
        lua_newtable(lua);
        lua_rawseti(lua, -2, part);
    }
}

void tn_lua_add_link(lua_State *lua, int links, int value, bool is_as_defined) {
    int path = lua_gettop(lua);
    lua_rawgeti(lua, links, WANTED);
    lua_pushvalue(lua, value);
    append(lua, path + 1);
    lua_pushvalue(lua, path);
    append(lua, path + 1);
    lua_pushboolean(lua, is_as_defined);
    append(lua, path + 1);
    lua_settop(lua, path - 1);
}

void tn_lua_add_holder(lua_State *lua, int links) {
    int table = lua_gettop(lua);
    lua_rawgeti(lua, links, SEEN);
    if (lua_istable(lua, table) && tn_lua_add_to_set(lua, table + 1, table)) {
        lua_rawgeti(lua, links, HOLDERS);
        lua_pushvalue(lua, table);
        append(lua, table + 2);
    }
    lua_settop(lua, table - 1);
}

void tn_lua_use_link(lua_State *lua, int links) {
    int value = lua_gettop(lua);
    if (!lua_istable(lua, value) && !lua_isfunction(lua, value)) return;
    lua_rawgeti(lua, links, REAL);
    lua_pushvalue(lua, value);
    int type = lua_rawget(lua, -2);
    if (type == LUA_TBOOLEAN) lua_pushnil(lua);
    if (type != LUA_TNIL) lua_replace(lua, value);
    lua_settop(lua, value);
}

// Pushes what replaces the value, or else the value itself. Returns whether they differ.
static bool push_linked(lua_State *lua, int links, int value) {
    lua_pushvalue(lua, value);
    tn_lua_use_link(lua, links);
    if (!lua_rawequal(lua, -1, value)) return true;
    lua_pushvalue(lua, value);
    tn_lua_add_holder(lua, links);
    return false;
}

static void replace_in(lua_State *lua, int links, int table) {
    int contents = lua_gettop(lua) + 1;
    int moved = contents + 1; // new keys, which a walk may not add
    int key = moved + 1;
    tn_lua_push_contents(lua, table);
    lua_pushnil(lua);
    for (lua_pushnil(lua); lua_next(lua, contents); lua_settop(lua, key)) {
        bool has_new_key = push_linked(lua, links, key);
        if (!push_linked(lua, links, key + 1) && !has_new_key) continue;
        if (has_new_key && !lua_isnil(lua, key + 2)) {
            if (lua_isnil(lua, moved)) {
                lua_newtable(lua);
                lua_replace(lua, moved);
            }
            lua_rawset(lua, moved);
        }
        lua_pushvalue(lua, key);
        if (has_new_key) lua_pushnil(lua);
        if (!has_new_key) lua_pushvalue(lua, key + 3);
        lua_rawset(lua, contents);
    }
    if (lua_istable(lua, moved)) tn_lua_copy_fields(lua, moved, contents);
    if (tn_lua_push_own_metatable(lua, table) && push_linked(lua, links, key)) tn_lua_give_metatable(lua, table);
    lua_settop(lua, contents - 1);
}

// A table that a top level made, and play then put in `state`, is one table again. Its functions are the top level's,
// unless play set them. So are its other plain fields, if play changed none.
static void merge(lua_State *lua, int lasting, int made, bool is_as_defined) {
    int from = lua_gettop(lua) + 1;
    int into = from + 1;
    if (tn_lua_kind_of(lua, lasting) == TN_LUA_SHARED) tn_lua_share(lua, made);
    tn_lua_push_contents(lua, lasting);
    tn_lua_push_contents(lua, made);
    for (lua_pushnil(lua); !is_as_defined && lua_next(lua, into); lua_pop(lua, 1)) {
        if (lua_isfunction(lua, -1)) continue;
        lua_pushvalue(lua, -2);
        lua_pushnil(lua);
        lua_rawset(lua, into);
    }
    lua_settop(lua, into);
    for (lua_pushnil(lua); lua_next(lua, from); lua_settop(lua, into + 1)) {
        if (is_as_defined && !lua_istable(lua, -1)) continue;
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        lua_rawset(lua, into);
    }
    if (tn_lua_kind_of(lua, made) == TN_LUA_PLAIN && tn_lua_push_own_metatable(lua, lasting))
        tn_lua_give_metatable(lua, made);
    lua_settop(lua, from - 1);
}

// The three items of WANTED are on top of the stack. Data waits in `merges` until every path has been followed.
static bool choose_real(lua_State *lua, int links, int merges, tn_severity severity) {
    int value = lua_gettop(lua) - 2;
    int real = value + 3;
    bool is_found = tn_lua_follow_path(lua, value + 1) == lua_type(lua, value) && !is_stand_in(lua, real) &&
                    tn_lua_kind_of(lua, real) < TN_LUA_FROZEN;
    if (!is_found && is_stand_in(lua, value)) {
        tn_report(&tn_lua_scripts(lua)->game->log, (tn_diagnostic){.severity = severity, .status = TN_NO_PLACE},
                  "the save holds %.300s, and this game has no such %s", tn_lua_describe_path(lua, value + 1),
                  luaL_typename(lua, value));
        lua_pushboolean(lua, false);
        lua_replace(lua, real);
    } else if (!is_found || lua_rawequal(lua, value, real)) {
        return true;
    } else if (lua_istable(lua, value) && !tn_lua_is_class(lua, value)) {
        // The path may now lead into what was loaded, or to a table that is taken.
        lua_rawgeti(lua, links, SEEN);
        if (!tn_lua_add_to_set(lua, real + 1, real)) return true;
        lua_rawgeti(lua, links, HOLDERS);
        lua_pushvalue(lua, real);
        append(lua, real + 2);
        for (int i = 0; i < 3; i++) {
            lua_pushvalue(lua, i == 1 ? real : value + i);
            append(lua, merges);
        }
    }
    if (is_found && tn_lua_is_class(lua, value)) tn_lua_note_metatable(lua, real); // so it is a class as before
    lua_rawgeti(lua, links, REAL);
    lua_pushvalue(lua, value);
    lua_pushvalue(lua, real);
    lua_rawset(lua, -3);
    return is_found;
}

// A top level may have moved a value from `state` to anywhere in its globals.
static void add_files(lua_State *lua, int links) {
    for (int script = 0; script < (int)tn_lua_knowledge(lua)->catalog.scripts.count; script++) {
        tn_lua_push_from_file(lua, script, TN_LUA_FILE_GLOBALS);
        tn_lua_add_holder(lua, links);
        tn_lua_push_from_file(lua, script, TN_LUA_FILE_LAYER);
        lua_pushliteral(lua, "state");
        lua_rawget(lua, -2);
        tn_lua_add_holder(lua, links);
        lua_pop(lua, 1);
    }
}

static void search_holders(lua_State *lua, int links) {
    int holders = lua_gettop(lua) + 1;
    lua_rawgeti(lua, links, HOLDERS);
    for (lua_Integer at = 1; lua_rawgeti(lua, holders, at) != LUA_TNIL; at++, lua_pop(lua, 1))
        replace_in(lua, links, holders + 1);
    lua_settop(lua, holders - 1);
}

bool tn_lua_link(lua_State *lua, int links, tn_severity severity) {
    luaL_checkstack(lua, 2 * LUA_MINSTACK, NULL);
    int wanted = lua_gettop(lua) + 1;
    int merges = wanted + 1;
    lua_rawgeti(lua, links, WANTED);
    lua_newtable(lua);
    lua_Integer count = (lua_Integer)lua_rawlen(lua, wanted);
    bool is_whole = true;
    for (lua_Integer at = 1; at <= count; lua_settop(lua, merges)) {
        for (int i = 0; i < 3; i++) lua_rawgeti(lua, wanted, at++);
        is_whole &= choose_real(lua, links, merges, severity);
    }
    for (lua_Integer at = 1; at <= (lua_Integer)lua_rawlen(lua, merges); lua_settop(lua, merges)) {
        for (int i = 0; i < 3; i++) lua_rawgeti(lua, merges, at++);
        merge(lua, merges + 1, merges + 2, lua_toboolean(lua, merges + 3));
    }
    if (count) add_files(lua, links);
    if (count) search_holders(lua, links);
    for (lua_Integer at = 1; at <= (lua_Integer)lua_rawlen(lua, merges); lua_settop(lua, merges)) {
        for (int i = 0; i < 3; i++) lua_rawgeti(lua, merges, at++);
        tn_lua_set_as_defined(lua, merges + 2, lua_toboolean(lua, merges + 3));
    }
    for (int part = WANTED; part <= HOLDERS; part++) {
        lua_newtable(lua);
        lua_rawseti(lua, links, part);
    }
    lua_settop(lua, wanted - 1);
    return is_whole;
}

// ---- Reload ----

// Gives the table at `renewed` the entries that the one at `weak` has for what the links have been through.
static void carry_entries(lua_State *lua, int links, int weak, int renewed) {
    int seen = lua_gettop(lua) + 1;
    int key = seen + 1;
    lua_rawgeti(lua, links, SEEN);
    for (lua_pushnil(lua); lua_next(lua, weak); lua_settop(lua, key)) {
        if (!tn_lua_is_in_set(lua, seen, key) || tn_lua_is_class(lua, key) || tn_lua_is_in_set(lua, renewed, key))
            continue;
        lua_pushvalue(lua, key);
        push_linked(lua, links, key + 1);
        lua_rawset(lua, renewed);
    }
    lua_settop(lua, seen - 1);
}

// Pushes a table that has, by each weak table of a file that has run again, the one that the file has made anew.
static void pair_weak_tables(lua_State *lua) {
    int pairs = lua_gettop(lua) + 1;
    int paths = pairs + 1;
    int weak = paths + 1;
    lua_newtable(lua);
    tn_lua_push_registered(lua, TN_LUA_PATHS);
    for (lua_pushnil(lua); lua_next(lua, paths); lua_settop(lua, weak)) {
        if (!tn_lua_has_weak_keys(lua, weak) || !tn_lua_is_fresh_path(lua, weak + 1)) continue;
        lua_pushvalue(lua, weak);
        tn_lua_follow_path(lua, weak + 1);
        if (lua_rawequal(lua, weak, -1)) continue;
        if (tn_lua_has_weak_keys(lua, -1)) lua_rawset(lua, pairs);
        // Until it is collected, a save or the next reload would take it for the new one.
        lua_pushvalue(lua, weak);
        lua_pushnil(lua);
        lua_rawset(lua, paths);
    }
    lua_settop(lua, pairs);
}

// An entry's value may lead to more objects, which have entries in their turn.
static void renew_weak_tables(lua_State *lua, int links) {
    int pairs = lua_gettop(lua) + 1;
    pair_weak_tables(lua);
    for (bool has_more = true; has_more; lua_settop(lua, pairs)) {
        lua_newtable(lua);
        lua_rawseti(lua, links, HOLDERS);
        for (lua_pushnil(lua); lua_next(lua, pairs); lua_pop(lua, 1)) carry_entries(lua, links, pairs + 1, pairs + 2);
        search_holders(lua, links);
        lua_rawgeti(lua, links, HOLDERS);
        has_more = lua_rawlen(lua, -1) > 0;
    }
    lua_pop(lua, 1);
}

// Of data, only what is in `state` lasts. The rest starts over with its file.
static bool is_lasting_data(lua_State *lua, int in_state, int table, int path) {
    if (tn_lua_kind_of(lua, table) != TN_LUA_SHARED && !tn_lua_is_in_set(lua, in_state, table)) return false;
    // A top level that took it from `state` may find another there now.
    tn_lua_follow_path(lua, path);
    return tn_lua_has_behaviour(lua, table) && !tn_lua_is_in_set(lua, in_state, lua_gettop(lua));
}

static void link_what_lasts(lua_State *lua, int links) {
    int in_state = lua_gettop(lua) + 1;
    int value = in_state + 2;
    tn_lua_push_tables_in_state(lua);
    tn_lua_push_registered(lua, TN_LUA_PATHS);
    for (lua_pushnil(lua); lua_next(lua, in_state + 1); lua_settop(lua, value)) {
        if (!tn_lua_is_fresh_path(lua, value + 1)) continue;
        if (!lua_isfunction(lua, value) && !tn_lua_is_class(lua, value) &&
            !is_lasting_data(lua, in_state, value, value + 1))
            continue;
        lua_settop(lua, value + 1);
        tn_lua_add_link(lua, links, value, lua_istable(lua, value) && tn_lua_is_as_defined(lua, value));
    }
    tn_lua_link(lua, links, TN_WARNING);
    lua_settop(lua, in_state - 1);
}

static void renew_metamethods(lua_State *lua, int links) {
    int paths = lua_gettop(lua) + 1;
    int old = paths + 1;
    tn_lua_push_registered(lua, TN_LUA_PATHS);
    for (lua_pushnil(lua); lua_next(lua, paths); lua_settop(lua, old)) {
        lua_pushvalue(lua, old);
        tn_lua_use_link(lua, links);
        if (lua_rawequal(lua, old, old + 2) || !tn_lua_push_added_metamethods(lua, old)) continue;
        replace_in(lua, links, old + 3);
        tn_lua_add_metamethods(lua, old + 2, old + 3);
    }
    lua_settop(lua, paths - 1);
}

void tn_lua_link_reloaded(lua_State *lua) {
    int links = lua_gettop(lua) + 1;
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    tn_lua_push_links(lua);
    tn_lua_push_registered(lua, TN_LUA_SEQUENCES);
    for (lua_pushnil(lua); lua_next(lua, links + 1); lua_pop(lua, 1)) {
        for (int part = TN_LUA_ARGUMENTS; part <= TN_LUA_JOURNAL; part++) {
            tn_lua_push_part(lua, lua_touserdata(lua, -1), part);
            tn_lua_add_holder(lua, links);
        }
    }
    lua_settop(lua, links);
    link_what_lasts(lua, links);
    renew_metamethods(lua, links);
    renew_weak_tables(lua, links);
    lua_settop(lua, links - 1);
}

// ---- Replays ----

void tn_lua_link_remade(lua_State *lua, int links, const tn_lua_sequence *sequence) {
    int remade = lua_gettop(lua) + 1;
    luaL_checkstack(lua, 2 * LUA_MINSTACK, NULL);
    tn_lua_push_registered(lua, TN_LUA_REMADE);
    lua_pushnil(lua);
    if (lua_next(lua, remade)) {
        lua_rawgeti(lua, links, REAL);
        tn_lua_copy_fields(lua, remade, remade + 3);
        if (!lua_checkstack(sequence->thread, 1)) tn_lua_abort(lua, TN_SCRIPT_OVERRAN, TN_LUA_HEAP_IS_FULL);
        lua_Debug frame;
        for (int level = 0; lua_getstack(sequence->thread, level, &frame); level++) {
            for (int i = 1; lua_getlocal(sequence->thread, &frame, i); i++, lua_settop(lua, remade + 3)) {
                lua_xmove(sequence->thread, lua, 1);
                if (!push_linked(lua, links, remade + 4)) continue;
                lua_xmove(lua, sequence->thread, 1);
                lua_setlocal(sequence->thread, &frame, i);
            }
        }
        search_holders(lua, links);
        lua_newtable(lua);
        lua_rawseti(lua, LUA_REGISTRYINDEX, TN_LUA_REMADE);
    }
    lua_settop(lua, remade - 1);
}
