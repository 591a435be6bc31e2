// The rows and parents of placements, and the scenes that hold them.
#include "bake/common/names.h"
#include "bake/tiles/freeze.h"
#include "groups.h"
#include "map_objects.h"
#include "merge.h"
#include "stages.h"

static bool has_overrides(const tn_entry *entry) {
    for (; entry; entry = entry->next) {
        uint32_t keywords =
            (tn_node_find(entry->body, "$being") ? 1U : 0) + (tn_node_find(entry->body, "$parent") ? 1U : 0);
        if (tn_node_count(entry->body) > keywords) return true;
    }
    return false;
}

static tn_row write_placement(tn_baking *bake, const tn_placement_group *group, const tn_member *member) {
    const tn_being_plan *being = member->being ? &bake->beings.items[member->being - 1] : NULL;
    tn_row_sources *sources = &bake->row_sources;
    tn_row_source *source =
        bake->maps_sources ? &sources->placements.items[group->placements.first + member->index] : NULL;
    if (being && !has_overrides(member->first)) {
        if (source) *source = (tn_row_source){member->first->key, sources->beings.items[being->definition.id].topics};
        return bake->catalog.beings.items[being->definition.id].row;
    }
    tn_row_owner subject = {.key = member->first->key, .around.siblings = group};
    if (being) {
        tn_load_merged(bake, member->being - 1);
        subject.around.children = being->children;
        subject.behaviour = tn_behaviour_of(bake, being);
    } else {
        tn_clear_merger(bake);
    }
    bake->merger.doubtful |= member->broken;
    uint32_t changes = bake->changes.count;
    uint32_t cells = bake->cells.count;
    for (const tn_entry *entry = member->first; entry; entry = entry->next) {
        if (!entry->is_patch) bake->merger.first_own_change = bake->changes.count;
        if (entry->body->kind == TN_NODE_MAP) tn_apply_entry(bake, entry, true);
    }
    const tn_placement_record *record = &bake->catalog.placements.items[group->placements.first + member->index];
    subject.id = (tn_row_id){record->being, group->placements.first, record->name};
    subject.first_change = changes;
    tn_list_shapes_and_claims(bake);
    tn_row row = tn_write_row(bake, &subject);
    tn_settle_map_object(bake, &subject, row);
    if (source) *source = tn_note_row_source(bake, subject.key);
    tn_forget_changes(bake, changes, cells);
    return row;
}

static void find_parent(tn_baking *bake, const tn_placement_group *group, const tn_member *member, tn_graph *family) {
    const tn_entry *entry = tn_latest_with(bake, member->first, "$parent");
    const tn_node *name = entry ? tn_node_find(entry->body, "$parent") : NULL;
    if (!name || tn_is_none(name) || !tn_expect_scalar(bake, name, "$parent")) return;
    if (group->of_children && tn_node_is(name, "$owner")) return;
    const tn_member *parent = tn_find_member(bake, group, name);
    if (!parent) {
        tn_refuse_member(bake, group, name, true);
        return;
    }
    bake->catalog.placements.items[group->placements.first + member->index].parent = parent->index + 1;
    tn_add_edge(bake, family, (tn_edge){parent->index, parent->name->text, name});
}

static void resolve_group(tn_baking *bake, const tn_placement_group *group) {
    tn_graph family = {0};
    for (uint32_t i = 0; i < group->members.count && !tn_stopped(bake); i++) {
        const tn_member *member = &group->members.items[i];
        if (!member->first || !tn_add_vertex(bake, &family)) continue;
        find_parent(bake, group, member, &family);
        tn_row row = write_placement(bake, group, member);
        bake->catalog.placements.items[group->placements.first + member->index].row = row;
    }
    if (family.edges.count && !tn_stopped(bake)) tn_order_graph(bake, &family, "these $parents form a cycle");
    tn_graph_free(bake, &family);
}

// ---- How much a being spawns ----

