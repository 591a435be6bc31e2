// Giving paths, and following them.
#include "paths.h"

#include "births.h"
#include "files.h"
#include "tables.h"
#include "touches.h"

#include <stdlib.h>

// Saves hold these letters.
typedef enum step_kind {
    RESULT = 'r',
    GLOBAL = 'g',
    LOCAL = 'l',
    FIELD = '.',
    ITEM = '#',
    UPVALUE = '^',
    METATABLE = 'm',
} step_kind;

enum { LONGEST_PATH = 1024 };

// NULL after the last.
static const char *next_step(lua_State *lua, int path, const char *step) {
    step += strlen(step) + 1;
    return step < lua_tostring(lua, path) + lua_rawlen(lua, path) && *step ? step : NULL;
}

static bool is_object(lua_State *lua, int index) {
    return lua_istable(lua, index) || lua_isfunction(lua, index);
}

static bool holds_type(lua_State *lua, int table, int type) {
    int top = lua_gettop(lua);
    bool is_found = false;
    tn_lua_push_contents(lua, table);
    for (lua_pushnil(lua); !is_found && lua_next(lua, top + 1); lua_pop(lua, 1)) is_found = lua_type(lua, -1) == type;
    lua_settop(lua, top);
    return is_found;
}

bool tn_lua_has_behaviour(lua_State *lua, int table) {
    if (!tn_lua_push_own_metatable(lua, table)) return holds_type(lua, table, LUA_TFUNCTION);
    lua_pop(lua, 1);
    return true;
}

static int push_entry(lua_State *lua, int which, int index) {
    lua_pushvalue(lua, index);
    tn_lua_push_registered(lua, which);
    lua_insert(lua, -2);
    int type = lua_rawget(lua, -2);
    lua_remove(lua, -2);
    return type;
}

// Pops the value.
static void set_entry(lua_State *lua, int which, int index) {
    tn_lua_push_registered(lua, which);
    lua_pushvalue(lua, index);
    lua_rotate(lua, -3, -1);
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
}

int tn_lua_push_path(lua_State *lua, int index) {
    return push_entry(lua, TN_LUA_PATHS, index);
}

bool tn_lua_is_as_defined(lua_State *lua, int table) {
    bool is_same = push_entry(lua, TN_LUA_AS_DEFINED, table) == LUA_TNUMBER &&
                   lua_tointeger(lua, -1) == tn_lua_fingerprint(lua, table);
    lua_pop(lua, 1);
    return is_same;
}

void tn_lua_set_as_defined(lua_State *lua, int table, bool is_as_defined) {
    if (is_as_defined) lua_pushinteger(lua, tn_lua_fingerprint(lua, table));
    if (!is_as_defined) lua_pushboolean(lua, false);
    set_entry(lua, TN_LUA_AS_DEFINED, table);
}

static bool holds_data(lua_State *lua, int table) {
    int top = lua_gettop(lua);
    bool is_found = false;
    tn_lua_push_contents(lua, table);
    for (lua_pushnil(lua); !is_found && lua_next(lua, top + 1); lua_pop(lua, 1))
        is_found = lua_istable(lua, -1) && !tn_lua_is_class(lua, -1);
    lua_settop(lua, top);
    return is_found;
}

// One that a top level only took from `state` is play's, and one that a reload has filled is noted already.
static void note_definition(lua_State *lua, int table) {
    bool is_noted = push_entry(lua, TN_LUA_AS_DEFINED, table) != LUA_TNIL;
    lua_pop(lua, 1);
    if (is_noted || tn_lua_birth_of(lua, table) < tn_lua_scripts(lua)->vm->first_defined) return;
    if (holds_type(lua, table, LUA_TFUNCTION) || (tn_lua_has_behaviour(lua, table) && !holds_data(lua, table)))
        tn_lua_set_as_defined(lua, table, true);
}

// ---- Metamethods ----

static const char metamethods[][11] = {"__index", "__newindex", "__call",  "__tostring", "__len", "__eq",   "__lt",
                                       "__le",    "__concat",   "__unm",   "__add",      "__sub", "__mul",  "__div",
                                       "__mod",   "__pow",      "__idiv",  "__band",     "__bor", "__bxor", "__bnot",
                                       "__shl",   "__shr",      "__close", "__pairs",    "__name"};

static int push_metamethod(lua_State *lua, int table, size_t which) {
    lua_pushstring(lua, metamethods[which]);
    return lua_rawget(lua, table);
}

