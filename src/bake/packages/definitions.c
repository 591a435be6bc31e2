// Gathering what documents define, and tying each patch to its target.
#include "definitions.h"

#include "bake/common/names.h"
#include "stages.h"

#include <stdlib.h>
#include <string.h>

// The first six are in the order of tn_shape_kind.
static const tn_keyword sections[] = {"aspects",  "components", "resources", "signals", "events",        "records",
                                      "concepts", "beings",     "scenes",    "patches", "scene_patches", "$schema"};
enum { CONCEPTS = TN_ITEM + 1, BEINGS, SCENES, PATCHES, SCENE_PATCHES, SCHEMA };

// ---- Shapes and concepts ----

tn_shape_plan *tn_add_shape_plan(tn_baking *bake, tn_shape_plan plan) {
    if (bake->declared.count + 1 >= TN_MOST_SHAPES) {
        tn_refuse(bake, plan.key, TN_PAST_LIMIT, "there are more shapes and concepts than the limit of %d",
                  TN_MOST_SHAPES);
        return NULL;
    }
    tn_shape_plan *shape = tn_scratch(bake, sizeof *shape);
    if (!shape || !tn_keep(bake, &bake->declared, shape)) return NULL;
    *shape = plan;
    shape->space = tn_new_space(bake);
    bool named = strchr(plan.name->text, '.') || tn_add_name(bake, TN_SHAPE_SPACE, plan.name, bake->declared.count);
    return named ? shape : NULL;
}

static uint32_t format_of_file_with(const tn_baking *bake, const tn_package *package, const tn_node *node) {
    const char *path = tn_source_of(&bake->document, node->place)->path;
    for (uint32_t i = 0; i < package->files.count; i++) {
        const tn_package_file *file = &bake->files.items[package->files.first + i];
        if (strcmp(file->path, path) == 0) return tn_format_of_path(file->inner, NULL);
    }
    return TN_FIRST_FORMAT;
}

// A built-in package's files for a later format are read after its others, and may declare one of its shapes anew.
static bool is_for_later_format(const tn_baking *bake, tn_entry entry, const tn_shape_plan *earlier) {
    const tn_package *package = &bake->packages.items[entry.package];
    if (package->kind != TN_BUILTIN_PACKAGE || earlier->package != entry.package) return false;
    return format_of_file_with(bake, package, entry.key) > format_of_file_with(bake, package, earlier->key);
}

// A package may repeat the name of another's component with `$watched: true`, and with nothing else.
static bool watch_earlier(tn_baking *bake, int section, tn_entry entry, tn_shape_plan *earlier) {
    const tn_node *flag = tn_node_find(entry.body, "$watched");
    if (!flag || tn_node_count(entry.body) != 1 || section > TN_COMPONENT || earlier->is_concept ||
        earlier->package == entry.package || !tn_read_flag(bake, flag, "$watched"))
        return false;
    if (tn_check_reach(bake, entry.key, entry.package, earlier->package)) earlier->watched_by_another = flag;
    return true;
}

static void define_shape(tn_baking *bake, int section, tn_entry entry) {
    tn_shape_plan plan = {
        .key = entry.key, .body = entry.body, .package = entry.package, .is_concept = section == CONCEPTS};
    plan.name = tn_new_name(bake, entry.key, TN_IDENTIFIER, plan.is_concept ? "a concept" : "a shape");
    if (!plan.name) return;
    tn_shape_plan *earlier = tn_shape_named(bake, plan.name);
    if (earlier && is_for_later_format(bake, entry, earlier)) {
        earlier->key = entry.key;
        earlier->body = entry.body;
        return;
    }
    if (earlier && watch_earlier(bake, section, entry, earlier)) return;
    if (earlier) {
        const char *remedy = earlier->package ? "" : "; that name is built in, so choose another";
        if (earlier->package != entry.package && tn_node_find(entry.body, "$watched"))
            remedy = "; to watch that one, write `$watched: true` and nothing else";
        tn_refuse_duplicate(bake, entry.key, earlier->key, remedy);
        earlier->broken = true; // its uses may mean either
        return;
    }
    if (!plan.is_concept) plan.record.kind = (uint32_t)section;
    tn_add_shape_plan(bake, plan);
}

// ---- Beings and scenes ----

static tn_written written(const tn_entry *entry) {
    return (tn_written){entry->key, entry->package};
}

static tn_phrase quoted(const tn_definition *definition) {
    return tn_node_phrase(&(tn_node){.kind = TN_NODE_SCALAR, .spelling = definition->name});
}

