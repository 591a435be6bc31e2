// Meters in the view: the number that each shows, and the number that would fill it.
#include "view.h"

// False when neither the entity nor any above it has the field.
static bool read_number(const tn_step *game, tn_entity entity, tn_meter_source reading, float *number) {
    *number = reading.constant;
    if (!reading.place.shape.id) return true;
    const char *value = NULL;
    if (reading.place.kind == TN_RESOURCE) {
        value = tn_resource_by_shape(game, reading.place.shape);
    } else {
        for (; !value && tn_alive(game, entity); entity = tn_parent_of(game, entity)) {
            value = tn_look_by_shape(game, entity, reading.place.shape);
        }
    }
    if (!value) return false;
    const void *field = value + reading.place.offset;
    if (reading.place.type == TN_NUMBER) {
        *number = *(const float *)field;
    } else if (reading.place.type == TN_PRECISE) {
        *number = (float)*(const double *)field;
    } else {
        uint64_t bits = 0;
        memcpy(&bits, field, reading.place.size);
        uint64_t sign = UINT64_C(1) << (8 * reading.place.size - 1);
        *number = reading.place.type == TN_UNSIGNED ? (float)bits : (float)(int64_t)((bits ^ sign) - sign);
    }
    return true;
}

// The game plays on, with that meter hidden.
static void report_as_warning(void *log, const tn_diagnostic *diagnostic) {
    tn_diagnostic warning = *diagnostic;
    warning.severity = TN_WARNING;
    tn_send_diagnostic(*(const tn_log *)log, &warning);
}

// Set-up has been through each being's, and a host's own check through every one that content wrote.
static bool was_reported(const tn_step *game, tn_entity entity, const Meter *meter, bool is_checked) {
    const tn_knowledge *knowledge = game->knowledge;
    const Meter *designed =
        tn_through(tn_lens_for(knowledge, tn_shape_of(knowledge, Meter)), tn_being_of(game, entity), Meter);
    if (designed && designed->field.id == meter->field.id && designed->full.id == meter->full.id) return true;
    return is_checked && *tn_known_text(knowledge, meter->field) &&
           (!meter->full.id || *tn_known_text(knowledge, meter->full));
}

static void report_once(const tn_step *game, tn_step *view, tn_entity entity, const Meter *meter) {
    ViewMistakes *mistakes = tn_edit_resource(view, ViewMistakes);
    int room = (int)(sizeof mistakes->fields.items / sizeof *mistakes->fields.items);
    for (int i = 0; i < mistakes->fields.count; i++) {
        if (mistakes->fields.items[i].id == meter->field.id) return;
    }
    if (mistakes->fields.count == room) return;
    mistakes->fields.items[mistakes->fields.count++] = meter->field;
    tn_meter_readings unused;
    tn_bind_meter(game->knowledge, tn_text_of(game, meter->field), tn_text_of(game, meter->full),
                  tn_being_name(game->knowledge, tn_being_of(game, entity)), (tn_log){report_as_warning, game->user},
                  &unused);
}

// A crowd's meters name the same fields, so the last answer is kept.
typedef struct meter_binding {
    tn_text field, full;
    bool tried, good;
    bool is_checked; // as in tn_kit_desc
    tn_meter_readings readings;
} meter_binding;

static void show_meter(const tn_step *game, tn_step *view, tn_entity entity, const Meter *meter, meter_binding *last) {
    if (!last->tried || last->field.id != meter->field.id || last->full.id != meter->full.id) {
        *last =
            (meter_binding){.field = meter->field, .full = meter->full, .tried = true, .is_checked = last->is_checked};
        last->good = tn_bind_meter(game->knowledge, tn_text_of(game, meter->field), tn_text_of(game, meter->full), NULL,
                                   tn_log_nowhere(), &last->readings) == TN_OK;
        if (!last->good && !was_reported(game, entity, meter, last->is_checked)) report_once(game, view, entity, meter);
    }
    tn_entity counterpart = tn_counterpart_of(game, entity);
    ViewPose *pose = tn_update_pose(game, view, entity);
    ViewGauge *gauge = tn_edit(view, counterpart, ViewGauge);
    Meter *shown = tn_edit(view, counterpart, Meter);
    if (!pose || !gauge || !shown) return;
    *shown = *meter;
    shown->source = (tn_entity){0};
    pose->hidden |= !last->good;

    // When its source has gone a meter is empty, and as long as it was.
    tn_entity source = meter->source.bits ? meter->source : entity;
    ViewGauge now = {0};
    if (last->good && read_number(game, source, last->readings.full, &now.full)) gauge->full = now.full;
    gauge->value = last->good && read_number(game, source, last->readings.value, &now.value) ? now.value : 0;
}

static void show_meters(tn_step *game, tn_step *view, bool is_checked) {
    meter_binding last = {.is_checked = is_checked};
    for (tn_batch batch = {0}; tn_next(game, &batch);) {
        const Meter *meters = tn_read(&batch, Meter);
        for (int i = 0; i < batch.count; i++) show_meter(game, view, tn_entity_at(&batch, i), &meters[i], &last);
    }
    tn_cut_teleported_poses(game, view);
}

static void show_checked_meters(tn_step *game, tn_step *view) {
    show_meters(game, view, true);
}

static void show_unchecked_meters(tn_step *game, tn_step *view) {
    show_meters(game, view, false);
}

tn_status tn_add_meter_view(tn_setup *setup, bool is_checked) {
    tn_bridge_desc meters = {
        .name = "ShowMeters",
        .sentence = "A meter shows how full its field is.",
        .run = is_checked ? show_checked_meters : show_unchecked_meters,
        .user = (void *)&tn_describe_setup(setup)->log,
        .query.with = TN_TYPES(Meter),
        .writes = TN_TYPES(ViewMistakes),
        .grants = TN_TYPES(Meter, ViewGauge),
    };
    return tn_add_posing_bridge(setup, meters);
}
