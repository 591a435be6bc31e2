// Applying entries to the merger, in the order of a being's ancestry.
#include "merge.h"

#include "bake/common/names.h"
#include "bake/values/parts.h"
#include "map_objects.h"

bool tn_start_merger(tn_baking *bake) {
    tn_merger *merger = &bake->merger;
    merger->first_shape = bake->catalog.fields.count;
    merger->first_concept = merger->first_shape + bake->catalog.shapes.count;
    merger->children = merger->first_concept + bake->catalog.concepts.count;
    merger->first_function = merger->children + 1;
    return tn_lengthen(bake, &merger->latest, merger->first_function) && tn_lengthen(bake, &bake->changes, 1);
}

void tn_free_merger(tn_baking *bake) {
    tn_merger *merger = &bake->merger;
    tn_array_free(bake->allocator, &merger->latest);
    tn_array_free(bake->allocator, &merger->touched);
    tn_array_free(bake->allocator, &merger->functions);
    tn_array_free(bake->allocator, &merger->shapes);
    tn_array_free(bake->allocator, &merger->claims);
    tn_map_free(bake->allocator, &merger->topics_by_function);
}

void tn_clear_merger(tn_baking *bake) {
    tn_merger *merger = &bake->merger;
    for (uint32_t i = 0; i < merger->touched.count; i++) merger->latest.items[merger->touched.items[i]] = 0;
    merger->touched.count = 0;
    merger->doubtful = false;
    merger->lost_claims = NULL;
    merger->first_own_change = bake->changes.count;
}

// ---- Changes ----

static void record(tn_baking *bake, uint32_t topic, tn_content_change change) {
    tn_merger *merger = &bake->merger;
    change.previous = merger->latest.items[topic];
    if ((!change.previous && !tn_keep(bake, &merger->touched, topic)) || !tn_keep(bake, &bake->changes, change)) return;
    merger->latest.items[topic] = bake->changes.count - 1;
}

static tn_content_change change_by(const tn_entry *entry, const tn_node *node, tn_verb verb) {
    return (tn_content_change){
        .node = node, .package = entry->package, .verb = (uint8_t)verb, .in_patch = entry->is_patch};
}

// The change with this index, if it is a patch on the same being as `change`.
static const tn_content_change *earlier_patch(const tn_baking *bake, const tn_content_change *change, uint32_t index) {
    const tn_content_change *earlier = &bake->changes.items[index];
    return index >= bake->merger.first_own_change && change->in_patch && earlier->in_patch && !change->broken &&
                   !earlier->broken
               ? earlier
               : NULL;
}

static bool report_conflict(tn_baking *bake, const tn_entry *entry, const tn_content_change *earlier,
                            const tn_content_change *later, bool differ, const char *what, const char *field) {
    tn_phrase phrase;
    (void)snprintf(phrase.text, sizeof phrase.text, "%.100s%s%.100s of %.200s", what, *field ? "." : "", field,
                   tn_node_phrase(entry->key).text);
    return tn_check_conflict(bake, (tn_written){earlier->node, earlier->package},
                             (tn_written){later->node, later->package}, differ, phrase.text);
}

// For a shape or a claim, where only adding it against removing it is a conflict.
static void record_presence(tn_baking *bake, const tn_entry *entry, const tn_shape_plan *plan,
                            tn_content_change change) {
    uint32_t topic = (plan->is_concept ? bake->merger.first_concept : bake->merger.first_shape) + plan->id;
    const tn_content_change *other = earlier_patch(bake, &change, bake->merger.latest.items[topic]);
    if (other && other->verb != change.verb) report_conflict(bake, entry, other, &change, true, plan->name->text, "");
    record(bake, topic, change);
}

static void check_against_patches(tn_baking *bake, const tn_entry *entry, const tn_field_plan *field,
                                  const tn_content_change *change) {
    const tn_content_change *other = earlier_patch(bake, change, bake->merger.latest.items[field->id]);
    for (; other && !other->is_with_shape; other = earlier_patch(bake, change, other->previous)) {
        const tn_node *part = NULL;
        tn_overlap overlap = tn_overlap_of(bake, field, other, change, &part);
        const char *name =
            part ? tn_scratch_text(bake, "%s.%s", field->name->text, tn_node_text(part)) : field->name->text;
        if (overlap && name &&
            report_conflict(bake, entry, other, change, overlap == TN_DIFFERING, field->shape->name->text, name))
            break;
        if (other->verb == TN_SET || other->verb == TN_FORGET) break;
    }
}

