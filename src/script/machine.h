// The Lua machine, and how C calls into it.
//
// A Lua error is a long jump. So every use of Lua that can fail lies under tn_lua_protect or tn_lua_run, nothing that
// Lua calls holds memory outside the heap, and a verb's fault becomes an error only after the verb has returned.
#ifndef TN_SCRIPT_MACHINE_H
#define TN_SCRIPT_MACHINE_H

#include "heap.h"

#include "frame/binding.h"

#include <tenet/script.h>

#include <lauxlib.h>
#include <locale.h>
#include <lua.h>

// What the registry holds. Each is a table.
enum {
    TN_LUA_LIBRARY = LUA_RIDX_LAST + 1, // every global that scripts are given
    TN_LUA_FILES,                       // by key; see files.h
    TN_LUA_LAYER_METATABLE,
    TN_LUA_SHARED_METATABLE,
    TN_LUA_FROZEN_METATABLE,
    TN_LUA_MEMBERS,      // of entities, by name: a method, or a component's view
    TN_LUA_VIEW_NAMES,   // from a view to its shape's name, and back
    TN_LUA_VIEW_FIELDS,  // by view, then by name: the field's index
    TN_LUA_SYSTEMS,      // their functions, by name
    TN_LUA_SENSORS,      // the same
    TN_LUA_CALLBACKS,    // for callback n, the table that holds it at 2n - 1, and its name at 2n
    TN_LUA_SWITCHED_OFF, // by label, the callbacks that overran
    TN_LUA_SEQUENCES,    // by number
    TN_LUA_WAITERS,      // by message, the numbers of the sequences that wait for it
    TN_LUA_RESULT,       // holds what tn_call_lua last gave
    TN_LUA_REGISTRY_END
};

#define TN_LUA_HEAP_IS_FULL "the scripts' heap is full"

enum { TN_LUA_MOST_VIEWS = 4095, TN_LUA_NO_SCRIPT = -1, TN_LUA_HOOK_PERIOD = 200 };

typedef struct tn_lua_sleeper {
    double due;
    int64_t number;
} tn_lua_sleeper;

// The C half of the machine's state. It lies in the heap, so that a snapshot takes it too.
typedef struct tn_lua_kept {
    lua_State *lua;
    uint32_t generation; // rises with each new Knowledge, whose ids may differ
    uint32_t view_count;
    uint16_t view_shapes[TN_LUA_MOST_VIEWS];

    int64_t last_sequence;
    int64_t sequence_count;
    size_t sweep_at;
    bool has_waiters;              // some sequence has waited for a message
    double stood_still, last_time; // ticks, or seconds where the main world is not fixed
    bool have_run;                 // sequences have had their turn in this step
    tn_lua_sleeper *sleepers;      // a binary heap
    size_t sleeper_count, sleeper_capacity;
} tn_lua_kept;

// One call into Lua that has not returned.
typedef struct tn_lua_entry {
    struct tn_lua_entry *outer;
    struct tn_lua_entry *payer; // the script's call that led to this one, or NULL
    bool is_host;               // it runs C alone, and has no budget
    lua_State *thread;          // the one that is running now
    tn_step *step;              // NULL at a file's top level
    struct tn_lua_sequence *sequence;
    int64_t budget;
    tn_status doom; // why it is being stopped, once nothing may catch its error
    uint64_t wall_start, processor_start;
    locale_t outer_locale;
    tn_fault *outer_catcher;
    tn_fault fault;
} tn_lua_entry;

// The error that is on its way to the log.
typedef struct tn_lua_mistake {
    bool is_noted;
    bool is_reported; // it only passes on an error that the log has had
    int script, line;
    char message[1024];
} tn_lua_mistake;

typedef struct tn_lua_repeat {
    int script, line;
    uint64_t count;
} tn_lua_repeat;

