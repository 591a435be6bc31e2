// The value of a record or a map, from all that content said of its parts.
#include "parts.h"

#include <stdlib.h>
#include <string.h>

// A change to a part, among all those to its record or map.
typedef struct step {
    const tn_part_change *part;
    uint32_t order;
    bool is_default; // a declaration made it, so a field's `$remove` leaves it
} step;

typedef TN_ARRAY(step) step_list;

// The steps of one part, oldest first.
typedef struct run {
    step *steps;
    uint32_t count;
} run;

static int by_part_and_order(const void *first, const void *second) {
    const step *one = first;
    const step *other = second;
    int order = tn_order_parts(one->part, other->part);
    return order ? order : (one->order > other->order) - (one->order < other->order);
}

static bool gather(tn_baking *bake, step_list *all, const tn_part_changes *parts, bool is_default) {
    if (!parts) return true;
    if (parts->replaces) all->count = 0;
    for (uint32_t i = 0; i < parts->count; i++) {
        if (!tn_keep(bake, all, ((step){&parts->items[i], all->count, is_default}))) return false;
    }
    return true;
}

static tn_verb verb_at(run past, uint32_t index) {
    return (tn_verb)past.steps[index].part->change.verb;
}

static bool work_out_whole(tn_working work, const tn_field_plan *field, step_list *all, tn_pending_value *pending);

// ---- One part ----

static bool refuse_gap(tn_working work, const tn_field_plan *field, run past, bool is_entry) {
    if (!past.count) {
        tn_refuse(work.bake, work.blamed, TN_MISSING_FIELD, "this %s needs a value for '%s'", field->shape->name->text,
                  field->name->text);
        return false;
    }
    const tn_part_change *part = past.steps[0].part;
    tn_refuse(work.bake, part->change.node, TN_BAD_OPERATOR,
              "%s has no value to change: nothing sets %s of %s before it%s",
              tn_node_text(tn_node_key(part->change.node, 0)), tn_node_phrase(part->name).text,
              field->shape->name->text, is_entry ? "" : ", and it has no default");
    return false;
}

static bool is_set(run past) {
    for (uint32_t i = 0; i < past.count; i++) {
        if (verb_at(past, i) == TN_SET) return true;
    }
    return false;
}

// A list's `$remove` looks back through the bake's changes for who took an item, so they join those for a moment.
static bool apply(tn_baking *bake, const tn_field_plan *field, run past, tn_pending_value *pending) {
    uint32_t first = past.count;
    while (first > 0 && verb_at(past, first - 1) != TN_SET) first--;
    if (first) *pending = past.steps[first - 1].part->change.pending;
    if (first == past.count) return true;
    uint32_t changes = bake->changes.count;
    bool sound = true;
    for (uint32_t i = 0; sound && i < past.count; i++) {
        tn_content_change change = past.steps[i].part->change;
        change.previous = i && changes ? bake->changes.count - 1 : 0;
        sound =
            tn_keep(bake, &bake->changes, change) && (i < first || tn_apply_operator(bake, field, &change, pending));
    }
    bake->changes.count = changes;
    return sound && tn_check_pending(bake, field, *pending, past.steps[past.count - 1].part->change.node);
}

static bool work_out_part(tn_working work, const tn_field_plan *field, run past, bool is_entry,
                          tn_pending_value *pending) {
    *pending = field->default_value;
    if (field->broken) return false;
    if (!tn_merges_by_part(field)) {
        bool has_gap = field->record.flags & TN_FIELD_REQUIRED && !is_set(past) && (is_entry || !work.allows_gaps);
        return has_gap ? refuse_gap(work, field, past, is_entry) : apply(work.bake, field, past, pending);
    }
    step_list all = {0};
    bool sound = gather(work.bake, &all, field->default_parts, true);
    for (uint32_t i = 0; sound && i < past.count; i++) {
        const tn_content_change *change = &past.steps[i].part->change;
        sound = gather(work.bake, &all, change->pending.parts, past.steps[i].is_default);
        work.blamed = change->node;
    }
    sound = sound && work_out_whole(work, field, &all, pending);
    tn_array_free(work.bake->allocator, &all);
    return sound;
}

// ---- Records ----

// Where the steps of the field with this index start.
static uint32_t first_step_of(const step_list *all, uint32_t index) {
    uint32_t low = 0;
    for (uint32_t high = all->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (all->items[middle].part->rank < index) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static run run_of(const step_list *all, uint32_t index) {
    uint32_t first = first_step_of(all, index);
    uint32_t count = first_step_of(all, index + 1) - first;
    return (run){count ? all->items + first : NULL, count};
}

// Takes out each `$remove` of a field, with the steps that it undoes.
static void forget(step_list *all) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < all->count; i++) {
        step next = all->items[i];
        if (next.part->change.verb != TN_FORGET) {
            all->items[kept++] = next;
            continue;
        }
        while (kept && all->items[kept - 1].part->rank == next.part->rank && !all->items[kept - 1].is_default) kept--;
    }
    all->count = kept;
}

static bool follow(tn_working work, const tn_field_plan *field, run past, tn_pending_value *pending) {
    tn_objection objection;
    tn_status status =
        tn_convert_value(tn_site_of(work.bake, field), &field->default_field->record, &pending->value, &objection);
    if (status) tn_refuse(work.bake, work.blamed, status, "%s", objection.message);
    if (status || past.count) return !status && apply(work.bake, field, past, pending);
    return work.allows_gaps || tn_check_pending(work.bake, field, *pending, work.blamed);
}

