// The beings that a program declares: each one's claims, and its row.
#include "fitting.h"

#include "knowledge/undescribed.h"
#include "knowledge/value_parse.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_PROTOTYPE_DEPTH = 256 };

typedef struct declared_being {
    const tn_being_desc *desc;
    bool is_begun, is_made;
} declared_being;

// A ref whose role is checked once every being has its claims.
typedef struct owed_role {
    const char *user;
    tn_being being;
    tn_concept role;
} owed_role;

typedef struct being_maker {
    tn_fitting *fit;
    uint32_t first;                    // the id of the first being that the base lacks
    TN_ARRAY(declared_being) declared; // in order of name, and so of id
    TN_ARRAY(owed_role) roles;
    tn_indexes ids;
} being_maker;

static int by_declared_name(const void *first, const void *second) {
    return strcmp(((const declared_being *)first)->desc->name, ((const declared_being *)second)->desc->name);
}

// None after reporting that `user` names what is no being.
static tn_being being_used_by(being_maker *maker, const char *name, const char *user) {
    const tn_knowledge *base = maker->fit->desc->base;
    const tn_being_desc sought = {.name = name};
    const declared_being *found = bsearch(&(declared_being){.desc = &sought}, maker->declared.items,
                                          maker->declared.count, sizeof *found, by_declared_name);
    if (found) return (tn_being){maker->first + (uint32_t)(found - maker->declared.items)};
    tn_being being = base ? tn_find_being(base, name) : (tn_being){0};
    if (being.id) return being;
    tn_suggestion suggestion = {.typed = name};
    for (uint32_t i = 0; i < maker->declared.count; i++) tn_consider(&suggestion, maker->declared.items[i].desc->name);
    tn_refuse_fit(maker->fit, TN_UNKNOWN_NAME, "%s names '%s', which is no being%s", user, name,
                  base ? tn_suggest_name(base, TN_BEING_NAMES, &suggestion) : tn_suggestion_text(&suggestion));
    return being;
}

static tn_being being_in_role_for(being_maker *maker, const char *name, tn_concept role, const char *user) {
    tn_being being = being_used_by(maker, name, user);
    if (being.id && role.id) (void)tn_fit_keep(maker->fit, &maker->roles, ((owed_role){user, being, role}));
    return being;
}

// ---- Claims and shapes ----

static void gather_ids(being_maker *maker, tn_range ids) {
    for (uint32_t i = 0; i < ids.count; i++)
        (void)tn_fit_keep(maker->fit, &maker->ids, maker->fit->catalog.indexes.items[ids.first + i]);
}

static tn_range claims_of_declared(being_maker *maker, const tn_being_desc *desc, tn_range inherited) {
    tn_fitting *fit = maker->fit;
    maker->ids.count = 0;
    gather_ids(maker, inherited);
    for (int i = 0; i < TN_MOST_TYPES && desc->concepts[i]; i++) {
        tn_concept role = tn_fitted_concept(fit, desc->concepts[i]);
        if (!role.id)
            tn_refuse_fit(fit, TN_UNKNOWN_NAME, "%s claims '%s', which is no concept", desc->name, desc->concepts[i]);
        (void)tn_fit_keep(fit, &maker->ids, role.id);
    }
    tn_range claims = {0};
    tn_fit_has_room(fit, tn_catalog_add_ids(&fit->catalog, maker->ids.items,
                                            tn_sort_distinct(maker->ids.items, maker->ids.count), &claims));
    tn_concept state = tn_fitted_concept(fit, "State");
    if (state.id && fit->base && state.id < fit->base->concepts.count && fit->base->packages.count &&
        fit->base->packages.items[0].builtin && tn_range_holds(&fit->catalog, claims, state.id))
        tn_refuse_fit(fit, TN_WRONG_KIND, "%s is a State, which only the bake can compile; write it in content",
                      desc->name);
    return claims;
}