static lua_Integer metamethods_of(lua_State *lua, int table) {
    lua_Integer bits = 0;
    for (size_t i = 0; i < TN_COUNT_OF(metamethods); i++, lua_pop(lua, 1))
        bits |= (lua_Integer)(push_metamethod(lua, table, i) != LUA_TNIL) << i;
    return bits;
}

// What it has the first time is its top level's.
static lua_Integer defined_metamethods(lua_State *lua, int table) {
    bool is_noted = push_entry(lua, TN_LUA_METAMETHODS, table) != LUA_TNIL;
    lua_Integer bits = is_noted ? lua_tointeger(lua, -1) : metamethods_of(lua, table);
    lua_pop(lua, 1);
    if (is_noted) return bits;
    lua_pushinteger(lua, bits);
    set_entry(lua, TN_LUA_METAMETHODS, table);
    return bits;
}

bool tn_lua_push_added_metamethods(lua_State *lua, int class) {
    lua_Integer added = tn_lua_is_class(lua, class) ? metamethods_of(lua, class) & ~defined_metamethods(lua, class) : 0;
    if (added) lua_newtable(lua);
    for (size_t i = 0; added >> i; i++) {
        if (!(added >> i & 1)) continue;
        push_metamethod(lua, class, i);
        lua_setfield(lua, -2, metamethods[i]);
    }
    return added != 0;
}

void tn_lua_add_metamethods(lua_State *lua, int class, int added) {
    if (!lua_istable(lua, class) || tn_lua_kind_of(lua, class) != TN_LUA_PLAIN) return;
    lua_Integer defined = defined_metamethods(lua, class);
    for (size_t i = 0; i < TN_COUNT_OF(metamethods); i++) {
        lua_pushstring(lua, metamethods[i]);
        if (push_metamethod(lua, added, i) != LUA_TNIL && !(defined >> i & 1)) {
            lua_rawset(lua, class);
        } else {
            lua_pop(lua, 2);
        }
    }
}

// ---- Giving ----
//
// Of several paths, a value gets the one that an edit is least likely to break. So the search goes breadth first and
// package by package, and what has no name of its own waits until the named ways are spent.

// Values and their paths by turns, in a table on the stack.
typedef struct queue {
    int table;
    lua_Integer taken, count;
} queue;

typedef struct search {
    lua_State *lua;
    int seen;                     // a set on the stack
    int in_state;                 // by table, when the top level ended whose `state` holds it
    queue named, lasting, others; // in that order; the second is for what may be from a save, or is borrowed
} search;

// Whether a top level may have taken it from `state`, and so would find another there after a load. One that ended
// before the owner of that `state` did not.
static bool may_be_loaded(const search *found, int value, int path) {
    lua_State *lua = found->lua;
    lua_pushvalue(lua, value);
    bool is_in_state = lua_rawget(lua, found->in_state) != LUA_TNIL;
    lua_Integer owner_ended = lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    int script =
        is_in_state ? tn_lua_script_of_key(tn_lua_scripts(lua)->game, lua_tostring(lua, path)) : TN_LUA_NO_SCRIPT;
    return script != TN_LUA_NO_SCRIPT && tn_lua_freshness(lua, script) >= owner_ended;
}

// Pops a value, which lies one step on from the path at `path`.
static void offer(search *found, queue *into, int path, step_kind kind, const char *name) {
    lua_State *lua = found->lua;
    int value = lua_gettop(lua);
    bool is_direct = kind == RESULT || kind == GLOBAL || kind == LOCAL || kind == METATABLE;
    bool is_wanted = is_object(lua, value) && !tn_lua_is_in_set(lua, found->seen, value) &&
                     lua_rawlen(lua, path) + strlen(name) < LONGEST_PATH;
    if (is_wanted && lua_istable(lua, value) && !is_direct)
        is_wanted = tn_lua_has_behaviour(lua, value) || holds_type(lua, value, LUA_TTABLE);
    if (is_wanted) {
        if (into == &found->named && may_be_loaded(found, value, path)) into = &found->lasting;
        lua_pushvalue(lua, value);
        lua_rawseti(lua, into->table, ++into->count);
        lua_pushvalue(lua, path);
        lua_pushlstring(lua, (const char[]){'\0', (char)kind}, 2);
        lua_pushstring(lua, name);
        lua_concat(lua, 3);
        lua_rawseti(lua, into->table, ++into->count);
    }
    lua_settop(lua, value - 1);
}

