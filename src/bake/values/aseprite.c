// Reading the JSON that Aseprite exports, in its hash form or its array form.
#include "aseprite.h"

#include "bake/read/formats.h"
#include "bake/read/paths.h"
#include "base/file.h"
#include "base/number.h"
#include "pending.h"

enum { USUAL_MILLISECONDS = 100, MOST = TN_MOST_SHEET_NUMBER };

// One mistake in an export is usually in each of its frames, so reading stops at the first.
typedef struct sheet_reader {
    tn_baking *bake;
    tn_builder json;
    tn_asset_record sheet;
} sheet_reader;

#define refuse(reader, node, ...) tn_abandon(&(reader)->json, *(node), TN_BAD_ASSET, __VA_ARGS__)

static bool goes_on(const sheet_reader *reader) {
    return !reader->json.failed && !tn_stopped(reader->bake);
}

// An item of a list, or a value of a map.
static const tn_node *part_of(const tn_node *whole, uint32_t index) {
    return whole->kind == TN_NODE_MAP ? tn_node_value(whole, index) : tn_node_item(whole, index);
}

// One that is absent is empty.
static tn_nodes list_in(sheet_reader *reader, const tn_node *map, const char *key) {
    const tn_node *list = tn_node_find(map, key);
    if (list && list->kind == TN_NODE_LIST) return (tn_nodes){list->children->nodes, tn_node_count(list)};
    if (list) refuse(reader, list, "Aseprite writes a list for '%s', not %s", key, tn_node_phrase(list).text);
    return (tn_nodes){0};
}

static const char *text_in(const tn_node *map, const char *key) {
    const tn_node *text = tn_node_find(map, key);
    return text ? tn_node_text(text) : "";
}

// Gives `least` after a mistake.
static int32_t number_in(sheet_reader *reader, const tn_node *map, const char *key, int32_t least) {
    const tn_node *node = tn_node_find(map, key);
    const char *text = text_in(map, key);
    int64_t number = 0;
    if (tn_parse_integer(text, strlen(text), &number) == TN_PARSED && number >= least && number <= MOST)
        return (int32_t)number;
    if (node) {
        refuse(reader, node, "'%s' takes a whole number from %d to %d, not %s", key, least, MOST,
               tn_node_phrase(node).text);
    } else {
        refuse(reader, map, "this has no '%s', which Aseprite writes here", key);
    }
    return least;
}

// ---- Frames ----

// Along one axis. Where the image has a larger part than the canvas gave, the rest is inner padding on both sides.
static void place_part(int32_t *start, int32_t *length, int32_t kept) {
    if (*length <= kept) return;
    *start += (*length - kept) / 2;
    *length = kept;
}

static void read_trimming(sheet_reader *reader, const tn_node *kept, const tn_node *canvas, tn_sprite_frame *frame) {
    frame->canvas_width = number_in(reader, canvas, "w", 0);
    frame->canvas_height = number_in(reader, canvas, "h", 0);
    place_part(&frame->x, &frame->width, number_in(reader, kept, "w", 0));
    place_part(&frame->y, &frame->height, number_in(reader, kept, "h", 0));
    // The cells of a split grid are whole canvases, and give their places in the grid here.
    if (frame->width < frame->canvas_width) frame->left = number_in(reader, kept, "x", -MOST);
    if (frame->height < frame->canvas_height) frame->top = number_in(reader, kept, "y", -MOST);
}

static tn_sprite_frame read_frame(sheet_reader *reader, const tn_node *node) {
    tn_sprite_frame frame = {.milliseconds = USUAL_MILLISECONDS};
    const tn_node *part = tn_node_find(node, "frame");
    if (!part) {
        refuse(reader, node, "this has no 'frame', which Aseprite writes here");
        return frame;
    }
    if (strcmp(text_in(node, "rotated"), "true") == 0)
        refuse(reader, node, "this frame is rotated, which Aseprite never does; pack the sheet with no rotation");
    frame.x = number_in(reader, part, "x", 0);
    frame.y = number_in(reader, part, "y", 0);
    frame.width = frame.canvas_width = number_in(reader, part, "w", 0);
    frame.height = frame.canvas_height = number_in(reader, part, "h", 0);
    const tn_node *kept = tn_node_find(node, "spriteSourceSize");
    const tn_node *canvas = tn_node_find(node, "sourceSize");
    if (kept && canvas) read_trimming(reader, kept, canvas, &frame);
    frame.origin_x = (float)frame.canvas_width / 2;
    frame.origin_y = (float)frame.canvas_height / 2;
    if (tn_node_find(node, "duration")) frame.milliseconds = number_in(reader, node, "duration", 1);
    return frame;
}

