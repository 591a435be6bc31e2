// Hashing, copying and writing the scripts' state.
#include "saving.h"

#include "additions.h"
#include "encoding.h"
#include "held.h"
#include "updates.h"

#include "base/hash.h"
#include "script/sequences/sequences.h"
#include "script/vm/budget.h"
#include "script/vm/files.h"
#include "script/vm/paths.h"
#include "script/vm/sequence_record.h"
#include "script/vm/signatures.h"
#include "script/vm/tables.h"

static void put_integer(tn_lua_encoder *encoder, int64_t integer) {
    lua_pushinteger(encoder->lua, integer);
    tn_lua_encode(encoder);
}

static void put_number(tn_lua_encoder *encoder, double number) {
    lua_pushnumber(encoder->lua, number);
    tn_lua_encode(encoder);
}

static void put_nil(tn_lua_encoder *encoder) {
    lua_pushnil(encoder->lua);
    tn_lua_encode(encoder);
}

static void put_part(tn_lua_encoder *encoder, const tn_lua_sequence *sequence, int part) {
    tn_lua_push_part(encoder->lua, sequence, part);
    tn_lua_encode(encoder);
}

static bool is_empty(lua_State *lua, int table) {
    tn_lua_push_contents(lua, table);
    lua_pushnil(lua);
    bool has_key = lua_next(lua, -2);
    lua_pop(lua, has_key ? 3 : 1);
    return !has_key;
}

tn_lua_locals tn_lua_hash_locals(lua_State *lua, const tn_lua_sequence *sequence) {
    tn_lua_encoder hasher = tn_lua_start_encoding(lua, (tn_output){0});
    uint64_t without_texts = 1; // 0 stands for a save that has none
    for (tn_lua_local_cursor at = {0}; tn_lua_push_next_local(lua, sequence, &at); lua_settop(lua, hasher.tables)) {
        // Texts are passed over, so that an edit may give one a local of its own.
        if (lua_type(lua, -1) != LUA_TSTRING)
            without_texts = tn_hash_mix(without_texts, tn_lua_hash_without_texts(lua));
        tn_lua_encode(&hasher);
    }
    lua_pop(lua, 1);
    return (tn_lua_locals){hasher.hash, without_texts};
}

tn_status tn_lua_protect_with_room(tn_scripts *scripts, tn_step *step, lua_CFunction work, void *data) {
    tn_heap_allow_excess(scripts->heap, true);
    tn_status status = tn_lua_protect(scripts, step, work, data);
    tn_heap_allow_excess(scripts->heap, false);
    return status;
}

// ---- One walk, for both the hash and the save ----

// Returns whether there are any.
static bool put_states(tn_lua_encoder *encoder) {
    lua_State *lua = encoder->lua;
    bool is_saving = encoder->output.write;
    bool has_state = false;
    int top = lua_gettop(lua);
    tn_lua_push_registered(lua, TN_LUA_FILES);
    lua_Integer count = tn_lua_push_keys(lua, -1, NULL);
    for (lua_Integer i = 1; i <= count; i++, lua_settop(lua, top + 2)) {
        lua_rawgeti(lua, top + 2, i);
        lua_rawget(lua, top + 1);
        int script = tn_lua_script_of_file(lua, top + 3);
        if (script == TN_LUA_NO_SCRIPT || tn_lua_knowledge(lua)->catalog.scripts.items[script].kind == TN_TEST_SCRIPT)
            continue;
        lua_rawgeti(lua, top + 3, TN_LUA_FILE_LAYER);
        lua_pushliteral(lua, "state");
        if (lua_rawget(lua, -2) != LUA_TTABLE || (!is_saving && is_empty(lua, -1))) continue;
        has_state = true;
        lua_rawgeti(lua, top + 2, i);
        tn_lua_encode(encoder);
        encoder->script = is_saving ? &script : NULL;
        encoder->root = "state";
        tn_lua_encode(encoder);
        encoder->script = NULL;
    }
    tn_lua_encode_order(encoder); // for the top levels
    put_nil(encoder);
    tn_lua_push_registered(lua, TN_LUA_SWITCHED_OFF);
    has_state |= !is_empty(lua, -1);
    tn_lua_encode(encoder);
    if (is_saving) {
        tn_lua_push_overrun_sources(lua);
        tn_lua_encode(encoder);
    }
    bool owes = tn_lua_scripts(lua)->vm->owes_callbacks;
    tn_lua_push_registered(lua, TN_LUA_OWED);
    if (is_saving || owes) tn_lua_encode(encoder);
    has_state |= owes;
    lua_settop(lua, top);
    return has_state;
}

