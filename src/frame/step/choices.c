// Menus as a host meets them: what the game asks, and the answers, which are input.
#include "step.h"

tn_menu tn_open_menu(const tn_runtime *runtime, int player) {
    if (!runtime || player < 0 || player >= TN_MOST_PLAYERS) return (tn_menu){0};
    const tn_menu_source *source = &runtime->menu_source;
    tn_menu menu = source->find ? source->find(source->user, player) : (tn_menu){0};
    menu.is_answered = menu.count && (runtime->pending_choices.count || runtime->sharing.holds_choice);
    return menu;
}

tn_status tn_push_choice(tn_runtime *runtime, int player, int number) {
    if (!runtime) return TN_BAD_ARGUMENT;
    if (player < 0 || player >= TN_MOST_PLAYERS || number < 0 || number > TN_MOST_MENU_ENTRIES) {
        return tn_fail(runtime->log, TN_BAD_ARGUMENT,
                       "tn_push_choice takes a player from 0 to %d, and a number from 0 to %d", TN_MOST_PLAYERS - 1,
                       TN_MOST_MENU_ENTRIES);
    }
    if (tn_divert_push(runtime, (tn_push){TN_CHOICE_PUSH, .number = (uint32_t)number})) return TN_OK;
    return tn_array_push(runtime->allocator, &runtime->pending_choices, (tn_choice){player, number})
               ? TN_OK
               : tn_lose_input(runtime, "a choice");
}

void tn_set_menu_source(tn_runtime *runtime, tn_menu_source source) {
    runtime->menu_source = source;
}

const tn_choice *tn_choices_of(const tn_step *step, uint32_t *count) {
    const tn_choices *choices = &tn_runtime_of(step)->choices;
    *count = choices->count;
    return choices->items;
}

// Nothing in a replay would ever close the screen.
void tn_show_options(tn_runtime *runtime, bool shows) {
    runtime->shows_options = shows && !runtime->recorder.play;
}

bool tn_shows_options(const tn_runtime *runtime) {
    return runtime->shows_options;
}
