// Writing and reading values.
#include "encoding.h"

#include "tables.h"
#include "values.h"

#include "base/hash.h"

#include <math.h>

typedef enum tag {
    NIL_TAG,
    FALSE_TAG,
    TRUE_TAG,
    INTEGER_TAG,
    FLOAT_TAG,
    STRING_TAG,
    HANDLE_TAG,
    TABLE_TAG,
    LOST_TAG
} tag;

enum { LONGEST_PATH = 120 };

// ---- Writing ----

static void put_bytes(tn_lua_encoder *encoder, const void *bytes, size_t size) {
    if (encoder->output.write) {
        encoder->has_failed |= size && !encoder->output.write(encoder->output.user, bytes, size);
    } else {
        encoder->hash = tn_hash_mix(encoder->hash, tn_hash_bytes(bytes, size));
    }
}

// Seven bits to a byte, lowest first.
static void put(tn_lua_encoder *encoder, uint64_t number) {
    if (!encoder->output.write) {
        encoder->hash = tn_hash_mix(encoder->hash, number);
        return;
    }
    uint8_t bytes[10];
    size_t size = 0;
    for (; number >= 0x80; number >>= 7) bytes[size++] = (uint8_t)(number | 0x80);
    bytes[size++] = (uint8_t)number;
    put_bytes(encoder, bytes, size);
}

static void put_string(tn_lua_encoder *encoder, const char *text, size_t length) {
    put(encoder, length);
    put_bytes(encoder, text, length);
}

tn_lua_encoder tn_lua_start_encoding(lua_State *lua, tn_output output) {
    luaL_checkstack(lua, 2 * LUA_MINSTACK, NULL);
    lua_newtable(lua);
    return (tn_lua_encoder){.lua = lua, .output = output, .tables = lua_gettop(lua)};
}

static void put_table(tn_lua_encoder *encoder, int index) {
    lua_State *lua = encoder->lua;
    int top = lua_gettop(lua);
    tn_lua_push_contents(lua, index);
    lua_pushvalue(lua, -1);
    if (lua_rawget(lua, encoder->tables) != LUA_TNIL) {
        put(encoder, (uint64_t)lua_tointeger(lua, -1));
        lua_settop(lua, top);
        return;
    }
    lua_pushvalue(lua, top + 1);
    lua_pushinteger(lua, ++encoder->count);
    lua_rawset(lua, encoder->tables);
    lua_pushvalue(lua, index);
    lua_rawseti(lua, encoder->tables, encoder->count);
    put(encoder, (uint64_t)encoder->count);

    tn_lua_table_kind kind = tn_lua_kind_of(lua, index);
    // A load may change whether a table is shared, so no hash can take that.
    if (kind == TN_LUA_PLAIN && (encoder->script || !encoder->output.write)) kind = TN_LUA_SHARED;
    put(encoder, kind);
    if (kind == TN_LUA_FROZEN) {
        tn_lua_push_shape_name(lua, index);
        put_string(encoder, lua_isnil(lua, -1) ? "" : lua_tostring(lua, -1), lua_rawlen(lua, -1));
    }
    lua_settop(lua, top);
}

static void put_number(tn_lua_encoder *encoder, int index) {
    lua_State *lua = encoder->lua;
    uint64_t bits = UINT64_C(0x7FF8) << 48;
    double number = lua_tonumber(lua, index);
    if (lua_isinteger(lua, index)) {
        bits = (uint64_t)lua_tointeger(lua, index);
    } else if (!isnan(number)) {
        memcpy(&bits, &number, sizeof bits);
    }
    put(encoder, lua_isinteger(lua, index) ? INTEGER_TAG : FLOAT_TAG);
    put(encoder, bits);
}

