// Who is playing: joins and leaves, which are input, and the events that tell the game of them.
#include "step.h"

#include "frame/binding.h"
#include "frame/messages/messages.h"

// Whoever takes the number next must not find a key held down.
static void release_controls(tn_runtime *runtime, int player) {
    const tn_catalog *catalog = &runtime->knowledge->catalog;
    for (uint32_t id = 1; id <= catalog->actions.count; id++) tn_push_action(runtime, player, (tn_action){id}, false);
    for (uint32_t id = 1; id <= catalog->axes.count; id++) tn_push_axis(runtime, player, (tn_axis){id}, 0);
}

static bool is_player(int player) {
    return player >= 0 && player < TN_MOST_PLAYERS;
}

tn_status tn_push_player(tn_runtime *runtime, int player, bool is_in) {
    if (!runtime) return TN_BAD_ARGUMENT;
    if (tn_is_shared(runtime) && !tn_is_provisional(runtime)) return tn_check_unshared(runtime, "tn_push_player");
    int most = (int)runtime->knowledge->catalog.game.players;
    if (!most) return tn_fail(runtime->log, TN_BAD_ARGUMENT, "nobody can join or leave, since " TN_LACKS_PLAYERS);
    // A save may have more players than the manifest takes now, and those can still leave.
    if (!is_player(player) || (is_in && player >= most)) {
        return tn_fail(runtime->log, TN_BAD_ARGUMENT,
                       "tn_push_player takes a player from 0 to %d, since the manifest has `players: %d`", most - 1,
                       most);
    }
    uint32_t bit = 1U << player;
    tn_roster_change *pending = &runtime->pending_roster;
    bool stays = runtime->game_state.players & ~pending->leaves & bit;
    if (is_in) {
        if (!stays) pending->joins |= bit;
    } else if (stays || pending->joins & bit) {
        if (stays) pending->leaves |= bit;
        pending->joins &= ~bit;
        release_controls(runtime, player);
    }
    return TN_OK;
}

bool tn_has_player(const tn_step *step, int player) {
    return step && is_player(player) && tn_runtime_of(step)->game_state.players >> player & 1;
}

bool tn_is_local_player(const tn_step *step, int player) {
    if (!step) return false;
    const tn_context *context = tn_context_of(step);
    const tn_runner *changed = context->bridge ? context->bridge->destination.runner : context->runner;
    if (context->role == TN_READER || changed->desc->presentation)
        return is_player(player) && !(changed->runtime->pace.remote_players >> player & 1);
    tn_fault_in(step, TN_WRONG_PLACE,
                "%s calls tn_is_local_player, which differs between machines and so is only for presentation",
                context->name);
    return false;
}

// ---- The events ----

void tn_find_player_events(tn_runtime *runtime) {
    static const char names[][16] = {"PlayerLeft", "PlayerJoined"};
    const tn_knowledge *knowledge = runtime->knowledge;
    for (size_t i = 0; knowledge->catalog.game.players && i < TN_COUNT_OF(names); i++) {
        tn_shape event = tn_find_shape(knowledge, names[i]);
        const tn_field_record *field = event.id ? tn_find_field(knowledge, event, "player") : NULL;
        // A pack may hold anything under these names.
        if (field && field->type == TN_INTEGER && tn_shape_record_of(knowledge, event)->size == sizeof(int32_t))
            runtime->player_events[i] = event;
    }
}

bool tn_is_player_event(const tn_step *step, tn_shape shape) {
    const tn_shape *events = tn_runtime_of(step)->player_events;
    return shape.id == events[0].id || shape.id == events[1].id;
}

static void announce(tn_runner *runner, uint32_t players, bool are_in) {
    tn_runtime *runtime = runner->runtime;
    for (int32_t player = 0; player < TN_MOST_PLAYERS; player++) {
        if (!(players >> player & 1) || tn_has_player(&runner->reader.step, player) == are_in) continue;
        runtime->game_state.players ^= 1U << player;
        tn_shape event = runtime->player_events[are_in];
        if (event.id) tn_emit_by_shape(&runner->callbacks.step, event, &player);
        tn_deliver_newborn(&runner->world); // so that the next player's event finds what this one's spawned
    }
}

void tn_change_roster(tn_runner *runner, tn_roster_change change) {
    announce(runner, change.leaves, false);
    announce(runner, change.joins, true);
    tn_tell_caches(runner);
}
