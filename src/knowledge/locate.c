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

tn_status tn_locate_field(const tn_knowledge *knowledge, const char *path, tn_log log, tn_field_place *place) {
    const char *dot = path ? strchr(path, '.') : NULL;
    if (!dot) return tn_fail(&log, TN_BAD_NAME, "'%s' names no field; write it as Aspect.field", path ? path : "");
    size_t length = (size_t)(dot - path);
    tn_shape shape = {tn_map_get(&knowledge->names[TN_SHAPE_NAMES], tn_hash_bytes(path, length))};
    if (!shape.id) return report_unknown_shape(knowledge, path, (int)length, &log);
    const tn_field_record *field = tn_find_field(knowledge, shape, dot + 1);
    if (!field) {
        tn_objection objection;
        tn_status status = tn_object_to_field(&knowledge->catalog, shape, dot + 1, &objection);
        return tn_fail(&log, status, "%s", objection.message);
    }
    *place = (tn_field_place){shape, (tn_shape_kind)tn_shape_record_of(knowledge, shape)->kind,
                              (tn_field_type)field->type, field->offset, field->size};
    return TN_OK;
}
