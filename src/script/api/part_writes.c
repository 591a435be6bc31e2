// Changing the store through a live part. Each write checks its value first, so that a mistake changes nothing.
#include "parts.h"

#include "knowledge/entries.h"
#include "script/vm/budget.h"
#include "script/vm/errors.h"
#include "script/vm/tables.h"
#include "script/vm/text.h"

enum { PART = 1 };

// ---- Making room ----
//
// A list in the pool may be shared with a being, another entity or the past, so the first write copies it. Nothing else
// can know of that copy until the epoch ends, and so later writes change it where it lies.

// Puts the list first among the drafts, and returns that place. Its room is 0 if the list was none of them.
static tn_lua_draft *find_draft(lua_State *lua, tn_list list) {
    tn_lua_draft *drafts = tn_lua_scripts(lua)->drafts;
    uint64_t epoch = tn_lua_epoch(lua);
    size_t place = 0;
    while (place < TN_LUA_MOST_DRAFTS && (drafts[place].epoch != epoch || drafts[place].list.id != list.id)) place++;
    tn_lua_draft found = place < TN_LUA_MOST_DRAFTS ? drafts[place] : (tn_lua_draft){0};
    memmove(drafts + 1, drafts, (place < TN_LUA_MOST_DRAFTS ? place : place - 1) * sizeof *drafts);
    *drafts = found;
    return drafts;
}

typedef struct splicing {
    uint32_t start, removed, added;
} splicing;

static void copy_round(char *into, tn_slice old, splicing change) {
    size_t size = old.item_size;
    uint32_t end = change.start + change.removed;
    if (change.start && into != old.items) memcpy(into, old.items, change.start * size);
    if (end < old.count && (into != old.items || change.added != change.removed))
        memmove(into + (change.start + change.added) * size, tn_item_at(old, end), (old.count - end) * size);
}

static char *splice_pooled(lua_State *lua, tn_lua_spot spot, tn_slice old, splicing change) {
    tn_step *step = tn_lua_step(lua);
    uint32_t count = old.count - change.removed + change.added;
    tn_list list = tn_read_value(spot.field, spot.at).list;
    tn_lua_draft *draft = count ? find_draft(lua, list) : NULL;
    char *items = (char *)old.items;
    if (!draft) {
        list.id = 0;
    } else if (count <= draft->room) {
        if (count != old.count) tn_lua_charge(lua, (double)(old.count - change.start) * old.item_size / 64);
    } else {
        // Only a list that grows a second time is likely to go on.
        uint32_t room = draft->room ? 2 * count : count;
        tn_lua_charge(lua, (double)room * old.item_size / 16);
        items = tn_draft_list(step, old.item_size, room, &list);
        tn_lua_check_fault(lua);
        if (!items) tn_lua_abort(lua, TN_OUT_OF_MEMORY, "memory ran out while a list was changed");
        *draft = (tn_lua_draft){tn_lua_epoch(lua), list, room};
    }
    if (count) copy_round(items, old, change);
    if (count) tn_set_draft_count(step, list, count);
    tn_write_value(spot.field, spot.at, (tn_value){.list = list});
    return items;
}

// Returns the first item. Those that are added hold anything.
static char *splice(lua_State *lua, tn_lua_spot spot, splicing change) {
    tn_slice old = tn_lua_items_at(lua, spot);
    if (tn_field_has(spot.field, TN_IS_POOLED)) return splice_pooled(lua, spot, old, change);
    if (change.added == change.removed) return (char *)old.items;
    size_t size = (size_t)old.count * old.item_size;
    old.items = memcpy(tn_lua_push_zeroed(lua, size), old.items, size);
    char *items =
        tn_place_items(&tn_lua_knowledge(lua)->catalog, spot.field, spot.at, old.count - change.removed + change.added);
    copy_round(items, old, change);
    lua_pop(lua, 1);
    return items;
}

char *tn_lua_own_items(lua_State *lua, tn_lua_spot list) {
    return splice(lua, list, (splicing){0});
}

// ---- Replacing ----

