// The Lua machine, and how C calls into it.
//
// A Lua error is a long jump. So every use of Lua that can fail lies under tn_lua_protect or tn_lua_run, nothing that
// Lua calls holds memory outside the heap, and a verb's fault becomes an error only after the verb has returned.
#ifndef TN_SCRIPT_MACHINE_H
#define TN_SCRIPT_MACHINE_H

#include "c_locale.h"
#include "heap.h"
#include "shortcuts.h"

#include "frame/binding.h"

#include <tenet/script.h>

#include <lauxlib.h>
#include <lua.h>

// What the registry holds. Each is a table.
enum {
    TN_LUA_LIBRARY = LUA_RIDX_LAST + 1, // every global that scripts are given
    TN_LUA_FILE_FUNCTIONS,              // globals that each file has its own of, with its record as their upvalue
    TN_LUA_FILES,                       // by key; see files.h
    TN_LUA_LAYER_METATABLE,
    TN_LUA_SHARED_METATABLE,
    TN_LUA_FROZEN_METATABLE,
    TN_LUA_LIVE_METATABLE,
    TN_LUA_LOOSE_METATABLE,
    TN_LUA_PARTS,        // by owner, then by key; see api/parts.c
    TN_LUA_METATABLES,   // the set of those that scripts have used; see collector.h
    TN_LUA_BUILT_INS,    // by plain C function, its place in the order of keys
    TN_LUA_ORDERS,       // by table, its keys as they were last sorted
    TN_LUA_WALKS,        // by table, how far `next` has come
    TN_LUA_PATHS,        // by function or class; see paths.h
    TN_LUA_AS_DEFINED,   // by table that has a path, its fingerprint as it was defined, or false
    TN_LUA_METAMETHODS,  // by table that has a path, a bit for each metamethod that the top levels gave it
    TN_LUA_WATCH,        // while top levels run; see touches.c
    TN_LUA_REMADE,       // by each object that a replay has made and shared again, the one from the save
    TN_LUA_MEMBERS,      // of entities, by name: a method, or a component's view
    TN_LUA_VIEW_NAMES,   // from a view to its shape's name, and back
    TN_LUA_VIEW_FIELDS,  // by view, then by name: the field's index
    TN_LUA_BOXES,        // the handles in use, where they do not fit in a pointer
    TN_LUA_SYSTEMS,      // their functions, by name
    TN_LUA_SENSORS,      // the same
    TN_LUA_CALLBACKS,    // for callback n, the table that holds it at 2n - 1, and its name at 2n
    TN_LUA_SWITCHED_OFF, // by label, the callbacks that overran
    TN_LUA_OWED,         // by file: true if it is owed on_start, or the old version if on_upgrade
    TN_LUA_RENAMED,      // once a sequence is replayed: by a name in content, the list of its earlier ones
    TN_LUA_SEQUENCES,    // by number
    TN_LUA_WAITERS,      // by message, the numbers of the sequences that wait for it
    TN_LUA_OWNED,        // by an entity's slot, the numbers of its sequences; see resting.c
    TN_LUA_RESULT,       // holds what tn_call_lua last gave
    TN_LUA_REGISTRY_END
};

#define TN_LUA_HEAP_IS_FULL "the scripts' heap is full"

enum { TN_LUA_MOST_VIEWS = 4095, TN_LUA_NO_SCRIPT = -1, TN_LUA_COUNT_PERIOD = 200 };

typedef struct tn_lua_sleeper {
    double due;
    int64_t number;
} tn_lua_sleeper;

