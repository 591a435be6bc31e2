// How a reader makes a tree: it opens lists and maps, adds what is in them, and closes them. In a map, keys and values
// take turns. The builder checks the depth, and reports and drops a repeated key.
#ifndef TN_BAKE_READ_BUILDER_H
#define TN_BAKE_READ_BUILDER_H

#include "document.h"

// Set `document` and leave the rest zero. It starts inside the list of the file's documents.
typedef struct tn_builder {
    tn_document *document;
    uint8_t flags; // added to each node
    bool is_exact; // accents are not joined. Tiled's names and paths are kept as it wrote them, and saves hold them so.
    bool failed;   // sticks, and makes every later call do nothing. A reader sets it after reporting a fatal mistake.
    int depth;
    uint32_t firsts[TN_MOST_NESTING + 1]; // for each open list or map, where its children start in `pending`
    TN_ARRAY(tn_node) pending;
    int mistakes;
    size_t text_bytes; // of all its scalars
} tn_builder;

// A blank node for `size` bytes at `offset` in a file, to give to the calls below or to tn_error_at.
static inline tn_node tn_span(const tn_source *source, size_t offset, size_t size) {
    return (tn_node){.place = source->start + (uint32_t)offset,
                     .width = size < UINT16_MAX ? (uint16_t)size : UINT16_MAX};
}

// Each of these returns false once the builder has failed, and has then reported why. `at` gives the new node's place,
// width and flags.

// Copies `text`. One that is not UTF-8, or that holds a zero byte, is an error.
bool tn_add_scalar(tn_builder *builder, tn_node at, const char *text, size_t length);
// Adds a node as it is: a null, a function, or something built before.
bool tn_add_node(tn_builder *builder, tn_node node);
bool tn_open_list(tn_builder *builder, tn_node at);
bool tn_open_map(tn_builder *builder, tn_node at);
bool tn_close(tn_builder *builder);

// A scalar that is not added yet. A null once the builder has failed.
tn_node tn_make_scalar(tn_builder *builder, tn_node at, const char *text, size_t length);

// The node that was last added or closed, by a builder that has not failed.
static inline tn_node tn_last_added(const tn_builder *builder) {
    return builder->pending.items[builder->pending.count - 1];
}

// Takes back the node that was last added or closed. A null once the builder has failed.
tn_node tn_take_last(tn_builder *builder);
// Fails the builder unless there is room here for so many more levels.
bool tn_check_nesting(tn_builder *builder, tn_node at, int levels);

// These report an error, unless the builder has already failed, and return false. tn_abandon fails it. After
// tn_complain it goes on, until there have been too many.
bool tn_abandon(tn_builder *builder, tn_node at, tn_status status, const char *format, ...) TN_PRINTF(4, 5);
bool tn_complain(tn_builder *builder, tn_node at, tn_status status, const char *format, ...) TN_PRINTF(4, 5);
bool tn_builder_exhausted(tn_builder *builder);

// Frees the builder, and returns the list of what was added outside any list or map: what a tn_format_reader returns.
// NULL when it has failed.
const tn_node *tn_builder_finish(tn_builder *builder);

#endif
