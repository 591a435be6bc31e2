// The life of a sequence: starting, running from wait to wait, and ending.
#include "sequences.h"

#include "copies.h"

#include "script/api/api.h"
#include "script/vm/budget.h"
#include "script/vm/errors.h"
#include "script/vm/files.h"
#include "script/vm/handles.h"
#include "script/vm/journal.h"
#include "script/vm/paths.h"
#include "script/vm/sequence_record.h"
#include "script/vm/tables.h"

// ---- Ending ----

void tn_lua_drop_sequence(lua_State *lua, tn_lua_sequence *sequence) {
    tn_scripts *scripts = tn_lua_scripts(lua);
    sequence->is_stopped = true;
    if (sequence->is_running) return;
    scripts->testing.has_ended |= sequence->is_test;
    tn_lua_forget_waiter(lua, sequence);
    tn_lua_forget_owner(lua, sequence);
    tn_lua_drop_journal(lua, sequence);
    scripts->vm->sequence_count--;
    tn_lua_push_registered(lua, TN_LUA_SEQUENCES);
    lua_pushnil(lua);
    lua_rawseti(lua, -2, sequence->number);
    lua_pop(lua, 1);
}

bool tn_lua_is_over(const tn_step *step, const tn_lua_sequence *sequence) {
    return sequence->is_stopped || (sequence->owner.bits && !tn_alive(step, sequence->owner));
}

// ---- Names ----

// Of several globals that hold the function, the first by name. With none, it goes by its path.
static void name_body(lua_State *lua, tn_lua_sequence *sequence, int body) {
    const tn_lua_game *game = tn_lua_scripts(lua)->game;
    int top = lua_gettop(lua);
    lua_Debug about;
    lua_pushvalue(lua, body);
    lua_getinfo(lua, ">S", &about);
    int script = tn_lua_script_of_source(game, about.source);
    const char *name = NULL;
    bool is_of_game =
        script != TN_LUA_NO_SCRIPT && game->knowledge->catalog.scripts.items[script].kind != TN_TEST_SCRIPT;
    if (is_of_game) {
        sequence->edition = game->editions[game->knowledge->catalog.scripts.items[script].package];
        lua_pushstring(lua, game->keys[script]);
        tn_lua_set_part(lua, sequence, TN_LUA_BODY_FILE);
        tn_lua_push_from_file(lua, script, TN_LUA_FILE_GLOBALS);
        for (lua_pushnil(lua); lua_next(lua, top + 1); lua_pop(lua, 1)) {
            if (!lua_rawequal(lua, -1, body) || lua_type(lua, -2) != LUA_TSTRING) continue;
            if (!name || strcmp(lua_tostring(lua, -2), name) < 0) name = lua_tostring(lua, -2);
        }
    }
    lua_pushstring(lua, name);
    if (is_of_game && !name) tn_lua_push_path(lua, body);
    sequence->has_journal = !lua_isnil(lua, -1);
    tn_lua_set_part(lua, sequence, TN_LUA_BODY_NAME);
    lua_settop(lua, top);
}

int tn_lua_push_global_of(lua_State *lua, const tn_lua_sequence *sequence, const char *name) {
    int top = lua_gettop(lua);
    tn_lua_push_registered(lua, TN_LUA_FILES);
    tn_lua_push_part(lua, sequence, TN_LUA_BODY_FILE);
    if (lua_rawget(lua, -2) == LUA_TTABLE) {
        lua_rawgeti(lua, -1, TN_LUA_FILE_GLOBALS);
        lua_pushstring(lua, name);
        if (lua_rawget(lua, -2) != LUA_TFUNCTION) lua_pushnil(lua);
    }
    lua_replace(lua, top + 1);
    lua_settop(lua, top + 1);
    return lua_type(lua, -1);
}

int tn_lua_push_named_body(lua_State *lua, const tn_lua_sequence *sequence) {
    tn_lua_push_part(lua, sequence, TN_LUA_BODY_NAME);
    int name = lua_gettop(lua);
    int type = tn_lua_is_path(lua, name) ? tn_lua_follow_path(lua, name)
                                         : tn_lua_push_global_of(lua, sequence, lua_tostring(lua, name));
    if (type != LUA_TFUNCTION) lua_pushnil(lua);
    lua_replace(lua, name);
    lua_settop(lua, name);
    return lua_type(lua, name);
}

