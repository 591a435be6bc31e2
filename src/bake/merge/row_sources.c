// Noting, for the source map, which changes made each being and placement.
#include "merge.h"

tn_row_source tn_note_row_source(tn_baking *bake, const tn_node *key) {
    const tn_merger *merger = &bake->merger;
    tn_row_sources *rows = &bake->row_sources;
    tn_range topics = {rows->topics.count, merger->touched.count};
    if (!topics.count) return (tn_row_source){.key = key};
    if (!tn_lengthen(bake, &rows->last_changes, (size_t)topics.first + topics.count) ||
        !tn_lengthen(bake, &rows->topics, (size_t)topics.first + topics.count)) {
        return (tn_row_source){.key = key};
    }
    uint32_t *sorted = memcpy(rows->topics.items + topics.first, merger->touched.items, topics.count * sizeof *sorted);
    topics.count = tn_sort_distinct(sorted, topics.count);
    for (uint32_t i = 0; i < topics.count; i++)
        rows->last_changes.items[topics.first + i] = merger->latest.items[sorted[i]];
    return (tn_row_source){key, topics};
}

void tn_forget_changes(tn_baking *bake, uint32_t changes, uint32_t cells) {
    if (!bake->maps_sources) bake->changes.count = changes;
    bake->cells.count = cells;
}
