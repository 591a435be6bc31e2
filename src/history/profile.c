// Writing and reading the profile.
#include "profile.h"

#include "knowledge/content_format.h"
#include "loading.h"

#include <string.h>

bool tn_has_profile(const tn_runtime *runtime) {
    for (tn_shape shape = {1}; shape.id < runtime->shape_count; shape.id++) {
        if (tn_is_in_profile(runtime->runners, shape)) return true;
    }
    return false;
}

static void reset(tn_runtime *runtime, tn_shape shape) {
    memcpy(tn_resource_in(runtime->runners, shape), tn_shape_defaults(runtime->knowledge, shape),
           tn_shape_record_of(runtime->knowledge, shape)->size);
}

void tn_reset_profile(tn_runtime *runtime) {
    for (tn_shape shape = {1}; shape.id < runtime->shape_count; shape.id++) {
        if (tn_is_in_profile(runtime->runners, shape)) reset(runtime, shape);
    }
}

void tn_write_profile(tn_runtime *runtime, tn_encoder *out) {
    tn_encoder block = {.allocator = runtime->allocator};
    for (tn_shape shape = {1}; shape.id < runtime->shape_count; shape.id++) {
        if (!tn_is_in_profile(runtime->runners, shape)) continue;
        block.bytes.count = 0;
        tn_write_resource(runtime, shape, &block);
        tn_encode_block(out, block.bytes.items, block.bytes.count);
    }
    out->failed |= block.failed;
    tn_array_free(block.allocator, &block.bytes);
}

static void pass_on(tn_loading *loading, tn_profile_reading *profile) {
    tn_decoder block = loading->desc->bytes;
    tn_report_on(loading->runtime, profile->path, TN_WARNING, TN_NO_PLACE,
                 "the profile has %s, and no resource of that name has `$profile: true` now, so it is %s",
                 loading->shapes->whole.name, profile->unknown ? "kept for later" : "dropped");
    if (!profile->unknown) return;
    tn_encode_block(profile->unknown, block.at, (size_t)(block.end - block.at));
    tn_load_has_room(loading, !profile->unknown->failed);
}

// As an image is, it is read once to check it, and then in earnest.
static void read_resource(tn_loading *loading, tn_profile_reading *profile) {
    tn_runtime *runtime = loading->runtime;
    tn_load_strings(loading);
    if (!loading->in.damaged) tn_load_shapes(loading);
    loading->in.damaged = loading->in.damaged || loading->shape_count != 1 || loading->shapes->kind != TN_RESOURCE;
    if (loading->in.damaged) return;
    const tn_saved_shape *shape = loading->shapes;
    if (!tn_is_in_profile(runtime->runners, shape->now)) {
        pass_on(loading, profile);
        return;
    }
    tn_decoder value = loading->in;
    tn_load_value(loading, shape, NULL, &(tn_design){0});
    loading->in.damaged |= loading->in.at != loading->in.end;
    if (loading->in.damaged) return;
    loading->in = value;
    loading->in_earnest = true;
    reset(runtime, shape->now);
    tn_load_value(loading, shape, tn_resource_in(runtime->runners, shape->now), &(tn_design){0});
}

tn_status tn_read_profile(tn_runtime *runtime, tn_profile_reading *profile) {
    const tn_catalog *catalog = &runtime->knowledge->catalog;
    tn_decoder in = profile->bytes;
    tn_status status = TN_OK;
    while (!status && in.at < in.end && !in.damaged) {
        const tn_image_desc desc = {
            .bytes = tn_decode_block(&in), .format = TN_SAVE_FORMAT, .path = profile->path, .drop_missing = true};
        tn_loading loading = {.runtime = runtime,
                              .catalog = catalog,
                              .desc = &desc,
                              .in = desc.bytes,
                              .knows_designs = true,
                              .value_follows = tn_format_has(catalog->game.format, TN_FORMAT_LOAD_FOLLOWS_DESIGN),
                              .arena.allocator = runtime->allocator};
        if (!in.damaged) read_resource(&loading, profile);
        status = loading.status;
        in.damaged |= loading.in.damaged;
        profile->has_lost |= loading.losses.count > 0;
        tn_map_free(runtime->allocator, &loading.losses);
        tn_value_loader_free(&loading.values);
        tn_arena_free(&loading.arena);
    }
    if (status || !in.damaged) return status;
    return tn_report_on(runtime, profile->path, TN_ERROR, TN_DAMAGED_FILE, "the profile is damaged");
}
