// Labelling saves, and listing them.
#include "content.h"
#include "player.h"

#include "base/clock.h"
#include "base/disk.h"
#include "base/file.h"
#include "base/system.h"
#include "frame/binding.h"
#include "history/image.h"
#include "knowledge/value_parse.h"

#include <inttypes.h>
#include <stdlib.h>

bool tn_is_slot_name(const char *name, size_t length) {
    return length && length < TN_SAVE_NAME_SIZE &&
           strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-") == length;
}

tn_status tn_write_slot(tn_player *player, const char *path, const char *label) {
    uint64_t now = tn_calendar_microseconds();
    uint64_t *highest = &player->slots.highest_rank;
    *highest = now > *highest ? now : *highest + (*highest < UINT64_MAX);
    tn_save_label whole = {.rank = *highest, .time = (int64_t)(now / 1000000)};
    memcpy(whole.text, label, strlen(label));
    return tn_save_with_label(player->play.runtime, path, &whole);
}

// ---- A slot's file ----

typedef struct file_name {
    char text[TN_SAVE_NAME_SIZE + sizeof "+ffffffffffffffff.save"];
} file_name;

// A name that Windows can hold beside any other slot's. The mark has a bit for each capital.
static file_name marked_file(const char *name) {
    uint64_t capitals = 0;
    for (size_t i = 0; name[i]; i++) capitals |= (uint64_t)(name[i] >= 'A' && name[i] <= 'Z') << i;
    file_name file;
    (void)snprintf(file.text, sizeof file.text, "%s+%" PRIx64 ".save", name, capitals);
    return file;
}

static bool has_marked_file(const tn_file_system *files, const char *folder, const char *name) {
    char path[TN_PATH_ROOM];
    int length = snprintf(path, sizeof path, "%s/%s", folder, marked_file(name).text);
    return length < (int)sizeof path && tn_fs_kind(files, path) == TN_PATH_FILE;
}

typedef struct plain_file {
    file_name name;
    bool is_there, is_taken;
} plain_file;

static bool compare_file(void *user, const char *file) {
    plain_file *plain = user;
    plain->is_there |= strcmp(file, plain->name.text) == 0;
    plain->is_taken |= tn_same_but_case(file, strlen(file), plain->name.text);
    return true;
}

// Only a listing tells a file's case where the system ignores that.
void tn_put_slot_file(tn_buffer *folder, const tn_file_system *files, const char *name) {
    const tn_log nowhere = tn_log_nowhere();
    plain_file plain = {.is_taken = tn_is_device_name(name)};
    (void)snprintf(plain.name.text, sizeof plain.name.text, "%s.save", name);
    (void)tn_fs_list(files, &nowhere, tn_buffer_text(folder), compare_file, &plain);
    bool is_marked = (plain.is_taken && !plain.is_there) || has_marked_file(files, tn_buffer_text(folder), name);
    tn_put_format(folder, "/%s", is_marked ? marked_file(name).text : plain.name.text);
}

// ---- Looking in the folder ----

typedef struct slot {
    char name[TN_SAVE_NAME_SIZE];
    tn_save_label label;
} slot;

typedef struct search {
    const tn_play_desc *desc;
    tn_buffer folder, path;
    TN_ARRAY(slot) found;
    bool ran_out;
} search;

static bool look_at(void *user, const char *file) {
    search *looking = user;
    size_t length = strcspn(file, ".+");
    if (!tn_is_slot_name(file, length)) return true;
    slot each = {0};
    memcpy(each.name, file, length);
    bool is_slot = strcmp(file + length, ".save") == 0 ? !has_marked_file(&looking->desc->setup.file_system,
                                                                          tn_buffer_text(&looking->folder), each.name)
                                                       : strcmp(file, marked_file(each.name).text) == 0;
    if (!is_slot) return true;
    tn_buffer_clear(&looking->path);
    tn_put_format(&looking->path, "%s/%s", tn_buffer_text(&looking->folder), file);
    looking->ran_out = looking->path.status != TN_OK;
    if (!looking->ran_out &&
        tn_read_label(&looking->desc->setup.file_system, tn_buffer_text(&looking->path), &each.label))
        looking->ran_out = !tn_array_push(&looking->desc->allocator, &looking->found, each);
    return !looking->ran_out;
}

