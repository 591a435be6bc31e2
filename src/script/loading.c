// Loading the scripts' state: a new machine, its files' `state`, their top levels, and then each sequence's replay.
#include "saving.h"

#include "callbacks.h"
#include "encoding.h"
#include "files.h"
#include "journal.h"
#include "tables.h"
#include "values.h"

#include <math.h>

enum { MOST_ARGUMENTS = 100000 };

typedef struct loading {
    tn_lua_decoder in;
    bool drop_missing;
    tn_status status;
} loading;

static int64_t take_integer(tn_lua_decoder *in, int64_t least, int64_t most) {
    tn_lua_decode(in);
    int64_t integer = lua_tointeger(in->lua, -1);
    if (!lua_isinteger(in->lua, -1) || integer < least || integer > most) tn_lua_refuse_damage(in->lua);
    lua_pop(in->lua, 1);
    return integer;
}

static double take_time(tn_lua_decoder *in) {
    if (tn_lua_decode(in) != LUA_TNUMBER || isnan(lua_tonumber(in->lua, -1))) tn_lua_refuse_damage(in->lua);
    double time = lua_tonumber(in->lua, -1);
    lua_pop(in->lua, 1);
    return time;
}

// Pushes it. Returns false for a nil, where that is allowed.
static bool take_typed(tn_lua_decoder *in, int type, bool may_be_nil) {
    int found = tn_lua_decode(in);
    if (found != type && (found != LUA_TNIL || !may_be_nil)) tn_lua_refuse_damage(in->lua);
    return found == type;
}

// ---- Files ----

static void take_states(lua_State *lua, loading *load) {
    const tn_lua_game *game = tn_lua_scripts(lua)->game;
    int top = lua_gettop(lua);
    for (; take_typed(&load->in, LUA_TSTRING, true); lua_settop(lua, top)) {
        take_typed(&load->in, LUA_TTABLE, false);
        int script = tn_lua_script_of_key(game, lua_tostring(lua, top + 1));
        if (script != TN_LUA_NO_SCRIPT) {
            tn_lua_push_from_file(lua, script, TN_LUA_FILE_LAYER);
            lua_pushvalue(lua, top + 2);
            lua_setfield(lua, -2, "state");
            continue;
        }
        tn_lua_push_contents(lua, top + 2);
        if (!tn_lua_push_keys(lua, -1, &(int){0})) continue;
        tn_report(&game->log,
                  (tn_diagnostic){.severity = load->drop_missing ? TN_WARNING : TN_ERROR, .status = TN_NO_PLACE},
                  "the state of the script %s was saved, and this game has no such script", lua_tostring(lua, top + 1));
        if (!load->drop_missing) load->status = TN_NO_PLACE;
    }
    take_typed(&load->in, LUA_TTABLE, false);
    lua_rawseti(lua, LUA_REGISTRYINDEX, TN_LUA_SWITCHED_OFF);
    lua_settop(lua, top);
}

// ---- Sequences ----

static void note_unnamed(lua_State *lua, const tn_lua_sequence *sequence, const char *reason) {
    tn_scripts *scripts = tn_lua_scripts(lua);
    bool has_file = tn_lua_push_part(lua, sequence, TN_LUA_BODY_FILE) == LUA_TSTRING;
    int script = has_file ? tn_lua_script_of_key(scripts->game, lua_tostring(lua, -1)) : TN_LUA_NO_SCRIPT;
    scripts->mistake = (tn_lua_mistake){.is_noted = true, .script = script};
    (void)snprintf(scripts->mistake.message, sizeof scripts->mistake.message, "%s", reason);
}

// False, with the reason noted as a mistake, when it is lost.
static bool bring_back(lua_State *lua, tn_lua_sequence *sequence, uint64_t locals) {
    if (tn_lua_push_part(lua, sequence, TN_LUA_BODY_NAME) == LUA_TNIL) {
        note_unnamed(lua, sequence, "its function had no global name");
    } else if (tn_lua_push_named_body(lua, sequence) == LUA_TNIL) {
        note_unnamed(lua, sequence, "its script has no global function of that name now");
    } else if (!sequence->has_journal) {
        tn_lua_blame_function(lua, -1,
                              sequence->wait == TN_LUA_IS_LOST ? "an earlier load had lost it"
                                                               : "its journal had grown past 1 MiB");
    } else if (tn_lua_replay(lua, sequence)) {
        if (tn_lua_hash_locals(lua, sequence) == locals) return true;
        tn_lua_note_mistake(sequence->thread, "its local variables come out other than they were saved; does it read a "
                                              "global, or a file's local, that play had changed?");
    }
    return false;
}

// The script hears of it in the next tick, when the game is whole again.
static void lose(lua_State *lua, tn_lua_sequence *sequence) {
    tn_scripts *scripts = tn_lua_scripts(lua);
    const char *name = tn_lua_push_part(lua, sequence, TN_LUA_BODY_NAME) == LUA_TSTRING ? lua_tostring(lua, -1) : NULL;
    const char *message =
        lua_pushfstring(lua, "%s%s was dropped by the load, since %s", name ? "the sequence " : "a sequence",
                        name ? name : "", scripts->mistake.message);
    (void)snprintf(scripts->mistake.message, sizeof scripts->mistake.message, "%s", message);
    tn_lua_report(scripts, TN_WARNING, TN_SEQUENCE_LOST);
    sequence->has_journal = sequence->is_replaying = false;
    sequence->wait = TN_LUA_IS_LOST;
    sequence->due = tn_lua_now(lua, tn_lua_step(lua), sequence);
    lua_pushnil(lua);
    tn_lua_set_part(lua, sequence, TN_LUA_AWAITED);
}

