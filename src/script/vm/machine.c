// Making the machine, and calling into it.
#include "machine.h"

#include "budget.h"
#include "collector.h"
#include "errors.h"

// ---- Entries ----

void tn_lua_enter(tn_scripts *scripts, tn_lua_entry *entry, tn_step *step, bool is_host) {
    tn_lua_entry *outer = scripts->entry;
    if (outer) tn_lua_read_counter(scripts, outer);
    // Member by member, since the fault's message is too long to clear for every callback.
    entry->outer = outer;
    entry->payer = outer && outer->is_host ? outer->payer : outer;
    entry->is_host = is_host;
    entry->thread = tn_lua_thread(scripts);
    entry->step = step;
    entry->sequence = NULL;
    entry->aborted = TN_OK;
    tn_lua_renew_entry(scripts, entry);
    if (is_host) entry->budget = INT64_MAX;
    tn_enter_c_locale(scripts->locale, &entry->outer_locale);
    entry->outer_catcher = step ? tn_catch_faults(step, &entry->fault) : NULL;
    scripts->entry = entry;
}

void tn_lua_leave(tn_scripts *scripts, tn_lua_entry *entry) {
    tn_lua_read_counter(scripts, entry);
    scripts->entry = entry->outer;
    if (entry->step) tn_catch_faults(entry->step, entry->outer_catcher);
    tn_leave_c_locale(&entry->outer_locale);
    if (!entry->is_host && entry->payer) tn_lua_pass_on_cost(scripts, entry);
}

int tn_lua_error_handler(lua_State *lua) {
    tn_lua_note_error(lua, tn_lua_error_text(lua));
    return 1;
}

tn_status tn_lua_report_failure(lua_State *lua, const tn_lua_entry *entry, int outcome) {
    tn_scripts *scripts = tn_lua_scripts(lua);
    tn_lua_note_error(lua, outcome == LUA_ERRMEM ? TN_LUA_HEAP_IS_FULL : tn_lua_error_text(lua));
    tn_status status = outcome == LUA_ERRMEM ? tn_lua_full_heap_status(scripts) : TN_SCRIPT_ERROR;
    if (entry->aborted) status = entry->aborted;
    if (entry->step) tn_fail_frame(entry->step, status);
    tn_lua_report(scripts, TN_ERROR, status);
    return status;
}

static tn_status call(lua_State *lua, tn_step *step, int argument_count, int result_count, bool is_host) {
    tn_scripts *scripts = tn_lua_scripts(lua);
    int base = lua_gettop(lua) - argument_count;
    lua_pushvalue(lua, base);
    lua_pushcfunction(lua, tn_lua_error_handler);
    lua_rotate(lua, base, 2);

    tn_lua_entry entry;
    tn_lua_enter(scripts, &entry, step, is_host);
    if (!is_host) tn_lua_start_counting(lua);
    int outcome = lua_pcall(lua, argument_count, result_count, base + 1);
    tn_lua_leave(scripts, &entry);

    if (outcome == LUA_OK) {
        if (result_count) lua_rotate(lua, base, -2);
        lua_pop(lua, 2);
        return TN_OK;
    }
    // Lua calls no handler when memory runs out, so the stack can no longer show the line.
    if (outcome == LUA_ERRMEM) tn_lua_blame_function(lua, base, TN_LUA_HEAP_IS_FULL);
    tn_status status = tn_lua_report_failure(lua, &entry, outcome);
    lua_settop(lua, base - 1);
    return status;
}

tn_status tn_lua_run(lua_State *lua, tn_step *step, int argument_count, int result_count) {
    return call(lua, step, argument_count, result_count, false);
}

tn_status tn_lua_protect(tn_scripts *scripts, tn_step *step, lua_CFunction work, void *data) {
    lua_State *lua = tn_lua_thread(scripts);
    if (!lua_checkstack(lua, LUA_MINSTACK))
        return tn_fail(&scripts->game->log, TN_SCRIPT_OVERRAN, "Lua's stack has no room for another call");
    lua_pushcfunction(lua, work);
    lua_pushlightuserdata(lua, data);
    return call(lua, step, 1, 0, true);
}

// ---- What a call may use ----

tn_step *tn_lua_step(lua_State *lua) {
    tn_step *step = tn_lua_scripts(lua)->entry->step;
    if (step) return step;
    tn_lua_raise(lua, "the top level of a file only defines things; use the world or chance in a callback, such as "
                      "on_start");
}

const tn_knowledge *tn_lua_knowledge(lua_State *lua) {
    const tn_knowledge *knowledge = tn_lua_scripts(lua)->game->knowledge;
    if (!knowledge) tn_lua_raise(lua, "content cannot ask about the game while it is being baked; ask in a callback");
    return knowledge;
}

void tn_lua_check_fault(lua_State *lua) {
    tn_lua_entry *entry = tn_lua_scripts(lua)->entry;
    tn_status status = entry->fault.status;
    if (!status) return;
    entry->fault.status = TN_OK;
    // As in C, a command on an entity that has died does nothing.
    if (status == TN_STALE_HANDLE) return;
    if (status == TN_OUT_OF_MEMORY) tn_lua_abort(lua, status, entry->fault.message);
    tn_lua_raise(lua, "%s", entry->fault.message);
}

void tn_lua_check_not_sensing(lua_State *lua, const char *action) {
    if (tn_lua_scripts(lua)->is_sensing) tn_lua_raise(lua, "a sensor only measures, so it cannot %s", action);
}

void tn_lua_check_may_write_state(lua_State *lua) {
    const tn_step *step = tn_lua_scripts(lua)->entry->step;
    tn_lua_check_not_sensing(lua, "write state");
    if (step && tn_is_presentation(step))
        tn_lua_raise(lua, "Lua that runs for a presentation world cannot write state");
}

// ---- A new machine ----

void tn_lua_wrap(lua_State *lua, const char *name, lua_CFunction wrapper) {
    lua_getfield(lua, -1, name);
    lua_pushcclosure(lua, wrapper, 1);
    lua_setfield(lua, -2, name);
}

int tn_lua_call_stock(lua_State *lua) {
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

static int fill(lua_State *lua) {
    for (int which = TN_LUA_LIBRARY; which < TN_LUA_REGISTRY_END; which++) {
        lua_newtable(lua);
        lua_rawseti(lua, LUA_REGISTRYINDEX, which);
    }
    tn_lua_prepare_collector(lua);
    tn_lua_prepare_counter(lua);
    return tn_lua_scripts(lua)->install(lua);
}

tn_status tn_lua_open(tn_scripts *scripts) {
    // The least size of a heap has room for these two.
    tn_heap_clear(scripts->heap);
    scripts->vm = memset(tn_heap_resize(scripts->heap, NULL, sizeof *scripts->vm), 0, sizeof *scripts->vm);
    scripts->vm->lua = lua_newstate(tn_lua_allocate, scripts);
    *(uintptr_t *)lua_getextraspace(scripts->vm->lua) = (uintptr_t)scripts;
    scripts->vm->allowance = INT64_MAX; // there is nothing yet to collect with
    return tn_lua_protect(scripts, NULL, fill, NULL);
}
