// Which file a level edit goes in, and what it writes there.
//
// It goes where the placement is last written, so that nothing overrides it. When that is not YAML, as with a Tiled
// map, or is shared through an anchor, it becomes a patch in NAME.edits.yaml beside the scene's file.
#include "writing.h"

// A part of a file that speaks of the level edit's scene.
typedef struct scene_block {
    tn_yaml_file *file; // NULL when there is none
    bool is_patch;
    int mentions; // how many parts were found that speak of the same thing
} scene_block;

static bool is_yaml(const tn_scene_origin *origin) {
    tn_piece ending = tn_piece_of(tn_stem_of(origin->at.path).end);
    return origin->is_on_disk && (tn_piece_is(ending, ".yaml") || tn_piece_is(ending, ".yml"));
}

static const tn_scene_origin *definition_of(const tn_writing *write, const char *scene) {
    for (uint32_t i = 0; i < write->scenes->origins.count; i++) {
        if (strcmp(write->scenes->origins.items[i].scene, scene) == 0) return &write->scenes->origins.items[i];
    }
    return NULL;
}

static scene_block beside_scene(tn_writing *write, const char *scene) {
    const tn_scene_origin *origin = definition_of(write, scene);
    if (!origin || !origin->is_on_disk) {
        tn_refuse_edit(write->edit, TN_CANNOT_WRITE, "the scene '%.80s' is in no file that could be changed", scene);
        return (scene_block){0};
    }
    tn_buffer path = {.allocator = write->edit->out.allocator};
    tn_put_format(&path, "%.*s.edits.yaml", (int)(tn_stem_of(origin->at.path).end - origin->at.path), origin->at.path);
    tn_pending_file *pending = path.status ? NULL : tn_pending_file_at(write, tn_buffer_text(&path));
    if (tn_buffer_finish(&path)) tn_edit_exhausted(write->edit);
    if (!pending) return (scene_block){0};
    pending->is_beside_lone_file = origin->is_given_alone;
    return (scene_block){&pending->yaml, true, 0};
}

// `keys` starts with a gap for the section.
static tn_key_path path_in(scene_block place, tn_key_path keys) {
    keys.keys[0] = place.is_patch ? "scene_patches" : "scenes";
    return keys;
}

static void consider(scene_block *last, scene_block candidate, tn_key_path keys) {
    if (!candidate.file || tn_follow_keys(candidate.file, path_in(candidate, keys)).depth < keys.count) return;
    *last = (scene_block){candidate.file, candidate.is_patch, last->mentions + 1};
}

static scene_block last_to_mention(tn_writing *write, tn_key_path keys) {
    scene_block last = {0};
    scene_block beside = beside_scene(write, keys.keys[1]);
    bool has_seen_beside = false;
    for (uint32_t i = 0; i < write->scenes->origins.count; i++) {
        const tn_scene_origin *origin = &write->scenes->origins.items[i];
        if (strcmp(origin->scene, keys.keys[1]) != 0 || !is_yaml(origin)) continue;
        tn_pending_file *pending = tn_pending_file_at(write, origin->at.path);
        if (pending) consider(&last, (scene_block){&pending->yaml, origin->is_patch, 0}, keys);
        has_seen_beside |= pending && &pending->yaml == beside.file;
    }
    if (!has_seen_beside) consider(&last, beside, keys);
    return last;
}

static bool put_in(tn_writing *write, scene_block place, tn_key_path keys, const char *value) {
    if (place.file && tn_put_under(place.file, path_in(place, keys), value)) return true;
    place = beside_scene(write, keys.keys[1]);
    return (place.file && tn_put_under(place.file, path_in(place, keys), value)) ||
           tn_refuse_edit(write->edit, TN_CANNOT_WRITE, "there is no place to write the edit of '%.80s'", keys.keys[2]);
}

static tn_key_path placement_path(const tn_level_edit *level_edit) {
    return (tn_key_path){{NULL, level_edit->scene, level_edit->name}, 3, 0};
}

// Whether all that is said of the placement is in this one part.
static bool is_only_mention(scene_block place, const tn_level_edit *level_edit) {
    tn_key_path being = {{NULL, level_edit->scene, level_edit->name, "$being"}, 4, 0};
    return place.mentions == 1 && (!place.is_patch || tn_follow_keys(place.file, path_in(place, being)).depth == 4);
}

static bool add_placement(tn_writing *write, const tn_level_edit *level_edit) {
    if (tn_edited_placement(write->before, level_edit)) {
        return tn_refuse_edit(write->edit, TN_DUPLICATE_NAME, "someone else has added a placement '%.80s' to the scene",
                              level_edit->name);
    }
    const tn_scene_origin *origin = definition_of(write, level_edit->scene);
    tn_pending_file *pending = origin && is_yaml(origin) ? tn_pending_file_at(write, origin->at.path) : NULL;
    tn_buffer value = {.allocator = write->edit->out.allocator};
    tn_put(&value, "{$being: ");
    tn_put_word(&value, level_edit->value);
    tn_put(&value, "}");
    bool is_put = put_in(write, (scene_block){.file = pending ? &pending->yaml : NULL}, placement_path(level_edit),
                         tn_buffer_text(&value));
    return (!tn_buffer_finish(&value) || tn_edit_exhausted(write->edit)) && is_put;
}

