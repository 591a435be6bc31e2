// Sensors: binding each to its provider, and reading them for a crowd.
#include "decisions.h"

#include "base/report.h"

#include <math.h>

static bool is_sensor(const tn_knowledge *knowledge, tn_being being) {
    return tn_claims(knowledge, being, tn_find_concept(knowledge, "Sensor"));
}

// "" for a sensor that reads no field.
static const char *probed_field(const tn_knowledge *knowledge, tn_being sensor) {
    tn_shape shape = tn_find_shape(knowledge, "Probe");
    const tn_field_record *field = shape.id ? tn_find_field(knowledge, shape, "field") : NULL;
    const char *probe = tn_being_aspect(knowledge, sensor, shape);
    if (!probe || !field || field->type != TN_TEXT) return "";
    return tn_known_text(knowledge, tn_read_value(field, probe + field->offset).text);
}

static tn_status refuse_name(const tn_decisions *decisions, const char *name) {
    const tn_knowledge *knowledge = decisions->knowledge;
    if (tn_find_being(knowledge, name).id) {
        return tn_fail(&decisions->log, TN_WRONG_ROLE, "'%s' is provided as a sensor, but does not claim Sensor", name);
    }
    tn_suggestion suggestion = {.typed = name};
    for (tn_being being = {1}; being.id < decisions->catalog->beings.count; being.id++) {
        if (is_sensor(knowledge, being)) tn_consider(&suggestion, tn_being_name(knowledge, being));
    }
    return tn_fail(&decisions->log, TN_UNKNOWN_NAME, "'%s' is provided as a sensor, but content has no such Sensor%s",
                   name, tn_suggestion_text(&suggestion));
}

tn_status tn_provide(tn_decisions *decisions, const char *sensor, tn_provider provider) {
    tn_being being = tn_find_being(decisions->knowledge, sensor);
    if (!is_sensor(decisions->knowledge, being)) return refuse_name(decisions, sensor);
    const char *field = probed_field(decisions->knowledge, being);
    if (provider.read && *field) {
        return tn_fail(&decisions->log, TN_DUPLICATE_NAME, "the sensor '%s' reads %s, so code cannot provide it too",
                       sensor, field);
    }
    if (tn_map_get(&decisions->provider_of, being.id)) {
        return tn_fail(&decisions->log, TN_DUPLICATE_NAME, "the sensor '%s' has two providers", sensor);
    }
    if (tn_array_push(&decisions->allocator, &decisions->providers, provider) &&
        tn_map_put(&decisions->allocator, &decisions->provider_of, being.id, decisions->providers.count)) {
        return TN_OK;
    }
    return tn_fail(&decisions->log, TN_OUT_OF_MEMORY, "memory ran out while adding the sensor '%s'", sensor);
}

// The bake has checked the name, unless this is a pack that was tampered with.
static tn_status provide_probe(tn_decisions *decisions, const char *sensor, const char *name) {
    tn_field_place place;
    if (!tn_locate_field(decisions->knowledge, name, tn_log_nowhere(), &place)) {
        tn_field_record field = {.type = place.type, .offset = place.offset, .size = place.size};
        tn_provider probe = {.shape = place.shape, .field = tn_arena_copy(&decisions->arena, &field, sizeof field)};
        if (!probe.field)
            return tn_fail(&decisions->log, TN_OUT_OF_MEMORY, "memory ran out while binding '%s'", sensor);
        if (tn_can_probe(decisions->catalog, probe.shape, probe.field)) return tn_provide(decisions, sensor, probe);
    }
    return tn_fail(&decisions->log, TN_UNKNOWN_FIELD, "the sensor '%s' cannot read '%s'", sensor, name);
}

static tn_status provide_if_content_can(tn_decisions *decisions, tn_being sensor) {
    const char *name = tn_being_name(decisions->knowledge, sensor);
    const char *field = probed_field(decisions->knowledge, sensor);
    if (*field) return provide_probe(decisions, name, field);
    if (strcmp(name, "state_time") == 0) return tn_provide(decisions, name, (tn_provider){0});
    if (tn_map_get(&decisions->provider_of, sensor.id)) return TN_OK;
    return tn_fail(&decisions->log, TN_NO_PROVIDER,
                   "the sensor '%s' has no provider; give it 'Probe: {field: Aspect.field}', or provide it from Lua "
                   "with sensor(\"%s\", ...) or from C with tn_add_sensor",
                   name, name);
}

tn_status tn_provide_the_rest(tn_decisions *decisions) {
    tn_concept role = tn_find_concept(decisions->knowledge, "Sensor");
    tn_status first_failure = TN_OK;
    for (tn_being being = {1}; being.id < decisions->catalog->beings.count; being.id++) {
        if (!tn_claims(decisions->knowledge, being, role)) continue;
        tn_status status = provide_if_content_can(decisions, being);
        if (!first_failure) first_failure = status;
    }
    return first_failure;
}

// ---- Reading ----

static float read_probe(const tn_provider *probe, const tn_step *step, tn_entity agent) {
    bool is_resource = tn_shape_record_of(step->knowledge, probe->shape)->kind == TN_RESOURCE;
    const char *bytes =
        is_resource ? tn_resource_by_shape(step, probe->shape) : tn_look_by_shape(step, agent, probe->shape);
    if (!bytes) return NAN;
    tn_value value = tn_read_value(probe->field, bytes + probe->field->offset);
    return tn_as_float(tn_type_of(probe->field)->to_number(value));
}

static void read_sensor(const tn_decisions *decisions, tn_step *step, const tn_agent_batch *crowd, uint32_t sensor,
                        float *restrict values) {
    uint32_t found = tn_map_get(&decisions->provider_of, sensor);
    const tn_provider provider = found ? decisions->providers.items[found - 1] : (tn_provider){0};
    int count = crowd->count;
    if (provider.read) {
        for (int i = 0; i < count; i++) values[i] = provider.read(step, crowd->agents[i], provider.user);
    } else if (provider.field) {
        for (int i = 0; i < count; i++) values[i] = read_probe(&provider, step, crowd->agents[i]);
    } else {
        for (int i = 0; i < count; i++) values[i] = crowd->time.of[i];
    }
}

static void read_time(const tn_decisions *decisions, const tn_step *step, const tn_agent_batch *crowd, uint32_t timed,
                      float *restrict values) {
    for (int i = 0; i < crowd->count; i++) {
        float time = crowd->time.of[i];
        values[i] = timed == crowd->state ? time : tn_time_in(decisions, step, crowd->agents[i], timed, time);
    }
}

void tn_read_sources(const tn_decisions *decisions, tn_step *step, const tn_agent_batch *crowd, tn_lanes *slots) {
    const tn_catalog *catalog = decisions->catalog;
    for (uint32_t owner = crowd->state; owner != TN_NO_STATE; owner = catalog->states.items[owner].parent) {
        const tn_state_record *state = &catalog->states.items[owner];
        for (uint32_t i = 0; i < state->sources.count; i++) {
            uint32_t source = catalog->indexes.items[state->sources.first + i];
            tn_lanes *slot = &slots[state->first_slot + i];
            *slot = (tn_lanes){{0}};
            if (source == state->being.id) {
                read_time(decisions, step, crowd, owner, slot->of);
            } else {
                read_sensor(decisions, step, crowd, source, slot->of);
            }
        }
    }
}
