// Field values, from Lua to the store. Tables are read raw, so no script runs while a pointer into the store is held.
#include "parts.h"

#include "base/utf8.h"
#include "knowledge/assign.h"
#include "knowledge/content_format.h"
#include "knowledge/earlier_names.h"
#include "knowledge/entries.h"
#include "names/normal_form.h"
#include "script/vm/budget.h"
#include "script/vm/errors.h"
#include "script/vm/handles.h"
#include "script/vm/names.h"
#include "script/vm/tables.h"
#include "script/vm/text.h"

#include <math.h>

typedef struct target {
    lua_State *lua;
    const tn_knowledge *knowledge;
    tn_shape shape;
    const tn_field_record *field;
    const tn_lua_place *place; // or NULL
} target;

static tn_lua_place place_of(target to) {
    if (to.place) return *to.place;
    return (tn_lua_place){.shape = tn_shape_name(to.knowledge, to.shape),
                          .name = tn_catalog_text(&to.knowledge->catalog, to.field->name)};
}

static _Noreturn void refuse_with_hint(target to, int index, const char *wanted, const char *hint) {
    lua_State *lua = to.lua;
    int type = lua_type(lua, index);
    const char *given = tn_lua_to_entity(lua, index).bits ? "an entity" : NULL;
    if (type == LUA_TSTRING) given = lua_pushfstring(lua, "'%s'", lua_tostring(lua, index));
    if (type == LUA_TNUMBER || type == LUA_TBOOLEAN || type == LUA_TNIL) given = tn_lua_push_text(lua, index, NULL);
    if (!given) given = type == LUA_TTABLE ? "this table" : lua_pushfstring(lua, "a %s", lua_typename(lua, type));
    tn_lua_place place = place_of(to);
    tn_lua_raise(lua, "%.300s takes %s, not %.100s%s", tn_lua_push_place(lua, &place), wanted, given, hint);
}

static _Noreturn void refuse(target to, int index, const char *wanted) {
    refuse_with_hint(to, index, wanted, "");
}

static float number_from(target to, int index) {
    double number = lua_type(to.lua, index) == LUA_TNUMBER ? lua_tonumber(to.lua, index) : NAN;
    if (!(fabs(number) < 0x1.ffffffp127)) refuse(to, index, "a finite number");
    return (float)number;
}

static double precise_from(target to, int index) {
    double number = lua_type(to.lua, index) == LUA_TNUMBER ? lua_tonumber(to.lua, index) : NAN;
    if (!isfinite(number)) refuse(to, index, "a finite number");
    return number;
}

