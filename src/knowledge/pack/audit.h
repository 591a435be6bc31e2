// The audit of a catalog that need not be trusted. In one that passes, every index, range and value is as catalog.h
// promises, so no other code checks one. The tables of ids by hash are the exception: see base/id_table.h.
#ifndef TN_KNOWLEDGE_PACK_AUDIT_H
#define TN_KNOWLEDGE_PACK_AUDIT_H

#include "knowledge/field_types.h"

#include "base/arena.h"

#include <tenet/diagnostic.h>

// TN_OK, TN_OUT_OF_MEMORY, or TN_DAMAGED_FILE with what is wrong in `fault`. It takes time in proportion to
// `pack_size` at worst, however the records overlap.
tn_status tn_audit_catalog(const tn_catalog *catalog, size_t pack_size, const char **fault);

// ---- What the parts of the audit share. Each check returns false once anything has failed. ----

typedef struct tn_audit {
    const tn_catalog *catalog;
    const char *fault; // NULL after a failure means that memory ran out
    uint64_t steps_left;
    tn_arena arena;
    tn_map sound_slices; // by slice and item field
    tn_map sound_claims; // by layout and concept
} tn_audit;

// Each relies on those before it.
bool tn_audit_shapes(tn_audit *audit);
bool tn_audit_beings(tn_audit *audit);
bool tn_audit_sprite_sheets(tn_audit *audit);
bool tn_audit_maps(tn_audit *audit);
bool tn_audit_states(tn_audit *audit);

static inline bool tn_require(tn_audit *audit, bool holds, const char *fault) {
    if (!holds && !audit->fault) audit->fault = fault;
    return holds;
}

// Records may share what they point at, so a small file could otherwise ask for endless checking.
static inline bool tn_spend(tn_audit *audit, uint64_t steps) {
    if (!tn_require(audit, steps <= audit->steps_left, "its records overlap beyond reason")) return false;
    audit->steps_left -= steps;
    return true;
}

static inline bool tn_within(tn_range range, uint32_t count) {
    return (uint64_t)range.first + range.count <= count;
}

static inline bool tn_is_text(const tn_audit *audit, tn_text text) {
    return text.id < tn_interner_count(&audit->catalog->texts);
}

// A game with no content has no package, and its records say 0.
static inline bool tn_is_package(const tn_audit *audit, uint32_t package) {
    return package == 0 || package < audit->catalog->packages.count;
}

// Whether `size` bytes at `offset` lie in `data`, so aligned.
static inline bool tn_is_data(const tn_audit *audit, uint32_t offset, uint64_t size, uint32_t alignment) {
    return offset + size <= audit->catalog->data.count && (offset & (alignment - 1)) == 0;
}

bool tn_is_blank(const void *record, size_t size);
// Whether the range is in `indexes` and holds texts.
bool tn_are_texts(tn_audit *audit, tn_range range);
// Whether the range is in `indexes` and holds rising ids, from `lowest` and below `limit`.
bool tn_are_rising_ids(tn_audit *audit, tn_range range, uint32_t lowest, uint32_t limit);
// Whether `name` is a text that sorts after `previous`, which is one.
bool tn_name_follows(const tn_audit *audit, tn_text previous, tn_text name);

// ---- Values ----

// How many entities the links in a row can choose from, by scope.
typedef struct tn_linkable {
    uint32_t counts[TN_LINK_OWNER + 1];
    bool used; // set once a link has been met
} tn_linkable;

bool tn_audit_value(tn_audit *audit, const tn_field_record *field, const uint8_t *at, tn_linkable *links);
bool tn_audit_fields(tn_audit *audit, tn_shape shape, const uint8_t *bytes, tn_linkable *links);

#endif