// One that the load will drop has been warned of already.
static void put_arguments(tn_lua_encoder *encoder, const tn_lua_sequence *sequence) {
    lua_State *lua = encoder->lua;
    int top = lua_gettop(lua);
    int script;
    if (sequence->has_journal) {
        tn_lua_push_part(lua, sequence, TN_LUA_BODY_FILE);
        script = tn_lua_renew_key(lua);
        encoder->script = &script;
        encoder->root = lua_pushfstring(lua, "the sequence %s: arguments", tn_lua_push_sequence_name(lua, sequence));
    }
    put_part(encoder, sequence, TN_LUA_ARGUMENTS);
    encoder->script = NULL;
    lua_settop(lua, top);
}

static void put_name(tn_lua_encoder *encoder, const tn_lua_sequence *sequence) {
    lua_State *lua = encoder->lua;
    tn_lua_push_part(lua, sequence, TN_LUA_BODY_NAME);
    if (!encoder->sees_objects && tn_lua_is_path(lua, -1)) {
        lua_pop(lua, 1);
        lua_pushnil(lua);
    }
    tn_lua_encode(encoder);
}

static void put_journal(tn_lua_encoder *encoder, const tn_lua_sequence *sequence) {
    lua_State *lua = encoder->lua;
    put_part(encoder, sequence, TN_LUA_JOURNAL);
    put_integer(encoder, (int64_t)sequence->journal_bytes);
    put_integer(encoder, (int64_t)sequence->wait_signature);
    tn_lua_locals locals = tn_lua_hash_locals(lua, sequence);
    put_integer(encoder, (int64_t)locals.whole);
    put_integer(encoder, (int64_t)locals.without_texts);
    put_integer(encoder, (int64_t)sequence->edition);
    put_integer(encoder, (int64_t)sequence->journal_weight);
    tn_lua_push_held(encoder, sequence);
    tn_lua_encode(encoder);
}

// `added` is NULL for a hash.
static void put_sequence(tn_lua_encoder *encoder, const tn_step *game, const tn_lua_sequence *sequence,
                         tn_lua_additions *added) {
    lua_State *lua = encoder->lua;
    put_integer(encoder, sequence->number);
    put_integer(encoder, (int64_t)sequence->owner.bits);
    put_part(encoder, sequence, TN_LUA_BODY_FILE);
    put_name(encoder, sequence);
    put_integer(encoder, sequence->wait + (tn_lua_is_frozen(sequence) ? TN_LUA_IS_PARKED : 0U));
    put_part(encoder, sequence, TN_LUA_AWAITED);
    if (!encoder->output.write) {
        double now = sequence->is_parked || sequence->wait == TN_LUA_WAITS_CHOICE ? 0 : tn_lua_now(lua, game, sequence);
        put_number(encoder, sequence->wait == TN_LUA_WAITS_MESSAGE ? 0 : sequence->due - now);
        return;
    }
    put_number(encoder, sequence->due);
    put_integer(encoder, sequence->argument_count);
    put_arguments(encoder, sequence);
    put_integer(encoder, sequence->has_journal ? sequence->journal_length : -1);
    if (sequence->has_journal) put_journal(encoder, sequence);
    tn_lua_put_additions(encoder, added);
}

static void put_sequences(tn_lua_encoder *encoder, const tn_step *game, tn_lua_additions *added) {
    lua_State *lua = encoder->lua;
    tn_lua_push_registered(lua, TN_LUA_SEQUENCES);
    lua_Integer count = tn_lua_push_keys(lua, -1, NULL);
    for (lua_Integer i = 1; i <= count; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, -1, i);
        const tn_lua_sequence *sequence = tn_lua_find_sequence(lua, lua_tointeger(lua, -1));
        if (!sequence->is_test && !tn_lua_is_over(game, sequence)) put_sequence(encoder, game, sequence, added);
    }
    lua_pop(lua, 2);
    tn_lua_encode_order(encoder); // again, so that they come after what the top levels made
    put_nil(encoder);
}

