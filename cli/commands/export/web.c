// A game for the web: a page, and one file of data. So no server has to serve the names that a game gives its assets.
#include "export.h"

#include "base/hash.h"
#include "base/json.h"
#include "draw/font_file.h"
#include "knowledge/pack/format.h"

#include <inttypes.h>
#include <string.h>

enum { ICON_SIDE = 128 };

// NULL after reporting that it is not there.
static const tn_bundled_file *part_of_player(const export_job *job, const char *name) {
    const tn_bundled_file *file = tn_find_in_bundle(&job->files, name);
    if (!file) tn_fail(job->log, TN_CANNOT_READ, "the player for web has no %s; run `make players` again", name);
    return file;
}

static bool add_buffer(export_job *job, const char *path, tn_buffer *buffer) {
    bool added = buffer->status ? lack_memory(job) : add_file(job, path, buffer->text.items, buffer->text.count);
    (void)tn_buffer_finish(buffer);
    return added;
}

// ---- The data ----

// As player/web/page/files.js reads it: a line of JSON that gives each path and size, and then the bytes.
static bool add_archive(export_job *job, const tn_bundle *data) {
    tn_buffer archive = {.allocator = &heap};
    tn_json index = {.out = &archive};
    tn_json_begin_array(&index, NULL);
    for (uint32_t i = 0; i < data->files.count; i++) {
        tn_json_begin_array(&index, NULL);
        tn_json_string(&index, NULL, data->files.items[i].path);
        tn_json_integer(&index, NULL, (int64_t)data->files.items[i].size);
        tn_json_end_array(&index);
    }
    tn_json_end_array(&index);
    tn_put(&archive, "\n");
    for (uint32_t i = 0; i < data->files.count; i++)
        tn_put_bytes(&archive, data->files.items[i].bytes, data->files.items[i].size);
    return add_buffer(job, "game.data", &archive);
}

static bool add_data(export_job *job) {
    tn_bundle data = {.allocator = &heap};
    const tn_file_system files = tn_bundle_file_system(&data);
    const char *font_name = tn_builtin_font().path;
    const tn_bundled_file *font = part_of_player(job, font_name);
    bool added = font && (tn_add_to_bundle(&data, font_name, font->bytes, font->size) || lack_memory(job)) &&
                 tn_write_pack_to(&files, job->source->knowledge, "game.pack", *job->log) == TN_OK &&
                 add_archive(job, &data);
    tn_remove_from_bundle(&job->files, font_name);
    tn_free_bundle(&data);
    return added;
}

static bool has_icon(const export_job *job) {
    return tn_describe_game(job->source->knowledge).icon.id != 0;
}

static bool add_icon(export_job *job) {
    tn_bytes png = {0};
    bool added = draw_icon(job, ICON_SIDE, &png) && add_file(job, "icon.png", png.items, png.count);
    tn_array_free(&heap, &png);
    return added;
}

// ---- The page ----

// Good between tags, and in an attribute's quotes.
static void put_as_html(tn_buffer *page, const char *text) {
    for (const char *at = text; *at; at++) {
        if (strchr("<>&\"'", *at)) {
            tn_put_format(page, "&#%d;", *at);
        } else {
            tn_put_bytes(page, at, 1);
        }
    }
}

// The page asks for each file with this, so that a browser never mixes two uploads.
static uint64_t stamp_of(const tn_bundle *folder) {
    uint64_t stamp = 0;
    for (uint32_t i = 0; i < folder->files.count; i++)
        stamp = tn_hash_mix(stamp, tn_hash_bytes(folder->files.items[i].bytes, folder->files.items[i].size));
    return stamp;
}

static bool fill_in_page(export_job *job) {
    const tn_bundled_file *form = part_of_player(job, "index.html");
    const tn_bundled_file *program = part_of_player(job, "player.wasm");
    if (!form || !program) return false;
    const char *title = tn_describe_game(job->source->knowledge).title;
    const path_text stamp = path_of("%016" PRIx64, stamp_of(&job->files));
    const path_text player_size = path_of("%zu", program->size);
    const path_text game_size = path_of("%zu", tn_find_in_bundle(&job->files, "game.data")->size);
    const struct {
        const char *blank, *text;
    } fields[] = {
        {"{{title}}", title && *title ? title : "Tenet"},
        {"{{icon}}", has_icon(job) ? "icon.png" : "data:,"},
        {"{{stamp}}", stamp.text},
        {"{{player_size}}", player_size.text},
        {"{{game_size}}", game_size.text},
    };
    tn_buffer page = {.allocator = &heap};
    for (size_t at = 0, length; at < form->size; at += length) {
        size_t i = 0;
        for (; i < TN_COUNT_OF(fields); i++) {
            length = strlen(fields[i].blank);
            if (length <= form->size - at && memcmp(form->bytes + at, fields[i].blank, length) == 0) break;
        }
        if (i < TN_COUNT_OF(fields)) {
            put_as_html(&page, fields[i].text);
        } else {
            length = 1;
            tn_put_bytes(&page, form->bytes + at, length);
        }
    }
    return add_buffer(job, "index.html", &page);
}

bool fit_for_web(export_job *job) {
    return add_data(job) && (!has_icon(job) || add_icon(job)) && fill_in_page(job);
}
