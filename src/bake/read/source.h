// What the readers share about a source file: adding one, and finding lines in it.
#ifndef TN_BAKE_READ_SOURCE_H
#define TN_BAKE_READ_SOURCE_H

#include "document.h"

// Where a byte lies. Nodes keep only an offset, and a source keeps one of these for every so many bytes.
typedef struct tn_milestone {
    uint32_t line, column; // from 1
    uint32_t line_start;   // an offset
} tn_milestone;

tn_milestone tn_milestone_at(const tn_source *source, size_t offset);

// Zeroed memory that lasts as long as the document. NULL, reported, when there is none.
void *tn_document_allocate(tn_document *document, size_t size);

#endif
