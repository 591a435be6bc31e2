// Each being's record, and the checks that wait until all are known.
#include "bake/common/names.h"
#include "groups.h"
#include "merge.h"
#include "stages.h"

#include <string.h>

static tn_range publish_written_fields(tn_baking *bake) {
    tn_indexes written = {0};
    for (uint32_t i = 0; i < bake->merger.touched.count; i++) {
        uint32_t topic = bake->merger.touched.items[i];
        if (topic < bake->merger.first_shape && tn_latest(bake, topic)->verb != TN_FORGET)
            (void)tn_keep(bake, &written, topic);
    }
    written.count = tn_sort_distinct(written.items, written.count);
    tn_range range = tn_publish_ids(bake, &written);
    tn_array_free(bake->allocator, &written);
    return range;
}

// ---- Behaviours ----

// 1 + the index of the script that holds a node.
static uint32_t script_of(tn_baking *bake, const tn_node *node) {
    const tn_source *source = tn_source_of(&bake->document, node->place);
    return source ? tn_map_get(&bake->scripts_by_place, source->start) : 0;
}

static void publish_functions(tn_baking *bake, tn_being behaviour) {
    const tn_merger *merger = &bake->merger;
    for (uint32_t i = 0; i < merger->touched.count; i++) {
        uint32_t topic = merger->touched.items[i];
        if (topic < merger->first_function) continue;
        const tn_content_change *change = tn_latest(bake, topic);
        // These are keys in the script's own table, so they keep their bytes.
        tn_node key = {.kind = TN_NODE_SCALAR, .spelling = merger->functions.items[topic - merger->first_function]};
        tn_callback_record callback = {
            .behaviour = behaviour,
            .name = tn_publish_text(bake, tn_node_as_written(&key)),
            .script = script_of(bake, change->pending.holder) - 1,
            .holder = tn_publish_text(bake, tn_node_as_written(change->pending.holder)),
        };
        // Sinking it into place keeps one behaviour's callbacks in order of name.
        uint32_t at = bake->catalog.callbacks.count;
        if (!tn_keep(bake, &bake->catalog.callbacks, callback)) return;
        tn_callback_record *callbacks = bake->catalog.callbacks.items;
        const char *name = tn_catalog_text(&bake->catalog, callback.name);
        for (; at && callbacks[at - 1].behaviour.id == behaviour.id &&
               strcmp(tn_catalog_text(&bake->catalog, callbacks[at - 1].name), name) > 0;
             at--) {
            callbacks[at] = callbacks[at - 1];
        }
        callbacks[at] = callback;
    }
}

static void publish_behaviours(tn_baking *bake) {
    for (uint32_t id = 1; id < bake->beings_by_id.count && !tn_stopped(bake); id++) {
        const tn_being_plan *being = &bake->beings.items[bake->beings_by_id.items[id]];
        const tn_entry *entry = &being->definition.entry;
        if (being->is_generated) {
            uint32_t holder = tn_look_up(bake, TN_BEING_SPACE, entry->key->spelling);
            if (!holder) return; // memory ran out
            tn_load_merged(bake, holder - 1);
            publish_functions(bake, (tn_being){id});
        } else if (!entry->body && script_of(bake, entry->key)) {
            bake->catalog.scripts.items[script_of(bake, entry->key) - 1].behaviour.id = id;
        }
    }
}

// ---- Beings ----

static void publish_being(tn_baking *bake, tn_being_plan *being) {
    tn_row_owner subject = {.key = being->definition.entry.key,
                            .around.children = being->children,
                            .id.being = {being->definition.id},
                            .behaviour = tn_behaviour_of(bake, being)};
    tn_being_record *record = &bake->catalog.beings.items[being->definition.id];
    record->row = tn_write_row(bake, &subject);
    record->claims = tn_publish_ids(bake, &bake->merger.claims);
    if (being->children) record->children = being->children->placements;
    if (tn_is_claimed(bake, bake->state)) record->written = publish_written_fields(bake);
    being->incomplete = subject.lacks_a_field;
    if (bake->maps_sources)
        bake->row_sources.beings.items[being->definition.id] = tn_note_row_source(bake, subject.key);
}

