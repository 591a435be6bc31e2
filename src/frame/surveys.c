// Laying out ahead the runs that a system visits, so that tn_next is a few inline loads.
#include "frame.h"

// Adds `count` entities to the latest share.
static bool add_run(const tn_realm *realm, tn_survey *survey, const uint32_t *slots, uint32_t count) {
    const tn_allocator *allocator = realm->runtime->allocator;
    for (uint32_t i = 0; i < survey->term_count; i++) {
        if (!tn_array_push(allocator, &survey->columns, tn_value_at(&realm->world, slots[0], survey->shapes[i])))
            return false;
    }
    survey->shares.items[survey->shares.count - 1].count++;
    return tn_array_push(allocator, &survey->runs, (tn_run_){.slots = slots, .count = (int)count});
}

bool tn_refresh_survey(const tn_realm *realm, tn_survey *survey, uint32_t share_size) {
    if (survey->version == realm->world.version + 1) return true;
    survey->version = 0;
    survey->runs.count = survey->columns.count = survey->shares.count = 0;
    tn_cursor cursor = {0};
    const uint32_t *slots;
    uint32_t room = 0;
    for (uint32_t left; (left = tn_next_run(&realm->world, &survey->selection, &cursor, &slots));) {
        while (left) {
            if (!room && !tn_array_push(realm->runtime->allocator, &survey->shares, (tn_range){survey->runs.count, 0}))
                return false;
            if (!room) room = share_size;
            uint32_t taken = left < room ? left : room;
            if (!add_run(realm, survey, slots, taken)) return false;
            slots += taken;
            left -= taken;
            room -= taken;
        }
    }
    for (uint32_t i = 0; survey->term_count && i < survey->runs.count; i++)
        survey->runs.items[i].columns = survey->columns.items + (size_t)i * survey->term_count;
    survey->version = realm->world.version + 1;
    return true;
}

void tn_show_share(tn_context *context, uint32_t share) {
    const tn_survey *survey = context->survey;
    context->step.needs_walk_ = false;
    if (share >= survey->shares.count) return;
    context->step.runs_ = survey->runs.items + survey->shares.items[share].first;
    context->step.run_count_ = survey->shares.items[share].count;
}

void tn_free_survey(const tn_allocator *allocator, tn_survey *survey) {
    tn_array_free(allocator, &survey->runs);
    tn_array_free(allocator, &survey->columns);
    tn_array_free(allocator, &survey->shares);
}
