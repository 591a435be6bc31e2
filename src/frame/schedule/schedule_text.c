// The schedule, for people, for tools and for Graphviz.
#include "schedule.h"

#include <stdio.h>

#include "base/json.h"
#include "base/utf8.h"

static const char group_names[][12] = {"FixedUpdate", "PreFrame", "Gameplay", "PostFrame"};
static const char kind_names[][12] = {"", "clockwork", "injection", "decision", "resolution", "measurement"};
static const tn_group groups_in_order[] = {TN_PRE_FRAME, TN_FIXED_UPDATE, TN_GAMEPLAY, TN_POST_FRAME};

static const tn_system *nth_to_run(const tn_runner *runner, uint32_t index) {
    return &runner->systems.items[runner->running_order.items[index]];
}

static bool starts_wave(const tn_runner *runner, uint32_t index) {
    return index == 0 || nth_to_run(runner, index - 1)->wave != nth_to_run(runner, index)->wave;
}

// A reason is worth giving when it holds the system back, or when it is an edge that someone declared.
static tn_reason notable_reason(const tn_system *earlier, const tn_system *later) {
    tn_reason reason = tn_reason_between(earlier, later);
    bool notable = earlier->wave + 1 == later->wave || reason.kind == TN_BY_SIGNAL || reason.kind == TN_BY_AFTER;
    return notable ? reason : (tn_reason){0};
}

// ---- Text ----

static void put_uses(tn_buffer *out, const char *heading, const tn_access *access, uint32_t having, uint32_t lacking) {
    bool any = false;
    for (uint32_t i = 0; i < access->uses.count; i++) {
        const tn_use *use = &access->uses.items[i];
        if (!(use->flags & having) || use->flags & lacking) continue;
        tn_put_format(out, "%s%s", any ? ", " : heading, use->name);
        any = true;
    }
    if (any) tn_put(out, "\n");
}

static void put_access(tn_buffer *out, const tn_access *access) {
    put_uses(out, "        reads ", access, TN_MAY_READ, TN_MAY_WRITE);
    put_uses(out, "        reads the previous ", access, TN_MAY_RECALL, 0);
    put_uses(out, "        consumes ", access, TN_MAY_CONSUME, TN_FORWARDED);
    put_uses(out, "        forwards ", access, TN_FORWARDED, 0);
    put_uses(out, "        writes ", access, TN_MAY_WRITE, 0);
    put_uses(out, "        publishes ", access, TN_MAY_PUBLISH, 0);
}

static void put_sentence(tn_buffer *out, const char *sentence) {
    if (sentence) tn_put(out, ": ");
    if (sentence) tn_put_as_text(out, sentence);
    tn_put(out, "\n");
}

static void put_wait(tn_buffer *out, const tn_system *earlier, const tn_system *system, tn_reason reason) {
    tn_buffer words = {.allocator = out->allocator};
    tn_put_reason(&words, earlier, system, reason);
    tn_put(out, "        waits because ");
    tn_put_as_text(out, tn_buffer_text(&words));
    tn_put(out, "\n");
    if (tn_buffer_finish(&words) && !out->status) out->status = TN_OUT_OF_MEMORY;
}