// Whether the value on top of the stack is older than the table that holds it, and so has its home elsewhere. Such a
// table may be in `state` in a new game and not yet after a load, and both must give the value one path. What a module
// returns is a good name all the same.
static bool is_borrowed(lua_State *lua, int table, int path) {
    return *next_step(lua, path, lua_tostring(lua, path)) != RESULT && !lua_iscfunction(lua, -1) &&
           tn_lua_birth_of(lua, -1) < tn_lua_birth_of(lua, table);
}

static void offer_fields(search *found, int table, int path, step_kind kind) {
    lua_State *lua = found->lua;
    tn_lua_push_contents(lua, table);
    int contents = lua_gettop(lua);
    lua_Integer count = tn_lua_push_keys(lua, contents, &(int){0});
    for (lua_Integer i = 1; i <= count; i++, lua_settop(lua, contents + 1)) {
        bool is_name =
            lua_rawgeti(lua, contents + 1, i) == LUA_TSTRING && strlen(lua_tostring(lua, -1)) == lua_rawlen(lua, -1);
        if (!is_name && (kind != FIELD || !lua_isinteger(lua, -1))) continue;
        lua_pushvalue(lua, -1);
        lua_rawget(lua, contents);
        if (!is_object(lua, -1)) continue;
        queue *into = is_name ? &found->named : &found->others;
        if (is_name && kind == FIELD && is_borrowed(lua, table, path)) into = &found->lasting;
        offer(found, into, path, is_name ? kind : ITEM, lua_tostring(lua, -2));
    }
    lua_settop(lua, contents - 1);
}

static void visit(search *found, int value, int path) {
    lua_State *lua = found->lua;
    const char *first = next_step(lua, path, lua_tostring(lua, path));
    bool is_direct = !next_step(lua, path, first);
    if (lua_isfunction(lua, value) || is_direct || tn_lua_is_class(lua, value) || tn_lua_has_behaviour(lua, value)) {
        lua_pushvalue(lua, path);
        set_entry(lua, TN_LUA_PATHS, value);
        if (lua_istable(lua, value)) (void)defined_metamethods(lua, value);
    }
    if (lua_isfunction(lua, value)) {
        const char *name;
        for (int i = 1; !lua_iscfunction(lua, value) && (name = lua_getupvalue(lua, value, i)); i++)
            offer(found, &found->others, path, UPVALUE, name);
        return;
    }
    note_definition(lua, value);
    offer_fields(found, value, path, FIELD);
    // After a load, the metatable of what is in `state` comes from the save.
    if (!may_be_loaded(found, value, path) && tn_lua_push_own_metatable(lua, value))
        offer(found, &found->others, path, METATABLE, "");
}

static bool visit_next(search *found, queue *from) {
    lua_State *lua = found->lua;
    if (from->taken == from->count) return false;
    int value = lua_gettop(lua) + 1;
    lua_rawgeti(lua, from->table, ++from->taken);
    lua_rawgeti(lua, from->table, ++from->taken);
    if (tn_lua_add_to_set(lua, found->seen, value)) visit(found, value, value + 1);
    lua_settop(lua, value - 1);
    return true;
}

static void offer_roots(search *found, int script, step_kind kind) {
    lua_State *lua = found->lua;
    int path = lua_gettop(lua) + 1;
    lua_pushstring(lua, tn_lua_scripts(lua)->game->keys[script]);
    if (kind == RESULT) {
        tn_lua_push_from_file(lua, script, TN_LUA_FILE_RESULT);
        offer(found, &found->named, path, RESULT, "");
    } else if (kind == GLOBAL) {
        tn_lua_push_from_file(lua, script, TN_LUA_FILE_GLOBALS);
        offer_fields(found, path + 1, path, GLOBAL);
    } else if (tn_lua_push_from_file(lua, script, TN_LUA_FILE_LOCALS) == LUA_TTABLE) {
        // In the order of the text, so that a definition comes before another name for it.
        for (lua_Integer i = 1; lua_rawgeti(lua, path + 1, i) == LUA_TSTRING; i++, lua_pop(lua, 1)) {
            lua_getfield(lua, path + 1, lua_tostring(lua, -1));
            offer(found, &found->named, path, LOCAL, lua_tostring(lua, -2));
        }
    }
    lua_settop(lua, path - 1);
}

