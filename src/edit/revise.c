// Which file a revision goes in, and what it writes there.
//
// It goes where the placement is last written, so that nothing overrides it. When that is not YAML, as with a Tiled
// map, or is shared through an anchor, it becomes a patch in NAME.edits.yaml beside the scene's file.
#include "writing.h"

// A part of a file that speaks of the revision's scene.
typedef struct home {
    tn_manuscript *file; // NULL when there is none
    bool is_patch;
    int mentions; // how many parts were found that speak of the same thing
} home;

static bool is_yaml(const tn_scene_origin *origin) {
    tn_piece ending = tn_piece_of(tn_stem_of(origin->path).end);
    return origin->is_on_disk && (tn_piece_is(ending, ".yaml") || tn_piece_is(ending, ".yml"));
}

static const tn_scene_origin *definition_of(const tn_writing *write, const char *scene) {
    for (uint32_t i = 0; i < write->origins.scenes.count; i++) {
        if (strcmp(write->origins.scenes.items[i].scene, scene) == 0) return &write->origins.scenes.items[i];
    }
    return NULL;
}

static home beside_scene(tn_writing *write, const char *scene) {
    const tn_scene_origin *origin = definition_of(write, scene);
    if (!origin || !origin->is_on_disk) {
        tn_refuse_edit(write->edit, TN_CANNOT_WRITE, "the scene '%.80s' is in no file that could be changed", scene);
        return (home){0};
    }
    tn_buffer path = {.allocator = write->edit->out.allocator};
    tn_put_format(&path, "%.*s.edits.yaml", (int)(tn_stem_of(origin->path).end - origin->path), origin->path);
    tn_file_draft *draft = path.status ? NULL : tn_draft_of(write, tn_buffer_text(&path));
    if (tn_buffer_finish(&path)) tn_edit_exhausted(write->edit);
    if (!draft) return (home){0};
    draft->is_beside_lone_file = origin->is_given_alone;
    return (home){&draft->manuscript, true, 0};
}

// `keys` starts with a gap for the section.
static tn_key_path path_in(home place, tn_key_path keys) {
    keys.keys[0] = place.is_patch ? "scene_patches" : "scenes";
    return keys;
}

static void consider(home *last, home candidate, tn_key_path keys) {
    if (!candidate.file || tn_follow_keys(candidate.file, path_in(candidate, keys)).depth < keys.count) return;
    *last = (home){candidate.file, candidate.is_patch, last->mentions + 1};
}

static home last_to_mention(tn_writing *write, tn_key_path keys) {
    home last = {0};
    home beside = beside_scene(write, keys.keys[1]);
    bool has_seen_beside = false;
    for (uint32_t i = 0; i < write->origins.scenes.count; i++) {
        const tn_scene_origin *origin = &write->origins.scenes.items[i];
        if (strcmp(origin->scene, keys.keys[1]) != 0 || !is_yaml(origin)) continue;
        tn_file_draft *draft = tn_draft_of(write, origin->path);
        if (draft) consider(&last, (home){&draft->manuscript, origin->is_patch, 0}, keys);
        has_seen_beside |= draft && &draft->manuscript == beside.file;
    }
    if (!has_seen_beside) consider(&last, beside, keys);
    return last;
}

static bool put_in(tn_writing *write, home place, tn_key_path keys, const char *value) {
    if (place.file && tn_put_under(place.file, path_in(place, keys), value)) return true;
    place = beside_scene(write, keys.keys[1]);
    return (place.file && tn_put_under(place.file, path_in(place, keys), value)) ||
           tn_refuse_edit(write->edit, TN_CANNOT_WRITE, "there is no place to write the edit of '%.80s'", keys.keys[2]);
}

static tn_key_path placement_path(const tn_revision *revision) {
    return (tn_key_path){{NULL, revision->scene, revision->name}, 3};
}

