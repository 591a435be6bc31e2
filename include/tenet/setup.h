// Set-up: declaring a game's worlds, systems, bridges, caches and behaviours. One thread does it.
//
// Descriptors and their strings are copied. Each function reports its own mistakes, and tn_runtime_new refuses a set-up
// that had one, so a program may check only there. In a descriptor, a NULL world means the main one.
#ifndef TENET_SETUP_H
#define TENET_SETUP_H

#include "contract.h"
#include "message.h"
#include "query.h"
#include "store.h"

typedef struct tn_setup tn_setup;

// An engine's own threads. `run` calls task(context, index) once for each index below `count`, on any threads and in
// any order, and returns when all have ended.
typedef struct tn_task_pool {
    void (*run)(void *user, void (*task)(void *context, int index), void *context, int count);
    void *user;
} tn_task_pool;

// One piece of work that has ended: a system or a share of one, a bridge, or a part of the step.
typedef struct tn_timing {
    const char *name, *world;
    int64_t tick;
    uint64_t thread;     // the same number for the same thread
    uint64_t start, end; // nanoseconds, on a clock with no fixed origin
} tn_timing;

typedef struct tn_tracer {
    void (*record)(void *user, const tn_timing *timing); // called on the thread that ticks
    void *user;
} tn_tracer;

typedef struct tn_setup_desc {
    const tn_knowledge *knowledge; // required, and must outlive the runtime
    const tn_contract *contract;   // from a generated header; checked against the Knowledge
    uint64_t seed;
    int tick_rate;     // the manifest's when zero
    const char *scene; // the one to start in; the manifest's when NULL
    bool omit_presentation;

    int threads;        // in the built-in pool, counting the caller's; 0 and 1 start none, and TN_ALL_CORES one a core
    tn_task_pool pool;  // instead of the built-in one
    bool always_thread; // use the threads even for work too small to gain from them; for tests

    tn_allocator allocator;
    tn_log log;
    tn_tracer tracer;
    tn_file_system file_system; // holds the saves and recordings that are named by a path
} tn_setup_desc;

enum { TN_ALL_CORES = -1 };

// Starts a set-up from a `const tn_setup_desc *`. Give it to tn_runtime_new, or free it.
// NULL when memory runs out, or the descriptor is wrong. Every function below accepts that NULL, and fails.
TN_API tn_setup *tn_setup_new(const tn_setup_desc *desc); // for a binding, which checks tn_version itself
#define tn_setup_new(...) tn_setup_new_(TN_VERSION_MAJOR, TN_VERSION_MINOR, __VA_ARGS__)
TN_API tn_setup *tn_setup_new_(int major, int minor, const tn_setup_desc *desc);
// Frees a set-up that was not given to tn_runtime_new. NULL is allowed.
TN_API void tn_setup_free(tn_setup *setup);
// What was given to tn_setup_new, for a library that adds its own parts. It lasts as long as the runtime.
TN_API const tn_setup_desc *tn_describe_setup(const tn_setup *setup);

// Reports a mistake that a library has found, so that tn_runtime_new refuses the set-up. Returns `status`.
TN_API tn_status tn_refuse_setup(tn_setup *setup, tn_status status, const char *format, ...) TN_PRINTF(3, 4);

// ---- Worlds ----

// When a world steps: at the tick rate, or once in each frame, before or after those ticks.
typedef enum tn_group { TN_FIXED_UPDATE, TN_PRE_FRAME, TN_GAMEPLAY, TN_POST_FRAME } tn_group;

typedef struct tn_world_desc {
    const char *name;
    tn_group group;
    bool presentation; // outside hashes and saves, and may be omitted
    bool sparse;       // every component is kept in a sparse set
} tn_world_desc;

// Adds a world to those of the manifest. Where that declares none, the main world is "game", in FixedUpdate.
TN_API tn_status tn_add_world(tn_setup *setup, const tn_world_desc *desc);
// Keeps a world's components in the game's own store, which must outlive the runtime.
TN_API tn_status tn_use_store(tn_setup *setup, const char *world, const tn_store_desc *store);

// ---- Systems ----

// What a system is for. The schedule shows it to people, and it changes nothing.
typedef enum tn_system_kind {
    TN_ANY_KIND,
    TN_CLOCKWORK,   // advances what time alone changes
    TN_INJECTION,   // brings something in from outside
    TN_DECISION,    // chooses
    TN_RESOLUTION,  // settles what a fact means
    TN_MEASUREMENT, // turns state into facts
} tn_system_kind;

