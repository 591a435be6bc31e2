// Gathering placements by name.
#include "groups.h"

#include "bake/common/names.h"
#include "base/suggest.h"
#include "map_objects.h"
#include "merge.h"

static tn_placement_group *new_group(tn_baking *bake, bool of_children) {
    tn_placement_group *group = tn_scratch(bake, sizeof *group);
    if (!group || !tn_keep(bake, &bake->groups, group)) return NULL;
    *group =
        (tn_placement_group){.space = tn_new_space(bake), .index = bake->groups.count - 1, .of_children = of_children};
    return group;
}

static tn_member *member_named(tn_baking *bake, const tn_placement_group *group, const tn_spelling *name) {
    uint32_t known = group ? tn_look_up(bake, group->space, name) : 0;
    return known ? &group->members.items[known - 1] : NULL;
}

const tn_member *tn_find_member(tn_baking *bake, const tn_placement_group *group, const tn_node *name) {
    const tn_member *member = member_named(bake, group, name->spelling);
    if (!member || !member->first) return NULL;
    tn_check_spelling(bake, name, member->name->text);
    return member;
}

void tn_refuse_member(tn_baking *bake, const tn_placement_group *group, const tn_node *name, bool among_siblings) {
    const tn_member *removed = member_named(bake, group, name->spelling);
    if (removed && removed->removal.node) {
        const tn_node *later = tn_later(name, removed->removal.node);
        tn_refuse(bake, later, TN_UNKNOWN_NAME, "the placement '%s' is removed at %s, but still named at %s",
                  removed->name->text, tn_where(bake, removed->removal.node).text, tn_where(bake, name).text);
        return;
    }
    tn_suggestion suggestion = {.typed = tn_node_text(name)};
    for (uint32_t i = 0; group && i < group->members.count; i++) {
        if (group->members.items[i].first) tn_consider(&suggestion, group->members.items[i].name->text);
    }
    tn_refuse(bake, name, TN_UNKNOWN_NAME, "there is no placement %s %s%s", tn_node_phrase(name).text,
              among_siblings ? "beside this one" : "among this being's $children", tn_suggestion_text(&suggestion));
}

// ---- Gathering ----

static void check_conflicts(tn_baking *bake, const tn_member *member, const tn_entry *entry, bool removes) {
    const tn_entry *last = member->last;
    if (!entry->is_patch) return;
    tn_written later = {entry->key, entry->package};
    if (removes && last && last->is_patch && last->owner == entry->owner) {
        tn_check_conflict(bake, (tn_written){last->key, last->package}, later, true, tn_node_phrase(entry->key).text);
    } else if (!removes && !last && member->removal.node && member->removal.package != entry->package) {
        tn_check_conflict(bake, member->removal, later, true, tn_node_phrase(entry->key).text);
    }
}

static void add_entry(tn_baking *bake, tn_placement_group *group, tn_entry entry) {
    const tn_spelling *name = tn_new_name(bake, entry.key, TN_PROPER_NAME, "a placement");
    if (!name) return;
    bool removes = tn_is_removal(entry.body);
    tn_unmatched_removal removal = {.node = entry.key, .kind = "child"};
    tn_member *member = member_named(bake, group, name);
    if (removes && !member) {
        if (group->of_children) tn_note_removal(bake, removal, bake->merger.doubtful);
        if (!group->of_children) tn_refuse_member(bake, group, entry.key, true);
        return;
    }
    if (!member) {
        if (!tn_keep(bake, &group->members, (tn_member){.name = name}) ||
            !tn_add_name(bake, group->space, name, group->members.count))
            return;
        member = &group->members.items[group->members.count - 1];
    } else if (member->last && !entry.is_patch && member->last->owner == entry.owner) {
        tn_refuse_duplicate(bake, entry.key, member->last->key, "");
        return;
    }
    tn_check_spelling(bake, entry.key, member->name->text);
    check_conflicts(bake, member, &entry, removes);
    if (removes) {
        tn_note_removal(bake, removal, true);
        *member = (tn_member){.name = member->name, .removal = {entry.body, entry.package}};
        return;
    }
    // A patch that lost to another mod's removal has nothing left to change.
    if (!member->first && member->removal.node && !tn_node_find(entry.body, "$being") && entry.is_patch &&
        !tn_reaches(bake, entry.package, member->removal.package))
        return;
    tn_entry *kept = tn_scratch(bake, sizeof *kept);
    if (!kept) return;
    *kept = entry;
    member->broken |= !tn_expect_map(bake, entry.body, name->text);
    *(member->last ? &member->last->next : &member->first) = kept;
    member->last = kept;
}

// `like` says who wrote the map.
static void add_entries(tn_baking *bake, tn_placement_group *group, const tn_node *map, tn_entry like) {
    static const tn_keyword of_scene[] = {"$tiles", "$remember", "$replace"};
    static const tn_keyword of_patch[] = {"$tiles", "$remember", "$optional"};
    like.next = NULL;
    for (uint32_t i = 0; i < tn_node_count(map) && !tn_stopped(bake); i++) {
        like.key = tn_node_key(map, i);
        like.body = tn_node_value(map, i);
        if (group->of_children || tn_node_text(like.key)[0] != '$') {
            add_entry(bake, group, like);
        } else {
            (void)tn_match_key_among(bake, like.key, like.is_patch ? of_patch : of_scene, TN_COUNT_OF(of_scene),
                                     "in a scene");
        }
    }
}

