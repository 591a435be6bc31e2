// The schedule, for people, for tools and for Graphviz.
#include "frame.h"

static const char group_names[][12] = {"FixedUpdate", "PreFrame", "Gameplay", "PostFrame"};
static const char kind_names[][12] = {"", "clockwork", "injection", "decision", "resolution", "measurement"};
static const tn_group groups_in_order[] = {TN_PRE_FRAME, TN_FIXED_UPDATE, TN_GAMEPLAY, TN_POST_FRAME};

static const tn_system *nth_to_run(const tn_realm *realm, uint32_t index) {
    return &realm->systems.items[realm->running_order.items[index]];
}

static bool starts_wave(const tn_realm *realm, uint32_t index) {
    return index == 0 || nth_to_run(realm, index - 1)->wave != nth_to_run(realm, index)->wave;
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

static void put_system(tn_buffer *out, const tn_realm *realm, const tn_system *system) {
    const tn_system_desc *desc = &system->declared->desc;
    const char *traits[] = {kind_names[desc->kind],
                            desc->parallel ? "parallel" : "",
                            desc->exclusive ? "exclusive" : "",
                            desc->ordered ? "ordered" : "",
                            desc->spawns ? "spawns" : "",
                            desc->destroys ? "destroys" : "",
                            desc->reparents ? "reparents" : ""};
    tn_put_format(out, "      %s", desc->name);
    bool any = false;
    for (size_t i = 0; i < TN_COUNT_OF(traits); i++) {
        if (*traits[i]) tn_put_format(out, "%s%s", any ? ", " : " (", traits[i]);
        any |= *traits[i] != '\0';
    }
    tn_put_format(out, "%s%s%s\n", any ? ")" : "", desc->sentence ? ": " : "", desc->sentence ? desc->sentence : "");
    put_access(out, &system->declared->access);
    bool waits = false;
    for (const tn_system *earlier = realm->systems.items; earlier < system; earlier++) {
        tn_reason reason = notable_reason(earlier, system);
        // Its own exclusiveness holds it behind a whole wave, and is worth saying once.
        if (!reason.kind || (reason.kind == TN_BY_EXCLUSION && waits)) continue;
        tn_put(out, "        waits because ");
        tn_put_reason(out, earlier, system, reason);
        tn_put(out, "\n");
        waits |= earlier->wave + 1 == system->wave;
    }
    if (system->wave > 1 && !waits)
        tn_put_format(out, "        waits because it %s, so no earlier system may run after it\n",
                      desc->destroys ? "destroys" : "reparents");
}

static void put_realm(tn_buffer *out, const tn_realm *realm) {
    const tn_runtime *runtime = realm->runtime;
    tn_put_format(out, "  world %s%s\n", realm->desc->name, realm->desc->presentation ? " (presentation)" : "");
    for (uint32_t i = 0; i < realm->running_order.count; i++) {
        if (starts_wave(realm, i)) tn_put_format(out, "    wave %u\n", nth_to_run(realm, i)->wave);
        put_system(out, realm, nth_to_run(realm, i));
    }
    for (uint32_t i = 0; i < runtime->bridges.count; i++) {
        const tn_bridge *bridge = &runtime->bridges.items[i];
        const tn_bridge_desc *desc = &bridge->declared->desc;
        if (bridge->source.realm != realm) continue;
        tn_put_format(out, "    bridge to %s\n      %s%s%s\n", bridge->destination.realm->desc->name, desc->name,
                      desc->sentence ? ": " : "", desc->sentence ? desc->sentence : "");
        put_access(out, &bridge->declared->source);
        put_access(out, &bridge->declared->destination);
    }
}

static void put_text(tn_buffer *out, const tn_runtime *runtime) {
    for (size_t at = 0; at < TN_COUNT_OF(groups_in_order); at++) {
        bool has_heading = false;
        for (const tn_realm *realm = runtime->realms; realm < runtime->realms + runtime->realm_count; realm++) {
            if (realm->is_omitted || realm->desc->group != groups_in_order[at]) continue;
            if (!has_heading) tn_put_format(out, "%s\n", group_names[realm->desc->group]);
            has_heading = true;
            put_realm(out, realm);
        }
    }
}

// ---- JSON ----

static void put_json(tn_buffer *out, const tn_runtime *runtime) {
    tn_put(out, "{\"worlds\": {");
    for (const tn_realm *realm = runtime->realms; realm < runtime->realms + runtime->realm_count; realm++) {
        if (realm->is_omitted) continue;
        tn_put(out, realm->index ? ",\n  " : "\n  ");
        tn_put_json_string(out, realm->desc->name);
        tn_put_format(out, ": {\"group\": \"%s\", \"waves\": [", group_names[realm->desc->group]);
        for (uint32_t i = 0; i < realm->running_order.count; i++) {
            tn_put(out, !starts_wave(realm, i) ? ", " : i ? "], [" : "[");
            tn_put_json_string(out, nth_to_run(realm, i)->declared->desc.name);
        }
        tn_put(out, realm->running_order.count ? "]]}" : "]}");
    }
    tn_put(out, "\n}, \"bridges\": {");
    for (uint32_t i = 0; i < runtime->bridges.count; i++) {
        const tn_bridge *bridge = &runtime->bridges.items[i];
        tn_put(out, i ? ",\n  " : "\n  ");
        tn_put_json_string(out, bridge->declared->desc.name);
        tn_put(out, ": {\"from\": ");
        tn_put_json_string(out, bridge->source.realm->desc->name);
        tn_put(out, ", \"to\": ");
        tn_put_json_string(out, bridge->destination.realm->desc->name);
        tn_put(out, "}");
    }
    tn_put(out, "\n}}\n");
}

// ---- Graphviz ----

static void put_quoted(tn_buffer *out, const char *text) {
    tn_put(out, "\"");
    for (; text && *text; text++) {
        if (*text == '"' || *text == '\\') tn_put(out, "\\");
        tn_put_bytes(out, (unsigned char)*text < ' ' ? " " : text, 1);
    }
    tn_put(out, "\"");
}

static void put_cluster(tn_buffer *out, const tn_realm *realm) {
    static const char reasons[][12] = {"", "", "after", "", "spawns", "exclusive", "barrier"};
    uint32_t world = realm->index;
    tn_put_format(out, "  subgraph cluster_%u {\n    label=\"%s\";\n    w%u [shape=folder, label=", world,
                  group_names[realm->desc->group], world);
    put_quoted(out, realm->desc->name);
    tn_put(out, "];\n");
    for (uint32_t i = 0; i < realm->systems.count; i++) {
        const tn_system *system = &realm->systems.items[i];
        tn_put_format(out, "    s%u_%u [xlabel=\"%u\", label=", world, i, system->wave);
        put_quoted(out, system->declared->desc.name);
        tn_put(out, ", tooltip=");
        put_quoted(out, system->declared->desc.sentence);
        tn_put(out, "];\n");
        if (system->wave == 1) tn_put_format(out, "    w%u -> s%u_%u [style=invis];\n", world, world, i);
        for (uint32_t earlier = 0; earlier < i; earlier++) {
            tn_reason reason = notable_reason(&realm->systems.items[earlier], system);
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
    for (uint32_t i = 0; i < runtime->realm_count; i++) {
        if (!runtime->realms[i].is_omitted) put_cluster(out, &runtime->realms[i]);
    }
    for (uint32_t i = 0; i < runtime->bridges.count; i++) {
        const tn_bridge *bridge = &runtime->bridges.items[i];
        tn_put_format(out, "  w%u -> w%u [style=dashed, label=", bridge->source.realm->index,
                      bridge->destination.realm->index);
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