// The scripts as one set-up, and then its runtime, knows them.
typedef struct tn_lua_game {
    tn_scripts *scripts;
    const tn_knowledge *knowledge;
    tn_log log;
    tn_setup *setup;     // only while it takes declarations
    int defining;        // the script whose top level is running, or TN_LUA_NO_SCRIPT
    tn_runtime *runtime; // once it is built
    tn_arena arena;
    const char **keys; // by script: its name in chunks and saves, which is the same on every machine
    TN_ARRAY(struct tn_lua_callback *) callbacks;
    bool hears_signals; // so that wait_for may take one
    tn_map seen;        // from a diagnostic's hash to 1 + its index in `repeats`
    TN_ARRAY(tn_lua_repeat) repeats;
} tn_lua_game;

typedef struct tn_lua_testing {
    bool is_on, has_ended;
    int script;
} tn_lua_testing;

struct tn_scripts {
    tn_scripts_desc desc;
    locale_t locale;
    tn_heap *heap;
    tn_lua_kept *kept; // NULL while there is no machine
    tn_lua_entry *entry;
    bool is_sensing; // a sensor is being read
    tn_lua_mistake mistake;
    uint64_t error_count;

    tn_lua_game *game;
    tn_lua_game *former; // during a reload: the game to go back to, with its heap in `undo`
    tn_bytes undo;

    tn_arena arena;
    TN_ARRAY(struct tn_lua_native *) natives;
    tn_status native_status; // the first refusal of tn_add_lua_function
    char native_problem[256];
    TN_ARRAY(tn_request) requests;
    tn_lua_testing testing;
};

// Each thread's one spare word holds the address of its scripts, and this bit if it is a sequence's.
enum { TN_LUA_SEQUENCE_MARK = 1 };

static inline tn_scripts *tn_lua_scripts(lua_State *lua) {
    uintptr_t word = *(uintptr_t *)lua_getextraspace(lua);
    return (tn_scripts *)(word & ~(uintptr_t)TN_LUA_SEQUENCE_MARK); // NOLINT(performance-no-int-to-ptr): see above
}

// The thread on which C may call Lua now.
static inline lua_State *tn_lua_thread(const tn_scripts *scripts) {
    return scripts->entry ? scripts->entry->thread : scripts->kept->lua;
}

static inline void tn_lua_push_registered(lua_State *lua, int which) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, which);
}

// A fixed step's length in a double, so that a second's worth of them comes nearer to 1 than floats would.
static inline double tn_lua_dt(const tn_step *step) {
    return step->dt > 0 && tn_is_fixed(step) ? 1.0 / tn_tick_rate_of(step) : step->dt;
}

// ---- machine.c ----

// Empties the heap, and makes a machine in it that has the library and no file. A failure is reported.
tn_status tn_lua_open(tn_scripts *scripts);

void tn_lua_enter(tn_scripts *scripts, tn_lua_entry *entry, tn_step *step, bool is_host);
void tn_lua_leave(tn_scripts *scripts, const tn_lua_entry *entry);

// Readies an entry for another call, after one that has succeeded.
static inline void tn_lua_renew_entry(const tn_scripts *scripts, tn_lua_entry *entry) {
    entry->budget = scripts->desc.most_instructions;
    entry->wall_start = entry->processor_start = 0;
    entry->fault.status = TN_OK;
}

// The message handler of every call from C.
int tn_lua_note_error(lua_State *lua);

// Calls `work`, whose one argument is `data` as a light userdata. An error in it is reported.
tn_status tn_lua_protect(tn_scripts *scripts, tn_step *step, lua_CFunction work, void *data);
// Calls a script's function, which lies under its arguments, with a budget of its own. An error is reported, and
// leaves no results. It needs two free places on the stack, and raises nothing.
tn_status tn_lua_run(lua_State *lua, tn_step *step, int argument_count, int result_count);
// Reports why the entry's call failed. The error is on top of the stack. Returns its status.
tn_status tn_lua_report_failure(lua_State *lua, const tn_lua_entry *entry, int outcome);

