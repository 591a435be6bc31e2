// Contexts, and what they refuse.
#include "runtime.h"

#include "base/hash.h"
#include "world/names.h"
#include "world/slots.h"

#include <stdio.h>
#include <string.h>

enum { MOST_REMEMBERED_FAULTS = 4096 };

void *tn_lasting(tn_runtime *runtime, size_t size) {
    void *block = tn_arena_allocate(&runtime->arena, tn_align_up(size ? size : 1, TN_MOST_ALIGNMENT));
    if (!block) tn_setup_exhausted(runtime->setup);
    return block;
}

void tn_start_context(tn_context *context, tn_runner *runner, tn_role role, const char *name, const uint8_t *rights) {
    *context = (tn_context){.runner = runner,
                            .role = role,
                            .name = name,
                            .name_hash = tn_hash_string(name),
                            .rights = rights,
                            .walks = true};
    context->step = (tn_step){.knowledge = runner->runtime->knowledge, .directory_ = &runner->world.directory};
    context->passes = runner->runtime->no_passes;
    context->decoys.allocator = runner->runtime->allocator;
    tn_deactivate(context);
}

void tn_issue_passes(tn_context *context) {
    tn_runtime *runtime = context->runner->runtime;
    tn_passes_ *passes = tn_lasting(runtime, sizeof *passes);
    for (uint32_t id = 1; passes && id < runtime->shape_count; id++) {
        uint32_t peg = context->runner->world.homes[id].peg;
        if (peg && context->rights[id] & TN_MAY_READ) passes->reading[peg - 1] = tn_pass_of_(runtime->facts[id].key);
        // A write that is tracked must go the long way.
        if (context->runner->world.homes[id].tracker) continue;
        if (peg && context->rights[id] & TN_MAY_WRITE) passes->writing[peg - 1] = tn_pass_of_(runtime->facts[id].key);
    }
    context->passes = passes;
}

void tn_free_context(tn_context *context) {
    if (!context->runner) return;
    tn_array_free(context->runner->runtime->allocator, &context->commands);
    tn_arena_free(&context->decoys);
}

void tn_run_as_reader(const tn_step *step, const char *name, void (*work)(tn_step *step, void *user), void *user) {
    tn_runner *runner = tn_context_of(step)->runner;
    tn_context reader;
    tn_start_context(&reader, runner, TN_READER, name, runner->runtime->reading_rights);
    tn_activate(&reader, step->dt);
    work(&reader.step, user);
    tn_free_context(&reader);
}

// ---- Faults ----

static void log_fault(tn_context *context, tn_status status, const char *message) {
    tn_runtime *runtime = context->runner->runtime;
    if (context->role != TN_READER && !runtime->frame.status) runtime->frame.status = status;
    if (context->role != TN_READER && context->role != TN_WRITER && !tn_is_provisional(runtime)) {
        uint64_t hash = tn_hash_string(message);
        if (tn_map_get(&runtime->reported, hash)) return;
        if (runtime->reported.count >= MOST_REMEMBERED_FAULTS) tn_map_clear(&runtime->reported);
        (void)tn_map_put(runtime->allocator, &runtime->reported, hash, 1); // at worst it is reported again
    }
    tn_fail(runtime->log, status, "%s", message);
}

tn_status tn_fault_in(const tn_step *step, tn_status status, const char *format, ...) {
    tn_context *context = tn_context_of(step);
    tn_fault fault;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(fault.message, sizeof fault.message, format, arguments);
    va_end(arguments);
    fault.status = status;
    if (context->catcher) {
        if (!context->catcher->status) *context->catcher = fault;
    } else if (tn_queues_all(context) && context->is_active) {
        // The same mistake at each of a million entities is queued once.
        uint64_t hash = tn_hash_string(fault.message);
        tn_command command = {.kind = TN_DO_FAULT, .id = status, .size = (uint32_t)strlen(fault.message) + 1};
        if (hash != context->last_fault) (void)tn_queue(context, command, fault.message);
        context->last_fault = hash;
    } else {
        log_fault(context, status, fault.message);
    }
    return status;
}