enum { TN_MOST_AFTER = 8 };
enum { TN_MOST_EVERY = 1000000 };

typedef struct tn_system_desc {
    const char *name;
    const char *sentence; // what it does
    tn_system_kind kind;
    const char *world;
    void (*run)(tn_step *step);
    void *user;

    tn_types reads, writes; // components, resources and caches
    tn_types previous;      // read as they stood at the start of the step, which conflicts with no writer
    tn_types publishes, consumes;
    const char *after[TN_MOST_AFTER]; // systems that must run first; a last resort

    // What tn_next visits. Each shape in it counts as a read. With no `with` and no `role`, it visits the entities that
    // have every other component in `reads` and `writes`.
    tn_query_desc query;

    bool spawns, destroys, reparents;
    bool ordered;     // visits in spawn order, but each entity's parent and `After` entity first
    bool exclusive;   // runs alone, and may touch any component or resource
    bool main_thread; // runs on the thread that ticks
    bool parallel;    // `run` is called for each share of its entities, on several threads at once
    int share_size;   // the most entities in a share; when zero, from 512 to 4,096 by how many there are

    // Watched components, each of which counts as a read. tn_next then visits only the entities for which this step has
    // a Granted or a Changed about one of them, in spawn order and in batches of one. It runs on the thread that ticks.
    tn_types changed;

    // Above 1, it runs only in each Nth of the steps in which systems run. Its `dt` is then the time of all N, and
    // tn_signals gives it all that they sent, in order. At most TN_MOST_EVERY.
    int every;
} tn_system_desc;

// Adds a system. Where two conflict, and no signal or `after` orders them, the one added first runs first.
TN_API tn_status tn_add_system(tn_setup *setup, const tn_system_desc *desc);

// ---- Caches ----

typedef enum tn_reset_cause { TN_STARTED, TN_RESTORED, TN_LOADED, TN_RELOADED } tn_reset_cause;

typedef enum tn_cache_news_kind { TN_GAINED, TN_REPLACED, TN_LOST } tn_cache_news_kind;

// What has become of a component that a cache follows. The runtime owns the values, which last for the call.
typedef struct tn_cache_news {
    tn_cache_news_kind kind; // TN_REPLACED is a grant over one that was there
    tn_entity entity;
    tn_shape shape;
    void *value;     // the component itself while the entity still has it, so a handle can be written there
    const void *old; // TN_REPLACED: what the grant replaced
} tn_cache_news;

// A C object, such as a spatial index or a physics world, that systems declare and reach as they do a resource. No hash
// or save has it. The runtime owns it, and it starts as zero.
typedef struct tn_cache_desc {
    const tn_type *type; // from TN_DESCRIBE(T, TN_RESOURCE, TN_NO_FIELDS), with a name that content does not use
    const char *world;
    void *user;

    // Forget everything. Called at the start and after each restore and load; `gained` then hears of all there is.
    void (*reset)(void *cache, void *user);
    void (*release)(void *cache, void *user);

    // Each commit tells it of every entity that gained or lost one of these, whatever the cause, in order. A gained
    // value is the component itself while the entity still has it.
    tn_types follows;
    void (*gained)(void *cache, tn_entity entity, tn_shape shape, void *value, void *user);
    void (*lost)(void *cache, tn_entity entity, tn_shape shape, const void *value, void *user);

    // In place of `reset`, `gained` and `lost`. Whatever the cause, the worlds come first, then `reset_for`, then a
    // TN_GAINED for all there is, entity by entity in spawn order, and last each library's own state. `world` is a
    // reader, which sees the world as it is when the cache hears.
    void (*reset_for)(void *cache, tn_reset_cause cause, void *user);
    void (*hear)(void *cache, const tn_step *world, const tn_cache_news *news, void *user);

    // With these two, it is part of each snapshot, and a restore neither resets it nor tells it of anything. They are
    // as in tn_state_desc. A presentation world has no snapshots.
    tn_status (*snapshot)(const void *cache, tn_output output, void *user);
    tn_status (*restore)(void *cache, const void *bytes, size_t size, void *user);
} tn_cache_desc;

// Adds a cache. Its callbacks run on the thread that ticks, while no system does.
TN_API tn_status tn_add_cache(tn_setup *setup, const tn_cache_desc *desc);

// ---- Bridges ----

