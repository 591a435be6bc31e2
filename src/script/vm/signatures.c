// Signing calls, and comparing them with those of a save.
#include "signatures.h"

#include "budget.h"
#include "handles.h"
#include "tables.h"

#include "base/hash.h"
#include "knowledge/earlier_names.h"

#include <math.h>

enum { FLAG_BITS = 0x3FF, DEEPEST_SIGNED = 3 };

// Where a signature that has two hashes keeps each.
static const uint64_t whole_bits = UINT64_MAX << 37;
static const uint64_t target_bits = ~(UINT64_MAX << 37) & ~(uint64_t)FLAG_BITS;

typedef struct signing {
    lua_State *lua;
    bool ignores_texts;
    bool has_text; // it has met a string
    // With these, each name that has earlier ones takes a digit of `choice`, which picks one of them or itself.
    int renamed; // TN_LUA_RENAMED on the stack, or 0
    uint64_t choice;
    double choices; // how many there are in all
} signing;

// ---- Values ----

static uint64_t sign_value(signing *signer, int index, int depth);

static uint64_t sign_text(signing *signer, const char *text, size_t length) {
    lua_State *lua = signer->lua;
    if (signer->ignores_texts) return 0;
    if (!signer->renamed) return tn_hash_bytes(text, length);
    int top = lua_gettop(lua);
    uint64_t count = lua_getfield(lua, signer->renamed, text) == LUA_TTABLE ? lua_rawlen(lua, -1) + 1 : 1;
    if (signer->choice % count) {
        lua_rawgeti(lua, -1, (lua_Integer)(signer->choice % count));
        text = lua_tolstring(lua, -1, &length);
    }
    signer->choice /= count;
    signer->choices *= (double)count;
    lua_settop(lua, top);
    return tn_hash_bytes(text, length);
}

// What is in `state` now says nothing of what was there then, so a table that is or may become shared is not opened.
static uint64_t sign_table(signing *signer, int index, int depth) {
    lua_State *lua = signer->lua;
    uint64_t sum = 0;
    if (depth == DEEPEST_SIGNED || tn_lua_kind_of(lua, index) != TN_LUA_PLAIN) return 0;
    index = lua_absindex(lua, index);
    luaL_checkstack(lua, 8, NULL);
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        tn_lua_charge(lua, 1);
        uint64_t key = sign_value(signer, -2, depth + 1);
        sum += tn_hash_mix(key, sign_value(signer, -1, depth + 1));
    }
    return sum;
}

static uint64_t sign_value(signing *signer, int index, int depth) {
    lua_State *lua = signer->lua;
    int type = tn_lua_type_at(lua, index);
    uint64_t bits = 0;
    if (lua_isinteger(lua, index)) {
        bits = (uint64_t)lua_tointeger(lua, index);
    } else if (type == LUA_TNUMBER) {
        double number = lua_tonumber(lua, index);
        if (!isnan(number)) memcpy(&bits, &number, sizeof bits);
    } else if (type == LUA_TSTRING) {
        signer->has_text = true;
        bits = sign_text(signer, lua_tostring(lua, index), (size_t)lua_rawlen(lua, index));
    } else if (type == LUA_TLIGHTUSERDATA) {
        tn_lua_handle handle = tn_lua_to_handle(lua, index);
        const char *view = handle.view ? tn_lua_view_name(lua, handle.view) : NULL;
        bits = handle.entity.bits + (view ? sign_text(signer, view, strlen(view)) : 0);
    } else {
        bits = type == LUA_TTABLE ? sign_table(signer, index, depth) : (uint64_t)lua_toboolean(lua, index);
    }
    return tn_hash_mix((uint64_t)type, bits);
}

uint64_t tn_lua_hash_without_texts(lua_State *lua) {
    return sign_value(&(signing){.lua = lua, .ignores_texts = true}, -1, 0);
}

// ---- Calls ----

