// Moving a running game onto new content.
#include "history/image.h"
#include "kept_bytes.h"
#include "world/links.h"

static bool carry_listeners(const tn_runtime *from, tn_runtime *to) {
    to->last_listener = from->last_listener;
    TN_EACH_RUNNER(old, from, true) {
        tn_step *writer = tn_writer(to, old->desc->name);
        if (writer && tn_is_presentation(writer) != old->desc->presentation) continue;
        if (writer) tn_context_of(writer)->runner->last_unsaved_listener = old->last_unsaved_listener;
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

// Unlike a restore or a load, a reload has put presentation's entities into new worlds.
static tn_status refresh_presentation(tn_runtime *runtime) {
    TN_EACH_RUNNER(runner, runtime, true) {
        if (!runner->desc->presentation) continue;
        runner->world.version++;
        (void)tn_keep_previous(runner);            // at worst there are none
        (void)tn_index_links_anew(&runner->world); // at worst searches are slow
        tn_refill_caches(runner, TN_RELOADED);
    }
    return runtime->frame.status == TN_OUT_OF_MEMORY ? TN_OUT_OF_MEMORY : TN_OK;
}

static tn_status carry_state(tn_runtime *from, tn_runtime *to) {
    tn_encoder image = {.allocator = from->allocator};
    tn_kept_bytes kept = {.from = from, .to = to};
    tn_status status = tn_write_image(from, true, &image);
    if (!status && !tn_keep_undescribed(&kept))
        status = tn_fail(to->log, TN_OUT_OF_MEMORY, "memory ran out during a reload");
    if (!status) {
        tn_decoder bytes = {image.bytes.items, image.bytes.items + image.bytes.count, false};
        status = tn_read_image(to, &(tn_image_desc){bytes, TN_SAVE_FORMAT, NULL, true, from});
    }
    if (!status) tn_return_undescribed(&kept);
    tn_kept_bytes_free(&kept);
    tn_array_free(from->allocator, &image.bytes);
    return status;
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
    status = carry_state(from, to);
    if (!status && !carry_listeners(from, to))
        status = tn_fail(to->log, TN_OUT_OF_MEMORY, "memory ran out during a reload");
    if (!status) status = refresh_presentation(to);
    if (!status) status = tn_refresh_derived_state(to, TN_RELOADED);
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
