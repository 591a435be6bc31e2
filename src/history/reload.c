// Moving a running game onto new content.
#include "image.h"

static bool carry_listeners(const tn_runtime *from, tn_runtime *to) {
    to->last_listener = from->last_listener;
    TN_EACH_STATE_RUNNER(old, from) {
        tn_step *writer = tn_writer(to, old->desc->name);
        for (uint32_t i = 0; writer && i < old->listeners.count; i++) {
            tn_listening listening = old->listeners.items[i];
            listening.desc.event = tn_find_shape(to->knowledge, tn_shape_name(from->knowledge, listening.desc.event));
            if (!tn_array_push(to->allocator, &tn_context_of(writer)->runner->listeners, listening)) return false;
        }
    }
    return true;
}

// What the player is pressing, and what no tick has read yet.
static void carry_input(const tn_runtime *from, tn_runtime *to) {
    for (uint32_t i = 0; i < from->failures.count; i++)
        (void)tn_push_failure(to, from->failures.items[i].kind, from->failures.items[i].name);
    for (uint32_t i = 0; i < from->pending_choices.count; i++)
        (void)tn_push_choice(to, from->pending_choices.items[i].player, from->pending_choices.items[i].number);
    to->shows_options = from->shows_options;
    if (to->knowledge->catalog.game.players) to->pending_roster = from->pending_roster;
    const tn_catalog *old = &from->knowledge->catalog;
    for (size_t i = 0; i < tn_action_slots(from); i++) {
        tn_action action =
            tn_find_action(to->knowledge, tn_catalog_text(old, old->actions.items[i % old->actions.count]));
        if (action.id) (void)tn_push_action(to, (int)(i / old->actions.count), action, from->devices.actions[i]);
    }
    for (size_t i = 0; i < tn_axis_slots(from); i++) {
        tn_axis axis = tn_find_axis(to->knowledge, tn_catalog_text(old, old->axes.items[i % old->axes.count]));
        if (axis.id) (void)tn_push_axis(to, (int)(i / old->axes.count), axis, from->devices.axes[i]);
    }
}

tn_status tn_reload(tn_runtime **runtime, tn_setup *setup) {
    tn_status status = runtime && setup ? tn_check_may_replace(*runtime, "tn_reload") : TN_BAD_ARGUMENT;
    if (status) {
        tn_setup_free(setup);
        return status;
    }
    tn_runtime *from = *runtime;
    tn_runtime *to = tn_build_runtime(setup, &status);
    if (!to) return status;
    tn_encoder image = {.allocator = from->allocator};
    status = tn_write_image(from, true, &image);
    if (!status)
        status = tn_read_image(
            to,
            &(tn_image_desc){
                {image.bytes.items, image.bytes.items + image.bytes.count, false}, TN_SAVE_FORMAT, NULL, true, from});
    tn_array_free(from->allocator, &image.bytes);
    if (!status && !carry_listeners(from, to))
        status = tn_fail(to->log, TN_OUT_OF_MEMORY, "memory ran out during a reload");
    if (!status) status = tn_refresh_derived_state(to);
    if (status) {
        tn_runtime_free(to);
        return status;
    }
    to->pace = from->pace;
    to->leftover = from->leftover;
    tn_end_recording(from);
    to->recorder = from->recorder;
    to->recordings = from->recordings;
    from->recorder = (tn_recorder){0};
    carry_input(from, to);
    to->save_list = from->save_list;
    from->save_list = (tn_bytes){0};
    *runtime = to;
    tn_runtime_free(from);
    return TN_OK;
}