const char *tn_lua_push_sequence_name(lua_State *lua, const tn_lua_sequence *sequence) {
    tn_lua_push_part(lua, sequence, TN_LUA_BODY_NAME);
    if (tn_lua_is_path(lua, -1)) {
        tn_lua_spell_path(lua, -1);
        lua_remove(lua, -2);
    }
    return lua_tostring(lua, -1);
}

// The author hears now of what a player's save would lose.
static void warn_if_unsavable(lua_State *lua, tn_lua_sequence *sequence) {
    tn_scripts *scripts = tn_lua_scripts(lua);
    if (sequence->has_journal || sequence->has_warned || scripts->testing.is_on) return;
    sequence->has_warned = true;
    int top = lua_gettop(lua);
    if (tn_lua_push_part(lua, sequence, TN_LUA_BODY_FILE) != LUA_TNIL) {
        tn_lua_push_part(lua, sequence, TN_LUA_BODY);
        if (!tn_lua_push_sequence_name(lua, sequence)) {
            tn_lua_blame_function(lua, -2,
                                  "a save will lose this sequence, since its function has no name; "
                                  "define it at the top level, and give it what it needs as arguments");
        } else {
            tn_lua_blame_function(lua, -2,
                                  "a save will lose the sequence %s, since " TN_LUA_JOURNAL_IS_TOO_LONG
                                  "; end each round with again() in place of a loop",
                                  lua_tostring(lua, -1));
        }
        tn_lua_report(scripts, TN_WARNING, TN_SEQUENCE_LOST);
    }
    lua_settop(lua, top);
}

// ---- The bound on all journals ----

static size_t most_weight(const tn_scripts *scripts) {
    return scripts->most_bytes / 4;
}

// The heaviest go first, so that a crowd of endless loops costs no quest its place in a save. It frees an eighth of
// the room at least, so that it is seldom needed.
static int lighten_journals(lua_State *lua) {
    const tn_scripts *scripts = tn_lua_scripts(lua);
    const tn_step *step = tn_lua_step(lua);
    size_t goal = most_weight(scripts) - most_weight(scripts) / 8;
    tn_lua_push_registered(lua, TN_LUA_SEQUENCES);
    lua_Integer count = tn_lua_push_keys(lua, -1, NULL);
    for (size_t heavy = SIZE_MAX; heavy && scripts->vm->journals_weight > goal;) {
        size_t heaviest = 0;
        for (lua_Integer i = count; i >= 1 && scripts->vm->journals_weight > goal; i--, lua_pop(lua, 1)) {
            lua_rawgeti(lua, -1, i);
            tn_lua_sequence *sequence = tn_lua_find_sequence(lua, lua_tointeger(lua, -1));
            bool is_over = tn_lua_is_over(step, sequence);
            if (is_over || sequence->journal_weight >= heavy) {
                tn_lua_drop_journal(lua, sequence);
                if (!is_over && !sequence->is_running) warn_if_unsavable(lua, sequence);
            }
            if (sequence->journal_weight > heaviest) heaviest = sequence->journal_weight;
        }
        heavy = heaviest - heaviest / 4;
    }
    return 0;
}

// ---- Running ----

// Pops a function and its arguments onto a new thread.
static void make_thread(lua_State *lua, tn_lua_sequence *sequence, int argument_count) {
    lua_pushvalue(lua, -argument_count - 1);
    tn_lua_set_part(lua, sequence, TN_LUA_BODY);
    sequence->thread = lua_newthread(lua);
    tn_lua_set_part(lua, sequence, TN_LUA_THREAD);
    *(uintptr_t *)lua_getextraspace(sequence->thread) |= TN_LUA_SEQUENCE_MARK;
    if (!lua_checkstack(sequence->thread, argument_count + LUA_MINSTACK))
        tn_lua_abort(lua, TN_SCRIPT_OVERRAN, TN_LUA_HEAP_IS_FULL);
    lua_xmove(lua, sequence->thread, argument_count + 1);
}

