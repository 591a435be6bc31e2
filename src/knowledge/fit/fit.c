// Fitting Knowledge to a program's own structs, and adding what the program declares, from end to end.
#include "fitting.h"

#include "knowledge/content_format.h"

#include <string.h>

static void copy_base_catalog(tn_fitting *fit) {
    const tn_catalog *base = fit->base;
    tn_catalog *copy = &fit->catalog;
    copy->game = base->game;
    copy->file_system = base->file_system;
    tn_fit_has_room(fit, tn_interner_copy(&copy->allocator, &copy->texts, &base->texts) &&
                             tn_interner_copy(&copy->allocator, &copy->paths, &base->paths));
#define COPY_TABLE(type, name)                \
    copy->name.count = 0;                     \
    tn_fit_has_room(fit, !base->name.count || \
                             tn_array_append(&copy->allocator, &copy->name, base->name.items, base->name.count));
    TN_CATALOG_TABLES(COPY_TABLE)
    COPY_TABLE(uint32_t, asset_files)
    COPY_TABLE(uint32_t, stray_assets)
    COPY_TABLE(uint32_t, script_files)
#undef COPY_TABLE
    // Layouts are made again, once the shapes have their new sizes.
    copy->layouts.count = 1;
    copy->parts.count = 0;
    tn_fit_has_room(fit, tn_array_extend(&copy->allocator, &fit->structs, base->shapes.count));
}

static bool is_listed_earlier(const tn_fit_desc *desc, int index) {
    for (int i = 0; i < index; i++) {
        if (strcmp(desc->types[i]->name, desc->types[index]->name) == 0) return true;
    }
    return false;
}

static void fit_listed_types(tn_fitting *fit) {
    const tn_fit_desc *desc = fit->desc;
    for (int i = 0; i < desc->type_count && fit->status != TN_OUT_OF_MEMORY; i++) {
        const tn_type *type = desc->types[i];
        tn_shape shape = desc->base ? tn_find_shape(desc->base, type->name) : (tn_shape){0};
        if (is_listed_earlier(desc, i) || !tn_is_sound_struct(fit, type)) continue;
        if (shape.id) {
            tn_fit_shape(fit, shape, type);
        } else {
            tn_add_described_shape(fit, type, type->name, type->kind);
        }
    }
    if (fit->base) tn_check_shared_records(fit);
}

static void move_any_base(tn_fitting *fit) {
    if (fit->base) tn_move_base_values(fit);
}

static void add_declared_controls(tn_fitting *fit, bool are_axes) {
    tn_catalog *catalog = &fit->catalog;
    for (int i = 0; i < (are_axes ? fit->desc->axis_count : fit->desc->action_count); i++) {
        tn_text name = tn_fit_text(fit, (are_axes ? fit->desc->axes : fit->desc->actions)[i]);
        const tn_text *known = are_axes ? catalog->axes.items : catalog->actions.items;
        uint32_t left = are_axes ? catalog->axes.count : catalog->actions.count;
        while (left && known[left - 1].id != name.id) left--;
        if (!left)
            (void)(are_axes ? tn_fit_keep(fit, &catalog->axes, name) : tn_fit_keep(fit, &catalog->actions, name));
    }
}

static void add_declared_input(tn_fitting *fit) {
    add_declared_controls(fit, false);
    add_declared_controls(fit, true);
}

static bool is_counted(const void *items, int count) {
    return count == 0 || (count > 0 && items);
}

static bool is_given_name(const char *name) {
    return name && *name;
}

// What the descriptor lacks, or NULL.
static const char *lack_in(const tn_fit_desc *desc) {
    bool is_whole = is_counted((const void *)desc->types, desc->type_count);
    for (int i = 0; is_whole && i < desc->type_count; i++)
        is_whole = desc->types[i] && desc->types[i]->name && desc->types[i]->kind < TN_ITEM;
    if (!is_whole) return "types from TN_DESCRIBE, none of which is a TN_ITEM, and their count";
    is_whole = is_counted(desc->concepts, desc->concept_count) && is_counted(desc->beings, desc->being_count) &&
               is_counted((const void *)desc->actions, desc->action_count) &&
               is_counted((const void *)desc->axes, desc->axis_count);
    for (int i = 0; is_whole && i < desc->concept_count; i++) is_whole = is_given_name(desc->concepts[i].name);
    for (int i = 0; is_whole && i < desc->being_count; i++) is_whole = is_given_name(desc->beings[i].name);
    for (int i = 0; is_whole && i < desc->action_count; i++) is_whole = is_given_name(desc->actions[i]);
    for (int i = 0; is_whole && i < desc->axis_count; i++) is_whole = is_given_name(desc->axes[i]);
    return is_whole ? NULL : "a name for each concept, being, action and axis, and their counts";
}

// Two structs may have one name, and a being may hold a struct that is not listed.
static tn_status check_fitted_types(const tn_fit_desc *desc, const tn_knowledge *knowledge) {
    tn_status status =
        tn_check_contract(knowledge, &(tn_contract){.types = desc->types, .type_count = desc->type_count}, &desc->log);
    for (int i = 0; i < desc->being_count; i++) {
        const tn_being_desc *being = &desc->beings[i];
        for (size_t at = 0; !status && at < TN_COUNT_OF(being->values) && being->values[at].type; at++)
            status = tn_check_type(knowledge, being->values[at].type, &desc->log, &(tn_shape){0});
    }
    return status;
}

tn_knowledge *tn_fit_knowledge(const tn_fit_desc *desc) {
    if (!desc) return NULL;
    if (lack_in(desc)) {
        tn_fail(&desc->log, TN_BAD_ARGUMENT, "tn_fit_knowledge needs %s", lack_in(desc));
        return NULL;
    }
    if (desc->format < 0 || tn_is_later_format((uint32_t)desc->format)) {
        tn_fail(&desc->log, TN_BAD_ARGUMENT, "tn_fit_knowledge was asked for format %d, and the newest is %d",
                desc->format, TN_NEWEST_FORMAT);
        return NULL;
    }
    tn_fitting fit = {.desc = desc, .base = desc->base ? &desc->base->catalog : NULL};
    if (tn_fit_has_room(&fit, tn_catalog_init(&fit.catalog, desc->allocator)) && fit.base) copy_base_catalog(&fit);
    if (!fit.base && desc->format) fit.catalog.game.format = (uint32_t)desc->format;
    void (*const stages[])(tn_fitting *) = {tn_name_concepts,  fit_listed_types, tn_watch_listed_shapes,
                                            move_any_base,     tn_fill_concepts, tn_add_declared_beings,
                                            add_declared_input};
    for (size_t i = 0; i < TN_COUNT_OF(stages) && !fit.status; i++) stages[i](&fit);
    tn_knowledge *knowledge = fit.status ? NULL : tn_knowledge_freeze(&fit.catalog, &desc->log);
    tn_map_free(&desc->allocator, &fit.slices);
    tn_release(&desc->allocator, (void *)fit.structs.items, fit.structs.capacity * sizeof(const tn_type *));
    tn_catalog_free(&fit.catalog);
    if (knowledge && !check_fitted_types(desc, knowledge)) return knowledge;
    tn_knowledge_free(knowledge);
    return NULL;
}