// The only writer across worlds. It runs after each commit of its source, and once before the first frame.
typedef struct tn_bridge_desc {
    const char *name, *sentence;
    const char *from, *to;
    void (*run)(tn_step *source, tn_step *destination); // may be NULL; it may spawn and destroy in the destination
    void *user;

    tn_types reads, previous, consumes; // in the source
    tn_types writes, publishes;         // in the destination
    bool reads_all;                     // every component and resource of the source, for a tool or a generic view

    // Each source entity that matches has a counterpart, made and destroyed with it. With no `with` and no `role`, the
    // bridge keeps none. tn_next(source, ...) visits the same entities.
    tn_query_desc query;
    const char *being; // what a counterpart is made from; an empty entity when NULL
    tn_types grants;   // what a counterpart is granted as well; these count as writes

    // Each of these signals reaches the destination's next step once, with counterparts in its entity fields.
    tn_types forwards;
} tn_bridge_desc;

// Adds a bridge. Those from one world run in the order added. None may lead from presentation to a world that is not.
TN_API tn_status tn_add_bridge(tn_setup *setup, const tn_bridge_desc *desc);

// In a bridge's `run`: the counterpart of a source entity, or none.
TN_API tn_entity tn_counterpart_of(const tn_step *source, tn_entity entity);

// ---- Behaviours and hooks. All of these are exclusive code. ----

typedef void tn_entity_callback(tn_step *step, tn_entity self);

// The callbacks of a being that claims Behaviour. Each may be NULL.
typedef struct tn_behaviour_desc {
    const char *being;
    void *user;
    tn_entity_callback *on_spawn, *on_update, *on_late_update;
    tn_entity_callback *on_destroy; // `self` can still be read
} tn_behaviour_desc;

// Gives a behaviour its callbacks, once.
TN_API tn_status tn_add_behaviour(tn_setup *setup, const tn_behaviour_desc *desc);

// A callback for one signal or event. A behaviour's hears every such event, and each signal whose `target` is its
// entity. One with no behaviour hears them all, in its world, before any behaviour does.
typedef struct tn_handler_desc {
    const tn_type *message;
    const char *behaviour;
    const char *world; // only where there is no behaviour
    tn_message_callback *run;
    void *user;
} tn_handler_desc;

// Adds a handler. Unlike a listener, it lasts as long as the runtime.
TN_API tn_status tn_add_handler(tn_setup *setup, const tn_handler_desc *desc);

// Callbacks for a world as a whole, in the order in which a step calls them. Each may be NULL.
typedef struct tn_hooks_desc {
    const char *world;
    void *user;
    tn_types previous; // components whose previous values callbacks and behaviours read

    // The last chance to push input for this step, whose number is `tick`.
    void (*before_step)(int64_t tick, void *user);
    // At the head of the first step, and of the first in each scene. What these spawn acts in that same step.
    void (*on_start)(tn_step *step);
    void (*on_scene)(tn_step *step, tn_scene scene);
    // Before the behaviours' callbacks of the same name. They go on while the game is suspended, with a dt of 0.
    void (*on_update)(tn_step *step);
    // After the behaviours' updates and before the waves, unless the game is suspended. Sequences run here.
    void (*before_waves)(tn_step *step);
    void (*on_late_update)(tn_step *step);

    // When the runtime is freed, or its set-up fails.
    void (*release)(void *user);
} tn_hooks_desc;

// Adds a set of hooks, which run after those added before. `release` is called even when this fails.
TN_API tn_status tn_add_hooks(tn_setup *setup, const tn_hooks_desc *desc);

// ---- State of a library's own ----

// How a library such as Lua or a physics engine joins hashes, snapshots and saves. All are called between ticks, and
// report their own failures. Each `game` is the main world's writer. State that is for rollback only has no `hash` or
// `save`, and needs no `load`.
typedef struct tn_state_desc {
    const char *name; // finds its part of a save
    void *user;

    // 0 while it has no state.
    uint64_t (*hash)(void *user);

    // Bytes for this process alone. `restore` gets what `snapshot` wrote, aligned as malloc would.
    tn_status (*snapshot)(void *user, tn_output output);
    tn_status (*restore)(void *user, const void *bytes, size_t size);

    // Bytes for any machine and any later version. Write nothing while there is no state.
    tn_status (*save)(void *user, tn_step *game, tn_output output);
    // Called once the worlds hold the save, with a size of 0 when it has no such part. The bytes may be damaged. What
    // has no place now is an error, or a warning with `drop_missing`. If any library fails, `restore` undoes this.
    tn_status (*load)(void *user, tn_step *game, const void *bytes, size_t size, bool drop_missing);
} tn_state_desc;

// Adds a library's state, under a name that no other has.
TN_API tn_status tn_add_state(tn_setup *setup, const tn_state_desc *desc);

#endif