// A row in which each part is the prototype's, or else has its defaults.
static tn_row inherit_row(being_maker *maker, const tn_being_desc *desc, tn_range claims, tn_row inherited) {
    tn_fitting *fit = maker->fit;
    tn_catalog *catalog = &fit->catalog;
    tn_range parts = catalog->layouts.items[inherited.layout].parts;
    maker->ids.count = 0;
    for (uint32_t i = 0; i < parts.count; i++)
        (void)tn_fit_keep(fit, &maker->ids, catalog->parts.items[parts.first + i].shape.id);
    for (uint32_t i = 0; i < claims.count; i++)
        gather_ids(maker, catalog->concepts.items[catalog->indexes.items[claims.first + i]].reveals);
    for (size_t i = 0; i < TN_COUNT_OF(desc->values) && desc->values[i].type; i++) {
        tn_shape shape = tn_listed_shape(fit, desc->values[i].type, TN_ASPECT, desc->name);
        (void)tn_fit_keep(fit, &maker->ids, shape.id);
    }
    if (desc->behaviours[0]) (void)tn_fit_keep(fit, &maker->ids, tn_fitted_shape(fit, "Script").id);
    uint32_t count = tn_sort_distinct(maker->ids.items, maker->ids.count);
    tn_row row = {0};
    if (fit->status || !count ||
        !tn_fit_has_room(fit, tn_catalog_add_layout(catalog, (const tn_shape *)maker->ids.items, count, &row.layout) &&
                                  tn_catalog_add_data(catalog, catalog->layouts.items[row.layout].size,
                                                      catalog->layouts.items[row.layout].alignment, &row.offset)))
        return (tn_row){0};
    for (uint32_t i = 0; i < count; i++) {
        tn_shape shape = {maker->ids.items[i]};
        const tn_part *old = tn_layout_part(catalog, inherited.layout, shape);
        memcpy(catalog->data.items + row.offset + tn_layout_part(catalog, row.layout, shape)->offset,
               catalog->data.items + (old ? inherited.offset + old->offset : catalog->shapes.items[shape.id].defaults),
               catalog->shapes.items[shape.id].size);
    }
    return row;
}

// ---- Values ----

static void give_declared_text(being_maker *maker, const char *user, const tn_aspect_value *given,
                               const tn_field_record *field, uint8_t *at) {
    tn_value value = {.axes = {0}};
    if (tn_field_has(field, TN_HAS_ROLE)) {
        value.being = being_in_role_for(maker, given->text, field->role, user);
    } else if (field->type == TN_TEXT) {
        value.text = tn_fit_text(maker->fit, given->text);
    } else {
        tn_refuse_fit(maker->fit, TN_WRONG_TYPE, "%s gives a text to %s.%s, which is %s", user, given->type->name,
                      given->field, tn_type_of(field)->noun);
        return;
    }
    tn_write_value(field, at, value);
}

static void give_declared_value(being_maker *maker, const char *user, const tn_aspect_value *given, tn_row row) {
    tn_fitting *fit = maker->fit;
    const tn_catalog *catalog = &fit->catalog;
    tn_shape shape = tn_fitted_shape(fit, given->type->name);
    const tn_shape_record *record = &catalog->shapes.items[shape.id];
    uint8_t *to = catalog->data.items + row.offset + tn_layout_part(catalog, row.layout, shape)->offset;
    if ((given->text && !given->field) || (given->value && !given->type->size)) {
        tn_refuse_fit(fit, TN_BAD_ARGUMENT, "%s gives %s a text with no field, or a value with no struct", user,
                      given->type->name);
        return;
    }
    // Padding would reach the hash of the content, so it is copied only along with members that are not state.
    if (given->value && !given->field && record->flags & (TN_SHAPE_HAS_HANDLES | TN_SHAPE_HAS_GAPS))
        memcpy(to, given->value, record->size);
    bool is_found = !given->field;
    for (uint32_t i = 0; i < record->fields.count; i++) {
        const tn_field_record *field = &catalog->fields.items[record->fields.first + i];
        if (given->field && strcmp(given->field, tn_catalog_text(catalog, field->name)) != 0) continue;
        is_found = true;
        if (given->text) {
            give_declared_text(maker, user, given, field, to + field->offset);
        } else if (given->value) {
            tn_copy_described(catalog, field, to + field->offset, (const uint8_t *)given->value + field->offset);
            tn_refuse_ids(fit, given->type->name, field, to + field->offset);
        }
    }
    if (is_found) return;
    tn_objection objection;
    tn_status status = tn_object_to_field(catalog, shape, given->field, &objection);
    tn_refuse_fit(fit, status, "in the being %s, %s", user, objection.message);
}

