// Field values, from Lua to the store. Tables are read raw, so no script runs while a pointer into the store is held.
#include "tables.h"
#include "values.h"

#include "base/utf8.h"

#include <math.h>

typedef struct target {
    lua_State *lua;
    const tn_knowledge *knowledge;
    tn_shape shape;
    const tn_field_record *field;
} target;

static _Noreturn void refuse(target to, int index, const char *wanted) {
    lua_State *lua = to.lua;
    int type = lua_type(lua, index);
    const char *given = tn_lua_to_entity(lua, index).bits ? "an entity" : NULL;
    if (type == LUA_TSTRING) given = lua_pushfstring(lua, "'%s'", lua_tostring(lua, index));
    if (type == LUA_TNUMBER || type == LUA_TBOOLEAN || type == LUA_TNIL) given = tn_lua_push_text(lua, index, NULL);
    if (!given) given = type == LUA_TTABLE ? "this table" : lua_pushfstring(lua, "a %s", lua_typename(lua, type));
    tn_lua_raise(lua, "%s.%s takes %s, not %.100s", tn_shape_name(to.knowledge, to.shape),
                 tn_catalog_text(&to.knowledge->catalog, to.field->name), wanted, given);
}

static float number_from(target to, int index) {
    double number = lua_type(to.lua, index) == LUA_TNUMBER ? lua_tonumber(to.lua, index) : NAN;
    if (!(fabs(number) < 0x1.ffffffp127)) refuse(to, index, "a finite number");
    return (float)number;
}

static int64_t integer_from(target to, int index) {
    int is_whole;
    lua_Integer integer = lua_tointegerx(to.lua, index, &is_whole);
    if (!is_whole || lua_type(to.lua, index) != LUA_TNUMBER) refuse(to, index, "an integer");
    if (to.field->size == sizeof(int32_t) && (integer < INT32_MIN || integer > INT32_MAX))
        refuse(to, index, "an integer of 32 bits");
    return integer;
}

static const char *text_from(target to, int index, const char *wanted) {
    size_t length = 0;
    const char *text = lua_type(to.lua, index) == LUA_TSTRING ? lua_tolstring(to.lua, index, &length) : NULL;
    if (!text) refuse(to, index, wanted);
    tn_lua_charge(to.lua, (double)length / 16);
    for (const char *at = text; at < text + length;) {
        uint32_t character = tn_utf8_next(&at, text + length);
        if (character == 0 || character == TN_NOT_UTF8) refuse(to, index, "UTF-8 text with no zero byte");
    }
    return text;
}

static int32_t word_from(target to, int index) {
    const char *text = text_from(to, index, "one of its words");
    const tn_catalog *catalog = &to.knowledge->catalog;
    int32_t count = (int32_t)to.field->words.count;
    for (int32_t i = 0; i < count; i++) {
        if (strcmp(tn_word_in(catalog, to.field, i), text) == 0) return i;
    }
    index = lua_absindex(to.lua, index);
    lua_pushliteral(to.lua, "");
    for (int32_t i = 0; i < count; i++) {
        lua_pushfstring(to.lua, i ? " | %s" : "%s", tn_word_in(catalog, to.field, i));
        lua_concat(to.lua, 2);
    }
    refuse(to, index, lua_tostring(to.lua, -1));
}

static bool is_none(target to, int index) {
    bool may_be_none = to.field->flags & TN_FIELD_OPTIONAL || !(to.field->flags & TN_FIELD_REQUIRED);
    bool is_word = lua_type(to.lua, index) == LUA_TSTRING && strcmp(lua_tostring(to.lua, index), "none") == 0;
    return may_be_none && (is_word || lua_isnil(to.lua, index));
}

static tn_being being_from(target to, int index) {
    if (is_none(to, index)) return (tn_being){0};
    tn_being being = tn_lua_check_being(to.lua, text_from(to, index, "the name of a being"));
    if (!to.field->role.id || tn_claims(to.knowledge, being, to.field->role)) return being;
    const tn_catalog *catalog = &to.knowledge->catalog;
    const char *role = tn_catalog_text(catalog, catalog->concepts.items[to.field->role.id].name);
    index = lua_absindex(to.lua, index);
    refuse(to, index, lua_pushfstring(to.lua, "a being that claims %s", role));
}