static void put_system(tn_buffer *out, const tn_runner *runner, const tn_system *system) {
    const tn_system_desc *desc = &system->declared->desc;
    char every[24] = "";
    if (desc->every > 1) (void)snprintf(every, sizeof every, "every %d", desc->every);
    const char *traits[] = {kind_names[desc->kind],           every,
                            desc->parallel ? "parallel" : "", desc->exclusive ? "exclusive" : "",
                            desc->ordered ? "ordered" : "",   desc->spawns ? "spawns" : "",
                            desc->destroys ? "destroys" : "", desc->reparents ? "reparents" : ""};
    tn_put(out, "      ");
    tn_put_as_text(out, desc->name);
    bool any = false;
    for (size_t i = 0; i < TN_COUNT_OF(traits); i++) {
        if (*traits[i]) tn_put_format(out, "%s%s", any ? ", " : " (", traits[i]);
        any |= *traits[i] != '\0';
    }
    if (any) tn_put(out, ")");
    put_sentence(out, desc->sentence);
    put_access(out, &system->declared->access);
    bool waits = false;
    for (const tn_system *earlier = runner->systems.items; earlier < system; earlier++) {
        tn_reason reason = notable_reason(earlier, system);
        // Its own exclusiveness holds it behind a whole wave, and is worth saying once.
        if (!reason.kind || (reason.kind == TN_BY_EXCLUSION && waits)) continue;
        put_wait(out, earlier, system, reason);
        waits |= earlier->wave + 1 == system->wave;
    }
    if (system->wave > 1 && !waits)
        tn_put_format(out, "        waits because it %s, so no earlier system may run after it\n",
                      desc->destroys ? "destroys" : "reparents");
}

static void put_runner(tn_buffer *out, const tn_runner *runner) {
    const tn_runtime *runtime = runner->runtime;
    tn_put_format(out, "  world %s%s\n", runner->desc->name, runner->desc->presentation ? " (presentation)" : "");
    for (uint32_t i = 0; i < runner->running_order.count; i++) {
        if (starts_wave(runner, i)) tn_put_format(out, "    wave %u\n", nth_to_run(runner, i)->wave);
        put_system(out, runner, nth_to_run(runner, i));
    }
    for (uint32_t i = 0; i < runtime->bridges.count; i++) {
        const tn_bridge *bridge = &runtime->bridges.items[i];
        const tn_bridge_desc *desc = &bridge->declared->desc;
        if (bridge->source.runner != runner) continue;
        tn_put_format(out, "    bridge to %s\n      ", bridge->destination.runner->desc->name);
        tn_put_as_text(out, desc->name);
        put_sentence(out, desc->sentence);
        put_access(out, &bridge->declared->source);
        put_access(out, &bridge->declared->destination);
    }
}

static void put_text(tn_buffer *out, const tn_runtime *runtime) {
    for (size_t at = 0; at < TN_COUNT_OF(groups_in_order); at++) {
        bool has_heading = false;
        for (const tn_runner *runner = runtime->runners; runner < runtime->runners + runtime->runner_count; runner++) {
            if (runner->is_omitted || runner->desc->group != groups_in_order[at]) continue;
            if (!has_heading) tn_put_format(out, "%s\n", group_names[runner->desc->group]);
            has_heading = true;
            put_runner(out, runner);
        }
    }
}

// ---- JSON ----

static void put_waves(tn_json *json, const tn_runner *runner) {
    uint32_t count = runner->running_order.count;
    tn_json_begin_array(json, "waves");
    for (uint32_t i = 0; i < count; i++) {
        if (starts_wave(runner, i)) tn_json_begin_array(json, NULL);
        tn_json_string(json, NULL, nth_to_run(runner, i)->declared->desc.name);
        if (i + 1 == count || starts_wave(runner, i + 1)) tn_json_end_array(json);
    }
    tn_json_end_array(json);
}

static void put_json(tn_buffer *out, const tn_runtime *runtime) {
    tn_json *json = &(tn_json){.out = out};
    tn_json_begin_object(json, NULL);
    tn_json_begin_object(json, "worlds");
    for (const tn_runner *runner = runtime->runners; runner < runtime->runners + runtime->runner_count; runner++) {
        if (runner->is_omitted) continue;
        tn_json_break(json, 2);
        tn_json_begin_object(json, runner->desc->name);
        tn_json_string(json, "group", group_names[runner->desc->group]);
        put_waves(json, runner);
        tn_json_end_object(json);
    }
    tn_json_break(json, 0);
    tn_json_end_object(json);
    tn_json_begin_object(json, "bridges");
    for (uint32_t i = 0; i < runtime->bridges.count; i++) {
        const tn_bridge *bridge = &runtime->bridges.items[i];
        tn_json_break(json, 2);
        tn_json_begin_object(json, bridge->declared->desc.name);
        tn_json_string(json, "from", bridge->source.runner->desc->name);
        tn_json_string(json, "to", bridge->destination.runner->desc->name);
        tn_json_end_object(json);
    }
    tn_json_break(json, 0);
    tn_json_end_object(json);
    tn_json_end_object(json);
    tn_put(out, "\n");
}

