// Loads, saves by name, and the rest of what scripts ask of their host.
#include "content.h"
#include "player.h"

#include "base/buffer.h"
#include "base/file.h"
#include "base/system.h"

tn_status tn_play_load(tn_play *play, const tn_load_desc *save) {
    tn_status status = tn_check_alone(play, "tn_play_load");
    if (!status) status = tn_load(play->runtime, save);
    if (!status) tn_forget_earlier_game(tn_player_of(play));
    return status;
}

// ---- Saves by name ----

// A shipped game may lie where its player cannot write, so its saves go with the player's other data.
void tn_put_data_folder(tn_buffer *path, const tn_knowledge *knowledge) {
    char folder[TN_PATH_ROOM];
    tn_find_data_folder(folder);
    tn_put_format(path, "%s/tenet/", folder);
    const char *name = tn_describe_game(knowledge).name;
    for (const char *at = name && *name ? name : "game"; *at; at++) tn_put_bytes(path, strchr("/.", *at) ? "_" : at, 1);
}

void tn_put_saves_folder(tn_buffer *path, const tn_play_desc *desc, const tn_knowledge *knowledge) {
    const tn_bake_desc *content = &desc->content;
    if (desc->saves) {
        tn_put(path, desc->saves);
        return;
    }
    if (!content->path_count || tn_find_pack(content)) {
        tn_put_data_folder(path, knowledge);
        return;
    }
    const char *first = content->paths[0];
    const char *slash = strrchr(first, '/');
    if (tn_fs_kind(&content->file_system, first) == TN_PATH_FOLDER) {
        tn_put_format(path, "%s%ssaves", first, slash && !slash[1] ? "" : "/");
    } else {
        tn_put_format(path, "%.*ssaves", slash ? (int)(slash + 1 - first) : 0, first);
    }
}

void tn_relay(void *user, const tn_diagnostic *diagnostic) {
    const tn_player *player = user;
    tn_diagnostic passed = *diagnostic;
    if (player->is_handled && passed.status != TN_OUT_OF_MEMORY) passed.severity = TN_WARNING;
    tn_send_diagnostic(player->driver.log.report ? player->driver.log : player->desc.setup.log, &passed);
}

static tn_status load_slot(tn_player *player, const char *path) {
    if (player->driver.run_frame) {
        return tn_fail(
            &(tn_log){tn_relay, player}, TN_WRONG_PLACE,
            "a save cannot be loaded in a match, since the other peers do not have it; load it, and then host");
    }
    // A game that tries a slot and starts afresh without it has met nothing worth a warning.
    if (player->is_handled && tn_fs_kind(&player->desc.setup.file_system, path) == TN_PATH_MISSING)
        return TN_CANNOT_READ;
    return tn_play_load(&player->play, &(tn_load_desc){.path = path, .drop_missing = player->desc.load.drop_missing});
}

static tn_status use_slot(tn_player *player, const tn_request *request) {
    const tn_play_desc *desc = &player->desc;
    const tn_log log = {tn_relay, player};
    tn_buffer path = {.allocator = &desc->allocator};
    tn_status status = TN_OK;
    tn_put_saves_folder(&path, &player->desc, player->play.knowledge);
    if (request->kind == TN_SAVE_REQUEST && !path.status)
        status = tn_fs_make_folders(&desc->setup.file_system, &desc->allocator, &log, tn_buffer_text(&path));
    if (!path.status) tn_put_slot_file(&path, &desc->setup.file_system, request->name);
    if (!status && path.status) status = tn_fail(&log, path.status, "memory ran out while a save's path was made");
    if (!status && request->kind == TN_LOAD_REQUEST) {
        status = load_slot(player, tn_buffer_text(&path));
    } else if (!status) {
        status = request->kind == TN_SAVE_REQUEST ? tn_write_slot(player, tn_buffer_text(&path), request->label)
                                                  : tn_fs_remove(&desc->setup.file_system, &log, tn_buffer_text(&path));
        (void)tn_list_slots(player); // at worst the list stays as it was
    }
    (void)tn_buffer_finish(&path);
    return status;
}

// ---- Failures, which scripts hear of in the next tick ----

static void drop_failures_before(tn_player *player, int64_t tick) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < player->failures.count; i++) {
        tn_due_failure failure = player->failures.items[i];
        if (failure.tick >= tick) player->failures.items[kept++] = failure;
    }
    player->failures.count = kept;
}