static tn_asset asset_from(target to, int index) {
    if (is_none(to, index)) return (tn_asset){0};
    const char *path = text_from(to, index, "the path of an asset");
    const tn_catalog *catalog = &to.knowledge->catalog;
    for (uint32_t id = 1; id < catalog->assets.count; id++) {
        if (strcmp(tn_catalog_text(catalog, catalog->assets.items[id].path), path) == 0) return (tn_asset){id};
    }
    refuse(to, index, "an asset that content names");
}

// ---- Tables ----

// Pushes the contents, and returns how many keys they have.
static lua_Integer open_table(target to, int index, const char *wanted) {
    if (!lua_istable(to.lua, index)) refuse(to, index, wanted);
    luaL_checkstack(to.lua, 12, NULL);
    tn_lua_push_contents(to.lua, index);
    lua_Integer count = 0;
    for (lua_pushnil(to.lua); lua_next(to.lua, -2); lua_pop(to.lua, 1)) count++;
    tn_lua_charge(to.lua, (double)count);
    return count;
}

static tn_value vector_from(target to, int index) {
    static const char wanted[][24] = {"a table of 2 numbers", "a table of 3 numbers", "a table of 4 numbers"};
    uint32_t count = tn_axis_count(to.field);
    if (open_table(to, index, wanted[count - 2]) != count) refuse(to, index, wanted[count - 2]);
    tn_value value = {.axes = {0}};
    for (uint32_t i = 0; i < count; i++, lua_pop(to.lua, 1)) {
        if (lua_rawgeti(to.lua, -1, i + 1) == LUA_TNIL) {
            lua_pop(to.lua, 1);
            lua_pushlstring(to.lua, &"xyzw"[i], 1);
            lua_rawget(to.lua, -2);
        }
        value.axes[i] = number_from(to, -1);
    }
    lua_pop(to.lua, 1);
    return value;
}

static void *push_zeroed(lua_State *lua, size_t size) {
    tn_lua_charge(lua, (double)size / 16);
    return memset(lua_newuserdatauv(lua, size, 0), 0, size);
}

static void assign_items(target to, int index, void *at) {
    lua_State *lua = to.lua;
    const tn_field_record *item = &to.knowledge->catalog.fields.items[to.field->item];
    lua_Integer count = open_table(to, index, "a list");
    if ((lua_Unsigned)count != lua_rawlen(lua, -1)) refuse(to, index, "a list with no gaps and no named keys");
    if (to.field->type == TN_BOUNDED && count > to.field->capacity)
        refuse(to, index, lua_pushfstring(lua, "at most %d items", (int)to.field->capacity));
    char *items = push_zeroed(lua, (size_t)count * item->size);
    for (lua_Integer i = 0; i < count; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, -2, i + 1);
        tn_lua_assign_field(lua, lua_gettop(lua), to.shape, item, items + (size_t)i * item->size);
    }
    if (to.field->type == TN_LIST) {
        tn_list list = tn_make_list(tn_lua_step(lua), items, item->size, (int)count);
        tn_lua_check_fault(lua);
        tn_write_value(to.field, at, (tn_value){.list = list});
    } else {
        memset(at, 0, to.field->size);
        memcpy(at, &(int32_t){(int32_t)count}, sizeof(int32_t));
        memcpy((char *)at + tn_bounded_items_offset(&to.knowledge->catalog, to.field), items,
               (size_t)count * item->size);
    }
    lua_pop(lua, 2);
}