// The first is Script.use, and the rest are Script.also.
static void give_declared_behaviours(being_maker *maker, const tn_being_desc *desc, tn_row row) {
    tn_fitting *fit = maker->fit;
    tn_catalog *catalog = &fit->catalog;
    tn_being beings[TN_MOST_TYPES] = {0};
    uint32_t count = 0;
    for (; count < TN_MOST_TYPES && desc->behaviours[count]; count++)
        beings[count] =
            being_in_role_for(maker, desc->behaviours[count], tn_fitted_concept(fit, "Behaviour"), desc->name);
    tn_shape script = tn_fitted_shape(fit, "Script");
    tn_range fields = catalog->shapes.items[script.id].fields;
    if (fields.count != 2 || catalog->fields.items[fields.first].type != TN_REF ||
        catalog->fields.items[fields.first + 1].type != TN_LIST) {
        tn_refuse_fit(fit, TN_DUPLICATE_NAME, "%s has behaviours, so Script and Behaviour must be the built-in ones",
                      desc->name);
        return;
    }
    tn_value also = {.axes = {0}};
    tn_slice_record slice = {.count = count - 1, .item_size = sizeof *beings};
    if (slice.count) {
        also.list.id = catalog->slices.count;
        if (!tn_fit_has_room(
                fit, tn_catalog_add_data(catalog, slice.count * sizeof *beings, sizeof *beings, &slice.offset)) ||
            !tn_fit_keep(fit, &catalog->slices, slice))
            return;
        memcpy(catalog->data.items + slice.offset, beings + 1, slice.count * sizeof *beings);
    }
    uint8_t *to = catalog->data.items + row.offset + tn_layout_part(catalog, row.layout, script)->offset;
    const tn_field_record *field = &catalog->fields.items[fields.first];
    tn_write_value(field, to + field[0].offset, (tn_value){.being = beings[0]});
    tn_write_value(field + 1, to + field[1].offset, also);
}

// A being that the base has keeps its values there, but content cannot hold the members that no field describes.
static void give_undescribed(tn_fitting *fit, const tn_being_desc *desc, tn_row row, int depth) {
    tn_catalog *catalog = &fit->catalog;
    for (int i = 0; desc->prototype && depth < MOST_PROTOTYPE_DEPTH && i < fit->desc->being_count; i++) {
        if (strcmp(fit->desc->beings[i].name, desc->prototype) != 0) continue;
        give_undescribed(fit, &fit->desc->beings[i], row, depth + 1);
        break;
    }
    for (size_t i = 0; i < TN_COUNT_OF(desc->values) && desc->values[i].type; i++) {
        const tn_aspect_value *given = &desc->values[i];
        tn_shape shape = given->value && !given->field ? tn_fitted_shape(fit, given->type->name) : (tn_shape){0};
        const tn_part *part = shape.id ? tn_layout_part(catalog, row.layout, shape) : NULL;
        if (part && given->type->size == catalog->shapes.items[shape.id].size)
            tn_copy_undescribed(catalog, shape, catalog->data.items + row.offset + part->offset, given->value);
    }
}

// ---- The whole ----