static int64_t integer_from(target to, int index) {
    int is_whole;
    lua_Integer integer = lua_tointegerx(to.lua, index, &is_whole);
    if (!is_whole || lua_type(to.lua, index) != LUA_TNUMBER) refuse(to, index, "an integer");
    if (tn_fits_width(to.field, integer)) return integer;
    const char *kind = tn_type_of(to.field)->noun;
    index = lua_absindex(to.lua, index);
    refuse(to, index, lua_pushfstring(to.lua, "%s of %d bits", kind, 8 * (int)to.field->size));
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

static void assign_characters(target to, int index, void *at) {
    const char *text = text_from(to, index, "text");
    size_t length = strlen(text);
    index = lua_absindex(to.lua, index);
    if (length >= to.field->size)
        refuse(to, index, lua_pushfstring(to.lua, "text of at most %d bytes", (int)to.field->size - 1));
    tn_write_characters(to.field, at, text, length);
}

static int64_t word_from(target to, int index) {
    if (to.field->word_values && lua_isinteger(to.lua, index) &&
        tn_word_fits(to.field->size, lua_tointeger(to.lua, index)))
        return lua_tointeger(to.lua, index);
    const char *text = tn_lua_known_spelling(to.lua, text_from(to, index, "one of its words"));
    const tn_catalog *catalog = &to.knowledge->catalog;
    int32_t count = (int32_t)to.field->words.count;
    for (int32_t i = 0; i < count; i++) {
        if (strcmp(tn_word_in(catalog, to.field, i), text) == 0) return tn_word_value(catalog, to.field, (uint32_t)i);
    }
    index = lua_absindex(to.lua, index);
    tn_suggestion suggestion = {.typed = text};
    lua_pushliteral(to.lua, "");
    for (int32_t i = 0; i < count; i++) {
        tn_consider(&suggestion, tn_word_in(catalog, to.field, i));
        lua_pushfstring(to.lua, i ? " | %s" : "%s", tn_word_in(catalog, to.field, i));
        lua_concat(to.lua, 2);
    }
    refuse_with_hint(to, index, lua_tostring(to.lua, -1), tn_suggestion_text(&suggestion));
}

static bool is_word(lua_State *lua, int index, const char *word) {
    return lua_type(lua, index) == LUA_TSTRING && strcmp(lua_tostring(lua, index), word) == 0;
}

static bool is_none(target to, int index) {
    bool may_be_none = to.field->flags & TN_FIELD_OPTIONAL || !(to.field->flags & TN_FIELD_REQUIRED);
    return may_be_none && (is_word(to.lua, index, "none") || lua_isnil(to.lua, index));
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

static tn_asset asset_at(const tn_catalog *catalog, const char *path) {
    for (uint32_t id = 1; id < catalog->assets.count; id++) {
        if (strcmp(tn_catalog_text(catalog, catalog->assets.items[id].path), path) == 0) return (tn_asset){id};
    }
    return (tn_asset){0};
}

static tn_asset asset_from(target to, int index) {
    if (is_none(to, index)) return (tn_asset){0};
    const char *path = text_from(to, index, "the path of an asset");
    tn_asset asset = asset_at(&to.knowledge->catalog, path);
    if (!asset.id) asset = asset_at(&to.knowledge->catalog, tn_lua_known_spelling(to.lua, path));
    if (!asset.id) refuse(to, index, "an asset that content names");
    return asset;
}

static const char *text_or_name_from(target to, int index) {
    const char *text = text_from(to, index, "text");
    const tn_catalog *catalog = &to.knowledge->catalog;
    if (!catalog->packages.count || !tn_may_compose(text, strlen(text))) return text;
    tn_text package = catalog->packages.items[tn_shape_record_of(to.knowledge, to.shape)->package].name;
    bool is_name =
        tn_text_field_holds_name(tn_catalog_text(catalog, package), tn_catalog_text(catalog, to.field->name));
    return is_name ? tn_lua_known_spelling(to.lua, text) : text;
}

// ---- Tables ----

// Pushes the contents, and returns how many keys they have.
static lua_Integer open_table(target to, int index, const char *wanted) {
    if (!lua_istable(to.lua, index)) refuse(to, index, wanted);
    luaL_checkstack(to.lua, 12, NULL);
    tn_lua_push_values(to.lua, index);
    lua_Integer count = 0;
    for (lua_pushnil(to.lua); lua_next(to.lua, -2); lua_pop(to.lua, 1)) count++;
    tn_lua_charge(to.lua, (double)count);
    return count;
}

static tn_value colour_from(target to, int index) {
    tn_site site = {&to.knowledge->catalog, to.shape, to.field};
    tn_value value;
    tn_objection objection;
    if (tn_parse_colour_axes(site, text_from(to, index, "a colour"), &value, &objection))
        tn_lua_raise(to.lua, "%s", objection.message);
    return value;
}

static tn_value vector_from(target to, int index) {
    if (lua_type(to.lua, index) == LUA_TSTRING && tn_means_colour(to.field, lua_tostring(to.lua, index)))
        return colour_from(to, index);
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

void *tn_lua_push_zeroed(lua_State *lua, size_t size) {
    tn_lua_charge(lua, (double)size / 16);
    return memset(lua_newuserdatauv(lua, size, 0), 0, size);
}

static void assign_items(target to, int index, void *at) {
    lua_State *lua = to.lua;
    const tn_field_record *item = &to.knowledge->catalog.fields.items[to.field->item];
    lua_Integer count = open_table(to, index, "a list");
    if ((lua_Unsigned)count != lua_rawlen(lua, -1)) refuse(to, index, "a list with no gaps and no named keys");
    if (!tn_has_room_for(to.field, (uint64_t)count))
        refuse(to, index, lua_pushfstring(lua, "at most %d items", (int)to.field->capacity));
    char *items = tn_lua_push_zeroed(lua, (size_t)count * item->size);
    for (lua_Integer i = 0; i < count; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, -2, i + 1);
        tn_lua_place place = {.outer = to.place, .number = i + 1};
        tn_lua_assign_at(lua, lua_gettop(lua), (tn_lua_spot){to.shape, item, items + (size_t)i * item->size},
                         to.place ? &place : NULL);
    }
    if (tn_field_has(to.field, TN_IS_POOLED)) {
        tn_list list = tn_make_list(tn_lua_step(lua), items, item->size, (int)count);
        tn_lua_check_fault(lua);
        tn_write_value(to.field, at, (tn_value){.list = list});
    } else {
        memcpy(tn_place_items(&to.knowledge->catalog, to.field, at, (uint32_t)count), items,
               (size_t)count * item->size);
    }
    lua_pop(lua, 2);
}

// Each item keeps its place, so a table may have gaps, which are blank.
static void assign_array(target to, int index, void *at) {
    lua_State *lua = to.lua;
    const tn_catalog *catalog = &to.knowledge->catalog;
    const tn_field_record *item = &catalog->fields.items[to.field->item];
    lua_Integer unmet = open_table(to, index, "a list");
    char *items = tn_place_items(catalog, to.field, tn_lua_push_zeroed(lua, to.field->size), 0);
    for (uint32_t i = 0; unmet && i < to.field->capacity; i++, lua_pop(lua, 1)) {
        if (lua_rawgeti(lua, -2, (lua_Integer)i + 1) == LUA_TNIL) continue;
        tn_lua_place place = {.outer = to.place, .number = (lua_Integer)i + 1};
        tn_lua_assign_at(lua, lua_gettop(lua), (tn_lua_spot){to.shape, item, items + (size_t)i * item->size},
                         to.place ? &place : NULL);
        unmet--;
    }
    if (unmet) refuse(to, index, lua_pushfstring(lua, "items numbered from 1 to %d", (int)to.field->capacity));
    tn_copy_described(catalog, to.field, at, items);
    lua_pop(lua, 2);
}

// In order of key, so that of two mistakes every run reports the same.
static void assign_entries(target to, int index, void *at) {
    lua_State *lua = to.lua;
    tn_entry_fields fields = tn_entry_fields_of(&to.knowledge->catalog, to.field);
    open_table(to, index, "a table of values by key");
    int table = lua_gettop(lua);
    tn_slice entries = {NULL, (uint32_t)tn_lua_push_keys(lua, table, NULL), fields.size};
    size_t size = (size_t)entries.count * fields.size;
    char *room = tn_lua_push_zeroed(lua, 2 * size);
    tn_lua_place map = place_of(to);
    for (uint32_t i = 0; i < entries.count; i++, lua_pop(lua, 2)) {
        char *entry = room + (size_t)i * fields.size;
        lua_rawgeti(lua, table + 1, (lua_Integer)i + 1);
        int key = lua_gettop(lua);
        tn_lua_assign_at(lua, key, (tn_lua_spot){fields.shape, fields.key, entry + fields.key->offset},
                         &(tn_lua_place){.outer = &map, .is_key = true});
        lua_pushvalue(lua, key);
        lua_rawget(lua, table);
        tn_lua_assign_at(lua, key + 1, (tn_lua_spot){fields.shape, fields.value, entry + fields.value->offset},
                         &(tn_lua_place){.outer = &map, .key = key});
    }
    entries.items = room;
    tn_step *step = tn_lua_step(lua);
    if (tn_sort_entries(tn_dictionary_of(step), fields.key, entries, room + size) < entries.count)
        refuse(to, index, "each key in one spelling");
    tn_list list = tn_make_list(step, room, fields.size, (int)entries.count);
    tn_lua_check_fault(lua);
    tn_write_value(to.field, at, (tn_value){.list = list});
    lua_pop(lua, 3);
}

// What the fields of a table are put on top of.
typedef struct origin {
    const void *base; // NULL for the shape's defaults
    tn_row_id row;
    bool merges_maps; // key by key, as a placement does
} origin;

static char *push_fields(lua_State *lua, int index, tn_shape shape, origin from, const tn_lua_place *place);

// The fields that the table leaves out are as in `from`.
static void assign_record(target to, int index, origin from, void *at) {
    if (!lua_istable(to.lua, index)) refuse(to, index, "a table of fields");
    const char *bytes = push_fields(to.lua, index, to.field->record, from, to.place);
    if (from.base) {
        tn_copy_described(&to.knowledge->catalog, to.field, at, bytes);
    } else {
        memcpy(at, bytes, to.field->size);
    }
    lua_pop(to.lua, 1);
}

// NULL for the item of a list, which is no field of the shape.
static const void *default_of(target to) {
    tn_range fields = tn_shape_record_of(to.knowledge, to.shape)->fields;
    uint32_t id = (uint32_t)(to.field - to.knowledge->catalog.fields.items);
    if (id < fields.first || id >= fields.first + fields.count) return NULL;
    return (const char *)tn_shape_defaults(to.knowledge, to.shape) + to.field->offset;
}

void tn_lua_assign_at(lua_State *lua, int index, tn_lua_spot spot, const tn_lua_place *place) {
    const tn_field_record *field = spot.field;
    void *at = spot.at;
    target to = {lua, tn_lua_scripts(lua)->game->knowledge, spot.shape, field, place};
    tn_value value = {.axes = {0}};
    switch ((tn_field_type)field->type) {
    case TN_NUMBER: value.number = number_from(to, index); break;
    case TN_PRECISE: value.precise = precise_from(to, index); break;
    case TN_UNSIGNED:
    case TN_INTEGER: value.integer = integer_from(to, index); break;
    case TN_FLAG:
        if (!lua_isboolean(lua, index)) refuse(to, index, "true or false");
        value.flag = lua_toboolean(lua, index);
        break;
    case TN_TEXT:
        value.text = tn_make_text(tn_lua_step(lua), text_or_name_from(to, index));
        tn_lua_check_fault(lua);
        break;
    case TN_VECTOR: value = vector_from(to, index); break;
    case TN_WORD: value.word = word_from(to, index); break;
    case TN_REF: value.being = being_from(to, index); break;
    case TN_ASSET: value.asset = asset_from(to, index); break;
    case TN_LINK:
    case TN_ENTITY:
        value.entity = tn_lua_to_entity(lua, index);
        if (!value.entity.bits && !lua_isnil(lua, index)) refuse(to, index, "an entity or nil");
        break;
    case TN_LIST:
    case TN_BOUNDED: assign_items(to, index, at); return;
    case TN_FIXED_ARRAY: assign_array(to, index, at); return;
    case TN_CHARS: assign_characters(to, index, at); return;
    case TN_MAP: assign_entries(to, index, at); return;
    case TN_RECORD: assign_record(to, index, (origin){.base = default_of(to)}, at); return;
    }
    tn_write_value(field, at, value);
}

// ---- Overrides ----

static void override(target to, int index, void *at);

// Puts in, or drops, the key and the value that are on top of the stack. `entries` has room for two more.
static void merge_entry(target to, tn_slice *entries) {
    lua_State *lua = to.lua;
    int key = lua_gettop(lua) - 1;
    tn_entry_fields fields = tn_entry_fields_of(&to.knowledge->catalog, to.field);
    char *room = (char *)entries->items;
    char *entry = room + ((size_t)entries->count + 1) * fields.size;
    tn_lua_place map = place_of(to);
    memcpy(entry, tn_shape_defaults(to.knowledge, fields.shape), fields.size);
    tn_lua_assign_at(lua, key, (tn_lua_spot){fields.shape, fields.key, entry + fields.key->offset},
                     &(tn_lua_place){.outer = &map, .is_key = true});
    uint32_t index = 0;
    const uint8_t *found =
        tn_find_entry(tn_dictionary_of(tn_lua_step(lua)), fields.key, *entries, entry + fields.key->offset, &index);
    char *slot = room + (size_t)index * fields.size;
    size_t rest = (size_t)(entries->count - index) * fields.size;
    tn_lua_charge(lua, (double)rest / 256);
    if (is_word(lua, key + 1, "$remove")) {
        if (found) memmove(slot, slot + fields.size, rest - fields.size);
        entries->count -= found != NULL;
        return;
    }
    if (found) memcpy(entry, found, fields.size);
    override((target){lua, to.knowledge, fields.shape, fields.value, &(tn_lua_place){.outer = &map, .key = key}},
             key + 1, entry + fields.value->offset);
    if (!found) memmove(slot + fields.size, slot, rest);
    entries->count += !found;
    memcpy(slot, entry, fields.size);
}

static void merge_entries(target to, int index, void *at) {
    lua_State *lua = to.lua;
    tn_step *step = tn_lua_step(lua);
    open_table(to, index, "a table of values by key");
    int table = lua_gettop(lua);
    lua_Integer count = tn_lua_push_keys(lua, table, NULL);
    tn_slice old = tn_items_in(tn_dictionary_of(step), to.field, at);
    uint32_t size = tn_entry_fields_of(&to.knowledge->catalog, to.field).size;
    char *room = tn_lua_push_zeroed(lua, (old.count + (size_t)count + 1) * size);
    lua_pushliteral(lua, "$replace");
    lua_rawget(lua, table);
    tn_slice entries = {room, lua_toboolean(lua, -1) ? 0 : old.count, size};
    if (entries.count) memcpy(room, old.items, (size_t)entries.count * size);
    for (lua_Integer i = 1; i <= count; i++, lua_pop(lua, 2)) {
        lua_rawgeti(lua, table + 1, i);
        lua_pushvalue(lua, -1);
        lua_rawget(lua, table);
        if (!is_word(lua, -2, "$replace")) merge_entry(to, &entries);
    }
    tn_list list = tn_make_list(step, room, size, (int)entries.count);
    tn_lua_check_fault(lua);
    tn_write_value(to.field, at, (tn_value){.list = list});
    lua_settop(lua, table - 1);
}

// A map that was read from a field is a whole value, so a key that it lacks does not come back.
static void override(target to, int index, void *at) {
    if (tn_field_has(to.field, TN_HAS_FIELDS)) {
        assign_record(to, index, (origin){.base = at, .merges_maps = true}, at);
    } else if (tn_field_has(to.field, TN_HAS_KEYS) && lua_istable(to.lua, index) &&
               tn_lua_kind_of(to.lua, index) < TN_LUA_FROZEN) {
        merge_entries(to, index, at);
    } else {
        tn_lua_assign_at(to.lua, index, (tn_lua_spot){to.shape, to.field, at}, to.place);
    }
}

// ---- Whole shapes ----

typedef struct given_table {
    lua_State *lua; // has the table on top of its stack
    const tn_catalog *catalog;
} given_table;

static bool is_in_table(void *user, const tn_field_record *field) {
    const given_table *table = user;
    const char *name = tn_catalog_text(table->catalog, field->name);
    lua_pushstring(table->lua, name);
    bool is_given = lua_rawget(table->lua, -2) != LUA_TNIL;
    lua_pop(table->lua, 1);
    if (is_given || tn_is_ascii(name)) return is_given;
    // Every key is a string, which may have its accents in another form than the field's name.
    for (lua_pushnil(table->lua); lua_next(table->lua, -2); lua_pop(table->lua, 1)) {
        is_given |= strcmp(tn_lua_known_spelling(table->lua, lua_tostring(table->lua, -2)), name) == 0;
    }
    return is_given;
}

static void refuse_follower(void *user, const tn_refusal *refusal) {
    const given_table *table = user;
    tn_lua_raise(table->lua, "%s; it follows '%s' unless it is given too", refusal->objection.message,
                 tn_catalog_text(table->catalog, refusal->field->default_field));
}

static const void *component_at(lua_State *lua, int index, tn_shape shape) {
    tn_lua_handle handle = tn_lua_to_handle(lua, index);
    bool fits = handle.view && handle.entity.bits && tn_lua_scripts(lua)->vm->view_shapes[handle.view] == shape.id;
    return fits ? tn_look_by_shape(tn_lua_step(lua), handle.entity, shape) : NULL;
}

// A table that was read from a record of this shape has all of its fields, so one that is nil there is none.
static void clear_nil_fields(lua_State *lua, int index, tn_shape shape, char *bytes) {
    const tn_knowledge *knowledge = tn_lua_knowledge(lua);
    tn_lua_table_kind kind = tn_lua_kind_of(lua, index);
    if (kind < TN_LUA_FROZEN ||
        (kind == TN_LUA_FROZEN && !tn_format_has(knowledge->catalog.game.format, TN_FORMAT_LISTS_IN_PLACE)))
        return;
    tn_lua_push_shape_name(lua, index);
    bool is_same = !lua_isnil(lua, -1) && tn_shape_once_called(knowledge, lua_tostring(lua, -1)).id == shape.id;
    lua_pop(lua, 1);
    tn_range fields = tn_shape_record_of(knowledge, shape)->fields;
    for (uint32_t i = 0; is_same && i < fields.count; i++) {
        const tn_field_record *field = &knowledge->catalog.fields.items[fields.first + i];
        if (tn_field_has(field, TN_IS_ENTITY | TN_MAY_BE_NONE)) memset(bytes + field->offset, 0, field->size);
    }
}

static char *push_base(lua_State *lua, tn_shape shape, const void *base) {
    const tn_knowledge *knowledge = tn_lua_knowledge(lua);
    const tn_shape_record *record = tn_shape_record_of(knowledge, shape);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    // A listener in C reads an event where it lies, and Lua aligns for no more than a double.
    size_t slack = record->alignment > sizeof(double) ? record->alignment : 0;
    void *room = tn_lua_push_zeroed(lua, record->size + slack);
    return memcpy(slack ? tn_align_pointer(room, slack) : room, base ? base : tn_shape_defaults(knowledge, shape),
                  record->size);
}

// As tn_lua_push_assigned, for a table.
static char *push_fields(lua_State *lua, int index, tn_shape shape, origin from, const tn_lua_place *place) {
    const tn_knowledge *knowledge = tn_lua_knowledge(lua);
    char *bytes = push_base(lua, shape, from.base);
    tn_lua_push_settled(lua, index);
    clear_nil_fields(lua, lua_gettop(lua), shape, bytes);
    tn_lua_push_contents(lua, -1);
    lua_remove(lua, -2);

    // In order of key, so that of two mistakes every run reports the same.
    lua_Integer count = tn_lua_push_keys(lua, -1, NULL);
    for (lua_Integer i = 1; i <= count; i++, lua_pop(lua, 1)) {
        if (lua_rawgeti(lua, -1, i) != LUA_TSTRING)
            tn_lua_raise(lua, "the values of %s go by the names of its fields", tn_shape_name(knowledge, shape));
        const tn_field_record *field = tn_lua_check_field(lua, shape, lua_tostring(lua, -1));
        lua_rawget(lua, -3);
        char *at = bytes + field->offset;
        const tn_lua_place own = {.outer = place,
                                  .shape = tn_shape_name(knowledge, shape),
                                  .name = tn_catalog_text(&knowledge->catalog, field->name)};
        target to = {lua, knowledge, shape, field, &own};
        if (from.merges_maps && tn_field_has(field, TN_HAS_FIELDS | TN_HAS_KEYS)) {
            override(to, lua_gettop(lua), at);
        } else if (tn_field_has(field, TN_HAS_FIELDS)) {
            assign_record(to, lua_gettop(lua), (origin){.base = at}, at);
        } else {
            tn_lua_assign_at(lua, lua_gettop(lua), (tn_lua_spot){shape, field, at}, place ? &own : NULL);
        }
    }
    lua_pop(lua, 1);
    if (tn_followers_of(&knowledge->catalog, shape).count) {
        (void)tn_fill_defaults(&(tn_assignment){.catalog = &knowledge->catalog,
                                                .shape = shape,
                                                .value = bytes,
                                                .before = from.base,
                                                .row = from.base ? from.row : (tn_row_id){0},
                                                .is_given = is_in_table,
                                                .refuse = refuse_follower,
                                                .user = &(given_table){lua, &knowledge->catalog}});
    }
    lua_pop(lua, 1);
    return bytes;
}

static void *push_assigned(lua_State *lua, int index, tn_shape shape, origin from) {
    const void *base = from.base;
    const tn_knowledge *knowledge = tn_lua_knowledge(lua);
    const void *component = component_at(lua, index, shape);
    if ((component || base) && tn_shape_holds(knowledge, shape, TN_IS_POOLED)) tn_lua_end_epoch(lua);
    if (component || lua_isnoneornil(lua, index)) return push_base(lua, shape, component ? component : base);
    if (!lua_istable(lua, index)) {
        tn_lua_check_fault(lua);
        tn_lua_raise(lua, "the values of %s must be a table of fields, not a %s", tn_shape_name(knowledge, shape),
                     luaL_typename(lua, index));
    }
    return push_fields(lua, index, shape, from, NULL);
}

void *tn_lua_push_assigned(lua_State *lua, int index, tn_shape shape, const void *base, tn_row_id row) {
    return push_assigned(lua, index, shape, (origin){.base = base, .row = row});
}

void *tn_lua_push_overridden(lua_State *lua, int index, tn_shape shape, const void *base, tn_being being) {
    return push_assigned(lua, index, shape, (origin){.base = base, .row.being = being, .merges_maps = true});
}