static void prepare(lua_State *lua, tn_lua_sequence *sequence, int argument_count) {
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    int body = lua_gettop(lua) - argument_count;
    tn_lua_drop_journal(lua, sequence);
    name_body(lua, sequence, body);
    lua_createtable(lua, argument_count, 0);
    for (int i = 1; i <= argument_count; i++) {
        lua_pushvalue(lua, body + i);
        lua_rawseti(lua, -2, i);
    }
    tn_lua_set_part(lua, sequence, TN_LUA_ARGUMENTS);
    lua_newtable(lua);
    tn_lua_set_part(lua, sequence, TN_LUA_JOURNAL);
    sequence->argument_count = argument_count;
    sequence->journal_length = 0;
    sequence->journal_bytes = 0;
    if (sequence->has_journal) tn_lua_keep_first_copies(lua, sequence);
    make_thread(lua, sequence, argument_count);
    sequence->is_stopped = false;
}

// Returns Lua's outcome. `count` is that of the values given, and then of those that it yielded.
static int resume(lua_State *lua, tn_lua_sequence *sequence, tn_lua_entry *entry, int *count, bool is_spent) {
    tn_scripts *scripts = tn_lua_scripts(lua);
    tn_lua_enter(scripts, entry, scripts->entry->step, false);
    entry->thread = sequence->thread;
    entry->sequence = sequence;
    if (is_spent) entry->budget = -1;
    tn_lua_start_counting(sequence->thread);
    sequence->is_running = true;
    int outcome = lua_resume(sequence->thread, lua, *count, count);
    sequence->is_running = false;
    tn_lua_leave(scripts, entry);
    return outcome;
}

// `again` takes the newest function of its name, so that a reload reaches an endless sequence.
static void start_again(lua_State *lua, tn_lua_sequence *sequence, int argument_count) {
    luaL_checkstack(lua, argument_count + LUA_MINSTACK, NULL);
    if (tn_lua_push_named_body(lua, sequence) == LUA_TNIL) {
        lua_pop(lua, 1);
        tn_lua_push_part(lua, sequence, TN_LUA_BODY);
    }
    lua_xmove(sequence->thread, lua, argument_count);
    prepare(lua, sequence, argument_count);
}

static tn_status advance(lua_State *lua, tn_lua_sequence *sequence, int count) {
    tn_scripts *scripts = tn_lua_scripts(lua);
    int64_t most = scripts->most_instructions;
    tn_lua_entry entry;
    int outcome = resume(lua, sequence, &entry, &count, false);
    for (int64_t spent = 0;
         outcome == LUA_YIELD && sequence->wait == TN_LUA_STARTS_AGAIN && !tn_lua_is_over(entry.step, sequence);) {
        spent += most - entry.budget + TN_LUA_COUNT_PERIOD;
        start_again(lua, sequence, count);
        outcome = resume(lua, sequence, &entry, &count, spent > most);
    }
    tn_status status = TN_OK;
    if (outcome != LUA_OK && outcome != LUA_YIELD) {
        // One that could not even begin, as when sequences start each other without end, has no line to show.
        if (!lua_getstack(sequence->thread, 0, &(lua_Debug){0})) {
            tn_lua_push_part(lua, sequence, TN_LUA_BODY);
            tn_lua_blame_function(lua, -1, "%s",
                                  outcome == LUA_ERRMEM ? TN_LUA_HEAP_IS_FULL : tn_lua_error_text(sequence->thread));
            lua_pop(lua, 1);
        }
        status = tn_lua_report_failure(sequence->thread, &entry, outcome);
    }
    if (outcome == LUA_YIELD && !tn_lua_is_over(entry.step, sequence)) {
        tn_lua_schedule(lua, sequence);
        warn_if_unsavable(lua, sequence);
        if (scripts->vm->journals_weight > most_weight(scripts))
            tn_lua_protect(scripts, entry.step, lighten_journals, NULL);
    } else {
        tn_lua_drop_sequence(lua, sequence);
    }
    return status;
}

tn_status tn_lua_begin_sequence(lua_State *lua, tn_lua_sequence *sequence, int argument_count) {
    prepare(lua, sequence, argument_count);
    return advance(lua, sequence, argument_count);
}