static void measure_group(tn_baking *bake, const tn_graph *graph, uint32_t index) {
    tn_placement_group *group = bake->groups.items[index];
    const tn_node *blamed = NULL;
    uint64_t spawned = group->placements.count;
    group->depth = 1;
    for (uint32_t i = 0; i < graph->vertices.items[index].count; i++) {
        const tn_edge *edge = tn_edge_of(graph, index, i);
        if (edge->to == TN_CUT) continue;
        const tn_placement_group *inner = bake->groups.items[edge->to];
        spawned += inner->spawned;
        if (inner->depth >= group->depth) group->depth = inner->depth + 1;
        blamed = edge->node;
    }
    for (uint32_t i = 0; !blamed && i < group->members.count; i++) {
        if (group->members.items[i].first) blamed = group->members.items[i].first->key;
    }
    group->spawned = (uint32_t)spawned;
    if (group->depth > TN_MOST_CHILD_DEPTH) {
        tn_refuse(bake, blamed, TN_PAST_LIMIT, "$children nest deeper than the limit of %d", TN_MOST_CHILD_DEPTH);
    } else if (spawned + 1 > TN_MOST_SPAWNED) {
        tn_refuse(bake, blamed, TN_PAST_LIMIT,
                  "with these $children, one being would spawn more entities than the limit of %d", TN_MOST_SPAWNED);
    }
}

// Every group so far is some being's children.
static void measure_children(tn_baking *bake) {
    tn_graph graph = {0};
    for (uint32_t i = 0; i < bake->groups.count && tn_add_vertex(bake, &graph); i++) {
        const tn_placement_group *group = bake->groups.items[i];
        for (uint32_t at = 0; at < group->members.count; at++) {
            const tn_member *member = &group->members.items[at];
            const tn_being_plan *being = member->being ? &bake->beings.items[member->being - 1] : NULL;
            if (being && being->children)
                tn_add_edge(bake, &graph,
                            (tn_edge){being->children->index, being->definition.name->text, member->being_name});
        }
    }
    if (!tn_stopped(bake) && tn_order_graph(bake, &graph, "these $children form a cycle")) {
        for (uint32_t i = 0; i < graph.order.count && !tn_stopped(bake); i++)
            measure_group(bake, &graph, graph.order.items[i]);
    }
    tn_graph_free(bake, &graph);
}

// ---- Scenes ----

static tn_asset find_image(void *user, const tn_node *path, const char *file) {
    tn_baking *bake = user;
    const tn_source *source = tn_source_of(&bake->document, path->place);
    return tn_use_asset(bake, path, source ? source->package : bake->game, file);
}

static void resolve_scene(tn_baking *bake, const tn_definition *scene) {
    const tn_placement_group *group = tn_gather_scene(bake, scene);
    if (!group) return;
    tn_scene_record record = {.name = tn_publish_text(bake, scene->name->text),
                              .placements = group->placements,
                              .package = scene->entry.package};
    TN_ARRAY(const tn_node *) tiles = {0};
    for (const tn_entry *entry = &scene->entry; entry; entry = entry->next) {
        const tn_node *written = tn_node_find(entry->body, "$tiles");
        if (written) (void)tn_keep(bake, &tiles, written);
        const tn_node *remembers = tn_node_find(entry->body, "$remember");
        if (remembers) record.is_remembered = tn_read_flag(bake, remembers, "$remember");
    }
    if (tiles.count)
        tn_freeze_tiles(&bake->document, tiles.items, tiles.count, (tn_asset_finder){find_image, bake}, &bake->catalog,
                        &record);
    tn_array_free(bake->allocator, &tiles);
    (void)tn_keep(bake, &bake->catalog.scenes, record);
}

void tn_resolve_placements(tn_baking *bake) {
    measure_children(bake);
    tn_indexes by_id = {0};
    tn_number_definitions(bake, TN_SCENE_SPACE, &by_id);
    for (uint32_t id = 1; id < by_id.count && !tn_stopped(bake); id++)
        resolve_scene(bake, &bake->scenes.items[by_id.items[id]]);
    tn_array_free(bake->allocator, &by_id);
    if (bake->maps_sources && !tn_lengthen(bake, &bake->row_sources.placements, bake->catalog.placements.count)) return;
    for (uint32_t i = 0; i < bake->groups.count && !tn_stopped(bake); i++) resolve_group(bake, bake->groups.items[i]);
}
