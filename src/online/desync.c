// A guest's last words. At its last tick, or at a hash that was not the host's, it sends its hashes since the last that
// was. The host finds the first that differs and sends its own state at that tick, and the guest compares the two.
#include "match.h"

#include "base/file.h"
#include "play/diff/compare.h"

#include <inttypes.h>

enum { FIELDS_SHOWN = 3 };

// Whether scripts end the match in a tick is no part of its hash, so that is compared beside it.
static tn_stop stop_at(const tn_online_match *match, int64_t tick) {
    return tick == match->last_tick ? match->stop : TN_NO_STOP;
}

// ---- The guest asks ----

void tn_ask_for_check(tn_online_match *match) {
    tn_match_timeline *timeline = &match->timeline;
    int64_t last = match->visiting.differs_at ? match->visiting.differs_at : timeline->confirmed;
    int64_t first = match->visiting.differs_at ? timeline->kept : last;
    if (first < tn_oldest_tick(timeline)) first = tn_oldest_tick(timeline);
    if (first > last) first = last;
    tn_encoder *check = tn_begin_scratch(match);
    tn_encode(check, stop_at(match, last));
    tn_encode(check, (uint64_t)first);
    for (int64_t tick = first; tick <= last; tick++)
        tn_encode_bits(check, tn_hash_of_tick(timeline, tick), sizeof(uint64_t));
    tn_write_message(&match->peers->channel, TN_CHECK_MESSAGE, check->bytes.items, check->bytes.count);
    match->match.phase = TN_MATCH_ENDING;
}

// ---- The host answers ----

static void give_verdict(tn_online_match *match, tn_peer *guest, int64_t tick) {
    char who[32] = "a spectator";
    if (guest->player >= 0) (void)snprintf(who, sizeof who, "player %d", guest->player + 1);
    tn_report(match->log, (tn_diagnostic){.severity = TN_WARNING, .status = TN_DIVERGED},
              "the game of %s differs from the host's at tick %" PRId64 ", so it has stopped; the match goes on", who,
              tick);
    tn_encoder verdict = {.allocator = match->allocator};
    tn_encode(&verdict, (uint64_t)tick);
    tn_encode(&verdict, stop_at(match, tick));
    if (tick >= tn_oldest_tick(&match->timeline)) {
        tn_go_to_tick(&match->timeline, tick);
        verdict.failed |= tn_save_for_peer(match, &verdict, &(tn_loss){0}) != TN_OK;
    }
    tn_write_message(&guest->channel, TN_VERDICT_MESSAGE, verdict.bytes.items, verdict.bytes.count);
    guest->channel.out.queue.failed |= verdict.failed;
    guest->most_backlog += verdict.bytes.count;
    tn_array_free(match->allocator, &verdict.bytes);
}

tn_hearing tn_answer_check(tn_online_match *match, tn_peer *guest, tn_decoder check, bool *has_verdict) {
    tn_match_timeline *timeline = &match->timeline;
    tn_stop stop = (tn_stop)tn_decode_below(&check, TN_STOP_COUNT);
    uint64_t first = tn_decode(&check);
    int64_t count = (check.end - check.at) / (ptrdiff_t)sizeof(uint64_t);
    int64_t known = tn_known_tick(&timeline->ledger);
    // It cannot have confirmed a tick that the host does not know.
    if (check.damaged || !count || count > TN_LEDGER_TICKS || first > (uint64_t)known) return TN_NONSENSE;
    int64_t last = (int64_t)first + count - 1;
    if (last > known) return TN_NONSENSE;
    if (last > match->last_tick) stop = TN_NO_STOP;
    if (last > match->last_tick) last = match->last_tick;
    if (last > timeline->confirmed) return TN_NOT_YET;

    *has_verdict = true;
    for (int64_t tick = (int64_t)first; tick <= last; tick++) {
        uint64_t hash = tn_decode_bits(&check, sizeof hash);
        bool differs = tick >= tn_oldest_tick(timeline) && hash != tn_hash_of_tick(timeline, tick);
        differs |= tick == last && tick > guest->first_tick && stop != stop_at(match, tick);
        // Several hashes mean that the guest has found the last to differ.
        if (!differs && (count == 1 || tick < last)) continue;
        *has_verdict = count > 1 || guest->is_doubted;
        if (*has_verdict) give_verdict(match, guest, tick);
        if (!*has_verdict) tn_write_pair(&guest->channel, TN_DOUBT_MESSAGE, (uint64_t)tick, 0);
        guest->is_doubted = true;
        return TN_HEARD;
    }
    tn_write_message(&guest->channel, TN_VERDICT_MESSAGE, NULL, 0);
    return TN_HEARD;
}

// ---- The guest reports ----

typedef struct findings {
    tn_buffer text;
    int count;
} findings;