// Whether all that is said of the placement is in this one part.
static bool is_only_home(home place, const tn_revision *revision) {
    tn_key_path being = {{NULL, revision->scene, revision->name, "$being"}, 4};
    return place.mentions == 1 && (!place.is_patch || tn_follow_keys(place.file, path_in(place, being)).depth == 4);
}

static bool place(tn_writing *write, const tn_revision *revision) {
    if (tn_revised_placement(write->before, revision)) {
        return tn_refuse_edit(write->edit, TN_DUPLICATE_NAME, "someone else has added a placement '%.80s' to the scene",
                              revision->name);
    }
    const tn_scene_origin *origin = definition_of(write, revision->scene);
    tn_file_draft *draft = origin && is_yaml(origin) ? tn_draft_of(write, origin->path) : NULL;
    tn_buffer value = {.allocator = write->edit->out.allocator};
    tn_put(&value, "{$being: ");
    tn_put_word(&value, revision->value);
    tn_put(&value, "}");
    bool is_put = put_in(write, (home){.file = draft ? &draft->manuscript : NULL}, placement_path(revision),
                         tn_buffer_text(&value));
    return (!tn_buffer_finish(&value) || tn_edit_exhausted(write->edit)) && is_put;
}

static bool unplace(tn_writing *write, const tn_revision *revision) {
    tn_key_path keys = placement_path(revision);
    home last = last_to_mention(write, keys);
    if (is_only_home(last, revision) && tn_remove_under(last.file, path_in(last, keys))) return true;
    return put_in(write, last.is_patch ? last : (home){0}, keys, "$remove");
}

// A value that the being has anyway is not written, and an override that has come to equal it goes.
static bool drop_override(tn_writing *write, home place, tn_key_path keys, const tn_revision *revision) {
    const tn_knowledge *knowledge = write->before;
    if (!is_only_home(place, revision)) return false;
    tn_key_path being_keys = {{NULL, revision->scene, revision->name, "$being"}, 4};
    tn_trail named = tn_follow_keys(place.file, path_in(place, being_keys));
    tn_being being = tn_find_being(knowledge, named.depth == 4 ? named.value->text : "");
    if (!being.id || !tn_row_agrees(write, knowledge, knowledge->catalog.beings.items[being.id].row, revision) ||
        tn_find_field(knowledge, tn_find_shape(knowledge, revision->shape), revision->field)->default_field.id) {
        return false;
    }
    keys = path_in(place, keys);
    tn_trail trail = tn_follow_keys(place.file, keys);
    if (trail.is_shared || trail.depth < keys.count) return !trail.is_shared;
    bool is_alone = trail.map->first->next == trail.map->last;
    keys.count -= is_alone;
    return tn_remove_under(place.file, keys);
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

static bool override(tn_writing *write, const tn_revision *revision) {
    home last = last_to_mention(write, placement_path(revision));
    tn_key_path keys = {{NULL, revision->scene, revision->name, revision->shape, revision->field}, 5};
    return drop_override(write, last, keys, revision) || put_in(write, last, keys, as_yaml(write, revision->value));
}

static bool paint(tn_writing *write, const tn_revision *revision) {
    tn_key_path keys = {{NULL, revision->scene, "$tiles", revision->name, "rows"}, 5};
    home last = last_to_mention(write, keys);
    return (last.file &&
            tn_paint_under(last.file, path_in(last, keys), revision->column, revision->row, revision->value)) ||
           tn_refuse_edit(write->edit, TN_CANNOT_WRITE,
                          "row %d of the layer '%.80s' cannot be changed: its rows must be in a UTF-8 YAML file, as a "
                          "| block or a list, with no anchor or alias",
                          revision->row, revision->name);
}

bool tn_draft_revision(tn_writing *write, const tn_revision *revision) {
    switch (revision->kind) {
    case TN_PLACE: return place(write, revision);
    case TN_UNPLACE: return unplace(write, revision);
    case TN_PAINT: return paint(write, revision);
    default: return override(write, revision);
    }
}