void tn_lua_wake(lua_State *lua, tn_lua_sequence *sequence, int result_count) {
    lua_pushnil(lua);
    tn_lua_set_part(lua, sequence, TN_LUA_AWAITED);
    tn_lua_record(lua, sequence, sequence->wait_signature, result_count);
    lua_xmove(lua, sequence->thread, result_count);
    advance(lua, sequence, result_count);
}

bool tn_lua_replay(lua_State *lua, tn_lua_sequence *sequence) {
    int count = sequence->argument_count;
    luaL_checkstack(lua, count + LUA_MINSTACK, NULL);
    tn_lua_push_named_body(lua, sequence);
    tn_lua_push_part(lua, sequence, TN_LUA_ARGUMENTS);
    for (int i = 1; i <= count; i++) lua_rawgeti(lua, -i, i);
    lua_remove(lua, -count - 1);
    make_thread(lua, sequence, count);
    sequence->is_replaying = true;
    tn_lua_entry entry;
    int outcome = resume(lua, sequence, &entry, &count, false);
    if (outcome == LUA_YIELD) return true;
    // That is no fault of the sequence, so the whole load fails.
    if (outcome == LUA_ERRMEM) tn_lua_pass_abort(lua, outcome);
    if (outcome != LUA_OK) tn_lua_note_error(sequence->thread, tn_lua_error_text(sequence->thread));
    tn_lua_push_part(lua, sequence, TN_LUA_BODY);
    tn_lua_blame_function(lua, -1, "it ends before it comes to the wait that was saved");
    lua_pop(lua, 1);
    return false;
}

// ---- start and stop ----

// The arguments are the owner or nil, the function, and its own.
static int start_sequence(lua_State *lua) {
    const tn_step *step = tn_lua_step(lua);
    if (tn_world_index_of(step) != 0) tn_lua_raise(lua, "only Lua that runs for the main world can start a sequence");
    tn_lua_vm *vm = tn_lua_scripts(lua)->vm;
    int64_t number = ++vm->last_sequence;
    tn_entity owner = tn_lua_to_entity(lua, 1);
    if (!owner.bits || tn_is_readable(step, owner)) {
        tn_lua_sequence *sequence = tn_lua_new_sequence(lua, number, owner);
        tn_lua_note_owner(lua, sequence);
        // The callback that started a runaway is switched off too, or it would start another in every tick.
        tn_status status = tn_lua_begin_sequence(lua, sequence, lua_gettop(lua) - 2);
        if (status == TN_SCRIPT_OVERRAN) tn_lua_abort_quietly(lua, status);
    }
    lua_pushinteger(lua, number);
    return 1;
}

static int start_owned(lua_State *lua) {
    tn_lua_check_not_sensing(lua, "start a sequence");
    if (!lua_isfunction(lua, 2))
        tn_lua_raise(lua, "start takes a function and then its arguments, as in start(patrol, 3), not a %s",
                     luaL_typename(lua, 2));
    for (int i = 3; i <= lua_gettop(lua); i++) tn_lua_share(lua, i);
    return tn_lua_journal(lua, "start", start_sequence, TN_LUA_ACTS);
}

static int start(lua_State *lua) {
    lua_pushnil(lua);
    lua_insert(lua, 1);
    return start_owned(lua);
}

static int start_method(lua_State *lua) {
    tn_lua_self(lua);
    return start_owned(lua);
}

static int stop(lua_State *lua) {
    tn_lua_check_not_sensing(lua, "stop a sequence");
    tn_lua_check_may_write_state(lua);
    tn_lua_sequence *sequence = tn_lua_find_sequence(lua, luaL_checkinteger(lua, 1));
    if (sequence && !sequence->is_test) tn_lua_drop_sequence(lua, sequence);
    return 0;
}

void tn_lua_add_sequence_api(lua_State *lua) {
    static const luaL_Reg functions[] = {{"stop", stop}, {NULL, NULL}};
    tn_lua_add_journalled(lua, functions);
    lua_pushcfunction(lua, start);
    lua_setfield(lua, -2, "start");
    tn_lua_add_waits(lua);
    tn_lua_add_menus(lua);
    tn_lua_push_registered(lua, TN_LUA_MEMBERS);
    lua_pushcfunction(lua, start_method);
    lua_setfield(lua, -2, "start");
    lua_pop(lua, 1);
}
