// Loads, reloads, and saves by name.
#include "requests.h"

#include "base/file.h"

#include <stdlib.h>

// The state has been replaced, so the ticks before are another game's.
static void begin_anew(game *playing) {
    forget(&playing->earlier);
    playing->failures.count = 0;
    playing->follows_replay = playing->follows_replay && tn_is_replaying(playing->runtime);
}

bool load_from(game *playing, const char *path) {
    const tn_load_desc desc = {.path = path, .drop_missing = playing->given->drop_missing};
    if (tn_load(playing->runtime, &desc) != TN_OK) return false;
    begin_anew(playing);
    return true;
}

// ---- Reload ----

// It takes over `knowledge`.
static bool move_onto(game *playing, tn_knowledge *knowledge) {
    if (!knowledge || tn_reload(&playing->runtime, make_setup(playing, knowledge)) != TN_OK) {
        tn_knowledge_free(knowledge);
        note("Nothing was reloaded, and the game goes on as it was.");
        return false;
    }
    tn_knowledge *old = playing->knowledge;
    playing->knowledge = knowledge;
    if (playing->on_reload) playing->on_reload(playing);
    tn_knowledge_free(old);
    begin_anew(playing);
    return true;
}

bool reload_game(game *playing) {
    return move_onto(playing, read_knowledge(playing));
}

static void take_edit(game *playing) {
    tn_knowledge *knowledge = read_knowledge(playing);
    if (!is_unchanged(&playing->files)) {
        // What was read may be half of the next edit, which will be taken in its turn.
        tn_knowledge_free(knowledge);
    } else if (move_onto(playing, knowledge)) {
        note("Reloaded.");
    }
}

void reload_if_edited(game *playing) {
    if (was_edited(&playing->files)) take_edit(playing);
}

void reload_once_settled(game *playing) {
    while (await_edit(&playing->files)) take_edit(playing);
}

// ---- Saves by name ----

// A shipped game may lie where its player cannot write, so its saves go with the player's other data.
static void put_folder_of_pack(tn_buffer *path, const game *playing) {
    const char *data = getenv("XDG_DATA_HOME");
    const char *home = getenv("HOME");
    if (data && *data == '/') {
        tn_put_format(path, "%s/tenet/", data);
    } else {
        tn_put_format(path, "%s/.local/share/tenet/", home && *home ? home : ".");
    }
    const char *name = tn_describe_game(playing->knowledge).name;
    for (const char *at = name && *name ? name : "game"; *at; at++) tn_put_bytes(path, strchr("/.", *at) ? "_" : at, 1);
}

static void put_saves_folder(tn_buffer *path, const game *playing) {
    const char *first = playing->given->paths.items[0];
    const char *slash = strrchr(first, '/');
    if (playing->given->saves) {
        tn_put(path, playing->given->saves);
    } else if (playing->from_pack) {
        put_folder_of_pack(path, playing);
    } else if (tn_path_kind_of(first) == TN_PATH_FOLDER) {
        tn_put_format(path, "%s%ssaves", first, slash && !slash[1] ? "" : "/");
    } else {
        tn_put_format(path, "%.*ssaves", slash ? (int)(slash + 1 - first) : 0, first);
    }
}

static bool has_room(const game *playing, const tn_buffer *path) {
    return !path->status || !tn_fail(&playing->log, path->status, "memory ran out while a save's path was made");
}

bool save_named(game *playing, const char *name) {
    tn_buffer path = {.allocator = &heap};
    put_saves_folder(&path, playing);
    bool saved = has_room(playing, &path) && tn_make_folders(&heap, &playing->log, tn_buffer_text(&path)) == TN_OK;
    tn_put_format(&path, "/%s.save", name);
    saved = saved && has_room(playing, &path) && tn_save_file(playing->runtime, tn_buffer_text(&path)) == TN_OK;
    (void)tn_buffer_finish(&path);
    return saved;
}

bool load_named(game *playing, const char *name) {
    tn_buffer path = {.allocator = &heap};
    put_saves_folder(&path, playing);
    tn_put_format(&path, "/%s.save", name);
    bool loaded = has_room(playing, &path) && load_from(playing, tn_buffer_text(&path));
    (void)tn_buffer_finish(&path);
    return loaded;
}

// ---- What scripts ask for ----

static void note_failure(game *playing, tn_failure kind, const char *name) {
    failed_request failure = {.tick = tick_of(playing) + 1, .kind = kind};
    (void)snprintf(failure.name, sizeof failure.name, "%s", name);
    if (!tn_array_push(&heap, &playing->failures, failure))
        tn_fail(&playing->log, TN_OUT_OF_MEMORY, "memory ran out, so no script will hear of that failure");
}

// A replay has what came of each request already, and must not write over the player's saves.
void serve_requests(game *playing) {
    for (tn_request request; (request = tn_next_request(playing->scripts)).kind != TN_NO_REQUEST;) {
        if (playing->follows_replay) continue;
        if (request.kind == TN_QUIT_REQUEST) playing->over = true;
        if (playing->is_rehearsal) continue;
        if (request.kind == TN_SAVE_REQUEST && !save_named(playing, request.name))
            note_failure(playing, TN_SAVE_FAILED, request.name);
        if (request.kind == TN_LOAD_REQUEST && !load_named(playing, request.name))
            note_failure(playing, TN_LOAD_FAILED, request.name);
    }
}