// Pushes a userdata that holds the value as the spot would, and returns it.
static char *push_converted(lua_State *lua, int value, tn_lua_spot spot, const tn_lua_place *place) {
    spot.at = tn_lua_push_zeroed(lua, spot.field->size);
    tn_lua_assign_at(lua, value, spot, place);
    return spot.at;
}

// `place` is the owner of the spot, and its key.
static void replace(lua_State *lua, tn_lua_spot spot, const tn_lua_place *place, int value) {
    if (!tn_lua_has_parts(spot.field)) {
        tn_lua_assign_at(lua, value, spot, place);
    } else if (!tn_lua_push_known_part(lua, place->owner, place->key) || !lua_rawequal(lua, -1, value)) {
        const char *bytes = push_converted(lua, value, spot, place);
        tn_lua_loosen_part(lua, place->owner, place->key, spot);
        tn_copy_described(&tn_lua_knowledge(lua)->catalog, spot.field, spot.at, bytes);
    }
}

void tn_lua_assign_field_of(lua_State *lua, int handle, tn_lua_spot spot, int value) {
    if (!tn_lua_has_parts(spot.field)) {
        tn_lua_assign_at(lua, value, spot, NULL);
        return;
    }
    lua_pushstring(lua, tn_catalog_text(&tn_lua_knowledge(lua)->catalog, spot.field->name));
    replace(lua, spot, &(tn_lua_place){.owner = handle, .key = lua_gettop(lua)}, value);
}

static const char *push_own_place(lua_State *lua) {
    return tn_lua_push_place(lua, &(tn_lua_place){.owner = PART});
}

static _Noreturn void refuse_key(lua_State *lua, int key, const char *wanted) {
    bool is_plain = lua_isstring(lua, key) || lua_isboolean(lua, key) || lua_isnil(lua, key);
    const char *given = is_plain ? tn_lua_push_text(lua, key, NULL) : luaL_typename(lua, key);
    const char *quote = lua_type(lua, key) == LUA_TSTRING ? "'" : "";
    tn_lua_raise(lua, "%.300s has no place for the key %s%.100s%s; %s", push_own_place(lua), quote, given, quote,
                 wanted);
}

// ---- Lists ----

// Leaves the store with only the items that have numbers, before a change that goes by those. Returns their count.
static uint32_t drop_hidden(lua_State *lua, tn_lua_spot list) {
    const tn_lua_shown *shown = tn_lua_shown_of(lua, PART, list);
    if (!shown) return tn_lua_items_at(lua, list).count;
    uint32_t count = shown->count;
    if (count < shown->stored) {
        size_t size = tn_lua_item_of(lua, list.field)->size;
        char *items = tn_lua_own_items(lua, list);
        for (uint32_t i = 0; i < count; i++) memmove(items + i * size, items + shown->indexes[i] * size, size);
        splice(lua, list, (splicing){count, shown->stored - count, 0});
    }
    tn_lua_forget_shown(lua, PART);
    return count;
}

static void shift_parts(lua_State *lua, tn_lua_spot list, uint32_t first, uint32_t last, int distance) {
    if (!tn_lua_has_parts(tn_lua_item_of(lua, list.field)) || first > last) return;
    tn_lua_shift_parts(lua, PART, first, last, distance);
    tn_lua_charge(lua, last - first);
}

static void insert_at(lua_State *lua, tn_lua_spot list, uint32_t number, int value) {
    const tn_field_record *item = tn_lua_item_of(lua, list.field);
    if (!tn_has_room_for(list.field, (uint64_t)tn_lua_count_items(lua, PART, list) + 1))
        tn_lua_raise(lua, "%.300s is full; it takes at most %u items", push_own_place(lua), list.field->capacity);
    const char *bytes = push_converted(lua, value, (tn_lua_spot){list.shape, item, NULL},
                                       &(tn_lua_place){.owner = PART, .number = number});
    uint32_t count = drop_hidden(lua, list);
    memcpy(splice(lua, list, (splicing){number - 1, 0, 1}) + (size_t)(number - 1) * item->size, bytes, item->size);
    shift_parts(lua, list, number, count, 1);
}

