// Rollback. A snapshot or a hash costs about as much as a tick, so a rollback takes one snapshot, at the last tick that
// holds no guess, and ordinary play takes one every few ticks.
#include "timeline.h"

#include "frame/state/runtime.h"

enum { LEAST_LEAD = 8, MOST_LEAD = 120, LEADS_IN_A_SECOND = 4, SNAPSHOTS_IN_A_LEAD = 4, RESTLESS = 4 };

static void note_failure(tn_match_timeline *timeline, tn_status status) {
    if (!timeline->failure) timeline->failure = status;
}

// ---- Snapshots ----

static void forget_moment(tn_match_timeline *timeline, int index) {
    tn_moment *moments = timeline->moments;
    tn_moment spare = moments[index];
    timeline->moment_count--;
    memmove(moments + index, moments + index + 1, (size_t)(timeline->moment_count - index) * sizeof spare);
    moments[timeline->moment_count] = spare;
}

static int64_t newest_tick(const tn_match_timeline *timeline) {
    return timeline->moments[timeline->moment_count - 1].tick;
}

static void forget_old_moments(tn_match_timeline *timeline) {
    const tn_moment *moments = timeline->moments;
    while (timeline->moment_count > 1 && moments[1].tick <= timeline->confirmed &&
           (moments[1].tick <= timeline->kept || moments[0].tick <= timeline->confirmed - TN_MOST_TICKS_BEHIND))
        forget_moment(timeline, 0);
}

static void keep_moment(tn_match_timeline *timeline) {
    // The oldest serves a guest that differs, and the last that is confirmed serves rollbacks.
    if (timeline->moment_count == TN_MOST_MATCH_SNAPSHOTS)
        forget_moment(timeline, timeline->moments[2].tick <= timeline->confirmed ? 1 : timeline->moment_count - 1);
    tn_moment *moment = &timeline->moments[timeline->moment_count++];
    moment->tick = tn_player_tick(timeline->player);
    note_failure(timeline, tn_take_snapshot(timeline->player->play.runtime, &moment->snapshot));
}

// No rollback will go back past the tick that is about to be kept, so one older moment in each lead is enough. Its
// memory has just been read, and is the quickest to write.
static void thin_moments(tn_match_timeline *timeline) {
    int last = timeline->moment_count - 1;
    if (last && timeline->moments[last].tick - timeline->moments[last - 1].tick < timeline->lead)
        timeline->moment_count--;
}

void tn_start_timeline(tn_match_timeline *timeline, uint32_t seated) {
    int lead = timeline->player->play.runtime->tick_rate / LEADS_IN_A_SECOND;
    if (lead > MOST_LEAD) lead = MOST_LEAD;
    timeline->lead = lead < LEAST_LEAD ? LEAST_LEAD : lead;
    timeline->present = timeline->sound = timeline->confirmed = timeline->kept = tn_player_tick(timeline->player);
    tn_start_ledger(&timeline->ledger, timeline->present, seated);
    timeline->hosts_reach = INT64_MAX;
    timeline->moment_count = 0;
    keep_moment(timeline);
}

void tn_free_timeline(tn_match_timeline *timeline) {
    for (int i = 0; i < TN_MOST_MATCH_SNAPSHOTS; i++) tn_snapshot_free(timeline->moments[i].snapshot);
    tn_array_free(timeline->ledger.allocator, &timeline->released.bytes);
    tn_close_given_reports(timeline->player, &timeline->given);
    tn_free_ledger(&timeline->ledger);
}

// ---- Moving ----

static void take_news(tn_match_timeline *timeline) {
    tn_ledger *ledger = &timeline->ledger;
    if (ledger->first_news <= timeline->sound) timeline->sound = ledger->first_news - 1;
    ledger->first_news = INT64_MAX;
    if (ledger->has_failed) note_failure(timeline, TN_OUT_OF_MEMORY);
}

