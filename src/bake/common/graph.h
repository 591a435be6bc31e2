// Things that depend on each other: packages, prototypes, children and parents. This orders them, and reports loops.
#ifndef TN_BAKE_COMMON_GRAPH_H
#define TN_BAKE_COMMON_GRAPH_H

#include "bake/read/document.h"
#include "knowledge/catalog.h"

struct tn_baking;

// An edge that leads nowhere, because its name is unknown or because it closed a loop.
#define TN_CUT UINT32_MAX

typedef struct tn_edge {
    uint32_t to;
    const char *name; // of what it leads to
    const tn_node *node;
} tn_edge;

// Its zero value is empty.
typedef struct tn_graph {
    TN_ARRAY(tn_range) vertices; // each one's edges
    TN_ARRAY(tn_edge) edges;
    tn_indexes order;
} tn_graph;

// Starts the next vertex, to which tn_add_edge then adds.
bool tn_add_vertex(struct tn_baking *bake, tn_graph *graph);
bool tn_add_edge(struct tn_baking *bake, tn_graph *graph, tn_edge edge);

// Fills `order` with every vertex, each after those that it leads to. A loop is reported as "`what`: a -> b -> a", and
// one of its edges is cut. Returns false when the bake has stopped.
bool tn_order_graph(struct tn_baking *bake, tn_graph *graph, const char *what);

void tn_graph_free(struct tn_baking *bake, tn_graph *graph);

static inline const tn_edge *tn_edge_of(const tn_graph *graph, uint32_t vertex, uint32_t index) {
    return &graph->edges.items[graph->vertices.items[vertex].first + index];
}

#endif
