// The life of a sequence: starting, running from wait to wait, and ending.
#include "sequences.h"

#include "files.h"
#include "journal.h"
#include "tables.h"
#include "values.h"

// ---- Records ----

static int push_sequence(lua_State *lua, int64_t number) {
    tn_lua_push_registered(lua, TN_LUA_SEQUENCES);
    int type = lua_rawgeti(lua, -1, number);
    lua_remove(lua, -2);
    return type;
}

int tn_lua_push_part(lua_State *lua, const tn_lua_sequence *sequence, int part) {
    push_sequence(lua, sequence->number);
    int type = lua_getiuservalue(lua, -1, part);
    lua_remove(lua, -2);
    return type;
}

void tn_lua_set_part(lua_State *lua, const tn_lua_sequence *sequence, int part) {
    push_sequence(lua, sequence->number);
    lua_insert(lua, -2);
    lua_setiuservalue(lua, -2, part);
    lua_pop(lua, 1);
}

tn_lua_sequence *tn_lua_find_sequence(lua_State *lua, int64_t number) {
    push_sequence(lua, number);
    tn_lua_sequence *sequence = lua_touserdata(lua, -1);
    lua_pop(lua, 1);
    return sequence;
}

tn_lua_sequence *tn_lua_new_sequence(lua_State *lua, int64_t number, tn_entity owner) {
    tn_lua_push_registered(lua, TN_LUA_SEQUENCES);
    tn_lua_sequence *sequence = lua_newuserdatauv(lua, sizeof *sequence, TN_LUA_PART_COUNT);
    // Until it has begun it counts as stopped, in case memory runs out first.
    *sequence = (tn_lua_sequence){.number = number, .owner = owner, .is_stopped = true};
    lua_rawseti(lua, -2, number);
    lua_pop(lua, 1);
    tn_lua_scripts(lua)->kept->sequence_count++;
    return sequence;
}

void tn_lua_drop_sequence(lua_State *lua, tn_lua_sequence *sequence) {
    tn_scripts *scripts = tn_lua_scripts(lua);
    sequence->is_stopped = true;
    if (sequence->is_running) return;
    scripts->testing.has_ended |= sequence->is_test;
    tn_lua_forget_waiter(lua, sequence);
    scripts->kept->sequence_count--;
    tn_lua_push_registered(lua, TN_LUA_SEQUENCES);
    lua_pushnil(lua);
    lua_rawseti(lua, -2, sequence->number);
    lua_pop(lua, 1);
}

bool tn_lua_is_over(const tn_step *step, const tn_lua_sequence *sequence) {
    return sequence->is_stopped || (sequence->owner.bits && !tn_alive(step, sequence->owner));
}

bool tn_lua_is_sequence_thread(lua_State *lua) {
    return *(uintptr_t *)lua_getextraspace(lua) & TN_LUA_SEQUENCE_MARK;
}

// ---- Names ----

// Of several globals that hold the function, the first by name.
static void name_body(lua_State *lua, tn_lua_sequence *sequence, int body) {
    const tn_lua_game *game = tn_lua_scripts(lua)->game;
    int top = lua_gettop(lua);
    lua_Debug about;
    lua_pushvalue(lua, body);
    lua_getinfo(lua, ">S", &about);
    int script = tn_lua_script_of_source(game, about.source);
    const char *name = NULL;
    if (script != TN_LUA_NO_SCRIPT && game->knowledge->catalog.scripts.items[script].kind != TN_TEST_SCRIPT) {
        lua_pushstring(lua, game->keys[script]);
        tn_lua_set_part(lua, sequence, TN_LUA_BODY_FILE);
        tn_lua_push_from_file(lua, script, TN_LUA_FILE_GLOBALS);
        for (lua_pushnil(lua); lua_next(lua, top + 1); lua_pop(lua, 1)) {
            if (!lua_rawequal(lua, -1, body) || lua_type(lua, -2) != LUA_TSTRING) continue;
            if (!name || strcmp(lua_tostring(lua, -2), name) < 0) name = lua_tostring(lua, -2);
        }
    }
    lua_pushstring(lua, name);
    tn_lua_set_part(lua, sequence, TN_LUA_BODY_NAME);
    lua_settop(lua, top);
    sequence->has_journal = name != NULL;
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
    int type = tn_lua_push_global_of(lua, sequence, lua_tostring(lua, -1));
    lua_remove(lua, -2);
    return type;
}

// The author hears now of what a player's save would lose.
static void warn_if_unsavable(lua_State *lua, tn_lua_sequence *sequence) {
    tn_scripts *scripts = tn_lua_scripts(lua);
    if (sequence->has_journal || sequence->has_warned || scripts->testing.is_on) return;
    sequence->has_warned = true;
    int top = lua_gettop(lua);
    if (tn_lua_push_part(lua, sequence, TN_LUA_BODY_FILE) != LUA_TNIL) {
        tn_lua_push_part(lua, sequence, TN_LUA_BODY);
        if (tn_lua_push_part(lua, sequence, TN_LUA_BODY_NAME) == LUA_TNIL) {
            tn_lua_blame_function(lua, -2,
                                  "a save will lose this sequence, since its function has no global name; "
                                  "define it at the top level, without `local`");
        } else {
            tn_lua_blame_function(lua, -2,
                                  "a save will lose the sequence %s, since its journal has grown past 1 MiB; "
                                  "end each round with again() in place of a loop",
                                  lua_tostring(lua, -1));
        }
        tn_lua_report(scripts, TN_WARNING, TN_SEQUENCE_LOST);
    }
    lua_settop(lua, top);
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
        tn_lua_doom(lua, TN_SCRIPT_OVERRAN, TN_LUA_HEAP_IS_FULL);
    lua_xmove(lua, sequence->thread, argument_count + 1);
}

static void prepare(lua_State *lua, tn_lua_sequence *sequence, int argument_count) {
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    int body = lua_gettop(lua) - argument_count;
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
    int64_t most = scripts->desc.most_instructions;
    tn_lua_entry entry;
    int outcome = resume(lua, sequence, &entry, &count, false);
    for (int64_t spent = 0;
         outcome == LUA_YIELD && sequence->wait == TN_LUA_STARTS_AGAIN && !tn_lua_is_over(entry.step, sequence);) {
        spent += most - entry.budget + TN_LUA_HOOK_PERIOD;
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
    if (outcome == LUA_ERRMEM) tn_lua_pass_doom(lua, outcome);
    if (outcome != LUA_OK) tn_lua_note_mistake(sequence->thread, tn_lua_error_text(sequence->thread));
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
    tn_lua_kept *kept = tn_lua_scripts(lua)->kept;
    int64_t number = ++kept->last_sequence;
    tn_entity owner = tn_lua_to_entity(lua, 1);
    if (!owner.bits || tn_is_readable(step, owner)) {
        tn_lua_sequence *sequence = tn_lua_new_sequence(lua, number, owner);
        // The callback that started a runaway is switched off too, or it would start another in every tick.
        tn_status status = tn_lua_begin_sequence(lua, sequence, lua_gettop(lua) - 2);
        if (status == TN_SCRIPT_OVERRAN) tn_lua_doom_quietly(lua, status);
    }
    lua_pushinteger(lua, number);
    return 1;
}

int tn_lua_start_owned(lua_State *lua) {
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
    return tn_lua_start_owned(lua);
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
}
