// Waking sequences. Sleepers lie in a heap by the time they are due, so a tick in which none is due looks at one.
#include "callbacks.h"
#include "files.h"
#include "saving.h"
#include "tables.h"
#include "values.h"

#include <math.h>
#include <stdlib.h>

enum { LEAST_SWEEP = 256 };

double tn_lua_time(const tn_step *step) {
    return tn_is_fixed(step) ? (double)step->tick : tn_seconds_of(step);
}

double tn_lua_now(lua_State *lua, const tn_step *step, const tn_lua_sequence *sequence) {
    return tn_lua_time(step) - (sequence->is_test ? 0 : tn_lua_scripts(lua)->kept->stood_still);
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
    tn_lua_kept *kept = scripts->kept;
    if (kept->sleeper_count == kept->sleeper_capacity) {
        size_t capacity = 2 * kept->sleeper_capacity + 16;
        void *grown = tn_heap_resize(scripts->heap, kept->sleepers, capacity * sizeof sleeper);
        if (!grown) tn_lua_doom(lua, TN_SCRIPT_OVERRAN, TN_LUA_HEAP_IS_FULL);
        kept->sleepers = grown;
        kept->sleeper_capacity = capacity;
    }
    size_t at = kept->sleeper_count++;
    for (; at && compare_sleepers(&sleeper, &kept->sleepers[(at - 1) / 2]) < 0; at = (at - 1) / 2)
        kept->sleepers[at] = kept->sleepers[(at - 1) / 2];
    kept->sleepers[at] = sleeper;
}

static int64_t take_first_sleeper(tn_lua_kept *kept) {
    tn_lua_sleeper *heap = kept->sleepers;
    int64_t number = heap[0].number;
    tn_lua_sleeper last = heap[--kept->sleeper_count];
    size_t at = 0;
    for (size_t child = 1; child < kept->sleeper_count; at = child, child = 2 * at + 1) {
        if (child + 1 < kept->sleeper_count && compare_sleepers(&heap[child + 1], &heap[child]) < 0) child++;
        if (compare_sleepers(&last, &heap[child]) <= 0) break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return number;
}

static bool is_one_due(const tn_lua_kept *kept, const tn_step *step) {
    return kept->sleeper_count && kept->sleepers[0].due <= tn_lua_time(step) - kept->stood_still;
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
        tn_lua_scripts(lua)->kept->has_waiters = true;
        set_waiting(lua, sequence, true);
    } else if (!sequence->is_test) {
        add_sleeper(lua, (tn_lua_sleeper){sequence->due, sequence->number});
    }
}

void tn_lua_forget_waiter(lua_State *lua, const tn_lua_sequence *sequence) {
    if (sequence->wait == TN_LUA_WAITS_MESSAGE) set_waiting(lua, sequence, false);
}

typedef struct listening {
    tn_scripts *scripts;
    tn_shape shape;
    const void *message;
} listening;

