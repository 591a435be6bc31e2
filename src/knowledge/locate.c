// Finding a field by its name and its shape's.
#include "value_parse.h"

#include "base/hash.h"
#include "base/report.h"

#include <string.h>

static tn_status report_unknown_shape(const tn_knowledge *knowledge, const char *path, int length, const tn_log *log) {
    char name[128];
    (void)snprintf(name, sizeof name, "%.*s", length, path);
    tn_suggestion suggestion = {.typed = name};
    return tn_fail(log, TN_UNKNOWN_NAME, "there is no shape '%s'%s", name,
                   tn_suggest_name(knowledge, TN_SHAPE_NAMES, &suggestion));
}

// The record or map that a path such as "at.x" starts with, or NULL.
static const tn_field_record *field_before_dot(const tn_catalog *catalog, tn_shape shape, const char *path) {
    size_t length = strcspn(path, ".");
    uint32_t name = path[length] ? tn_interner_find(&catalog->texts, path, length) : TN_NOT_INTERNED;
    tn_range fields = catalog->shapes.items[shape.id].fields;
    for (uint32_t i = 0; i < fields.count; i++) {
        const tn_field_record *field = &catalog->fields.items[fields.first + i];
        if (field->name.id == name && tn_field_has(field, TN_HAS_FIELDS | TN_HAS_KEYS)) return field;
    }
    return NULL;
}

tn_status tn_locate_field(const tn_knowledge *knowledge, const char *path, tn_log log, tn_field_place *place) {
    const char *dot = path ? strchr(path, '.') : NULL;
    if (!dot) return tn_fail(&log, TN_BAD_NAME, "'%s' names no field; write it as Aspect.field", path ? path : "");
    size_t length = (size_t)(dot - path);
    tn_shape shape = {tn_map_get(&knowledge->names[TN_SHAPE_NAMES], tn_hash_bytes(path, length))};
    if (!shape.id) return report_unknown_shape(knowledge, path, (int)length, &log);
    *place = (tn_field_place){.shape = shape, .kind = (tn_shape_kind)tn_shape_record_of(knowledge, shape)->kind};
    for (const char *name = dot + 1;;) {
        const tn_field_record *field = tn_find_field(knowledge, shape, name);
        const tn_field_record *record = field ? NULL : field_before_dot(&knowledge->catalog, shape, name);
        if (field) {
            place->type = (tn_field_type)field->type;
            place->offset += field->offset;
            place->size = field->size;
            return TN_OK;
        }
        if (!record) {
            *place = (tn_field_place){0};
            tn_objection objection;
            tn_status status = tn_object_to_field(&knowledge->catalog, shape, name, &objection);
            return tn_fail(&log, status, "%s", objection.message);
        }
        if (tn_field_has(record, TN_HAS_KEYS)) {
            *place = (tn_field_place){0};
            return tn_fail(&log, TN_WRONG_TYPE,
                           "'%.200s' leads into a map, and this path can lead only through records", path);
        }
        place->offset += record->offset;
        shape = record->record;
        name = strchr(name, '.') + 1;
    }
}
