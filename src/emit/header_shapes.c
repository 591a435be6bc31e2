// The generated header's structs, and their descriptions.
#include "header.h"

#include "spelling.h"

#include "knowledge/value.h"

#include <string.h>

// A field, or the item of a list, with the names that it goes by.
typedef struct member {
    const tn_field_record *field;
    const char *path; // in content: "Loot.drops"
    const char *stem; // what its words' names start with: "Loot_drops"
    const char *item; // the type of its items, its entries or its record: "Loot_drops_item"
} member;

static const char *text_of(const tn_header_writer *writer, tn_text text) {
    return tn_catalog_text(writer->catalog, text);
}

// The name of the struct or typedef that a field's parts have, or NULL when it has none.
static const char *type_of_parts(tn_header_writer *writer, const tn_field_record *field, const char *stem) {
    if (!tn_field_has(field, TN_HAS_ITEMS | TN_HAS_FIELDS)) return NULL;
    bool has_items = tn_field_has(field, TN_HAS_ITEMS);
    const char *named =
        writer->shape_names[(has_items ? &writer->catalog->fields.items[field->item] : field)->record.id];
    const char *ending = tn_field_has(field, TN_HAS_KEYS) ? "_entry" : "_item";
    return named ? named
                 : tn_c_global(&writer->names, tn_c_join(&writer->names, "%s%s", stem, has_items ? ending : ""));
}

static member member_of(tn_header_writer *writer, const tn_shape_record *shape, const char *struct_name,
                        uint32_t index) {
    tn_c_names *names = &writer->names;
    const tn_field_record *field = &writer->catalog->fields.items[shape->fields.first + index];
    const char *stem = tn_c_join(names, "%s_%s", struct_name, text_of(writer, field->name));
    return (member){field, tn_c_join(names, "%s.%s", text_of(writer, shape->name), text_of(writer, field->name)), stem,
                    type_of_parts(writer, field, stem)};
}

static void put_declaration(tn_header_writer *writer, member of, const char *name) {
    const tn_field_record *field = of.field;
    const tn_type_info *type = tn_type_of(field);
    if (type->traits & (TN_IS_WHOLE | TN_HAS_WORDS)) {
        bool is_unsigned_enum = field->word_values && tn_word_number(writer->catalog, field, -1) > 0;
        tn_put_format(writer->out, "%s%s%u_t %s;", is_unsigned_enum ? "u" : "", type->c_type, field->size * 8, name);
    } else if (type->traits & TN_HAS_CHARACTERS) {
        tn_put_format(writer->out, "%s %s[%u];", type->c_type, name, field->size);
    } else if (type->traits & TN_HAS_LENGTH) {
        tn_put_format(writer->out, "%s %s[%u];", of.item, name, field->capacity);
    } else if (type->traits & TN_HAS_AXES) {
        tn_put_format(writer->out, "%s %s[%u];", type->c_type, name, tn_axis_count(field));
    } else if (type->place_items) {
        tn_put_format(writer->out, "struct { int32_t count; %s items[%u]; } %s;", of.item, field->capacity, name);
    } else if (type->traits & TN_HAS_FIELDS) {
        tn_put_format(writer->out, "struct %s %s;", of.item, name);
    } else if (type->traits & TN_HAS_ROLE && field->role.id) {
        // With `struct`, C++ still finds the type where a member has the same name.
        tn_put_format(writer->out, "struct %s_ref %s;", writer->concept_names[field->role.id], name);
    } else {
        tn_put_format(writer->out, "%s %s;", type->c_type, name);
    }
}

// The last three arguments of TN_FIELD_AS and TN_DESCRIBE_ITEM.
static void put_description(tn_header_writer *writer, member of) {
    const tn_field_record *field = of.field;
    tn_put_format(writer->out, "%s, ", tn_type_of(field)->constant);
    if (tn_field_has(field, TN_HAS_WORDS)) {
        tn_buffer *words = &writer->names.scratch;
        tn_buffer_clear(words);
        for (uint32_t i = 0; i < field->words.count; i++) {
            tn_put_format(words, "%s%s", i ? "|" : "", tn_word_in(writer->catalog, field, (int32_t)i));
        }
        tn_put_c_string(writer->out, tn_buffer_text(words));
    } else if (tn_field_has(field, TN_HAS_ROLE)) {
        tn_put_c_string(writer->out, text_of(writer, writer->catalog->concepts.items[field->role.id].name));
    } else {
        tn_put(writer->out, "NULL");
    }
    if (of.item) {
        tn_put_format(writer->out, ", &%s_type)", of.item);
    } else {
        tn_put(writer->out, ", NULL)");
    }
}

// `taken` is the word, if any, whose name would be that of a type.
static void put_words(tn_header_writer *writer, member of, const char *taken) {
    tn_c_names *names = &writer->names;
    bool are_ints = true; // as the constants of an enum must be
    for (uint32_t i = 0; i < of.field->words.count; i++)
        are_ints &= tn_fits_in(tn_word_value(writer->catalog, of.field, i), sizeof(int32_t), false);
    if (are_ints) tn_put(writer->out, "enum {");
    for (uint32_t i = 0; i < of.field->words.count; i++) {
        const char *word = tn_word_in(writer->catalog, of.field, (int32_t)i);
        const char *apart_from_type = strcmp(word, taken) == 0 ? "_" : "";
        const char *name = tn_c_global(names, tn_c_join(names, "%s_%s%s", of.stem, word, apart_from_type));
        tn_c_take(names, name, (tn_name_owner){"the word", tn_c_join(names, "%s: %s", of.path, word)});
        long long value = tn_word_value(writer->catalog, of.field, i);
        if (!are_ints) tn_put_format(writer->out, "#define %s ((int64_t)%lluULL)\n", name, (unsigned long long)value);
        if (are_ints) tn_put_format(writer->out, "%s %s", i ? "," : "", name);
        if (are_ints && of.field->word_values) tn_put_format(writer->out, " = %lld", value);
    }
    if (are_ints) tn_put(writer->out, " };\n");
}