static void redefine(tn_baking *bake, tn_definition *earlier, tn_entry entry, bool replaces) {
    if (earlier->entry.package == entry.package) {
        tn_refuse_duplicate(bake, entry.key, earlier->entry.key, "");
    } else if (!replaces) {
        tn_refuse_duplicate(bake, entry.key, earlier->entry.key, "; patch it, or say `$replace: true`");
    } else if (tn_check_reach(bake, entry.key, entry.package, earlier->home)) {
        tn_check_spelling(bake, entry.key, earlier->name->text);
        tn_check_conflict(bake, written(&earlier->entry), written(&entry),
                          !tn_same_nodes(earlier->entry.body, entry.body), quoted(earlier).text);
        entry.owner = earlier->entry.owner;
        earlier->entry = entry;
    }
}

bool tn_define(tn_baking *bake, uint32_t space, tn_entry entry) {
    bool is_being = space == TN_BEING_SPACE;
    const tn_spelling *name = tn_new_name(bake, entry.key, TN_PROPER_NAME, is_being ? "a being" : "a scene");
    if (!name) return false;
    bool replaces = tn_read_flag(bake, tn_node_find(entry.body, "$replace"), "$replace");
    uint32_t known = tn_look_up(bake, space, name);
    if (known) {
        redefine(bake, tn_definition_at(bake, space, known - 1), entry, replaces);
        return false;
    }
    if (replaces && !tn_may_be_unread(bake, name->text)) {
        const tn_definition *nearest = tn_nearest_definition(bake, space, name);
        tn_refuse(bake, entry.key, TN_UNKNOWN_NAME, "no earlier package defines %s, so there is nothing to $replace%s",
                  tn_node_phrase(entry.key).text, tn_did_you_mean(nearest ? nearest->name : NULL).text);
    }
    entry.owner = is_being ? bake->beings.count : bake->scenes.count;
    tn_definition definition = {.name = name, .entry = entry, .home = entry.package};
    if (!is_being) return tn_keep(bake, &bake->scenes, definition) && tn_add_name(bake, space, name, entry.owner + 1);
    // The built-in sensor does not count.
    if (bake->beings.count > TN_MOST_BEINGS) {
        tn_refuse(bake, entry.key, TN_PAST_LIMIT, "there are more beings than the limit of %d", TN_MOST_BEINGS);
        return false;
    }
    return tn_keep(bake, &bake->beings, (tn_being_plan){.definition = definition}) &&
           tn_add_name(bake, space, name, entry.owner + 1);
}

// ---- Patches ----

// Returns 1 + the index of its target, or 0 when the patch is not to be applied.
static uint32_t target_of(tn_baking *bake, uint32_t space, const tn_entry *patch) {
    bool optional = tn_read_flag(bake, tn_node_find(patch->body, "$optional"), "$optional");
    uint32_t known = tn_look_up(bake, space, patch->key->spelling);
    if (!known && optional) return 0;
    bool usable = space == TN_BEING_SPACE ? tn_use_being(bake, patch->key, patch->package) != NULL
                                          : tn_use_scene(bake, patch->key, patch->package) != NULL;
    if (!usable) return 0;
    const tn_definition *target = tn_definition_at(bake, space, known - 1);
    if (patch->package >= target->entry.package) return known;
    tn_check_conflict(bake, written(patch), written(&target->entry), true, quoted(target).text);
    return 0;
}

static const char *first_placement(const tn_node *body) {
    const tn_node *children = tn_node_find(body, "$children");
    if (children) body = children;
    for (uint32_t i = 0; body->kind == TN_NODE_MAP && i < tn_node_count(body); i++) {
        if (tn_node_text(tn_node_key(body, i))[0] != '$') return tn_node_text(tn_node_key(body, i));
    }
    return "";
}

// Patches of one package that add placements go by those names, so that the names of their files do not count.
static int by_target_and_package(const void *first, const void *second) {
    const tn_entry *one = first;
    const tn_entry *other = second;
    if (one->owner != other->owner) return one->owner < other->owner ? -1 : 1;
    if (one->package != other->package) return one->package < other->package ? -1 : 1;
    int order = strcmp(first_placement(one->body), first_placement(other->body));
    return order ? order : (one->key->place > other->key->place) - (one->key->place < other->key->place);
}

static void attach_patches(tn_baking *bake, uint32_t space, tn_entry *patches, uint32_t count) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count && !tn_stopped(bake); i++) {
        uint32_t target = target_of(bake, space, &patches[i]);
        patches[i].owner = target - 1;
        if (target) patches[kept++] = patches[i];
    }
    if (kept) qsort(patches, kept, sizeof *patches, by_target_and_package);
    while (kept-- > 0) {
        tn_entry *definition = &tn_definition_at(bake, space, patches[kept].owner)->entry;
        patches[kept].next = definition->next;
        definition->next = &patches[kept];
    }
}

// ---- Documents ----

