// The verbs of law: look, edit, grant, revoke, spawn and destroy.
//
// Every verb takes a tn_step, which says who is acting, on which world, and with what rights. Systems and callbacks
// are handed one. Between ticks, tn_writer and tn_reader give one to the program. A step belongs to one thread at a
// time, except a reader's, which any number may share.
//
// A pointer to a component is good until the system or callback returns, whatever it spawns, grants or destroys in the
// meantime. Between ticks it is good until the next of those, or the next tick.
//
// Misuse returns NULL, none or a status, sends a diagnostic to the log, and sets the frame's status.
//
// A verb that takes a struct's name, T, has a twin for code that knows a shape only as it runs, such as a tool. That
// ends in `_by_shape`, and its values have the layout that content gives the shape.
#ifndef TENET_STEP_H
#define TENET_STEP_H

#include "knowledge.h"
#include "math.h"

// Private. While `key` matches, a message needs no more checks, and is sent by adding it to these bytes.
typedef struct tn_outbox_ {
    uint64_t key;
    unsigned char *bytes;
    uint32_t *used;
    uint32_t at;    // a copy of `*used`, which is quicker to reach
    uint32_t limit; // there is room for one more while `at` is less
} tn_outbox_;

typedef struct tn_step {
    const tn_knowledge *knowledge;
    void *user;   // from the descriptor of the system or callback that is running
    int64_t tick; // this world's step, counted from 1
    float dt;     // its length in seconds

    const struct tn_directory_ *directory_;
    const struct tn_passes_ *passes_;
    tn_outbox_ outbox_;
} tn_step;

// The shape of the described struct T, for the functions below that take one.
#define TN_SHAPE(step, T) tn_shape_for_(step, T##_key_(), #T)

// ---- Components ----

// An entity's component, or NULL when it has none or is gone. tn_look needs a declared read, and tn_edit a write.
#define tn_look(step, entity, T) ((const T *)tn_reach_(step, entity, T##_key_(), sizeof(T), TN_MAY_READ_, #T))
#define tn_edit(step, entity, T) ((T *)tn_reach_(step, entity, T##_key_(), sizeof(T), TN_MAY_WRITE_, #T))
TN_API const void *tn_look_by_shape(const tn_step *step, tn_entity entity, tn_shape shape);
TN_API void *tn_edit_by_shape(tn_step *step, tn_entity entity, tn_shape shape);

// The component as it stood at the start of the step, or NULL. It needs T to be declared under `previous`.
#define tn_previous(step, entity, T) ((const T *)tn_previous_by_shape(step, entity, TN_SHAPE(step, T)))
TN_API const void *tn_previous_by_shape(const tn_step *step, tn_entity entity, tn_shape shape);

// Gives an entity a component, or replaces the one it has, with a copy of the `const T *` that comes last. With NULL, a
// new component has its defaults and an old one is left alone. Granting and revoking need a declared write. In a
// system they show at the end of the wave, and anywhere else at once.
#define tn_grant(step, entity, T, ...) tn_grant_(step, entity, T##_key_(), TN_TYPED_(T, __VA_ARGS__), #T)
#define tn_revoke(step, entity, T) tn_revoke_(step, entity, T##_key_(), #T)
TN_API tn_status tn_grant_by_shape(tn_step *step, tn_entity entity, tn_shape shape, const void *value);
TN_API tn_status tn_revoke_by_shape(tn_step *step, tn_entity entity, tn_shape shape);

// The world's one value of a resource, or one of its caches. They are declared as components are. A cache has no shape.
#define tn_resource(step, T) ((const T *)tn_resource_(step, T##_key_(), TN_MAY_READ_, #T))
#define tn_edit_resource(step, T) ((T *)tn_resource_(step, T##_key_(), TN_MAY_WRITE_, #T))
TN_API const void *tn_resource_by_shape(const tn_step *step, tn_shape shape);
TN_API void *tn_edit_resource_by_shape(tn_step *step, tn_shape shape);
TN_API const void *tn_cache_by_name(const tn_step *step, const char *name);
TN_API void *tn_edit_cache_by_name(tn_step *step, const char *name);

// ---- Lifetimes ----