// Presentation has had the presses of these ticks, and must not have them again.
static void forget_shown_input(tn_runtime *runtime) {
    for (tn_runner *runner = runtime->runners; runner < runtime->runners + runtime->runner_count; runner++) {
        if (runner->is_omitted || !runner->desc->presentation) continue;
        memset(runner->pending.actions, 0, tn_action_slots(runtime));
        memset(runner->pending.axes, 0, tn_axis_slots(runtime) * sizeof(float));
    }
}

static void run_tick(tn_match_timeline *timeline, int64_t tick) {
    tn_runtime *runtime = timeline->player->play.runtime;
    tn_ledger_page *page = tn_page_of(&timeline->ledger, tick);
    bool is_new = tick > timeline->present;
    runtime->pace.unseen = !is_new;
    tn_push_page(page, runtime);
    page->status = tn_run_tick_and_hold(timeline->player, &page->effects);
    if (page->status == TN_OUT_OF_MEMORY) note_failure(timeline, page->status);
    if (tick > timeline->sound) {
        // While every guess proves wrong, this one's hash would be wasted. At worst, the tick is run again for it.
        bool may_stand = timeline->wrong_in_a_row < RESTLESS || tick <= tn_known_tick(&timeline->ledger);
        page->hash = may_stand && tn_is_compared_tick(timeline, tick) ? tn_hash(runtime) : 0;
        timeline->sound = tick;
    }
    if (is_new) {
        timeline->present = tick;
    } else {
        timeline->ticks_run_again++;
        forget_shown_input(runtime);
    }
}

void tn_go_to_tick(tn_match_timeline *timeline, int64_t tick) {
    tn_runtime *runtime = timeline->player->play.runtime;
    take_news(timeline);
    int64_t turn = tick < timeline->sound ? tick : timeline->sound;
    bool goes_back = tn_player_tick(timeline->player) > turn;
    if (tick > timeline->present)
        timeline->wrong_in_a_row = timeline->sound < timeline->present ? timeline->wrong_in_a_row + 1 : 0;
    runtime->sharing.is_acting = true;
    if (goes_back && !timeline->failure) {
        while (newest_tick(timeline) > turn) timeline->moment_count--;
        runtime->pace.unseen = newest_tick(timeline) < tick;
        note_failure(timeline, tn_restore(runtime, timeline->moments[timeline->moment_count - 1].snapshot));
    }
    int64_t known = tn_known_tick(&timeline->ledger);
    for (int64_t next = tn_player_tick(timeline->player) + 1; next <= tick && !timeline->failure; next++) {
        bool is_overdue = next - newest_tick(timeline) >= timeline->lead / SNAPSHOTS_IN_A_LEAD;
        bool is_kept = goes_back ? next == (known < tick ? known : tick) : is_overdue;
        run_tick(timeline, next);
        if (is_kept && goes_back && next == known) thin_moments(timeline);
        if (is_kept) keep_moment(timeline);
    }
    runtime->pace.unseen = runtime->sharing.is_acting = false;
}

uint64_t tn_hash_of_tick(tn_match_timeline *timeline, int64_t tick) {
    tn_ledger_page *page = tn_page_of(&timeline->ledger, tick);
    if (page->hash) return page->hash;
    tn_go_to_tick(timeline, tick);
    return page->hash = tn_hash(timeline->player->play.runtime);
}

// ---- Confirming ----

bool tn_confirm_tick(tn_match_timeline *timeline, tn_stop *stop) {
    take_news(timeline);
    int64_t tick = timeline->confirmed + 1;
    if (timeline->failure || tick > timeline->sound || tick > tn_sure_tick(timeline)) return false;
    timeline->confirmed = tick;
    forget_old_moments(timeline);
    tn_ledger_page *page = tn_page_of(&timeline->ledger, tick);
    if (!timeline->status) timeline->status = page->status;
    if (!page->effects.bytes.count) return true;

    // To write a save, the tick may be run again, and fill its page anew.
    tn_bytes effects = page->effects.bytes;
    page->effects.bytes = timeline->released.bytes;
    timeline->released.bytes = effects;
    tn_decoder held = {effects.items, effects.items + effects.count, false};
    tn_status status = tn_release_effects(timeline->player, &timeline->given, held, stop);
    if (!timeline->status) timeline->status = status;
    return true;
}
