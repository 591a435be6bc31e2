// From a live part to its bytes in the store.
#include "parts.h"

#include "knowledge/entries.h"
#include "script/vm/budget.h"
#include "script/vm/errors.h"
#include "script/vm/handles.h"
#include "script/vm/names.h"
#include "script/vm/tables.h"

tn_slice tn_lua_items_at(lua_State *lua, tn_lua_spot spot) {
    tn_slice items = tn_items_in(tn_dictionary_of(tn_lua_step(lua)), spot.field, spot.at);
    items.item_size = tn_lua_item_of(lua, spot.field)->size; // an empty one has none
    return items;
}

const tn_field_record *tn_lua_item_of(lua_State *lua, const tn_field_record *list) {
    return &tn_lua_knowledge(lua)->catalog.fields.items[list->item];
}

// ---- Items that read as nil ----

bool tn_lua_is_absent(lua_State *lua, const tn_field_record *field, const void *at) {
    const tn_step *step = tn_lua_step(lua);
    if (tn_field_has(field, TN_IS_ENTITY)) return !tn_is_readable(step, tn_read_value(field, at).entity);
    return tn_type_of(field)->to_name && !field->word_values &&
           !tn_type_of(field)->to_name(tn_dictionary_of(step), field, at);
}

void tn_lua_forget_shown(lua_State *lua, int part) {
    lua_pushnil(lua);
    lua_rawsetp(lua, part, tn_lua_private_key(TN_LUA_SHOWN));
}

const tn_lua_shown *tn_lua_shown_of(lua_State *lua, int part, tn_lua_spot list) {
    const tn_field_record *item = tn_lua_item_of(lua, list.field);
    if (!tn_field_has(item, TN_IS_ENTITY | TN_MAY_BE_NONE) || tn_field_has(list.field, TN_HAS_LENGTH)) return NULL;
    tn_slice items = tn_lua_items_at(lua, list);
    lua_rawgetp(lua, part, tn_lua_private_key(TN_LUA_SHOWN));
    tn_lua_shown *shown = lua_touserdata(lua, -1);
    lua_pop(lua, 1);
    if (shown && shown->epoch == tn_lua_epoch(lua) && shown->stored == items.count) return shown;

    tn_lua_charge(lua, (double)items.count / 16);
    uint32_t count = 0;
    for (uint32_t i = 0; i < items.count; i++) count += !tn_lua_is_absent(lua, item, tn_item_at(items, i));
    uint32_t listed = count < items.count ? count : 0;
    shown = lua_newuserdatauv(lua, sizeof *shown + listed * sizeof *shown->indexes, 0);
    *shown = (tn_lua_shown){tn_lua_epoch(lua), items.count, count};
    for (uint32_t i = 0, found = 0; found < listed; i++) {
        if (!tn_lua_is_absent(lua, item, tn_item_at(items, i))) shown->indexes[found++] = i;
    }
    lua_rawsetp(lua, part, tn_lua_private_key(TN_LUA_SHOWN));
    return shown;
}

uint32_t tn_lua_count_items(lua_State *lua, int part, tn_lua_spot list) {
    const tn_lua_shown *shown = tn_lua_shown_of(lua, part, list);
    return shown ? shown->count : tn_lua_items_at(lua, list).count;
}

// ---- One step. A key of the wrong kind finds nothing, since libraries try `t[1]` to tell a list. ----

static bool is_whole_at(lua_State *lua, int index, lua_Integer *number) {
    int is_whole = 0;
    *number = lua_type(lua, index) == LUA_TNUMBER ? lua_tointegerx(lua, index, &is_whole) : 0;
    return is_whole;
}

static tn_lua_spot look_in_record(lua_State *lua, tn_lua_spot record, int key) {
    tn_lua_spot found = {.shape = record.field->record};
    if (lua_type(lua, key) != LUA_TSTRING) {
        lua_pushnil(lua);
        return found;
    }
    found.field = tn_lua_check_field(lua, found.shape, tn_lua_check_name(lua, key));
    found.at = record.at + found.field->offset;
    lua_pushstring(lua, tn_catalog_text(&tn_lua_knowledge(lua)->catalog, found.field->name));
    return found;
}

