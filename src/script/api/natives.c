// A program's own functions, and the values that pass between it and Lua.
#include "natives.h"

#include "parts.h"

#include "names/normal_form.h"
#include "script/vm/budget.h"
#include "script/vm/errors.h"
#include "script/vm/handles.h"
#include "script/vm/journal.h"
#include "script/vm/names.h"
#include "script/vm/tables.h"
#include "script/vm/text.h"

enum { MOST_PARAMETERS = 12, DEEPEST_TABLE = 16, CALL_COST = 10 };

// A parameter of the type TN_LUA_NIL takes any value.
typedef struct parameter {
    const char *name;
    tn_lua_type type;
    bool is_optional;
} parameter;

typedef struct tn_lua_native {
    tn_lua_function_desc desc;
    parameter parameters[MOST_PARAMETERS];
    int count;
} tn_lua_native;

static const char type_names[][8] = {"any", "flag", "integer", "number", "text", "entity", "being", "concept", "table"};

// ---- Values ----

static void push_value(lua_State *lua, const tn_lua_value *value, int depth);

static void push_table(lua_State *lua, const tn_lua_value *value, int depth) {
    if (depth == DEEPEST_TABLE) tn_lua_raise(lua, "the program gave tables nested more than %d deep", DEEPEST_TABLE);
    tn_lua_charge(lua, value->count);
    lua_newtable(lua);
    lua_Integer numbered = 0;
    for (int i = 0; i < value->count; i++) {
        push_value(lua, &value->items[i], depth + 1);
        if (value->items[i].key) lua_setfield(lua, -2, value->items[i].key);
        if (!value->items[i].key) lua_rawseti(lua, -2, ++numbered);
    }
}

static void push_value(lua_State *lua, const tn_lua_value *value, int depth) {
    const tn_knowledge *knowledge = tn_lua_knowledge(lua);
    const tn_catalog *catalog = &knowledge->catalog;
    luaL_checkstack(lua, 4, NULL);
    switch (value->type) {
    case TN_LUA_FLAG: lua_pushboolean(lua, value->flag); break;
    case TN_LUA_INTEGER: lua_pushinteger(lua, value->integer); break;
    case TN_LUA_NUMBER: lua_pushnumber(lua, value->number); break;
    case TN_LUA_TEXT: lua_pushstring(lua, value->text); break;
    case TN_LUA_ENTITY: tn_lua_push_entity(lua, value->entity); break;
    case TN_LUA_BEING: lua_pushstring(lua, tn_being_name(knowledge, value->being)); break;
    case TN_LUA_CONCEPT: {
        bool is_known = value->role.id && value->role.id < catalog->concepts.count;
        lua_pushstring(lua, is_known ? tn_catalog_text(catalog, catalog->concepts.items[value->role.id].name) : NULL);
        break;
    }
    case TN_LUA_TABLE: push_table(lua, value, depth); break;
    default: lua_pushnil(lua);
    }
}

void tn_lua_push_value(lua_State *lua, const tn_lua_value *value) {
    push_value(lua, value, 0);
}

static void keep_alive(lua_State *lua, int index, int anchor) {
    lua_pushvalue(lua, index);
    lua_rawseti(lua, anchor, (lua_Integer)lua_rawlen(lua, anchor) + 1);
}

static tn_lua_value read_value(lua_State *lua, int index, int anchor, int depth);

static tn_lua_value read_table(lua_State *lua, int index, int anchor, int depth) {
    if (depth == DEEPEST_TABLE)
        tn_lua_raise(lua, "a table for the program may be nested at most %d deep", DEEPEST_TABLE);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    int contents = lua_gettop(lua) + 1;
    tn_lua_push_values(lua, index);
    lua_Integer count = tn_lua_push_keys(lua, contents, NULL);
    keep_alive(lua, -1, anchor);
    tn_lua_value *items = lua_newuserdatauv(lua, (size_t)count * sizeof *items, 0);
    keep_alive(lua, -1, anchor);
    for (lua_Integer i = 0; i < count; i++, lua_pop(lua, 1)) {
        const char *key = lua_rawgeti(lua, contents + 1, i + 1) == LUA_TSTRING ? lua_tostring(lua, -1) : NULL;
        if (!key && lua_tointeger(lua, -1) != i + 1)
            tn_lua_raise(lua, "a table for the program holds a list with no gaps, and named items");
        lua_rawget(lua, contents);
        items[i] = read_value(lua, lua_gettop(lua), anchor, depth + 1);
        items[i].key = key;
    }
    lua_settop(lua, contents - 1);
    return (tn_lua_value){TN_LUA_TABLE, .items = items, .count = (int)count};
}

