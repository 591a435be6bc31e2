// The row of records, whose fields are those of a shape.
#include "shared.h"

static tn_extent measure_record(const tn_field_record *field, tn_extent record) {
    (void)field;
    return record;
}

static bool same_records(const tn_dictionary *one, const tn_dictionary *other, const tn_field_record *field,
                         const void *at, const void *other_at) {
    return !tn_differing_field(one, other, field->record, at, other_at);
}

static uint64_t hash_record(const tn_dictionary *dictionary, const tn_field_record *field, const void *at) {
    return tn_hash_shape(dictionary, field->record, at);
}

static void print_record(const tn_value_printer *printer, const tn_field_record *field, const void *at) {
    tn_put_json_shape(printer, field->record, at);
}

static void save_record(tn_value_saver *saver, const tn_field_record *field, const void *at) {
    const tn_catalog *catalog = saver->dictionary->catalog;
    tn_range fields = catalog->shapes.items[field->record.id].fields;
    tn_encode(&saver->out, 0); // so that even an empty record takes a byte, and a count of them can be checked
    for (uint32_t i = 0; i < fields.count; i++) {
        const tn_field_record *part = &catalog->fields.items[fields.first + i];
        tn_save_field(saver, part, (const char *)at + part->offset);
    }
}

static void load_record(tn_value_loader *loader, const tn_saved_field *saved, uint8_t *to) {
    (void)tn_decode(loader->in);
    for (uint32_t i = 0; i < saved->part_count && !loader->in->damaged; i++)
        tn_load_member(loader, &saved->parts[i], to);
    if (to && saved->lacks_follower) tn_fill_new_fields(loader, *saved, saved->now->record, to, NULL, (tn_row_id){0});
}

const tn_type_info tn_record_type = {
    .traits = TN_IS_DECLARED | TN_HAS_FIELDS,
    .name = "record",
    .noun = "a record",
    .constant = "TN_RECORD",
    .takes = "a map of fields",
    .measure = measure_record,
    .same = same_records,
    .hash = hash_record,
    .print = print_record,
    .save = save_record,
    .load = load_record,
};
