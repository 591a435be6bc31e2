// What the two halves of the header's writer share.
#ifndef TN_EMIT_HEADER_H
#define TN_EMIT_HEADER_H

#include "c_names.h"

#include "knowledge/knowledge.h"

typedef struct tn_header_writer {
    tn_buffer *out;
    const tn_catalog *catalog;
    const char *prefix;
    tn_c_names names;
    const char **shape_names, **concept_names; // in C, by id
    bool *is_declared;                         // by shape: a named record comes before the first struct that holds it
} tn_header_writer;

// Puts the struct of a shape that is no item, with its words, its items' types and its description.
void tn_put_shape(tn_header_writer *writer, tn_shape shape);

#endif
