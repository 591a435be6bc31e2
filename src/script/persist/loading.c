// Loading the scripts' state: a new machine, its files' `state`, their top levels, and then each sequence's replay.
#include "additions.h"
#include "encoding.h"
#include "held.h"
#include "linking.h"
#include "reloading.h"
#include "saving.h"
#include "updates.h"

#include "script/api/callbacks.h"
#include "script/api/natives.h"
#include "script/sequences/copies.h"
#include "script/sequences/sequences.h"
#include "script/vm/budget.h"
#include "script/vm/errors.h"
#include "script/vm/files.h"
#include "script/vm/handles.h"
#include "script/vm/journal.h"
#include "script/vm/paths.h"
#include "script/vm/sequence_record.h"
#include "script/vm/tables.h"

#include <math.h>

enum { MOST_ARGUMENTS = 100000 };

typedef struct loading {
    tn_lua_decoder in;
    int64_t format;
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

static bool holds_anything(lua_State *lua, int index) {
    if (!lua_istable(lua, index)) return false;
    tn_lua_push_contents(lua, index);
    lua_pushnil(lua);
    bool has_key = lua_next(lua, -2);
    lua_pop(lua, has_key ? 3 : 1);
    return has_key;
}

static void take_states(lua_State *lua, loading *load) {
    const tn_lua_game *game = tn_lua_scripts(lua)->game;
    int top = lua_gettop(lua);
    for (; take_typed(&load->in, LUA_TSTRING, true); lua_settop(lua, top)) {
        take_typed(&load->in, LUA_TTABLE, false);
        int script = tn_lua_script_of_key(game, lua_tostring(lua, top + 1));
        if (script != TN_LUA_NO_SCRIPT) {
            tn_lua_push_from_file(lua, script, TN_LUA_FILE_LAYER);
            // Two scripts may have become one, which has room for one table.
            lua_getfield(lua, top + 3, "state");
            bool takes_it = !holds_anything(lua, -1);
            lua_pushvalue(lua, top + 2);
            if (takes_it) lua_setfield(lua, top + 3, "state");
            if (takes_it) continue;
        }
        if (!holds_anything(lua, top + 2)) continue;
        tn_report(&game->log,
                  (tn_diagnostic){.severity = load->drop_missing ? TN_WARNING : TN_ERROR, .status = TN_NO_PLACE},
                  "the state of the script %s was saved, and %s", lua_tostring(lua, top + 1),
                  script == TN_LUA_NO_SCRIPT ? "this game has no such script; " TN_LUA_HOW_TO_RENAME
                                             : "so was that of another, which is now the same script");
        if (!load->drop_missing) load->status = TN_NO_PLACE;
    }
    take_typed(&load->in, LUA_TTABLE, false);
    for (int i = 0; i < 2; i++) {
        if (load->format == 1) lua_newtable(lua);
        if (load->format > 1) take_typed(&load->in, LUA_TTABLE, false);
    }
    tn_lua_take_owed(lua);
    tn_lua_take_switched_off(lua);
    lua_settop(lua, top);
}

// ---- Sequences ----

static void note_unnamed(lua_State *lua, const tn_lua_sequence *sequence, const char *reason) {
    tn_scripts *scripts = tn_lua_scripts(lua);
    bool has_file = tn_lua_push_part(lua, sequence, TN_LUA_BODY_FILE) == LUA_TSTRING;
    int script = has_file ? tn_lua_script_of_key(scripts->game, lua_tostring(lua, -1)) : TN_LUA_NO_SCRIPT;
    scripts->error = (tn_lua_error){.is_noted = true, .script = script};
    (void)snprintf(scripts->error.message, sizeof scripts->error.message, "%s", reason);
}

typedef struct saved_locals {
    tn_lua_locals hashes;
    int held; // on the stack; see held.h
} saved_locals;

// Whether it comes to the wait that was saved, with the same locals. `copies` has its objects as they were saved.
static bool replay_once(lua_State *lua, int links, tn_lua_sequence *sequence, saved_locals saved, int copies) {
    tn_lua_locals locals = saved.hashes;
    sequence->replayed = 0;
    tn_lua_scripts(lua)->error.is_noted = false;
    bool has_come = tn_lua_replay(lua, sequence);
    tn_lua_put_objects_back(lua, copies);
    if (!has_come) return false;
    tn_lua_match_held(lua, sequence, saved.held);
    tn_lua_link_remade(lua, links, sequence);
    tn_lua_locals found = tn_lua_hash_locals(lua, sequence);
    if (found.whole == locals.whole) return true;
    if (sequence->is_edited && locals.without_texts && found.without_texts == locals.without_texts) return true;
    tn_lua_note_error(sequence->thread,
                      lua_pushfstring(lua,
                                      "its local variables come out other than they were saved; %sdoes it read a "
                                      "global, a file's local or an object's field that play had changed?",
                                      sequence->is_edited ? "did an edit add or change one, or " : ""));
    return false;
}

// Its arguments as they began suit a sequence that alone changes them. As they were saved, they may suit another.
static bool replay(lua_State *lua, int links, tn_lua_sequence *sequence, saved_locals locals) {
    tn_lua_copy_objects(lua, sequence);
    int copies = lua_gettop(lua);
    tn_lua_push_part(lua, sequence, TN_LUA_JOURNAL);
    if (lua_rawgeti(lua, -1, TN_LUA_FIRST_COPIES) == LUA_TTABLE && tn_lua_kind_of(lua, -1) == TN_LUA_PLAIN) {
        tn_lua_put_objects_back(lua, copies + 2);
        if (replay_once(lua, links, sequence, locals, copies)) return true;
    }
    return replay_once(lua, links, sequence, locals, copies);
}

// False, with the reason noted as an error, when it is lost.
static bool bring_back(lua_State *lua, int links, tn_lua_sequence *sequence, saved_locals locals) {
    if (tn_lua_push_part(lua, sequence, TN_LUA_BODY_NAME) == LUA_TNIL) {
        note_unnamed(lua, sequence, "its function had no name");
    } else if (tn_lua_push_named_body(lua, sequence) == LUA_TNIL) {
        note_unnamed(lua, sequence, "its script has no function of that name now");
    } else if (!sequence->has_journal) {
        tn_lua_blame_function(
            lua, -1, sequence->wait == TN_LUA_IS_LOST ? "an earlier load had lost it" : TN_LUA_JOURNAL_IS_TOO_LONG);
    } else {
        return replay(lua, links, sequence, locals);
    }
    return false;
}

// The script hears of it in the next tick, when the game is whole again.
static void lose(lua_State *lua, tn_lua_sequence *sequence) {
    tn_scripts *scripts = tn_lua_scripts(lua);
    const char *name = tn_lua_push_sequence_name(lua, sequence);
    const char *message =
        lua_pushfstring(lua, "%s%s was dropped by the load, since %s", name ? "the sequence " : "a sequence",
                        name ? name : "", scripts->error.message);
    (void)snprintf(scripts->error.message, sizeof scripts->error.message, "%s", message);
    tn_lua_report(scripts, TN_WARNING, TN_SEQUENCE_LOST);
    tn_lua_drop_journal(lua, sequence);
    sequence->is_replaying = false;
    sequence->wait = TN_LUA_IS_LOST;
    sequence->due = tn_lua_now(lua, tn_lua_step(lua), sequence);
    sequence->is_parked = false;
    lua_pushnil(lua);
    tn_lua_set_part(lua, sequence, TN_LUA_AWAITED);
}

static void take_part(tn_lua_decoder *in, const tn_lua_sequence *sequence, int part, int type) {
    take_typed(in, type, type == LUA_TSTRING);
    tn_lua_set_part(in->lua, sequence, part);
}

// It pushes the list of held tables.
static saved_locals take_journal(lua_State *lua, loading *load, tn_lua_sequence *sequence) {
    tn_lua_decoder *in = &load->in;
    take_part(in, sequence, TN_LUA_JOURNAL, LUA_TTABLE);
    sequence->journal_bytes = (size_t)take_integer(in, 0, TN_LUA_MOST_JOURNAL_BYTES);
    sequence->wait_signature = (uint64_t)take_integer(in, INT64_MIN, INT64_MAX);
    tn_lua_locals locals = {.whole = (uint64_t)take_integer(in, INT64_MIN, INT64_MAX)};
    sequence->journal_weight = 2 * sequence->journal_bytes;
    if (load->format > 1) {
        locals.without_texts = (uint64_t)take_integer(in, INT64_MIN, INT64_MAX);
        sequence->edition = (uint64_t)take_integer(in, INT64_MIN, INT64_MAX);
        sequence->journal_weight = (size_t)take_integer(in, 0, INT32_MAX);
        take_typed(in, LUA_TTABLE, false);
    } else {
        lua_newtable(lua);
    }
    tn_lua_scripts(lua)->vm->journals_weight += sequence->journal_weight;
    return (saved_locals){locals, lua_gettop(lua)};
}

// What it records from now on is of this game, so an edited one is of no single edition.
static void compare_editions(const tn_lua_game *game, tn_lua_sequence *sequence, int script) {
    if (script == TN_LUA_NO_SCRIPT) return;
    sequence->is_edited = sequence->edition != game->editions[game->knowledge->catalog.scripts.items[script].package];
    if (sequence->is_edited && sequence->edition != TN_LUA_FIRST_EDITION) sequence->edition = TN_LUA_MIXED_EDITION;
}

// In the order of put_sequence.
static void take_sequence(lua_State *lua, loading *load, int64_t number) {
    tn_lua_decoder *in = &load->in;
    if (number < 1 || number > tn_lua_scripts(lua)->vm->last_sequence || tn_lua_find_sequence(lua, number))
        tn_lua_refuse_damage(lua);
    tn_entity owner = {(uint64_t)take_integer(in, 0, (INT64_C(1) << TN_LUA_ENTITY_BITS) - 1)};
    tn_lua_sequence *sequence = tn_lua_new_sequence(lua, number, owner);
    take_typed(in, LUA_TSTRING, true);
    int script = tn_lua_renew_key(lua);
    tn_lua_set_part(lua, sequence, TN_LUA_BODY_FILE);
    take_part(in, sequence, TN_LUA_BODY_NAME, LUA_TSTRING);
    int64_t wait = take_integer(in, 0, TN_LUA_IS_PARKED + TN_LUA_IS_LOST);
    if (wait > TN_LUA_WAITS_CHOICE && wait < TN_LUA_IS_PARKED) tn_lua_refuse_damage(lua);
    sequence->wait = (tn_lua_wait)(wait % TN_LUA_IS_PARKED);
    sequence->is_parked = wait >= TN_LUA_IS_PARKED;
    tn_lua_decode(in);
    tn_lua_set_part(lua, sequence, TN_LUA_AWAITED);
    sequence->due = take_time(in);
    sequence->argument_count = (int)take_integer(in, 0, MOST_ARGUMENTS);
    take_part(in, sequence, TN_LUA_ARGUMENTS, LUA_TTABLE);
    sequence->journal_length = take_integer(in, -1, TN_LUA_MOST_JOURNAL_BYTES);
    sequence->has_journal = sequence->journal_length >= 0;
    saved_locals locals = sequence->has_journal ? take_journal(lua, load, sequence) : (saved_locals){0};
    compare_editions(tn_lua_scripts(lua)->game, sequence, script);
    sequence->is_stopped = false;
    tn_lua_link(lua, in->links, TN_WARNING);
    if (load->format > 1) tn_lua_take_additions(in);
    if (!bring_back(lua, in->links, sequence, locals)) lose(lua, sequence);
    if (!sequence->is_parked) tn_lua_schedule(lua, sequence);
}

// A replay can also reach an object through a global or a file's local, and must not change it a second time.
static void take_sequences(lua_State *lua, loading *load) {
    tn_lua_decoder *in = &load->in;
    int copies = lua_gettop(lua) + 1;
    if (!take_typed(in, LUA_TNUMBER, true)) return;
    lua_newtable(lua);
    for (lua_Integer number = 1; number <= in->count; number++) {
        lua_rawgeti(lua, in->tables, number);
        tn_lua_use_link(lua, in->links);
        lua_rawseti(lua, -2, number);
    }
    tn_lua_copy_objects_among(lua);
    lua_insert(lua, copies);
    do {
        take_sequence(lua, load, lua_tointeger(lua, -1));
        lua_settop(lua, copies);
    } while (take_typed(in, LUA_TNUMBER, true));
    tn_lua_put_objects_back(lua, copies);
}

// ---- The whole ----

static int read_state(lua_State *lua) {
    loading *load = lua_touserdata(lua, 1);
    tn_scripts *scripts = tn_lua_scripts(lua);
    tn_lua_decoder *in = &load->in;
    bool has_part = in->at != in->end;
    tn_lua_push_links(lua);
    in->links = lua_gettop(lua);
    lua_newtable(lua);
    in->lua = lua;
    in->tables = lua_gettop(lua);
    tn_lua_rebind_views(lua);
    tn_lua_install_natives(lua);
    scripts->vm->last_time = tn_lua_time(tn_lua_step(lua));
    load->format = has_part ? take_integer(in, 1, INT64_MAX) : TN_LUA_SAVE_FORMAT;
    if (load->format > TN_LUA_SAVE_FORMAT) {
        load->status = tn_fail(&scripts->game->log, TN_LATER_FORMAT,
                               "the scripts' part of the save is from a later version of Tenet");
    } else if (has_part) {
        scripts->vm->last_sequence = take_integer(in, 0, INT64_MAX / 2);
        scripts->vm->stood_still = take_time(in);
        if (!(scripts->vm->stood_still >= 0 && scripts->vm->stood_still <= scripts->vm->last_time + 1))
            tn_lua_refuse_damage(lua);
        take_states(lua, load);
    }
    if (load->status) return 0;
    if (!tn_lua_run_files(lua)) tn_lua_abort_quietly(lua, TN_SCRIPT_ERROR);
    tn_lua_give_paths(lua);
    if (!tn_lua_link(lua, in->links, load->drop_missing ? TN_WARNING : TN_ERROR) && !load->drop_missing) {
        load->status = TN_NO_PLACE;
        return 0;
    }
    tn_lua_take_declarations(lua);
    tn_lua_link_callbacks(lua);
    tn_lua_owe_for_packages(lua);
    if (has_part && load->format > 1) tn_lua_take_additions(in);
    if (has_part) take_sequences(lua, load);
    if (in->at != in->end) scripts->vm->previous.was_asked = take_typed(in, LUA_TBOOLEAN, false);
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
    if (!status) status = tn_lua_protect_with_room(scripts, game, read_state, &load);
    return load.status ? load.status : status;
}
