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
// A function that returns a status has reported any failure to the set-up's log.
#ifndef TENET_SCRIPT_H
#define TENET_SCRIPT_H

#include "input.h"
#include "runtime.h"

// For a tn_bake_desc's `readers`: it runs content/**.lua. Link tenet::lua_reader, which a game that ships a pack does
// not need. The reader is static, and any thread may call this.
TN_API const struct tn_format_reader *tn_lua_reader(void);

// ---- Set-up ----

// The Lua of one game.
typedef struct tn_scripts tn_scripts;

typedef struct tn_scripts_desc {
    tn_output print;           // gets each line that a script prints, in one write; the zero value drops them
    int64_t most_instructions; // in one call; when zero, the manifest's limit or else 10 million
    size_t most_bytes;         // in the heap, which grows as it is used; when zero, the manifest's or else 256 MiB
    tn_allocator allocator;
} tn_scripts_desc;

// The caller frees the result. It is NULL when memory runs out, and tn_add_scripts then fails the set-up. NULL for
// `desc` gives the defaults.
TN_API tn_scripts *tn_scripts_new(const tn_scripts_desc *desc);
// Free the runtime that uses it first. NULL is allowed.
TN_API void tn_scripts_free(tn_scripts *scripts);

// Runs the top level of each script in the set-up's Knowledge, and registers its callbacks, systems and sensors at this
// place in the order. Mistakes, now and in play, go to the set-up's log, and one now fails the set-up. The scripts
// serve one runtime at a time.
//
// To reload, add the scripts of a running game to its new set-up, and give that to tn_reload. Edited files run again in
// their old globals. If the new set-up fails or is freed, the scripts are as they were.
TN_API tn_status tn_add_scripts(tn_setup *setup, tn_scripts *scripts);

// Reports the scripts that do not compile, which a bake only copies. Call it before writing a pack. It passes over any
// other mistake, which may be none in a program that adds shapes, worlds and functions. Any thread may call this.
TN_API tn_status tn_check_scripts(const tn_knowledge *knowledge, tn_log log);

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

// Such as {TN_LUA_NUMBER, .number = 2.5}. It owns neither its text nor its items. Tables nest at most 16 deep.
typedef struct tn_lua_value {
    tn_lua_type type;
    union {
        bool flag;
        int64_t integer;
        double number;
        const char *text;
        tn_entity entity;
        tn_being being;
        tn_concept role; // TN_LUA_CONCEPT
        const struct tn_lua_value *items;
    };
    int count;       // of a table's items
    const char *key; // of an item in a table. Those with none are numbered from 1, and come first.
} tn_lua_value;

// ---- Functions of the program's own ----

// One call of such a function. It lasts until `run` returns.
typedef struct tn_lua_call {
    tn_step *step; // the script's, with its rights. Misuse of it becomes the script's error.
    void *user;
    const tn_lua_value *arguments; // one for each parameter, of its type or nil; good until `run` returns
} tn_lua_call;

typedef struct tn_lua_function_desc {
    const char *name;
    // Such as "who: entity, range: number, role: concept?". The types are flag, integer, number, text, entity (a living
    // one), being, concept, table and any, and a '?' allows nil. There are at most 12, and the arguments are
    // checked before `run` is called.
    const char *parameters;
    const char *package; // if not NULL, only a game that has this package has the function
    void (*run)(tn_lua_call *call);
    void *user;
    const char *reads; // has no effect: `run` may read whatever the system or sensor that calls it may
} tn_lua_function_desc;

// Gives every script a global function, in place of any of Tenet's with that name. Call it before tn_add_scripts, which
// reports what was wrong with it. The descriptor is copied. A save remembers what the function gave a sequence, so
// loading does not call it again.
TN_API tn_status tn_add_lua_function(tn_scripts *scripts, const tn_lua_function_desc *desc);

// In `run`: adds a copy of the value to the function's results. If it cannot, the call fails.
TN_API void tn_lua_return(tn_lua_call *call, tn_lua_value value);
// In `run`: memory, not zeroed, that lasts until it returns. NULL when there is none, and the call then fails.
TN_API void *tn_lua_scratch(tn_lua_call *call, size_t size);
// In `run`: makes the call an error at the script's line, once `run` has returned. The format is printf's.
TN_API void tn_lua_fail(tn_lua_call *call, const char *format, ...) TN_PRINTF(2, 3);

// ---- Calling scripts. `step` is a writer's, a callback's or an exclusive system's. ----

typedef struct tn_call_lua_desc {
    const char *function; // a global function
    const char *script;   // whose: as for `require`, or "behaviours/NAME". With NULL, the first script that has it.
    const tn_lua_value *arguments;
    int count;
    bool sequence;   // start it as a sequence, whose number is the result
    tn_entity owner; // if not none, that sequence ends with it
} tn_call_lua_desc;

// Calls the function with a budget of its own. `result`, which may be NULL, gets its first result, or nil after a
// failure. What that points at is good until the next tn_call_lua, restore, load or reload.
TN_API tn_status tn_call_lua(tn_scripts *scripts, tn_step *step, const tn_call_lua_desc *desc, tn_lua_value *result);

// Runs a line from a console. Lines share their globals, and see those of the game's scripts. With `echo`, the value
// of an expression is printed. It fails if any error was reported meanwhile, even one in a listener.
TN_API tn_status tn_run_lua(tn_scripts *scripts, tn_step *step, const char *code, bool echo);

// ---- What scripts ask of the host ----

typedef enum tn_request_kind {
    TN_NO_REQUEST,
    TN_SAVE_REQUEST,
    TN_LOAD_REQUEST,
    TN_QUIT_REQUEST,
    TN_DELETE_REQUEST,
    TN_HOST_REQUEST, // these three are for online play; see `match_request` in play.h
    TN_JOIN_REQUEST,
    TN_LEAVE_REQUEST
} tn_request_kind;

typedef struct tn_request {
    tn_request_kind kind;
    char name[TN_SAVE_NAME_SIZE];   // of a save: letters, digits, '_' and '-'
    char label[TN_SAVE_LABEL_SIZE]; // for list_saves to show of a save; it may be empty. To host, it is the
                                    // address, and to join, the invite, or empty for the one in the clipboard.
    bool is_handled;                // a script is listening for the event of its failure, so that is no error
    bool spectates;                 // to join
    int players;                    // to host: how many start
    int player;                     // to leave: who does, from 0, or -1 for everyone
} tn_request;

// Takes the oldest request, such as a call of save_game or quit. Ask after each frame, until the kind is
// TN_NO_REQUEST. Answer one that fails with tn_push_failure, and a deletion as a save.
TN_API tn_request tn_next_request(tn_scripts *scripts);

// ---- Gameplay tests ----

// The path of a file in tests/, counting from 0, or NULL after the last. It lasts as long as the Knowledge.
TN_API const char *tn_lua_test_path(const tn_knowledge *knowledge, int index);

// Starts that file as a sequence in the next tick, and ticks until it ends. Give each test a new runtime. The status is
// TN_TEST_FAILED if any error is reported, or if it still waits after `most_ticks`.
TN_API tn_status tn_run_lua_test(tn_scripts *scripts, tn_runtime *runtime, int index, int64_t most_ticks);

#endif
