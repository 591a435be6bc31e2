// Finding things by the names that they had.
#include "earlier_names.h"

#include "value.h"

#include <string.h>

static bool is_same(const char *text, const char *name, size_t length) {
    return strlen(text) == length && memcmp(text, name, length) == 0;
}

bool tn_was_called(const tn_catalog *catalog, tn_range was, const char *name, size_t length) {
    for (uint32_t i = 0; i < was.count; i++) {
        if (is_same(tn_earlier_name(catalog, was, i), name, length)) return true;
    }
    return false;
}

tn_being tn_being_once_called(const tn_knowledge *knowledge, const char *name) {
    const tn_catalog *catalog = &knowledge->catalog;
    tn_being being = tn_find_being(knowledge, name);
    for (uint32_t id = 1; !being.id && id < catalog->beings.count; id++) {
        if (tn_was_called(catalog, catalog->beings.items[id].was, name, strlen(name))) being.id = id;
    }
    return being;
}

static const tn_field_record *find_field(const tn_catalog *catalog, tn_shape shape, const char *name, size_t length) {
    tn_range fields = catalog->shapes.items[shape.id].fields;
    const tn_field_record *renamed = NULL;
    for (uint32_t i = 0; i < fields.count; i++) {
        const tn_field_record *field = &catalog->fields.items[fields.first + i];
        if (is_same(tn_catalog_text(catalog, field->name), name, length)) return field;
        if (tn_was_called(catalog, field->was, name, length)) renamed = field;
    }
    return renamed;
}

const tn_field_record *tn_field_once_called(const tn_knowledge *knowledge, tn_shape shape, const char *name) {
    return find_field(&knowledge->catalog, shape, name, strlen(name));
}

tn_shape tn_shape_once_called(const tn_knowledge *knowledge, const char *name) {
    const tn_catalog *catalog = &knowledge->catalog;
    tn_shape shape = tn_find_shape(knowledge, name);
    if (shape.id) return shape;
    size_t length = strcspn(name, ".");
    for (uint32_t id = 1; id < catalog->shapes.count; id++) {
        const tn_shape_record *record = &catalog->shapes.items[id];
        if (is_same(tn_catalog_text(catalog, record->name), name, length) ||
            (!shape.id && tn_was_called(catalog, record->was, name, length)))
            shape.id = id;
    }
    // An item is named "Shape.field", after the field that holds it.
    for (name += length; shape.id && *name; name += length) {
        length = strcspn(++name, ".");
        const tn_field_record *field = find_field(catalog, shape, name, length);
        shape = field ? tn_innermost_item(catalog, field)->record : (tn_shape){0};
    }
    return shape;
}

uint32_t tn_package_once_called(const tn_catalog *catalog, const char *name, size_t length) {
    uint32_t renamed = TN_NO_PACKAGE;
    for (uint32_t i = 0; i < catalog->packages.count; i++) {
        if (is_same(tn_catalog_text(catalog, catalog->packages.items[i].name), name, length)) return i;
        if (tn_was_called(catalog, catalog->packages.items[i].was, name, length)) renamed = i;
    }
    return renamed;
}
