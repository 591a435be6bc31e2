// The commands that change nothing: list, get and explain.
#include "editing.h"
#include "search.h"

#include <tenet/decision.h>

static void put_row(tn_editing *edit, const tn_realm *realm, tn_entity entity) {
    const char *being = tn_being_name(edit->knowledge, tn_being_of(&realm->reader.step, entity));
    tn_put_entity_word(&edit->out, &realm->reader.step, entity);
    tn_put(&edit->out, "  ");
    tn_put_word(&edit->out, being ? being : "none");
    tn_put(&edit->out, "\n");
}

bool tn_list_command(tn_editing *edit) {
    const char *text = tn_at_end(edit) ? "" : tn_take_word(edit);
    if (!text || !tn_expect_end(edit)) return false;
    tn_roll roll = {0};
    for (uint32_t world = 0; world < edit->runtime->realm_count && !edit->status; world++) {
        const tn_realm *realm = &edit->runtime->realms[world];
        if (realm->is_omitted || realm->desc->presentation) continue;
        if (!tn_search_world(&realm->world, text, &roll)) tn_edit_exhausted(edit);
        for (uint32_t i = 0; i < roll.entities.count && !edit->status; i++)
            put_row(edit, realm, roll.entities.items[i]);
    }
    tn_roll_free(edit->runtime->allocator, &roll);
    return !edit->status;
}

static void put_component(void *user, tn_shape shape, void *value) {
    const tn_json_writer *writer = user;
    const tn_catalog *catalog = writer->dictionary->catalog;
    tn_put_format(writer->out, "%s: ", tn_catalog_text(catalog, catalog->shapes.items[shape.id].name));
    tn_put_json_shape(writer, shape, value);
    tn_put(writer->out, "\n");
}

bool tn_get_command(tn_editing *edit) {
    tn_target target;
    if (!tn_take_target(edit, &target)) return false;
    tn_json_writer writer = tn_value_writer(&edit->out, target.realm);
    if (tn_at_end(edit)) {
        tn_visit_components(&target.realm->world, tn_slot_of(target.entity), put_component, &writer);
        return true;
    }
    const char *path = tn_take_word(edit);
    if (!path || !tn_expect_end(edit)) return false;
    const char *field_name = tn_split_path(edit, &path);
    tn_shape shape;
    const uint8_t *value = tn_need_shape(edit, path, &shape) ? tn_need_component(edit, target, shape) : NULL;
    const tn_field_record *field = value && field_name ? tn_need_field(edit, shape, field_name) : NULL;
    if (edit->status) return false;
    if (field) {
        tn_put_json_field(&writer, field, value + field->offset);
    } else {
        tn_put_json_shape(&writer, shape, value);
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
    edit->status = tn_explain(&target.realm->writer.step, target.entity, TN_EXPLANATION_TEXT, output);
    return !edit->status;
}