// How many of its first arguments say where a call writes, while the rest say what. -1 for one that is no write.
static int target_count(const tn_lua_signed_call *call) {
    static const struct {
        char name[8];
        int count;
    } writers[] = {{"=", 2},     {"write", 2}, {"state", 1}, {"grant", 2},  {"start", 2},
                   {"spawn", 1}, {"emit", 1},  {"post", 1},  {"publish", 1}};
    if (call->kind != TN_LUA_ACTS) return call->kind == TN_LUA_SAYS ? 0 : -1;
    for (size_t i = 0; i < TN_COUNT_OF(writers); i++) {
        if (writers[i].name[0] == call->name[0] && strcmp(writers[i].name, call->name) == 0) return writers[i].count;
    }
    return -1;
}

static uint64_t sign_call(signing *signer, const tn_lua_signed_call *call) {
    int targets = target_count(call);
    uint64_t whole = tn_hash_string(call->name);
    uint64_t target = whole;
    for (int i = 1; i <= call->argument_count; i++) {
        bool is_target = i <= targets || (call->kind == TN_LUA_SAYS && tn_lua_is_handle(signer->lua, i));
        uint64_t value = sign_value(signer, i, 0);
        whole = tn_hash_mix(whole, value);
        if (is_target) target = tn_hash_mix(target, value);
        if (is_target) signer->has_text = false;
    }
    if (targets >= 0) return (whole & whole_bits) | (target & target_bits);
    return (whole & ~(uint64_t)FLAG_BITS) | (call->kind == TN_LUA_READS_STATE ? TN_LUA_IS_STATE_READ : 0);
}

tn_lua_signed_call tn_lua_sign(lua_State *lua, const char *name, tn_lua_call_kind kind) {
    tn_lua_signed_call call = {.name = name, .kind = kind, .argument_count = lua_gettop(lua)};
    call.signature = sign_call(&(signing){.lua = lua}, &call);
    return call;
}

// ---- Earlier names ----

typedef void renaming_visitor(void *user, const tn_catalog *catalog, tn_text name, tn_range was);

static void visit_renamings(const tn_catalog *catalog, renaming_visitor *visit, void *user) {
    for (uint32_t i = 0; i < catalog->beings.count; i++)
        visit(user, catalog, catalog->beings.items[i].name, catalog->beings.items[i].was);
    for (uint32_t i = 0; i < catalog->shapes.count; i++)
        visit(user, catalog, catalog->shapes.items[i].name, catalog->shapes.items[i].was);
    for (uint32_t i = 0; i < catalog->fields.count; i++)
        visit(user, catalog, catalog->fields.items[i].name, catalog->fields.items[i].was);
}

static void list_renaming(void *user, const tn_catalog *catalog, tn_text name, tn_range was) {
    lua_State *lua = user;
    for (uint32_t i = 0; i < was.count; i++) {
        luaL_getsubtable(lua, -1, tn_catalog_text(catalog, name));
        lua_pushstring(lua, tn_earlier_name(catalog, was, i));
        lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
        lua_pop(lua, 1);
    }
}

// Only a load replays, and it has a new machine, so the table is filled once. Its item 1 says that it has been.
static int push_renamed(lua_State *lua) {
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    tn_lua_push_registered(lua, TN_LUA_RENAMED);
    if (!lua_rawlen(lua, -1)) {
        visit_renamings(&tn_lua_knowledge(lua)->catalog, list_renaming, lua);
        lua_pushboolean(lua, true);
        lua_rawseti(lua, -2, 1);
    }
    return lua_gettop(lua);
}

