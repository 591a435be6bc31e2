// Reading the profile at the start, and writing it when it changes.
#include "content.h"
#include "player.h"

#include "base/file.h"
#include "base/hash.h"
#include "history/profile.h"

#include <inttypes.h>

// Each write waits for the disk, so a counter of play time must not cause one in every frame.
enum { WRITES_IN_A_BURST = 10 };

static const char file_name[] = "/player.profile";

// ---- Reading ----

// Copies a file that was not read whole, so that the next write destroys nothing. The copy is named after its bytes.
static tn_status set_aside(tn_player *player, tn_buffer *path, const tn_bytes *file) {
    const tn_log log = {tn_relay, player};
    tn_put_format(path, ".%08" PRIx32, (uint32_t)tn_hash_bytes(file->items, file->count));
    if (path->status) return tn_fail(&log, path->status, "memory ran out while the profile was read");
    tn_status status = tn_fs_update(&player->desc.setup.file_system, &player->desc.allocator, &log,
                                    tn_buffer_text(path), file->items, file->count);
    if (status) return status;
    tn_report_on(player->play.runtime, tn_buffer_text(path), TN_WARNING, TN_NO_PLACE,
                 "the game goes on with what it could read of the profile, and this is a copy of all of it");
    return TN_OK;
}

// After a failure the file must not be replaced.
static tn_status read_file(tn_player *player, tn_buffer *path) {
    const tn_allocator *allocator = &player->desc.allocator;
    tn_runtime *runtime = player->play.runtime;
    tn_profile_reading profile = {.path = tn_buffer_text(path), .unknown = &player->profile.unknown};
    tn_bytes file = {0};
    tn_unsealed contents = {0};
    tn_status status =
        tn_fs_read(&player->desc.setup.file_system, allocator, runtime->log, profile.path, INT32_MAX, &file);
    if (!status) {
        const tn_load_desc sealed = {.path = profile.path, .bytes = file.items, .size = file.count};
        status = tn_unseal(runtime, TN_PROFILE_FILE, &sealed, &contents);
        if (!status) {
            profile.bytes = (tn_decoder){contents.bytes.items, contents.bytes.items + contents.bytes.count, false};
            status = tn_read_profile(runtime, &profile);
        }
        if (status == TN_DAMAGED_FILE || (!status && profile.has_lost)) status = set_aside(player, path, &file);
    }
    tn_array_free(runtime->allocator, &contents.bytes);
    tn_array_free(allocator, &file);
    return status;
}

tn_status tn_open_profile(tn_player *player) {
    tn_kept_profile *profile = &player->profile;
    tn_array_free(&player->desc.allocator, &profile->unknown.bytes);
    profile->unknown = (tn_encoder){.allocator = &player->desc.allocator};
    profile->is_kept = profile->is_the_players && tn_has_profile(player->play.runtime);
    if (!profile->is_kept) return TN_OK;
    tn_buffer path = {.allocator = &player->desc.allocator};
    tn_put_saves_folder(&path, &player->desc, player->play.knowledge);
    tn_put(&path, file_name);
    tn_status status = path.status;
    if (status) tn_fail(&player->desc.log, status, "memory ran out while the profile was read");
    player->is_handled = true; // no file may keep a player from the game
    if (!status && tn_fs_kind(&player->desc.setup.file_system, tn_buffer_text(&path)) != TN_PATH_MISSING)
        status = read_file(player, &path);
    if (status && status != TN_OUT_OF_MEMORY)
        tn_fail(player->play.runtime->log, status, "the profile's file is left as it is, so this run will keep none");
    player->is_handled = false;
    (void)tn_buffer_finish(&path);
    profile->is_kept = !status;
    profile->written = tn_hash_profile(player->play.runtime);
    return status == TN_OUT_OF_MEMORY ? status : TN_OK;
}

// ---- Writing ----

static bool add_bytes(void *user, const void *bytes, size_t size) {
    (void)tn_encode_bytes(user, bytes, size);
    return true; // the failure sticks
}

static tn_status write_file(tn_player *player, const tn_log *log) {
    const tn_play_desc *desc = &player->desc;
    const tn_bytes *unknown = &player->profile.unknown.bytes;
    tn_encoder contents = {.allocator = &desc->allocator};
    tn_encoder file = {.allocator = &desc->allocator};
    tn_buffer path = {.allocator = &desc->allocator};
    tn_write_profile(player->play.runtime, &contents);
    if (unknown->count) tn_encode_bytes(&contents, unknown->items, unknown->count);
    tn_put_saves_folder(&path, &player->desc, player->play.knowledge);
    tn_put(&path, file_name);
    tn_status status =
        tn_seal(player->play.runtime, TN_PROFILE_FILE, &contents, NULL, NULL, (tn_output){add_bytes, &file});
    if (!status && (file.failed || path.status))
        status = tn_fail(log, TN_OUT_OF_MEMORY, "memory ran out while the profile was written");
    if (!status)
        status = tn_fs_update(&desc->setup.file_system, &desc->allocator, log, tn_buffer_text(&path), file.bytes.items,
                              file.bytes.count);
    (void)tn_buffer_finish(&path);
    tn_array_free(&desc->allocator, &file.bytes);
    tn_array_free(&desc->allocator, &contents.bytes);
    return status;
}

static void ignore(void *user, const tn_diagnostic *diagnostic) {
    (void)user;
    (void)diagnostic;
}

tn_status tn_flush_profile(tn_player *player) {
    tn_kept_profile *profile = &player->profile;
    if (!profile->is_kept) return TN_OK;
    tn_go_to_confirmed(player);
    uint64_t hash = tn_hash_profile(player->play.runtime);
    if (hash == profile->written) return TN_OK;
    // A full disk is tried again and again, and reported once.
    tn_status status = write_file(player, profile->has_failed ? &(tn_log){ignore, NULL} : &player->desc.log);
    profile->has_failed = status != TN_OK;
    if (!status) profile->written = hash;
    return status;
}

void tn_keep_profile(tn_player *player, int64_t ticks) {
    tn_kept_profile *profile = &player->profile;
    if (!profile->is_kept) return;
    int64_t second = player->play.runtime->tick_rate;
    profile->debt = profile->debt > ticks ? profile->debt - ticks : 0;
    if (profile->debt >= WRITES_IN_A_BURST * second || tn_hash_profile(player->play.runtime) == profile->written)
        return;
    profile->debt += second;
    (void)tn_flush_profile(player);
}

void tn_close_profile(tn_player *player) {
    (void)tn_flush_profile(player);
    tn_array_free(&player->desc.allocator, &player->profile.unknown.bytes);
}
