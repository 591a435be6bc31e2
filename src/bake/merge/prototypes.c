// Each being's prototypes, and its number.
#include "bake/common/names.h"
#include "stages.h"

#include <string.h>

static void find_prototypes(tn_baking *bake, tn_being_plan *being) {
    const tn_entry *first = &being->definition.entry;
    const tn_entry *entry = tn_latest_with(bake, first, "$abstract");
    if (entry) being->is_abstract = tn_read_flag(bake, tn_node_find(entry->body, "$abstract"), "$abstract");
    if (first->package != being->definition.home) being->lost_claims = first->key;
    if (!tn_add_vertex(bake, &bake->prototypes)) return;
    entry = tn_latest_with(bake, first, "$prototype");
    const tn_node *written = entry ? tn_node_find(entry->body, "$prototype") : NULL;
    if (!written || tn_is_none(written)) return;
    // A being's name may hold a comma, so a cell is a list only when it names no being as a whole.
    bool is_one = written->kind == TN_NODE_SCALAR && tn_being_named(bake, written->spelling);
    uint32_t errors = bake->errors;
    tn_nodes names = is_one ? (tn_nodes){written, 1} : tn_read_scalars(bake, written, "$prototype");
    being->doubtful |= bake->errors != errors;
    for (uint32_t i = 0; i < names.count; i++) {
        const tn_being_plan *prototype = tn_use_being(bake, &names.items[i], entry->package);
        tn_edge edge = {.to = TN_CUT, .node = &names.items[i]};
        if (prototype) edge.to = (uint32_t)(prototype - bake->beings.items);
        if (prototype) edge.name = prototype->definition.name->text;
        tn_add_edge(bake, &bake->prototypes, edge);
    }
}

static bool writes_functions(const tn_entry *entry) {
    for (; entry; entry = entry->next) {
        for (uint32_t i = 0; entry->body && i < tn_node_count(entry->body); i++) {
            if (entry->body->kind == TN_NODE_MAP && tn_node_value(entry->body, i)->kind == TN_NODE_FUNCTION)
                return true;
        }
    }
    return false;
}

// Its name starts with $, so that it can clash with none that content defines.
static void generate_behaviour(tn_baking *bake, uint32_t holder) {
    tn_definition definition = bake->beings.items[holder].definition;
    const char *name = tn_scratch_text(bake, "$%s", definition.name->text);
    definition.name = name ? tn_spell(&bake->document, name, strlen(name)) : NULL;
    definition.entry =
        (tn_entry){.key = definition.entry.key, .owner = bake->beings.count, .package = definition.entry.package};
    if (!definition.name || !tn_keep(bake, &bake->prototypes.order, bake->beings.count)) return;
    if (!tn_keep(bake, &bake->beings, (tn_being_plan){.definition = definition, .is_generated = true})) return;
    tn_add_vertex(bake, &bake->prototypes);
    bake->beings.items[holder].behaviour = bake->beings.count;
}

static bool is_builtin(const tn_baking *bake, uint32_t package) {
    return bake->packages.items[package].kind == TN_BUILTIN_PACKAGE;
}

static bool is_changed_builtin(const tn_baking *bake, const tn_definition *definition) {
    if (!is_builtin(bake, definition->home)) return false;
    for (const tn_entry *entry = &definition->entry; entry; entry = entry->next) {
        if (!is_builtin(bake, entry->package)) return true;
    }
    return false;
}

// Its prototypes have been through this already.
static void descend(tn_baking *bake, uint32_t index) {
    tn_being_plan *being = &bake->beings.items[index];
    bool needs_own_behaviour = writes_functions(&being->definition.entry);
    being->is_changed_builtin = is_changed_builtin(bake, &being->definition);
    for (uint32_t i = 0; i < bake->prototypes.vertices.items[index].count; i++) {
        const tn_edge *edge = tn_edge_of(&bake->prototypes, index, i);
        being->doubtful |= edge->to == TN_CUT;
        if (edge->to == TN_CUT) continue;
        tn_being_plan *prototype = &bake->beings.items[edge->to];
        prototype->is_needed = true;
        being->is_changed_builtin |= prototype->is_changed_builtin && is_builtin(bake, being->definition.home);
        if (prototype->depth >= being->depth) being->depth = (uint16_t)(prototype->depth + 1);
        if (being->depth > TN_MOST_CHAIN) {
            tn_refuse(bake, edge->node, TN_PAST_LIMIT, "the prototype chain of '%s' is longer than the limit of %d",
                      being->definition.name->text, TN_MOST_CHAIN);
            return;
        }
        needs_own_behaviour |= being->behaviour && prototype->behaviour && being->behaviour != prototype->behaviour;
        if (prototype->behaviour) being->behaviour = prototype->behaviour;
    }
    if (needs_own_behaviour) generate_behaviour(bake, index);
}

static void number_beings(tn_baking *bake) {
    if (!tn_number_definitions(bake, TN_BEING_SPACE, &bake->beings_by_id) ||
        !tn_lengthen(bake, &bake->catalog.beings, bake->beings_by_id.count))
        return;
    uint32_t earlier_names = tn_new_space(bake);
    tn_indexes changed = {0};
    for (uint32_t id = 1; id < bake->beings_by_id.count; id++) {
        const tn_being_plan *being = &bake->beings.items[bake->beings_by_id.items[id]];
        const tn_definition *definition = &being->definition;
        if (being->is_changed_builtin) (void)tn_keep(bake, &changed, id);
        const tn_entry *renamer = tn_latest_with(bake, &definition->entry, "$was");
        bake->catalog.beings.items[id] = (tn_being_record){
            .name = tn_publish_text(bake, definition->name->text),
            .was = tn_publish_earlier_names(bake, renamer ? tn_node_find(renamer->body, "$was") : NULL, earlier_names),
            .package = definition->entry.package,
        };
    }
    bake->catalog.game.changed_builtins = tn_publish_ids(bake, &changed);
    tn_array_free(bake->allocator, &changed);
}

void tn_find_prototypes(tn_baking *bake) {
    uint32_t defined = bake->beings.count;
    for (uint32_t i = 0; i < defined && !tn_stopped(bake); i++) find_prototypes(bake, &bake->beings.items[i]);
    if (tn_stopped(bake) || !tn_order_graph(bake, &bake->prototypes, "these prototypes form a cycle")) return;
    for (uint32_t i = 0; i < defined && !tn_stopped(bake); i++) descend(bake, bake->prototypes.order.items[i]);
    if (!tn_stopped(bake)) number_beings(bake);
}