// Makes an entity from a being, with its children; from none, an empty one. The spawner may set it up at once, with no
// declared writes. Queries find it from the next step. A parallel system's spawn is queued, and returns none.
TN_API tn_entity tn_spawn(tn_step *step, tn_being being);

// A component that replaces, or adds to, those of the being. Make one with TN_OVERRIDE(step, T, &value).
typedef struct tn_override {
    tn_shape shape;
    const void *value;
} tn_override;

// clang-format off
#define TN_OVERRIDE(step, T, ...) {TN_SHAPE(step, T), TN_TYPED_(T, __VA_ARGS__)}
// clang-format on

enum { TN_MOST_OVERRIDES = 8 };

typedef struct tn_spawn_desc {
    tn_being being;
    int count; // 1 when zero
    tn_entity parent;
    tn_override overrides[TN_MOST_OVERRIDES]; // whole components, granted to each new entity
    tn_entity *entities;                      // if not NULL, gets `count` handles; none, in a parallel system
} tn_spawn_desc;

// Like tn_spawn, for many at once, under a parent, or with other values. The descriptor and its values are copied.
TN_API tn_status tn_spawn_with(tn_step *step, const tn_spawn_desc *desc);

// Ends an entity, with its children and listeners. Whoever destroys sees it gone at once, except a parallel system.
// Like any command on an entity that has died, destroying it again does nothing, and returns TN_STALE_HANDLE.
TN_API tn_status tn_destroy(tn_step *step, tn_entity entity);

// False for none, for an entity that is gone, and for one of another world.
TN_API bool tn_alive(const tn_step *step, tn_entity entity);
// What it was made from. None for an empty entity, and for one that is gone.
TN_API tn_being tn_being_of(const tn_step *step, tn_entity entity);
// The entity that the scene placed under this name, or none.
TN_API tn_entity tn_find_entity(const tn_step *step, const char *name);
// The name under which it was placed, or NULL. The runtime owns it, and it lasts while the entity can be read.
TN_API const char *tn_entity_name(const tn_step *step, tn_entity entity);
// A number that is larger for each entity than for any spawned before it in its world; 0 for one that is gone.
TN_API uint64_t tn_spawn_order_of(const tn_step *step, tn_entity entity);

// Whether two handles are the same, whether or not their entity lives.
TN_API bool tn_same(tn_entity one, tn_entity other);

// ---- Resting ----

// Disables an entity, or enables it again. Queries, systems, behaviours, listeners and bridges skip a disabled entity
// and its descendants, and a cache loses them. It is still alive, is found by name, and can be read and written. It
// needs no declaration. In a system it shows at the end of the wave, and anywhere else at once.
TN_API tn_status tn_set_enabled(tn_step *step, tn_entity entity, bool enabled);
// False for an entity that is disabled, is below one that is, waits in a remembered scene, or is gone. Any step may
// ask.
TN_API bool tn_enabled(const tn_step *step, tn_entity entity);

// ---- Parents and children ----

// None for `parent` sets the child free. A cycle is refused. A system must declare `reparents`.
TN_API tn_status tn_set_parent(tn_step *step, tn_entity child, tn_entity parent);
// None for an entity that is free, or gone. In its own last callbacks, a dead one still has a parent that lives.
TN_API tn_entity tn_parent_of(const tn_step *step, tn_entity child);
// Children come in the order in which they were attached, and none follows the last.
TN_API tn_entity tn_first_child_of(const tn_step *step, tn_entity parent);
TN_API tn_entity tn_next_sibling_of(const tn_step *step, tn_entity child);

// ---- Links ----