bool tn_lua_is_same_call(lua_State *lua, const tn_lua_sequence *sequence, const tn_lua_signed_call *call,
                         uint64_t saved) {
    uint64_t signature = saved & ~(uint64_t)(TN_LUA_COUNT_BITS | TN_LUA_HAS_FAILED);
    if (signature == call->signature) return true;
    if (!sequence->is_edited || (signature ^ call->signature) & TN_LUA_IS_STATE_READ) return false;
    bool writes = target_count(call) >= 0;
    signing signer = {.lua = lua, .renamed = push_renamed(lua), .choices = 1};
    bool is_same = false;
    // The targets come first, and so have the lowest digits. The budget ends a search that has too many names to try.
    for (uint64_t choice = 0; !is_same && (double)choice < signer.choices; choice++) {
        tn_lua_charge(lua, call->argument_count + 1);
        signer.choice = choice;
        signer.choices = 1;
        uint64_t difference = sign_call(&signer, call) ^ signature;
        is_same = !difference || (writes && (!(difference & whole_bits) || !(difference & target_bits)));
    }
    lua_pop(lua, 1);
    // The first format cannot tell where a call wrote. A text is taken for mended if the saved call gave nothing back.
    return is_same || (sequence->edition == TN_LUA_FIRST_EDITION && writes && signer.has_text && !(saved & FLAG_BITS));
}

static void renew_being(lua_State *lua) {
    if (lua_type(lua, -1) != LUA_TSTRING) return;
    tn_being being = tn_being_once_called(tn_lua_knowledge(lua), lua_tostring(lua, -1));
    if (!being.id) return;
    lua_pop(lua, 1);
    lua_pushstring(lua, tn_being_name(tn_lua_knowledge(lua), being));
}

static bool reads_ref(lua_State *lua, const tn_lua_signed_call *call) {
    if (strcmp(call->name, ".") != 0 || lua_type(lua, 2) != LUA_TSTRING) return false;
    tn_shape shape = {tn_lua_scripts(lua)->vm->view_shapes[tn_lua_to_handle(lua, 1).view]};
    const tn_field_record *field = tn_field_once_called(tn_lua_knowledge(lua), shape, lua_tostring(lua, 2));
    return field && field->type == TN_REF;
}

void tn_lua_renew_result(lua_State *lua, const tn_lua_signed_call *call) {
    if (strcmp(call->name, "being") == 0 || reads_ref(lua, call)) renew_being(lua);
    if (strcmp(call->name, "beings") != 0 || !lua_istable(lua, -1)) return;
    for (lua_Integer i = (lua_Integer)lua_rawlen(lua, -1); i >= 1; i--) {
        lua_rawgeti(lua, -1, i);
        renew_being(lua);
        lua_rawseti(lua, -2, i);
    }
}

// ---- Editions ----

uint64_t tn_lua_hash_source(const tn_catalog *catalog, uint32_t script) {
    tn_range source = catalog->scripts.items[script].source;
    return tn_hash_bytes(catalog->data.items + source.first, source.count);
}

static void hash_renaming(void *sum, const tn_catalog *catalog, tn_text name, tn_range was) {
    if (was.count) *(uint64_t *)sum += tn_hash_mix(tn_hash_string(tn_catalog_text(catalog, name)), was.count);
}

void tn_lua_work_out_editions(const tn_catalog *catalog, uint64_t *editions) {
    uint64_t renamings = 0;
    visit_renamings(catalog, hash_renaming, &renamings);
    for (uint32_t i = 0; i < catalog->scripts.count; i++) {
        const tn_script_record *script = &catalog->scripts.items[i];
        if (script->kind != TN_TEST_SCRIPT) editions[script->package] += tn_lua_hash_source(catalog, i);
    }
    // From the last, since a package reaches only earlier ones, which then still hold their own sums.
    for (uint32_t package = catalog->packages.count; package--;) {
        tn_range reaches = catalog->packages.items[package].reaches;
        for (uint32_t i = 0; i < reaches.count; i++)
            editions[package] += editions[catalog->indexes.items[reaches.first + i]];
        editions[package] = tn_hash_mix(editions[package], renamings) | (TN_LUA_MIXED_EDITION + 1);
    }
}
