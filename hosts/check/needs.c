// The law of the kit and the platformer: aspects that do nothing without others, and names that match nothing.
#include "checking.h"

#include "base/hash.h"
#include "terms.h"

#include <tenet/input.h>

#include <string.h>

// clang-format off
#define SHAPES(X)                                                                                                     \
    X(Position) X(Collider) X(CameraFocus) X(Path) X(Brain) X(Probe)                                                  \
    X(Velocity) X(MovementProfile) X(Orientation) X(SpaceClaim) X(Intent)                                             \
    X(Waypoint) X(Attached) X(Projectile) X(Wander) X(FollowPath) X(Seek) X(Flee) X(Controlled) X(Dash) X(FaceFoe)    \
    X(Awareness) X(StrikeDef) X(Struck) X(Knockback) X(StaggerTimer) X(Trigger) X(Pickup) X(Collector) X(Loot)        \
    X(OnDestroy) X(HealthPool) X(DestructibleConfig) X(Gauge) X(ActionProbe)                                             \
    X(Motion) X(Gravity) X(Run) X(Feet) X(Moves) X(Stride) X(Jump) X(WallSlide) X(WallJump) X(Climb) X(Patrol)        \
    X(Walk) X(Hop) X(PlayerInput) X(Platform) X(Slope) X(Ladder) X(Hazard) X(Shuttle) X(CameraLead)
// clang-format on
#define AS_INDEX(name) name##_index,
#define AS_NAME(name) #name,
#define HAS(name) (UINT64_C(1) << name##_index)

enum { SHAPES(AS_INDEX) SHAPE_COUNT, FIRST_OF_KIT = Velocity_index, FIRST_OF_PLATFORMER = Motion_index };
static const char shape_names[][20] = {SHAPES(AS_NAME)};

#define STEERED (HAS(Position) | HAS(Velocity) | HAS(MovementProfile) | HAS(Intent))
#define BODY (HAS(Position) | HAS(Collider))
#define FALLS (BODY | HAS(Motion) | HAS(Gravity) | HAS(Run) | HAS(Feet) | HAS(Moves) | HAS(Stride))
#define TERRAIN (HAS(Platform) | HAS(Slope) | HAS(Ladder) | HAS(Hazard))

// Each row follows the queries of the systems that serve its aspect.
static const struct need {
    int aspect;
    uint64_t needs;
    char concept[12]; // that brings them all
} needs[] = {
    {PlayerInput_index, FALLS, "Body"},
    {Patrol_index, FALLS, "Body"},
    {Walk_index, FALLS, "Body"},
    {Jump_index, FALLS, "Body"},
    {Hop_index, HAS(Jump), ""},
    {WallJump_index, HAS(Jump), ""},
    {WallSlide_index, FALLS, "Body"},
    {Climb_index, FALLS, "Body"},
    {Gravity_index, FALLS, "Body"},
    {Run_index, FALLS, "Body"},
    {Feet_index, FALLS, "Body"},
    {Motion_index, FALLS, "Body"},
    {Platform_index, BODY, ""},
    {Slope_index, BODY, ""},
    {Ladder_index, BODY, ""},
    {Hazard_index, BODY, ""},
    {Shuttle_index, HAS(Position), ""},
    {CameraLead_index, HAS(CameraFocus), ""},
    {Collider_index, HAS(Position), ""},
    {CameraFocus_index, HAS(Position), ""},
    {Trigger_index, BODY, ""},
    {Pickup_index, BODY, ""},
    {Collector_index, BODY, ""},
    {Projectile_index, HAS(Position) | HAS(Velocity) | HAS(Orientation), ""},
    {Wander_index, STEERED, "Mobile"},
    {FollowPath_index, STEERED, "Mobile"},
    {Seek_index, STEERED | HAS(Waypoint), "Mobile"},
    {Flee_index, STEERED, "Mobile"},
    {Controlled_index, STEERED, "Mobile"},
    {Dash_index, STEERED | HAS(Orientation), "Mobile"},
    {FaceFoe_index, HAS(Position) | HAS(Orientation) | HAS(Awareness), ""},
    {MovementProfile_index, HAS(Position) | HAS(Velocity), "Mobile"},
    {Velocity_index, HAS(Position), ""},
    {SpaceClaim_index, HAS(Position), ""},
    {Attached_index, HAS(Position), ""},
    {Awareness_index, HAS(Position), ""},
    {StrikeDef_index, HAS(Position) | HAS(Struck), "Striker"},
    {Knockback_index, HAS(StaggerTimer), "Knockable"},
    {Gauge_index, HAS(Probe), "Sensor"},
    {ActionProbe_index, HAS(Probe), "Sensor"},
};

static uint64_t side_key(tn_text name) {
    return tn_hash_mix(tn_hash_string("a side"), name.id);
}

static void note_side(tn_checker *checker, tn_row row) {
    const Side *side = TN_PART(checker, row, Side);
    if (side) (void)tn_is_first(checker, side_key(side->name));
}

