// The program's calls into the scripts: a function by name, and a line from a console.
#include "script/api/natives.h"
#include "script/sequences/sequences.h"
#include "script/vm/errors.h"
#include "script/vm/files.h"
#include "script/vm/sequence_record.h"
#include "script/vm/tables.h"

static tn_status check_call(const tn_scripts *scripts, const tn_step *step, bool is_whole, const char *function) {
    if (!step) return TN_BAD_ARGUMENT;
    if (!scripts || !is_whole || !scripts->game || scripts->game->runtime != tn_runtime_of(step))
        return tn_fault_in(step, TN_BAD_ARGUMENT, "%s needs what to run, and the scripts of this runtime", function);
    if (tn_is_exclusive(step)) return TN_OK;
    return tn_fault_in(step, TN_WRONG_PLACE, "%s needs the step of a writer, a callback or an exclusive system",
                       function);
}

// ---- A function by name ----

typedef struct named_call {
    const tn_call_lua_desc *desc;
    tn_lua_value *result;
    tn_status status;
} named_call;

static bool is_chosen(const tn_catalog *catalog, int script, const char *name) {
    static const char folder[] = "behaviours/";
    const tn_script_record *record = &catalog->scripts.items[script];
    if (!name) return record->kind != TN_TEST_SCRIPT;
    if (record->kind != TN_BEHAVIOUR_SCRIPT) return script == tn_lua_find_required(catalog, TN_LUA_NO_SCRIPT, name);
    return strncmp(name, folder, sizeof folder - 1) == 0 &&
           strcmp(name + sizeof folder - 1, tn_catalog_text(catalog, record->name)) == 0;
}

static void push_function(lua_State *lua, const tn_call_lua_desc *desc) {
    const tn_catalog *catalog = &tn_lua_knowledge(lua)->catalog;
    for (int script = 0; script < (int)catalog->scripts.count; script++) {
        if (!is_chosen(catalog, script, desc->script)) continue;
        tn_lua_push_from_file(lua, script, TN_LUA_FILE_GLOBALS);
        lua_pushstring(lua, desc->function);
        if (lua_rawget(lua, -2) == LUA_TFUNCTION) return;
        lua_pop(lua, 2);
    }
    tn_lua_raise(lua, "no script%s%s has a global function '%s'", desc->script ? " named " : "",
                 desc->script ? desc->script : "", desc->function);
}

static int call_by_name(lua_State *lua) {
    named_call *call = lua_touserdata(lua, 1);
    const tn_call_lua_desc *desc = call->desc;
    push_function(lua, desc);
    for (int i = 0; i < desc->count; i++) tn_lua_push_value(lua, &desc->arguments[i]);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    if (desc->sequence) {
        if (tn_world_index_of(tn_lua_step(lua)) != 0) tn_lua_raise(lua, "a sequence can start only in the main world");
        for (int i = 1; i <= desc->count; i++) tn_lua_share(lua, -i);
        int64_t number = ++tn_lua_scripts(lua)->vm->last_sequence;
        call->status = tn_lua_begin_sequence(lua, tn_lua_new_sequence(lua, number, desc->owner), desc->count);
        lua_pushinteger(lua, number);
    } else {
        call->status = tn_lua_run(lua, tn_lua_step(lua), desc->count, 1);
    }
    if (call->status || !call->result) return 0;
    lua_newtable(lua);
    *call->result = tn_lua_read_value(lua, -2, lua_gettop(lua));
    lua_rawseti(lua, LUA_REGISTRYINDEX, TN_LUA_RESULT);
    return 0;
}

tn_status tn_call_lua(tn_scripts *scripts, tn_step *step, const tn_call_lua_desc *desc, tn_lua_value *result) {
    if (result) *result = (tn_lua_value){.type = TN_LUA_NIL};
    bool is_whole = desc && desc->function && desc->count >= 0 && (desc->arguments || !desc->count);
    named_call call = {desc, result, TN_OK};
    tn_status status = check_call(scripts, step, is_whole, "tn_call_lua");
    if (!status) status = tn_lua_protect(scripts, step, call_by_name, &call);
    return status ? status : call.status;
}

// ---- The console ----

typedef struct console_line {
    const char *code;
    bool echo;
    tn_status status;
} console_line;

static bool push_own(lua_State *lua, int script, int place) {
    tn_lua_push_from_file(lua, script, place);
    lua_pushvalue(lua, 2);
    return lua_rawget(lua, -2) != LUA_TNIL;
}

// What the console lacks, it takes from the first script that has it. Its upvalue is how other files fill their layers.
static int find_in_scripts(lua_State *lua) {
    const tn_catalog *catalog = &tn_lua_knowledge(lua)->catalog;
    bool is_state = lua_type(lua, 2) == LUA_TSTRING && strcmp(lua_tostring(lua, 2), "state") == 0;
    for (int script = 0; script < (int)catalog->scripts.count; script++, lua_settop(lua, 2)) {
        if (catalog->scripts.items[script].kind == TN_PLAIN_SCRIPT &&
            push_own(lua, script, is_state ? TN_LUA_FILE_LAYER : TN_LUA_FILE_GLOBALS))
            return 1;
    }
    return tn_lua_call_stock(lua);
}

static void widen_console(lua_State *lua, int record) {
    lua_rawgeti(lua, record, TN_LUA_FILE_LAYER);
    lua_createtable(lua, 0, 1);
    tn_lua_push_registered(lua, TN_LUA_LAYER_METATABLE);
    lua_getfield(lua, -1, "__index");
    lua_pushcclosure(lua, find_in_scripts, 1);
    lua_setfield(lua, -3, "__index");
    lua_pop(lua, 1);
    lua_setmetatable(lua, -2);
    lua_pop(lua, 1);
}

static int run_and_echo(lua_State *lua) {
    tn_lua_push_registered(lua, TN_LUA_LIBRARY);
    lua_getfield(lua, 2, "print");
    lua_pushvalue(lua, 1);
    lua_call(lua, 0, LUA_MULTRET);
    if (lua_gettop(lua) > 3) lua_call(lua, lua_gettop(lua) - 3, 0);
    return 0;
}

static int run_line(lua_State *lua) {
    console_line *line = lua_touserdata(lua, 1);
    tn_lua_push_file(lua, TN_LUA_NO_SCRIPT);
    widen_console(lua, 2);
    const char *code = lua_pushfstring(lua, "return %s", line->code);
    if (luaL_loadbufferx(lua, code, strlen(code), "", "t") != LUA_OK) code = line->code;
    if (line->echo) lua_pushcfunction(lua, run_and_echo);
    bool compiled = tn_lua_compile(lua, 2, code, strlen(code));
    line->status = compiled ? tn_lua_run(lua, tn_lua_step(lua), line->echo, 0) : TN_SYNTAX;
    return 0;
}

tn_status tn_run_lua(tn_scripts *scripts, tn_step *step, const char *code, bool echo) {
    console_line line = {code, echo, TN_OK};
    tn_status status = check_call(scripts, step, code != NULL, "tn_run_lua");
    if (status) return status;
    uint64_t errors_before = scripts->error_count;
    status = tn_lua_protect(scripts, step, run_line, &line);
    if (!status) status = line.status;
    return status || scripts->error_count == errors_before ? status : TN_SCRIPT_ERROR;
}
