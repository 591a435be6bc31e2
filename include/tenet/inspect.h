// The inspector: a web page that the game serves on the loopback address. Link tenet::inspect, a target that exists
// only where libmicrohttpd was found. It has no thread: the one that ticks makes every call, between ticks.
//
//     tn_inspector *inspector = tn_inspector_new(&(tn_inspector_desc){.runtime = &runtime, .port = 8080});
//     puts(tn_inspector_address(inspector));
//     while (running) {
//         tn_poll_inspector(inspector, 0);
//         tn_tick(runtime, seconds);
//     }
//     tn_inspector_free(inspector);
#ifndef TENET_INSPECT_H
#define TENET_INSPECT_H

#include "edit.h"

typedef struct tn_inspector tn_inspector;

// How the page steps and rewinds, for a program that keeps snapshots. With the zero value it steps by tn_single_step,
// and cannot rewind.
typedef struct tn_timeline {
    void (*step)(void *user);                  // runs one tick, although the game is paused
    int64_t (*reach)(void *user);              // how many ticks the game can go back
    void (*rewind)(void *user, int64_t ticks); // from 1 to that
    void *user;
} tn_timeline;

// What these point at must outlive the inspector.
typedef struct tn_inspector_desc {
    tn_runtime *const *runtime; // where the program keeps its runtime, which need not exist yet
    int port;                   // 0 takes any that is free

    // How the game was baked, for `write`. If that was without `keep_sources`, the inspector also bakes it once after
    // each start or reload, to tell where values came from.
    const tn_bake_desc *content;
    tn_editor *editor; // to share one history of edits; with NULL the inspector has its own
    tn_timeline timeline;

    tn_allocator allocator;
    tn_log log;       // gets the inspector's own failures, and what tn_inspector_log does
    tn_tracer tracer; // or zero; gets what tn_inspector_tracer does
} tn_inspector_desc;

// Starts to listen. The descriptor is copied, and the caller frees the result. NULL after reporting why it could not,
// as when the port is taken. Every function below accepts that NULL, and does nothing.
TN_API tn_inspector *tn_inspector_new(const tn_inspector_desc *desc);
// Closes the port. A runtime that has its log or its tracer must be freed first.
TN_API void tn_inspector_free(tn_inspector *inspector);

// The page's address, which lasts as long as the inspector; "" for NULL. It holds a random token, without which every
// request is refused.
TN_API const char *tn_inspector_address(const tn_inspector *inspector);

// Answers what has arrived, and never waits for a client. When nothing has, it sleeps for up to `idle_seconds`, and a
// second at most. An answer may edit, step, rewind or pause the game; a pause is that of its tn_pace.
TN_API void tn_poll_inspector(tn_inspector *inspector, double idle_seconds);

// For a tn_setup_desc, so that the page shows errors and timings. Each passes everything on to the descriptor's own.
TN_API tn_log tn_inspector_log(tn_inspector *inspector);
TN_API tn_tracer tn_inspector_tracer(tn_inspector *inspector);

#endif