void tn_prepare_needs(tn_checker *checker) {
    const tn_catalog *catalog = checker->catalog;
    checker->parts = tn_checker_array(checker, catalog->layouts.count, sizeof *checker->parts);
    bool has_kit = tn_has_package(checker->knowledge, "kit");
    bool has_platformer = tn_has_platformer(checker->knowledge);
    for (int i = 0; checker->parts && i < SHAPE_COUNT; i++) {
        // Without a package, its names are the game's own.
        if (i >= FIRST_OF_KIT && !(i < FIRST_OF_PLATFORMER ? has_kit : has_platformer)) continue;
        tn_shape shape = tn_find_shape(checker->knowledge, shape_names[i]);
        for (uint32_t layout = 0; shape.id && layout < catalog->layouts.count; layout++) {
            if (!tn_layout_part(catalog, layout, shape)) continue;
            checker->parts[layout] |= UINT64_C(1) << i;
            checker->leaves_things |= i == Loot_index || i == OnDestroy_index;
        }
    }
    for (uint32_t i = 1; i < catalog->beings.count; i++) note_side(checker, catalog->beings.items[i].row);
    for (uint32_t i = 0; i < catalog->placements.count; i++) note_side(checker, catalog->placements.items[i].row);
}

static uint64_t granted_in(const tn_checker *checker, uint32_t state) {
    const tn_catalog *catalog = checker->catalog;
    uint64_t granted = 0;
    for (; state != TN_NO_STATE; state = catalog->states.items[state].parent)
        granted |= checker->parts[catalog->beings.items[catalog->states.items[state].being.id].row.layout];
    return granted;
}

static void report_need(tn_checker *checker, const tn_subject *subject, const struct need *need, uint64_t lacking) {
    tn_buffer names = {.allocator = &checker->desc->allocator};
    for (int i = 0; i < SHAPE_COUNT; i++) {
        if (!(lacking >> i & 1)) continue;
        const char *joint = lacking >> i == 1 ? " and " : ", ";
        tn_put_format(&names, "%s%s", names.text.count ? joint : "", shape_names[i]);
    }
    if (lacking & HAS(Intent) && checker->parts[subject->row.layout] & HAS(Stride)) {
        tn_put(&names, "; a Body is steered by PlayerInput, Patrol, Walk or Hop");
    } else if (*need->concept && lacking != HAS(Position)) {
        tn_put_format(&names, "; claim %s in its $concepts", need->concept);
    }
    tn_report_mistake(checker, tn_blame_for(checker, subject, shape_names[need->aspect], NULL), TN_MISSING_FIELD,
                      "the %s of %s does nothing without %s", shape_names[need->aspect], subject->name,
                      tn_buffer_text(&names));
    if (tn_buffer_finish(&names)) tn_checker_exhausted(checker);
}

// What one aspect lacks is not reported again for the next.
static void check_needs_of(tn_checker *checker, const tn_subject *subject, uint64_t aspects, uint64_t *supplied) {
    for (const struct need *need = needs; need < needs + TN_COUNT_OF(needs); need++) {
        uint64_t lacking = aspects >> need->aspect & 1 ? need->needs & ~*supplied : 0;
        // It also says whose input an agent's sensors read, or a script's.
        if (lacking && need->aspect == Controlled_index && !(*supplied & HAS(Stride)) &&
            ((*supplied & HAS(Brain) && subject->state == TN_NO_STATE) || tn_scripts_mention(checker, "Controlled")))
            continue;
        if (lacking) report_need(checker, subject, need, lacking);
        *supplied |= lacking;
    }
}

static void report_aimless(tn_checker *checker, const tn_subject *subject, const char *aspect, const char *remedy) {
    if (tn_scripts_mention(checker, aspect)) return;
    tn_report_mistake(checker, tn_blame_for(checker, subject, aspect, NULL), TN_MISSING_FIELD,
                      "the %s of %s has nothing to go by; give it %s", aspect, subject->name, remedy);
}

// `row` is the subject's own, or one of its states'.
static void check_aims(tn_checker *checker, const tn_subject *subject, tn_row row, uint64_t supplied) {
    if (!(checker->parts[row.layout] & (HAS(Seek) | HAS(Flee) | HAS(FollowPath) | HAS(Shuttle)))) return;
    // A state's grant leaves the agent's own target as it is.
    const Seek *seek = TN_PART(checker, subject->row, Seek);
    const Flee *flee = TN_PART(checker, subject->row, Flee);
    const FollowPath *follow = TN_PART(checker, subject->row, FollowPath);
    uint64_t aimless = checker->parts[row.layout];
    if (aimless & HAS(Seek) && !(supplied & HAS(Awareness)) && !(seek && seek->target.bits))
        report_aimless(checker, subject, "Seek", "a target, or an Awareness");
    if (aimless & HAS(Flee) && !(supplied & HAS(Awareness)) && !(flee && flee->target.bits))
        report_aimless(checker, subject, "Flee", "a target, or an Awareness");
    if (aimless & HAS(FollowPath) && !(supplied & HAS(Path)) && !(follow && follow->path.bits))
        report_aimless(checker, subject, "FollowPath", "a path, or a Path of its own");
    const Shuttle *shuttle = TN_PART(checker, subject->row, Shuttle);
    // One that is never placed may be a class for a map's objects, each of which names its path.
    if (aimless & HAS(Shuttle) && subject->placement && !(supplied & HAS(Path)) && !(shuttle && shuttle->path.bits))
        report_aimless(checker, subject, "Shuttle", "a path, or a Path of its own");
}

