// Every entity as JSON.
#include "history.h"

#include "base/json.h"
#include "world/dormancy.h"

typedef struct dumping {
    tn_value_printer printer;
    const tn_knowledge *knowledge;
    tn_json json;
} dumping;

static void put_handle(const tn_value_printer *printer, tn_entity entity) {
    tn_put_format(printer->out, "%llu", (unsigned long long)entity.bits);
}

static const char *unless_empty(const char *name) {
    return name && *name ? name : NULL;
}

static void put_component(void *user, tn_shape shape, void *value) {
    dumping *dump = user;
    tn_json_value(&dump->json, tn_shape_name(dump->knowledge, shape));
    tn_put_json_shape(&dump->printer, shape, value);
}

static void put_entity(dumping *dump, const tn_runner *runner, tn_entity entity) {
    const tn_catalog *catalog = &dump->knowledge->catalog;
    const tn_step *step = &runner->reader.step;
    tn_json *json = &dump->json;
    tn_json_begin_object(json, NULL);
    tn_json_value(json, "id");
    put_handle(&dump->printer, entity);
    tn_json_string(json, "name", unless_empty(tn_entity_name(step, entity)));
    tn_json_string(json, "being",
                   unless_empty(tn_catalog_text(catalog, catalog->beings.items[tn_being_of(step, entity).id].name)));
    if (tn_parent_of(step, entity).bits) {
        tn_json_value(json, "parent");
        put_handle(&dump->printer, tn_parent_of(step, entity));
    }
    if (!tn_enabled(step, entity)) tn_json_bool(json, "enabled", false);
    tn_json_begin_object(json, "components");
    tn_visit_components(&runner->world, tn_slot_of(entity), put_component, dump);
    tn_json_end_object(json);
    tn_json_end_object(json);
}

// Those that wait in a remembered scene, or for none all the others.
static void put_entities(dumping *dump, const tn_runner *runner, tn_scene away) {
    const tn_world *world = &runner->world;
    tn_json *json = &dump->json;
    tn_entity_list list = {0};
    if (!tn_list_matches(world, &(tn_selection){0}, &list) || !tn_list_members(world, &world->dormant, &list) ||
        !tn_sort_by_spawn_order(world, &list))
        json->out->status = TN_OUT_OF_MEMORY;
    tn_json_break(json, 2);
    tn_json_begin_array(json, away.id ? tn_scene_name(dump->knowledge, away) : runner->desc->name);
    for (uint32_t i = 0; i < list.entities.count && !json->out->status; i++) {
        if (tn_away_at(world, tn_slot_of(list.entities.items[i])).id != away.id) continue;
        tn_json_break(json, 4);
        put_entity(dump, runner, list.entities.items[i]);
    }
    tn_json_break(json, 2);
    tn_json_end_array(json);
    tn_entity_list_free(world->allocator, &list);
}

static void put_worlds(dumping *dump, const tn_runtime *runtime) {
    tn_json_begin_object(&dump->json, "worlds");
    TN_EACH_STATE_RUNNER(runner, runtime) put_entities(dump, runner, (tn_scene){0});
    tn_json_break(&dump->json, 0);
    tn_json_end_object(&dump->json);
}

static void put_remembered(dumping *dump, const tn_runtime *runtime) {
    bool has_any = false;
    for (tn_scene scene = {1}; scene.id < dump->knowledge->catalog.scenes.count; scene.id++) {
        if (!tn_is_scene_away(runtime, scene)) continue;
        if (!has_any) tn_json_begin_object(&dump->json, "remembered");
        has_any = true;
        put_entities(dump, runtime->runners, scene);
    }
    if (!has_any) return;
    tn_json_break(&dump->json, 0);
    tn_json_end_object(&dump->json);
}

static void put_resources(dumping *dump, const tn_runtime *runtime) {
    tn_json *json = &dump->json;
    tn_json_begin_object(json, "resources");
    TN_EACH_STATE_RUNNER(runner, runtime) {
        tn_json_break(json, 2);
        tn_json_begin_object(json, runner->desc->name);
        for (tn_shape shape = {1}; shape.id < runtime->shape_count; shape.id++) {
            if (tn_is_resource(runtime, shape)) put_component(dump, shape, tn_resource_in(runner, shape));
        }
        tn_json_end_object(json);
    }
    tn_json_break(json, 0);
    tn_json_end_object(json);
}

tn_status tn_dump(const tn_runtime *runtime, tn_output output) {
    if (!runtime || !output.write) return TN_BAD_ARGUMENT;
    tn_buffer out = {.allocator = runtime->allocator, .output = output};
    dumping dump = {{&out, &runtime->pool.dictionary, put_handle, NULL, false}, runtime->knowledge, {.out = &out}};
    tn_json_begin_object(&dump.json, NULL);
    tn_json_integer(&dump.json, "tick", runtime->runners[0].tick);
    put_worlds(&dump, runtime);
    put_remembered(&dump, runtime);
    put_resources(&dump, runtime);
    tn_json_end_object(&dump.json);
    tn_put(&out, "\n");
    return tn_buffer_finish(&out);
}