static void put_value(tn_lua_encoder *encoder, int index) {
    lua_State *lua = encoder->lua;
    switch (lua_type(lua, index)) {
    case LUA_TNIL: put(encoder, NIL_TAG); break;
    case LUA_TBOOLEAN: put(encoder, lua_toboolean(lua, index) ? TRUE_TAG : FALSE_TAG); break;
    case LUA_TNUMBER: put_number(encoder, index); break;
    case LUA_TSTRING:
        put(encoder, STRING_TAG);
        put_string(encoder, lua_tostring(lua, index), lua_rawlen(lua, index));
        break;
    case LUA_TLIGHTUSERDATA: {
        tn_lua_handle handle = tn_lua_to_handle(lua, index);
        const char *shape = handle.view ? tn_lua_view_name(lua, handle.view) : "";
        put(encoder, HANDLE_TAG);
        put(encoder, handle.entity.bits);
        put_string(encoder, shape, strlen(shape));
        break;
    }
    case LUA_TTABLE:
        put(encoder, TABLE_TAG);
        put_table(encoder, index);
        break;
    default: put(encoder, LOST_TAG);
    }
}

// ---- What a save leaves out of `state`. The path of table n is kept at -n. ----

static const char *push_path(const tn_lua_encoder *encoder, int key) {
    lua_State *lua = encoder->lua;
    const char *path =
        lua_rawgeti(lua, encoder->tables, -encoder->written) == LUA_TNIL ? "state" : lua_tostring(lua, -1);
    if (!key || strlen(path) > LONGEST_PATH) return path;
    return lua_pushfstring(lua, lua_type(lua, key) == LUA_TSTRING ? "%s.%s" : "%s[%s]", path,
                           tn_lua_push_text(lua, key, NULL));
}

static void complain(const tn_lua_encoder *encoder, int key, const char *what) {
    if (!encoder->script) return;
    tn_scripts *scripts = tn_lua_scripts(encoder->lua);
    scripts->mistake = (tn_lua_mistake){.is_noted = true, .script = *encoder->script};
    (void)snprintf(scripts->mistake.message, sizeof scripts->mistake.message,
                   "%.300s holds a %s, which the save leaves out; keep only plain data and entities in `state`",
                   push_path(encoder, key), what);
    tn_lua_report(scripts, TN_ERROR, TN_UNSAVED_VALUE);
}

static void put_pairs(tn_lua_encoder *encoder) {
    lua_State *lua = encoder->lua;
    int table = lua_gettop(lua) + 1;
    int keys = table + 2;
    int others = 0;
    lua_rawgeti(lua, encoder->tables, ++encoder->written);
    tn_lua_push_contents(lua, table);
    lua_Integer count = tn_lua_push_keys(lua, -1, &others);
    if (others) complain(encoder, 0, "table, a component or a function as a key");
    if (tn_lua_kind_of(lua, table) == TN_LUA_PLAIN && lua_getmetatable(lua, table)) complain(encoder, 0, "metatable");
    for (lua_Integer i = 1; i <= count; i++) {
        lua_settop(lua, keys);
        lua_rawgeti(lua, keys, i);
        lua_pushvalue(lua, -1);
        int type = lua_rawget(lua, table + 1);
        if (type == LUA_TFUNCTION || type == LUA_TTHREAD) {
            complain(encoder, keys + 1, type == LUA_TTHREAD ? "coroutine" : "function");
            continue;
        }
        lua_Integer known = encoder->count;
        put_value(encoder, keys + 1);
        put_value(encoder, keys + 2);
        if (encoder->count == known || !encoder->script) continue;
        lua_pushstring(lua, push_path(encoder, keys + 1));
        lua_rawseti(lua, encoder->tables, -encoder->count);
    }
    put(encoder, NIL_TAG);
    lua_settop(lua, table - 1);
}

void tn_lua_encode(tn_lua_encoder *encoder) {
    put_value(encoder, lua_gettop(encoder->lua));
    lua_pop(encoder->lua, 1);
    while (encoder->written < encoder->count) put_pairs(encoder);
}

// ---- Reading ----

