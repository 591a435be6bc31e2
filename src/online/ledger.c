// The ledger of input.
//
// No peer confirms a tick without the host's own input for it. So the host can place a join at any tick for which it
// has not yet given that, and all will hear of the join in time.
#include "ledger.h"

#include "controls.h"

void tn_start_ledger(tn_ledger *ledger, int64_t tick, uint32_t seated) {
    ledger->seated = seated;
    ledger->first_news = INT64_MAX;
    for (int player = 0; player < TN_MOST_PLAYERS; player++) ledger->last_input[player] = tick;
}

void tn_free_ledger(tn_ledger *ledger) {
    for (tn_ledger_page *page = ledger->pages; page < ledger->pages + TN_LEDGER_TICKS; page++) {
        tn_array_free(ledger->allocator, &page->records.bytes);
        tn_array_free(ledger->allocator, &page->effects.bytes);
    }
}

tn_ledger_page *tn_page_of(tn_ledger *ledger, int64_t tick) {
    tn_ledger_page *page = &ledger->pages[(uint64_t)tick % TN_LEDGER_TICKS];
    if (page->tick == tick) return page;
    *page = (tn_ledger_page){.tick = tick,
                             .records = {ledger->allocator, page->records.bytes, false},
                             .effects = {ledger->allocator, page->effects.bytes, false}};
    page->records.bytes.count = page->effects.bytes.count = 0;
    return page;
}

int64_t tn_known_tick(const tn_ledger *ledger) {
    int64_t known = ledger->last_input[0];
    for (int player = 1; player < TN_MOST_PLAYERS; player++) {
        if (tn_is_seated(ledger, player) && ledger->last_input[player] < known) known = ledger->last_input[player];
    }
    return known;
}

// ---- Entries ----

static tn_ledger_page *page_with_news(tn_ledger *ledger, int64_t tick) {
    if (tick < ledger->first_news) ledger->first_news = tick;
    return tn_page_of(ledger, tick);
}

void tn_enter_input(tn_ledger *ledger, int player, tn_decoder record) {
    uint32_t size = record.at ? (uint32_t)(record.end - record.at) : 0;
    tn_ledger_page *page = (size ? page_with_news : tn_page_of)(ledger, ++ledger->last_input[player]);
    page->arrived |= 1U << player;
    page->places[player].start = page->records.bytes.count;
    page->places[player].size = tn_encode_bytes(&page->records, record.at, size) ? size : 0;
    ledger->has_failed |= page->records.failed;
}

bool tn_enter_join(tn_ledger *ledger, int player, int64_t tick) {
    if (tn_is_seated(ledger, player) || tick <= ledger->last_input[0] || tick <= ledger->last_input[player])
        return false;
    if (player == 0 && tick != ledger->last_input[0] + 1) return false;
    page_with_news(ledger, tick)->joins |= 1U << player;
    ledger->seated |= 1U << player;
    ledger->last_input[player] = tick - 1;
    return true;
}

// One who is not seated may still be in the state that the match starts from.
bool tn_enter_leave(tn_ledger *ledger, int player, int64_t tick) {
    if (player == 0) return false;
    if (tn_is_seated(ledger, player) ? tick != ledger->last_input[player] + 1 : tick <= ledger->last_input[0])
        return false;
    tn_ledger_page *page = page_with_news(ledger, tick);
    page->leaves |= 1U << player;
    page->joins &= ~(1U << player); // a guest that never gave any input was never there
    ledger->seated &= ~(1U << player);
    return true;
}

// ---- Reading it ----

static tn_decoder record_in(const tn_ledger_page *page, int player) {
    if (!page->places[player].size) return (tn_decoder){0};
    const uint8_t *start = page->records.bytes.items + page->places[player].start;
    return (tn_decoder){start, start + page->places[player].size, false};
}

void tn_push_page(const tn_ledger_page *page, tn_runtime *runtime) {
    for (int player = 0; player < TN_MOST_PLAYERS; player++) {
        if (page->leaves >> player & 1) tn_push_player(runtime, player, false);
        if (page->joins >> player & 1) tn_push_player(runtime, player, true);
        if (page->places[player].size) tn_push_record(record_in(page, player), runtime, player);
    }
}

void tn_write_input(tn_channel *channel, int player, tn_decoder record) {
    size_t size = record.at ? (size_t)(record.end - record.at) : 0;
    tn_write_message(channel, (size ? TN_INPUT_MESSAGE : TN_IDLE_MESSAGE) + player, record.at, size);
}

void tn_write_ledger(tn_channel *channel, tn_ledger *ledger, int64_t tick) {
    int64_t last = tick;
    for (int player = 0; player < TN_MOST_PLAYERS; player++) {
        if (ledger->last_input[player] >= last) last = ledger->last_input[player] + 1;
    }
    while (tick++ < last) {
        const tn_ledger_page *page = tn_page_of(ledger, tick);
        // The host's own comes last, since it closes the tick to joins.
        for (int player = TN_MOST_PLAYERS - 1; player >= 0; player--) {
            if (page->leaves >> player & 1) tn_write_pair(channel, TN_LEAVE_MESSAGE, (uint64_t)tick, (uint64_t)player);
            if (page->joins >> player & 1) tn_write_pair(channel, TN_JOIN_MESSAGE, (uint64_t)tick, (uint64_t)player);
            if (page->arrived >> player & 1) tn_write_input(channel, player, record_in(page, player));
        }
    }
}