static void note_failure(tn_player *player, tn_failure kind, const char *name) {
    tn_due_failure failure = {.tick = tn_player_tick(player) + 1, .kind = kind};
    memcpy(failure.name, name, strlen(name) + 1);
    if (player->driver.run_frame) {
        tn_push_failure(player->play.runtime, failure.kind, failure.name); // the match picks the tick, and keeps it
        return;
    }
    drop_failures_before(player, failure.tick - TN_MOST_PAST_TICKS); // no rewind reaches those
    if (!tn_array_push(&player->desc.allocator, &player->failures, failure))
        tn_fail(&player->desc.log, TN_OUT_OF_MEMORY, "memory ran out, so no script will hear of that failure");
}

void tn_push_due_failures(const tn_player *player, int64_t tick) {
    for (uint32_t i = 0; i < player->failures.count; i++) {
        const tn_due_failure *failure = &player->failures.items[i];
        if (failure->tick == tick) tn_push_failure(player->play.runtime, failure->kind, failure->name);
    }
}

// ---- Requests ----

void tn_end_request_for_match(tn_player *player, const char *reason) {
    note_failure(player, TN_MATCH_ENDED, reason);
}

// In a match every peer runs the script, so only a leave can mean anything there, and only for one of them.
static void pass_on(tn_player *player, const tn_request *request) {
    bool is_leave = request->kind == TN_LEAVE_REQUEST;
    if (player->driver.run_frame && !is_leave) {
        tn_report(&player->desc.log, (tn_diagnostic){.severity = TN_WARNING, .status = TN_WRONG_PLACE},
                  "a script asked for a match in a match, which does nothing");
    } else if (player->play.serves_matches) {
        bool is_anothers =
            is_leave && request->player >= 0 && tn_pace_of(player->play.runtime).remote_players >> request->player & 1;
        if (!is_anothers) player->play.match_request = *request;
    } else if (!is_leave) {
        tn_end_request_for_match(player, "unavailable");
    }
}

static tn_status carry_out(tn_player *player, const tn_request *request) {
    // A save must not be newer than the unlocks that led to it.
    (void)tn_flush_profile(player);
    if (request->kind == TN_QUIT_REQUEST) {
        player->play.has_quit = true;
        return TN_OK;
    }
    if (player->driver.is_guest)
        return tn_fail(&player->desc.log, TN_WRONG_PLACE, "a match uses the host's saves, and this peer is a guest");
    tn_go_to_confirmed(player);
    player->is_handled = request->is_handled;
    tn_status status = use_slot(player, request);
    player->is_handled = false;
    return status;
}

// A replay has what came of each request already, and must not write over the player's saves.
tn_status tn_serve_request(tn_player *player, const tn_request *request) {
    bool ignores_saves = player->desc.ignore_saves || player->driver.is_guest;
    if (player->play.follows_replay) return TN_OK;
    if (request->kind >= TN_HOST_REQUEST) pass_on(player, request);
    if (request->kind >= TN_HOST_REQUEST || (ignores_saves && request->kind != TN_QUIT_REQUEST)) return TN_OK;
    tn_status status = carry_out(player, request);
    if (status) note_failure(player, request->kind == TN_LOAD_REQUEST ? TN_LOAD_FAILED : TN_SAVE_FAILED, request->name);
    return !request->is_handled || status == TN_OUT_OF_MEMORY ? status : TN_OK;
}

tn_status tn_serve_requests(tn_player *player) {
    tn_status first = TN_OK;
    for (tn_request request; (request = tn_next_request(player->play.scripts)).kind != TN_NO_REQUEST;) {
        tn_status status = tn_serve_request(player, &request);
        if (!first) first = status;
    }
    return first;
}

// The name becomes part of a path, so the host keeps to the letters that a script must.
static bool is_sound(const tn_request *request) {
    if (request->kind == TN_QUIT_REQUEST) return true;
    if (request->kind == TN_NO_REQUEST || request->kind > TN_DELETE_REQUEST) return false;
    const char *end = memchr(request->name, 0, sizeof request->name);
    return end && tn_is_slot_name(request->name, (size_t)(end - request->name)) &&
           memchr(request->label, 0, sizeof request->label);
}

tn_status tn_play_request(tn_play *play, const tn_request *request) {
    tn_status status = tn_check_between_frames(play, "tn_play_request");
    if (status) return status;
    tn_player *player = tn_player_of(play);
    if (!request) {
        (void)tn_flush_profile(player);
        return tn_serve_requests(player);
    }
    if (is_sound(request)) return carry_out(player, request);
    return tn_fail(&player->desc.log, TN_BAD_ARGUMENT,
                   "tn_play_request takes a quit, or a save, a load or a deletion whose name has 1 to %d letters, "
                   "digits, '_' and '-', and whose label has at most %d bytes",
                   TN_SAVE_NAME_SIZE - 1, TN_SAVE_LABEL_SIZE - 1);
}
