// Waking sequences. Sleepers lie in a heap by the time they are due, so a tick in which none is due looks at one.
#include "sequences.h"

#include "knowledge/earlier_names.h"
#include "script/api/callbacks.h"
#include "script/api/values.h"
#include "script/vm/budget.h"
#include "script/vm/files.h"
#include "script/vm/sequence_record.h"
#include "script/vm/tables.h"

#include <math.h>
#include <stdlib.h>

enum { LEAST_SWEEP = 256 };

double tn_lua_time(const tn_step *step) {
    return tn_is_fixed(step) ? (double)step->tick : tn_seconds_of(step);
}

double tn_lua_now(lua_State *lua, const tn_step *step, const tn_lua_sequence *sequence) {
    return tn_lua_time(step) - (sequence->is_test ? 0 : tn_lua_scripts(lua)->vm->stood_still);
}

double tn_lua_time_after(lua_State *lua, const tn_step *step, const tn_lua_sequence *sequence, double span) {
    double now = tn_lua_now(lua, step, sequence);
    return fmax(now + span, nextafter(now, INFINITY));
}

// ---- The heap ----

static int compare_sleepers(const void *first, const void *second) {
    const tn_lua_sleeper *one = first;
    const tn_lua_sleeper *other = second;
    if (one->due != other->due) return one->due < other->due ? -1 : 1;
    return (one->number > other->number) - (one->number < other->number);
}

static void add_sleeper(lua_State *lua, tn_lua_sleeper sleeper) {
    tn_scripts *scripts = tn_lua_scripts(lua);
    tn_lua_vm *vm = scripts->vm;
    if (vm->sleeper_count == vm->sleeper_capacity) {
        size_t capacity = 2 * vm->sleeper_capacity + 16;
        void *grown = tn_heap_resize(scripts->heap, vm->sleepers, capacity * sizeof sleeper);
        if (!grown) tn_lua_abort(lua, TN_SCRIPT_OVERRAN, TN_LUA_HEAP_IS_FULL);
        vm->sleepers = grown;
        vm->sleeper_capacity = capacity;
    }
    size_t at = vm->sleeper_count++;
    for (; at && compare_sleepers(&sleeper, &vm->sleepers[(at - 1) / 2]) < 0; at = (at - 1) / 2)
        vm->sleepers[at] = vm->sleepers[(at - 1) / 2];
    vm->sleepers[at] = sleeper;
}