static void resolve_being(tn_baking *bake, uint32_t index) {
    tn_being_plan *being = &bake->beings.items[index];
    uint32_t changes = bake->changes.count;
    uint32_t cells = bake->cells.count;
    tn_merge_being(bake, index);
    tn_list_shapes_and_claims(bake);
    being->doubtful = bake->merger.doubtful;
    being->lost_claims = bake->merger.lost_claims;
    being->children = tn_gather_children(bake);
    if (!being->is_abstract && !tn_stopped(bake)) publish_being(bake, being);
    if (being->is_needed || being->children || being->incomplete) {
        tn_keep_merged(bake, being);
    } else {
        // Most beings are leaves, and forgetting their changes keeps a million of them small.
        tn_forget_changes(bake, changes, cells);
    }
}

void tn_resolve_beings(tn_baking *bake) {
    if (!tn_start_merger(bake)) return;
    if (bake->maps_sources && !tn_lengthen(bake, &bake->row_sources.beings, bake->catalog.beings.count)) return;
    const tn_indexes *order = &bake->prototypes.order;
    for (uint32_t i = 0; i < order->count && !tn_stopped(bake); i++) {
        resolve_being(bake, order->items[i]);
        tn_show_progress(bake, "merging", (size_t)i + 1, order->count);
    }
    publish_behaviours(bake);
    // A row is spawned more quickly where a copy may read a little past its end.
    uint32_t unused;
    if (!tn_catalog_add_data(&bake->catalog, TN_BLOCK_ALIGNMENT, 1, &unused)) tn_exhausted(bake);
}

// ---- Checks ----

static bool claims(const tn_catalog *catalog, tn_being being, uint32_t concept) {
    tn_range range = catalog->beings.items[being.id].claims;
    for (uint32_t i = 0; i < range.count; i++) {
        if (catalog->indexes.items[range.first + i] == concept) return true;
    }
    return false;
}

static void check_role(tn_baking *bake, tn_ref_use use) {
    bool in_gate = use.field->record.type != TN_REF;
    const tn_being_plan *being = &bake->beings.items[bake->beings_by_id.items[use.being.id]];
    if (being->doubtful || claims(&bake->catalog, use.being, in_gate ? bake->sensor->id : use.field->record.role.id))
        return;
    const char *name = being->definition.name->text;
    tn_objection objection;
    if (in_gate) {
        (void)snprintf(objection.message, sizeof objection.message,
                       "a gate compares sensors, and '%.200s' does not claim Sensor", name);
    } else {
        (void)tn_object_to_role(tn_site_of(bake, use.field), name, &objection);
    }
    if (being->lost_claims && being->lost_claims->place > use.node->place) {
        tn_refuse(bake, being->lost_claims, TN_WRONG_ROLE, "this leaves the ref at %s wrong: %s",
                  tn_where(bake, use.node).text, objection.message);
    } else {
        tn_refuse(bake, use.node, TN_WRONG_ROLE, "%s", objection.message);
    }
}

static void find_explained(tn_baking *bake, const char *name) {
    const tn_node *node = tn_scalar_like(bake, &(tn_node){.flags = TN_NODE_FROM_SHEET}, name, strlen(name));
    const tn_being_plan *being = node ? tn_use_concrete_being(bake, node, bake->packages.count - 1) : NULL;
    if (being) bake->explained.id = being->definition.id;
}

void tn_check_uses(tn_baking *bake) {
    for (uint32_t i = 0; i < bake->refs.count && !tn_stopped(bake); i++) check_role(bake, bake->refs.items[i]);
    tn_refuse_unmatched_removals(bake);
    if (bake->desc->why) find_explained(bake, bake->desc->why);
}