static bool note_difference(void *user, const char *place, const char *hosts, const char *own) {
    findings *found = user;
    if (found->count++ == FIELDS_SHOWN) {
        tn_put(&found->text, "; and more");
        return false;
    }
    tn_put(&found->text, found->count == 1 ? ": " : "; ");
    tn_put_as_text(&found->text, place);
    char values[256];
    (void)snprintf(values, sizeof values, " is %.80s here, and %.80s on the host", own ? own : "missing",
                   hosts ? hosts : "missing");
    tn_put_as_text(&found->text, values);
    return true;
}

// False if the saves are known to be the same.
static bool compare(const tn_online_match *match, tn_load_desc hosts, tn_load_desc own, findings *found) {
    const tn_comparison comparison = {.saves = {hosts, own},
                                      .allocator = match->allocator,
                                      .log = match->log,
                                      .differs = note_difference,
                                      .user = found};
    return !hosts.size || !own.size || tn_compare_saves(&comparison) != TN_OK || found->count;
}

static const char *name_stop(tn_stop stop) {
    if (stop == TN_NO_STOP) return "keep playing";
    if (stop == TN_ALL_QUIT) return "call quit()";
    return stop == TN_ALL_LEAVE ? "call leave_game()" : "call leave_game(1)";
}

// Adds the file's path to `paths` once it is written.
static void write_state(const tn_online_match *match, tn_load_desc save, int64_t tick, tn_buffer *paths) {
    if (!save.size) return;
    const char *folder = tn_buffer_text(&match->visiting.desync_folder);
    tn_buffer path = {.allocator = match->allocator};
    tn_put_format(&path, "%s%sdesync-%" PRId64 "-%s.save", folder, *folder ? "/" : "", tick, save.path);
    if (!path.status && !tn_fs_update(&match->player->desc.setup.file_system, match->allocator, match->log,
                                      tn_buffer_text(&path), save.bytes, save.size))
        tn_put_format(paths, " %s", tn_buffer_text(&path));
    (void)tn_buffer_finish(&path);
}

static tn_status report_desync(tn_online_match *match, int64_t tick, tn_decoder hosts_save) {
    tn_stop stop = stop_at(match, tick);
    tn_stop hosts_stop = hosts_save.at ? (tn_stop)tn_decode_below(&hosts_save, TN_STOP_COUNT) : stop;
    match->timeline.confirmed = tick;
    tn_go_to_tick(&match->timeline, tick);
    tn_encoder *saved = tn_begin_scratch(match);
    if (tn_save_for_peer(match, saved, &(tn_loss){0})) saved->bytes.count = 0;
    const tn_load_desc hosts = {"host", hosts_save.at, hosts_save.at ? (size_t)(hosts_save.end - hosts_save.at) : 0,
                                false};
    const tn_load_desc own = {"guest", saved->bytes.items, saved->bytes.count, false};

    findings found = {.text.allocator = match->allocator};
    tn_buffer paths = {.allocator = match->allocator};
    if (stop != hosts_stop)
        tn_put_format(&found.text, ", where scripts %s here and %s on the host", name_stop(stop),
                      name_stop(hosts_stop));
    if (compare(match, hosts, own, &found)) {
        write_state(match, hosts, tick, &paths);
        write_state(match, own, tick, &paths);
    } else {
        tn_put(&found.text, stop != hosts_stop ? ", for a cause that no save holds, such as a script's own variable"
                                               : ", in something that no save holds");
    }
    if (paths.text.count) {
        tn_put_format(&found.text, hosts.size ? ". To see it all: tenet diff%s" : ". This peer's state is in%s",
                      tn_buffer_text(&paths));
    }
    tn_fail(match->log, TN_DIVERGED, "this game differs from the host's at tick %" PRId64 "%s", tick,
            tn_buffer_text(&found.text));
    (void)tn_buffer_finish(&found.text);
    (void)tn_buffer_finish(&paths);
    return TN_DIVERGED;
}

void tn_take_verdict(tn_online_match *match, tn_decoder verdict) {
    const tn_match_timeline *timeline = &match->timeline;
    if (verdict.at == verdict.end && !match->visiting.differs_at) {
        if (match->visiting.is_cut_short) {
            tn_report(match->log, (tn_diagnostic){.severity = TN_WARNING, .status = TN_DISCONNECTED},
                      "the host has ended the match, at tick %" PRId64, timeline->confirmed);
        }
        tn_end_match(match, match->stop == TN_HOST_LEAVES ? tn_report_host_left(match) : TN_OK);
        return;
    }
    int64_t tick = verdict.at == verdict.end ? match->visiting.differs_at : (int64_t)(tn_decode(&verdict) & INT64_MAX);
    if (tick < tn_oldest_tick(timeline) || tick > timeline->confirmed) {
        tick = timeline->confirmed;
        verdict = (tn_decoder){0};
    }
    tn_end_match(match, report_desync(match, tick, verdict));
}