static tn_lua_sleeper take_first_sleeper(tn_lua_vm *vm) {
    tn_lua_sleeper *heap = vm->sleepers;
    tn_lua_sleeper first = heap[0];
    tn_lua_sleeper last = heap[--vm->sleeper_count];
    size_t at = 0;
    for (size_t child = 1; child < vm->sleeper_count; at = child, child = 2 * at + 1) {
        if (child + 1 < vm->sleeper_count && compare_sleepers(&heap[child + 1], &heap[child]) < 0) child++;
        if (compare_sleepers(&last, &heap[child]) <= 0) break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return first;
}

// NULL for an entry that is left over: its sequence has ended, or has been parked since.
static tn_lua_sequence *sequence_of(lua_State *lua, tn_lua_sleeper sleeper) {
    tn_lua_sequence *sequence = tn_lua_find_sequence(lua, sleeper.number);
    bool is_asleep = sequence && !sequence->is_parked && sequence->wait != TN_LUA_WAITS_MESSAGE &&
                     sequence->wait != TN_LUA_WAITS_CHOICE;
    return is_asleep && sequence->due == sleeper.due ? sequence : NULL;
}

static bool is_one_due(const tn_lua_vm *vm, const tn_step *step) {
    return vm->sleeper_count && vm->sleepers[0].due <= tn_lua_time(step) - vm->stood_still;
}

// ---- Waiting for messages ----

static void set_waiting(lua_State *lua, const tn_lua_sequence *sequence, bool is_waiting) {
    int top = lua_gettop(lua);
    tn_lua_push_registered(lua, TN_LUA_WAITERS);
    if (tn_lua_push_part(lua, sequence, TN_LUA_AWAITED) == LUA_TSTRING) {
        luaL_getsubtable(lua, top + 1, lua_tostring(lua, -1));
        lua_pushboolean(lua, true);
        if (!is_waiting) lua_pushnil(lua);
        lua_rawseti(lua, top + 3, sequence->number);
    }
    lua_settop(lua, top);
}

void tn_lua_schedule(lua_State *lua, tn_lua_sequence *sequence) {
    if (sequence->wait == TN_LUA_WAITS_MESSAGE) {
        tn_lua_scripts(lua)->vm->has_waiters = true;
        set_waiting(lua, sequence, true);
    } else if (sequence->wait == TN_LUA_WAITS_CHOICE) {
        tn_lua_open_menu(lua, sequence);
    } else if (!sequence->is_test) {
        add_sleeper(lua, (tn_lua_sleeper){sequence->due, sequence->number});
    }
}

void tn_lua_forget_waiter(lua_State *lua, const tn_lua_sequence *sequence) {
    if (sequence->wait == TN_LUA_WAITS_MESSAGE) set_waiting(lua, sequence, false);
    if (sequence->wait == TN_LUA_WAITS_CHOICE) tn_lua_close_menu(lua, sequence);
}

void tn_lua_renew_sequences(lua_State *lua) {
    const tn_knowledge *knowledge = tn_lua_knowledge(lua);
    tn_lua_push_registered(lua, TN_LUA_SEQUENCES);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        const tn_lua_sequence *sequence = lua_touserdata(lua, -1);
        tn_lua_push_part(lua, sequence, TN_LUA_BODY_FILE);
        tn_lua_renew_key(lua);
        tn_lua_set_part(lua, sequence, TN_LUA_BODY_FILE);
        if (sequence->wait != TN_LUA_WAITS_MESSAGE) continue;
        bool is_named = tn_lua_push_part(lua, sequence, TN_LUA_AWAITED) == LUA_TSTRING;
        tn_shape message = is_named ? tn_shape_once_called(knowledge, lua_tostring(lua, -1)) : (tn_shape){0};
        lua_pop(lua, 1);
        if (!message.id) continue;
        set_waiting(lua, sequence, false);
        lua_pushstring(lua, tn_shape_name(knowledge, message));
        tn_lua_set_part(lua, sequence, TN_LUA_AWAITED);
        set_waiting(lua, sequence, !sequence->is_parked);
    }
    lua_pop(lua, 1);
}

typedef struct listening {
    tn_scripts *scripts;
    tn_shape shape;
    const void *message;
} listening;

// For the list of waiters on top of the stack. It is done before any wakes, so that one whose entity another enables
// misses the message whether or not it had been parked already.
static void strike_off_resting(lua_State *lua, lua_Integer count) {
    tn_stirrings stirred = tn_stirrings_of(tn_lua_step(lua));
    for (lua_Integer i = 1; (stirred.count || stirred.is_all) && i <= count; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, -1, i);
        tn_lua_sequence *sequence = tn_lua_find_sequence(lua, lua_tointeger(lua, -1));
        if (!sequence || !tn_lua_park_if_resting(lua, sequence)) continue;
        lua_pushinteger(lua, 0);
        lua_rawseti(lua, -3, i);
    }
}

static int tell_waiters(lua_State *lua) {
    const listening *heard = lua_touserdata(lua, 1);
    tn_step *step = tn_lua_step(lua);
    const char *name = tn_shape_name(step->knowledge, heard->shape);
    tn_lua_recall_waiters(lua);
    tn_lua_push_registered(lua, TN_LUA_WAITERS);
    if (lua_getfield(lua, 2, name) == LUA_TNIL) return 0;
    lua_Integer count = tn_lua_push_keys(lua, 3, NULL);
    strike_off_resting(lua, count);
    tn_lua_push_message(lua, step, heard->shape, heard->message);
    // One that waits again, or starts to wait now, is for the next message.
    lua_pushnil(lua);
    lua_setfield(lua, 2, name);
    for (lua_Integer i = 1; i <= count; i++, lua_settop(lua, 5)) {
        lua_rawgeti(lua, 4, i);
        tn_lua_sequence *sequence = tn_lua_find_sequence(lua, lua_tointeger(lua, -1));
        if (!sequence || (!tn_lua_is_over(step, sequence) && tn_lua_park_if_resting(lua, sequence))) continue;
        lua_pushvalue(lua, 5);
        if (tn_lua_is_over(step, sequence)) {
            tn_lua_drop_sequence(lua, sequence);
        } else if (tn_suspended(step) && !sequence->is_test) {
            sequence->wait = TN_LUA_HAS_MESSAGE;
            sequence->due = tn_lua_now(lua, step, sequence);
            tn_lua_set_part(lua, sequence, TN_LUA_AWAITED);
            tn_lua_schedule(lua, sequence);
        } else {
            tn_lua_wake(lua, sequence, 1);
        }
    }
    return 0;
}

