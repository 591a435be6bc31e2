// What a field that was set means for the level. Of a record or a map, only the parts that the edit changed are
// overridden, so that the others are still inherited, and what play did to them is not written.
#include "editing.h"

#include "knowledge/entries.h"
#include "world/materialize.h"

typedef struct overriding {
    tn_editing *edit;
    const tn_runner *runner;
    const tn_dictionary *dictionary;
} overriding;

// Content cannot hold the handle of an entity that no scene placed.
static void override_whole(const overriding *work, tn_level_edit like, tn_set_field set) {
    tn_buffer text = {.allocator = work->edit->out.allocator};
    tn_value_printer printer = tn_printer_for(&text, work->runner);
    printer.replaces = true;
    if (set.after) tn_put_json_field(&printer, set.field, set.after);
    like.value = set.after ? tn_buffer_text(&text) : "$remove";
    if (text.status) tn_edit_exhausted(work->edit);
    if (!tn_holds_entities(work->edit->knowledge, set.field) || !strstr(like.value, "\"#"))
        tn_add_level_edit(work->edit, like);
    (void)tn_buffer_finish(&text);
}

// The entries of `set.after` that are new or changed; or with `are_dropped`, those that only `set.before` has.
static void override_entries(const overriding *work, tn_level_edit like, tn_set_field set, bool are_dropped) {
    const tn_dictionary *dictionary = work->dictionary;
    tn_entry_fields fields = tn_entry_fields_of(dictionary->catalog, set.field);
    tn_slice entries = tn_items_in(dictionary, set.field, are_dropped ? set.before : set.after);
    tn_slice others = tn_items_in(dictionary, set.field, are_dropped ? set.after : set.before);
    like.part.count++;
    like.part.ends_in_text = fields.key->type == TN_TEXT;
    for (uint32_t i = 0; i < entries.count && !work->edit->status; i++) {
        const uint8_t *entry = tn_item_at(entries, i);
        const uint8_t *value = are_dropped ? NULL : entry + fields.value->offset;
        const uint8_t *other = tn_find_entry(dictionary, fields.key, others, entry + fields.key->offset, NULL);
        if (other &&
            (!value || tn_same_field(dictionary, dictionary, fields.value, value, other + fields.value->offset)))
            continue;
        tn_number_text room;
        like.part.names[like.part.count - 1] = tn_key_name(dictionary, fields.key, entry, &room);
        override_whole(work, like, (tn_set_field){.field = fields.value, .after = value});
    }
}

static bool has_parts(tn_level_edit like, const tn_field_record *field) {
    return like.part.count < TN_MOST_PART_NAMES && tn_field_has(field, TN_HAS_FIELDS | TN_HAS_KEYS);
}

// A field that only followed another is not typed, and will follow in the files too.
static void override_parts(const overriding *work, tn_level_edit like, tn_set_field set) {
    const tn_dictionary *dictionary = work->dictionary;
    if (!has_parts(like, set.field)) {
        override_whole(work, like, set);
        return;
    }
    if (tn_field_has(set.field, TN_HAS_KEYS)) {
        override_entries(work, like, set, false);
        override_entries(work, like, set, true);
        return;
    }
    bool is_reset = tn_node_is(set.typed, "$remove"); // which speaks of every field
    const tn_node *typed = is_reset ? set.typed : tn_cell_as_map(&work->edit->document, set.typed);
    tn_range fields = dictionary->catalog->shapes.items[set.field->record.id].fields;
    like.part.count++;
    for (uint32_t i = 0; i < fields.count && !work->edit->status; i++) {
        const tn_field_record *field = &dictionary->catalog->fields.items[fields.first + i];
        const char *name = like.part.names[like.part.count - 1] = tn_field_name(work->edit, field);
        tn_set_field part = {field, set.before + field->offset, set.after + field->offset,
                             is_reset ? typed : tn_node_find(typed, name)};
        if (part.typed && !tn_same_field(dictionary, dictionary, field, part.before, part.after))
            override_parts(work, like, part);
    }
}

bool tn_add_overrides(tn_editing *edit, const tn_runner *runner, tn_level_edit like, tn_set_field set) {
    const overriding work = {edit, runner, &edit->runtime->pool.dictionary};
    bool is_entry = false;
    for (int i = 0; i < like.part.count; i++) {
        const tn_field_record *whole = set.field;
        is_entry = tn_field_has(whole, TN_HAS_KEYS);
        set.after = tn_find_part(work.dictionary, &set.field, set.after, like.part.names[i]);
        set.before = tn_find_part(work.dictionary, &whole, set.before, like.part.names[i]);
    }
    (is_entry ? override_whole : override_parts)(&work, like, set);
    return !edit->status;
}