static bool work_out_record(tn_working work, const tn_shape_plan *shape, step_list *all, tn_range *cells) {
    tn_baking *bake = work.bake;
    if (!tn_take_cells(bake, shape->fields.count, cells)) return false;
    forget(all);
    bool sound = true;
    for (uint32_t i = 0; i < cells->count && !tn_stopped(bake); i++) {
        tn_field_plan *field = shape->fields.items[i];
        run past = run_of(all, i);
        tn_pending_value pending = {0};
        bool follows = field->default_field && !is_set(past);
        field->is_unknown = !follows && !work_out_part(work, field, past, false, &pending);
        sound &= !field->is_unknown;
        bake->cells.items[cells->first + i] = pending;
    }
    tn_range followers = tn_followers_of(&bake->catalog, (tn_shape){shape->id});
    for (uint32_t i = 0; i < followers.count && !tn_stopped(bake); i++) {
        tn_follower ids = bake->catalog.followers.items[followers.first + i];
        uint32_t index = ids.field - shape->record.fields.first;
        tn_field_plan *field = shape->fields.items[index];
        run past = run_of(all, index);
        if (!field->default_field || is_set(past) || tn_inherit_unknown(field)) continue;
        tn_pending_value pending = bake->cells.items[cells->first + ids.named - shape->record.fields.first];
        field->is_unknown = !follow(work, field, past, &pending);
        sound &= !field->is_unknown;
        bake->cells.items[cells->first + index] = pending;
    }
    return sound && !tn_stopped(bake);
}

// ---- Maps ----

#define REMOVED_KEY "%s (%s) removes the key %s, so this has nothing to change"

// Whether this is arithmetic on an entry that a package which its author knows nothing of took out. The entry stays
// out, as it would had they loaded in the other order, so that the two can still be played together.
static bool is_outrun(tn_baking *bake, const tn_part_change *part, const tn_part_change *removal) {
    const tn_content_change *change = &part->change;
    if ((change->verb != TN_ADD && change->verb != TN_SCALE) ||
        tn_reaches(bake, change->package, removal->change.package))
        return false;
    tn_phrase key = tn_node_phrase(part->name);
    tn_phrase remover = tn_package_phrase(bake, removal->change.package);
    tn_phrase place = tn_where(bake, removal->name);
    if (bake->packages.items[bake->game].refuses_conflicts) {
        tn_refuse(bake, change->node, TN_PATCH_CONFLICT, REMOVED_KEY, remover.text, place.text, key.text);
    } else {
        tn_warn(bake, change->node, TN_PATCH_CONFLICT, REMOVED_KEY, remover.text, place.text, key.text);
    }
    return true;
}

// The steps of one key that come after its last `$remove`. As with an item of a list, a removal that finds nothing is
// excused when a package that the remover knows nothing of took the entry.
static run since_removal(tn_baking *bake, run past) {
    uint32_t first = 0;
    for (uint32_t i = 0; i < past.count; i++) {
        const tn_part_change *part = past.steps[i].part;
        if (part->change.verb != TN_FORGET) continue;
        bool found = i > first || bake->merger.doubtful ||
                     (i && !tn_reaches(bake, part->change.package, past.steps[i - 1].part->change.package));
        tn_note_removal(bake, (tn_unmatched_removal){.node = part->name, .kind = "key"}, found);
        first = i + 1;
    }
    const tn_part_change *removal = first ? past.steps[first - 1].part : NULL;
    while (removal && first < past.count && is_outrun(bake, past.steps[first].part, removal)) first++;
    return (run){past.steps + first, past.count - first};
}

static bool work_out_map(tn_working work, const tn_field_plan *map, step_list *all, tn_range *entries) {
    tn_baking *bake = work.bake;
    if (!tn_take_cells(bake, all->count, entries)) return false;
    entries->count = 0;
    work.allows_gaps = false;
    bool sound = true;
    for (uint32_t first = 0, end = 0; first < all->count && !tn_stopped(bake); first = end) {
        while (end < all->count && !tn_order_parts(all->items[first].part, all->items[end].part)) end++;
        run past = since_removal(bake, (run){all->items + first, end - first});
        tn_pending_value value;
        tn_range entry;
        if (!past.count) continue;
        sound &= work_out_part(work, tn_value_plan(map), past, true, &value);
        if (!tn_take_cells(bake, 2, &entry)) return false;
        bake->cells.items[entry.first].value = past.steps[0].part->key;
        bake->cells.items[entry.first + 1] = value;
        bake->cells.items[entries->first + entries->count++].cells = entry;
    }
    return sound && !tn_stopped(bake);
}

static bool work_out_whole(tn_working work, const tn_field_plan *field, step_list *all, tn_pending_value *pending) {
    if (all->count) qsort(all->items, all->count, sizeof *all->items, by_part_and_order);
    memset(pending, 0, sizeof *pending);
    return field->item_shape ? work_out_record(work, field->item_shape, all, &pending->cells)
                             : work_out_map(work, field, all, &pending->cells);
}

bool tn_work_out_parts(tn_working work, const tn_field_plan *field, const tn_part_changes *const *changes,
                       uint32_t count, tn_pending_value *pending) {
    step_list all = {0};
    bool sound = gather(work.bake, &all, field->default_parts, true);
    for (uint32_t i = 0; sound && i < count; i++) sound = gather(work.bake, &all, changes[i], false);
    sound = sound && work_out_whole(work, field, &all, pending);
    tn_array_free(work.bake->allocator, &all);
    return sound;
}