// ---- Graphviz ----

static void put_quoted(tn_buffer *out, const char *text) {
    tn_put(out, "\"");
    for (const char *end = text ? text + strlen(text) : NULL; text != end;) {
        const char *start = text;
        uint32_t character = tn_utf8_next(&text, end);
        if (character == '"' || character == '\\') tn_put(out, "\\");
        bool is_safe = character != TN_NOT_UTF8 && !tn_is_control(character);
        tn_put_bytes(out, is_safe ? start : " ", is_safe ? (size_t)(text - start) : 1);
    }
    tn_put(out, "\"");
}

static void put_cluster(tn_buffer *out, const tn_runner *runner) {
    static const char reasons[][12] = {"", "", "after", "", "spawns", "exclusive", "barrier"};
    uint32_t world = runner->index;
    tn_put_format(out, "  subgraph cluster_%u {\n    label=\"%s\";\n    w%u [shape=folder, label=", world,
                  group_names[runner->desc->group], world);
    put_quoted(out, runner->desc->name);
    tn_put(out, "];\n");
    for (uint32_t i = 0; i < runner->systems.count; i++) {
        const tn_system *system = &runner->systems.items[i];
        tn_put_format(out, "    s%u_%u [xlabel=\"%u\", label=", world, i, system->wave);
        put_quoted(out, system->declared->desc.name);
        tn_put(out, ", tooltip=");
        put_quoted(out, system->declared->desc.sentence);
        tn_put(out, "];\n");
        if (system->wave == 1) tn_put_format(out, "    w%u -> s%u_%u [style=invis];\n", world, world, i);
        for (uint32_t earlier = 0; earlier < i; earlier++) {
            tn_reason reason = notable_reason(&runner->systems.items[earlier], system);
            if (!reason.kind) continue;
            tn_put_format(out, "    s%u_%u -> s%u_%u [style=%s, label=", world, earlier, world, i,
                          reason.kind <= TN_BY_AFTER ? "bold" : "solid");
            put_quoted(out, reason.use ? reason.use->name : reasons[reason.kind]);
            tn_put(out, "];\n");
        }
    }
    tn_put(out, "  }\n");
}

static void put_dot(tn_buffer *out, const tn_runtime *runtime) {
    tn_put(out, "digraph schedule {\n  rankdir=LR;\n  node [shape=box];\n");
    for (uint32_t i = 0; i < runtime->runner_count; i++) {
        if (!runtime->runners[i].is_omitted) put_cluster(out, &runtime->runners[i]);
    }
    for (uint32_t i = 0; i < runtime->bridges.count; i++) {
        const tn_bridge *bridge = &runtime->bridges.items[i];
        tn_put_format(out, "  w%u -> w%u [style=dashed, label=", bridge->source.runner->index,
                      bridge->destination.runner->index);
        put_quoted(out, bridge->declared->desc.name);
        tn_put(out, "];\n");
    }
    tn_put(out, "}\n");
}

tn_status tn_write_schedule(const tn_runtime *runtime, tn_schedule_format format, tn_output output) {
    if (!runtime || !output.write || (unsigned)format > TN_SCHEDULE_DOT) return TN_BAD_ARGUMENT;
    tn_buffer out = {.allocator = runtime->allocator, .output = output};
    if (format == TN_SCHEDULE_TEXT) put_text(&out, runtime);
    if (format == TN_SCHEDULE_JSON) put_json(&out, runtime);
    if (format == TN_SCHEDULE_DOT) put_dot(&out, runtime);
    return tn_buffer_finish(&out);
}