static void hear(tn_step *step, tn_entity self, const void *message) {
    (void)self;
    listening heard = *(const listening *)step->user;
    heard.message = message;
    if (heard.scripts->vm->has_waiters) tn_lua_protect(heard.scripts, step, tell_waiters, &heard);
}

// ---- Each step ----

static void try_test(lua_State *lua, tn_step *step, tn_lua_sequence *sequence) {
    int64_t number = sequence->number;
    tn_lua_push_part(lua, sequence, TN_LUA_AWAITED);
    bool has_failed = tn_lua_run(lua, step, 0, 1) != TN_OK;
    bool holds = !has_failed && lua_toboolean(lua, -1);
    if (!has_failed) lua_pop(lua, 1);
    if (!tn_lua_find_sequence(lua, number)) return;
    if (has_failed || tn_lua_is_over(step, sequence)) {
        tn_lua_drop_sequence(lua, sequence);
    } else if (holds) {
        tn_lua_wake(lua, sequence, 0);
    } else {
        sequence->due = tn_lua_time_after(lua, step, sequence, tn_is_fixed(step) ? 1 : 0);
        tn_lua_schedule(lua, sequence);
    }
}

// Calls on_sequence_lost for one that a load could not bring back, and ends it.
static void call_on_lost(lua_State *lua, tn_lua_sequence *sequence) {
    int top = lua_gettop(lua);
    int count = sequence->argument_count;
    luaL_checkstack(lua, count + LUA_MINSTACK, NULL);
    tn_lua_push_part(lua, sequence, TN_LUA_ARGUMENTS);
    tn_lua_push_global_of(lua, sequence, "on_sequence_lost");
    tn_lua_push_sequence_name(lua, sequence);
    tn_lua_drop_sequence(lua, sequence);
    for (int i = 1; i <= count; i++) lua_rawgeti(lua, top + 1, i);
    if (lua_isfunction(lua, top + 2)) tn_lua_run(lua, tn_lua_step(lua), count + 1, 0);
    lua_settop(lua, top);
}

static void wake_due(lua_State *lua, tn_step *step, tn_lua_sequence *sequence) {
    if (tn_lua_is_over(step, sequence)) {
        tn_lua_drop_sequence(lua, sequence);
    } else if (tn_lua_park_if_resting(lua, sequence)) {
        return;
    } else if (sequence->wait == TN_LUA_IS_LOST) {
        call_on_lost(lua, sequence);
    } else if (sequence->wait == TN_LUA_WAITS_TEST) {
        try_test(lua, step, sequence);
    } else {
        if (sequence->wait == TN_LUA_WAITS_TICK) lua_pushnumber(lua, tn_lua_dt(step));
        if (sequence->wait == TN_LUA_HAS_MESSAGE) tn_lua_push_part(lua, sequence, TN_LUA_AWAITED);
        tn_lua_wake(lua, sequence, sequence->wait != TN_LUA_WAITS_TIME);
    }
}

static size_t record_count(const tn_lua_vm *vm) {
    return vm->sleeper_count + (size_t)vm->sequence_count;
}