static tn_lua_value read_value(lua_State *lua, int index, int anchor, int depth) {
    switch (lua_type(lua, index)) {
    case LUA_TNIL: return (tn_lua_value){.type = TN_LUA_NIL};
    case LUA_TBOOLEAN: return (tn_lua_value){TN_LUA_FLAG, .flag = lua_toboolean(lua, index)};
    case LUA_TNUMBER:
        if (lua_isinteger(lua, index)) return (tn_lua_value){TN_LUA_INTEGER, .integer = lua_tointeger(lua, index)};
        return (tn_lua_value){TN_LUA_NUMBER, .number = lua_tonumber(lua, index)};
    case LUA_TSTRING:
        keep_alive(lua, index, anchor);
        return (tn_lua_value){TN_LUA_TEXT, .text = lua_tostring(lua, index)};
    case LUA_TTABLE: return read_table(lua, index, anchor, depth);
    default:
        if (tn_lua_to_entity(lua, index).bits)
            return (tn_lua_value){TN_LUA_ENTITY, .entity = tn_lua_to_entity(lua, index)};
        tn_lua_raise(lua, "a %s cannot be given to the program",
                     tn_lua_is_handle(lua, index) ? "component" : luaL_typename(lua, index));
    }
}

tn_lua_value tn_lua_read_value(lua_State *lua, int index, int anchor) {
    return read_value(lua, lua_absindex(lua, index), anchor, 0);
}

// ---- Calls ----

typedef struct native_call {
    tn_lua_call call; // first, so that its address is this one's
    lua_State *lua;
    int anchor;
    const tn_lua_value *returned;
    size_t wanted;
    void *scratch;
    int outcome; // LUA_ERRMEM once the heap has been full
    bool has_failed;
    char problem[512];
} native_call;

static tn_lua_value check_argument(lua_State *lua, const tn_lua_native *native, int index, int anchor) {
    parameter wanted = native->parameters[index - 1];
    tn_lua_value value = tn_lua_read_value(lua, index, anchor);
    int is_whole = 0;
    if (wanted.type == TN_LUA_INTEGER && value.type == TN_LUA_NUMBER)
        value.integer = lua_tointegerx(lua, index, &is_whole);
    if (is_whole) value.type = TN_LUA_INTEGER;
    if (wanted.type == TN_LUA_NUMBER && value.type == TN_LUA_INTEGER)
        value = (tn_lua_value){TN_LUA_NUMBER, .number = (double)value.integer};
    if (wanted.type == TN_LUA_BEING && value.type == TN_LUA_TEXT)
        value = (tn_lua_value){TN_LUA_BEING, .being = tn_lua_check_being(lua, value.text)};
    if (wanted.type == TN_LUA_CONCEPT && value.type == TN_LUA_TEXT)
        value = (tn_lua_value){TN_LUA_CONCEPT, .role = tn_lua_check_concept(lua, value.text)};
    if (value.type == TN_LUA_TEXT && tn_text_field_holds_name(native->desc.package, wanted.name))
        value.text = tn_lua_known_spelling(lua, value.text);
    bool fits = value.type == TN_LUA_NIL ? wanted.is_optional : !wanted.type || value.type == wanted.type;
    if (!fits) {
        tn_lua_raise(lua, "%s takes `%s: %s` as argument %d, and was given %s", native->desc.name, wanted.name,
                     type_names[wanted.type], index, value.type ? tn_lua_push_text(lua, index, NULL) : "nil");
    }
    if (wanted.type == TN_LUA_ENTITY && value.type && !tn_is_readable(tn_lua_step(lua), value.entity))
        tn_lua_raise(lua, "%s was given an entity that is gone, as `%s`", native->desc.name, wanted.name);
    return value;
}

static int run_native(lua_State *lua) {
    const tn_lua_native *native = lua_touserdata(lua, lua_upvalueindex(1));
    if (lua_gettop(lua) > native->count)
        tn_lua_raise(lua, "%s takes at most %d arguments", native->desc.name, native->count);
    lua_settop(lua, native->count);
    lua_newtable(lua);
    int anchor = lua_gettop(lua);
    tn_lua_value arguments[MOST_PARAMETERS];
    for (int i = 0; i < native->count; i++) arguments[i] = check_argument(lua, native, i + 1, anchor);
    tn_lua_charge(lua, CALL_COST);
    native_call running = {{tn_lua_step(lua), native->desc.user, arguments}, .lua = lua, .anchor = anchor};
    native->desc.run(&running.call);
    tn_lua_end_epoch(lua);
    tn_lua_pass_abort(lua, running.outcome);
    tn_lua_check_fault(lua);
    if (running.has_failed) tn_lua_raise(lua, "%s", running.problem);
    return lua_gettop(lua) - anchor;
}

static int call_native(lua_State *lua) {
    const tn_lua_native *native = lua_touserdata(lua, lua_upvalueindex(1));
    return tn_lua_journal(lua, native->desc.name, run_native, TN_LUA_SAYS);
}