static int tell_waiters(lua_State *lua) {
    const listening *heard = lua_touserdata(lua, 1);
    tn_step *step = tn_lua_step(lua);
    const char *name = tn_shape_name(step->knowledge, heard->shape);
    tn_lua_push_registered(lua, TN_LUA_WAITERS);
    if (lua_getfield(lua, 2, name) == LUA_TNIL) return 0;
    lua_Integer count = tn_lua_push_keys(lua, 3, NULL);
    tn_lua_push_shape(lua, step, heard->shape, heard->message);
    // One that waits again, or starts to wait now, is for the next message.
    lua_pushnil(lua);
    lua_setfield(lua, 2, name);
    for (lua_Integer i = 1; i <= count; i++, lua_settop(lua, 5)) {
        lua_rawgeti(lua, 4, i);
        tn_lua_sequence *sequence = tn_lua_find_sequence(lua, lua_tointeger(lua, -1));
        if (!sequence) continue;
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
    if (heard.scripts->kept->has_waiters) tn_lua_protect(heard.scripts, step, tell_waiters, &heard);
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

static void wake_due(lua_State *lua, tn_step *step, tn_lua_sequence *sequence) {
    if (tn_lua_is_over(step, sequence)) {
        tn_lua_drop_sequence(lua, sequence);
    } else if (sequence->wait == TN_LUA_IS_LOST) {
        tn_lua_mourn(lua, sequence);
    } else if (sequence->wait == TN_LUA_WAITS_TEST) {
        try_test(lua, step, sequence);
    } else {
        if (sequence->wait == TN_LUA_WAITS_TICK) lua_pushnumber(lua, tn_lua_dt(step));
        if (sequence->wait == TN_LUA_HAS_MESSAGE) tn_lua_push_part(lua, sequence, TN_LUA_AWAITED);
        tn_lua_wake(lua, sequence, sequence->wait != TN_LUA_WAITS_TIME);
    }
}

static size_t burden_of(const tn_lua_kept *kept) {
    return kept->sleeper_count + (size_t)kept->sequence_count;
}

// Sequences whose entity has died, and the heap's entries for those that were stopped, would otherwise pile up.
static void sweep(lua_State *lua, const tn_step *step, tn_lua_kept *kept) {
    tn_lua_push_registered(lua, TN_LUA_SEQUENCES);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        if (tn_lua_is_over(step, lua_touserdata(lua, -1))) tn_lua_drop_sequence(lua, lua_touserdata(lua, -1));
    }
    lua_pop(lua, 1);
    size_t count = 0;
    for (size_t i = 0; i < kept->sleeper_count; i++) {
        if (tn_lua_find_sequence(lua, kept->sleepers[i].number)) kept->sleepers[count++] = kept->sleepers[i];
    }
    kept->sleeper_count = count;
    if (count) qsort(kept->sleepers, count, sizeof *kept->sleepers, compare_sleepers);
    kept->sweep_at = 2 * burden_of(kept);
}

static int wake_sleepers(lua_State *lua) {
    tn_lua_kept *kept = tn_lua_scripts(lua)->kept;
    tn_step *step = tn_lua_step(lua);
    if (burden_of(kept) > kept->sweep_at + LEAST_SWEEP) sweep(lua, step, kept);
    while (is_one_due(kept, step)) {
        tn_lua_sequence *sequence = tn_lua_find_sequence(lua, take_first_sleeper(kept));
        if (sequence) wake_due(lua, step, sequence);
    }
    return 0;
}

static int wake_test(lua_State *lua) {
    tn_step *step = tn_lua_step(lua);
    tn_lua_sequence *sequence = tn_lua_find_sequence(lua, TN_LUA_TEST_SEQUENCE);
    if (!sequence) {
        tn_lua_start_test(lua);
    } else if (sequence->wait != TN_LUA_WAITS_MESSAGE && sequence->due <= tn_lua_time(step)) {
        wake_due(lua, step, sequence);
    }
    return 0;
}

static void go_on_testing(tn_scripts *scripts, tn_step *step) {
    if (scripts->testing.is_on && !scripts->testing.has_ended) tn_lua_protect(scripts, step, wake_test, NULL);
}

static void run_sequences(tn_step *step) {
    tn_scripts *scripts = step->user;
    tn_lua_kept *kept = scripts->kept;
    kept->have_run = true;
    if (is_one_due(kept, step) || burden_of(kept) > kept->sweep_at + LEAST_SWEEP)
        tn_lua_protect(scripts, step, wake_sleepers, NULL);
    go_on_testing(scripts, step);
}

static void end_step(tn_step *step) {
    tn_scripts *scripts = step->user;
    tn_lua_kept *kept = scripts->kept;
    if (!kept->have_run) {
        kept->stood_still += tn_lua_time(step) - kept->last_time;
        go_on_testing(scripts, step);
    }
    kept->last_time = tn_lua_time(step);
    kept->have_run = false;
}

void tn_lua_declare_waking(lua_State *lua) {
    tn_scripts *scripts = tn_lua_scripts(lua);
    tn_lua_game *game = scripts->game;
    const tn_knowledge *knowledge = game->knowledge;
    tn_add_hooks(game->setup,
                 &(tn_hooks_desc){.user = scripts, .before_waves = run_sequences, .on_late_update = end_step});
    // A handler costs a little for every signal, so only a game that may wait for one has them.
    game->hears_signals =
        scripts->kept->has_waiters || tn_lua_mentions(&knowledge->catalog, TN_LUA_NO_SCRIPT, "wait_for");
    for (tn_shape shape = {1}; shape.id < knowledge->catalog.shapes.count; shape.id++) {
        uint32_t kind = tn_shape_record_of(knowledge, shape)->kind;
        if (kind != TN_EVENT && (kind != TN_SIGNAL || !game->hears_signals)) continue;
        listening *listener = tn_lua_lasting(lua, sizeof *listener);
        *listener = (listening){.scripts = scripts, .shape = shape};
        tn_add_handler(
            game->setup,
            &(tn_handler_desc){.message = TN_NAMED(tn_shape_name(knowledge, shape)), .run = hear, .user = listener});
    }
}
