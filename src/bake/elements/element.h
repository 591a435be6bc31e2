// One tree for both of Tiled's formats. It has the names of the XML, and the flatter shape of the JSON: a layer holds
// its own data, anything holds its own properties, and an image is some attributes.
#ifndef TN_BAKE_ELEMENTS_ELEMENT_H
#define TN_BAKE_ELEMENTS_ELEMENT_H

#include "bake/read/formats.h"

// The attribute that stands in for "type" on a property for which JSON gives none.
#define TN_GUESSED_TYPE "guessed type"

typedef struct tn_attribute {
    struct tn_attribute *next;
    const char *name, *value;
    tn_node at;
} tn_attribute;

typedef struct tn_element {
    struct tn_element *next, *first_child, *last_child;
    const struct tn_element *parent; // NULL for the root
    const struct tn_element *base;   // its template, which has what it lacks
    const char *name;
    tn_attribute *attributes; // what lies between an element's tags is the attribute "data", "value" or "text"
    tn_node at;
    const char *path; // of a root's file, from the map's folder; NULL for the map
} tn_element;

// Reads XML or JSON, whichever the text is. The elements lie in `arena`. NULL after failing the builder.
tn_element *tn_read_elements(tn_builder *builder, tn_arena *arena, const tn_source *source);

// These take NULL for an element that is not there.
const tn_attribute *tn_attribute_of(const tn_element *element, const char *name);
// "" when it has none.
const char *tn_attribute_text(const tn_element *element, const char *name);
const tn_element *tn_child_named(const tn_element *element, const char *name);

// These fail the builder for an attribute that is unsound. A missing one is `otherwise`, or the integer 0.
double tn_attribute_number(tn_builder *builder, const tn_element *element, const char *name, double otherwise);
int64_t tn_attribute_integer(tn_builder *builder, const tn_element *element, const char *name, int64_t least,
                             int64_t most);

static inline bool tn_is_named(const tn_element *element, const char *name) {
    return strcmp(element->name, name) == 0;
}

// That of its root, or "".
const char *tn_path_of_element(const tn_element *element);

// Warns of each attribute and element that Tiled does not write.
void tn_warn_of_unknown(tn_builder *builder, const tn_element *root);
// Whether the first bytes of a JSON file may be those of a map, a tileset or a template.
bool tn_starts_as_tiled_json(const char *bytes, size_t size);

#endif
