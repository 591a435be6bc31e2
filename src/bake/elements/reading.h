// What the readers of Tiled's two formats share.
#ifndef TN_BAKE_ELEMENTS_READING_H
#define TN_BAKE_ELEMENTS_READING_H

#include "element.h"

typedef struct tn_element_reader {
    tn_builder *builder;
    tn_arena *arena;
    const tn_source *source;
} tn_element_reader;

// These fail the builder when memory runs out. Names and values are not copied.
void *tn_element_memory(const tn_element_reader *reader, size_t size);
tn_element *tn_add_element(const tn_element_reader *reader, tn_element *parent, const char *name, tn_node at);
void tn_add_attribute(const tn_element_reader *reader, tn_element *element, const char *name, const char *value,
                      tn_node at);

// Each adds the file's root to `top`.
void tn_read_xml_elements(const tn_element_reader *base, tn_element *top);
void tn_read_json_elements(const tn_element_reader *reader, tn_element *top);

#endif
