// Writing and reading values.
#include "encoding.h"

#include "linking.h"
#include "tags.h"

#include "base/hash.h"
#include "script/api/parts.h"
#include "script/vm/births.h"
#include "script/vm/budget.h"
#include "script/vm/errors.h"
#include "script/vm/handles.h"
#include "script/vm/paths.h"
#include "script/vm/tables.h"
#include "script/vm/text.h"

#include <math.h>
#include <stdlib.h>

enum { LONGEST_PLACE = 120 };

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
    return (tn_lua_encoder){.lua = lua, .output = output, .sees_objects = output.write, .tables = lua_gettop(lua)};
}

// Whether it is written as its path alone.
static bool is_code(const tn_lua_encoder *encoder, int index) {
    if (!encoder->sees_objects) return false;
    bool has_path = tn_lua_push_path(encoder->lua, index) != LUA_TNIL;
    lua_pop(encoder->lua, 1);
    return has_path && (lua_isfunction(encoder->lua, index) || tn_lua_is_class(encoder->lua, index));
}

static void put_path(tn_lua_encoder *encoder, int index) {
    tn_lua_push_path(encoder->lua, index);
    put_string(encoder, lua_tostring(encoder->lua, -1), (size_t)lua_rawlen(encoder->lua, -1));
    lua_pop(encoder->lua, 1);
}

