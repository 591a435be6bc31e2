// Lua: a game's scripts, behaviours and sequences. Link tenet::script. No Lua header is needed, and no Lua error ever
// passes through the program's code.
//
//     tn_scripts *scripts = tn_scripts_new(&(tn_scripts_desc){.print = tn_output_to(stdout)});
//     tn_add_scripts(setup, scripts);
//     tn_runtime *runtime = tn_runtime_new(setup);
//     ...
//     tn_runtime_free(runtime);
//     tn_scripts_free(scripts);
//
// Call everything here on the thread that ticks. So too tn_hash, for a runtime that has scripts, since it runs Lua.
#ifndef TENET_SCRIPT_H
#define TENET_SCRIPT_H

#include "runtime.h"

// For a tn_bake_desc's `readers`: it runs content/**.lua. Link tenet::lua_reader, which a game that ships a pack does
// not need. The reader is static, and any thread may call this.
TN_API const struct tn_format_reader *tn_lua_reader(void);

// ---- Set-up ----

// The Lua of one game.
typedef struct tn_scripts tn_scripts;

typedef struct tn_scripts_desc {
    tn_output print;           // gets each line that a script prints, in one write; the zero value drops them
    int64_t most_instructions; // in one call; 10 million when zero
    size_t most_bytes;         // in the heap; 256 MiB when zero
    tn_allocator allocator;
} tn_scripts_desc;

// NULL when memory runs out, and tn_add_scripts then fails the set-up. NULL for `desc` gives the defaults.
TN_API tn_scripts *tn_scripts_new(const tn_scripts_desc *desc);
// Free the runtime that uses it first. NULL is allowed.
TN_API void tn_scripts_free(tn_scripts *scripts);

// Runs the top level of each script in the set-up's Knowledge, and registers its callbacks, systems and sensors at this
// place in the order. Mistakes, now and in play, go to the set-up's log.
//
// To reload, add the scripts of a running game to its new set-up, and give that to tn_reload. Edited files run again in
// their old globals. If the new set-up fails or is freed, the scripts are as they were.
TN_API tn_status tn_add_scripts(tn_setup *setup, tn_scripts *scripts);

// ---- Values ----

typedef enum tn_lua_type {
    TN_LUA_NIL,
    TN_LUA_FLAG,
    TN_LUA_INTEGER,
    TN_LUA_NUMBER,
    TN_LUA_TEXT,
    TN_LUA_ENTITY,  // none is nil to a script
    TN_LUA_BEING,   // its name, to a script
    TN_LUA_CONCEPT, // the same
    TN_LUA_TABLE
} tn_lua_type;

// Such as {TN_LUA_NUMBER, .number = 2.5}.
typedef struct tn_lua_value {
    tn_lua_type type;
    union {
        bool flag;
        int64_t integer;
        double number;
        const char *text;
        tn_entity entity;
        tn_being being;
        tn_concept role;
        const struct tn_lua_value *items;
    };
    int count;       // of a table's items
    const char *key; // of an item in a table. Those with none are numbered from 1, and come first.
} tn_lua_value;

// ---- Functions of the program's own ----

typedef struct tn_lua_call {
    tn_step *step; // the script's, with its rights. Misuse of it becomes the script's error.
    void *user;
    const tn_lua_value *arguments; // one for each parameter, of its type or nil; good until `run` returns
} tn_lua_call;

typedef struct tn_lua_function_desc {
    const char *name;
    // Such as "who: entity, range: number, role: concept?". The types are flag, integer, number, text, entity (a living
    // one), being, concept, table and any, and a '?' allows nil. Arguments are checked before `run` is called.
    const char *parameters;
    const char *package; // if not NULL, only a game that has this package has the function
    void (*run)(tn_lua_call *call);
    void *user;
} tn_lua_function_desc;

// Gives every script a global function. Call it before tn_add_scripts, which reports what was wrong with it. The
// descriptor is copied. A save remembers what the function gave a sequence, so loading does not call it again.
TN_API tn_status tn_add_lua_function(tn_scripts *scripts, const tn_lua_function_desc *desc);

// In `run`: adds a copy of the value to the function's results.
TN_API void tn_lua_return(tn_lua_call *call, tn_lua_value value);
// In `run`: memory that lasts until it returns. NULL when there is none, and the call then fails.
TN_API void *tn_lua_scratch(tn_lua_call *call, size_t size);
// In `run`: makes the call an error at the script's line, once `run` has returned. The format is printf's.
TN_API void tn_lua_fail(tn_lua_call *call, const char *format, ...) TN_PRINTF(2, 3);

// ---- Calling scripts. `step` is a writer's, a callback's or an exclusive system's. ----

typedef struct tn_lua_call_desc {
    const char *function; // a global function
    const char *script;   // whose: as for `require`, or "behaviours/NAME". With NULL, the first script that has it.
    const tn_lua_value *arguments;
    int count;
    bool sequence;   // start it as a sequence, whose number is the result
    tn_entity owner; // if not none, that sequence ends with it
} tn_lua_call_desc;

// An error in the script is reported, and gives a status. `result` may be NULL. It is good until the next of these.
TN_API tn_status tn_call_lua(tn_scripts *scripts, tn_step *step, const tn_lua_call_desc *desc, tn_lua_value *result);

// Runs a line from a console. Lines share their globals, and see those of the game's scripts. With `echo`, the value
// of an expression is printed.
TN_API tn_status tn_run_lua(tn_scripts *scripts, tn_step *step, const char *code, bool echo);

// ---- What scripts ask of the host ----

typedef enum tn_request_kind { TN_NO_REQUEST, TN_SAVE_REQUEST, TN_LOAD_REQUEST, TN_QUIT_REQUEST } tn_request_kind;

typedef struct tn_request {
    tn_request_kind kind;
    char name[64]; // of a save: letters, digits, '_' and '-'
} tn_request;

// Takes the oldest call of save_game, load_game or quit. Ask after each frame, until there is none.
TN_API tn_request tn_next_request(tn_scripts *scripts);

// ---- Gameplay tests ----

// The path of a file in tests/, counting from 0, or NULL after the last. It lasts as long as the Knowledge.
TN_API const char *tn_lua_test_path(const tn_knowledge *knowledge, int index);

// Starts that file as a sequence in the first tick of a new runtime, and ticks until it ends. The test fails if any
// error is reported, or if it still waits after `most_ticks`.
TN_API tn_status tn_run_lua_test(tn_scripts *scripts, tn_runtime *runtime, int index, int64_t most_ticks);

#endif