// Takes a type's name, and those that describing it defines. One clash is reported for them all.
static bool take_type(tn_c_names *names, const char *name, tn_name_owner owner) {
    return tn_c_take(names, name, owner) && tn_c_take(names, tn_c_join(names, "%s_type", name), owner) &&
           tn_c_take(names, tn_c_join(names, "%s_fields_", name), owner) &&
           tn_c_take(names, tn_c_join(names, "%s_key_", name), owner);
}

static void put_struct(tn_header_writer *writer, tn_shape shape, const char *name, const char *key_stem);

// Puts what must be declared before a member can be.
static void put_needs(tn_header_writer *writer, member of, const char *taken) {
    tn_c_names *names = &writer->names;
    if (tn_field_has(of.field, TN_HAS_WORDS)) put_words(writer, of, taken);
    if (of.field->type == TN_INTEGER && (of.field->flags & TN_FIELD_INFERRED)) {
        tn_report(names->log, (tn_diagnostic){.severity = TN_WARNING, .status = TN_INFERRED_INTEGER},
                  "%s is inferred to be an integer, so a mod's 3.5 would widen it and no longer match the header; "
                  "declare its type",
                  of.path);
    }
    if (!of.item) return;

    bool has_items = tn_field_has(of.field, TN_HAS_ITEMS);
    const tn_field_record *field = has_items ? &writer->catalog->fields.items[of.field->item] : of.field;
    if (writer->shape_names[field->record.id]) {
        tn_put_shape(writer, field->record);
        return;
    }
    if (!take_type(names, of.item, (tn_name_owner){has_items ? "the items of" : "the record", of.path})) return;
    if (tn_field_has(field, TN_HAS_FIELDS)) {
        put_struct(writer, field->record, of.item, tn_field_has(of.field, TN_HAS_KEYS) ? of.stem : NULL);
        return;
    }
    member item = {field, of.path, of.stem, type_of_parts(writer, field, of.item)};
    put_needs(writer, item, "item");
    tn_put(writer->out, "typedef ");
    put_declaration(writer, item, of.item);
    tn_put_format(writer->out, "\nTN_DESCRIBE_ITEM(%s, ", of.item);
    put_description(writer, item);
    tn_put(writer->out, ";\n");
}

static void put_doc(tn_header_writer *writer, tn_text doc, const char *before, const char *after) {
    if (!doc.id) return;
    tn_put(writer->out, before);
    tn_put_comment_text(writer->out, text_of(writer, doc));
    tn_put(writer->out, after);
}

static void put_members(tn_header_writer *writer, const tn_shape_record *shape, const char *name) {
    tn_c_names *names = &writer->names;
    for (uint32_t i = 0; i < shape->fields.count; i++) {
        member of = member_of(writer, shape, name, i);
        const char *member_name = tn_c_member(names, text_of(writer, of.field->name));
        tn_c_take(names, tn_c_join(names, "%s.%s", name, member_name), (tn_name_owner){"the field", of.path});
        tn_put(writer->out, "    ");
        put_declaration(writer, of, member_name);
        put_doc(writer, of.field->doc, " // ", "");
        tn_put(writer->out, "\n");
    }
    if (shape->fields.count == 0) tn_put(writer->out, "    unsigned char unused_; // C has no empty struct\n");
}

// For a map's entry, `key_stem` is the map's own, which the words of its key take. Otherwise it is NULL.
static void put_struct(tn_header_writer *writer, tn_shape shape, const char *name, const char *key_stem) {
    static const char kind_names[][13] = {"TN_ASPECT", "TN_COMPONENT", "TN_RESOURCE",
                                          "TN_SIGNAL", "TN_EVENT",     "TN_ITEM"};
    tn_buffer *out = writer->out;
    const tn_shape_record *record = &writer->catalog->shapes.items[shape.id];
    for (uint32_t i = 0; i < record->fields.count; i++) {
        member of = member_of(writer, record, name, i);
        bool is_key = key_stem && i == 0;
        if (is_key) of.stem = key_stem;
        put_needs(writer, of, is_key ? "entry" : "");
    }

    put_doc(writer, record->doc, "// ", "\n");
    tn_put_format(out, "typedef struct %s {\n", name);
    put_members(writer, record, name);
    tn_put_format(out, "} %s;\nTN_DESCRIBE_AS(%s, ", name, name);
    tn_put_c_string(out, text_of(writer, record->name));
    tn_put_format(out, ", %s", kind_names[record->kind]);
    for (uint32_t i = 0; i < record->fields.count; i++) {
        member of = member_of(writer, record, name, i);
        const char *field_name = text_of(writer, of.field->name);
        tn_put_format(out, ",\n    TN_FIELD_AS(%s, %s, ", name, tn_c_member(&writer->names, field_name));
        tn_put_c_string(out, field_name);
        tn_put(out, ", ");
        put_description(writer, of);
    }
    tn_put(out, record->fields.count ? ");\n" : ", TN_NO_FIELDS);\n");
}

void tn_put_shape(tn_header_writer *writer, tn_shape shape) {
    if (writer->is_declared[shape.id]) return;
    writer->is_declared[shape.id] = true;
    const char *name = writer->shape_names[shape.id];
    tn_name_owner owner = {"the shape", text_of(writer, writer->catalog->shapes.items[shape.id].name)};
    if (take_type(&writer->names, name, owner)) put_struct(writer, shape, name, NULL);
}
