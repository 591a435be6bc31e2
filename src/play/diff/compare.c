// Reads two saves into one tree, and lists the places where they disagree.
#include "compare.h"

#include "facts.h"

#include "history/envelope.h"

static void note_no_memory(void *user) {
    tn_fact_reader *reader = user;
    reader->facts->failed = true;
    reader->in = (tn_decoder){.damaged = true};
}

static tn_status read_save(const tn_comparison *comparison, tn_facts *facts) {
    const tn_load_desc *save = &comparison->saves[facts->side];
    tn_unsealed image = {0};
    tn_status status =
        tn_unseal_from((tn_envelope_source){comparison->file_system, comparison->allocator, comparison->log},
                       TN_SAVE_FILE, save, &image);
    if (!status) {
        tn_arena arena = {.allocator = comparison->allocator};
        tn_fact_reader reader = {.facts = facts,
                                 .in = {image.bytes.items, image.bytes.items + image.bytes.count, false},
                                 .knows_designs = image.format > 1};
        reader.values =
            (tn_value_loader){.in = &reader.in, .arena = &arena, .user = &reader, .out_of_memory = note_no_memory};
        tn_read_image_facts(&reader);
        if (!facts->failed && (reader.in.damaged || reader.in.at != reader.in.end)) {
            status = tn_report(comparison->log, (tn_diagnostic){.status = TN_DAMAGED_FILE, .file = save->path},
                               "this save is damaged: what it holds is not a game's state");
        }
        tn_arena_free(&arena);
    }
    tn_array_free(comparison->allocator, &image.bytes);
    return status;
}

static bool is_worth_listing(const tn_facts *facts, const tn_fact *fact) {
    const uint32_t *above = facts->facts.items[fact->parent].values;
    return fact->values[0] != fact->values[1] && (!fact->parent || (above[0] && above[1]));
}

// Returns whether to go on.
static bool list_differences(const tn_comparison *comparison, tn_facts *facts, bool of_bookkeeping) {
    for (tn_fact_id id = 1; id < facts->facts.count; id++) {
        const tn_fact *fact = &facts->facts.items[id];
        if (fact->is_bookkeeping != of_bookkeeping || !is_worth_listing(facts, fact)) continue;
        tn_buffer_clear(&facts->spelling);
        tn_put_place(&facts->spelling, facts, id);
        facts->failed = facts->spelling.status != TN_OK;
        const char *first = fact->values[0] ? tn_interned(&facts->texts, fact->values[0]) : NULL;
        const char *second = fact->values[1] ? tn_interned(&facts->texts, fact->values[1]) : NULL;
        if (facts->failed || !comparison->differs(comparison->user, tn_buffer_text(&facts->spelling), first, second))
            return false;
    }
    return true;
}

tn_status tn_compare_saves(const tn_comparison *comparison) {
    tn_facts facts = {.spelling.allocator = comparison->allocator};
    tn_status status = TN_OK;
    for (; facts.side < 2 && !status && !facts.failed; facts.side++) status = read_save(comparison, &facts);
    if (!status && !facts.failed && list_differences(comparison, &facts, false))
        (void)list_differences(comparison, &facts, true);
    if (!status && facts.failed)
        status = tn_fail(comparison->log, TN_OUT_OF_MEMORY, "memory ran out while two saves were compared");
    tn_facts_free(&facts);
    return status;
}