void tn_lua_refuse_damage(lua_State *lua) {
    tn_scripts *scripts = tn_lua_scripts(lua);
    scripts->error_count++;
    tn_fail(&scripts->game->log, TN_DAMAGED_FILE, "the scripts' part of the save is damaged");
    tn_lua_doom_quietly(lua, TN_DAMAGED_FILE);
}

static uint64_t take(tn_lua_decoder *decoder) {
    uint64_t number = 0;
    for (int shift = 0; shift < 64 && decoder->at != decoder->end; shift += 7) {
        uint8_t byte = *decoder->at++;
        number |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80) return number;
    }
    tn_lua_refuse_damage(decoder->lua);
}

static const char *take_string(tn_lua_decoder *decoder) {
    uint64_t length = take(decoder);
    if (length > (uint64_t)(decoder->end - decoder->at)) tn_lua_refuse_damage(decoder->lua);
    decoder->at += length;
    return lua_pushlstring(decoder->lua, (const char *)decoder->at - length, length);
}

static void take_table(tn_lua_decoder *decoder) {
    lua_State *lua = decoder->lua;
    uint64_t number = take(decoder);
    if (number == 0 || number > (uint64_t)decoder->count + 1) tn_lua_refuse_damage(lua);
    if (number > (uint64_t)decoder->count) {
        int top = lua_gettop(lua);
        uint64_t kind = take(decoder);
        if (kind > TN_LUA_FROZEN) tn_lua_refuse_damage(lua);
        const char *shape = kind == TN_LUA_FROZEN ? take_string(decoder) : "";
        lua_newtable(lua);
        if (kind != TN_LUA_PLAIN) tn_lua_enclose(lua, (tn_lua_table_kind)kind, *shape ? shape : NULL);
        lua_rawseti(lua, decoder->tables, ++decoder->count);
        lua_settop(lua, top);
    }
    lua_rawgeti(lua, decoder->tables, (lua_Integer)number);
}

static void take_handle(tn_lua_decoder *decoder) {
    lua_State *lua = decoder->lua;
    tn_lua_handle handle = {.entity = {take(decoder)}};
    const char *shape = take_string(decoder);
    if (handle.entity.bits >> TN_LUA_ENTITY_BITS) tn_lua_refuse_damage(lua);
    if (*shape) handle.view = tn_lua_view_of(lua, shape);
    lua_pop(lua, 1);
    tn_lua_push_handle(lua, handle);
}

static int take_value(tn_lua_decoder *decoder) {
    lua_State *lua = decoder->lua;
    uint64_t found = take(decoder);
    double number;
    switch (found) {
    case NIL_TAG:
    case LOST_TAG: lua_pushnil(lua); break;
    case FALSE_TAG:
    case TRUE_TAG: lua_pushboolean(lua, found == TRUE_TAG); break;
    case INTEGER_TAG: lua_pushinteger(lua, (lua_Integer)take(decoder)); break;
    case FLOAT_TAG:
        found = take(decoder);
        memcpy(&number, &found, sizeof number);
        lua_pushnumber(lua, number);
        break;
    case STRING_TAG: take_string(decoder); break;
    case HANDLE_TAG: take_handle(decoder); break;
    case TABLE_TAG: take_table(decoder); break;
    default: tn_lua_refuse_damage(lua);
    }
    return lua_type(lua, -1);
}

int tn_lua_decode(tn_lua_decoder *decoder) {
    lua_State *lua = decoder->lua;
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    int type = take_value(decoder);
    for (; decoder->filled < decoder->count; lua_pop(lua, 3)) {
        lua_rawgeti(lua, decoder->tables, ++decoder->filled);
        tn_lua_push_contents(lua, -1);
        while (take_value(decoder) != LUA_TNIL) {
            if (!lua_rawequal(lua, -1, -1)) tn_lua_refuse_damage(lua); // NaN is no key
            take_value(decoder);
            lua_rawset(lua, -3);
        }
    }
    return type;
}