void tn_lua_assign_field(lua_State *lua, int index, tn_shape shape, const tn_field_record *field, void *at) {
    target to = {lua, tn_lua_scripts(lua)->game->knowledge, shape, field};
    tn_value value = {.axes = {0}};
    switch ((tn_field_type)field->type) {
    case TN_NUMBER: value.number = number_from(to, index); break;
    case TN_INTEGER: value.integer = integer_from(to, index); break;
    case TN_FLAG:
        if (!lua_isboolean(lua, index)) refuse(to, index, "true or false");
        value.flag = lua_toboolean(lua, index);
        break;
    case TN_TEXT:
        value.text = tn_make_text(tn_lua_step(lua), text_from(to, index, "text"));
        tn_lua_check_fault(lua);
        break;
    case TN_VECTOR: value = vector_from(to, index); break;
    case TN_WORD: value.word = word_from(to, index); break;
    case TN_REF: value.being = being_from(to, index); break;
    case TN_ASSET: value.asset = asset_from(to, index); break;
    case TN_ENTITY:
        value.entity = tn_lua_to_entity(lua, index);
        if (!value.entity.bits && !lua_isnil(lua, index)) refuse(to, index, "an entity or nil");
        break;
    case TN_LIST:
    case TN_BOUNDED: assign_items(to, index, at); return;
    case TN_RECORD:
        if (!lua_istable(lua, index)) refuse(to, index, "a table for each item");
        memcpy(at, tn_lua_push_assigned(lua, index, field->record, NULL), field->size);
        lua_pop(lua, 1);
        return;
    }
    tn_write_value(field, at, value);
}

// ---- Whole shapes ----

// As in content, `{max = 5}` also sets a field whose default is `max`, unless that had a value of its own.
static void follow_defaults(lua_State *lua, tn_shape shape, const char *before, char *after) {
    const tn_knowledge *knowledge = tn_lua_knowledge(lua);
    const tn_catalog *catalog = &knowledge->catalog;
    tn_range fields = tn_shape_record_of(knowledge, shape)->fields;
    for (uint32_t i = 0; i < fields.count; i++) {
        const tn_field_record *field = &catalog->fields.items[fields.first + i];
        if (!field->default_field.id) continue;
        const tn_field_record *source = tn_find_field(knowledge, shape, tn_catalog_text(catalog, field->default_field));
        lua_pushstring(lua, tn_catalog_text(catalog, field->name));
        bool is_given = lua_rawget(lua, -2) != LUA_TNIL;
        lua_pop(lua, 1);
        if (is_given || !source || source->type != field->type || source->size != field->size) continue;
        if (memcmp(before + field->offset, before + source->offset, field->size) == 0)
            memcpy(after + field->offset, after + source->offset, field->size);
    }
}

static const void *component_at(lua_State *lua, int index, tn_shape shape) {
    tn_lua_handle handle = tn_lua_to_handle(lua, index);
    bool fits = handle.view && handle.entity.bits && tn_lua_scripts(lua)->kept->view_shapes[handle.view] == shape.id;
    return fits ? tn_look_by_shape(tn_lua_step(lua), handle.entity, shape) : NULL;
}

void *tn_lua_push_assigned(lua_State *lua, int index, tn_shape shape, const void *base) {
    const tn_knowledge *knowledge = tn_lua_knowledge(lua);
    const void *component = component_at(lua, index, shape);
    bool has_values = !component && !lua_isnoneornil(lua, index);
    if (has_values && !lua_istable(lua, index)) {
        tn_lua_check_fault(lua);
        tn_lua_raise(lua, "the values of %s must be a table of fields, not a %s", tn_shape_name(knowledge, shape),
                     luaL_typename(lua, index));
    }
    if (component) base = component;
    if (!base) base = tn_shape_defaults(knowledge, shape);
    size_t size = tn_shape_record_of(knowledge, shape)->size;
    luaL_checkstack(lua, 12, NULL);
    char *bytes = memcpy(push_zeroed(lua, size), base, size);
    if (!has_values) return bytes;

    // In order of key, so that of two mistakes every run reports the same.
    tn_lua_push_contents(lua, index);
    lua_Integer count = tn_lua_push_keys(lua, -1, NULL);
    for (lua_Integer i = 1; i <= count; i++, lua_pop(lua, 1)) {
        if (lua_rawgeti(lua, -1, i) != LUA_TSTRING)
            tn_lua_raise(lua, "the values of %s go by the names of its fields", tn_shape_name(knowledge, shape));
        const tn_field_record *field = tn_lua_check_field(lua, shape, lua_tostring(lua, -1));
        lua_rawget(lua, -3);
        tn_lua_assign_field(lua, lua_gettop(lua), shape, field, bytes + field->offset);
    }
    lua_pop(lua, 1);
    follow_defaults(lua, shape, base, bytes);
    lua_pop(lua, 1);
    return bytes;
}