static void read_frames(sheet_reader *reader, const tn_node *frames) {
    tn_catalog *catalog = &reader->bake->catalog;
    uint32_t count = tn_node_count(frames);
    if (count == 0) refuse(reader, frames, "this sheet has no frames");
    if (count > MOST) tn_abandon(&reader->json, *frames, TN_PAST_LIMIT, "a sheet may have at most %d frames", MOST);
    reader->sheet.frames = (tn_range){catalog->sprite_frames.count, count};
    for (uint32_t i = 0; i < count && goes_on(reader); i++) {
        tn_sprite_frame frame = read_frame(reader, part_of(frames, i));
        (void)tn_keep(reader->bake, &catalog->sprite_frames, frame);
    }
}

// ---- Tags ----

static void read_direction(sheet_reader *reader, const tn_node *node, tn_sprite_tag *tag) {
    const tn_node *direction = tn_node_find(node, "direction");
    if (!direction || tn_node_is(direction, "forward")) return;
    bool is_both = tn_node_is(direction, "pingpong_reverse");
    tag->is_reversed = is_both || tn_node_is(direction, "reverse");
    tag->is_pingpong = is_both || tn_node_is(direction, "pingpong");
    if (tag->is_reversed || tag->is_pingpong) return;
    refuse(reader, direction, "a tag's direction is forward, reverse, pingpong or pingpong_reverse, not %s",
           tn_node_phrase(direction).text);
}

static tn_sprite_tag read_tag(sheet_reader *reader, const tn_node *node) {
    const char *name = text_in(node, "name");
    tn_sprite_tag tag = {.name = tn_publish_text(reader->bake, name)};
    tag.first = number_in(reader, node, "from", 0);
    tag.last = number_in(reader, node, "to", tag.first);
    if (tn_node_find(node, "repeat")) tag.passes = number_in(reader, node, "repeat", 0);
    read_direction(reader, node, &tag);
    if (tag.last >= (int32_t)reader->sheet.frames.count) {
        refuse(
            reader, node,
            "the tag '%s' ends at frame %d, and the sheet has frames 0 to %u; export all frames, without Ignore Empty",
            name, tag.last, reader->sheet.frames.count - 1);
    }
    return tag;
}

static void read_tags(sheet_reader *reader, const tn_node *meta) {
    tn_baking *bake = reader->bake;
    tn_nodes tags = list_in(reader, meta, "frameTags");
    tn_map names = {0};
    uint32_t first = bake->catalog.sprite_tags.count;
    for (uint32_t i = 0; i < tags.count && goes_on(reader); i++) {
        tn_sprite_tag tag = read_tag(reader, &tags.items[i]);
        if (!tag.name.id) {
            tn_warn(bake, &tags.items[i], TN_BAD_ASSET, "this tag has no name, so it cannot be played");
        } else if (tn_map_get(&names, tag.name.id)) {
            tn_warn(bake, &tags.items[i], TN_DUPLICATE_NAME, "two tags are called '%s', and only the first can play",
                    text_in(&tags.items[i], "name"));
        } else if (tn_remember(bake, &names, tag.name.id, 1)) {
            (void)tn_keep(bake, &bake->catalog.sprite_tags, tag);
        }
    }
    tn_map_free(bake->allocator, &names);
    if (tags.count == 0) {
        tn_sprite_tag all = {.name = tn_publish_text(bake, "all"), .last = (int32_t)reader->sheet.frames.count - 1};
        (void)tn_keep(bake, &bake->catalog.sprite_tags, all);
    }
    reader->sheet.tags = (tn_range){first, bake->catalog.sprite_tags.count - first};
}

// ---- The origin ----