static void change_field(tn_baking *bake, const tn_entry *entry, const tn_field_plan *field, const tn_node *node,
                         bool in_placement) {
    tn_field_changes changes =
        tn_read_changes(bake, field, change_by(entry, node, TN_SET), (tn_author){entry->package, in_placement});
    if (entry->is_patch) check_against_patches(bake, entry, field, changes.items);
    for (uint32_t i = 0; i < changes.count; i++) record(bake, field->id, changes.items[i]);
}

// The record or map that a name such as "at.x" starts with, or NULL.
static const tn_field_plan *field_before_dot(tn_baking *bake, const tn_shape_plan *shape, const char *path) {
    const char *dot = strchr(path, '.');
    uint32_t meaning = dot ? tn_look_up_text(bake, shape->space, (tn_piece){path, dot}) : 0;
    return meaning && tn_merges_by_part(shape->fields.items[meaning - 1]) ? shape->fields.items[meaning - 1] : NULL;
}

// Flat formats name a part by its path. Returns whether `name` is one.
static bool change_part(tn_baking *bake, const tn_entry *entry, const tn_shape_plan *shape, const tn_node *name,
                        bool in_placement) {
    const tn_field_plan *field = field_before_dot(bake, shape, tn_node_text(name));
    if (!field) return false;
    size_t start = strcspn(tn_node_text(name), ".") + 1;
    const tn_node *path = tn_scalar_part(bake, name, start, name->spelling->length - start);
    const tn_node *nested = path ? tn_nest_under_path(bake, field, path, name + 1) : NULL;
    if (nested) change_field(bake, entry, field, nested, in_placement);
    return true;
}

void tn_give_up_on(tn_baking *bake, const tn_field_plan *field, const tn_node *node) {
    if (field && !tn_latest(bake, field->id))
        record(bake, field->id, (tn_content_change){.node = node, .broken = true});
}

static void give_up_on_shape(tn_baking *bake, const tn_shape_plan *shape, const tn_node *node) {
    for (uint32_t i = 0; shape && i < shape->fields.count; i++) tn_give_up_on(bake, shape->fields.items[i], node);
}

// ---- The keys of an entry ----

static bool is_revealed(const tn_baking *bake, const tn_shape_plan *shape) {
    const tn_merger *merger = &bake->merger;
    for (uint32_t i = 0; i < merger->touched.count; i++) {
        uint32_t topic = merger->touched.items[i];
        if (topic < merger->first_concept || topic >= merger->children) continue;
        tn_range reveals = bake->catalog.concepts.items[topic - merger->first_concept].reveals;
        for (uint32_t at = 0; at < reveals.count; at++) {
            if (bake->catalog.indexes.items[reveals.first + at] == shape->id) return true;
        }
    }
    return false;
}

// Whether a shape or a claim is there, or was until a package that `entry` knows nothing of removed it.
static bool is_removable(const tn_baking *bake, const tn_entry *entry, uint32_t topic) {
    const tn_content_change *latest = tn_latest(bake, topic);
    return bake->merger.doubtful ||
           (latest && (latest->verb == TN_SET || !tn_reaches(bake, entry->package, latest->package)));
}

static void remove_shape(tn_baking *bake, const tn_entry *entry, const tn_shape_plan *shape, const tn_node *key) {
    const tn_node *node = key + 1;
    bool found = is_removable(bake, entry, bake->merger.first_shape + shape->id) || is_revealed(bake, shape);
    tn_note_removal(bake, (tn_unmatched_removal){.node = key, .kind = "aspect"}, found);
    record_presence(bake, entry, shape, change_by(entry, node, TN_REMOVE));
    for (uint32_t i = 0; i < shape->fields.count; i++) {
        uint32_t topic = shape->fields.items[i]->id;
        tn_content_change change = change_by(entry, node, TN_FORGET);
        change.is_with_shape = true;
        if (tn_latest(bake, topic)) record(bake, topic, change);
    }
}

