// Custom properties: their values by type, and what each thing on a map inherits.
#include "base/buffer.h"
#include "base/hash.h"
#include "base/number.h"
#include "contents.h"

#include <math.h>
#include <stdio.h>

enum { MOST_VALUES = 1000000 };

// ---- Lists ----

static const char *kept(tn_map_reader *reader, tn_node at, const char *text) {
    tn_node node = tn_make_piece(reader->builder, at, tn_piece_of(text));
    return tn_node_text(&node);
}

static tn_property_list new_list(tn_map_reader *reader, size_t room) {
    return (tn_property_list){room ? tn_map_allocate(reader, room * sizeof(tn_property_plan *)) : NULL, 0};
}

tn_property_list tn_inherit_properties(tn_map_reader *reader, tn_property_list own, tn_property_list further) {
    if (!own.count || !further.count) return own.count ? own : further;
    tn_property_list both = new_list(reader, (size_t)own.count + further.count);
    tn_map names = {0};
    for (uint32_t i = 0; both.items && i < own.count + further.count; i++) {
        const tn_property_plan *plan = i < own.count ? own.items[i] : further.items[i - own.count];
        if (i < own.count) tn_map_remember(reader, &names, tn_hash_string(plan->name), 1);
        if (i < own.count || !tn_map_get(&names, tn_hash_string(plan->name))) both.items[both.count++] = plan;
    }
    tn_map_free(reader->builder->document->allocator, &names);
    return both;
}

tn_property_list tn_with_text_property(tn_map_reader *reader, tn_property_list list, const char *name,
                                       const tn_attribute *value) {
    tn_property_plan *plan = tn_map_allocate(reader, sizeof *plan);
    tn_property_list added = new_list(reader, 1);
    if (!plan || !added.items) return list;
    *plan = (tn_property_plan){TN_TEXT_PROPERTY, name, kept(reader, value->at, value->value), .at = value->at};
    plan->written = plan->text;
    added.items[added.count++] = plan;
    return tn_inherit_properties(reader, added, list);
}

const tn_property_plan *tn_property_named(tn_property_list list, const char *name) {
    for (uint32_t i = 0; i < list.count; i++) {
        if (tn_piece_is(tn_piece_of(list.items[i]->name), name)) return list.items[i];
    }
    return NULL;
}

// ---- Values ----

static const tn_element *member_named(const tn_element *class, const char *name) {
    const tn_element *member = class ? class->first_child : NULL;
    while (member && strcmp(tn_attribute_text(member, "name"), name) != 0) member = member->next;
    return member;
}

// A map spells it in one way, and a project in another.
static const char *custom_type_name(const tn_element *property) {
    return tn_attribute_text(property, tn_attribute_of(property, "propertytype") ? "propertytype" : "propertyType");
}

static void name_enum_value(tn_map_reader *reader, tn_property_plan *plan, const tn_element *type) {
    plan->is_enum = true;
    plan->text = NULL;
    if (!type) return;
    bool is_flags = strcmp(tn_attribute_text(type, "valuesAsFlags"), "true") == 0;
    tn_buffer names = {.allocator = reader->builder->document->allocator};
    int index = 0;
    for (const tn_element *value = type->first_child; value; value = value->next, index++) {
        bool is_on = is_flags ? index < 32 && (uint64_t)(int64_t)plan->number >> index & 1 : plan->number == index;
        if (is_on) tn_put_format(&names, "%s%s", names.text.count ? "," : "", tn_attribute_text(value, "value"));
    }
    plan->text = is_flags || names.text.count ? kept(reader, plan->at, tn_buffer_text(&names)) : plan->written;
    if (tn_buffer_finish(&names)) tn_builder_exhausted(reader->builder);
}

// What is no number stays text.
static void read_number(tn_property_plan *plan, bool is_whole) {
    double number;
    if (tn_parse_double(plan->written, strlen(plan->written), &number) != TN_PARSED) {
        if (*plan->written) return;
        number = 0;
    }
    plan->kind =
        is_whole && number == floor(number) && fabs(number) <= 0x1p53 ? TN_INTEGER_PROPERTY : TN_NUMBER_PROPERTY;
    plan->number = number;
    plan->text = "";
}

