// The commands that change nothing: list, get and explain.
#include "editing.h"
#include "search.h"

#include <tenet/decision.h>

static void put_row(tn_editing *edit, const tn_runner *runner, tn_entity entity) {
    const char *being = tn_being_name(edit->knowledge, tn_being_of(&runner->reader.step, entity));
    tn_put_entity_word(&edit->out, &runner->reader.step, entity);
    tn_put(&edit->out, "  ");
    tn_put_word(&edit->out, being ? being : "none");
    if (tn_is_dormant(&runner->world, tn_slot_of(entity))) tn_put(&edit->out, "  (resting)");
    tn_put(&edit->out, "\n");
}

bool tn_list_command(tn_editing *edit) {
    const char *text = tn_at_end(edit) ? "" : tn_take_word(edit);
    if (!text || !tn_expect_end(edit)) return false;
    tn_entity_list list = {0};
    for (uint32_t world = 0; world < edit->runtime->runner_count && !edit->status; world++) {
        const tn_runner *runner = &edit->runtime->runners[world];
        if (runner->is_omitted || runner->desc->presentation) continue;
        if (!tn_search_world(&runner->world, text, &list)) tn_edit_exhausted(edit);
        for (uint32_t i = 0; i < list.entities.count && !edit->status; i++)
            put_row(edit, runner, list.entities.items[i]);
    }
    tn_entity_list_free(edit->runtime->allocator, &list);
    return !edit->status;
}

static void put_component(void *user, tn_shape shape, void *value) {
    const tn_value_printer *printer = user;
    const tn_catalog *catalog = printer->dictionary->catalog;
    tn_put_format(printer->out, "%s: ", tn_catalog_text(catalog, catalog->shapes.items[shape.id].name));
    tn_put_json_shape(printer, shape, value);
    tn_put(printer->out, "\n");
}

bool tn_get_command(tn_editing *edit) {
    tn_target target;
    if (!tn_take_target(edit, &target)) return false;
    tn_value_printer printer = tn_printer_for(&edit->out, target.runner);
    if (tn_at_end(edit)) {
        tn_visit_components(&target.runner->world, tn_slot_of(target.entity), put_component, &printer);
        return true;
    }
    const char *path = tn_take_word(edit);
    if (!path || !tn_expect_end(edit)) return false;
    const char *field_name = tn_split_path(edit, &path);
    const char *part = field_name ? tn_split_path(edit, &field_name) : NULL;
    tn_shape shape;
    const uint8_t *value = tn_need_shape(edit, path, &shape) ? tn_need_component(edit, target, shape) : NULL;
    const tn_field_record *field = value && field_name ? tn_need_field(edit, shape, field_name) : NULL;
    if (edit->status) return false;
    if (field) {
        tn_site site = {&edit->knowledge->catalog, shape, field};
        value = tn_need_part(edit, target.runner, &site, part, value + field->offset);
        if (!value) return false;
        tn_put_json_field(&printer, site.field, value);
    } else {
        tn_put_json_shape(&printer, shape, value);
    }
    tn_put(&edit->out, "\n");
    return true;
}

bool tn_explain_command(tn_editing *edit) {
    tn_target target;
    tn_shape brain;
    if (!tn_take_target(edit, &target) || !tn_expect_end(edit) || !tn_need_shape(edit, "Brain", &brain) ||
        !tn_need_component(edit, target, brain)) {
        return false;
    }
    tn_output output = tn_output_into(&edit->out);
    edit->status = tn_explain(&target.runner->writer.step, target.entity, TN_EXPLANATION_TEXT, output);
    return !edit->status;
}
