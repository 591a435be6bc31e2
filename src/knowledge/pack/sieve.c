// Making sieves. What one passes, tn_audit_value must pass too.
#include "sieve.h"

// So that a small pack cannot ask for much memory.
enum { LARGEST_SIFTED_ROW = 1024 };

typedef struct tn_deep_field {
    const tn_field_record *field;
    uint32_t offset; // in the row
} tn_deep_field;

// Fields do not overlap, so those that share a word are smaller than one, and the limit of each is zero.
static void limit_word(tn_sieve_piece *pieces, uint32_t offset, uint32_t mask, uint32_t limit) {
    uint32_t word = offset / sizeof(uint32_t);
    pieces[word / TN_SIEVE_LANES].masks[word % TN_SIEVE_LANES] |= mask;
    pieces[word / TN_SIEVE_LANES].limits[word % TN_SIEVE_LANES] = limit;
}

// False for a deep field.
static bool sift_field(const tn_catalog *catalog, const tn_field_record *field, uint32_t offset,
                       tn_sieve_piece *pieces) {
    const tn_type_info *type = tn_type_of(field);
    if (type->traits & (TN_IS_ENTITY | TN_HAS_ITEMS | TN_HAS_FIELDS)) return false;
    if (!type->sound_bits) return true;
    tn_bit_limit sound = type->sound_bits(catalog, field);
    uint32_t piece = tn_field_alignment(catalog, field);
    if (piece > sizeof(uint32_t) || (piece < sizeof(uint32_t) && sound.limit)) return false;
    for (uint32_t at = offset; at < offset + field->size; at += piece)
        limit_word(pieces, at, (uint32_t)sound.mask << at % sizeof(uint32_t) * 8, (uint32_t)sound.limit);
    return !(type->traits & TN_HAS_ROLE) || !field->role.id;
}

bool tn_make_sieve(tn_audit *audit, uint32_t layout, tn_sieve *sieve) {
    const tn_catalog *catalog = audit->catalog;
    const tn_layout_record *record = &catalog->layouts.items[layout];
    const tn_part *parts = catalog->parts.items + record->parts.first;
    const uint32_t piece_size = TN_SIEVE_LANES * sizeof(uint32_t);
    uint32_t reach = (uint32_t)tn_align_up(record->size, piece_size);
    *sieve = (tn_sieve){.is_made = true};
    if (record->size > LARGEST_SIFTED_ROW || reach > catalog->data.count) return true;

    size_t field_count = 0;
    for (uint32_t i = 0; i < record->parts.count; i++)
        field_count += catalog->shapes.items[parts[i].shape.id].fields.count;
    tn_sieve_piece *pieces = tn_arena_allocate(&audit->arena, reach / piece_size * sizeof *pieces);
    tn_deep_field *deep = tn_arena_allocate(&audit->arena, field_count * sizeof *deep);
    if (!pieces || !deep) return false;
    for (uint32_t i = 0; i < record->parts.count; i++) {
        tn_range fields = catalog->shapes.items[parts[i].shape.id].fields;
        for (uint32_t j = 0; j < fields.count; j++) {
            const tn_field_record *field = &catalog->fields.items[fields.first + j];
            uint32_t offset = parts[i].offset + field->offset;
            if (!sift_field(catalog, field, offset, pieces)) deep[sieve->deep_count++] = (tn_deep_field){field, offset};
        }
    }
    sieve->pieces = pieces;
    sieve->piece_count = reach / piece_size;
    sieve->deep = deep;
    sieve->offset_limit = catalog->data.count - reach + 1;
    sieve->misalignment = record->alignment - 1;
    return true;
}

bool tn_audit_deep_fields(tn_audit *audit, const tn_sieve *sieve, const uint8_t *row, tn_linkable links) {
    bool sound = true;
    for (uint32_t i = 0; sound && i < sieve->deep_count; i++) {
        sound = tn_audit_value(audit, sieve->deep[i].field, row + sieve->deep[i].offset, &links);
    }
    return sound;
}
