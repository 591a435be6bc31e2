// Deriving the sequence of a world's systems, and their waves.
#include "schedule.h"

#include <string.h>

enum { CHANGES = TN_MAY_WRITE | TN_OWN_ROWS_ONLY | TN_MAY_PUBLISH, TOUCHES = CHANGES | TN_MAY_READ | TN_MAY_CONSUME };

static const tn_system_desc *desc_of(const tn_system *system) {
    return &system->declared->desc;
}

static tn_reason hard_edge(const tn_system *from, const tn_system *to) {
    const tn_access *access = &from->declared->access;
    for (uint32_t i = 0; i < access->uses.count; i++) {
        const tn_use *use = &access->uses.items[i];
        if (use->flags & TN_MAY_PUBLISH && to->context.rights[use->id] & TN_MAY_CONSUME)
            return (tn_reason){TN_BY_SIGNAL, use};
    }
    for (int i = 0; i < TN_MOST_AFTER; i++) {
        if (desc_of(to)->after[i] && strcmp(desc_of(to)->after[i], desc_of(from)->name) == 0)
            return (tn_reason){TN_BY_AFTER, NULL};
    }
    return (tn_reason){0};
}

// What it does changes what every query and handle means.
static bool is_barrier(const tn_system *system) {
    return desc_of(system)->destroys || desc_of(system)->reparents;
}

tn_reason tn_reason_between(const tn_system *earlier, const tn_system *later) {
    tn_reason reason = hard_edge(earlier, later);
    if (reason.kind) return reason;
    if (desc_of(earlier)->exclusive || desc_of(later)->exclusive) return (tn_reason){TN_BY_EXCLUSION, NULL};
    const tn_access *access = &earlier->declared->access;
    for (uint32_t i = 0; i < access->uses.count; i++) {
        const tn_use *use = &access->uses.items[i];
        uint8_t rights = later->context.rights[use->id];
        if ((use->flags & CHANGES && rights & TOUCHES) || (use->flags & TOUCHES && rights & CHANGES))
            return (tn_reason){TN_BY_CONFLICT, use};
    }
    if (desc_of(earlier)->spawns && desc_of(later)->spawns) return (tn_reason){TN_BY_SPAWNING, NULL};
    return (tn_reason){is_barrier(earlier) ? TN_BY_BARRIER : TN_NO_REASON, NULL};
}

static const char *verb_for(uint32_t rights) {
    if (rights & TN_MAY_PUBLISH) return "publishes";
    if (rights & TN_MAY_CONSUME) return "consumes";
    return rights & CHANGES ? "writes" : "reads";
}

void tn_put_reason(tn_buffer *out, const tn_system *earlier, const tn_system *later, tn_reason reason) {
    const char *first = desc_of(earlier)->name;
    const char *second = desc_of(later)->name;
    switch (reason.kind) {
    case TN_BY_SIGNAL: tn_put_format(out, "%s publishes %s, which %s consumes", first, reason.use->name, second); break;
    case TN_BY_CONFLICT:
        tn_put_format(out, "%s %s %s, which %s %s", first, verb_for(reason.use->flags), reason.use->name, second,
                      verb_for(later->context.rights[reason.use->id]));
        break;
    case TN_BY_AFTER: tn_put_format(out, "%s names %s in `after`", second, first); break;
    case TN_BY_SPAWNING: tn_put_format(out, "%s and %s both spawn", first, second); break;
    case TN_BY_EXCLUSION: tn_put_format(out, "%s is exclusive", desc_of(earlier)->exclusive ? first : second); break;
    case TN_BY_BARRIER:
        tn_put_format(out, "%s %s", first, desc_of(earlier)->destroys ? "destroys" : "reparents");
        break;
    case TN_NO_REASON: break;
    }
}

// ---- The sequence ----

// The earliest system from `first` on that has an edge to this one, or the count.
static uint32_t first_blocker(const tn_runner *runner, uint32_t first, uint32_t system) {
    while (first < runner->systems.count &&
           !hard_edge(&runner->systems.items[first], &runner->systems.items[system]).kind)
        first++;
    return first;
}

// Every system from `first` on waits for another of them, so following the waits for long enough ends in a loop.
static void refuse_cycle(tn_runner *runner, uint32_t first) {
    const tn_system *systems = runner->systems.items;
    uint32_t start = first;
    for (uint32_t i = first; i < runner->systems.count; i++) start = first_blocker(runner, first, start);
    tn_buffer loop = {.allocator = runner->runtime->allocator};
    uint32_t at = start;
    do {
        uint32_t blocker = first_blocker(runner, first, at);
        tn_put_format(&loop, "%s%s waits for %s, because ", at == start ? "" : "; ", desc_of(&systems[at])->name,
                      desc_of(&systems[blocker])->name);
        tn_put_reason(&loop, &systems[blocker], &systems[at], hard_edge(&systems[blocker], &systems[at]));
        at = blocker;
    } while (at != start);
    tn_refuse_setup(runner->runtime->setup, TN_CYCLE, "these systems form a cycle: %s", tn_buffer_text(&loop));
    (void)tn_buffer_finish(&loop);
}

static bool put_in_sequence(tn_runner *runner) {
    tn_system *systems = runner->systems.items;
    for (uint32_t placed = 0; placed < runner->systems.count; placed++) {
        uint32_t next = placed;
        while (next < runner->systems.count && first_blocker(runner, placed, next) < runner->systems.count) next++;
        if (next == runner->systems.count) {
            refuse_cycle(runner, placed);
            return false;
        }
        tn_system chosen = systems[next];
        memmove(systems + placed + 1, systems + placed, (next - placed) * sizeof *systems);
        systems[placed] = chosen;
    }
    return true;
}

static void gather_wave(tn_runner *runner, uint32_t number) {
    tn_setup *setup = runner->runtime->setup;
    tn_wave wave = {.members.first = runner->running_order.count, .all_queue = true};
    for (uint32_t i = 0; i < runner->systems.count; i++) {
        if (runner->systems.items[i].wave != number || !tn_keep(setup, &runner->running_order, i)) continue;
        wave.members.count++;
        wave.all_queue &= tn_queues_all(&runner->systems.items[i].context);
    }
    (void)tn_keep(setup, &runner->waves, wave);
}

void tn_derive_schedule(tn_runner *runner) {
    if (!put_in_sequence(runner)) return;
    tn_system *systems = runner->systems.items;
    uint32_t waves = 0;
    for (uint32_t i = 0; i < runner->systems.count; i++) {
        tn_system *system = &systems[i];
        system->wave = is_barrier(system) && waves ? waves : 1;
        for (uint32_t earlier = 0; earlier < i; earlier++) {
            if (systems[earlier].wave >= system->wave && tn_reason_between(&systems[earlier], system).kind)
                system->wave = systems[earlier].wave + 1;
        }
        if (system->wave > waves) waves = system->wave;
    }
    for (uint32_t wave = 1; wave <= waves; wave++) gather_wave(runner, wave);
}