// Tiled writes the alpha first.
static void read_colour(tn_map_reader *reader, tn_property_plan *plan) {
    const char *text = plan->written;
    char colour[sizeof "#RRGGBBAA"];
    plan->kind = TN_COLOUR_PROPERTY;
    plan->is_unset = !*text;
    if (strlen(text) == strlen("#AARRGGBB")) {
        (void)snprintf(colour, sizeof colour, "#%.6s%.2s", text + 3, text + 1);
        plan->text = plan->written = kept(reader, plan->at, colour);
    } else if (strlen(text) == strlen("#RRGGBB")) {
        (void)snprintf(colour, sizeof colour, "%.7sff", text);
        plan->text = kept(reader, plan->at, colour);
    }
}

static void read_object(tn_map_reader *reader, tn_property_plan *plan, const tn_element *property) {
    read_number(plan, true);
    // On a collision shape it numbers another shape of that tile.
    for (const tn_element *outer = property; outer->parent; outer = outer->parent) {
        if (tn_is_named(outer, "objectgroup") && tn_is_named(outer->parent, "tile")) return;
    }
    bool is_id = plan->kind == TN_INTEGER_PROPERTY;
    uint32_t known = is_id && plan->number > 0 ? tn_map_get(&reader->objects_by_id, (uint64_t)plan->number) : 0;
    plan->kind = TN_OBJECT_PROPERTY;
    plan->is_unset = is_id && plan->number == 0;
    plan->is_dangling = !known && !plan->is_unset;
    plan->text = known ? tn_node_text(&reader->objects.items[known - 1].name) : "";
    if (!plan->is_dangling) plan->written = known ? plan->text : "none";
}

static tn_property_list read_parts(tn_map_reader *reader, const tn_element *holder, const char *tag,
                                   const tn_element *class);

static tn_property_list defaults_of(tn_map_reader *reader, const tn_element *class) {
    return class && !member_named(class, TN_MIRROR_MEMBER) ? tn_own_properties(reader, class) : (tn_property_list){0};
}

bool tn_is_projects_class(tn_map_reader *reader, const char *name) {
    const tn_element *class = tn_custom_type(reader, name, "object");
    return class && !member_named(class, TN_MIRROR_MEMBER);
}

// Tiled writes only those members of a class that were changed.
static void read_class(tn_map_reader *reader, tn_property_plan *plan, const tn_element *property, const char *name) {
    const tn_element *class =
        tn_map_has(reader, TN_FORMAT_MAP_CLASSES) ? tn_custom_type(reader, name, "property") : NULL;
    tn_property_list own = read_parts(reader, property, "property", class);
    plan->kind = TN_CLASS_PROPERTY;
    plan->text = kept(reader, plan->at, name);
    plan->own_parts = own.count;
    plan->parts = tn_inherit_properties(reader, own, defaults_of(reader, class));
}

// `declared` has the type: it is the property itself, or in JSON the member of its class.
static void read_value(tn_map_reader *reader, tn_property_plan *plan, const tn_element *property,
                       const tn_element *declared) {
    const char *type = tn_attribute_of(declared, "type") ? tn_attribute_text(declared, "type")
                                                         : tn_attribute_text(property, TN_GUESSED_TYPE);
    const char *custom = custom_type_name(declared);
    if (strcmp(type, "class") == 0) {
        read_class(reader, plan, property, custom);
    } else if (strcmp(type, "list") == 0) {
        plan->kind = TN_LIST_PROPERTY;
        plan->parts = read_parts(reader, property, "item", NULL);
    } else if (strcmp(type, "int") == 0 || strcmp(type, "float") == 0) {
        read_number(plan, type[0] == 'i');
        if (*custom && plan->kind == TN_INTEGER_PROPERTY)
            name_enum_value(reader, plan, tn_custom_type(reader, custom, "property"));
    } else if (strcmp(type, "bool") == 0) {
        plan->kind = TN_FLAG_PROPERTY;
        plan->number = *plan->written && !tn_is_off(plan->written);
        plan->text = "";
    } else if (strcmp(type, "color") == 0) {
        read_colour(reader, plan);
    } else if (strcmp(type, "object") == 0) {
        read_object(reader, plan, property);
    } else if (strcmp(type, "file") == 0) {
        tn_read_file_property(reader, tn_path_of_element(property), plan);
    } else if (*type && strcmp(type, "string") != 0) {
        tn_warn_at(reader->builder->document, &property->at, TN_UNSUPPORTED_MAP,
                   "the property '%s' is read as text, since Tiled 1.12 has no type '%.40s'", plan->name, type);
    }
}