// An object on a map may be only a marker, and in a package that infers, so may one of an unknown class. So may
// one whose class is its tile's or the project's, with a warning if that looks like a slip.
static bool is_marker(tn_baking *bake, const tn_node *name, uint32_t package) {
    if (tn_is_none(name)) return true;
    bool is_optional = name->flags & TN_NODE_IMPLIED;
    if (is_optional && !(name->flags & TN_NODE_FROM_MAP)) return !tn_shape_if_builtin(bake, "MapOutline");
    if (!(name->flags & TN_NODE_FROM_MAP) || tn_being_named(bake, name->spelling)) return false;
    if (tn_may_be_unread(bake, tn_node_text(name))) return true;
    const tn_definition *nearest = tn_nearest_definition(bake, TN_BEING_SPACE, name->spelling);
    tn_phrase suggestion = tn_did_you_mean(nearest ? nearest->name : NULL);
    if (is_optional && !nearest) return true;
    if (is_optional || bake->packages.items[package].infers) {
        tn_warn(bake, name, TN_UNKNOWN_CLASS, "the class %s is no being, so this object is only a marker%s",
                tn_node_phrase(name).text, suggestion.text);
    } else {
        tn_refuse(bake, name, TN_UNKNOWN_CLASS, "the class %s is no being%s", tn_node_phrase(name).text,
                  suggestion.text);
    }
    return true;
}

static bool has_misspelt_being(const tn_node *body) {
    for (uint32_t i = 0; i < tn_node_count(body); i++) {
        const char *key = tn_node_text(tn_node_key(body, i));
        if (key[0] == '$' ? tn_slips_between(key, "$being", 2) <= 2 : strcmp(key, "being") == 0) return true;
    }
    return false;
}

// A patch that gives no $being may have meant a placement that is there.
static void refuse_beingless(tn_baking *bake, const tn_placement_group *group, const tn_member *member) {
    tn_suggestion suggestion = {.typed = member->name->text};
    for (uint32_t i = 0; member->first->is_patch && i < group->members.count; i++) {
        const tn_member *other = &group->members.items[i];
        if (other != member && other->first) tn_consider(&suggestion, other->name->text);
    }
    if (suggestion.nearest) {
        tn_refuse(bake, member->first->key, TN_UNKNOWN_NAME,
                  "there is no placement '%s' to patch, and a new one needs a $being%s", member->name->text,
                  tn_suggestion_text(&suggestion));
    } else {
        tn_refuse(bake, member->first->key, TN_MISSING_KEY,
                  "the placement '%s' needs a $being; for a bare marker, write `$being: none`", member->name->text);
    }
}

static void find_being(tn_baking *bake, const tn_placement_group *group, tn_member *member) {
    const tn_entry *entry = tn_latest_with(bake, member->first, "$being");
    const tn_entry *first = member->first;
    if (!entry) {
        if (first->key->flags & TN_NODE_FROM_MAP || has_misspelt_being(first->body)) return;
        member->broken = true;
        refuse_beingless(bake, group, member);
        return;
    }
    const tn_node *name = member->being_name = tn_node_find(entry->body, "$being");
    if (is_marker(bake, name, entry->package)) return;
    const tn_being_plan *being =
        tn_expect_scalar(bake, name, "$being") ? tn_use_concrete_being(bake, name, entry->package) : NULL;
    member->being = being ? (uint32_t)(being - bake->beings.items) + 1 : 0;
    member->broken = !being;
}

// Numbers the placements that remain, and makes their records.
static const tn_placement_group *close_group(tn_baking *bake, tn_placement_group *group) {
    group->placements.first = bake->catalog.placements.count;
    for (uint32_t i = 0; i < group->members.count && !tn_stopped(bake); i++) {
        tn_member *member = &group->members.items[i];
        if (!member->first) continue;
        member->index = group->placements.count++;
        if (!member->broken) find_being(bake, group, member);
        tn_placement_record record = {.name = tn_publish_text(bake, member->name->text)};
        if (member->being) record.being.id = bake->beings.items[member->being - 1].definition.id;
        (void)tn_keep(bake, &bake->catalog.placements, record);
    }
    return group;
}

const tn_placement_group *tn_gather_children(tn_baking *bake) {
    uint32_t latest = bake->merger.latest.items[bake->merger.children];
    uint32_t known = latest ? tn_map_get(&bake->groups_by_change, latest) : 0;
    if (!latest || known) return known ? bake->groups.items[known - 1] : NULL;
    tn_placement_group *group = new_group(bake, true);
    if (!group || !tn_remember(bake, &bake->groups_by_change, latest, bake->groups.count)) return NULL;
    tn_indexes history = {0};
    for (uint32_t at = latest; at && tn_keep(bake, &history, at);) at = bake->changes.items[at].previous;
    while (history.count) {
        const tn_content_change *change = &bake->changes.items[history.items[--history.count]];
        add_entries(
            bake, group, change->node,
            (tn_entry){.owner = change->pending.owner, .package = change->package, .is_patch = change->in_patch});
    }
    tn_array_free(bake->allocator, &history);
    return close_group(bake, group);
}

const tn_placement_group *tn_gather_scene(tn_baking *bake, const tn_definition *scene) {
    tn_placement_group *group = new_group(bake, false);
    if (!group) return NULL;
    for (const tn_entry *entry = &scene->entry; entry; entry = entry->next)
        add_entries(bake, group, entry->body, *entry);
    return close_group(bake, group);
}