static void search_package(search *found, const tn_catalog *catalog, uint32_t package) {
    static const step_kind roots[] = {RESULT, GLOBAL, LOCAL};
    for (size_t i = 0; i < TN_COUNT_OF(roots); i++) {
        for (int script = 0; script < (int)catalog->scripts.count; script++) {
            if (catalog->scripts.items[script].package == package && tn_lua_freshness(found->lua, script))
                offer_roots(found, script, roots[i]);
        }
        while (roots[i] != RESULT && visit_next(found, &found->named)) continue;
    }
    while (visit_next(found, &found->named) || visit_next(found, &found->lasting)) continue;
}

// Pops a `state`.
static void mark_state(lua_State *lua, int in_state, lua_Integer ended) {
    int list = lua_gettop(lua);
    lua_newtable(lua);
    lua_insert(lua, list);
    lua_rawseti(lua, list, 1);
    for (lua_Integer count = 1; count > 0; lua_settop(lua, list)) {
        lua_rawgeti(lua, list, count--);
        tn_lua_push_contents(lua, -1);
        for (lua_pushnil(lua); lua_next(lua, list + 2); lua_settop(lua, list + 3)) {
            if (!lua_istable(lua, -1) || tn_lua_is_in_set(lua, in_state, -1) || tn_lua_is_class(lua, -1)) continue;
            lua_pushvalue(lua, -1);
            lua_pushinteger(lua, ended);
            lua_rawset(lua, in_state);
            lua_rawseti(lua, list, ++count);
        }
    }
    lua_pop(lua, 1);
}

// Pushes it, or nil.
static int push_state(lua_State *lua, int script) {
    tn_lua_push_from_file(lua, script, TN_LUA_FILE_LAYER);
    lua_pushliteral(lua, "state");
    int type = lua_rawget(lua, -2);
    lua_remove(lua, -2);
    return type;
}

void tn_lua_push_tables_in_state(lua_State *lua) {
    lua_newtable(lua);
    int in_state = lua_gettop(lua);
    for (int script = 0; script < (int)tn_lua_knowledge(lua)->catalog.scripts.count;
         script++, lua_settop(lua, in_state))
        if (push_state(lua, script) == LUA_TTABLE) mark_state(lua, in_state, tn_lua_freshness(lua, script));
}

// What keeps the path that it has, or may never have one.
static void rule_out(const search *found, const tn_catalog *catalog) {
    lua_State *lua = found->lua;
    int top = lua_gettop(lua);
    for (int script = 0; script < (int)catalog->scripts.count; script++, lua_settop(lua, top)) {
        tn_lua_push_from_file(lua, script, TN_LUA_FILE_GLOBALS);
        tn_lua_add_to_set(lua, found->seen, -1);
        if (push_state(lua, script) == LUA_TTABLE) tn_lua_add_to_set(lua, found->seen, -1);
    }
    tn_lua_push_registered(lua, TN_LUA_PATHS);
    for (lua_pushnil(lua); lua_next(lua, top + 1); lua_pop(lua, 1)) {
        if (!tn_lua_is_fresh_path(lua, top + 3)) tn_lua_add_to_set(lua, found->seen, top + 2);
    }
    lua_settop(lua, top);
}

void tn_lua_give_paths(lua_State *lua) {
    const tn_catalog *catalog = &tn_lua_knowledge(lua)->catalog;
    int top = lua_gettop(lua);
    luaL_checkstack(lua, 2 * LUA_MINSTACK, NULL);
    search found = {lua, top + 1, top + 2, {.table = top + 3}, {.table = top + 4}, {.table = top + 5}};
    lua_newtable(lua);
    tn_lua_push_tables_in_state(lua);
    while (lua_gettop(lua) < found.others.table) lua_newtable(lua);
    rule_out(&found, catalog);
    lua_pushliteral(lua, ""); // the library's key
    tn_lua_push_registered(lua, TN_LUA_LIBRARY);
    offer_fields(&found, top + 7, top + 6, GLOBAL);
    while (visit_next(&found, &found.named)) continue;
    for (uint32_t package = 0; package < catalog->packages.count; package++) search_package(&found, catalog, package);
    while (visit_next(&found, &found.named) || visit_next(&found, &found.lasting) || visit_next(&found, &found.others))
        continue;
    lua_settop(lua, top);
}

// ---- Following ----

