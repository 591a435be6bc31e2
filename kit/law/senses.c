// The sensors that no one field can provide. A being asks for one by carrying a Gauge or an ActionProbe.
#include "senses.h"

#include "law.h"

#include <tenet/decision.h>

static int player_of(const Controlled *controlled) {
    return controlled && controlled->player >= 1 && controlled->player <= TN_MOST_PLAYERS ? controlled->player - 1 : 0;
}

tn_vector tn_stick_of(const tn_step *step, const Controlled *controlled) {
    const tn_stick *stick = tn_resource(step, tn_stick);
    int player = player_of(controlled);
    tn_vector tilt = {tn_axis_value(step, player, stick->x), tn_axis_value(step, player, stick->y)};
    return tn_within_length(tilt, 1);
}

static void bind_stick(void *cache, void *user) {
    const tn_setup_desc *game = user;
    *(tn_stick *)cache = (tn_stick){tn_find_axis(game->knowledge, "move_x"), tn_find_axis(game->knowledge, "move_y")};
}

static float read_health(tn_step *step, tn_entity agent, void *user) {
    (void)user;
    const HealthPool *health = tn_look(step, agent, HealthPool);
    if (!health) return NAN;
    return health->max > 0 ? health->current / health->max : 0;
}

static float read_speed(tn_step *step, tn_entity agent, void *user) {
    (void)user;
    const Velocity *velocity = tn_look(step, agent, Velocity);
    return velocity ? tn_length(TN_XY(*velocity)) : 0;
}

static float read_stick(tn_step *step, tn_entity agent, void *user) {
    (void)user;
    return tn_length(tn_stick_of(step, tn_look(step, agent, Controlled)));
}

// An action's id is small enough to be a sensor's `user` itself, which then needs no memory.
static tn_action action_in(const void *user) {
    return (tn_action){(uint32_t)(uintptr_t)user};
}

static float read_pressed(tn_step *step, tn_entity agent, void *user) {
    return tn_pressed(step, player_of(tn_look(step, agent, Controlled)), action_in(user));
}

static float read_held(tn_step *step, tn_entity agent, void *user) {
    return tn_held(step, player_of(tn_look(step, agent, Controlled)), action_in(user));
}

static float read_released(tn_step *step, tn_entity agent, void *user) {
    return tn_released(step, player_of(tn_look(step, agent, Controlled)), action_in(user));
}

static tn_status add_gauge(tn_setup *setup, const char *name, const Gauge *gauge) {
    const tn_sensor_desc sensors[] = {
        [Gauge_of_health] = {.name = name, .read = read_health, .reads = TN_TYPES(HealthPool)},
        [Gauge_of_speed] = {.name = name, .read = read_speed, .reads = TN_TYPES(Velocity)},
        [Gauge_of_stick] = {.name = name, .read = read_stick, .reads = TN_TYPES(Controlled, tn_stick)},
    };
    return tn_add_sensor(setup, &sensors[gauge->of]);
}

static tn_status add_action_probe(tn_setup *setup, const char *name, const ActionProbe *probe) {
    const tn_knowledge *knowledge = tn_describe_setup(setup)->knowledge;
    const char *action_name = tn_known_text(knowledge, probe->action);
    tn_action action = tn_find_action(knowledge, action_name);
    if (!action.id) {
        return tn_refuse_setup(setup, TN_UNKNOWN_NAME,
                               "the sensor '%s' probes the action '%s', which no tenet.yaml lists under 'input'", name,
                               action_name);
    }
    tn_sensor_desc sensor = {.name = name, .read = read_pressed, .reads = TN_TYPES(Controlled)};
    sensor.user = (void *)(uintptr_t)action.id; // NOLINT(performance-no-int-to-ptr): it is never used as an address
    if (probe->when == ActionProbe_when_held) sensor.read = read_held;
    if (probe->when == ActionProbe_when_released) sensor.read = read_released;
    return tn_add_sensor(setup, &sensor);
}

tn_status tn_add_senses_law(tn_setup *setup) {
    const tn_setup_desc *game = tn_describe_setup(setup);
    const tn_knowledge *knowledge = game->knowledge;
    tn_status status =
        tn_add_cache(setup, &(tn_cache_desc){.type = &tn_stick_type, .user = (void *)game, .reset = bind_stick});

    tn_lens gauges = tn_lens_for(knowledge, tn_shape_of(knowledge, Gauge));
    tn_lens probes = tn_lens_for(knowledge, tn_shape_of(knowledge, ActionProbe));
    tn_concept sensor = tn_find_concept(knowledge, "Sensor");
    uint32_t count = (uint32_t)tn_describe_game(knowledge).being_count;
    for (tn_being being = {1}; being.id <= count; being.id++) {
        if (!tn_claims(knowledge, being, sensor)) continue;
        const Gauge *gauge = tn_through(gauges, being, Gauge);
        const ActionProbe *probe = tn_through(probes, being, ActionProbe);
        tn_status added = gauge ? add_gauge(setup, tn_being_name(knowledge, being), gauge) : TN_OK;
        if (probe && !added) added = add_action_probe(setup, tn_being_name(knowledge, being), probe);
        if (!status) status = added;
    }
    return status;
}