static bool has_pivot(sheet_reader *reader, const tn_node *slice) {
    tn_nodes keys = list_in(reader, slice, "keys");
    for (uint32_t i = 0; i < keys.count; i++) {
        if (tn_node_find(&keys.items[i], "pivot")) return true;
    }
    return false;
}

// NULL when no slice has a pivot.
static const tn_node *choose_slice(sheet_reader *reader, tn_nodes slices) {
    const tn_node *first = NULL;
    const tn_node *other = NULL;
    for (uint32_t i = 0; i < slices.count; i++) {
        const tn_node *slice = &slices.items[i];
        if (!has_pivot(reader, slice)) continue;
        if (tn_piece_is(tn_piece_of(text_in(slice, "name")), "origin")) return slice;
        *(first ? &other : &first) = slice;
    }
    if (other) {
        tn_warn(reader->bake, other, TN_AMBIGUOUS_VALUE,
                "several slices have pivots, and that of '%s' is taken; call the right one 'origin'",
                text_in(first, "name"));
    }
    return first;
}

// A key holds from its frame until the next. The first also stands for the frames before it.
static void read_origins(sheet_reader *reader, const tn_node *meta) {
    tn_nodes keys = list_in(reader, choose_slice(reader, list_in(reader, meta, "slices")), "keys");
    tn_sprite_frame *frames = reader->bake->catalog.sprite_frames.items + reader->sheet.frames.first;
    uint32_t end = reader->sheet.frames.count;
    const tn_sprite_frame *earliest = NULL;
    for (uint32_t i = keys.count; i-- > 0 && goes_on(reader);) {
        const tn_node *pivot = tn_node_find(&keys.items[i], "pivot");
        const tn_node *bounds = tn_node_find(&keys.items[i], "bounds");
        if (pivot && !bounds) refuse(reader, &keys.items[i], "this has no 'bounds', which Aseprite writes here");
        if (!pivot || !bounds) continue;
        int32_t x = number_in(reader, bounds, "x", -MOST) + number_in(reader, pivot, "x", -MOST);
        int32_t y = number_in(reader, bounds, "y", -MOST) + number_in(reader, pivot, "y", -MOST);
        for (uint32_t start = (uint32_t)number_in(reader, &keys.items[i], "frame", 0); end > start;) {
            earliest = &frames[--end];
            frames[end].origin_x = (float)x;
            frames[end].origin_y = (float)y;
        }
    }
    for (uint32_t i = 0; earliest && i < end; i++) {
        frames[i].origin_x = earliest->origin_x;
        frames[i].origin_y = earliest->origin_y;
    }
}

// ---- The files ----

static const char *file_name_in(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\') name--;
    return name;
}

// `way`, from the folder of `holder`. NULL when memory runs out.
static const char *follow(tn_baking *bake, const char *holder, const char *way) {
    size_t folder = (size_t)(file_name_in(holder) - holder);
    char *joined = tn_document_allocate(&bake->document, folder + strlen(way) + 1);
    if (!joined) return NULL;
    memcpy(joined, holder, folder);
    for (size_t i = 0; way[i]; i++) joined[folder + i] = (char)(way[i] == '\\' ? '/' : way[i]);
    tn_simplify_path(joined);
    return joined;
}

// The name under assets/ of the file that `way` leads to, or NULL if there is none there.
static const char *find_by_way(tn_baking *bake, const tn_source *source, const char *json, const char *way) {
    if (way == file_name_in(way) || way[0] == '/' || strchr(way, ':')) return NULL;
    const char *name = follow(bake, json, way);
    const char *file = follow(bake, source->path, way);
    if (!name || !file || strncmp(name, "../", strlen("../")) == 0) return NULL;
    return tn_fs_kind(bake->document.file_system, file) == TN_PATH_FILE ? name : NULL;
}