static void gather_entry(tn_baking *bake, int section, tn_entry entry) {
    static const tn_node empty = {.kind = TN_NODE_NULL};
    if (section <= CONCEPTS) {
        define_shape(bake, section, entry);
        return;
    }
    bool is_map = tn_expect_map(bake, entry.body, tn_node_text(entry.key));
    if (!is_map) entry.body = &empty;
    entry.is_patch = section >= PATCHES;
    if (section == PATCHES) {
        (void)tn_keep(bake, &bake->being_patches, entry);
    } else if (section == SCENE_PATCHES) {
        (void)tn_keep(bake, &bake->scene_patches, entry);
    } else if (tn_define(bake, section == BEINGS ? TN_BEING_SPACE : TN_SCENE_SPACE, entry) && section == BEINGS) {
        bake->beings.items[bake->beings.count - 1].doubtful = !is_map;
    }
}

// What is under a misspelt section is as good as unread.
static void pass_over(tn_baking *bake, const tn_node *node) {
    const tn_source *source = tn_source_of(&bake->document, node->place);
    if (!source || (bake->unread.count && bake->unread.items[bake->unread.count - 1] == source)) return;
    (void)tn_keep(bake, &bake->unread, source);
}

static void gather_document(tn_baking *bake, tn_entry document) {
    if (!tn_expect_map(bake, document.body, "a content file")) return;
    for (uint32_t i = 0; i < tn_node_count(document.body); i++) {
        const tn_node *key = tn_node_key(document.body, i);
        const tn_node *entries = tn_node_value(document.body, i);
        int section = tn_match_key(bake, key, sections, "at the top of a content file");
        if (section == SCHEMA) continue;
        if (section < 0 || !tn_expect_map(bake, entries, sections[section])) {
            if (tn_node_count(entries)) pass_over(bake, key);
            continue;
        }
        if (section == BEINGS)
            (void)tn_make_room(bake, &bake->beings, (size_t)bake->beings.count + tn_node_count(entries));
        for (uint32_t at = 0; at < tn_node_count(entries) && !tn_stopped(bake); at++) {
            gather_entry(bake, section,
                         (tn_entry){.key = tn_node_key(entries, at),
                                    .body = tn_node_value(entries, at),
                                    .package = document.package});
        }
    }
}

// ---- --set ----

// Where the dot before the last word of `text` is. 0 if either side of it would be empty.
static size_t last_dot(const char *text, size_t length) {
    size_t start = length;
    while (start > 0 && text[start - 1] != '.') start--;
    return start < 2 || start == length ? 0 : start - 1;
}

// Gathers the patch {BEING: {Aspect: {field: VALUE}}}. A being's name may hold dots, and so may a path into a field, so
// the being is the longest that there is.
static void gather_set(tn_baking *bake, const char *text, uint32_t package) {
    size_t length = strcspn(text, "=");
    const char *shown = tn_scratch_text(bake, "--set %.*s", (int)length, text);
    const tn_node *value =
        shown ? tn_read_cell_text(&bake->document, shown, package, text + length + (text[length] != '\0')) : NULL;
    if (!value) return;
    size_t longest = text[length] ? last_dot(text, last_dot(text, length)) : 0;
    if (!longest) {
        tn_refuse(bake, NULL, TN_BAD_ARGUMENT, "--set takes BEING.Aspect.field=VALUE, not '%s'", text);
        return;
    }
    size_t end = longest;
    while (end && !tn_look_up_text(bake, TN_BEING_SPACE, (tn_piece){text, text + end})) end = last_dot(text, end);
    if (!end) end = longest;
    size_t field = end + 1 + strcspn(text + end + 1, ".") + 1;
    tn_node like = {.place = value->place};
    const tn_node *patch = tn_make_pair(bake, tn_scalar_like(bake, &like, text + field, length - field), value);
    patch = tn_make_pair(bake, tn_scalar_like(bake, &like, text + end + 1, field - end - 2), patch);
    const tn_node *being = tn_scalar_like(bake, &like, text, end);
    if (patch && being)
        gather_entry(bake, PATCHES, (tn_entry){.key = being, .body = patch, .package = (uint16_t)package});
}

void tn_gather_definitions(tn_baking *bake) {
    for (uint32_t i = 0; i < bake->documents.count && !tn_stopped(bake); i++) {
        tn_entry document = bake->documents.items[i];
        if (document.body) {
            gather_document(bake, document);
        } else {
            tn_define(bake, TN_BEING_SPACE, document);
        }
    }
    for (int i = 0; i < bake->desc->set_count && !tn_stopped(bake); i++)
        gather_set(bake, bake->desc->sets[i], bake->packages.count - 1);
    attach_patches(bake, TN_BEING_SPACE, bake->being_patches.items, bake->being_patches.count);
    attach_patches(bake, TN_SCENE_SPACE, bake->scene_patches.items, bake->scene_patches.count);
    bake->behaviour = tn_builtin_shape(bake, "Behaviour");
    bake->script = tn_builtin_shape(bake, "Script");
    bake->state = tn_builtin_shape(bake, "State");
    bake->sensor = tn_builtin_shape(bake, "Sensor");
}
