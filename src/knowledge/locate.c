// Finding a field by its name and its shape's.
#include "knowledge.h"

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

static tn_status report_unknown_field(const tn_knowledge *knowledge, tn_shape shape, const char *name,
                                      const tn_log *log) {
    const tn_catalog *catalog = &knowledge->catalog;
    tn_range fields = tn_shape_record_of(knowledge, shape)->fields;
    tn_suggestion suggestion = {.typed = name};
    for (uint32_t i = 0; i < fields.count; i++) {
        tn_consider(&suggestion, tn_catalog_text(catalog, catalog->fields.items[fields.first + i].name));
    }
    return tn_fail(log, TN_UNKNOWN_FIELD, "%s has no field '%s'%s", tn_shape_name(knowledge, shape), name,
                   tn_suggestion_text(&suggestion));
}

tn_status tn_locate_field(const tn_knowledge *knowledge, const char *path, tn_log log, tn_field_place *place) {
    const char *dot = path ? strchr(path, '.') : NULL;
    if (!dot) return tn_fail(&log, TN_BAD_NAME, "'%s' names no field; write it as Aspect.field", path ? path : "");
    size_t length = (size_t)(dot - path);
    tn_shape shape = {tn_map_get(&knowledge->names[TN_SHAPE_NAMES], tn_hash_bytes(path, length))};
    if (!shape.id) return report_unknown_shape(knowledge, path, (int)length, &log);
    const tn_field_record *field = tn_find_field(knowledge, shape, dot + 1);
    if (!field) return report_unknown_field(knowledge, shape, dot + 1, &log);
    *place = (tn_field_place){shape, (tn_shape_kind)tn_shape_record_of(knowledge, shape)->kind,
                              (tn_field_type)field->type, field->offset, field->size};
    return TN_OK;
}
