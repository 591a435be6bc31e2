// The budget of one call: instructions, work done in C, and a backstop of processor time.
#include "budget.h"

#include "births.h"
#include "errors.h"

#include "base/clock.h"

enum { BYTES_FOR_AN_INSTRUCTION = 16, LONGEST_FREE_STRING = 128, HUGE_STRING = 64 * 1024 };
enum { THREAD_COST = TN_LUA_COUNT_PERIOD, NESTED_CALL_COST = TN_LUA_COUNT_PERIOD / 4 };
enum { FULL_COUNTER = 1000, COUNTER_UPVALUE = 2, MARK_UPVALUE };

// The processor's clock is slow to read, so only a call that has lasted this long looks at it.
static const uint64_t long_call = 20000000;

static bool is_out_of_time(const tn_scripts *scripts) {
    if (tn_is_provisional(scripts->game->runtime)) return false; // a slow peer must not differ from the others
    uint64_t backstop = (uint64_t)scripts->most_seconds * 1000000000U;
    tn_lua_entry *entry = scripts->entry;
    while (entry->payer) entry = entry->payer;
    uint64_t now = tn_nanoseconds();
    if (!entry->wall_start) entry->wall_start = now;
    if (now - entry->wall_start < long_call) return false;
    if (!entry->processor_start) entry->processor_start = tn_processor_nanoseconds();
    return now - entry->wall_start > backstop && tn_processor_nanoseconds() - entry->processor_start > backstop;
}

// What is done every so many instructions.
static void look_round(lua_State *lua) {
    tn_lua_collect_if_due(tn_lua_scripts(lua), lua);
    if (!is_out_of_time(tn_lua_scripts(lua))) return;
    char reason[64];
    (void)snprintf(reason, sizeof reason, "this call ran for %d s, and was stopped", tn_lua_scripts(lua)->most_seconds);
    tn_lua_abort(lua, TN_SCRIPT_OVERRAN, reason);
}

// ---- The hook ----

// With a counter it costs nothing, since the collector asks for it at other times in each run.
static void count(lua_State *lua, lua_Debug *where) {
    (void)where;
    tn_lua_charge(lua, tn_lua_scripts(lua)->vm->counter ? 0 : lua_gethookcount(lua));
    if (lua_gethookcount(lua) == 1) tn_lua_start_counting(lua);
    look_round(lua);
}

// Has the hook run before the thread's next instruction. It may be called from anywhere.
static void interrupt(lua_State *lua) {
    lua_sethook(lua, count, LUA_MASKCOUNT, 1);
}

void tn_lua_start_counting(lua_State *lua) {
    const tn_scripts *scripts = tn_lua_scripts(lua);
    if (!scripts->vm->counter) {
        lua_sethook(lua, count, LUA_MASKCOUNT, TN_LUA_COUNT_PERIOD);
    } else if (scripts->entry->budget < 0) {
        interrupt(lua);
    } else {
        lua_sethook(lua, NULL, 0, 0);
    }
}

// ---- The counter ----

static void fill_counter(lua_State *counter) {
    lua_pushinteger(counter, FULL_COUNTER);
    lua_setupvalue(counter, 1, 1);
}

void tn_lua_prepare_counter(lua_State *lua) {
    tn_scripts *scripts = tn_lua_scripts(lua);
    if (!scripts->game->has_charges_in_text) return;
    lua_State *counter = lua_newthread(lua);
    lua_setfield(lua, LUA_REGISTRYINDEX, TN_LUA_PAY);
    tn_lua_pass_abort(lua, luaL_loadstring(lua, ""));
    lua_xmove(lua, counter, 1);
    fill_counter(counter);
    scripts->vm->counter = counter;
}

void tn_lua_join_counter(lua_State *lua) {
    lua_State *counter = tn_lua_scripts(lua)->vm->counter;
    lua_xmove(lua, counter, 1);
    lua_upvaluejoin(counter, 2, COUNTER_UPVALUE, 1, 1);
    lua_upvaluejoin(counter, 2, MARK_UPVALUE, 1, 1);
    lua_xmove(counter, lua, 1);
}

bool tn_lua_is_counter(lua_State *lua, int function, int upvalue) {
    lua_State *counter = tn_lua_scripts(lua)->vm->counter;
    return counter && lua_upvalueid(lua, function, upvalue) == lua_upvalueid(counter, 1, 1);
}

bool tn_lua_is_top_level(lua_State *lua, lua_Debug *frame) {
    if (!tn_lua_scripts(lua)->vm->counter) return strcmp(frame->what, "main") == 0;
    lua_getinfo(lua, "fu", frame);
    bool is_marked = frame->nups == MARK_UPVALUE && tn_lua_is_counter(lua, -1, COUNTER_UPVALUE) &&
                     tn_lua_is_counter(lua, -1, MARK_UPVALUE);
    lua_pop(lua, 1);
    return is_marked;
}