tn_status tn_fail_step(const tn_step *step, tn_status status, const char *message) {
    if (!step || !message || status <= TN_OK || status >= TN_STATUS_COUNT) return TN_BAD_ARGUMENT;
    return tn_fault_in(step, status, "%s", message);
}

tn_fault *tn_catch_faults(tn_step *step, tn_fault *fault) {
    tn_fault *outer = tn_context_of(step)->catcher;
    tn_context_of(step)->catcher = fault;
    return outer;
}

void tn_fail_frame(tn_step *step, tn_status status) {
    tn_frame *frame = &tn_runtime_of(step)->frame;
    if (!frame->status) frame->status = status;
}

tn_status tn_out_of_memory(const tn_context *context) {
    return tn_fault_in(&context->step, TN_OUT_OF_MEMORY, "memory, or room for entities, ran out in %s", context->name);
}

// ---- Checks ----

tn_status tn_check_active(const tn_context *context, const char *verb) {
    if (!context) return TN_BAD_ARGUMENT;
    if (context->is_active) return TN_OK;
    if (context->role == TN_WRITER) {
        return tn_fault_in(&context->step, TN_WRONG_PLACE,
                           "%s was given a writer during a tick; use the step that the system or callback was handed",
                           verb);
    }
    return tn_fault_in(&context->step, TN_WRONG_PLACE,
                       "%s was given the step of %s, which is not running; a step cannot be kept", verb, context->name);
}

tn_status tn_check_may_change(const tn_context *context, const char *verb) {
    tn_status status = tn_check_active(context, verb);
    if (status || context->role < TN_BRIDGE_SOURCE) return status;
    return tn_fault_in(&context->step, TN_READ_ONLY, "%s cannot be used %s", verb,
                       context->role == TN_READER ? "through a reader; use tn_writer" : "on the source of a bridge");
}

tn_status tn_check_exclusive(const tn_context *context, const char *verb) {
    tn_status status = tn_check_may_change(context, verb);
    if (status || tn_acts_at_once(context)) return status;
    return tn_fault_in(&context->step, TN_WRONG_PLACE,
                       "%s calls %s, which only exclusive code may; mark the system exclusive", context->name, verb);
}

tn_status tn_check_kind(const tn_context *context, tn_shape shape, tn_shape_kind first, tn_shape_kind last,
                        const char *verb) {
    const tn_knowledge *knowledge = context->step.knowledge;
    if (!shape.id || shape.id >= knowledge->catalog.shapes.count) {
        return tn_fault_in(&context->step, TN_UNKNOWN_NAME, "%s gave %s no shape that this game has", context->name,
                           verb);
    }
    tn_shape_kind kind = (tn_shape_kind)tn_shape_record_of(knowledge, shape)->kind;
    if (kind >= first && kind <= last) return TN_OK;
    return tn_fault_in(&context->step, TN_WRONG_KIND, "%s gave %s the %s %s, where it takes one of the %ss",
                       context->name, verb, tn_kind_name(kind), tn_shape_name(knowledge, shape), tn_kind_name(last));
}

tn_status tn_refuse_access(const tn_context *context, const char *name, uint8_t rights, int right) {
    const tn_step *step = &context->step;
    if (right == TN_MAY_WRITE && context->role >= TN_BRIDGE_SOURCE) return tn_check_may_change(context, "a write");
    if (right <= TN_MAY_WRITE && rights & TN_OWN_ROWS_ONLY) {
        return tn_fault_in(step, TN_UNDECLARED_ACCESS,
                           "%s is parallel and writes %s, so it may reach that only through its batch", context->name,
                           name);
    }
    if (right == TN_MAY_WRITE && rights & TN_MAY_READ) {
        return tn_fault_in(step, TN_READ_ONLY, "%s writes %s, which it declares only as a read; add it to `writes`",
                           context->name, name);
    }
    static const char lists[][12] = {"reads", "writes", "previous", "publishes", "consumes"};
    return tn_fault_in(step, TN_UNDECLARED_ACCESS, "%s uses %s without declaring it; add it to `%s`", context->name,
                       name, lists[tn_lowest_bit((uint64_t)right)]);
}