static tn_lua_spot look_in_vector(lua_State *lua, tn_lua_spot vector, int key) {
    static const tn_field_record axis = {.type = TN_NUMBER, .size = sizeof(float)};
    lua_Integer number;
    if (!is_whole_at(lua, key, &number) && lua_type(lua, key) == LUA_TSTRING)
        number = tn_lua_axis_of(lua_tostring(lua, key));
    lua_pushvalue(lua, key);
    bool is_there = number >= 1 && number <= tn_axis_count(vector.field);
    return (tn_lua_spot){vector.shape, &axis, is_there ? vector.at + (size_t)(number - 1) * sizeof(float) : NULL};
}

static tn_lua_spot look_in_list(lua_State *lua, int part, tn_lua_spot list, int key, uint32_t *index) {
    tn_lua_spot found = {.shape = list.shape, .field = tn_lua_item_of(lua, list.field)};
    tn_slice items = tn_lua_items_at(lua, list);
    const tn_lua_shown *shown = tn_lua_shown_of(lua, part, list);
    lua_Integer number;
    if (is_whole_at(lua, key, &number) && number >= 1 && number <= (shown ? shown->count : items.count)) {
        *index = shown && shown->count < shown->stored ? shown->indexes[number - 1] : (uint32_t)(number - 1);
        found.at = (char *)tn_item_at(items, *index);
    }
    lua_pushinteger(lua, number);
    return found;
}

// By its characters, since a reader may make no text.
static const uint8_t *find_text(lua_State *lua, const tn_field_record *field, tn_slice entries, int key) {
    const tn_dictionary *dictionary = tn_dictionary_of(tn_lua_step(lua));
    const char *text = lua_tostring(lua, key);
    if (strlen(text) != lua_rawlen(lua, key)) return NULL;
    tn_lua_charge(lua, (double)lua_rawlen(lua, key) / 16);
    for (uint32_t low = 0, high = entries.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        const uint8_t *entry = tn_item_at(entries, middle);
        int order = strcmp(tn_type_of(field)->to_name(dictionary, field, entry + field->offset), text);
        if (!order) return entry;
        *(order > 0 ? &high : &low) = order > 0 ? middle : middle + 1;
    }
    return NULL;
}

static const uint8_t *find_entry(lua_State *lua, int part, tn_entry_fields fields, tn_slice entries, int key) {
    lua_Integer number;
    if (tn_field_has(fields.key, TN_IS_WHOLE)) {
        if (!is_whole_at(lua, key, &number) || !tn_fits_width(fields.key, number)) return NULL;
    } else if (lua_type(lua, key) != LUA_TSTRING) {
        return NULL;
    }
    if (tn_field_has(fields.key, TN_IS_POOLED)) return find_text(lua, fields.key, entries, key);
    tn_value sought;
    if (tn_field_has(fields.key, TN_HAS_ROLE)) {
        // To ask about a being that could not be a key is no mistake.
        sought.being = tn_lua_check_being(lua, tn_lua_check_name(lua, key));
    } else {
        tn_lua_assign_at(lua, key, (tn_lua_spot){fields.shape, fields.key, (char *)&sought},
                         &(tn_lua_place){.owner = part, .is_key = true});
    }
    return tn_find_entry(tn_dictionary_of(tn_lua_step(lua)), fields.key, entries, &sought, NULL);
}

static tn_lua_spot look_in_map(lua_State *lua, int part, tn_lua_spot map, int key, uint32_t *index) {
    const tn_step *step = tn_lua_step(lua);
    tn_entry_fields fields = tn_entry_fields_of(&step->knowledge->catalog, map.field);
    tn_slice entries = tn_lua_items_at(lua, map);
    const uint8_t *entry = find_entry(lua, part, fields, entries, key);
    if (!entry) {
        lua_pushvalue(lua, key);
        return (tn_lua_spot){fields.shape, fields.value, NULL};
    }
    *index = (uint32_t)((size_t)(entry - tn_item_at(entries, 0)) / fields.size);
    tn_lua_push_field(lua, step, fields.key, entry + fields.key->offset);
    return (tn_lua_spot){fields.shape, fields.value, (char *)entry + fields.value->offset};
}