void tn_lua_mourn(lua_State *lua, tn_lua_sequence *sequence) {
    int top = lua_gettop(lua);
    int count = sequence->argument_count;
    luaL_checkstack(lua, count + LUA_MINSTACK, NULL);
    tn_lua_push_part(lua, sequence, TN_LUA_ARGUMENTS);
    tn_lua_push_global_of(lua, sequence, "on_sequence_lost");
    tn_lua_push_part(lua, sequence, TN_LUA_BODY_NAME);
    tn_lua_drop_sequence(lua, sequence);
    for (int i = 1; i <= count; i++) lua_rawgeti(lua, top + 1, i);
    if (lua_isfunction(lua, top + 2)) tn_lua_run(lua, tn_lua_step(lua), count + 1, 0);
    lua_settop(lua, top);
}

static void take_part(tn_lua_decoder *in, const tn_lua_sequence *sequence, int part, int type) {
    take_typed(in, type, type == LUA_TSTRING);
    tn_lua_set_part(in->lua, sequence, part);
}

// In the order of put_sequence.
static void take_sequence(lua_State *lua, tn_lua_decoder *in, int64_t number) {
    if (number < 1 || number > tn_lua_scripts(lua)->kept->last_sequence || tn_lua_find_sequence(lua, number))
        tn_lua_refuse_damage(lua);
    tn_entity owner = {(uint64_t)take_integer(in, 0, (INT64_C(1) << TN_LUA_ENTITY_BITS) - 1)};
    tn_lua_sequence *sequence = tn_lua_new_sequence(lua, number, owner);
    take_part(in, sequence, TN_LUA_BODY_FILE, LUA_TSTRING);
    take_part(in, sequence, TN_LUA_BODY_NAME, LUA_TSTRING);
    sequence->wait = (tn_lua_wait)take_integer(in, 0, TN_LUA_IS_LOST);
    tn_lua_decode(in);
    tn_lua_set_part(lua, sequence, TN_LUA_AWAITED);
    sequence->due = take_time(in);
    sequence->argument_count = (int)take_integer(in, 0, MOST_ARGUMENTS);
    take_part(in, sequence, TN_LUA_ARGUMENTS, LUA_TTABLE);
    sequence->journal_length = take_integer(in, -1, TN_LUA_MOST_JOURNAL_BYTES);
    sequence->has_journal = sequence->journal_length >= 0;
    uint64_t locals = 0;
    if (sequence->has_journal) {
        take_part(in, sequence, TN_LUA_JOURNAL, LUA_TTABLE);
        sequence->journal_bytes = (size_t)take_integer(in, 0, TN_LUA_MOST_JOURNAL_BYTES);
        sequence->wait_signature = (uint64_t)take_integer(in, INT64_MIN, INT64_MAX);
        locals = (uint64_t)take_integer(in, INT64_MIN, INT64_MAX);
    }
    sequence->is_stopped = false;
    if (!bring_back(lua, sequence, locals)) lose(lua, sequence);
    tn_lua_schedule(lua, sequence);
}

// ---- The whole ----

static int read_state(lua_State *lua) {
    loading *load = lua_touserdata(lua, 1);
    tn_scripts *scripts = tn_lua_scripts(lua);
    tn_lua_decoder *in = &load->in;
    bool has_part = in->at != in->end;
    lua_newtable(lua);
    in->lua = lua;
    in->tables = lua_gettop(lua);
    tn_lua_rebind_views(lua);
    tn_lua_install_natives(lua);
    scripts->kept->last_time = tn_lua_time(tn_lua_step(lua));
    if (has_part && take_integer(in, 1, INT64_MAX) > TN_LUA_SAVE_FORMAT) {
        load->status = tn_fail(&scripts->game->log, TN_LATER_FORMAT,
                               "the scripts' part of the save is from a later version of Tenet");
    } else if (has_part) {
        scripts->kept->last_sequence = take_integer(in, 0, INT64_MAX / 2);
        scripts->kept->stood_still = take_time(in);
        if (!(scripts->kept->stood_still >= 0 && scripts->kept->stood_still <= scripts->kept->last_time + 1))
            tn_lua_refuse_damage(lua);
        take_states(lua, load);
    }
    if (load->status) return 0;
    if (!tn_lua_run_files(lua)) tn_lua_doom_quietly(lua, TN_SCRIPT_ERROR);
    tn_lua_take_declarations(lua);
    tn_lua_link_callbacks(lua);
    for (; has_part && take_typed(in, LUA_TNUMBER, true); lua_settop(lua, in->tables))
        take_sequence(lua, in, lua_tointeger(lua, -1));
    if (in->at != in->end) tn_lua_refuse_damage(lua);
    return 0;
}

tn_status tn_lua_load(void *user, tn_step *game, const void *bytes, size_t size, bool drop_missing) {
    tn_scripts *scripts = user;
    if (scripts->entry)
        return tn_fail(&scripts->game->log, TN_WRONG_PLACE, "a save cannot be loaded while Lua is running");
    loading load = {.in = {.at = bytes, .end = size ? (const uint8_t *)bytes + size : bytes},
                    .drop_missing = drop_missing};
    tn_status status = tn_lua_open(scripts);
    if (!status) status = tn_lua_protect(scripts, game, read_state, &load);
    return load.status ? load.status : status;
}