static void apply_shape(tn_baking *bake, const tn_entry *entry, const tn_node *key, bool in_placement) {
    const tn_node *value = key + 1;
    const tn_shape_plan *shape = tn_use_aspect(bake, key, entry->package, in_placement);
    if (!shape) {
        const tn_shape_plan *named = tn_shape_named(bake, key->spelling);
        give_up_on_shape(bake, named ? named : tn_nearest_shape(bake, key->spelling, false), key);
        return;
    }
    if (tn_is_removal(value)) {
        remove_shape(bake, entry, shape, key);
        return;
    }
    record_presence(bake, entry, shape, change_by(entry, key, TN_SET));
    if (!tn_expect_map(bake, value, shape->name->text)) {
        give_up_on_shape(bake, shape, value);
        return;
    }
    for (uint32_t i = 0; i < tn_node_count(value); i++) {
        const tn_node *name = tn_node_key(value, i);
        // A map means the built-in aspect of this name, and the game's own may lack the field.
        if (name->flags & TN_NODE_IMPLIED && bake->packages.items[shape->package].kind != TN_BUILTIN_PACKAGE) continue;
        if (shape->height > 1 && change_part(bake, entry, shape, name, in_placement)) continue;
        const tn_field_plan *field = tn_use_field(bake, name, shape);
        const tn_field_plan *meant = field ? NULL : tn_nearest_field(shape, name->spelling);
        if (field) change_field(bake, entry, field, name + 1, in_placement);
        if (meant) tn_give_up_on(bake, meant, name);
    }
}

static bool has_parts(const tn_shape_plan *shape) {
    for (uint32_t i = 0; i < shape->fields.count; i++) {
        if (tn_merges_by_part(shape->fields.items[i])) return true;
    }
    return false;
}

// A Tiled property that is a class, or has two dots, may be some other tool's. The first counts only for a shape of its
// name, and comes as "Health.max" for each member, or as "Health." for none. The second needs a record or a map too.
static void apply_property(tn_baking *bake, const tn_entry *entry, const tn_node *key) {
    size_t length = strcspn(tn_node_text(key), ".");
    const tn_node *aspect = tn_scalar_part(bake, key, 0, length);
    const tn_node *path = tn_scalar_part(bake, key, length + 1, key->spelling->length - length - 1);
    const tn_shape_plan *shape = aspect && path ? tn_shape_named(bake, aspect->spelling) : NULL;
    if (!shape || (strchr(tn_node_text(path), '.') && !has_parts(shape))) return;
    const tn_node *pair =
        tn_make_pair(bake, aspect, path->spelling->length ? tn_make_pair(bake, path, key + 1) : key + 1);
    if (pair) apply_shape(bake, entry, tn_node_key(pair, 0), true);
}

bool tn_has_shape_so_far(const tn_baking *bake, const tn_shape_plan *shape) {
    const tn_content_change *latest = tn_latest(bake, bake->merger.first_shape + shape->id);
    return latest ? latest->verb == TN_SET : is_revealed(bake, shape);
}

static void apply_implied(tn_baking *bake, const tn_entry *entry, const tn_node *key) {
    const tn_shape_plan *shape = tn_shape_named(bake, key->spelling);
    if (!shape || shape->is_concept || bake->packages.items[shape->package].kind != TN_BUILTIN_PACKAGE) return;
    if (tn_node_is(key, "MapOutline") ? tn_keeps_outline(bake) : tn_has_shape_so_far(bake, shape))
        apply_shape(bake, entry, key, true);
}

// The aspects that a Tiled object's one_way, ladder and hazard stand for. A Collider that it has stays as it is.
static void apply_terrain(tn_baking *bake, const tn_entry *entry, const tn_node *aspects) {
    for (uint32_t i = 0; i < tn_node_count(aspects) && tn_shape_if_builtin(bake, "MapOutline"); i++) {
        const tn_node *key = tn_node_key(aspects, i);
        const tn_shape_plan *shape = tn_shape_if_builtin(bake, tn_node_text(key));
        if (shape && !(tn_node_is(key, "Collider") && tn_has_shape_so_far(bake, shape)))
            apply_shape(bake, entry, key, true);
    }
}

static void change_claims(tn_baking *bake, const tn_entry *entry, const tn_node *list, tn_verb verb) {
    tn_merger *merger = &bake->merger;
    tn_nodes names = tn_read_scalars(bake, list, "$concepts");
    merger->doubtful |= !names.count && tn_node_count(list);
    for (uint32_t i = 0; i < names.count; i++) {
        const tn_shape_plan *concept = tn_use_concept(bake, &names.items[i], entry->package);
        merger->doubtful |= !concept;
        if (!concept) continue;
        if (verb == TN_REMOVE) {
            tn_note_removal(bake, (tn_unmatched_removal){.node = &names.items[i], .kind = "claim of"},
                            is_removable(bake, entry, merger->first_concept + concept->id));
            merger->lost_claims = &names.items[i];
        }
        record_presence(bake, entry, concept, change_by(entry, &names.items[i], verb));
    }
}