tn_lua_spot tn_lua_look_in(lua_State *lua, int part, tn_lua_spot outer, int key, uint32_t *index) {
    if (tn_field_has(outer.field, TN_HAS_FIELDS)) return look_in_record(lua, outer, key);
    if (tn_field_has(outer.field, TN_HAS_AXES)) return look_in_vector(lua, outer, key);
    if (tn_field_has(outer.field, TN_HAS_KEYS)) return look_in_map(lua, part, outer, key, index);
    return look_in_list(lua, part, outer, key, index);
}

// ---- The whole chain. A reload or a damaged save may have left it leading anywhere. ----

enum { OWNER = 1, KEY, WORLD }; // on the stack, after the address

static _Noreturn void refuse(lua_State *lua, int part, const char *reason) {
    tn_lua_check_fault(lua);
    tn_lua_raise(lua, "%.300s %s", tn_lua_push_place(lua, &(tn_lua_place){.owner = part}), reason);
}

static tn_lua_spot reach_field(lua_State *lua, int part, int address, tn_lua_intent intent) {
    tn_step *step = tn_lua_step(lua);
    tn_lua_handle handle = tn_lua_to_handle(lua, address + OWNER);
    tn_shape shape = {handle.view ? tn_lua_scripts(lua)->vm->view_shapes[handle.view] : 0};
    if (!shape.id || lua_type(lua, address + KEY) != LUA_TSTRING) refuse(lua, part, "is no longer in the game");
    const tn_field_record *field = tn_lua_check_field(lua, shape, lua_tostring(lua, address + KEY));
    bool writes = intent == TN_LUA_TO_WRITE;
    const char *bytes;
    if (handle.entity.bits) {
        bytes = writes ? tn_edit_by_shape(step, handle.entity, shape) : tn_look_by_shape(step, handle.entity, shape);
    } else {
        lua_rawgeti(lua, address, TN_LUA_PART_WORLD);
        if (lua_tointeger(lua, address + WORLD) != tn_world_index_of(step)) refuse(lua, part, "is of another world");
        bytes = writes ? tn_edit_resource_by_shape(step, shape) : tn_resource_by_shape(step, shape);
    }
    if (bytes) return (tn_lua_spot){shape, field, (char *)bytes + field->offset};
    refuse(lua, part,
           tn_is_readable(step, handle.entity)
               ? "is of a component that its entity no longer has; to keep its values, take copy_of it beforehand"
               : "is of an entity that is gone; to keep its values, take copy_of it beforehand");
}

static tn_lua_spot reach(lua_State *lua, int part, tn_lua_intent intent, int depth) {
    int address = lua_gettop(lua) + 1;
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    tn_lua_push_contents(lua, part);
    lua_rawgeti(lua, address, TN_LUA_PART_OWNER);
    lua_rawgeti(lua, address, TN_LUA_PART_KEY);
    tn_lua_spot spot;
    if (depth < TN_LUA_DEEPEST_PART && tn_lua_kind_of(lua, address + OWNER) == TN_LUA_LIVE) {
        tn_lua_spot outer = reach(lua, address + OWNER, intent, depth + 1);
        if (intent == TN_LUA_TO_WRITE && tn_field_has(outer.field, TN_HAS_ITEMS)) tn_lua_own_items(lua, outer);
        spot = tn_lua_look_in(lua, address + OWNER, outer, address + KEY, &(uint32_t){0});
    } else {
        spot = reach_field(lua, part, address, intent);
    }
    if (!spot.at || !tn_lua_has_parts(spot.field)) refuse(lua, part, "is no longer there");
    lua_settop(lua, address - 1);
    return spot;
}

tn_lua_spot tn_lua_reach(lua_State *lua, int part, tn_lua_intent intent) {
    return reach(lua, part, intent, 0);
}
