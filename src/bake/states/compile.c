// Compiling the beings that are states into tables, and checking what sensors probe.
#include "bake/common/names.h"
#include "bake/merge/merge.h"
#include "bake/values/gate.h"
#include "knowledge/states.h"
#include "stages.h"

#include <string.h>

// The built-in aspects, as core.c declares them.
typedef struct state_group {
    tn_being parent, entry;
    int32_t tier;
    float min_time;
} state_group;

typedef struct desirability {
    float priority;
    tn_list weights;
} desirability;

typedef struct written_weight {
    tn_being sensor;
    float weight;
} written_weight;

typedef struct written_link {
    tn_being to;
    tn_text when;
} written_link;

enum { PARENT_FIELD, DEFAULT_FIELD };

// NULL when the being lacks it. Good until the catalog's data grows.
static const void *aspect_of(tn_baking *bake, tn_being being, const char *name) {
    const tn_shape_plan *shape = tn_builtin_shape(bake, name);
    tn_row row = bake->catalog.beings.items[being.id].row;
    const tn_part *part = shape ? tn_layout_part(&bake->catalog, row.layout, (tn_shape){shape->id}) : NULL;
    return part ? bake->catalog.data.items + row.offset + part->offset : NULL;
}

// Where a being's field was written, or else the being's name.
static const tn_node *origin_of(tn_baking *bake, tn_being being, const char *aspect, uint32_t field) {
    const tn_shape_plan *shape = tn_builtin_shape(bake, aspect);
    uint32_t index = bake->beings_by_id.items[being.id];
    tn_load_merged(bake, index);
    const tn_content_change *change = shape ? tn_latest(bake, shape->record.fields.first + field) : NULL;
    return change ? change->node : bake->beings.items[index].definition.entry.key;
}

static const char *name_of(const tn_baking *bake, tn_being being) {
    return bake->beings.items[bake->beings_by_id.items[being.id]].definition.name->text;
}

static tn_slice items_of(const tn_baking *bake, tn_list list, size_t item_size) {
    return tn_list_in(&(tn_dictionary){.catalog = &bake->catalog}, list, item_size);
}

// ---- Sensors ----

// Follows a name such as "at.x" through records, and adds it to `exact` as it was declared.
static const tn_field_plan *follow_path(tn_baking *bake, const tn_shape_plan *shape, const tn_node *path,
                                        const char **exact) {
    size_t dot = strcspn(tn_node_text(path), ".");
    const tn_node *name = tn_scalar_part(bake, path, 0, dot);
    const tn_field_plan *field = name ? tn_use_field(bake, name, shape) : NULL;
    *exact = field ? tn_scratch_text(bake, "%s.%s", *exact, field->name->text) : NULL;
    if (!*exact) return NULL;
    if (dot == path->spelling->length || field->broken) return field;
    if (!field->item_shape) {
        tn_refuse(bake, path, TN_WRONG_TYPE, "a sensor's path leads only through records, and %s is none", *exact);
        return NULL;
    }
    const tn_node *rest = tn_scalar_part(bake, path, dot + 1, path->spelling->length - dot - 1);
    return rest ? follow_path(bake, field->item_shape, rest, exact) : NULL;
}

static void check_probe(tn_baking *bake, tn_being sensor) {
    const tn_text *probe = aspect_of(bake, sensor, "Probe");
    if (!probe || !probe->id) return;
    const tn_node *node = origin_of(bake, sensor, "Probe", 0);
    const char *text = tn_node_text(node);
    size_t dot = strcspn(text, ".");
    if (!text[dot]) {
        tn_refuse(bake, node, TN_WRONG_TYPE, "Probe.field takes Aspect.field, not %s", tn_node_phrase(node).text);
        return;
    }
    const tn_node *shape_name = tn_scalar_part(bake, node, 0, dot);
    const tn_node *field_name = tn_scalar_part(bake, node, dot + 1, strlen(text) - dot - 1);
    if (!shape_name || !field_name) return;
    const tn_shape_plan *shape = tn_shape_named(bake, shape_name->spelling);
    if (!shape || shape->is_concept || shape->record.kind != TN_RESOURCE) {
        shape = tn_use_aspect(bake, shape_name, tn_source_of(&bake->document, node->place)->package, true);
    }
    const char *exact = shape ? shape->name->text : NULL;
    const tn_field_plan *field = shape ? follow_path(bake, shape, field_name, &exact) : NULL;
    if (!field || field->broken) return;
    if (!tn_can_probe(&bake->catalog, (tn_shape){shape->id}, &field->record)) {
        tn_refuse(bake, node, TN_WRONG_TYPE, "a sensor reads a number, an integer or a flag, and %s is none of those",
                  text);
    }
    tn_text published = tn_publish_text(bake, exact);
    memcpy(bake->catalog.data.items + ((const uint8_t *)probe - bake->catalog.data.items), &published,
           sizeof published);
}

// ---- The tree ----

