// The concepts that a program declares, and the built-in definitions that its behaviours need.
#include "fitting.h"

#include <stdlib.h>
#include <string.h>

// As the bake declares it for every game.
typedef struct script_aspect {
    tn_being use;
    tn_list also;
} script_aspect;
typedef tn_being script_item;
TN_DESCRIBE_ITEM(script_item, TN_REF, "Behaviour", NULL);
TN_DESCRIBE_AS(script_aspect, "Script", TN_ASPECT, TN_FIELD_WITH(script_aspect, use, TN_REF, "Behaviour", NULL),
               TN_FIELD_WITH(script_aspect, also, TN_LIST, NULL, &script_item_type));

static bool declares_behaviours(const tn_fit_desc *desc) {
    for (const tn_being_desc *being = desc->beings; being && being < desc->beings + desc->being_count; being++) {
        if (being->behaviours[0]) return true;
        for (int i = 0; i < TN_MOST_TYPES && being->concepts[i]; i++) {
            if (strcmp(being->concepts[i], "Behaviour") == 0) return true;
        }
    }
    return false;
}

static int by_concept_name(const void *first, const void *second) {
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

// They lie in a package of their own, so that what is written of the program leaves them out.
static void add_behaviour_definitions(tn_fitting *fit) {
    tn_catalog *catalog = &fit->catalog;
    if (!catalog->packages.count)
        (void)tn_fit_keep(fit, &catalog->packages, (tn_package_record){.format = TN_FIRST_FORMAT});
    if (!tn_fit_keep(fit, &catalog->packages, (tn_package_record){.builtin = true, .format = TN_FIRST_FORMAT})) return;
    tn_shape script = tn_add_described_shape(fit, &script_aspect_type, script_aspect_type.name, TN_ASPECT);
    if (fit->status) return;
    catalog->shapes.items[script.id].package = catalog->packages.count - 1;
    catalog->concepts.items[tn_fitted_concept(fit, "Behaviour").id].package = catalog->packages.count - 1;
}

void tn_name_concepts(tn_fitting *fit) {
    const tn_fit_desc *desc = fit->desc;
    TN_ARRAY(const char *) names = {0};
    bool adds_behaviour = declares_behaviours(desc) && !tn_fitted_concept(fit, "Behaviour").id;
    if (adds_behaviour) (void)tn_fit_keep(fit, &names, "Behaviour");
    for (int i = 0; i < desc->concept_count; i++) (void)tn_fit_keep(fit, &names, desc->concepts[i].name);
    if (names.count) qsort((void *)names.items, names.count, sizeof *names.items, by_concept_name);
    for (uint32_t i = 0; i < names.count && !fit->status; i++) {
        const char *name = names.items[i];
        if (i && strcmp(name, names.items[i - 1]) == 0) {
            tn_refuse_fit(fit, TN_DUPLICATE_NAME, "the concept %s is declared twice, or is built in", name);
        } else if (!tn_fitted_concept(fit, name).id) {
            tn_concept_record record = {.name = tn_fit_text(fit, name)};
            (void)tn_fit_keep(fit, &fit->catalog.concepts, record);
        }
    }
    tn_release(&fit->catalog.allocator, (void *)names.items, names.capacity * sizeof *names.items);
    if (adds_behaviour && !fit->status) add_behaviour_definitions(fit);
}

tn_shape tn_listed_shape(tn_fitting *fit, const tn_type *type, tn_shape_kind last_kind, const char *user) {
    tn_shape shape = tn_fitted_shape(fit, type->name);
    const tn_shape_record *record = &fit->catalog.shapes.items[shape.id];
    if (!shape.id) {
        tn_refuse_fit(fit, TN_UNKNOWN_NAME, "%s has %s, which is not among `types`", user,
                      type->name ? type->name : "a type");
    } else if (record->kind > (uint32_t)last_kind) {
        tn_refuse_fit(fit, TN_WRONG_KIND, "%s has the %s %s, and can have only %s", user,
                      tn_kind_name((tn_shape_kind)record->kind), type->name,
                      last_kind == TN_ASPECT ? "aspects" : "aspects and components");
    } else if (type->size && type->size != record->size) {
        tn_refuse_struct(fit, type->name, "", "has a size of %u in %s, and its shape has %u; list it among `types`",
                         type->size, user, record->size);
    } else {
        return shape;
    }
    return (tn_shape){0};
}

void tn_fill_concepts(tn_fitting *fit) {
    for (int i = 0; i < fit->desc->concept_count && !fit->status; i++) {
        const tn_concept_desc *desc = &fit->desc->concepts[i];
        tn_concept role = tn_fitted_concept(fit, desc->name);
        if (fit->base && role.id < fit->base->concepts.count) continue;
        uint32_t shapes[TN_MOST_TYPES];
        uint32_t count = 0;
        for (; count < TN_MOST_TYPES && desc->reveals.items[count]; count++)
            shapes[count] = tn_listed_shape(fit, desc->reveals.items[count], TN_COMPONENT, desc->name).id;
        tn_fit_has_room(fit, tn_catalog_add_ids(&fit->catalog, shapes, tn_sort_distinct(shapes, count),
                                                &fit->catalog.concepts.items[role.id].reveals));
    }
}