static int newest_first(const void *left, const void *right) {
    const slot *one = left;
    const slot *other = right;
    if (one->label.rank != other->label.rank) return one->label.rank > other->label.rank ? -1 : 1;
    return strcmp(one->name, other->name);
}

// The game can go on as if there were no saves.
static void warn(void *user, const tn_diagnostic *diagnostic) {
    const search *looking = user;
    tn_diagnostic warning = *diagnostic;
    warning.severity = TN_WARNING;
    tn_send_diagnostic(looking->desc->log, &warning);
}

static void write_list(tn_player *player, tn_encoder *list) {
    const tn_play_desc *desc = &player->desc;
    search looking = {.desc = desc, .folder.allocator = &desc->allocator, .path.allocator = &desc->allocator};
    tn_put_saves_folder(&looking.folder, &player->desc, player->play.knowledge);
    const char *folder = tn_buffer_text(&looking.folder);
    if (!looking.folder.status && tn_fs_kind(&desc->setup.file_system, folder) == TN_PATH_FOLDER)
        (void)tn_fs_list(&desc->setup.file_system, &(tn_log){warn, &looking}, folder, look_at, &looking);
    if (looking.found.count) qsort(looking.found.items, looking.found.count, sizeof(slot), newest_first);
    for (uint32_t i = 0; i < looking.found.count; i++) {
        const slot *each = &looking.found.items[i];
        char date[TN_DATE_SIZE] = "";
        if (each->label.time) tn_spell_date(each->label.time, date);
        tn_encode_string(list, each->name);
        tn_encode_string(list, each->label.text);
        tn_encode_string(list, date);
        tn_encode_signed(list, each->label.time);
        if (each->label.rank > player->slots.highest_rank) player->slots.highest_rank = each->label.rank;
    }
    list->failed |= looking.ran_out || looking.folder.status;
    (void)tn_buffer_finish(&looking.folder);
    (void)tn_buffer_finish(&looking.path);
    tn_array_free(&desc->allocator, &looking.found);
}

// ---- The list as input ----

static void keep_lists_between(tn_player *player, int64_t first_tick, int64_t end_tick) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < player->slots.due.count; i++) {
        tn_due_list due = player->slots.due.items[i];
        if (due.tick >= first_tick && due.tick < end_tick) {
            player->slots.due.items[kept++] = due;
        } else {
            tn_array_free(&player->desc.allocator, &due.list);
        }
    }
    player->slots.due.count = kept;
}

tn_status tn_list_slots(tn_player *player) {
    if (!tn_knows_player(player)) return TN_OK;
    tn_encoder list = {.allocator = &player->desc.allocator};
    write_list(player, &list);
    const tn_due_list due = {tn_player_tick(player) + 1, list.bytes};
    // No rewind reaches the earlier ones, and the later ones are from before a rewind, and older than this.
    keep_lists_between(player, due.tick - TN_MOST_PAST_TICKS, due.tick);
    if (!list.failed && tn_array_push(list.allocator, &player->slots.due, due))
        return tn_push_save_list(player->play.runtime, due.list.items, due.list.count);
    tn_array_free(list.allocator, &list.bytes);
    return tn_fail(&player->desc.log, TN_OUT_OF_MEMORY, "memory ran out while the saves were listed");
}

void tn_push_due_list(const tn_player *player, int64_t tick) {
    for (uint32_t i = 0; i < player->slots.due.count; i++) {
        const tn_due_list *due = &player->slots.due.items[i];
        if (due->tick == tick) (void)tn_push_save_list(player->play.runtime, due->list.items, due->list.count);
    }
}

void tn_forget_lists(tn_player *player) {
    keep_lists_between(player, 0, 0);
    tn_array_free(&player->desc.allocator, &player->slots.due);
}