// Orders the states by one field of their StateGroup, and reports loops. Gives whether there were none.
static bool order_states(tn_baking *bake, uint32_t field, tn_graph *graph) {
    const tn_catalog *catalog = &bake->catalog;
    uint32_t errors = bake->errors;
    for (uint32_t i = 0; i < catalog->states.count && tn_add_vertex(bake, graph); i++) {
        tn_being being = catalog->states.items[i].being;
        const state_group *group = aspect_of(bake, being, "StateGroup");
        tn_being next = field == PARENT_FIELD ? group->parent : group->entry;
        uint32_t to = next.id ? tn_find_state(catalog, next) : TN_NO_STATE;
        if (to != TN_NO_STATE)
            tn_add_edge(bake, graph, (tn_edge){to, name_of(bake, next), origin_of(bake, being, "StateGroup", field)});
    }
    const char *what =
        field == PARENT_FIELD ? "these states' parents form a cycle" : "these states' defaults form a cycle";
    return !tn_stopped(bake) && tn_order_graph(bake, graph, what) && bake->errors == errors;
}

static uint32_t next_in(const tn_graph *graph, uint32_t state) {
    return graph->vertices.items[state].count ? tn_edge_of(graph, state, 0)->to : TN_NO_STATE;
}

static void place_state(tn_baking *bake, uint32_t index, uint32_t parent) {
    tn_state_record *states = bake->catalog.states.items;
    tn_state_record *state = &states[index];
    const state_group *group = aspect_of(bake, state->being, "StateGroup");
    state->parent = parent;
    state->depth = parent == TN_NO_STATE ? 0 : states[parent].depth + 1;
    state->tier = group->tier;
    state->min_time = group->min_time;
    state->priority = ((const desirability *)aspect_of(bake, state->being, "Desirability"))->priority;
    uint32_t timed = 0;
    for (; parent != TN_NO_STATE; parent = states[parent].parent) timed += states[parent].min_time > 0;
    if (state->depth >= TN_MOST_STATE_DEPTH) {
        tn_refuse(bake, origin_of(bake, state->being, "StateGroup", PARENT_FIELD), TN_PAST_LIMIT,
                  "states nest deeper than the limit of %d", TN_MOST_STATE_DEPTH);
    } else if (timed > TN_MOST_TIMED_PARENTS) {
        tn_refuse(bake, origin_of(bake, state->being, "StateGroup", PARENT_FIELD), TN_PAST_LIMIT,
                  "more ancestors of '%s' have a min_time than the limit of %d", name_of(bake, state->being),
                  TN_MOST_TIMED_PARENTS);
    }
}

// ---- Links ----

// The slot in which this state finds a source's value. Its own sources are the last of the catalog's indexes.
static uint32_t slot_for(tn_baking *bake, uint32_t index, tn_being source, bool is_time) {
    tn_catalog *catalog = &bake->catalog;
    tn_state_record *state = &catalog->states.items[index];
    for (uint32_t slot = 0; !is_time && slot < tn_slot_count(state); slot++) {
        if (tn_source_in(catalog, index, slot).id == source.id) return slot;
    }
    if (tn_slot_count(state) == TN_MOST_SOURCES) {
        tn_refuse(bake, origin_of(bake, state->being, "StateLinks", 0), TN_PAST_LIMIT,
                  "'%s' and its ancestors read more sensors than the limit of %d", name_of(bake, state->being),
                  TN_MOST_SOURCES);
        return 0;
    }
    state->sources.count += tn_keep(bake, &catalog->indexes, source.id);
    return tn_slot_count(state) - 1;
}

static void compile_link(tn_baking *bake, uint32_t state, written_link written) {
    tn_catalog *catalog = &bake->catalog;
    tn_link_record link = {.target = tn_find_state(catalog, written.to), .gate = written.when};
    const char *text = tn_catalog_text(catalog, written.when);
    tn_gate gate;
    (void)tn_compile_gate(text, &gate); // it was checked when it was read
    link.tests = (tn_range){catalog->tests.count, gate.count};
    for (uint32_t i = 0; i < gate.count; i++) {
        const char *name = text + gate.sensors[i].first;
        uint32_t sensor = tn_look_up_text(bake, TN_BEING_SPACE, (tn_piece){name, name + gate.sensors[i].count});
        if (!sensor) return; // memory ran out
        gate.tests[i].slot = slot_for(bake, state, (tn_being){bake->beings.items[sensor - 1].definition.id}, false);
        (void)tn_keep(bake, &catalog->tests, gate.tests[i]);
    }
    tn_slice weights = items_of(bake, ((const desirability *)aspect_of(bake, written.to, "Desirability"))->weights,
                                sizeof(written_weight));
    link.weights = (tn_range){catalog->weights.count, weights.count};
    for (uint32_t i = 0; i < weights.count; i++) {
        written_weight weight = ((const written_weight *)weights.items)[i];
        tn_weight_record record = {slot_for(bake, state, weight.sensor, false), weight.weight};
        (void)tn_keep(bake, &catalog->weights, record);
    }
    (void)tn_keep(bake, &catalog->links, link);
}