// ---- The hash ----

static int hash_state(lua_State *lua) {
    const tn_scripts *scripts = tn_lua_scripts(lua);
    tn_lua_encoder hasher = tn_lua_start_encoding(lua, (tn_output){0});
    hasher.sees_objects = tn_format_has(scripts->game->knowledge->catalog.game.format, TN_FORMAT_HASHES_OBJECTS);
    put_integer(&hasher, scripts->vm->last_sequence);
    bool has_state = put_states(&hasher) || scripts->vm->last_sequence;
    put_sequences(&hasher, tn_reader(scripts->game->runtime, NULL), NULL);
    *(uint64_t *)lua_touserdata(lua, 1) = has_state ? hasher.hash | 1 : 0;
    return 0;
}

static uint64_t hash(void *user) {
    uint64_t result = 0;
    tn_lua_protect_with_room(user, NULL, hash_state, &result);
    return result;
}

// ---- Saves ----

static bool has_state_to_save(lua_State *lua, const tn_step *game) {
    const tn_lua_vm *vm = tn_lua_scripts(lua)->vm;
    // Where time is counted in seconds, how it is rounded depends on how long sequences have stood still.
    if (vm->last_sequence || vm->owes_callbacks || vm->previous.was_asked ||
        (vm->stood_still > 0 && !tn_is_fixed(game)))
        return true;
    const tn_catalog *catalog = &game->knowledge->catalog;
    bool has_state = false;
    for (int script = 0; script < (int)catalog->scripts.count; script++, lua_pop(lua, 2)) {
        tn_lua_push_from_file(lua, script, TN_LUA_FILE_LAYER);
        lua_pushliteral(lua, "state");
        has_state |= lua_rawget(lua, -2) == LUA_TTABLE;
    }
    tn_lua_push_registered(lua, TN_LUA_SWITCHED_OFF);
    return has_state || !is_empty(lua, -1);
}

typedef struct saving {
    tn_output output;
    bool has_failed;
} saving;

static int write_state(lua_State *lua) {
    saving *save = lua_touserdata(lua, 1);
    const tn_lua_vm *vm = tn_lua_scripts(lua)->vm;
    if (!has_state_to_save(lua, tn_lua_step(lua))) return 0;
    tn_lua_encoder encoder = tn_lua_start_encoding(lua, save->output);
    put_integer(&encoder, TN_LUA_SAVE_FORMAT);
    put_integer(&encoder, vm->last_sequence);
    put_number(&encoder, vm->stood_still);
    put_states(&encoder);
    tn_lua_additions added = tn_lua_find_additions(lua);
    tn_lua_put_additions(&encoder, &added);
    put_sequences(&encoder, tn_lua_step(lua), &added);
    if (vm->previous.was_asked) {
        lua_pushboolean(lua, true);
        tn_lua_encode(&encoder);
    }
    save->has_failed = encoder.has_failed;
    return 0;
}

tn_status tn_lua_save(void *user, tn_step *game, tn_output output) {
    tn_scripts *scripts = user;
    saving written = {output, false};
    tn_status status = tn_lua_protect_with_room(scripts, game, write_state, &written);
    if (status || !written.has_failed) return status;
    return tn_fail(&scripts->game->log, TN_OUT_OF_MEMORY, "memory ran out while saving the scripts' state");
}

// ---- Snapshots ----

static tn_status snapshot(void *user, tn_output output) {
    const tn_scripts *scripts = user;
    return tn_heap_write(scripts->heap, output) ? TN_OK : TN_OUT_OF_MEMORY;
}

static tn_status restore(void *user, const void *bytes, size_t size) {
    const tn_scripts *scripts = user;
    if (scripts->entry)
        return tn_fail(&scripts->game->log, TN_WRONG_PLACE, "a snapshot cannot be restored while Lua is running");
    (void)size;
    tn_heap_restore(scripts->heap, bytes);
    return TN_OK;
}

void tn_lua_declare_state(tn_setup *setup, tn_scripts *scripts) {
    tn_add_state(setup, &(tn_state_desc){"scripts", scripts, hash, snapshot, restore, tn_lua_save, tn_lua_load});
}