// How many entities have a T whose `field`, a link or a list or map of them, names `target`. The first `capacity` of
// them, in spawn order, go to the caller's `sources`, which may be NULL for a capacity of 0. It needs a declared read
// of T, and any step may call it. A target that is gone has none, except in its own last callbacks.
//
// It sees what has been granted, and written through each pointer that was given out since it was last called for T or
// is among the last 8 from tn_edit. A write through an older pointer shows from the next wave or step.
#define tn_linked(step, target, T, field, sources, capacity) \
    tn_linked_by_shape(step, target, TN_SHAPE(step, T), #field, sources, capacity)
TN_API int tn_linked_by_shape(const tn_step *step, tn_entity target, tn_shape shape, const char *field,
                              tn_entity *sources, int capacity);

// ---- Text and lists ----

// The characters of a text field; never NULL. The runtime owns them, and they are good until the step ends.
TN_API const char *tn_text_of(const tn_step *step, tn_text text);
// The same for a list field, whose length goes to `*count`. It is empty when its items are not of that size.
#define tn_items_of(step, list, T, count) ((const T *)tn_items_of_(step, list, sizeof(T), count))
TN_API const void *tn_items_by_size(const tn_step *step, tn_list list, size_t item_size, int *count);

// Each copies its argument into the runtime's pool, which frees it once no field holds it, so store the result before
// the step ends. Equal texts get one id. Only exclusive code, a `main_thread` system and the program between ticks
// may call these, except that any system may ask for a text that content has.
TN_API tn_text tn_make_text(tn_step *step, const char *text);
TN_API tn_list tn_make_list(tn_step *step, const void *items, size_t item_size, int count);

// ---- Maps. T is the struct of an entry, and tn_items_of(step, map.list, T, &count) gives them all. ----

// The entry that has the key of `*sought`, or NULL. Any system may ask, and it is good as long as a list's items are.
#define tn_entry_of(step, map, T, sought) ((const T *)tn_entry_of_(step, map, &T##_type, TN_POINTER_TO_(T, sought)))
// These point `*map` at a changed copy, so whatever shared the map keeps it as it was. The entries may come in any
// order, and of two with one key the later counts. They may be called where tn_make_list may.
#define tn_put_entries(step, map, T, entries, count) \
    tn_put_entries_(step, map, &T##_type, TN_POINTER_TO_(T, entries), count)
#define tn_drop_entry(step, map, T, sought) tn_drop_entry_(step, map, &T##_type, TN_POINTER_TO_(T, sought))
// `entry` is the record that is the map's item.
TN_API const void *tn_entry_of_by_shape(const tn_step *step, tn_entries map, tn_shape entry, const void *sought);
TN_API tn_status tn_put_entries_by_shape(tn_step *step, tn_entries *map, tn_shape entry, const void *entries,
                                         int count);
TN_API tn_status tn_drop_entry_by_shape(tn_step *step, tn_entries *map, tn_shape entry, const void *sought);

// ---- Chance ----

// This system's stream, which follows from the seed, its name and the tick. Callbacks share one. A parallel system
// cannot have one, since its batches run in no fixed order.
TN_API tn_random *tn_random_of(tn_step *step);
// A stream that follows from the entity too, and starts anew at each call. Any system may use it.
TN_API tn_random tn_random_for(tn_step *step, tn_entity entity);

// ---- The game as a whole. A presentation world may not change these. ----

// At the end of the step, removes every entity of the main world that is not Persistent, and spawns the scene.
// The entities of a scene with `$remember` rest instead, and are what the game finds when it comes back.
TN_API tn_status tn_change_scene(tn_step *step, tn_scene scene);
// The scene that is being played, or none.
TN_API tn_scene tn_scene_of(const tn_step *step);
// At the end of the step, and before any change of scene, removes what a remembered scene has kept, with no destroy
// callbacks. The scene that is being played goes on, and is not kept when the game next leaves it.
TN_API tn_status tn_forget_scene(tn_step *step, tn_scene scene);
// Whether the scene is kept as it was left or, for the one being played, was found so. Any step may ask.
TN_API bool tn_remembers_scene(const tn_step *step, tn_scene scene);

// While a game is suspended its systems and behaviours stand still, and its hooks, channels and bridges go on.
// A step is never half run: a call up to the end of the on_update hooks counts for this step, and a later one for the
// next.
TN_API tn_status tn_suspend(tn_step *step, bool suspended);
// What tn_suspend last set. A change of scene ends a suspension.
TN_API bool tn_suspended(const tn_step *step);

// How many ticks that time takes: the nearest whole number, and at least one.
TN_API int64_t tn_ticks_in(const tn_step *step, double seconds);

// Whether the step is that of exclusive code (a callback or an exclusive system) or a writer, which may reach anything.
TN_API bool tn_is_exclusive(const tn_step *step);

// Reports an error of the game's own, as misuse is reported, from any system on any thread. Returns `status`.
TN_API tn_status tn_fail_step(const tn_step *step, tn_status status, const char *message);

// ---- Private from here on ----

// C gets this inline, and a binding calls the function.
#define tn_same(...) tn_same_(__VA_ARGS__)
TN_INLINE_ bool tn_same_(tn_entity one, tn_entity other) {
    return one.bits == other.bits;
}

// The conditional has the compiler check that the value is a T.
#define TN_TYPED_(T, ...) (1 ? (__VA_ARGS__) : (const T *)NULL)

enum { TN_MAY_READ_ = 1, TN_MAY_WRITE_ = 2, TN_SLOT_BITS_ = 24, TN_SLOT_MASK_ = (1 << TN_SLOT_BITS_) - 1 };

// A dense component hangs on the peg that its key picks, unless another has taken it. A key is a constant, so finding
// the peg costs nothing.
enum { TN_PEGS_ = 1024 };

// A handle is a tag (generation and world) above a slot. A slot's record is a row, above that tag, above a table.
typedef struct tn_directory_ {
    uint64_t *records;
    uint32_t record_count;
    void **columns[TN_PEGS_]; // by peg, then by table; NULL where the table has no such column
} tn_directory_;

// By peg: the pass of its component if the step may read it, or write it, and otherwise 0.
typedef struct tn_passes_ {
    uint32_t reading[TN_PEGS_], writing[TN_PEGS_];
} tn_passes_;

TN_INLINE_ uint32_t tn_pass_of_(uint64_t key) {
    return (uint32_t)(key >> 32) | 1;
}

#define TN_POINTER_TO_(T, pointer) (true ? (pointer) : (const T *)NULL)

TN_API tn_shape tn_unknown_struct_(const tn_step *step, const char *name);
TN_API void *tn_reach_slowly_(const tn_step *step, tn_entity entity, uint64_t key, int right, const char *name);
TN_API tn_status tn_grant_(tn_step *step, tn_entity entity, uint64_t key, const void *value, const char *name);
TN_API tn_status tn_revoke_(tn_step *step, tn_entity entity, uint64_t key, const char *name);
TN_API const void *tn_items_of_(const tn_step *step, tn_list list, size_t item_size, int *count);
TN_API const void *tn_entry_of_(const tn_step *step, tn_entries map, const tn_type *entry, const void *sought);
TN_API tn_status tn_put_entries_(tn_step *step, tn_entries *map, const tn_type *entry, const void *entries, int count);
TN_API tn_status tn_drop_entry_(tn_step *step, tn_entries *map, const tn_type *entry, const void *sought);
TN_API void *tn_resource_(const tn_step *step, uint64_t key, int right, const char *name);

TN_INLINE_ tn_shape tn_shape_for_(const tn_step *step, uint64_t key, const char *name) {
    tn_shape shape = tn_shape_of_key_(step->knowledge, key);
    return TN_LIKELY_(shape.id) ? shape : tn_unknown_struct_(step, name);
}

// The common case, inline: a declared, dense component of an entity at rest in its table.
TN_INLINE_ void *tn_reach_(const tn_step *step, tn_entity entity, uint64_t key, size_t size, int right,
                           const char *name) {
    const uint64_t handle_tag = (uint64_t)TN_SLOT_MASK_ << TN_SLOT_BITS_;
    const uint64_t record_tag = handle_tag >> 8;
    const tn_directory_ *directory = step->directory_;
    const uint32_t *passes = right == TN_MAY_READ_ ? step->passes_->reading : step->passes_->writing;
    uint64_t slot = entity.bits & ~handle_tag; // a bit above the tag puts it out of range
    if (TN_LIKELY_(passes[key % TN_PEGS_] == tn_pass_of_(key)) && TN_LIKELY_(slot < directory->record_count)) {
        uint64_t record = directory->records[slot];
        char *column = (char *)directory->columns[key % TN_PEGS_][(uint16_t)record];
        if (TN_LIKELY_(!((record ^ entity.bits >> 8) & record_tag)) && TN_LIKELY_(column))
            return column + (size_t)(record >> 40) * size;
    }
    return tn_reach_slowly_(step, entity, key, right, name);
}

#endif
