// Parts: the lists, maps, records and vectors of components and resources, as tables that a script edits in place.
//
// A live part holds no values. It holds its owner, which is a handle or another part, and its key there, and each use
// follows that chain into the store. A place has one part at a time, so a script's write can tell the parts that it
// affects, and they then act as Lua's tables would: one moves along with its item, and one whose value is replaced or
// removed comes loose, with that value as its own contents.
//
// Parts that no script holds are kept only until the collector runs. So neither a result nor a charge may depend on
// whether a place has one.
#ifndef TN_SCRIPT_PARTS_H
#define TN_SCRIPT_PARTS_H

#include "values.h"

// Indexes on the stack are absolute, here and in all that follows.

// ---- parts.c: which table stands for which place ----

void tn_lua_prepare_parts(lua_State *lua);
// Pushes what a script reads at that key of the owner: a part, or else a plain value.
void tn_lua_push_member(lua_State *lua, int owner, int key, tn_lua_spot spot);
// The same for a field of the component or resource at `handle`.
void tn_lua_push_field_of(lua_State *lua, int handle, tn_lua_spot spot);
// Pushes the part that stands for a place, or nil. Returns whether there is one.
bool tn_lua_push_known_part(lua_State *lua, int owner, int key);
// Pushes a part's key, and returns whether it is live and this is its owner.
bool tn_lua_push_key_in(lua_State *lua, int part, int owner);
// For a live part whose key has been read from a save. A damaged one is left to fail when it is used.
void tn_lua_adopt_part(lua_State *lua, int part);
// Gives the part of a list's item another number.
void tn_lua_renumber_part(lua_State *lua, int part, lua_Integer number);
// Adds `distance`, which is 1 or -1, to the numbers from `first` to `last`.
void tn_lua_shift_parts(lua_State *lua, int list, lua_Integer first, lua_Integer last, int distance);
// Call it before the value at `old` is replaced or removed.
void tn_lua_loosen_part(lua_State *lua, int owner, int key, tn_lua_spot old);
// Pushes a loose copy of a live part, or else the value itself.
void tn_lua_push_settled(lua_State *lua, int index);
// As tn_lua_push_contents, but a live part gives a copy of its values.
void tn_lua_push_values(lua_State *lua, int index);
// Pushes text such as `Bag.items[2].count`, and returns it.
const char *tn_lua_push_place(lua_State *lua, const tn_lua_place *place);

// ---- part_reads.c: from a part to the store ----

typedef enum tn_lua_intent { TN_LUA_TO_READ, TN_LUA_TO_WRITE } tn_lua_intent;

// A list or a map may still be shared, but not the bytes of the spot itself when it is reached to write.
tn_lua_spot tn_lua_reach(lua_State *lua, int part, tn_lua_intent intent);
// What lies at a key of the part, whose own spot is `outer`. `at` is NULL for nothing. `*index`, for a list or a map,
// gets where the item is among those that are stored. Pushes the key in the one spelling that parts go by.
tn_lua_spot tn_lua_look_in(lua_State *lua, int part, tn_lua_spot outer, int key, uint32_t *index);
tn_slice tn_lua_items_at(lua_State *lua, tn_lua_spot spot);
const tn_field_record *tn_lua_item_of(lua_State *lua, const tn_field_record *list);
// Whether it reads as nil: none, or an entity that is gone.
bool tn_lua_is_absent(lua_State *lua, const tn_field_record *field, const void *at);

// The items of a list that a script sees. Those that were absent when this call first looked have no number.
typedef struct tn_lua_shown {
    uint64_t epoch;
    uint32_t stored, count;
    uint32_t indexes[]; // only if the two counts differ
} tn_lua_shown;

// NULL when the list's items are never absent, and for an array, whose items keep their numbers.
const tn_lua_shown *tn_lua_shown_of(lua_State *lua, int part, tn_lua_spot list);
// Has the next use look again.
void tn_lua_forget_shown(lua_State *lua, int part);
uint32_t tn_lua_count_items(lua_State *lua, int part, tn_lua_spot list);

static inline bool tn_lua_is_list(const tn_field_record *field) {
    return tn_field_has(field, TN_HAS_ITEMS) && !tn_field_has(field, TN_HAS_KEYS);
}

static inline bool tn_lua_has_parts(const tn_field_record *field) {
    return tn_field_has(field, TN_HAS_ITEMS | TN_HAS_FIELDS | TN_HAS_AXES);
}

// ---- part_writes.c ----

// Returns the first item of a list or a map, once nothing else shares them.
char *tn_lua_own_items(lua_State *lua, tn_lua_spot list);
// Assigns the value to a field of the component or resource at `handle`.
void tn_lua_assign_field_of(lua_State *lua, int handle, tn_lua_spot spot, int value);
// For the live part that is the first argument. A mistake changes nothing.
void tn_lua_write_part(lua_State *lua, int key, int value);
// These three are for the journal, and take the arguments of their namesakes in `table`, but for the last, which takes
// a list and its items in their new order. Each gives nothing where plain reads and writes must do the work.
int tn_lua_insert_item(lua_State *lua);
int tn_lua_remove_item(lua_State *lua);
int tn_lua_arrange_items(lua_State *lua);

// ---- part_tables.c: what makes a part a table ----

// Gives parts their metatables, and adds copy_of to the table on top of the stack.
void tn_lua_add_parts(lua_State *lua);

#endif