void tn_lua_read_counter(const tn_scripts *scripts, tn_lua_entry *entry) {
    lua_State *counter = scripts->vm->counter;
    if (!counter) return;
    lua_getupvalue(counter, 1, 1);
    lua_Integer spent = FULL_COUNTER - lua_tointeger(counter, 2);
    lua_settop(counter, 1);
    if (!spent) return;
    fill_counter(counter);
    entry->budget -= spent;
    if (entry->budget < 0) interrupt(entry->thread);
}

int tn_lua_pay(lua_State *lua) {
    tn_scripts *scripts = tn_lua_scripts(lua);
    tn_lua_read_counter(scripts, scripts->entry);
    tn_lua_charge(lua, 0);
    look_round(lua);
    return 0;
}

// ---- The budget ----

void tn_lua_count_anew(const tn_scripts *scripts, lua_State *lua) {
    if (scripts->vm->counter) {
        fill_counter(scripts->vm->counter);
    } else {
        tn_lua_start_counting(lua);
    }
}

void tn_lua_pass_on_cost(const tn_scripts *scripts, const tn_lua_entry *ended) {
    // A listener that overran is switched off, and whoever emitted the event is not to blame.
    int64_t spent = ended->aborted == TN_SCRIPT_OVERRAN ? 0 : scripts->most_instructions - ended->budget;
    ended->payer->budget -= NESTED_CALL_COST + spent;
    // A loop of short nested calls never reaches the end of a period, since each starts the count over.
    if (ended->payer->budget < 0) {
        interrupt(ended->outer->thread);
    } else {
        tn_lua_start_counting(ended->outer->thread);
    }
}

void tn_lua_abort(lua_State *lua, tn_status status, const char *reason) {
    tn_lua_entry *entry = tn_lua_scripts(lua)->entry;
    if (!entry->aborted) {
        entry->aborted = status;
        tn_lua_scripts(lua)->error.is_noted = false;
        tn_lua_note_error(lua, reason);
    }
    // A __close that runs on the way out is stopped at its first instruction.
    interrupt(lua);
    tn_lua_raise(lua, "%s", reason);
}

void tn_lua_abort_quietly(lua_State *lua, tn_status status) {
    tn_scripts *scripts = tn_lua_scripts(lua);
    scripts->entry->aborted = status;
    scripts->error = (tn_lua_error){.is_noted = true, .is_reported = true};
    tn_lua_abort(lua, status, "a call that this one made has failed");
}

void tn_lua_charge(lua_State *lua, double cost) {
    tn_lua_entry *entry = tn_lua_scripts(lua)->entry;
    if (entry->is_host) return;
    if (entry->aborted || cost > (double)entry->budget)
        tn_lua_abort(lua, TN_SCRIPT_OVERRAN,
                     "this call ran past its budget of instructions, and was stopped; is a loop endless?");
    if (cost > 0) entry->budget -= (int64_t)cost;
}

tn_status tn_lua_full_heap_status(const tn_scripts *scripts) {
    return tn_heap_was_refused(scripts->heap) ? TN_OUT_OF_MEMORY : TN_SCRIPT_OVERRAN;
}

void tn_lua_pass_abort(lua_State *lua, int outcome) {
    if (outcome == LUA_ERRMEM) tn_lua_abort(lua, tn_lua_full_heap_status(tn_lua_scripts(lua)), TN_LUA_HEAP_IS_FULL);
    tn_lua_charge(lua, 0);
}

static void note_growth(const tn_scripts *scripts, int64_t bytes) {
    enum { LONG_OVERDUE = -64 * 1024 };
    tn_lua_vm *vm = scripts->vm;
    vm->allowance -= bytes;
    // The counter's turns lie too far apart for a small heap to wait for one.
    if (vm->allowance < LONG_OVERDUE && vm->allowance + bytes >= LONG_OVERDUE && vm->counter && scripts->entry)
        interrupt(scripts->entry->thread);
}

// Only long strings and threads are charged. When other blocks are made depends on the collector, and so on chance.
void *tn_lua_allocate(void *user, void *block, size_t old_size, size_t new_size) {
    tn_scripts *scripts = user;
    tn_lua_entry *entry = scripts->entry;
    void *resized = tn_lua_resize_block(scripts, block, old_size, new_size);
    size_t had = block ? old_size : 0;
    if (resized && new_size > had) note_growth(scripts, (int64_t)(new_size - had));
    if (block || !resized || !entry) return resized;
    if (old_size == LUA_TTHREAD) entry->budget -= THREAD_COST;
    // A string's header holds two pointers, and it must cost the same where those are narrow.
    size_t wide_size = new_size + 2 * (sizeof(uint64_t) - sizeof(void *));
    if (old_size == LUA_TSTRING && wide_size > LONGEST_FREE_STRING)
        entry->budget -= (int64_t)(wide_size / BYTES_FOR_AN_INSTRUCTION);
    // A loop could fill the heap with huge strings before the hook's next turn lets the collector run.
    if (entry->budget < 0 || (old_size == LUA_TSTRING && new_size > HUGE_STRING)) interrupt(entry->thread);
    return resized;
}
