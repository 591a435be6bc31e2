// Hashing, copying and writing the scripts' state.
#include "saving.h"

#include "encoding.h"
#include "files.h"
#include "tables.h"
#include "values.h"

enum { DEEPEST_COMPARED = 200 };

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

uint64_t tn_lua_hash_locals(lua_State *lua, const tn_lua_sequence *sequence) {
    tn_lua_encoder hasher = tn_lua_start_encoding(lua, (tn_output){0});
    lua_Debug frame;
    if (!lua_checkstack(sequence->thread, 1)) tn_lua_doom(lua, TN_SCRIPT_OVERRAN, TN_LUA_HEAP_IS_FULL);
    for (int level = 0; level < DEEPEST_COMPARED && lua_getstack(sequence->thread, level, &frame); level++) {
        const char *name;
        for (int i = 1; (name = lua_getlocal(sequence->thread, &frame, i)); i++) {
            lua_xmove(sequence->thread, lua, 1);
            // Lua's own names are in brackets. Of those, only a loop's counters hold anything that is still needed.
            if (name[0] != '(' || strcmp(name, "(for state)") == 0) tn_lua_encode(&hasher);
            lua_settop(lua, hasher.tables);
        }
    }
    lua_pop(lua, 1);
    return hasher.hash;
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
        tn_lua_encode(encoder);
        encoder->script = NULL;
    }
    put_nil(encoder);
    tn_lua_push_registered(lua, TN_LUA_SWITCHED_OFF);
    has_state |= !is_empty(lua, -1);
    tn_lua_encode(encoder);
    lua_settop(lua, top);
    return has_state;
}

static void put_sequence(tn_lua_encoder *encoder, const tn_step *game, const tn_lua_sequence *sequence) {
    lua_State *lua = encoder->lua;
    put_integer(encoder, sequence->number);
    put_integer(encoder, (int64_t)sequence->owner.bits);
    put_part(encoder, sequence, TN_LUA_BODY_FILE);
    put_part(encoder, sequence, TN_LUA_BODY_NAME);
    put_integer(encoder, sequence->wait);
    put_part(encoder, sequence, TN_LUA_AWAITED);
    if (!encoder->output.write) {
        put_number(encoder,
                   sequence->wait == TN_LUA_WAITS_MESSAGE ? 0 : sequence->due - tn_lua_now(lua, game, sequence));
        return;
    }
    put_number(encoder, sequence->due);
    put_integer(encoder, sequence->argument_count);
    put_part(encoder, sequence, TN_LUA_ARGUMENTS);
    put_integer(encoder, sequence->has_journal ? sequence->journal_length : -1);
    if (!sequence->has_journal) return;
    put_part(encoder, sequence, TN_LUA_JOURNAL);
    put_integer(encoder, (int64_t)sequence->journal_bytes);
    put_integer(encoder, (int64_t)sequence->wait_signature);
    put_integer(encoder, (int64_t)tn_lua_hash_locals(lua, sequence));
}

static void put_sequences(tn_lua_encoder *encoder, const tn_step *game) {
    lua_State *lua = encoder->lua;
    tn_lua_push_registered(lua, TN_LUA_SEQUENCES);
    lua_Integer count = tn_lua_push_keys(lua, -1, NULL);
    for (lua_Integer i = 1; i <= count; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, -1, i);
        const tn_lua_sequence *sequence = tn_lua_find_sequence(lua, lua_tointeger(lua, -1));
        if (!sequence->is_test && !tn_lua_is_over(game, sequence)) put_sequence(encoder, game, sequence);
    }
    lua_pop(lua, 2);
    put_nil(encoder);
}

// ---- The hash ----

static int hash_state(lua_State *lua) {
    const tn_scripts *scripts = tn_lua_scripts(lua);
    tn_lua_encoder hasher = tn_lua_start_encoding(lua, (tn_output){0});
    put_integer(&hasher, scripts->kept->last_sequence);
    bool has_state = put_states(&hasher) || scripts->kept->last_sequence;
    put_sequences(&hasher, tn_reader(scripts->game->runtime, NULL));
    *(uint64_t *)lua_touserdata(lua, 1) = has_state ? hasher.hash | 1 : 0;
    return 0;
}

static uint64_t hash(void *user) {
    uint64_t result = 0;
    tn_lua_protect(user, NULL, hash_state, &result);
    return result;
}

// ---- Saves ----

static bool has_state_to_save(lua_State *lua, const tn_step *game) {
    const tn_lua_kept *kept = tn_lua_scripts(lua)->kept;
    // Where time is counted in seconds, how it is rounded depends on how long sequences have stood still.
    if (kept->last_sequence || (kept->stood_still > 0 && !tn_is_fixed(game))) return true;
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
    const tn_lua_kept *kept = tn_lua_scripts(lua)->kept;
    if (!has_state_to_save(lua, tn_lua_step(lua))) return 0;
    tn_lua_encoder encoder = tn_lua_start_encoding(lua, save->output);
    put_integer(&encoder, TN_LUA_SAVE_FORMAT);
    put_integer(&encoder, kept->last_sequence);
    put_number(&encoder, kept->stood_still);
    put_states(&encoder);
    put_sequences(&encoder, tn_lua_step(lua));
    save->has_failed = encoder.has_failed;
    return 0;
}

tn_status tn_lua_save(void *user, tn_step *game, tn_output output) {
    tn_scripts *scripts = user;
    saving written = {output, false};
    tn_status status = tn_lua_protect(scripts, game, write_state, &written);
    if (status || !written.has_failed) return status;
    return tn_fail(&scripts->game->log, TN_OUT_OF_MEMORY, "memory ran out while saving the scripts' state");
}

// ---- Snapshots ----

static tn_status snapshot(void *user, tn_output output) {
    const tn_scripts *scripts = user;
    return output.write(output.user, scripts->heap, tn_heap_extent(scripts->heap)) ? TN_OK : TN_OUT_OF_MEMORY;
}

static tn_status restore(void *user, const void *bytes, size_t size) {
    const tn_scripts *scripts = user;
    if (scripts->entry)
        return tn_fail(&scripts->game->log, TN_WRONG_PLACE, "a snapshot cannot be restored while Lua is running");
    memcpy(scripts->heap, bytes, size);
    return TN_OK;
}

void tn_lua_declare_state(tn_setup *setup, tn_scripts *scripts) {
    tn_add_state(setup, &(tn_state_desc){"scripts", scripts, hash, snapshot, restore, tn_lua_save, tn_lua_load});
}
