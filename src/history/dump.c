// Every entity as JSON.
#include "history.h"

typedef struct dumping {
    tn_json_writer writer;
    const tn_knowledge *knowledge;
    bool is_first;
} dumping;

static void put_handle(const tn_json_writer *writer, tn_entity entity) {
    tn_put_format(writer->out, "%llu", (unsigned long long)entity.bits);
}

static void put_name(tn_buffer *out, const char *key, const char *name) {
    tn_put_format(out, ", \"%s\": ", key);
    if (name && *name) {
        tn_put_json_string(out, name);
    } else {
        tn_put(out, "null");
    }
}

static void put_component(void *user, tn_shape shape, void *value) {
    dumping *dump = user;
    if (!dump->is_first) tn_put(dump->writer.out, ", ");
    dump->is_first = false;
    tn_put_json_string(dump->writer.out, tn_shape_name(dump->knowledge, shape));
    tn_put(dump->writer.out, ": ");
    tn_put_json_shape(&dump->writer, shape, value);
}

static void put_entity(dumping *dump, const tn_realm *realm, tn_entity entity) {
    const tn_catalog *catalog = &dump->knowledge->catalog;
    const tn_step *step = &realm->reader.step;
    tn_buffer *out = dump->writer.out;
    tn_put(out, "{\"id\": ");
    put_handle(&dump->writer, entity);
    put_name(out, "name", tn_entity_name(step, entity));
    put_name(out, "being", tn_catalog_text(catalog, catalog->beings.items[tn_being_of(step, entity).id].name));
    if (tn_parent_of(step, entity).bits) {
        tn_put(out, ", \"parent\": ");
        put_handle(&dump->writer, tn_parent_of(step, entity));
    }
    tn_put(out, ", \"components\": {");
    dump->is_first = true;
    tn_visit_components(&realm->world, tn_slot_of(entity), put_component, dump);
    tn_put(out, "}}");
}

static void open_world(tn_buffer *out, const tn_realm *realm, const char *bracket) {
    tn_put(out, realm->index ? ",\n  " : "\n  ");
    tn_put_json_string(out, realm->desc->name);
    tn_put_format(out, ": %s", bracket);
}

tn_status tn_dump(const tn_runtime *runtime, tn_output output) {
    if (!runtime || !output.write) return TN_BAD_ARGUMENT;
    tn_buffer out = {.allocator = runtime->allocator, .output = output};
    dumping dump = {{&out, &runtime->pool.dictionary, put_handle, NULL}, runtime->knowledge, true};
    tn_roll roll = {0};
    tn_put_format(&out, "{\"tick\": %lld, \"worlds\": {", (long long)runtime->realms[0].tick);
    TN_EACH_STATE_REALM(realm, runtime) {
        roll.entities.count = 0;
        if (!tn_enrol(&realm->world, &(tn_selection){0}, &roll) || !tn_sort_by_spawn_order(&realm->world, &roll))
            out.status = TN_OUT_OF_MEMORY;
        open_world(&out, realm, "[");
        for (uint32_t i = 0; i < roll.entities.count && !out.status; i++) {
            tn_put(&out, i ? ",\n    " : "\n    ");
            put_entity(&dump, realm, roll.entities.items[i]);
        }
        tn_put(&out, "\n  ]");
    }
    tn_put(&out, "\n}, \"resources\": {");
    TN_EACH_STATE_REALM(realm, runtime) {
        open_world(&out, realm, "{");
        dump.is_first = true;
        for (tn_shape shape = {1}; shape.id < runtime->shape_count; shape.id++) {
            if (tn_is_resource(runtime, shape)) put_component(&dump, shape, tn_resource_in(realm, shape));
        }
        tn_put(&out, "}");
    }
    tn_put(&out, "\n}}\n");
    tn_roll_free(runtime->allocator, &roll);
    return tn_buffer_finish(&out);
}