static void remove_at(lua_State *lua, tn_lua_spot list, uint32_t number) {
    if (tn_field_has(list.field, TN_HAS_LENGTH))
        tn_lua_raise(lua, "%.300s always has %u items, so none can be removed", push_own_place(lua),
                     list.field->capacity);
    uint32_t count = drop_hidden(lua, list);
    char *at = (char *)tn_item_at(tn_lua_items_at(lua, list), number - 1);
    lua_pushinteger(lua, number);
    tn_lua_loosen_part(lua, PART, lua_gettop(lua), (tn_lua_spot){list.shape, tn_lua_item_of(lua, list.field), at});
    lua_pop(lua, 1);
    splice(lua, list, (splicing){number - 1, 1, 0});
    shift_parts(lua, list, number + 1, count, -1);
}

static _Noreturn void refuse_gap(lua_State *lua, lua_Integer number) {
    tn_lua_raise(lua, "%.300s cannot be nil, since a list has no gaps; use table.remove",
                 tn_lua_push_place(lua, &(tn_lua_place){.owner = PART, .number = number}));
}

static void write_item(lua_State *lua, tn_lua_spot list, int key, int value) {
    uint32_t index = 0;
    tn_lua_spot item = tn_lua_look_in(lua, PART, list, key, &index);
    lua_Integer number = lua_tointeger(lua, -1);
    tn_lua_place place = {.owner = PART, .key = lua_gettop(lua)};
    uint32_t count = tn_lua_count_items(lua, PART, list);
    bool is_array = tn_field_has(list.field, TN_HAS_LENGTH);
    if (is_array && !item.at) {
        refuse_key(lua, key, lua_pushfstring(lua, "it is an array of %I items", (lua_Integer)count));
    } else if (lua_isnil(lua, value) && !is_array) {
        if (item.at && number < count) refuse_gap(lua, number);
        if (item.at) remove_at(lua, list, count);
    } else if (item.at) {
        item.at = tn_lua_own_items(lua, list) + (size_t)index * item.field->size;
        replace(lua, item, &place, value);
    } else if (number == (lua_Integer)count + 1) {
        insert_at(lua, list, count + 1, value);
    } else {
        refuse_key(lua, key, lua_pushfstring(lua, "it is a list, whose next item would be %I", (lua_Integer)count + 1));
    }
}

// ---- Maps ----

static void add_entry(lua_State *lua, tn_lua_spot map, int key, int value) {
    const tn_step *step = tn_lua_step(lua);
    tn_entry_fields fields = tn_entry_fields_of(&step->knowledge->catalog, map.field);
    char *entry = tn_lua_push_zeroed(lua, fields.size);
    char *key_at = entry + fields.key->offset;
    tn_lua_assign_at(lua, key, (tn_lua_spot){fields.shape, fields.key, key_at},
                     &(tn_lua_place){.owner = PART, .is_key = true});
    if (tn_lua_is_absent(lua, fields.key, key_at)) refuse_key(lua, key, "it takes the name of a being");
    tn_lua_assign_at(lua, value, (tn_lua_spot){fields.shape, fields.value, entry + fields.value->offset},
                     &(tn_lua_place){.owner = PART, .key = key});
    uint32_t index;
    bool is_there = tn_find_entry(tn_dictionary_of(step), fields.key, tn_lua_items_at(lua, map), key_at, &index);
    memcpy(splice(lua, map, (splicing){index, is_there, 1}) + (size_t)index * fields.size, entry, fields.size);
}

static void write_entry(lua_State *lua, tn_lua_spot map, int key, int value) {
    uint32_t index = 0;
    tn_lua_spot found = tn_lua_look_in(lua, PART, map, key, &index);
    tn_lua_place place = {.owner = PART, .key = lua_gettop(lua)};
    if (!found.at) {
        if (!lua_isnil(lua, value)) add_entry(lua, map, key, value);
    } else if (lua_isnil(lua, value)) {
        tn_lua_loosen_part(lua, PART, place.key, found);
        splice(lua, map, (splicing){index, 1, 0});
    } else {
        found.at = tn_lua_own_items(lua, map) + (size_t)index * tn_lua_item_of(lua, map.field)->size;
        found.at += found.field->offset;
        replace(lua, found, &place, value);
    }
}