static void apply_claims(tn_baking *bake, const tn_entry *entry, const tn_node *node) {
    static const tn_keyword operators[] = {"$append", "$remove"};
    if (node->kind != TN_NODE_MAP) change_claims(bake, entry, node, TN_SET);
    for (uint32_t i = 0; node->kind == TN_NODE_MAP && i < tn_node_count(node); i++) {
        int which = tn_match_key(bake, tn_node_key(node, i), operators, "in $concepts");
        bake->merger.doubtful |= which < 0;
        if (which >= 0) change_claims(bake, entry, tn_node_value(node, i), which ? TN_REMOVE : TN_SET);
    }
}

static void apply_function(tn_baking *bake, const tn_entry *entry, const tn_node *key) {
    tn_merger *merger = &bake->merger;
    uint32_t name = tn_spelling_id(&bake->document, key->spelling);
    uint32_t topic = tn_map_get(&merger->topics_by_function, name);
    if (!topic) {
        topic = merger->latest.count;
        if (!tn_keep(bake, &merger->functions, key->spelling) || !tn_keep(bake, &merger->latest, 0)) return;
        tn_remember(bake, &merger->topics_by_function, name, topic);
    }
    tn_content_change change = change_by(entry, key + 1, TN_SET);
    change.pending.holder = entry->key;
    const tn_content_change *other = earlier_patch(bake, &change, merger->latest.items[topic]);
    if (other) report_conflict(bake, entry, other, &change, true, tn_node_text(key), "");
    record(bake, topic, change);

    const tn_node *use = tn_node_find(tn_node_find(entry->body, "Script"), "use");
    if (use)
        tn_refuse(bake, use, TN_DUPLICATE_KEY,
                  "the functions on this being are its Script.use; list other behaviours in Script.also");
    record(bake, merger->first_shape + bake->script->id, change);
    record(bake, bake->script->fields.items[0]->id, change);
}

static void apply_keyword(tn_baking *bake, const tn_entry *entry, const tn_node *key, bool in_placement) {
    static const tn_keyword of_placement[] = {"$being", "$parent"};
    static const tn_keyword of_being[] = {"$children", "$concepts", "$prototype", "$abstract", "$was", "$replace"};
    static const tn_keyword of_patch[] = {"$children", "$concepts", "$prototype", "$abstract", "$was", "$optional"};
    if (in_placement) {
        bake->merger.doubtful |= tn_match_key(bake, key, of_placement, "in a placement") < 0;
        return;
    }
    int which = entry->is_patch ? tn_match_key(bake, key, of_patch, "in a patch")
                                : tn_match_key(bake, key, of_being, "in a being");
    bake->merger.doubtful |= which < 0;
    if (which != 0 || !tn_expect_map(bake, key + 1, "$children")) return;
    tn_content_change change = change_by(entry, key + 1, TN_SET);
    change.pending.owner = entry->owner;
    record(bake, bake->merger.children, change);
}

static bool is_keyword_without_dollar(const tn_node *key) {
    static const tn_keyword keywords[] = {"$prototype", "$concepts", "$abstract", "$replace",
                                          "$optional",  "$being",    "$parent"};
    const tn_node *value = key + 1;
    // Its value may show it to be an aspect or a function of that name.
    bool is_aspect = value->kind == TN_NODE_MAP || value->kind == TN_NODE_FUNCTION || tn_is_nothing(value) ||
                     tn_is_removal(value) || (value->kind == TN_NODE_LIST && !tn_node_count(value));
    return !is_aspect && tn_lacks_dollar(key, keywords, TN_COUNT_OF(keywords));
}

void tn_apply_entry(tn_baking *bake, const tn_entry *entry, bool in_placement) {
    if (!entry->body) {
        record(bake, bake->merger.first_concept + bake->behaviour->id, change_by(entry, entry->key, TN_SET));
        return;
    }
    const tn_node *claims = in_placement ? NULL : tn_node_find(entry->body, "$concepts");
    if (claims) apply_claims(bake, entry, claims);
    const tn_node *terrain = entry->key->flags & TN_NODE_FROM_MAP ? tn_node_find(entry->body, "$terrain") : NULL;
    if (terrain) apply_terrain(bake, entry, terrain);
    for (uint32_t i = 0; i < tn_node_count(entry->body) && !tn_stopped(bake); i++) {
        const tn_node *key = tn_node_key(entry->body, i);
        if (key + 1 == terrain) continue;
        if (tn_node_text(key)[0] == '$' || is_keyword_without_dollar(key)) {
            apply_keyword(bake, entry, key, in_placement);
        } else if (key->flags & TN_NODE_FROM_MAP && strchr(tn_node_text(key), '.')) {
            apply_property(bake, entry, key);
        } else if (key->flags & TN_NODE_IMPLIED) {
            apply_implied(bake, entry, key);
        } else if (key[1].kind != TN_NODE_FUNCTION) {
            apply_shape(bake, entry, key, in_placement);
        } else if (in_placement) {
            tn_refuse(bake, key, TN_WRONG_KIND, "a placement cannot have functions; write them on a being");
        } else {
            apply_function(bake, entry, key);
        }
    }
}

