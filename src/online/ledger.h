// Every player's input, by tick, as far as it has come. Each peer keeps the same one, from the host's messages.
#ifndef TN_ONLINE_LEDGER_H
#define TN_ONLINE_LEDGER_H

#include "channel.h"

// The ledger is a ring. A match keeps within these distances of its confirmed tick.
enum { TN_LEDGER_TICKS = 1024, TN_MOST_TICKS_BEHIND = 512, TN_MOST_TICKS_AHEAD = 480 };

typedef struct tn_ledger_page {
    int64_t tick;
    uint32_t arrived, joins, leaves; // a bit for each player
    tn_encoder records;
    struct {
        uint32_t start, size;
    } places[TN_MOST_PLAYERS]; // in `records`
    uint64_t own_end;          // where a guest's own input for the tick ends, in its stream to the host

    // What came of the tick when it was last run.
    tn_encoder effects;
    tn_status status;
    uint64_t hash; // 0 if it was not taken
    uint64_t hosts_hash;
    bool has_hosts_hash;
} tn_ledger_page;

// Set `allocator`, and start it.
typedef struct tn_ledger {
    const tn_allocator *allocator;
    tn_ledger_page pages[TN_LEDGER_TICKS];
    uint32_t seated;                     // a bit for each player whose input is awaited
    int64_t last_input[TN_MOST_PLAYERS]; // the tick that each one's has come as far as
    int64_t first_news;                  // the earliest tick whose guess has proved wrong, until the reader resets it
    bool has_failed;                     // memory ran out
} tn_ledger;

void tn_start_ledger(tn_ledger *ledger, int64_t tick, uint32_t seated);
void tn_free_ledger(tn_ledger *ledger);
// An empty one, if the tick is new.
tn_ledger_page *tn_page_of(tn_ledger *ledger, int64_t tick);
// The last tick for which nothing is guessed.
int64_t tn_known_tick(const tn_ledger *ledger);

static inline bool tn_is_seated(const tn_ledger *ledger, int player) {
    return ledger->seated >> player & 1;
}

// The next input of a seated player.
void tn_enter_input(tn_ledger *ledger, int player, tn_decoder record);
// These are false, and do nothing, for a tick that some peer could have confirmed without them.
bool tn_enter_join(tn_ledger *ledger, int player, int64_t tick);
bool tn_enter_leave(tn_ledger *ledger, int player, int64_t tick);

// Pushes what has come for the runtime's next tick.
void tn_push_page(const tn_ledger_page *page, tn_runtime *runtime);

void tn_write_input(tn_channel *channel, int player, tn_decoder record);
// Writes the messages that would enter all that comes after `tick`.
void tn_write_ledger(tn_channel *channel, tn_ledger *ledger, int64_t tick);

#endif