static void make_declared_being(being_maker *maker, uint32_t index, int depth) {
    tn_fitting *fit = maker->fit;
    declared_being *being = &maker->declared.items[index];
    const tn_being_desc *desc = being->desc;
    if (being->is_made) return;
    if (being->is_begun) tn_refuse_fit(fit, TN_CYCLE, "%s is among its own prototypes", desc->name);
    if (depth > MOST_PROTOTYPE_DEPTH)
        tn_refuse_fit(fit, TN_PAST_LIMIT, "prototypes nest deeper than the limit of %d at %s", MOST_PROTOTYPE_DEPTH,
                      desc->name);
    being->is_begun = true;
    tn_being prototype =
        desc->prototype && !fit->status ? being_used_by(maker, desc->prototype, desc->name) : (tn_being){0};
    if (prototype.id >= maker->first) make_declared_being(maker, prototype.id - maker->first, depth + 1);
    if (fit->status) return;
    tn_being_record inherited = fit->catalog.beings.items[prototype.id];
    tn_being_record *record = &fit->catalog.beings.items[maker->first + index];
    record->children = inherited.children;
    record->claims = claims_of_declared(maker, desc, inherited.claims);
    if (!fit->status) record->row = inherit_row(maker, desc, record->claims, inherited.row);
    for (size_t i = 0; i < TN_COUNT_OF(desc->values) && desc->values[i].type && !fit->status; i++)
        give_declared_value(maker, desc->name, &desc->values[i], record->row);
    if (desc->behaviours[0] && !fit->status) give_declared_behaviours(maker, desc, record->row);
    being->is_made = true;
}

static void name_declared_beings(being_maker *maker) {
    tn_fitting *fit = maker->fit;
    const tn_fit_desc *desc = fit->desc;
    for (int i = 0; i < desc->being_count; i++) {
        tn_being known = desc->base ? tn_find_being(desc->base, desc->beings[i].name) : (tn_being){0};
        if (known.id) {
            give_undescribed(fit, &desc->beings[i], fit->catalog.beings.items[known.id].row, 0);
        } else {
            (void)tn_fit_keep(fit, &maker->declared, (declared_being){.desc = &desc->beings[i]});
        }
    }
    declared_being *declared = maker->declared.items;
    if (maker->declared.count) qsort(declared, maker->declared.count, sizeof *declared, by_declared_name);
    if (maker->declared.count > TN_MOST_BEINGS + 2 - maker->first)
        tn_refuse_fit(fit, TN_PAST_LIMIT, "there are more beings than the limit of %d", TN_MOST_BEINGS);
    for (uint32_t i = 0; i < maker->declared.count && !fit->status; i++) {
        if (i && by_declared_name(&declared[i - 1], &declared[i]) == 0)
            tn_refuse_fit(fit, TN_DUPLICATE_NAME, "the being %s is declared twice", declared[i].desc->name);
        tn_being_record record = {.name = tn_fit_text(fit, declared[i].desc->name)};
        (void)tn_fit_keep(fit, &fit->catalog.beings, record);
    }
}

void tn_add_declared_beings(tn_fitting *fit) {
    const tn_catalog *catalog = &fit->catalog;
    being_maker maker = {.fit = fit, .first = catalog->beings.count};
    name_declared_beings(&maker);
    for (uint32_t i = 0; i < maker.declared.count && !fit->status; i++) make_declared_being(&maker, i, 0);
    for (uint32_t i = 0; i < maker.roles.count && !fit->status; i++) {
        owed_role owed = maker.roles.items[i];
        const tn_being_record *named = &catalog->beings.items[owed.being.id];
        if (tn_range_holds(catalog, named->claims, owed.role.id)) continue;
        tn_refuse_fit(fit, TN_WRONG_ROLE, "%s names %s, which does not claim %s", owed.user,
                      tn_catalog_text(catalog, named->name),
                      tn_catalog_text(catalog, catalog->concepts.items[owed.role.id].name));
    }
    tn_array_free(&catalog->allocator, &maker.declared);
    tn_array_free(&catalog->allocator, &maker.roles);
    tn_array_free(&catalog->allocator, &maker.ids);
}
