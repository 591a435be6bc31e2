// Ordering a graph, depth first. The path is kept in an array, because content decides how long it gets.
#include "baking.h"

enum { MOST_NAMES_SHOWN = 24 };

typedef enum mark { UNSEEN, ON_PATH, DONE } mark;

typedef struct stop {
    uint32_t vertex, next_edge;
} stop;

typedef struct walk {
    tn_baking *bake;
    tn_graph *graph;
    const char *what;
    TN_ARRAY(stop) path;
    tn_bytes marks;
} walk;

bool tn_add_vertex(tn_baking *bake, tn_graph *graph) {
    return tn_keep(bake, &graph->vertices, (tn_range){graph->edges.count, 0});
}

bool tn_add_edge(tn_baking *bake, tn_graph *graph, tn_edge edge) {
    if (!tn_keep(bake, &graph->edges, edge)) return false;
    graph->vertices.items[graph->vertices.count - 1].count++;
    return true;
}

static const tn_edge *edge_taken(const walk *walker, uint32_t step) {
    stop from = walker->path.items[step];
    return tn_edge_of(walker->graph, from.vertex, from.next_edge - 1);
}

static void report_loop(const walk *walker, uint32_t start_vertex) {
    uint32_t first = walker->path.count - 1;
    while (walker->path.items[first].vertex != start_vertex) first--;
    uint32_t length = walker->path.count - first;
    uint32_t latest = 0;
    for (uint32_t i = 1; i < length; i++) {
        if (edge_taken(walker, first + i)->node->place > edge_taken(walker, first + latest)->node->place) latest = i;
    }

    // The loop is told from where the diagnostic points.
    tn_buffer names = {.allocator = walker->bake->allocator};
    for (uint32_t i = 0; i <= length; i++) {
        if (i == MOST_NAMES_SHOWN && i < length) tn_put(&names, " -> ...");
        if (i >= MOST_NAMES_SHOWN && i < length) continue;
        const char *name = edge_taken(walker, first + (latest + length - 1 + i) % length)->name;
        tn_put_format(&names, "%s%s", i ? " -> " : "", name);
    }
    tn_refuse(walker->bake, edge_taken(walker, first + latest)->node, TN_CYCLE, "%s: %s", walker->what,
              tn_buffer_text(&names));
    if (tn_buffer_finish(&names)) tn_exhausted(walker->bake);
}

static void enter(walk *walker, uint32_t vertex) {
    if (tn_keep(walker->bake, &walker->path, (stop){vertex, 0})) walker->marks.items[vertex] = ON_PATH;
}

static void advance(walk *walker) {
    tn_graph *graph = walker->graph;
    stop *here = &walker->path.items[walker->path.count - 1];
    tn_range edges = graph->vertices.items[here->vertex];
    if (here->next_edge == edges.count) {
        walker->marks.items[here->vertex] = DONE;
        walker->path.count--;
        (void)tn_keep(walker->bake, &graph->order, here->vertex);
        return;
    }
    tn_edge *edge = &graph->edges.items[edges.first + here->next_edge++];
    if (edge->to == TN_CUT) return;
    if (walker->marks.items[edge->to] == UNSEEN) {
        enter(walker, edge->to);
    } else if (walker->marks.items[edge->to] == ON_PATH) {
        report_loop(walker, edge->to);
        edge->to = TN_CUT;
    }
}

bool tn_order_graph(tn_baking *bake, tn_graph *graph, const char *what) {
    walk walker = {.bake = bake, .graph = graph, .what = what};
    if (!tn_lengthen(bake, &walker.marks, graph->vertices.count)) return false;
    for (uint32_t vertex = 0; vertex < walker.marks.count && !tn_stopped(bake); vertex++) {
        if (walker.marks.items[vertex] == UNSEEN) enter(&walker, vertex);
        while (walker.path.count && !tn_stopped(bake)) advance(&walker);
    }
    tn_array_free(bake->allocator, &walker.path);
    tn_array_free(bake->allocator, &walker.marks);
    return !tn_stopped(bake);
}

void tn_graph_free(tn_baking *bake, tn_graph *graph) {
    tn_array_free(bake->allocator, &graph->vertices);
    tn_array_free(bake->allocator, &graph->edges);
    tn_array_free(bake->allocator, &graph->order);
}
