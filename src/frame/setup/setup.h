// A set-up from the inside: copies of what was declared, with names that tn_runtime_new has still to bind.
#ifndef TN_FRAME_SETUP_SETUP_H
#define TN_FRAME_SETUP_SETUP_H

#include "base/arena.h"
#include "base/report.h"
#include "frame/binding.h"
#include "knowledge/knowledge.h"

// What a declaration allows. The low byte is what a context's `rights` hold.
enum {
    TN_MAY_READ = TN_MAY_READ_,
    TN_MAY_WRITE = TN_MAY_WRITE_,
    TN_MAY_RECALL = 4, // its previous value
    TN_MAY_PUBLISH = 8,
    TN_MAY_CONSUME = 16,
    TN_OWN_ROWS_ONLY = 32, // a parallel system's write, which it may not reach by handle
    TN_QUERY_WITH = 256,
    TN_QUERY_WITHOUT = 512,
    TN_QUERY_OPTIONAL = 1024,
    TN_FORWARDED = 2048,
    TN_GRANTED = 4096,
    TN_INCIDENTAL = 8192, // a read that adds nothing to the default query
    TN_QUERY_CHANGED = 16384,
};

enum { TN_MOST_CACHE_NAME = 120 };

// One shape or cache in a declaration. Caches are numbered after the shapes.
typedef struct tn_use {
    const char *name;
    uint32_t id; // 0 for what may be a cache that is declared later
    uint32_t flags;
} tn_use;

typedef struct tn_access {
    TN_ARRAY(tn_use) uses;
    tn_concept role;
} tn_access;

// In each of these, `desc` has copies of its strings, and no types: those are in the tn_access.

typedef struct tn_declared_system {
    tn_system_desc desc;
    tn_access access;
} tn_declared_system;

typedef struct tn_declared_bridge {
    tn_bridge_desc desc;
    tn_access source, destination;
    tn_being being;
} tn_declared_bridge;

typedef struct tn_declared_cache {
    tn_cache_desc desc;
    const char *name;
    uint64_t key;
    uint32_t size, alignment;
    tn_access follows;
} tn_declared_cache;

typedef struct tn_declared_hooks {
    tn_hooks_desc desc;
    tn_access previous;
} tn_declared_hooks;

typedef struct tn_handler {
    tn_shape message;
    tn_being behaviour;
    const char *world;
    int world_index;
    tn_message_callback *run;
    void *user;
    const bool *gate; // if not NULL, it is called only while this is true
    uint32_t next;    // 1 + the index of the next for the same message and behaviour
} tn_handler;

typedef struct tn_declared_store {
    const char *world;
    tn_store_desc store;
} tn_declared_store;

struct tn_setup {
    tn_setup_desc desc;
    tn_status status; // the first mistake
    tn_status latest; // of the call in hand
    bool is_closed;   // a runtime has taken it over
    tn_arena arena;
    TN_ARRAY(tn_world_desc) worlds;
    TN_ARRAY(tn_declared_store) stores;
    TN_ARRAY(tn_declared_system) systems;
    TN_ARRAY(tn_declared_bridge) bridges;
    TN_ARRAY(tn_declared_cache) caches;
    TN_ARRAY(tn_declared_hooks) hooks;
    TN_ARRAY(tn_behaviour_desc) behaviours;
    TN_ARRAY(tn_handler) handlers;
    TN_ARRAY(tn_state_desc) states;
    TN_ARRAY(tn_extension) extensions;
    tn_previous_demand *previous_demand; // or NULL
    tn_gated_opening opening;
    tn_map behaviours_by_being; // 1 + an index
    tn_map handlers_by_pair;    // by behaviour and message: 1 + the index of the first
};

// Returns false.
bool tn_setup_exhausted(tn_setup *setup);
// Pushes an item on an array that uses the set-up's allocator, or fails the set-up.
#define tn_keep(setup, array, ...) \
    (tn_array_push(&(setup)->desc.allocator, array, __VA_ARGS__) || tn_setup_exhausted(setup))
// A copy that lasts as long as the set-up. NULL for NULL.
const char *tn_keep_text(tn_setup *setup, const char *text);

bool tn_add_use(tn_setup *setup, tn_access *access, tn_use use);
void tn_use_type(tn_setup *setup, tn_access *access, const tn_type *type, uint32_t flags);
// These leave no pointer to the caller's types behind.
void tn_take_types(tn_setup *setup, tn_access *access, tn_types *types, uint32_t flags);
void tn_take_query(tn_setup *setup, tn_access *access, tn_query_desc *query, const char *user);

// The index of the world with this name, where NULL is the main one. -1 after reporting that `user` names none.
int tn_find_world(tn_setup *setup, const char *name, const char *user);

// How tn_look and its kin find a struct of this name and size.
uint64_t tn_key_of(const char *name, size_t size);

#endif