// Classes share their defaults, so a small project can describe a vast value.
static void measure(tn_map_reader *reader, tn_property_plan *plan) {
    for (uint32_t i = 0; i < plan->parts.count && plan->weight <= MOST_VALUES; i++) {
        const tn_property_plan *part = plan->parts.items[i];
        plan->weight += part->weight;
        if (part->height >= plan->height) plan->height = part->height + 1;
    }
    if (plan->weight <= MOST_VALUES && plan->height <= TN_MOST_NESTING) return;
    tn_abandon(reader->builder, plan->name_at, TN_PAST_LIMIT,
               "the property '%s' is past the limit of %d values, or of %d levels", plan->name, MOST_VALUES,
               TN_MOST_NESTING);
}

static const tn_property_plan *read_property(tn_map_reader *reader, const tn_element *property,
                                             const tn_element *class) {
    const tn_attribute *name = tn_attribute_of(property, "name");
    const tn_attribute *value = tn_attribute_of(property, "value");
    tn_property_plan *plan = tn_map_allocate(reader, sizeof *plan);
    if (!plan) return NULL;
    *plan = (tn_property_plan){.kind = TN_TEXT_PROPERTY,
                               .name_at = name ? name->at : property->at,
                               .at = value ? value->at : property->at,
                               .weight = 1};
    plan->name = kept(reader, plan->name_at, name ? name->value : "");
    plan->text = plan->written = kept(reader, plan->at, value ? value->value : "");
    const tn_element *member = tn_attribute_of(property, "type") ? NULL : member_named(class, plan->name);
    read_value(reader, plan, property, member ? member : property);
    measure(reader, plan);
    return plan;
}

static tn_property_list read_parts(tn_map_reader *reader, const tn_element *holder, const char *tag,
                                   const tn_element *class) {
    size_t room = 0;
    for (const tn_element *child = holder->first_child; child; child = child->next) room += tn_is_named(child, tag);
    if (room && reader->property_depth >= TN_MOST_NESTING) {
        tn_abandon(reader->builder, holder->at, TN_PAST_LIMIT,
                   "properties nest deeper than the limit of %d levels here; is a class a member of itself?",
                   TN_MOST_NESTING);
    }
    tn_property_list list = new_list(reader, room);
    reader->property_depth++;
    for (const tn_element *child = holder->first_child; list.items && child && !reader->builder->failed;
         child = child->next) {
        const tn_property_plan *plan = tn_is_named(child, tag) ? read_property(reader, child, class) : NULL;
        if (plan) list.items[list.count++] = plan;
    }
    reader->property_depth--;
    return list;
}

// ---- What has them ----

tn_property_list tn_own_properties(tn_map_reader *reader, const tn_element *element) {
    if (!element) return (tn_property_list){0};
    uint32_t known = tn_map_get(&reader->lists_by_element, (uintptr_t)element);
    if (known) return reader->lists.items[known - 1];
    if (!element->first_child) return tn_own_properties(reader, element->base);
    tn_property_list own = read_parts(reader, element, "property", NULL);
    own = tn_inherit_properties(reader, own, tn_own_properties(reader, element->base));
    if (tn_map_keep(reader, &reader->lists, own))
        tn_map_remember(reader, &reader->lists_by_element, (uintptr_t)element, reader->lists.count);
    return own;
}

tn_property_list tn_with_defaults(tn_map_reader *reader, tn_property_list list, const tn_attribute *class,
                                  const char *use) {
    if (!class || !tn_map_has(reader, TN_FORMAT_MAP_CLASSES)) return list;
    return tn_inherit_properties(reader, list, defaults_of(reader, tn_custom_type(reader, class->value, use)));
}

void tn_note_holder(tn_map_reader *reader, tn_property_holder kind, tn_node name, tn_property_list properties) {
    tn_holder_plan *holder = properties.count ? tn_map_allocate(reader, sizeof *holder) : NULL;
    if (!holder) return;
    *holder = (tn_holder_plan){reader->tiling->holders, kind, name, properties};
    reader->tiling->holders = holder;
    for (uint32_t i = 0; i < properties.count; i++) {
        const tn_property_plan *plan = properties.items[i];
        if (!plan->is_dangling) continue;
        tn_warn_at(reader->builder->document, &plan->at, TN_UNKNOWN_NAME,
                   "the property '%s' names nothing, since this map has no object with the id %s", plan->name,
                   plan->written);
    }
}
