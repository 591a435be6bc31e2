// The order in which packages load, and what each may use.
#include "bake/common/names.h"
#include "manifest.h"
#include "stages.h"

#include <string.h>

typedef struct ordering {
    tn_baking *bake;
    tn_graph graph;   // from each package to those that load before it
    bool *is_base;    // the game, and what it reaches
    uint32_t *places; // in load order, + 1
    tn_indexes order;
} ordering;

static void refuse_missing(tn_baking *bake, const tn_node *manifest, const tn_node *name) {
    tn_suggestion suggestion = {.typed = tn_node_text(name)};
    for (uint32_t i = 1; i < bake->packages.count; i++) {
        const tn_package *other = &bake->packages.items[i];
        if (*other->name && other->manifest != manifest) tn_consider(&suggestion, other->name);
    }
    for (int i = 0; i < bake->desc->builtin_count; i++) tn_consider(&suggestion, bake->desc->builtins[i].name);
    tn_refuse(bake, name, TN_MISSING_PACKAGE, "the required package %s is not here%s", tn_node_phrase(name).text,
              suggestion.nearest ? tn_suggestion_text(&suggestion) : "; give its folder too");
}

static void add_dependencies(ordering *plan, const tn_node *manifest, bool required) {
    tn_baking *bake = plan->bake;
    const char *key = required ? "requires" : "after";
    tn_nodes items = tn_read_scalars(bake, tn_node_find(manifest, key), key);
    for (uint32_t i = 0; i < items.count && !tn_stopped(bake); i++) {
        tn_dependency dependency = tn_read_dependency(bake, &items.items[i]);
        if (!dependency.name) return;
        uint32_t found = tn_look_up(bake, TN_PACKAGE_SPACE, dependency.name->spelling);
        if (found) {
            const tn_package *package = &bake->packages.items[found - 1];
            tn_check_spelling(bake, dependency.name, package->name);
            tn_check_version(bake, dependency, package);
            tn_add_edge(bake, &plan->graph, (tn_edge){found - 1, package->name, dependency.name});
        } else if (required) {
            refuse_missing(bake, manifest, dependency.name);
            tn_add_edge(bake, &plan->graph, (tn_edge){.to = TN_CUT});
        }
    }
}

static void add_stage(ordering *plan, uint32_t index) {
    static const tn_node nowhere = {0};
    tn_baking *bake = plan->bake;
    uint32_t found = tn_look_up_text(bake, TN_PACKAGE_SPACE, tn_piece_of("stage"));
    if (found && found - 1 != index) tn_add_edge(bake, &plan->graph, (tn_edge){found - 1, "stage", &nowhere});
}

// Returns false when a package is missing or in a loop: every name that it defines would be reported next.
static bool build_graph(ordering *plan) {
    tn_baking *bake = plan->bake;
    for (uint32_t i = 0; i < bake->packages.count; i++) {
        if (!tn_add_vertex(bake, &plan->graph)) return false;
        add_dependencies(plan, bake->packages.items[i].manifest, true);
        add_dependencies(plan, bake->packages.items[i].manifest, false);
        if (bake->packages.items[i].map) add_stage(plan, i);
    }
    bool whole = tn_order_graph(bake, &plan->graph, "these packages each load after the next");
    for (uint32_t i = 0; i < plan->graph.edges.count; i++) whole &= plan->graph.edges.items[i].to != TN_CUT;
    return whole;
}

static void mark_base(ordering *plan) {
    plan->is_base[0] = true;
    plan->is_base[plan->bake->game] = plan->bake->packages.items[plan->bake->game].kind == TN_FOLDER_PACKAGE;
    for (uint32_t i = plan->graph.order.count; i-- > 0;) {
        uint32_t package = plan->graph.order.items[i];
        for (uint32_t edge = 0; plan->is_base[package] && edge < plan->graph.vertices.items[package].count; edge++) {
            plan->is_base[tn_edge_of(&plan->graph, package, edge)->to] = true;
        }
    }
}

// The game's own packages load first, then mods, then files given alone. In each part, built-in packages go first, so
// that needing one does not hold a mod back.
static int rank_of(const ordering *plan, uint32_t package) {
    static const int ranks[] = {
        [TN_BUILTIN_PACKAGE] = 0, [TN_FOLDER_PACKAGE] = 1, [TN_LOOSE_PACKAGE] = 2, [TN_SET_PACKAGE] = 3};
    return ranks[plan->bake->packages.items[package].kind] + (plan->is_base[package] ? 0 : 2);
}

static bool is_ready(const ordering *plan, uint32_t package) {
    for (uint32_t i = 0; i < plan->graph.vertices.items[package].count; i++) {
        if (!plan->places[tn_edge_of(&plan->graph, package, i)->to]) return false;
    }
    return true;
}

static bool place_next(ordering *plan) {
    uint32_t best = TN_CUT;
    for (uint32_t i = 0; i < plan->bake->packages.count; i++) {
        if (plan->places[i] || (best != TN_CUT && rank_of(plan, i) >= rank_of(plan, best))) continue;
        if (is_ready(plan, i)) best = i;
    }
    if (best == TN_CUT || !tn_keep(plan->bake, &plan->order, best)) return false;
    plan->places[best] = plan->order.count;
    return true;
}

static void reach_through(const ordering *plan, tn_package *package, uint32_t other) {
    const uint8_t *reach = plan->bake->packages.items[other].reach;
    for (uint32_t i = 0; i <= plan->bake->packages.count / 8; i++) package->reach[i] |= reach[i];
}

static bool work_out_reach(ordering *plan, uint32_t place) {
    tn_baking *bake = plan->bake;
    uint32_t index = plan->order.items[place];
    tn_package *package = &bake->packages.items[index];
    package->reach = tn_scratch(bake, bake->packages.count / 8 + 1);
    if (!package->reach) return false;
    package->reach[0] = 1;
    package->reach[place / 8] |= (uint8_t)(1U << place % 8);
    for (uint32_t i = 0; i < plan->graph.vertices.items[index].count; i++) {
        reach_through(plan, package, tn_edge_of(&plan->graph, index, i)->to);
    }
    if (package->kind == TN_FOLDER_PACKAGE && !plan->is_base[index]) reach_through(plan, package, bake->game);
    for (uint32_t i = 0; package->kind >= TN_LOOSE_PACKAGE && i < place; i++)
        reach_through(plan, package, plan->order.items[i]);
    return true;
}

static void arrange(ordering *plan) {
    tn_baking *bake = plan->bake;
    uint32_t count = bake->packages.count;
    plan->is_base = tn_scratch(bake, count * sizeof *plan->is_base);
    plan->places = tn_scratch(bake, count * sizeof *plan->places);
    tn_package *ordered = tn_scratch(bake, count * sizeof *ordered);
    if (!plan->is_base || !plan->places || !ordered) return;
    mark_base(plan);
    for (uint32_t place = 0; place < count; place++) {
        if (!place_next(plan) || !work_out_reach(plan, place)) return;
        ordered[place] = bake->packages.items[plan->order.items[place]];
    }
    memcpy(bake->packages.items, ordered, count * sizeof *ordered);
    bake->game = plan->places[bake->game] - 1;
}

void tn_order_packages(tn_baking *bake) {
    ordering plan = {.bake = bake};
    if (build_graph(&plan)) {
        arrange(&plan);
    } else {
        bake->halted = true;
    }
    tn_graph_free(bake, &plan.graph);
    tn_array_free(bake->allocator, &plan.order);
}
