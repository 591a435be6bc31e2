// What the inspector overhears as the game runs: diagnostics and timings.
#include "inspector.h"

#include "base/hash.h"

#include <inttypes.h>

// How much of each tick's cost goes into the average.
static const double weight_of_a_tick = 1.0 / 32;

// ---- Diagnostics ----

static void hear(void *user, const tn_diagnostic *diagnostic) {
    tn_inspector *inspector = user;
    tn_send_diagnostic(inspector->desc.log, diagnostic);
    const tn_runtime *runtime = *inspector->desc.runtime;
    tn_heard_diagnostic heard = {diagnostic->severity,
                                 diagnostic->status,
                                 diagnostic->line,
                                 runtime ? tn_reader(runtime, NULL)->tick : 0,
                                 1,
                                 "",
                                 ""};
    (void)snprintf(heard.file, sizeof heard.file, "%s", diagnostic->file ? diagnostic->file : "");
    (void)snprintf(heard.message, sizeof heard.message, "%s", diagnostic->message);
    for (int64_t i = 0; i < inspector->heard_count && i < TN_KEPT_DIAGNOSTICS; i++) {
        tn_heard_diagnostic *old = &inspector->heard[i];
        if (old->line != heard.line || strcmp(old->message, heard.message) != 0 || strcmp(old->file, heard.file) != 0) {
            continue;
        }
        old->repeats++;
        old->tick = heard.tick;
        return;
    }
    inspector->heard[inspector->heard_count++ % TN_KEPT_DIAGNOSTICS] = heard;
}

tn_log tn_inspector_log(tn_inspector *inspector) {
    return (tn_log){inspector ? hear : NULL, inspector};
}

// Newest first.
int tn_answer_errors(tn_question *question) {
    const tn_inspector *inspector = question->inspector;
    tn_buffer *out = &question->out;
    tn_put(out, "[");
    for (int64_t back = 1; back <= inspector->heard_count && back <= TN_KEPT_DIAGNOSTICS; back++) {
        const tn_heard_diagnostic *heard = &inspector->heard[(inspector->heard_count - back) % TN_KEPT_DIAGNOSTICS];
        tn_put_format(out, "%s{\"line\": %d, \"tick\": %" PRId64 ", \"repeats\": %" PRId64, back > 1 ? ", " : "",
                      heard->line, heard->tick, heard->repeats);
        tn_put_text_after(out, ", \"severity\": ", heard->severity == TN_ERROR ? "error" : "warning");
        tn_put_text_after(out, ", \"code\": ", tn_status_code(heard->status));
        tn_put_text_after(out, ", \"file\": ", heard->file);
        tn_put_text_after(out, ", \"message\": ", heard->message);
        tn_put(out, "}");
    }
    tn_put(out, "]");
    return TN_HTTP_OK;
}

// ---- Timings ----

// NULL when memory runs out, and that timing is then not shown.
static tn_cost *cost_of(tn_inspector *inspector, const tn_timing *timing) {
    const tn_allocator *allocator = &inspector->desc.allocator;
    uint64_t key = tn_hash_mix(tn_hash_string(timing->world), tn_hash_string(timing->name));
    uint32_t known = tn_map_get(&inspector->costs_by_name, key);
    if (known) return &inspector->costs.items[known - 1];
    tn_cost cost = {.world = tn_arena_string(&inspector->names, timing->world, strlen(timing->world)),
                    .name = tn_arena_string(&inspector->names, timing->name, strlen(timing->name)),
                    .tick = timing->tick};
    bool is_kept = cost.world && cost.name && tn_array_push(allocator, &inspector->costs, cost) &&
                   tn_map_put(allocator, &inspector->costs_by_name, key, inspector->costs.count);
    return is_kept ? &inspector->costs.items[inspector->costs.count - 1] : NULL;
}

static void record(void *user, const tn_timing *timing) {
    tn_inspector *inspector = user;
    const tn_tracer *next = &inspector->desc.tracer;
    if (next->record) next->record(next->user, timing);
    // Bridges run again and again while the game is paused, all under one tick.
    const tn_runtime *runtime = *inspector->desc.runtime;
    tn_cost *cost = runtime && !tn_pace_of(runtime).paused ? cost_of(inspector, timing) : NULL;
    if (!cost) return;
    if (cost->tick != timing->tick) {
        cost->average += ((double)cost->in_tick - cost->average) * (cost->average > 0 ? weight_of_a_tick : 1);
        cost->tick = timing->tick;
        cost->in_tick = 0;
    }
    cost->in_tick += timing->end - timing->start;
}

tn_tracer tn_inspector_tracer(tn_inspector *inspector) {
    return (tn_tracer){inspector ? record : NULL, inspector};
}

int tn_answer_schedule(tn_question *question) {
    const tn_inspector *inspector = question->inspector;
    tn_buffer *out = &question->out;
    tn_buffer text = {.allocator = out->allocator};
    tn_put(out, "{\"schedule\": ");
    bool is_whole = !tn_write_schedule(question->runtime, TN_SCHEDULE_JSON, tn_output_into(out)) &&
                    !tn_write_schedule(question->runtime, TN_SCHEDULE_TEXT, tn_output_into(&text));
    tn_put_text_after(out, ", \"text\": ", tn_buffer_text(&text));
    tn_put(out, ", \"costs\": [");
    for (uint32_t i = 0; i < inspector->costs.count; i++) {
        const tn_cost *cost = &inspector->costs.items[i];
        tn_put_text_after(out, i ? ", {\"world\": " : "{\"world\": ", cost->world);
        tn_put_text_after(out, ", \"name\": ", cost->name);
        tn_put_format(out, ", \"nanoseconds\": %" PRIu64 "}",
                      cost->average > 0 ? (uint64_t)cost->average : cost->in_tick);
    }
    tn_put(out, "]}");
    if (tn_buffer_finish(&text) || !is_whole) out->status = TN_OUT_OF_MEMORY;
    return TN_HTTP_OK;
}