bool tn_lua_has_written(const tn_lua_encoder *encoder, int table) {
    tn_lua_push_contents(encoder->lua, table);
    bool has_number = lua_rawget(encoder->lua, encoder->tables) != LUA_TNIL;
    lua_pop(encoder->lua, 1);
    return has_number;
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

    if (is_code(encoder, index)) {
        put(encoder, lua_isfunction(lua, index) ? TN_LUA_FUNCTION_KIND : TN_LUA_CLASS_KIND);
        put_path(encoder, index);
        lua_settop(lua, top);
        return;
    }
    tn_lua_table_kind kind = tn_lua_kind_of(lua, index);
    // A load may change whether a table is shared, so no hash can take that.
    if (kind == TN_LUA_PLAIN && !encoder->output.write) kind = TN_LUA_SHARED;
    put(encoder, kind);
    if (tn_lua_has_shape(kind)) {
        tn_lua_push_shape_name(lua, index);
        put_string(encoder, lua_isnil(lua, -1) ? "" : lua_tostring(lua, -1), (size_t)lua_rawlen(lua, -1));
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
    put(encoder, lua_isinteger(lua, index) ? TN_LUA_INTEGER_TAG : TN_LUA_FLOAT_TAG);
    put(encoder, bits);
}

static void put_value(tn_lua_encoder *encoder, int index) {
    lua_State *lua = encoder->lua;
    switch (tn_lua_type_at(lua, index)) {
    case LUA_TNIL: put(encoder, TN_LUA_NIL_TAG); break;
    case LUA_TBOOLEAN: put(encoder, lua_toboolean(lua, index) ? TN_LUA_TRUE_TAG : TN_LUA_FALSE_TAG); break;
    case LUA_TNUMBER: put_number(encoder, index); break;
    case LUA_TSTRING:
        put(encoder, TN_LUA_STRING_TAG);
        put_string(encoder, lua_tostring(lua, index), (size_t)lua_rawlen(lua, index));
        break;
    case LUA_TLIGHTUSERDATA: {
        tn_lua_handle handle = tn_lua_to_handle(lua, index);
        const char *shape = handle.view ? tn_lua_view_name(lua, handle.view) : "";
        put(encoder, TN_LUA_HANDLE_TAG);
        put(encoder, handle.entity.bits);
        put_string(encoder, shape, strlen(shape));
        break;
    }
    case LUA_TTABLE:
        put(encoder, TN_LUA_TABLE_TAG);
        put_table(encoder, index);
        break;
    default:
        put(encoder, is_code(encoder, index) ? TN_LUA_TABLE_TAG : TN_LUA_LOST_TAG);
        if (is_code(encoder, index)) put_table(encoder, index);
    }
}

// ---- What a save leaves out. The place of table n is kept at -n. ----

// With 0 for the key, it is the place of the metatable.
static const char *push_place(const tn_lua_encoder *encoder, int key) {
    lua_State *lua = encoder->lua;
    const char *place =
        lua_rawgeti(lua, encoder->tables, -encoder->written) == LUA_TNIL ? encoder->root : lua_tostring(lua, -1);
    if (strlen(place) > LONGEST_PLACE) return place;
    if (!key) return lua_pushfstring(lua, "getmetatable(%s)", place);
    // Such a key's text could come from a script's own __tostring.
    if (lua_type(lua, key) >= LUA_TTABLE && !tn_lua_is_handle(lua, key))
        return lua_pushfstring(lua, "%s[a %s]", place, luaL_typename(lua, key));
    return lua_pushfstring(lua, lua_type(lua, key) == LUA_TSTRING ? "%s.%s" : "%s[%s]", place,
                           tn_lua_push_text(lua, key, NULL));
}

// It reports the value, which lies at that key or is that key.
static bool is_left_out(const tn_lua_encoder *encoder, int key, int value) {
    lua_State *lua = encoder->lua;
    bool is_function = lua_isfunction(lua, value);
    if (is_function ? is_code(encoder, value) : !lua_isthread(lua, value)) return false;
    if (!encoder->script) return true;
    const char *made = "";
    if (is_function && !lua_iscfunction(lua, value)) {
        lua_Debug about;
        lua_pushvalue(lua, value);
        lua_getinfo(lua, ">S", &about);
        made = lua_pushfstring(lua, " (%s:%d)", about.short_src, about.linedefined);
    }
    tn_scripts *scripts = tn_lua_scripts(lua);
    const char *place = push_place(encoder, key);
    scripts->error = (tn_lua_error){.is_noted = true, .script = *encoder->script};
    (void)snprintf(scripts->error.message, sizeof scripts->error.message,
                   "%.300s holds a %s%s, which the save leaves out; %s", place, is_function ? "function" : "coroutine",
                   made,
                   is_function ? "only a function that a top level has made and named can be saved"
                               : "start a sequence in its place");
    tn_lua_report(scripts, TN_ERROR, TN_UNSAVED_VALUE);
    return true;
}

static void put_placed(tn_lua_encoder *encoder, int key, int value) {
    lua_Integer known = encoder->count;
    put_value(encoder, value);
    if (encoder->count == known || !encoder->script) return;
    lua_pushstring(encoder->lua, push_place(encoder, key));
    lua_rawseti(encoder->lua, encoder->tables, -encoder->count);
}

static void put_object(tn_lua_encoder *encoder, int table) {
    lua_State *lua = encoder->lua;
    if (tn_lua_push_own_metatable(lua, table)) {
        put(encoder, TN_LUA_METATABLE_TAG);
        put_placed(encoder, 0, lua_gettop(lua));
    }
    // Whether data has a path may change with a load, so no hash can take that.
    if (encoder->output.write && tn_lua_push_path(lua, table) != LUA_TNIL && tn_lua_has_behaviour(lua, table)) {
        put(encoder, tn_lua_is_as_defined(lua, table) ? TN_LUA_AS_DEFINED_TAG : TN_LUA_MADE_TAG);
        put_path(encoder, table);
    }
    lua_settop(lua, table);
}

static void put_pairs(tn_lua_encoder *encoder, int table) {
    lua_State *lua = encoder->lua;
    int key = table + 3;
    if (encoder->sees_objects) put_object(encoder, table);
    tn_lua_push_contents(lua, table);
    lua_Integer count = tn_lua_push_keys(lua, -1, encoder->sees_objects ? NULL : &(int){0});
    for (lua_Integer i = 1; i <= count; i++, lua_settop(lua, key - 1)) {
        lua_rawgeti(lua, key - 1, i);
        lua_pushvalue(lua, key);
        lua_rawget(lua, table + 1);
        if (is_left_out(encoder, key, key) || is_left_out(encoder, key, key + 1)) continue;
        put_placed(encoder, key, key);
        put_placed(encoder, key, key + 1);
    }
}

void tn_lua_encode(tn_lua_encoder *encoder) {
    lua_State *lua = encoder->lua;
    int value = lua_gettop(lua);
    put_value(encoder, value);
    for (lua_pop(lua, 1); encoder->written < encoder->count; lua_settop(lua, value - 1)) {
        lua_rawgeti(lua, encoder->tables, ++encoder->written);
        if (!is_code(encoder, value)) put_pairs(encoder, value);
        put(encoder, TN_LUA_NIL_TAG);
    }
}

// ---- The order of keys that are tables ----

typedef struct born {
    uint64_t birth;
    lua_Integer number;
} born;

static int compare_births(const void *first, const void *second) {
    uint64_t one = ((const born *)first)->birth;
    uint64_t other = ((const born *)second)->birth;
    return (one > other) - (one < other);
}

void tn_lua_encode_order(tn_lua_encoder *encoder) {
    lua_State *lua = encoder->lua;
    if (!encoder->output.write) return;
    born *tables = lua_newuserdatauv(lua, (size_t)encoder->count * sizeof *tables, 0);
    size_t count = 0;
    for (lua_Integer number = 1; number <= encoder->count; number++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, encoder->tables, number);
        if (!is_code(encoder, -1) && tn_lua_kind_of(lua, -1) != TN_LUA_LIVE)
            tables[count++] = (born){tn_lua_birth_of(lua, -1), number};
    }
    qsort(tables, count, sizeof *tables, compare_births);
    put(encoder, TN_LUA_ORDER_TAG);
    for (size_t i = 0; i < count; i++) put(encoder, (uint64_t)tables[i].number);
    put(encoder, 0);
    lua_pop(lua, 1);
}

