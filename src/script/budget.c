// The budget of one call: instructions, work done in C, and a backstop of processor time.
#include "machine.h"

#include "base/clock.h"

#include <time.h>

enum { BYTES_FOR_AN_INSTRUCTION = 16, LONGEST_FREE_STRING = 128 };
enum { THREAD_COST = TN_LUA_HOOK_PERIOD, NESTED_CALL_COST = TN_LUA_HOOK_PERIOD / 4 };

static const uint64_t backstop = 2000000000;
// The processor's clock is slow to read, so only a call that has lasted this long looks at it.
static const uint64_t long_call = 20000000;

static uint64_t processor_nanoseconds(void) {
    struct timespec now = {0};
    (void)clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec;
}

static bool is_out_of_time(tn_lua_entry *entry) {
    while (entry->payer) entry = entry->payer;
    uint64_t now = tn_nanoseconds();
    if (!entry->wall_start) entry->wall_start = now;
    if (now - entry->wall_start < long_call) return false;
    if (!entry->processor_start) entry->processor_start = processor_nanoseconds();
    return now - entry->wall_start > backstop && processor_nanoseconds() - entry->processor_start > backstop;
}

static void count(lua_State *lua, lua_Debug *where) {
    (void)where;
    tn_lua_charge(lua, lua_gethookcount(lua));
    if (is_out_of_time(tn_lua_scripts(lua)->entry))
        tn_lua_doom(lua, TN_SCRIPT_OVERRAN, "this call ran for 2 s, and was stopped");
}

void tn_lua_start_counting(lua_State *lua) {
    lua_sethook(lua, count, LUA_MASKCOUNT, TN_LUA_HOOK_PERIOD);
}

void tn_lua_pass_on_cost(const tn_scripts *scripts, const tn_lua_entry *ended) {
    // A listener that overran is switched off, and whoever emitted the event is not to blame.
    int64_t spent = ended->doom == TN_SCRIPT_OVERRAN ? 0 : scripts->desc.most_instructions - ended->budget;
    ended->payer->budget -= NESTED_CALL_COST + spent;
    // A loop of short nested calls never reaches the end of a period, since each starts the count over.
    lua_sethook(ended->outer->thread, count, LUA_MASKCOUNT, ended->payer->budget < 0 ? 1 : TN_LUA_HOOK_PERIOD);
}

void tn_lua_doom(lua_State *lua, tn_status status, const char *reason) {
    tn_lua_entry *entry = tn_lua_scripts(lua)->entry;
    if (!entry->doom) {
        entry->doom = status;
        tn_lua_scripts(lua)->mistake.is_noted = false;
        tn_lua_note_mistake(lua, reason);
    }
    // A __close that runs on the way out is stopped at its first instruction.
    lua_sethook(lua, count, LUA_MASKCOUNT, 1);
    tn_lua_raise(lua, "%s", reason);
}

void tn_lua_doom_quietly(lua_State *lua, tn_status status) {
    tn_scripts *scripts = tn_lua_scripts(lua);
    scripts->entry->doom = status;
    scripts->mistake = (tn_lua_mistake){.is_noted = true, .is_reported = true};
    tn_lua_doom(lua, status, "a call that this one made has failed");
}

void tn_lua_charge(lua_State *lua, double cost) {
    tn_lua_entry *entry = tn_lua_scripts(lua)->entry;
    if (entry->is_host) return;
    if (entry->doom || cost > (double)entry->budget)
        tn_lua_doom(lua, TN_SCRIPT_OVERRAN,
                    "this call ran past its budget of instructions, and was stopped; is a loop endless?");
    if (cost > 0) entry->budget -= (int64_t)cost;
}

void tn_lua_pass_doom(lua_State *lua, int outcome) {
    if (outcome == LUA_ERRMEM) tn_lua_doom(lua, TN_SCRIPT_OVERRAN, TN_LUA_HEAP_IS_FULL);
    tn_lua_charge(lua, 0);
}

// Only long strings and threads are charged. When other blocks are made depends on the collector, and so on chance.
void *tn_lua_allocate(void *user, void *block, size_t old_size, size_t new_size) {
    tn_scripts *scripts = user;
    tn_lua_entry *entry = scripts->entry;
    void *resized = tn_heap_resize(scripts->heap, block, new_size);
    if (block || !resized || !entry) return resized;
    if (old_size == LUA_TTHREAD) entry->budget -= THREAD_COST;
    if (old_size == LUA_TSTRING && new_size > LONGEST_FREE_STRING)
        entry->budget -= (int64_t)(new_size / BYTES_FOR_AN_INSTRUCTION);
    if (entry->budget < 0) lua_sethook(entry->thread, count, LUA_MASKCOUNT, 1);
    return resized;
}