static void check_mortality(tn_checker *checker, const tn_subject *subject, uint64_t supplied) {
    uint64_t leaves = checker->parts[subject->row.layout] & (HAS(Loot) | HAS(OnDestroy));
    if (!leaves || supplied & (HAS(HealthPool) | HAS(DestructibleConfig)) || tn_scripts_mention(checker, "Death"))
        return;
    const char *aspect = leaves & HAS(Loot) ? "Loot" : "OnDestroy";
    tn_report_mistake(checker, tn_blame_for(checker, subject, aspect, NULL), TN_MISSING_FIELD,
                      "the %s of %s does nothing without a HealthPool or a DestructibleConfig to die by", aspect,
                      subject->name);
}

// With no Awareness such a sensor has no reading, so a link that reads it never passes.
static void check_senses(tn_checker *checker, const tn_subject *subject) {
    static const char aware[] = "Awareness.";
    const tn_catalog *catalog = checker->catalog;
    if (!tn_has_package(checker->knowledge, "kit") || tn_scripts_mention(checker, "Awareness")) return;
    for (uint32_t i = 0; i < checker->resting.count; i++) {
        uint32_t state = checker->resting.items[i];
        for (uint32_t slot = 0; slot < tn_slot_count(&catalog->states.items[state]); slot++) {
            const tn_being_record *sensor = &catalog->beings.items[tn_source_in(catalog, state, slot).id];
            const tn_text *field = tn_part_in(checker, sensor->row, tn_find_shape(checker->knowledge, "Probe"));
            if (!field || strncmp(tn_catalog_text(catalog, *field), aware, strlen(aware)) != 0) continue;
            tn_report_mistake(checker, tn_blame_for(checker, subject, "Brain", "state"), TN_MISSING_FIELD,
                              "the states of %s go by the sensor '%s', which has no reading without Awareness",
                              subject->name, tn_catalog_text(catalog, sensor->name));
            return;
        }
    }
}

void tn_check_needs(tn_checker *checker, const tn_subject *subject) {
    const tn_catalog *catalog = checker->catalog;
    uint64_t own = checker->parts[subject->row.layout];
    uint64_t supplied = own;
    for (uint32_t i = 0; i < checker->resting.count; i++) supplied |= granted_in(checker, checker->resting.items[i]);
    // What is spawned at a place gets a Position then.
    if (!subject->placement && (checker->leaves_things || tn_scripts_mention(checker, "spawn")))
        supplied |= HAS(Position);
    uint64_t before = supplied;
    // A being that is never placed may be a class of tiles.
    check_needs_of(checker, subject, subject->placement ? own : own & ~TERRAIN, &supplied);
    if (supplied == before) check_aims(checker, subject, subject->row, supplied);
    check_mortality(checker, subject, supplied);

    tn_subject agent = *subject;
    for (uint32_t i = 0; i < checker->resting.count; i++) {
        agent.state = checker->resting.items[i];
        check_needs_of(checker, &agent, granted_in(checker, agent.state) & ~own, &supplied);
        for (uint32_t at = agent.state; supplied == before && at != TN_NO_STATE; at = catalog->states.items[at].parent)
            check_aims(checker, &agent, catalog->beings.items[catalog->states.items[at].being.id].row, supplied);
    }
    if (checker->resting.count && !(supplied & HAS(Awareness))) check_senses(checker, subject);
}

void tn_check_law_values(tn_checker *checker, const tn_subject *subject) {
    const tn_knowledge *knowledge = checker->knowledge;
    uint64_t own = checker->parts[subject->row.layout];
    const Trigger *trigger = own & HAS(Trigger) ? TN_PART(checker, subject->row, Trigger) : NULL;
    if (trigger && trigger->side.id && !tn_map_get(&checker->seen, side_key(trigger->side)) &&
        !tn_scripts_mention(checker, "Side")) {
        tn_report_mistake(checker, tn_blame_for(checker, subject, "Trigger", "side"), TN_UNKNOWN_NAME,
                          "Trigger.side of %s is '%s', and nothing has a Side of that name", subject->name,
                          tn_known_text(knowledge, trigger->side));
    }
    bool is_sensor = own & HAS(ActionProbe) && own & HAS(Probe) && !subject->placement;
    const ActionProbe *probe = is_sensor ? TN_PART(checker, subject->row, ActionProbe) : NULL;
    if (!probe || tn_find_action(knowledge, tn_known_text(knowledge, probe->action)).id) return;
    tn_blame blame = tn_blame_for(checker, subject, "ActionProbe", "action");
    blame.is_an_error = true; // set-up would refuse it
    tn_report_mistake(checker, blame, TN_UNKNOWN_NAME,
                      "the sensor '%s' probes the action '%s', which no tenet.yaml lists under 'input'", subject->name,
                      tn_known_text(knowledge, probe->action));
}