// ---- Beings ----

static void inherit_doubts(tn_merger *merger, const tn_being_plan *being) {
    merger->doubtful |= being->doubtful;
    if (being->lost_claims) merger->lost_claims = being->lost_claims;
}

static void load_merged(tn_baking *bake, const tn_being_plan *being) {
    tn_merger *merger = &bake->merger;
    const uint32_t *kept = &bake->kept.items[being->merged - 1];
    for (uint32_t i = 0; i < kept[0] && tn_keep(bake, &merger->touched, kept[1 + 2 * i]); i++) {
        merger->latest.items[kept[1 + 2 * i]] = kept[2 + 2 * i];
    }
    inherit_doubts(merger, being);
}

void tn_keep_merged(tn_baking *bake, tn_being_plan *being) {
    const tn_merger *merger = &bake->merger;
    uint32_t at = bake->kept.count;
    if (!tn_lengthen(bake, &bake->kept, (size_t)at + 1 + (size_t)merger->touched.count * 2)) return;
    being->merged = at + 1;
    bake->kept.items[at++] = merger->touched.count;
    for (uint32_t i = 0; i < merger->touched.count; i++) {
        bake->kept.items[at++] = merger->touched.items[i];
        bake->kept.items[at++] = merger->latest.items[merger->touched.items[i]];
    }
}

static void apply_being(tn_baking *bake, const tn_being_plan *being) {
    inherit_doubts(&bake->merger, being);
    bake->merger.first_own_change = bake->changes.count;
    for (const tn_entry *entry = &being->definition.entry; entry; entry = entry->next)
        tn_apply_entry(bake, entry, false);
}

// Meets a being and those of its ancestors that this walk has not met, oldest first. Returns how many.
static uint32_t walk_ancestors(tn_baking *bake, uint32_t index, bool applies) {
    if (index == TN_CUT || bake->beings.items[index].visit == bake->merger.walks) return 0;
    tn_being_plan *being = &bake->beings.items[index];
    being->visit = bake->merger.walks;
    uint32_t met = 1;
    for (uint32_t i = 0; i < bake->prototypes.vertices.items[index].count; i++) {
        met += walk_ancestors(bake, tn_edge_of(&bake->prototypes, index, i)->to, applies);
    }
    if (applies) apply_being(bake, being);
    bake->merger.doubtful |= applies && being->incomplete;
    return met;
}

void tn_merge_being(tn_baking *bake, uint32_t index) {
    const tn_being_plan *being = &bake->beings.items[index];
    uint32_t prototypes = bake->prototypes.vertices.items[index].count;
    uint32_t first = prototypes ? tn_edge_of(&bake->prototypes, index, 0)->to : TN_CUT;
    tn_clear_merger(bake);
    if (first != TN_CUT) load_merged(bake, &bake->beings.items[first]);
    bake->merger.walks++;
    uint32_t ancestors = 0;
    for (uint32_t i = 0; prototypes > 1 && i < prototypes; i++) {
        ancestors += walk_ancestors(bake, tn_edge_of(&bake->prototypes, index, i)->to, i > 0);
    }
    if (ancestors > TN_MOST_ANCESTORS) {
        tn_refuse(bake, being->definition.entry.key, TN_PAST_LIMIT, "'%s' has more ancestors than the limit of %d",
                  being->definition.name->text, TN_MOST_ANCESTORS);
    }
    apply_being(bake, being);
}

void tn_load_merged(tn_baking *bake, uint32_t index) {
    tn_being_plan *being = &bake->beings.items[index];
    if (!being->merged) {
        tn_merge_being(bake, index);
        tn_keep_merged(bake, being);
    }
    tn_clear_merger(bake);
    if (being->merged) load_merged(bake, being);
}