// Sequences whose entity has died, and the heap's entries for those that were stopped, would otherwise pile up.
static void sweep(lua_State *lua, const tn_step *step, tn_lua_vm *vm) {
    tn_lua_push_registered(lua, TN_LUA_SEQUENCES);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        if (tn_lua_is_over(step, lua_touserdata(lua, -1))) tn_lua_drop_sequence(lua, lua_touserdata(lua, -1));
    }
    lua_pop(lua, 1);
    size_t count = 0;
    for (size_t i = 0; i < vm->sleeper_count; i++) {
        if (sequence_of(lua, vm->sleepers[i])) vm->sleepers[count++] = vm->sleepers[i];
    }
    vm->sleeper_count = count;
    if (count) qsort(vm->sleepers, count, sizeof *vm->sleepers, compare_sleepers);
    vm->sweep_at = 2 * record_count(vm);
}

static int wake_sleepers(lua_State *lua) {
    tn_lua_vm *vm = tn_lua_scripts(lua)->vm;
    tn_step *step = tn_lua_step(lua);
    tn_lua_follow_resting(lua);
    if (record_count(vm) > vm->sweep_at + LEAST_SWEEP) sweep(lua, step, vm);
    while (is_one_due(vm, step)) {
        tn_lua_sequence *sequence = sequence_of(lua, take_first_sleeper(vm));
        if (sequence) wake_due(lua, step, sequence);
    }
    return 0;
}

static int wake_test(lua_State *lua) {
    tn_step *step = tn_lua_step(lua);
    tn_lua_sequence *sequence = tn_lua_find_sequence(lua, TN_LUA_TEST_SEQUENCE);
    if (!sequence) {
        tn_lua_start_test(lua);
    } else if (sequence->wait != TN_LUA_WAITS_MESSAGE && sequence->wait != TN_LUA_WAITS_CHOICE &&
               sequence->due <= tn_lua_time(step)) {
        wake_due(lua, step, sequence);
    }
    return 0;
}

static void go_on_testing(tn_scripts *scripts, tn_step *step) {
    if (scripts->testing.is_on && !scripts->testing.has_ended) tn_lua_protect(scripts, step, wake_test, NULL);
}

// It is among the updates, which go on while the game is suspended.
static void take_choices(tn_step *step) {
    tn_lua_answer_menus(step->user, step, false);
}

static void run_sequences(tn_step *step) {
    tn_scripts *scripts = step->user;
    tn_lua_vm *vm = scripts->vm;
    vm->have_run = true;
    tn_stirrings stirred = tn_stirrings_of(step);
    if (stirred.count || stirred.is_all || is_one_due(vm, step) || record_count(vm) > vm->sweep_at + LEAST_SWEEP)
        tn_lua_protect(scripts, step, wake_sleepers, NULL);
    go_on_testing(scripts, step);
}

static void end_step(tn_step *step) {
    tn_scripts *scripts = step->user;
    tn_lua_vm *vm = scripts->vm;
    if (!vm->have_run) vm->stood_still += tn_lua_time(step) - vm->last_time;
    tn_lua_answer_menus(scripts, step, true);
    if (!vm->have_run) go_on_testing(scripts, step);
    vm->last_time = tn_lua_time(step);
    vm->have_run = false;
}

void tn_lua_declare_waking(lua_State *lua) {
    tn_scripts *scripts = tn_lua_scripts(lua);
    tn_lua_game *game = scripts->game;
    const tn_knowledge *knowledge = game->knowledge;
    tn_add_hooks(game->setup, &(tn_hooks_desc){.user = scripts,
                                               .on_update = take_choices,
                                               .before_waves = run_sequences,
                                               .on_late_update = end_step});
    for (tn_shape shape = {1}; shape.id < knowledge->catalog.shapes.count; shape.id++) {
        uint32_t kind = tn_shape_record_of(knowledge, shape)->kind;
        if (kind != TN_EVENT && kind != TN_SIGNAL) continue;
        listening *listener = tn_lua_game_alloc(lua, sizeof *listener);
        *listener = (listening){.scripts = scripts, .shape = shape};
        tn_handler_desc handler = {.message = TN_NAMED(tn_shape_name(knowledge, shape)), .run = hear, .user = listener};
        // A step may have thousands of signals, and a game in which nothing waits must not pay for each.
        tn_add_gated_handler(game->setup, &handler, kind == TN_SIGNAL ? &scripts->vm->has_waiters : NULL);
    }
}