static bool remove_placement(tn_writing *write, const tn_level_edit *level_edit) {
    tn_key_path keys = placement_path(level_edit);
    scene_block last = last_to_mention(write, keys);
    if (is_only_mention(last, level_edit) && tn_remove_under(last.file, path_in(last, keys))) return true;
    return put_in(write, last.is_patch ? last : (scene_block){0}, keys, "$remove");
}

enum { FIELD_DEPTH = 5 }; // of a field's name, among the keys that lead to it

// Whether this part of a file cuts the subject off from the being, as `$replace` and a field's `$remove` do.
static bool starts_afresh(scene_block place, tn_key_path keys) {
    if (keys.count == FIELD_DEPTH) return false;
    keys = path_in(place, keys);
    keys.keys[keys.count - 1] = "$replace";
    tn_key_match match = tn_follow_keys(place.file, keys);
    return match.depth == keys.count || (match.depth >= FIELD_DEPTH && *match.value->text);
}

// The maps that would be left empty go with it, up to the aspect's.
static bool remove_with_holders(tn_yaml_file *file, tn_key_path keys) {
    for (; keys.count >= FIELD_DEPTH; keys.count--) {
        const tn_yaml_node *map = tn_follow_keys(file, keys).map;
        if (map->first->next != map->last) break;
    }
    return tn_remove_under(file, keys);
}

// A value that the being has anyway is not written, and an override that has come to equal it goes.
static bool drop_override(tn_writing *write, scene_block place, tn_key_path keys, const tn_level_edit *level_edit) {
    const tn_knowledge *knowledge = write->before;
    if (!is_only_mention(place, level_edit)) return false;
    tn_key_path being_keys = {{NULL, level_edit->scene, level_edit->name, "$being"}, 4, 0};
    tn_key_match named = tn_follow_keys(place.file, path_in(place, being_keys));
    tn_being being = tn_find_being(knowledge, named.depth == 4 ? named.value->text : "");
    if (!being.id || !tn_row_has_edit(write, knowledge, knowledge->catalog.beings.items[being.id].row, level_edit) ||
        tn_sets_follower(knowledge, level_edit) || starts_afresh(place, keys)) {
        return false;
    }
    keys = path_in(place, keys);
    tn_key_match match = tn_follow_keys(place.file, keys);
    if (match.is_shared || match.depth < keys.count) return !match.is_shared;
    return remove_with_holders(place.file, keys);
}

// `$remove` must find its key, so an entry that this part of a file added is taken out of it instead.
static bool drop_own_entry(tn_writing *write, scene_block place, tn_key_path keys, const tn_level_edit *level_edit) {
    const tn_catalog *catalog = &write->before->catalog;
    const tn_placement_record *placement = tn_edited_placement(write->before, level_edit);
    if (!tn_drops_entry(level_edit) || !place.file || !placement) return false;
    tn_row row = catalog->beings.items[placement->being.id].row;
    bool is_inherited = tn_layout_part(catalog, row.layout, tn_find_shape(write->before, level_edit->shape)) &&
                        !tn_row_has_edit(write, write->before, row, level_edit);
    return (!is_inherited || starts_afresh(place, keys)) && tn_remove_under(place.file, path_in(place, keys));
}

// A name needs no quotes, except to tell it from the words for nothing.
static const char *as_yaml(tn_writing *write, const char *json) {
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_";
    if (strcmp(json, "null") == 0) return "none";
    size_t length = *json == '"' ? strspn(json + 1, letters) : 0;
    if (!length || strcmp(json + 1 + length, "\"") != 0 || tn_same_but_case(json + 1, length, "none") ||
        tn_same_but_case(json + 1, length, "null")) {
        return json;
    }
    const char *bare = tn_arena_string(&write->edit->document.arena, json + 1, length);
    return bare ? bare : json;
}

static bool override(tn_writing *write, const tn_level_edit *level_edit) {
    scene_block last = last_to_mention(write, placement_path(level_edit));
    tn_key_path keys = {{NULL, level_edit->scene, level_edit->name, level_edit->shape, level_edit->field}, 5, 0};
    _Static_assert(FIELD_DEPTH + TN_MOST_PART_NAMES <= TN_COUNT_OF(keys.keys), "a path has room for a part's names");
    for (int i = 0; i < level_edit->part.count; i++) keys.keys[keys.count++] = level_edit->part.names[i];
    keys.exact = level_edit->part.ends_in_text ? keys.count : 0;
    return drop_override(write, last, keys, level_edit) || drop_own_entry(write, last, keys, level_edit) ||
           put_in(write, last, keys, as_yaml(write, level_edit->value));
}

static bool paint(tn_writing *write, const tn_level_edit *level_edit) {
    tn_key_path keys = {{NULL, level_edit->scene, "$tiles", level_edit->name, "rows"}, 5, 0};
    scene_block last = last_to_mention(write, keys);
    return (last.file &&
            tn_paint_under(last.file, path_in(last, keys), level_edit->column, level_edit->row, level_edit->value)) ||
           tn_refuse_edit(write->edit, TN_CANNOT_WRITE,
                          "row %d of the layer '%.80s' cannot be changed: its rows must be in a UTF-8 YAML file, as a "
                          "| block or a list, with no anchor or alias",
                          level_edit->row, level_edit->name);
}

bool tn_write_level_edit(tn_writing *write, const tn_level_edit *level_edit) {
    switch (level_edit->kind) {
    case TN_ADD_PLACEMENT: return add_placement(write, level_edit);
    case TN_REMOVE_PLACEMENT: return remove_placement(write, level_edit);
    case TN_PAINT: return paint(write, level_edit);
    default: return override(write, level_edit);
    }
}
