// Field values as a save holds them: by name, after a description of their fields, so that they can be loaded into
// content that has changed. Each type's row writes and reads its own values.
#ifndef TN_KNOWLEDGE_VALUE_SAVE_H
#define TN_KNOWLEDGE_VALUE_SAVE_H

#include "earlier_names.h"
#include "encoder.h"
#include "knowledge.h"
#include "value.h"

#include <stdarg.h>

// ---- Saving ----

// Set `dictionary` and `out.allocator`. A failure sticks in `out`.
typedef struct tn_value_saver {
    const tn_dictionary *dictionary;
    tn_encoder out;
    tn_interner strings; // `out` holds their ids
    bool for_reload;     // and so presentation is saved too
} tn_value_saver;

// NULL is saved as the empty string.
void tn_save_string(tn_value_saver *saver, const char *text);
void tn_save_characters(tn_value_saver *saver, const char *text, size_t length);
// The names and types of a shape's fields.
void tn_save_description(tn_value_saver *saver, tn_shape shape);
// Writes the strings to `image`, and then all that has been saved.
void tn_finish_saving(const tn_value_saver *saver, tn_encoder *image);
void tn_value_saver_free(tn_value_saver *saver);

static inline void tn_save_field(tn_value_saver *saver, const tn_field_record *field, const void *at) {
    tn_type_of(field)->save(saver, field, at);
}

// ---- Loading ----

typedef struct tn_saved_field {
    const char *shape, *name; // for messages; an item has its list's
    uint32_t type, axes;
    struct tn_saved_field *parts; // a list's item, or the fields of a record or a shape
    uint32_t part_count;
    const tn_field_record *now; // NULL when it has no place
    bool changed_type;          // which is why
    bool lacks_follower;        // a record or a shape has gained a field whose default names another
} tn_saved_field;

typedef struct tn_saved_string {
    const char *text;
    tn_being being; // once it has been looked up
    bool is_looked_up;
} tn_saved_string;

// Set all above `is_quiet`. The functions stand for the game that the values go into, and are given `user`.
typedef struct tn_value_loader {
    const tn_knowledge *knowledge;
    const tn_dictionary *dictionary; // has what `make_text` makes
    tn_decoder *in;
    tn_arena *arena;
    void *user;
    void (*out_of_memory)(void *user); // it must leave `in` damaged
    void (*lose)(void *user, const char *format, va_list arguments);
    tn_entity (*entity_now)(void *user, tn_entity saved);
    // These give false and NULL if they make nothing. A list's items are zeroed, and to be filled in.
    bool (*make_text)(void *user, const char *characters, tn_text *text);
    void *(*make_list)(void *user, uint32_t count, uint32_t item_size, tn_list *list);
    bool lacks_unsigned; // the save is from before there were unsigned integers

    bool is_quiet;   // what is being read is not wanted, so it is no loss
    uint32_t losses; // how many there have been, quiet or not
    tn_saved_string *strings;
    uint32_t string_count;
    tn_map renamed_beings; // by the hash of an earlier name
    tn_map assets;         // by the hash of a path, with and without its package
} tn_value_loader;

// Reads the strings, which come first. Unless `in` is damaged after that, the rest can be read.
void tn_begin_loading(tn_value_loader *loader);
// The same for a loader with no Knowledge, which can then read only strings and descriptions.
void tn_load_strings_alone(tn_value_loader *loader);
// A loader that is all zeros is allowed.
void tn_value_loader_free(tn_value_loader *loader);
// Zeroed, and in the arena. NULL after failing the load.
void *tn_load_scratch(tn_value_loader *loader, size_t size);

static inline tn_saved_string *tn_load_string(tn_value_loader *loader) {
    return &loader->strings[tn_decode_below(loader->in, loader->string_count)];
}

// None when it is gone.
tn_being tn_being_now(tn_value_loader *loader, tn_saved_string *name);
tn_asset tn_asset_now(const tn_value_loader *loader, const char *path, const char *package);

// Reads what tn_save_description wrote, as the parts of `whole`, whose name is the shape's.
void tn_load_description(tn_value_loader *loader, tn_saved_field *whole);
// Finds the field of `shape` that each of those parts is now.
void tn_match_fields(const tn_catalog *catalog, tn_saved_field *whole, tn_shape shape);

// Says that something has no place now.
void tn_lose(tn_value_loader *loader, const char *format, ...) TN_PRINTF(2, 3);
void tn_lose_field(tn_value_loader *loader, const tn_saved_field *saved);
void tn_lose_large_value(tn_value_loader *loader, const tn_saved_field *saved);

// `to` is the field's own address, or NULL to pass over it. A value that has no place leaves it as it was.
static inline void tn_load_field(tn_value_loader *loader, const tn_saved_field *saved, uint8_t *to) {
    tn_field_types[saved->type]->load(loader, saved, to);
}

// The same for one field of the struct at `whole`. It says so if that field is gone.
void tn_load_member(tn_value_loader *loader, const tn_saved_field *saved, uint8_t *whole);
// Once every saved field of a struct is read, fills those that are new, as assign.h does with `before` and `row`. One
// that cannot hold the value of the field that it names stays as it was, and nothing is lost.
void tn_fill_new_fields(const tn_value_loader *loader, tn_saved_field whole, tn_shape shape, uint8_t *value,
                        const uint8_t *before, tn_row_id row);
// For a row's `load`: gives a number that has been read to a field that has another type now.
void tn_load_number(tn_value_loader *loader, const tn_saved_field *saved, tn_any_number number, uint8_t *to);

#endif