tn_status tn_check_target(tn_context *context, tn_entity entity, const char *verb) {
    const tn_world *world = &context->runner->world;
    if (tn_lives(world, entity)) return TN_OK;
    if (tn_is_foreign(world, entity)) {
        return tn_fault_in(&context->step, TN_FOREIGN_HANDLE, "%s gave %s a handle that is not of the world '%s'",
                           context->name, verb, context->runner->desc->name);
    }
    if (tn_queues_all(context) && context->is_active) {
        (void)tn_queue(context, (tn_command){.kind = TN_DO_NOTHING}, NULL);
    } else if (context->role == TN_WRITER) {
        tn_fault_in(&context->step, TN_STALE_HANDLE, "%s was given an entity that is gone", verb);
    } else {
        context->runner->runtime->frame.dead_commands++;
    }
    return TN_STALE_HANDLE;
}

// ---- Where a step is ----

tn_runtime *tn_runtime_of(const tn_step *step) {
    return tn_context_of(step)->runner->runtime;
}

const tn_setup *tn_setup_of(const tn_step *step) {
    return tn_runtime_of(step)->setup;
}

uint32_t tn_world_index_of(const tn_step *step) {
    return tn_context_of(step)->runner->index;
}

bool tn_is_presentation(const tn_step *step) {
    return tn_context_of(step)->runner->desc->presentation;
}

bool tn_is_exclusive(const tn_step *step) {
    return step && tn_acts_at_once(tn_context_of(step));
}

void tn_await_host(const tn_step *step) {
    tn_context_of(step)->runner->runtime->awaits_host = true;
}

bool tn_is_rerun(const tn_step *step) {
    const tn_runner *runner = tn_context_of(step)->runner;
    return runner->runtime->is_busy && !tn_is_provisional(runner->runtime) && runner->tick &&
           runner->tick <= runner->furthest_tick;
}

const tn_saved_package *tn_saved_packages(const tn_step *step, uint32_t *count) {
    *count = tn_runtime_of(step)->loaded_package_count;
    return tn_runtime_of(step)->loaded_packages;
}

int tn_tick_rate_of(const tn_step *step) {
    return tn_runtime_of(step)->tick_rate;
}

bool tn_is_fixed(const tn_step *step) {
    return tn_context_of(step)->runner->desc->group == TN_FIXED_UPDATE;
}

double tn_seconds_of(const tn_step *step) {
    const tn_runner *runner = tn_context_of(step)->runner;
    return tn_is_fixed(step) ? (double)runner->tick / runner->runtime->tick_rate : runner->seconds;
}

bool tn_order_entities(tn_context *context, tn_entity_list *list) {
    const tn_world *world = &context->runner->world;
    tn_shape after = context->runner->runtime->after;
    tn_entity in_cycle = {0};
    if (!tn_sort_by_spawn_order(world, list)) return false;
    if (tn_has_prerequisites(world, after) && !tn_put_prerequisites_first(world, after, list, &in_cycle)) return false;
    if (!in_cycle.bits) return true;
    const tn_name *placed = tn_name_at(world, tn_slot_of(in_cycle));
    const char *name = placed ? tn_text_in(&world->pool->dictionary, placed->text) : NULL;
    tn_fault_in(&context->step, TN_CYCLE,
                "the parents and After entities of %s%s%s form a cycle, which is broken there",
                name ? "'" : "an entity", name ? name : "", name ? "'" : "");
    return true;
}