// The C half of the machine's state. It lies in the heap, so that a snapshot takes it too. It is the first
// block there, so its address lasts through a load, and the frame may point into it.
typedef struct tn_lua_vm {
    lua_State *lua;
    lua_State *counter;  // NULL, or a thread that only holds a function whose upvalue is the counter; see budget.h
    uint32_t generation; // rises with each new Knowledge, whose ids may differ
    uint32_t view_count;
    uint16_t view_shapes[TN_LUA_MOST_VIEWS];
    tn_lua_shortcuts shortcuts;
    tn_previous_demand previous;
    uint64_t births;        // how many tables, functions and coroutines have been made
    uint64_t renewals;      // how often a key has taken another place in the order of keys
    uint64_t first_defined; // no number of anything that the latest run of top levels made is lower
    uint32_t built_ins;     // how many plain C functions have a number
    int64_t allowance;      // bytes that may be allocated before the collector's next step

    int64_t last_sequence;
    int64_t sequence_count;
    size_t sweep_at;
    size_t journals_weight;
    bool owes_callbacks;
    bool has_waiters;              // some sequence has waited for a message
    bool knows_owners;             // TN_LUA_OWNED is kept
    bool has_parked_waiters;       // some sequence has been parked while it waited for a message
    double stood_still, last_time; // ticks, or seconds where the main world is not fixed
    bool have_run;                 // sequences have had their turn in this step
    tn_lua_sleeper *sleepers;      // a binary heap
    size_t sleeper_count, sleeper_capacity;
    struct tn_lua_menu *menus; // those that are open, oldest first
} tn_lua_vm;

// One call into Lua that has not returned.
typedef struct tn_lua_entry {
    struct tn_lua_entry *outer;
    struct tn_lua_entry *payer; // the script's call that led to this one, or NULL
    bool is_host;               // it runs C alone, and has no budget
    lua_State *thread;          // the one that is running now
    tn_step *step;              // NULL at a file's top level
    struct tn_lua_sequence *sequence;
    int64_t budget;
    bool has_epoch;
    tn_status aborted; // why it is being stopped, once nothing may catch its error
    uint64_t wall_start, processor_start;
    tn_outer_locale outer_locale;
    tn_fault *outer_catcher;
    tn_fault fault;
} tn_lua_entry;

// The error that is on its way to the log.
typedef struct tn_lua_error {
    bool is_noted;
    bool is_reported; // it only passes on an error that the log has had
    int script, line;
    char message[1024];
} tn_lua_error;

typedef struct tn_lua_repeat {
    int script, line;
    uint64_t count;
} tn_lua_repeat;

// The scripts as one set-up, and then its runtime, knows them.
typedef struct tn_lua_game {
    tn_scripts *scripts;
    const tn_knowledge *knowledge;
    bool has_portable_operators; // see operators.h
    bool has_charges_in_text;    // see budget.h
    tn_log log;
    tn_setup *setup;     // only while it takes declarations
    int defining;        // the script whose top level is running, or TN_LUA_NO_SCRIPT
    tn_runtime *runtime; // once it is built
    tn_arena arena;
    const char **keys;  // by script: its name in chunks and saves, which is the same on every machine
    uint64_t *editions; // by package; see signatures.h
    TN_ARRAY(struct tn_lua_callback *) callbacks;
    tn_map seen; // from a diagnostic's hash to 1 + its index in `repeats`
    TN_ARRAY(tn_lua_repeat) repeats;
} tn_lua_game;

typedef struct tn_lua_testing {
    bool is_on, has_ended;
    int script;
} tn_lua_testing;

// A list that a script's write has made, and that nothing shares while its epoch lasts.
typedef struct tn_lua_draft {
    uint64_t epoch;
    tn_list list;
    uint32_t room;
} tn_lua_draft;

enum { TN_LUA_MOST_DRAFTS = 8 };

struct tn_scripts {
    tn_scripts_desc desc;
    int64_t most_instructions; // the limits in force, which the manifest may have set
    size_t most_bytes;
    int most_seconds;
    lua_CFunction install; // fills a new machine, which knows nothing of what it holds
    tn_c_locale locale;
    tn_heap *heap;
    tn_lua_vm *vm; // NULL while there is no machine
    tn_lua_entry *entry;
    uint64_t epoch; // see tn_lua_epoch
    tn_lua_draft drafts[TN_LUA_MOST_DRAFTS];
    bool is_sensing; // a sensor is being read
    int closing;     // how many coroutines are being closed, one within another
    tn_lua_error error;
    uint64_t error_count;