void tn_lua_write_part(lua_State *lua, int key, int value) {
    tn_lua_spot own = tn_lua_reach(lua, PART, TN_LUA_TO_WRITE);
    if (tn_field_has(own.field, TN_HAS_KEYS)) {
        write_entry(lua, own, key, value);
    } else if (tn_field_has(own.field, TN_HAS_ITEMS)) {
        write_item(lua, own, key, value);
    } else {
        tn_lua_spot found = tn_lua_look_in(lua, PART, own, key, NULL);
        if (!found.at) refuse_key(lua, key, tn_field_has(own.field, TN_HAS_AXES) ? "it is a vector" : "it is a record");
        replace(lua, found, &(tn_lua_place){.owner = PART, .key = lua_gettop(lua)}, value);
    }
}

// ---- The `table` library ----

static bool reach_list(lua_State *lua, tn_lua_spot *list) {
    if (tn_lua_kind_of(lua, PART) != TN_LUA_LIVE) return false;
    *list = tn_lua_reach(lua, PART, TN_LUA_TO_WRITE);
    return tn_lua_is_list(list->field);
}

static int give_true(lua_State *lua) {
    lua_pushboolean(lua, true);
    return 1;
}

int tn_lua_insert_item(lua_State *lua) {
    int value = lua_gettop(lua);
    tn_lua_spot list;
    lua_Integer number = value == 3 ? lua_tointeger(lua, 2) : 0;
    if (value < 2 || value > 3 || !reach_list(lua, &list)) return 0;
    lua_Integer end = (lua_Integer)tn_lua_count_items(lua, PART, list) + 1;
    if (value == 2) number = end;
    if (number < 1 || number > end) return 0;
    if (lua_isnil(lua, value) && number < end) refuse_gap(lua, number);
    if (!lua_isnil(lua, value)) insert_at(lua, list, (uint32_t)number, value);
    return give_true(lua);
}

int tn_lua_remove_item(lua_State *lua) {
    tn_lua_spot list;
    if (!reach_list(lua, &list)) return 0;
    lua_Integer number = lua_isnoneornil(lua, 2) ? tn_lua_count_items(lua, PART, list) : lua_tointeger(lua, 2);
    lua_pushinteger(lua, number);
    int key = lua_gettop(lua);
    tn_lua_spot item = tn_lua_look_in(lua, PART, list, key, &(uint32_t){0});
    if (!item.at) return 0;
    tn_lua_push_member(lua, PART, key, item);
    remove_at(lua, list, (uint32_t)number);
    return 1;
}

// Items that are plain values have no parts to follow them. An order that has changed the list leaves none to find.
int tn_lua_arrange_items(lua_State *lua) {
    enum { ARRANGED = 2, MOVED };
    tn_lua_spot list;
    if (!reach_list(lua, &list)) return 0;
    tn_slice old = tn_lua_items_at(lua, list);
    if (!tn_lua_has_parts(tn_lua_item_of(lua, list.field)) || !old.count || lua_rawlen(lua, ARRANGED) != old.count)
        return 0;
    char *moved = tn_lua_push_zeroed(lua, (size_t)old.count * old.item_size);
    for (uint32_t i = 0; i < old.count; i++, lua_settop(lua, MOVED)) {
        lua_rawgeti(lua, ARRANGED, (lua_Integer)i + 1);
        lua_Integer number = tn_lua_push_key_in(lua, MOVED + 1, PART) ? lua_tointeger(lua, -1) : 0;
        if (number < 1 || number > old.count) return 0;
        memcpy(moved + (size_t)i * old.item_size, tn_item_at(old, (size_t)number - 1), old.item_size);
    }
    memcpy(tn_lua_own_items(lua, list), moved, (size_t)old.count * old.item_size);
    for (uint32_t i = 0; i < old.count; i++, lua_settop(lua, MOVED)) {
        lua_rawgeti(lua, ARRANGED, (lua_Integer)i + 1);
        tn_lua_renumber_part(lua, MOVED + 1, (lua_Integer)i + 1);
    }
    return give_true(lua);
}
