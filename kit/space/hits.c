// Hits, for every striker whose targets fit in its Struck.
#include "blows.h"

static void forget_in_time(Struck *struck, float dt) {
    int kept = 0;
    for (int i = 0; i < struck->targets.count && i < TN_ROOM_IN_STRUCK; i++) {
        Struck_targets_item item = struck->targets.items[i];
        struck->targets.items[i] = (Struck_targets_item){0};
        item.seconds = tn_run_down(item.seconds, dt);
        if (item.seconds > 0) struck->targets.items[kept++] = item;
    }
    struck->targets.count = kept;
}

// How many targets to look for. Where the kit is exact that may be one more than fit, to learn that they do not.
static int hits_sought(const tn_blow *blow, bool is_exact) {
    int room = TN_ROOM_IN_STRUCK - blow->struck->targets.count + is_exact;
    int left = is_exact || blow->def->targets > 0 ? tn_hits_left(blow) : 0;
    return left < room ? left : room;
}

// It must seek some. A blow with too many targets is left whole to mass_hits.c.
static void strike(tn_step *step, tn_search *search, int probe, const tn_blow *blow, tn_finds *finds, bool is_exact) {
    tn_start_finds(finds, hits_sought(blow, is_exact));
    const tn_find *targets = tn_find_targets(step, search, probe, blow, finds);
    if (blow->struck->targets.count + finds->count > TN_ROOM_IN_STRUCK) {
        tn_grant(step, blow->striker, StruckMore, NULL);
        return;
    }
    for (int i = 0; i < finds->count; i++) (void)tn_deal_blow(step, blow, targets[i]);
}

// Where the kit is not exact, a projectile strikes only at the end of each stride.
static void strike_at_strides(tn_step *step, tn_blow blow, tn_finds *finds) {
    const float most_strides = 1024;
    const tn_vector flown = blow.flown;
    const tn_vector end = blow.centre;
    int strides = 1 + (int)tn_least(tn_length(flown) / tn_stride_of(&blow), most_strides);
    int before = blow.struck->targets.count;
    blow.flown = (tn_vector){0};
    for (int left = strides - 1; left >= 0 && hits_sought(&blow, false) > 0; left--) {
        if (!blow.pierces && blow.struck->targets.count > before) return;
        blow.centre = tn_minus(end, tn_times(flown, (float)left / (float)strides));
        tn_search search;
        tn_search_near(&search, tn_bodies_in(step), TN_STRIKEABLE, tn_probe_for_blow(&blow));
        strike(step, &search, 0, &blow, finds, false);
    }
}

static void strike_part(tn_step *step, const tn_batch *batch, int first, int count) {
    const tn_crowd *crowd = tn_resource(step, tn_crowd);
    const tn_strikers strikers = tn_strikers_of(batch);
    bool has_more = crowd->is_exact && tn_read(batch, StruckMore);
    tn_blow blows[TN_MOST_PROBES];
    int waiting = 0;
    tn_finds finds;
    tn_open_finds(&finds, &crowd->bodies);
    tn_search search;
    tn_start_search(&search, &crowd->bodies, TN_STRIKEABLE);
    for (int i = first; i < first + count; i++) {
        if (i + TN_MOST_PROBES < batch->count) tn_fetch(&strikers.struck[i + TN_MOST_PROBES]);
        forget_in_time(&strikers.struck[i], batch->dt);
        tn_blow blow = tn_blow_of(step, &strikers, i);
        if (strikers.projectile && !crowd->is_exact) {
            strike_at_strides(step, blow, &finds);
        } else if (!has_more && hits_sought(&blow, crowd->is_exact) > 0) {
            tn_add_probe(&search, tn_probe_for_blow(&blow));
            blows[waiting++] = blow;
        }
    }
    for (int i = 0; i < waiting; i++) strike(step, &search, i, &blows[i], &finds, crowd->is_exact);
    tn_close_finds(step, &finds);
}

static void find_hits(tn_step *step) {
    tn_in_parts(step, strike_part);
}

tn_status tn_add_hit_measure(tn_setup *setup) {
    bool is_exact = tn_is_exact(tn_describe_setup(setup)->knowledge);
    tn_system_desc hitting = {"Hitting",
                              "A striker hits what is in its range, once in each interval.",
                              TN_MEASUREMENT,
                              .run = find_hits,
                              .reads = TN_TYPES(Side, tn_crowd),
                              .writes = TN_TYPES(Struck),
                              .publishes = TN_TYPES(Hit),
                              .query = {.with = TN_TYPES(Position, StrikeDef, Struck),
                                        .without = TN_TYPES(Dead),
                                        .optional = TN_TYPES(Projectile, Velocity, Side)},
                              .parallel = true,
                              .share_size = TN_SEARCHERS_IN_A_SHARE};
    if (!is_exact) return tn_add_system(setup, &hitting);
    const tn_system_desc exact = {.writes = TN_TYPES(Struck, StruckMore),
                                  .query.optional = TN_TYPES(Projectile, Velocity, Side, StruckMore)};
    memcpy(&hitting.writes, &exact.writes, sizeof exact.writes);
    memcpy(&hitting.query.optional, &exact.query.optional, sizeof exact.query.optional);
    tn_status status = tn_add_system(setup, &hitting);
    return status ? status : tn_add_mass_hit_measure(setup);
}
