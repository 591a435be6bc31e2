// Laying out ahead the runs that a system visits, so that tn_next is a few loads.
#include "frame.h"

// With this many shares, threads end close together. Smaller ones would cost more to hand out than they gain.
enum { WANTED_SHARES = 128, SMALLEST_SHARE = 512, LARGEST_SHARE = 4096 };

static void *const *columns_at(const tn_survey *survey, uint32_t index) {
    return survey->term_count ? survey->columns.items + (size_t)index * survey->term_count : NULL;
}

// ---- Whole tables ----

// False when the selection does not go by whole tables, or memory runs out.
static bool knows_tables(const tn_world *world, tn_survey *survey) {
    if (!tn_goes_by_tables(world, &survey->selection)) return false;
    if (survey->tables_version == world->tables_version + 1) return true;
    tn_indexes *tables = &survey->tables;
    survey->tables_version = survey->columns.count = 0;
    if (!tn_array_reserve(world->allocator, tables, world->tables.count) ||
        !tn_list_tables(world, &survey->selection, tables->items, &tables->count) ||
        !tn_array_reserve(world->allocator, &survey->columns, (size_t)tables->count * survey->term_count) ||
        !tn_array_reserve(world->allocator, &survey->runs, tables->count))
        return false;
    for (uint32_t i = 0; i < tables->count; i++) {
        for (const tn_term *term = survey->terms; term->key; term++)
            survey->columns.items[survey->columns.count++] = tn_column_of(world, tables->items[i], term->shape);
    }
    survey->tables_version = world->tables_version + 1;
    return true;
}

static void run_through_tables(const tn_world *world, tn_survey *survey) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < survey->tables.count; i++) {
        const tn_table *table = &world->tables.items[survey->tables.items[i]];
        survey->runs.items[count] = (tn_run){table->slots, columns_at(survey, i), table->count, 0};
        count += table->count != 0;
    }
    survey->runs.count = count;
}

// ---- Any selection ----

static bool search_for_runs(const tn_world *world, tn_survey *survey) {
    survey->tables_version = survey->runs.count = survey->columns.count = 0;
    tn_cursor cursor = {0};
    for (tn_run run = {0}; (run.count = tn_next_run(world, &survey->selection, &cursor, &run.slots));) {
        for (const tn_term *term = survey->terms; term->key; term++) {
            if (!tn_array_push(world->allocator, &survey->columns, tn_value_at(world, run.slots[0], term->shape)))
                return false;
        }
        if (!tn_array_push(world->allocator, &survey->runs, run)) return false;
    }
    for (uint32_t i = 0; i < survey->runs.count; i++) survey->runs.items[i].columns = columns_at(survey, i);
    return true;
}

bool tn_refresh_survey(const tn_realm *realm, tn_survey *survey) {
    const tn_world *world = &realm->world;
    if (survey->version == world->version + 1) return true;
    survey->version = 0;
    if (knows_tables(world, survey)) {
        run_through_tables(world, survey);
    } else if (!search_for_runs(world, survey)) {
        return false;
    }
    survey->version = world->version + 1;
    return true;
}

// ---- Shares ----

// It follows from the state alone, since a system can tell how often it is called.
static uint32_t suitable_share_size(const tn_survey *survey) {
    uint32_t entities = 0;
    for (uint32_t i = 0; i < survey->runs.count; i++) entities += survey->runs.items[i].count;
    uint32_t size = LARGEST_SHARE;
    while (size > SMALLEST_SHARE && entities / size < WANTED_SHARES) size /= 2;
    return size;
}

bool tn_cut_into_shares(const tn_allocator *allocator, tn_survey *survey, uint32_t share_size) {
    if (!share_size) share_size = suitable_share_size(survey);
    survey->pieces.count = survey->shares.count = 0;
    uint32_t room = 0;
    for (uint32_t i = 0; i < survey->runs.count; i++) {
        for (tn_run left = survey->runs.items[i]; left.count;) {
            if (!room && !tn_array_push(allocator, &survey->shares, (tn_range){survey->pieces.count, 0})) return false;
            if (!room) room = share_size;
            uint32_t taken = left.count < room ? left.count : room;
            if (!tn_array_push(allocator, &survey->pieces, (tn_run){left.slots, left.columns, taken, left.row}))
                return false;
            survey->shares.items[survey->shares.count - 1].count++;
            left = (tn_run){left.slots + taken, left.columns, left.count - taken, left.row + taken};
            room -= taken;
        }
    }
    return true;
}

void tn_forget_survey(tn_survey *survey) {
    survey->version = survey->tables_version = 0;
}

void tn_free_survey(const tn_allocator *allocator, tn_survey *survey) {
    tn_array_free(allocator, &survey->runs);
    tn_array_free(allocator, &survey->columns);
    tn_array_free(allocator, &survey->tables);
    tn_array_free(allocator, &survey->pieces);
    tn_array_free(allocator, &survey->shares);
}