    tn_lua_game *game;
    tn_lua_game *former; // during a reload: the game to go back to, with its heap in `undo`
    tn_bytes undo;

    tn_arena arena;
    TN_ARRAY(struct tn_lua_native *) natives;
    tn_status native_status; // the first refusal of tn_add_lua_function
    char native_problem[256];
    TN_ARRAY(tn_request) requests;
    uint32_t choices_taken; // of this step's
    tn_lua_testing testing;
};

// Each thread's one spare word holds the address of its scripts, and bits for a sequence's and for a coroutine that a
// limit has stopped.
enum { TN_LUA_SEQUENCE_MARK = 1, TN_LUA_STOPPED_MARK = 2, TN_LUA_MARKS = 3 };

static inline tn_scripts *tn_lua_scripts(lua_State *lua) {
    uintptr_t word = *(uintptr_t *)lua_getextraspace(lua);
    return (tn_scripts *)(word & ~(uintptr_t)TN_LUA_MARKS); // NOLINT(performance-no-int-to-ptr): see above
}

// The thread on which C may call Lua now.
static inline lua_State *tn_lua_thread(const tn_scripts *scripts) {
    return scripts->entry ? scripts->entry->thread : scripts->vm->lua;
}

static inline void tn_lua_push_registered(lua_State *lua, int which) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, which);
}

// A fixed step's length in a double, so that a second's worth of them comes nearer to 1 than floats would.
static inline double tn_lua_dt(const tn_step *step) {
    return step->dt > 0 && tn_is_fixed(step) ? 1.0 / tn_tick_rate_of(step) : step->dt;
}

// Empties the heap, and makes a machine in it that has what `install` gives it and no file. A failure is reported.
tn_status tn_lua_open(tn_scripts *scripts);

void tn_lua_enter(tn_scripts *scripts, tn_lua_entry *entry, tn_step *step, bool is_host);
void tn_lua_leave(tn_scripts *scripts, tn_lua_entry *entry);

// Does the collector's work that is due. It raises nothing.
void tn_lua_collect(lua_State *lua);

static inline void tn_lua_collect_if_due(const tn_scripts *scripts, lua_State *lua) {
    if (scripts->vm->allowance < 0) tn_lua_collect(lua);
}

// Readies an entry for another call, after one that has succeeded.
static inline void tn_lua_renew_entry(const tn_scripts *scripts, tn_lua_entry *entry) {
    entry->budget = scripts->most_instructions;
    entry->wall_start = entry->processor_start = 0;
    entry->has_epoch = false;
    entry->fault.status = TN_OK;
    tn_lua_collect_if_due(scripts, entry->thread);
}

// A number that stays the same only while no code but one call of Lua can have changed or copied a component.
static inline uint64_t tn_lua_epoch(lua_State *lua) {
    tn_scripts *scripts = tn_lua_scripts(lua);
    scripts->epoch += !scripts->entry->has_epoch;
    scripts->entry->has_epoch = true;
    return scripts->epoch;
}

// For what copies a component's bytes, or has just let the program's code run.
static inline void tn_lua_end_epoch(lua_State *lua) {
    tn_lua_scripts(lua)->epoch++;
}

// The message handler of every call from C.
int tn_lua_error_handler(lua_State *lua);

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
// Raises an error in a sensor. `action` is what it tried, such as "start a sequence".
void tn_lua_check_not_sensing(lua_State *lua, const char *action);
// The same for a change of `state`, which Lua that runs for a presentation world may not make either.
void tn_lua_check_may_write_state(lua_State *lua);

// Replaces a function of the table on top of the stack with one that finds the stock one through tn_lua_call_stock.
void tn_lua_wrap(lua_State *lua, const char *name, lua_CFunction wrapper);
int tn_lua_call_stock(lua_State *lua);

#endif