static void compile_links(tn_baking *bake, uint32_t index) {
    tn_catalog *catalog = &bake->catalog;
    tn_state_record *state = &catalog->states.items[index];
    state->first_slot = state->parent == TN_NO_STATE ? 0 : tn_slot_count(&catalog->states.items[state->parent]);
    state->sources.first = catalog->indexes.count;
    if (state->min_time > 0) slot_for(bake, index, state->being, true);
    tn_slice links =
        items_of(bake, *(const tn_list *)aspect_of(bake, state->being, "StateLinks"), sizeof(written_link));
    state->links = (tn_range){catalog->links.count, links.count};
    for (uint32_t i = 0; i < links.count && !tn_stopped(bake); i++)
        compile_link(bake, index, ((const written_link *)links.items)[i]);
}

// ---- Grants ----

static void add_held_shapes(tn_baking *bake, uint32_t state, tn_map *added) {
    tn_catalog *catalog = &bake->catalog;
    const tn_being_record *being = &catalog->beings.items[catalog->states.items[state].being.id];
    tn_range parts = catalog->layouts.items[being->row.layout].parts;
    for (uint32_t i = 0; i < parts.count && !tn_stopped(bake); i++) {
        tn_shape aspect = catalog->parts.items[parts.first + i].shape;
        if (!tn_is_granted(catalog, aspect)) continue;
        tn_buffer name = {.allocator = bake->allocator};
        tn_put_held_name(&name, catalog, state, aspect);
        tn_shape_record held = catalog->shapes.items[aspect.id];
        held.name = tn_publish_text(bake, tn_buffer_text(&name));
        if (tn_buffer_finish(&name)) tn_exhausted(bake);
        held.kind = TN_COMPONENT;
        held.flags = TN_SHAPE_HELD | TN_SHAPE_SPARSE;
        held.was = (tn_range){0};
        if (tn_map_get(added, held.name.id) || !tn_remember(bake, added, held.name.id, 1)) continue;
        if (catalog->shapes.count + 1 >= TN_MOST_SHAPES)
            tn_refuse(bake, NULL, TN_PAST_LIMIT, "with what states grant, there are more shapes than the limit of %d",
                      TN_MOST_SHAPES);
        (void)tn_keep(bake, &catalog->shapes, held);
    }
}

// ---- The whole ----

static void find_states_and_sensors(tn_baking *bake) {
    for (uint32_t id = 1; id < bake->catalog.beings.count && !tn_stopped(bake); id++) {
        tn_range claims = bake->catalog.beings.items[id].claims;
        for (uint32_t i = 0; i < claims.count; i++) {
            uint32_t concept = bake->catalog.indexes.items[claims.first + i];
            if (concept == bake->sensor->id) check_probe(bake, (tn_being){id});
            if (concept == bake->state->id && aspect_of(bake, (tn_being){id}, "StateGroup")) {
                (void)tn_keep(bake, &bake->catalog.states, (tn_state_record){.being = {id}});
            }
        }
    }
}

static void compile_tree(tn_baking *bake, const tn_graph *parents, const tn_graph *defaults) {
    tn_state_record *states = bake->catalog.states.items;
    uint32_t count = bake->catalog.states.count;
    for (uint32_t i = 0; i < count && !tn_stopped(bake); i++)
        place_state(bake, parents->order.items[i], next_in(parents, parents->order.items[i]));
    for (uint32_t i = 0; i < count && !tn_stopped(bake); i++) {
        uint32_t state = defaults->order.items[i];
        uint32_t inner = next_in(defaults, state);
        states[state].entry = inner == TN_NO_STATE ? state : states[inner].entry;
        if (inner == TN_NO_STATE || tn_is_within(&bake->catalog, inner, state)) continue;
        tn_warn(bake, tn_edge_of(defaults, state, 0)->node, TN_WRONG_ROLE,
                "'%s' is the default of '%s', but does not have it as an ancestor, so its links will not count there",
                name_of(bake, states[inner].being), name_of(bake, states[state].being));
    }
    tn_map added = {0};
    for (uint32_t i = 0; i < count && !tn_stopped(bake); i++) compile_links(bake, parents->order.items[i]);
    for (uint32_t i = 0; i < count && !tn_stopped(bake); i++) add_held_shapes(bake, i, &added);
    tn_map_free(bake->allocator, &added);
}

void tn_compile_states(tn_baking *bake) {
    tn_graph parents = {0};
    tn_graph defaults = {0};
    find_states_and_sensors(bake);
    bool is_tree = order_states(bake, PARENT_FIELD, &parents);
    if (order_states(bake, DEFAULT_FIELD, &defaults) && is_tree && !bake->errors)
        compile_tree(bake, &parents, &defaults);
    tn_graph_free(bake, &parents);
    tn_graph_free(bake, &defaults);
}