bool tn_lua_is_fresh_path(lua_State *lua, int path) {
    const char *key = lua_tostring(lua, path);
    int script = tn_lua_script_of_key(tn_lua_scripts(lua)->game, key);
    return script == TN_LUA_NO_SCRIPT ? *key != '\0' : tn_lua_freshness(lua, script) > 0;
}

// Replaces the value on top of the stack with its field.
static int take_field(lua_State *lua, const char *name, step_kind kind) {
    int from = lua_gettop(lua);
    tn_lua_push_contents(lua, from);
    if (kind == ITEM) lua_pushinteger(lua, strtoll(name, NULL, 10));
    if (kind != ITEM) lua_pushstring(lua, name);
    if (lua_istable(lua, from)) lua_rawget(lua, from + 1);
    if (!lua_istable(lua, from)) lua_pushnil(lua);
    lua_replace(lua, from);
    lua_settop(lua, from);
    return lua_type(lua, from);
}

static void take_step(lua_State *lua, const char *step) {
    int from = lua_gettop(lua);
    if (*step == FIELD || *step == ITEM) {
        take_field(lua, step + 1, (step_kind)*step);
        return;
    }
    bool is_found = *step == METATABLE && tn_lua_push_own_metatable(lua, from);
    bool has_upvalues = *step == UPVALUE && lua_isfunction(lua, from) && !lua_iscfunction(lua, from);
    const char *name;
    for (int i = 1; has_upvalues && !is_found && (name = lua_getupvalue(lua, from, i)); i++) {
        is_found = strcmp(name, step + 1) == 0;
        if (!is_found) lua_pop(lua, 1);
    }
    if (!is_found) lua_pushnil(lua);
    lua_replace(lua, from);
}

// An edit may have made a global local, or the reverse.
static void push_root(lua_State *lua, const char *key, const char *step) {
    int script = tn_lua_script_of_key(tn_lua_scripts(lua)->game, key);
    bool is_named = *step == GLOBAL || *step == LOCAL;
    if (!*key && is_named) {
        tn_lua_push_registered(lua, TN_LUA_LIBRARY);
        take_field(lua, step + 1, FIELD);
    } else if (script == TN_LUA_NO_SCRIPT) {
        lua_pushnil(lua);
    } else if (!is_named) {
        tn_lua_push_from_file(lua, script, TN_LUA_FILE_RESULT);
    } else {
        tn_lua_push_from_file(lua, script, *step == GLOBAL ? TN_LUA_FILE_GLOBALS : TN_LUA_FILE_LOCALS);
        if (take_field(lua, step + 1, FIELD) != LUA_TNIL) return;
        lua_pop(lua, 1);
        tn_lua_push_from_file(lua, script, *step == GLOBAL ? TN_LUA_FILE_LOCALS : TN_LUA_FILE_GLOBALS);
        take_field(lua, step + 1, FIELD);
    }
}

int tn_lua_follow_path(lua_State *lua, int path) {
    path = lua_absindex(lua, path);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    const char *step = next_step(lua, path, lua_tostring(lua, path));
    if (!step) lua_pushnil(lua);
    if (step) push_root(lua, lua_tostring(lua, path), step);
    while (step && (step = next_step(lua, path, step))) take_step(lua, step);
    return lua_type(lua, -1);
}

bool tn_lua_is_path(lua_State *lua, int index) {
    return lua_type(lua, index) == LUA_TSTRING && next_step(lua, index, lua_tostring(lua, index));
}

const char *tn_lua_spell_path(lua_State *lua, int path) {
    path = lua_absindex(lua, path);
    const char *key = lua_tostring(lua, path);
    const char *text = lua_pushliteral(lua, "");
    for (const char *step = key; (step = next_step(lua, path, step)); lua_remove(lua, -2)) {
        const char *form = *step == FIELD ? "%s.%s" : *step == ITEM ? "%s[%s]" : "%s%s";
        if (*step == UPVALUE) form = "%s's %s";
        if (*step == METATABLE) form = "getmetatable(%s%s)";
        text = lua_pushfstring(lua, form, text, *step == RESULT ? "the result" : step + 1);
    }
    return text;
}

const char *tn_lua_describe_path(lua_State *lua, int path) {
    const char *key = lua_tostring(lua, path);
    const char *text = lua_pushfstring(lua, "%s of %s", tn_lua_spell_path(lua, path), *key ? key : "the library");
    lua_remove(lua, -2);
    return text;
}