// The program's code is below, so no error may escape. The work gets the call and its anchor.
static void work_for(native_call *running, lua_CFunction work, int result_count) {
    lua_State *lua = running->lua;
    if (!lua_checkstack(lua, LUA_MINSTACK)) {
        tn_lua_fail(&running->call, "Lua's stack has no room for another result");
        return;
    }
    lua_pushcfunction(lua, work);
    lua_pushlightuserdata(lua, running);
    lua_pushvalue(lua, running->anchor);
    int outcome = lua_pcall(lua, 2, result_count, 0);
    if (outcome == LUA_OK) return;
    if (outcome == LUA_ERRMEM) running->outcome = outcome;
    tn_lua_fail(&running->call, "%s", tn_lua_error_text(lua));
    lua_pop(lua, 1);
}

static int push_returned(lua_State *lua) {
    tn_lua_push_value(lua, ((const native_call *)lua_touserdata(lua, 1))->returned);
    return 1;
}

void tn_lua_return(tn_lua_call *call, tn_lua_value value) {
    native_call *running = (native_call *)call;
    running->returned = &value;
    work_for(running, push_returned, 1);
    running->returned = NULL;
}

static int make_scratch(lua_State *lua) {
    native_call *running = lua_touserdata(lua, 1);
    tn_lua_charge(lua, (double)running->wanted / 16);
    void *scratch = lua_newuserdatauv(lua, running->wanted, 0);
    keep_alive(lua, -1, 2);
    running->scratch = scratch;
    return 0;
}

void *tn_lua_scratch(tn_lua_call *call, size_t size) {
    native_call *running = (native_call *)call;
    running->wanted = size;
    running->scratch = NULL;
    work_for(running, make_scratch, 0);
    return running->scratch;
}

void tn_lua_fail(tn_lua_call *call, const char *format, ...) {
    native_call *running = (native_call *)call;
    if (running->has_failed) return;
    running->has_failed = true;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(running->problem, sizeof running->problem, format, arguments);
    va_end(arguments);
}

// ---- Adding ----

// Cuts the text into the parameters' names.
static bool parse_parameters(char *text, tn_lua_native *native) {
    for (text += strspn(text, " "); *text; text += strspn(text, ", ")) {
        char *colon = strchr(text, ':');
        if (!colon || native->count == MOST_PARAMETERS) return false;
        *colon = '\0';
        parameter made = {.name = text};
        text = colon + 1 + strspn(colon + 1, " ");
        size_t length = strcspn(text, "?, ");
        while (strlen(type_names[made.type]) != length || strncmp(type_names[made.type], text, length) != 0) {
            if (made.type++ == TN_LUA_TABLE) return false;
        }
        made.is_optional = text[length] == '?';
        text += length + made.is_optional;
        native->parameters[native->count++] = made;
    }
    return true;
}

static tn_status refuse_native(tn_scripts *scripts, tn_status status, const char *name, const char *problem) {
    if (scripts->native_status) return status;
    (void)snprintf(scripts->native_problem, sizeof scripts->native_problem, "the Lua function '%.60s' %s", name,
                   problem);
    return scripts->native_status = status;
}

static char *copy_text(tn_scripts *scripts, const char *text) {
    return tn_arena_string(&scripts->arena, text ? text : "", text ? strlen(text) : 0);
}

tn_status tn_add_lua_function(tn_scripts *scripts, const tn_lua_function_desc *desc) {
    if (!scripts) return TN_BAD_ARGUMENT;
    if (!desc || !desc->name || !desc->run)
        return refuse_native(scripts, TN_BAD_ARGUMENT, "", "needs a name and a function to run");
    for (uint32_t i = 0; i < scripts->natives.count; i++) {
        if (strcmp(scripts->natives.items[i]->desc.name, desc->name) == 0)
            return refuse_native(scripts, TN_DUPLICATE_NAME, desc->name, "is added twice");
    }
    tn_lua_native made = {.desc = *desc};
    char *parameters = copy_text(scripts, desc->parameters);
    made.desc.name = copy_text(scripts, desc->name);
    made.desc.package = copy_text(scripts, desc->package);
    if (parameters && !parse_parameters(parameters, &made)) {
        return refuse_native(scripts, TN_BAD_ARGUMENT, desc->name,
                             "has parameters that are not up to 12 of `name: type`, with commas between them");
    }
    bool is_whole = parameters && made.desc.name && made.desc.package;
    tn_lua_native *native = is_whole ? tn_arena_copy(&scripts->arena, &made, sizeof made) : NULL;
    if (native && tn_array_push(&scripts->desc.allocator, &scripts->natives, native)) return TN_OK;
    return refuse_native(scripts, TN_OUT_OF_MEMORY, desc->name, "could not be added, since memory ran out");
}

void tn_lua_install_natives(lua_State *lua) {
    const tn_scripts *scripts = tn_lua_scripts(lua);
    tn_lua_push_registered(lua, TN_LUA_LIBRARY);
    for (uint32_t i = 0; i < scripts->natives.count; i++) {
        tn_lua_native *native = scripts->natives.items[i];
        if (native->desc.package[0] && !tn_has_package(scripts->game->knowledge, native->desc.package)) continue;
        lua_pushlightuserdata(lua, native);
        lua_pushcclosure(lua, call_native, 1);
        lua_setfield(lua, -2, native->desc.name);
    }
    lua_pop(lua, 1);
}
