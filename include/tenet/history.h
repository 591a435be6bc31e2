// A runtime's state, seen whole: hashes, snapshots, saves, recordings and reload. Presentation worlds, caches, the
// pace and input that no tick has read are not state.
//
// Call these between ticks, on the thread that ticks. A function that returns a status reports a failure to the
// runtime's log. None keeps a pointer into a descriptor, a path or bytes, apart from a replay's `user`.
#ifndef TENET_HISTORY_H
#define TENET_HISTORY_H

#include "runtime.h"

// Equal for equal state, on any machine, with any store and any number of threads. It asks the allocator for nothing.
TN_API uint64_t tn_hash(const tn_runtime *runtime);

// Writes every entity, in spawn order, and every resource as JSON. Only its status tells of a failure.
TN_API tn_status tn_dump(const tn_runtime *runtime, tn_output output);

// Whether two runtimes of one Knowledge differ in state. If so, `place`, which may be NULL, gets up to `size` bytes of
// text that say where first: an entity and its Aspect.field, a resource, or a library's part.
TN_API bool tn_find_difference(const tn_runtime *one, const tn_runtime *other, char *place, size_t size);

// ---- Snapshots, for rollback ----

// A copy of one runtime's state, in memory.
typedef struct tn_snapshot tn_snapshot;

// Makes `*snapshot` if it is NULL, and otherwise reuses its memory. The caller frees it, even after a failure.
TN_API tn_status tn_take_snapshot(const tn_runtime *runtime, tn_snapshot **snapshot);
// Takes the runtime back, and leaves the snapshot as it is. Input goes back to what was held then. It refuses another
// runtime's snapshot, and one from before a load or a reload. After TN_OUT_OF_MEMORY, restore or load before ticking.
TN_API tn_status tn_restore(tn_runtime *runtime, const tn_snapshot *snapshot);
// The bytes of memory that it takes; 0 for NULL.
TN_API size_t tn_snapshot_size(const tn_snapshot *snapshot);
// NULL is allowed. It may outlive its runtime.
TN_API void tn_snapshot_free(tn_snapshot *snapshot);

// ---- Saves, for players ----

// Writes the state in a form that outlives the process and the content. The runtime is as it was, whatever happens.
TN_API tn_status tn_save(tn_runtime *runtime, tn_output output);
// The same to a file. A failure, a crash or a full disk leaves an earlier save at `path` whole.
TN_API tn_status tn_save_file(tn_runtime *runtime, const char *path);

// A save or a recording to open.
typedef struct tn_load_desc {
    const char *path;  // the file to read; with `bytes`, only what diagnostics call them
    const void *bytes; // instead of a file
    size_t size;
    bool drop_missing; // go on, with warnings, when something that was saved has no place now
} tn_load_desc;

// Replaces the state with a save's, but leaves the `$profile` resources, which no save holds. Input goes back to what
// was held then, so push the devices' state again. After a failure the state is as it was, unless the game's own store
// lacks copy_out and copy_in.
TN_API tn_status tn_load(tn_runtime *runtime, const tn_load_desc *desc);

// ---- Recordings, for bug reports and regression tests ----

// From now on the runtime keeps each step's input and each tick's hash. A load or a reload ends that, and a restore
// cuts it back. It replaces any recording or replay in progress.
TN_API tn_status tn_start_recording(tn_runtime *runtime);
// Notes a change that the program is about to make between ticks, in words that it can carry out again in a replay.
// With no recording in progress, it does nothing.
TN_API tn_status tn_record_edit(tn_runtime *runtime, const char *edit);
// These write what has been recorded so far, as tn_save and tn_save_file do. Recording goes on. They fail if no
// recording was started, or if memory ran out during it.
TN_API tn_status tn_write_recording(tn_runtime *runtime, tn_output output);
TN_API tn_status tn_write_recording_file(tn_runtime *runtime, const char *path);

typedef struct tn_replay_desc {
    tn_load_desc recording;
    // Carries out what tn_record_edit noted, or is NULL. It may use writers, but not tick, load, restore or reload.
    void (*edit)(void *user, const char *edit);
    void *user;
} tn_replay_desc;

// For a runtime that has not ticked or been loaded. From now on each tick takes the recording's input, and is checked
// against its hash. The first that differs is an error, and ends the replay. A restore takes the replay back with it. A
// reload, or a load of any other state than the present one, lets the game go on by itself.
TN_API tn_status tn_start_replay(tn_runtime *runtime, const tn_replay_desc *desc);
// Whether a replay has more to play. Once it has ended, the game stands still.
TN_API bool tn_is_replaying(const tn_runtime *runtime);

// ---- Reload ----

// Moves a running game onto a new set-up, which has new Knowledge, and takes over `setup`, even when it fails. Handles
// stay valid, in presentation too, the bytes of a struct that no field describes are kept, and a field that still has
// its old designed value takes the new one. A library's own state stays where it is, so give the new set-up the same
// library. On success `*runtime` is a new object: find readers and writers again, and free the old Knowledge. After a
// failure the old runtime is as it was, except that running out of memory may have emptied a world that uses the game's
// own store.
TN_API tn_status tn_reload(tn_runtime **runtime, tn_setup *setup);

#endif