// These raise an error where there is none: at a file's top level, and in the bake.
tn_step *tn_lua_step(lua_State *lua);
const tn_knowledge *tn_lua_knowledge(lua_State *lua);
// Raises the fault that a verb has met, if any.
void tn_lua_check_fault(lua_State *lua);
// Raises an error in a sensor. `deed` is what it tried, such as "start a sequence".
void tn_lua_check_not_sensing(lua_State *lua, const char *deed);
// The same for a change of `state`, which Lua that runs for a presentation world may not make either.
void tn_lua_check_may_write_state(lua_State *lua);

// ---- budget.c ----

// Starts the thread's count of instructions over.
void tn_lua_start_counting(lua_State *lua);
// Takes a nested call's cost from the script that led to it, and goes on counting for that.
void tn_lua_pass_on_cost(const tn_scripts *scripts, const tn_lua_entry *ended);
// Takes work that C does from the budget, in instructions, and raises the error that nothing catches once it is spent.
void tn_lua_charge(lua_State *lua, double cost);
// Raises an error that nothing catches. The call fails with `status`.
_Noreturn void tn_lua_doom(lua_State *lua, tn_status status, const char *reason);
// The same, for a failure that has been reported.
_Noreturn void tn_lua_doom_quietly(lua_State *lua, tn_status status);
// For what catches errors: raises again one that may not be caught.
void tn_lua_pass_doom(lua_State *lua, int outcome);
// A lua_Alloc, whose user is the tn_scripts.
void *tn_lua_allocate(void *user, void *block, size_t old_size, size_t new_size);

// ---- mistakes.c ----

// Raises an error at the script's line. The format is printf's.
_Noreturn void tn_lua_raise(lua_State *lua, const char *format, ...) TN_PRINTF(2, 3);
// Keeps an error's text, place and callers, while the stack still shows them. Only the first is kept.
void tn_lua_note_mistake(lua_State *lua, const char *text);
// The same, at the line where a function begins. The format is printf's.
void tn_lua_blame_function(lua_State *lua, int function, const char *format, ...) TN_PRINTF(3, 4);
// The text of the error on top of the stack.
const char *tn_lua_error_text(lua_State *lua);
// The script whose chunk has this source, or TN_LUA_NO_SCRIPT.
int tn_lua_script_of_source(const tn_lua_game *game, const char *source);
// Reports and forgets the mistake that was noted. One that was reported before is only counted.
void tn_lua_report(tn_scripts *scripts, tn_severity severity, tn_status status);
// Says how often each repeated error came.
void tn_lua_report_repeats(tn_lua_game *game);
// As diagnostics name it.
const char *tn_lua_script_path(const tn_lua_game *game, int script);

// ---- The parts of the library. Each adds its functions to the table on top of the stack. ----

void tn_lua_add_basics(lua_State *lua);
void tn_lua_add_coroutines(lua_State *lua);
void tn_lua_add_iteration(lua_State *lua);
void tn_lua_add_math(lua_State *lua);
void tn_lua_add_strings(lua_State *lua);
void tn_lua_add_tables(lua_State *lua);
void tn_lua_add_world_api(lua_State *lua);
void tn_lua_add_game_api(lua_State *lua);
void tn_lua_add_knowledge_api(lua_State *lua);
void tn_lua_add_sequence_api(lua_State *lua);
void tn_lua_add_declarations(lua_State *lua);

// Replaces a function of the table on top of the stack with one that finds the stock one through tn_lua_call_stock.
void tn_lua_wrap(lua_State *lua, const char *name, lua_CFunction wrapper);
int tn_lua_call_stock(lua_State *lua);
// As luaL_tolstring, but with no address and no sign on a NaN.
const char *tn_lua_push_text(lua_State *lua, int index, size_t *length);

#endif
