// What the inspector overhears as the game runs: diagnostics and timings.
#include "inspector.h"

#include "base/hash.h"

// How much of each tick's cost goes into the average.
static const double weight_of_a_tick = 1.0 / 32;

// ---- Diagnostics ----

static const int64_t undated = -1;

// The runtime is not asked for its tick here, since it also reports while it is being freed or replaced.
static void hear(void *user, const tn_diagnostic *diagnostic) {
    tn_inspector *inspector = user;
    tn_send_diagnostic(inspector->desc.log, diagnostic);
    inspector->has_undated = true;
    tn_heard_diagnostic heard = {.severity = diagnostic->severity,
                                 .status = diagnostic->status,
                                 .line = diagnostic->line,
                                 .tick = *inspector->desc.runtime ? undated : 0,
                                 .repeats = 1};
    if (diagnostic->source_line) {
        size_t size = diagnostic->source_line_size;
        memcpy(heard.source_line, diagnostic->source_line, size < TN_LONGEST_LINE ? size : TN_LONGEST_LINE);
    }
    (void)snprintf(heard.file, sizeof heard.file, "%s", diagnostic->file ? diagnostic->file : "");
    (void)snprintf(heard.message, sizeof heard.message, "%s", diagnostic->message);
    for (int64_t i = 0; i < inspector->heard_count && i < TN_KEPT_DIAGNOSTICS; i++) {
        tn_heard_diagnostic *old = &inspector->heard[i];
        if (old->line != heard.line || strcmp(old->message, heard.message) != 0 || strcmp(old->file, heard.file) != 0) {
            continue;
        }
        heard.repeats += old->repeats;
        *old = heard;
        return;
    }
    inspector->heard[inspector->heard_count++ % TN_KEPT_DIAGNOSTICS] = heard;
}

void tn_date_diagnostics(tn_inspector *inspector) {
    if (!inspector->has_undated) return;
    const tn_runtime *runtime = *inspector->desc.runtime;
    for (int i = 0; i < TN_KEPT_DIAGNOSTICS; i++) {
        if (inspector->heard[i].tick == undated)
            inspector->heard[i].tick = runtime ? tn_reader(runtime, NULL)->tick : 0;
    }
    inspector->has_undated = false;
}

tn_log tn_inspector_log(tn_inspector *inspector) {
    return (tn_log){inspector ? hear : NULL, inspector};
}

// Newest first.
int tn_answer_errors(tn_question *question) {
    tn_inspector *inspector = question->inspector;
    tn_json *json = &question->json;
    tn_date_diagnostics(inspector);
    tn_json_begin_array(json, NULL);
    for (int64_t back = 1; back <= inspector->heard_count && back <= TN_KEPT_DIAGNOSTICS; back++) {
        const tn_heard_diagnostic *heard = &inspector->heard[(inspector->heard_count - back) % TN_KEPT_DIAGNOSTICS];
        tn_json_begin_object(json, NULL);
        tn_json_integer(json, "line", heard->line);
        tn_json_integer(json, "tick", heard->tick);
        tn_json_integer(json, "repeats", heard->repeats);
        tn_json_string(json, "severity", heard->severity == TN_ERROR ? "error" : "warning");
        tn_json_string(json, "code", tn_status_code(heard->status));
        tn_json_string(json, "file", heard->file);
        tn_json_string(json, "message", heard->message);
        tn_json_string(json, "source_line", heard->source_line);
        tn_json_end_object(json);
    }
    tn_json_end_array(json);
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
    tn_date_diagnostics(inspector);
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
    tn_json *json = &question->json;
    tn_json_begin_object(json, NULL);
    tn_buffer *out = tn_json_value(json, "schedule");
    tn_buffer text = {.allocator = out->allocator};
    bool is_whole = !tn_write_schedule(question->runtime, TN_SCHEDULE_JSON, tn_output_into(out)) &&
                    !tn_write_schedule(question->runtime, TN_SCHEDULE_TEXT, tn_output_into(&text));
    tn_json_built_string(json, "text", &text);
    tn_json_begin_array(json, "costs");
    for (uint32_t i = 0; i < inspector->costs.count; i++) {
        const tn_cost *cost = &inspector->costs.items[i];
        tn_json_begin_object(json, NULL);
        tn_json_string(json, "world", cost->world);
        tn_json_string(json, "name", cost->name);
        tn_json_integer(json, "nanoseconds", cost->average > 0 ? (int64_t)cost->average : (int64_t)cost->in_tick);
        tn_json_end_object(json);
    }
    tn_json_end_array(json);
    tn_json_end_object(json);
    if (!is_whole) out->status = TN_OUT_OF_MEMORY;
    return TN_HTTP_OK;
}