// ---- Reading ----

void tn_lua_refuse_damage(lua_State *lua) {
    tn_scripts *scripts = tn_lua_scripts(lua);
    scripts->error_count++;
    tn_fail(&scripts->game->log, TN_DAMAGED_FILE, "the scripts' part of the save is damaged");
    tn_lua_abort_quietly(lua, TN_DAMAGED_FILE);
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
    return lua_pushlstring(decoder->lua, (const char *)decoder->at - length, (size_t)length);
}

static void take_code(tn_lua_decoder *decoder, int type) {
    lua_State *lua = decoder->lua;
    take_string(decoder);
    lua_pushvalue(lua, -1);
    tn_lua_make_stand_in(lua, type);
    lua_pushvalue(lua, -2);
    tn_lua_add_link(lua, decoder->links, lua_gettop(lua) - 1, false);
}

static void take_table(tn_lua_decoder *decoder) {
    lua_State *lua = decoder->lua;
    uint64_t number = take(decoder);
    if (number == 0 || number > (uint64_t)decoder->count + 1) tn_lua_refuse_damage(lua);
    if (number > (uint64_t)decoder->count) {
        int top = lua_gettop(lua);
        uint64_t kind = take(decoder);
        if (kind > TN_LUA_LOOSE) tn_lua_refuse_damage(lua);
        const char *shape = tn_lua_has_shape(kind) ? take_string(decoder) : "";
        if (kind == TN_LUA_CLASS_KIND || kind == TN_LUA_FUNCTION_KIND) {
            take_code(decoder, kind == TN_LUA_CLASS_KIND ? LUA_TTABLE : LUA_TFUNCTION);
        } else {
            lua_newtable(lua);
            if (kind != TN_LUA_PLAIN) tn_lua_proxy(lua, (tn_lua_table_kind)kind, *shape ? shape : NULL);
            lua_pushvalue(lua, -1);
            tn_lua_add_holder(lua, decoder->links);
        }
        lua_rawseti(lua, decoder->tables, ++decoder->count);
        lua_settop(lua, top);
    }
    lua_rawgeti(lua, decoder->tables, (lua_Integer)number);
    tn_lua_use_link(lua, decoder->links);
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

static int take_value(tn_lua_decoder *decoder, uint64_t found) {
    lua_State *lua = decoder->lua;
    double number;
    switch (found) {
    case TN_LUA_NIL_TAG:
    case TN_LUA_LOST_TAG: lua_pushnil(lua); break;
    case TN_LUA_FALSE_TAG:
    case TN_LUA_TRUE_TAG: lua_pushboolean(lua, found == TN_LUA_TRUE_TAG); break;
    case TN_LUA_INTEGER_TAG: lua_pushinteger(lua, (lua_Integer)take(decoder)); break;
    case TN_LUA_FLOAT_TAG:
        found = take(decoder);
        memcpy(&number, &found, sizeof number);
        lua_pushnumber(lua, number);
        break;
    case TN_LUA_STRING_TAG: take_string(decoder); break;
    case TN_LUA_HANDLE_TAG: take_handle(decoder); break;
    case TN_LUA_TABLE_TAG: take_table(decoder); break;
    default: tn_lua_refuse_damage(lua);
    }
    return lua_type(lua, -1);
}

static void take_pairs(tn_lua_decoder *decoder, int table) {
    lua_State *lua = decoder->lua;
    tn_lua_push_contents(lua, table);
    for (uint64_t found; (found = take(decoder)) != TN_LUA_NIL_TAG; lua_settop(lua, table + 1)) {
        if (!lua_istable(lua, table)) tn_lua_refuse_damage(lua);
        if (found == TN_LUA_MADE_TAG || found == TN_LUA_AS_DEFINED_TAG) {
            take_string(decoder);
            tn_lua_add_link(lua, decoder->links, table, found == TN_LUA_AS_DEFINED_TAG);
        } else if (found == TN_LUA_METATABLE_TAG) {
            int type = take_value(decoder, take(decoder));
            if ((type != LUA_TTABLE && type != LUA_TNIL) || tn_lua_kind_of(lua, table) != TN_LUA_PLAIN ||
                tn_lua_kind_of(lua, -1) >= TN_LUA_FROZEN)
                tn_lua_refuse_damage(lua);
            tn_lua_give_metatable(lua, table);
        } else {
            // A key is nil when the function that it was is gone.
            bool has_key = take_value(decoder, found) != LUA_TNIL;
            if (!lua_rawequal(lua, -1, -1)) tn_lua_refuse_damage(lua); // NaN is no key
            take_value(decoder, take(decoder));
            if (has_key) lua_rawset(lua, table + 1);
        }
    }
}

static void take_order(tn_lua_decoder *decoder) {
    for (uint64_t number; (number = take(decoder)); lua_pop(decoder->lua, 1)) {
        if (number > (uint64_t)decoder->count) tn_lua_refuse_damage(decoder->lua);
        lua_rawgeti(decoder->lua, decoder->tables, (lua_Integer)number);
        tn_lua_renew_birth(decoder->lua, -1);
    }
}

int tn_lua_decode(tn_lua_decoder *decoder) {
    lua_State *lua = decoder->lua;
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    uint64_t found = take(decoder);
    for (; found == TN_LUA_ORDER_TAG; found = take(decoder)) take_order(decoder);
    int type = take_value(decoder, found);
    for (int top = lua_gettop(lua); decoder->filled < decoder->count; lua_settop(lua, top)) {
        lua_rawgeti(lua, decoder->tables, ++decoder->filled);
        take_pairs(decoder, top + 1);
        if (tn_lua_kind_of(lua, top + 1) == TN_LUA_LIVE) tn_lua_adopt_part(lua, top + 1);
    }
    return type;
}
