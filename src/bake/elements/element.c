// Making elements, and looking at them.
#include "base/number.h"
#include "reading.h"

#include <math.h>

void *tn_element_memory(const tn_element_reader *reader, size_t size) {
    void *block = tn_arena_allocate(reader->arena, tn_align_up(size, sizeof(void *)));
    if (!block) tn_builder_exhausted(reader->builder);
    return block;
}

tn_element *tn_add_element(const tn_element_reader *reader, tn_element *parent, const char *name, tn_node at) {
    tn_element *element = tn_element_memory(reader, sizeof *element);
    if (!element) return NULL;
    *element = (tn_element){.parent = parent, .name = name, .at = {.place = at.place, .width = at.width}};
    *(parent->last_child ? &parent->last_child->next : &parent->first_child) = element;
    return parent->last_child = element;
}

void tn_add_attribute(const tn_element_reader *reader, tn_element *element, const char *name, const char *value,
                      tn_node at) {
    tn_attribute *attribute = tn_element_memory(reader, sizeof *attribute);
    if (!attribute) return;
    *attribute = (tn_attribute){element->attributes, name, value, {.place = at.place, .width = at.width}};
    element->attributes = attribute;
}

tn_element *tn_read_elements(tn_builder *builder, tn_arena *arena, const tn_source *source) {
    tn_element top = {.name = ""};
    bool is_xml = source->text[strspn(source->text, " \t\n")] == '<';
    (is_xml ? tn_read_xml_elements : tn_read_json_elements)(&(tn_element_reader){builder, arena, source}, &top);
    if (!top.first_child)
        tn_abandon(builder, tn_span(source, 0, 1), TN_BAD_MAP, "this file is empty; save it again from Tiled");
    if (builder->failed || !top.first_child) return NULL;
    top.first_child->parent = NULL;
    return top.first_child;
}

// ---- Looking at them ----

const tn_attribute *tn_attribute_of(const tn_element *element, const char *name) {
    for (; element; element = element->base) {
        for (const tn_attribute *attribute = element->attributes; attribute; attribute = attribute->next) {
            if (strcmp(attribute->name, name) == 0) return attribute;
        }
    }
    return NULL;
}

const char *tn_attribute_text(const tn_element *element, const char *name) {
    const tn_attribute *attribute = tn_attribute_of(element, name);
    return attribute ? attribute->value : "";
}

const char *tn_path_of_element(const tn_element *element) {
    while (element->parent) element = element->parent;
    return element->path ? element->path : "";
}

const tn_element *tn_child_named(const tn_element *element, const char *name) {
    for (; element; element = element->base) {
        for (const tn_element *child = element->first_child; child; child = child->next) {
            if (tn_is_named(child, name)) return child;
        }
    }
    return NULL;
}

double tn_attribute_number(tn_builder *builder, const tn_element *element, const char *name, double otherwise) {
    const double most = 1e9;
    const tn_attribute *attribute = tn_attribute_of(element, name);
    double number = otherwise;
    if (!attribute ||
        (tn_parse_double(attribute->value, strlen(attribute->value), &number) == TN_PARSED && fabs(number) <= most))
        return number;
    tn_abandon(builder, attribute->at, TN_BAD_MAP, "%s takes a number within %.0f of zero, not '%.40s'", name, most,
               attribute->value);
    return otherwise;
}

int64_t tn_attribute_integer(tn_builder *builder, const tn_element *element, const char *name, int64_t least,
                             int64_t most) {
    const tn_attribute *attribute = tn_attribute_of(element, name);
    int64_t integer = 0;
    bool parsed = !attribute || tn_parse_integer(attribute->value, strlen(attribute->value), &integer) == TN_PARSED;
    if (parsed && integer >= least && integer <= most) return integer;
    tn_abandon(builder, attribute ? attribute->at : element->at, TN_BAD_MAP,
               "this %s needs a %s that is a whole number from %lld to %lld", element->name, name, (long long)least,
               (long long)most);
    return least > 0 ? least : 0;
}