// It lies where the JSON says, or else beside it. Old versions wrote its whole path on the artist's machine, and some
// exports name none.
static void find_image(sheet_reader *reader, const tn_source *source, const tn_node *path, const tn_node *meta) {
    tn_baking *bake = reader->bake;
    const char *json = tn_node_as_written(path);
    const tn_node *image = tn_node_find(meta, "image");
    const char *name = image ? file_name_in(tn_node_as_written(image)) : "";
    const char *beside = *name ? tn_scratch_text(bake, "%.*s%s", (int)(file_name_in(json) - json), json, name)
                               : tn_scratch_text(bake, "%.*s.png", (int)(tn_stem_of(json).end - json), json);
    const char *found = *name ? find_by_way(bake, source, json, tn_node_as_written(image)) : NULL;
    if (!found) found = beside;
    // With no package, a path starts from the file in which it is written.
    const tn_node *place = *name && bake->packages.items[reader->sheet.package].folder ? image : path;
    const tn_node *node = found ? tn_scalar_like(bake, place, found, strlen(found)) : NULL;
    if (node) reader->sheet.image = tn_use_asset(bake, node, reader->sheet.package, NULL);
}

static void read_sheet(sheet_reader *reader, const tn_source *source, const tn_node *path) {
    tn_read_json(&reader->json, source);
    tn_node root = reader->json.pending.count ? tn_take_last(&reader->json) : tn_span(source, 0, 0);
    const tn_node *frames = tn_node_find(&root, "frames");
    const tn_node *meta = tn_node_find(&root, "meta");
    if (reader->json.mistakes) return;
    if (!frames) {
        refuse(reader, &root, "this is not the JSON that Aseprite exports with a sprite sheet: %s",
               source->size ? "it has no 'frames'" : "it is empty");
        return;
    }
    read_frames(reader, frames);
    if (goes_on(reader)) read_tags(reader, meta);
    if (goes_on(reader)) tn_check_frame_names(reader->bake, frames, meta);
    if (goes_on(reader)) read_origins(reader, meta);
    if (goes_on(reader)) find_image(reader, source, path, meta);
}

static bool is_sprites_sheet(const tn_baking *bake, const tn_field_plan *field) {
    return bake->packages.items[field->shape->package].kind == TN_BUILTIN_PACKAGE &&
           strcmp(field->shape->name->text, "Sprite") == 0;
}

static bool is_stray(const tn_catalog *catalog, tn_asset asset) {
    for (uint32_t i = 0; i < catalog->stray_assets.count; i++) {
        if (catalog->stray_assets.items[i] == asset.id) return true;
    }
    return false;
}

// By the keys of its first frame. Any other JSON is the game's own business.
static bool looks_exported(const tn_baking *bake, const char *file) {
    char start[1024] = {0};
    (void)tn_fs_read_start(bake->document.file_system, file, start, sizeof start - 1);
    return strstr(start, "\"frames\"") && strstr(start, "\"spriteSourceSize\"") && strstr(start, "\"duration\"");
}

// A script may give a Sprite what any other field names, so such a file is read too if it looks like an export.
void tn_read_if_sprite_sheet(tn_baking *bake, const tn_field_plan *field, const tn_node *path, tn_asset asset) {
    enum { UNSEEN, PASSED_OVER, READ };
    tn_catalog *catalog = &bake->catalog;
    if (!tn_piece_is(tn_piece_of(tn_stem_of(tn_node_text(path)).end), ".json") || is_stray(catalog, asset)) return;
    bool is_certain = is_sprites_sheet(bake, field);
    if (!is_certain && !tn_format_has(catalog->game.format, TN_FORMAT_FINDS_SPRITE_SHEETS)) return;
    if (tn_map_get(&bake->sprite_sheets, asset.id) >= (is_certain ? READ : PASSED_OVER)) return;

    const char *file = tn_scratch_text(bake, "%s", tn_interned(&catalog->paths, catalog->asset_files.items[asset.id]));
    bool is_sheet = file && (is_certain || looks_exported(bake, file));
    if (!tn_remember(bake, &bake->sprite_sheets, asset.id, is_sheet ? READ : PASSED_OVER) || !is_sheet) return;
    sheet_reader reader = {bake, {.document = &bake->document}, catalog->assets.items[asset.id]};
    const tn_source *source =
        tn_read_source(&bake->document, &(tn_file_desc){.path = file, .package = reader.sheet.package});
    if (source) read_sheet(&reader, source, path);
    if (reader.sheet.image.id) catalog->assets.items[asset.id] = reader.sheet;
    (void)tn_builder_finish(&reader.json);
}
