// The text files that the bake emits. Each is put into `out`, whose own status tells whether memory ran out.
#ifndef TN_EMIT_DOCUMENTS_H
#define TN_EMIT_DOCUMENTS_H

#include "base/buffer.h"
#include "knowledge/knowledge.h"

#include <string.h>

// Reports a bad prefix and each clash of names. Running out of memory is returned, but not reported.
tn_status tn_put_header(tn_buffer *out, const tn_knowledge *knowledge, const char *prefix, const tn_log *log);

void tn_put_schema(tn_buffer *out, const tn_knowledge *knowledge);
void tn_put_tiled_types(tn_buffer *out, const tn_knowledge *knowledge);
void tn_put_annotations(tn_buffer *out, const tn_knowledge *knowledge);

// One of the files in editor/, which are compiled in.
const char *tn_editor_text(const char *name);

// Whether users can give it to a verb. A record is only part of a shape, and what the bake makes for itself comes and
// goes as states and Lua functions are edited.
static inline bool tn_is_users_shape(const tn_shape_record *shape) {
    return shape->kind != TN_ITEM && !(shape->flags & TN_SHAPE_HELD);
}

// Whether it was declared under `records`. Any other record is called after the field that holds it.
static inline bool tn_is_named_record(const tn_catalog *catalog, const tn_shape_record *shape) {
    return shape->kind == TN_ITEM && !strchr(tn_catalog_text(catalog, shape->name), '.');
}

static inline bool tn_is_users_being(const tn_catalog *catalog, uint32_t id) {
    return tn_catalog_text(catalog, catalog->beings.items[id].name)[0] != '$';
}

#endif
