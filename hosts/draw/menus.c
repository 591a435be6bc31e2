// The page that is before the player, and what keys, pads, the mouse and fingers do to it.
#include "painter.h"

#include "frame/binding.h"
#include "knowledge/content_format.h"

#include <math.h>

enum { VOLUME_STEP = 10, VOLUME_GRAIN = 5, LEFT_BUTTON = 1 };

void tn_free_menus(tn_menus *menus) {
    tn_array_free(menus->settings.allocator, &menus->bindings);
    tn_array_free(menus->settings.allocator, &menus->page.rows);
    tn_arena_free(&menus->texts);
    tn_free_settings(&menus->settings);
}

// ---- The page ----

// A game that has no stage, or is in a format with no MenuStyle, gets that aspect's defaults.
static void choose_style(tn_menu_page *page, const tn_knowledge *knowledge, const char *name) {
    static const MenuStyle plain = {.place = {0.5F, 0.5F},
                                    .rows = 8,
                                    .text = {0.96F, 0.94F, 0.91F},
                                    .accent = {1, 0.82F, 0.43F},
                                    .greyed = {0.47F, 0.46F, 0.54F},
                                    .panel = {0.08F, 0.07F, 0.13F},
                                    .border = {0.84F, 0.78F, 0.67F},
                                    .opacity = 0.95F,
                                    .corner = 0.45F,
                                    .veil = 0.4F};
    page->style = plain;
    if (!tn_has_package(knowledge, "stage")) return;
    if (tn_format_has((uint32_t)tn_describe_game(knowledge).format, TN_FORMAT_MENU_STYLE)) {
        const MenuStyle *own = name ? tn_about(knowledge, tn_find_being(knowledge, name), MenuStyle) : NULL;
        if (!own) own = tn_about(knowledge, tn_being_of_token(knowledge, being_menu_style), MenuStyle);
        if (own) page->style = *own;
    }
    const StageStyle *stage = tn_about(knowledge, tn_being_of_token(knowledge, being_stage_style), StageStyle);
    page->font = tn_asset_file(knowledge, page->style.font.id || !stage ? page->style.font : stage->font);
}

// The first row from `from` that is not greyed, going round by `step`; or `from`, when they all are.
static int open_row(const tn_menu_page *page, int from, int step) {
    int count = (int)page->rows.count;
    int row = (from + count) % count;
    for (int tried = 0; tried < count && page->rows.items[row].is_greyed; tried++) row = (row + step + count) % count;
    return row;
}

// Players who share a screen see one menu at a time: that of the first who is asked.
static tn_menu first_local_menu(const tn_runtime *runtime, int *player) {
    for (*player = 0; *player < TN_MOST_PLAYERS; ++*player) {
        tn_menu menu = tn_open_menu(runtime, *player);
        if (menu.count && tn_is_local_player(tn_reader(runtime, NULL), *player)) return menu;
    }
    return (tn_menu){0};
}

// Whether the page is a menu that does not ask this player, who sits at the same screen.
static bool leaves_out(const tn_menu_page *page, const tn_runtime *runtime, int player) {
    return page->kind == TN_CHOICE_PAGE && !tn_pace_of(runtime).remote_players &&
           tn_open_menu(runtime, player).id != page->id;
}

static void say_who_is_asked(tn_menu_page *page, const tn_runtime *runtime) {
    static const char notes[TN_MOST_PLAYERS][12] = {"Player 1", "Player 2", "Player 3", "Player 4",
                                                    "Player 5", "Player 6", "Player 7", "Player 8"};
    for (int other = 0; other < TN_MOST_PLAYERS; other++) {
        if (tn_has_player(tn_reader(runtime, NULL), other) && leaves_out(page, runtime, other))
            page->note = notes[page->player];
    }
}

bool tn_make_menu_page(tn_menus *menus, const tn_runtime *runtime) {
    int player = 0;
    const tn_knowledge *knowledge = tn_reader(runtime, NULL)->knowledge;
    tn_menu_page *page = &menus->page;
    tn_menu menu = tn_shows_options(runtime) ? (tn_menu){.selected = 1} : first_local_menu(runtime, &player);
    *page = (tn_menu_page){.id = menu.id,
                           .title = menu.title,
                           .player = player,
                           .rows = page->rows,
                           .can_cancel = menu.can_cancel,
                           .is_answered = menu.is_answered};
    page->rows.count = 0;
    tn_arena_reset(&menus->texts);
    if (tn_shows_options(runtime)) tn_make_options_page(menus, knowledge);
    for (int i = 0; i < menu.count; i++)
        tn_add_menu_row(menus, (tn_menu_row){.text = menu.entries[i].text, .is_greyed = menu.entries[i].is_greyed});
    menus->awaits_binding &= page->kind == TN_CONTROLS_PAGE;
    if (!page->rows.count) return false;

    say_who_is_asked(page, runtime);
    choose_style(page, knowledge, menu.style);
    page->cursor = &menus->cursors[page->kind];
    if (page->cursor->id != page->id) *page->cursor = (tn_menu_cursor){.id = page->id, .marked = menu.selected - 1};
    page->cursor->marked = open_row(page, page->cursor->marked, 1);
    return true;
}

// ---- Doing things ----

static void mark(tn_menus *menus, int row) {
    tn_menu_cursor *cursor = menus->page.cursor;
    if (row != cursor->marked) menus->cue = menus->page.style.move_sound;
    cursor->marked = row;
}

static void pick(tn_menus *menus, tn_runtime *runtime) {
    int marked = menus->page.cursor->marked;
    const tn_menu_row *row = &menus->page.rows.items[marked];
    if (row->is_greyed) return;
    menus->cue = menus->page.style.pick_sound;
    if (row->kind == TN_ENTRY_ROW) {
        tn_push_choice(runtime, menus->page.player, marked + 1);
    } else {
        tn_pick_option(menus, runtime, row);
    }
}

static void cancel(tn_menus *menus, tn_runtime *runtime) {
    if (!menus->page.can_cancel) return;
    menus->cue = menus->page.style.move_sound;
    if (menus->page.kind == TN_CHOICE_PAGE) {
        tn_push_choice(runtime, menus->page.player, 0);
    } else {
        tn_leave_options_page(menus, runtime);
    }
}

static int between(int value, int least, int most) {
    if (value > most) value = most;
    return value < least ? least : value;
}

static void set_volume(tn_menus *menus, int which, int volume) {
    volume = between(volume, 0, TN_FULL_VOLUME);
    if (volume != menus->settings.volumes[which]) menus->cue = menus->page.style.move_sound;
    menus->settings.volumes[which] = volume;
}

// ---- Keys and pads ----

typedef enum order { NOTHING, UP, DOWN, LEFT, RIGHT, PAGE_UP, PAGE_DOWN, FIRST, LAST, PICK, CANCEL } order;

// Menus have keys of their own, so that no rebinding can shut a player out of the options.
static order order_of(tn_input_source source, float value) {
    // clang-format off
    static const struct { char name[20]; order meaning; } orders[] = {
        {"Up", UP}, {"W", UP}, {"pad.dpad_up", UP}, {"Down", DOWN}, {"S", DOWN}, {"pad.dpad_down", DOWN},
        {"Left", LEFT}, {"A", LEFT}, {"pad.dpad_left", LEFT}, {"Right", RIGHT}, {"D", RIGHT}, {"pad.dpad_right", RIGHT},
        {"PageUp", PAGE_UP}, {"pad.left_shoulder", PAGE_UP}, {"PageDown", PAGE_DOWN}, {"pad.right_shoulder", PAGE_DOWN},
        {"Home", FIRST}, {"End", LAST}, {"Return", PICK}, {"Keypad Enter", PICK}, {"Space", PICK}, {"pad.south", PICK},
        {"Escape", CANCEL}, {"Backspace", CANCEL}, {"pad.east", CANCEL}, {"pad.start", CANCEL}, {"mouse.right", CANCEL},
    };
    // clang-format on
    const char *name = tn_name_input_source(source);
    if (strcmp(name, "pad.left_y") == 0) return value < 0 ? UP : DOWN;
    if (strcmp(name, "pad.left_x") == 0) return value < 0 ? LEFT : RIGHT;
    for (size_t i = 0; i < TN_COUNT_OF(orders); i++) {
        if (strcmp(name, orders[i].name) == 0) return orders[i].meaning;
    }
    return NOTHING;
}

static void obey(tn_menus *menus, tn_runtime *runtime, const tn_menu_input *input, order given) {
    const tn_menu_page *page = &menus->page;
    int marked = page->cursor->marked;
    int last = (int)page->rows.count - 1;
    int leap = menus->layout.rows_in_sight;
    const tn_menu_row *row = &page->rows.items[marked];
    page->cursor->roams &= given == NOTHING;
    switch (given) {
    case NOTHING: break;
    case UP: mark(menus, open_row(page, marked - 1, -1)); break;
    case DOWN: mark(menus, open_row(page, marked + 1, 1)); break;
    case PAGE_UP: mark(menus, open_row(page, between(marked - leap, 0, last), 1)); break;
    case PAGE_DOWN: mark(menus, open_row(page, between(marked + leap, 0, last), -1)); break;
    case FIRST: mark(menus, open_row(page, 0, 1)); break;
    case LAST: mark(menus, open_row(page, last, -1)); break;
    case LEFT:
    case RIGHT:
        if (row->kind == TN_VOLUME_ROW) {
            int change = given == LEFT ? -VOLUME_STEP : VOLUME_STEP;
            set_volume(menus, row->index, menus->settings.volumes[row->index] + change);
            tn_write_settings(&menus->settings);
        } else if ((row->kind == TN_FULLSCREEN_ROW || row->kind == TN_MOD_ROW) && !input->is_repeat) {
            pick(menus, runtime);
        }
        break;
    case PICK:
        if (!input->is_repeat) pick(menus, runtime);
        break;
    case CANCEL:
        if (!input->is_repeat) cancel(menus, runtime);
        break;
    }
}

// Whether this is the moment at which it is pressed. A stick must come most of the way back before it counts again.
static bool is_press(tn_menus *menus, const tn_menu_input *input, tn_input_source source) {
    if (source.kind == TN_KEY_SOURCE && input->is_repeat)
        return menus->last_key.kind == source.kind && menus->last_key.code == source.code;
    if (source.kind == TN_KEY_SOURCE && input->value != 0) menus->last_key = (tn_input_source){0};
    if (source.kind != TN_PAD_AXIS_SOURCE) return input->value != 0;
    int8_t *tilt = &menus->tilts[input->player][source.code];
    if (input->value * (float)*tilt < 0.3F) *tilt = 0;
    if (*tilt || fabsf(input->value) < 0.6F) return false;
    *tilt = input->value < 0 ? -1 : 1;
    return true;
}

// ---- The mouse, and fingers ----

static bool is_on_panel(const tn_menu_layout *layout, tn_point at) {
    tn_area panel = layout->panel;
    return at.x >= panel.corner.x && at.x < panel.corner.x + panel.across.x && at.y >= panel.corner.y &&
           at.y < panel.corner.y + panel.down.y;
}

// -1 where there is none that can be chosen.
static int row_under(const tn_menus *menus, tn_point at) {
    const tn_menu_layout *layout = &menus->layout;
    float down = (at.y - layout->top) / layout->row_height;
    if (!is_on_panel(layout, at) || !(down >= 0 && down < (float)layout->rows_in_sight)) return -1;
    int row = menus->page.cursor->first + (int)down;
    return row < (int)menus->page.rows.count && !menus->page.rows.items[row].is_greyed ? row : -1;
}

static void scroll_to(tn_menus *menus, float first) {
    float most = (float)((int)menus->page.rows.count - menus->layout.rows_in_sight);
    menus->page.cursor->first = (int)fmaxf(fminf(roundf(first), most), 0);
    menus->page.cursor->roams = true;
}

static void move_pointer(tn_menus *menus, tn_point at) {
    const tn_menu_layout *layout = &menus->layout;
    tn_menu_press *press = &menus->press;
    int count = (int)menus->page.rows.count;
    if (press->id != menus->page.id) {
        if (row_under(menus, at) >= 0) mark(menus, row_under(menus, at));
    } else if (press->target == TN_ON_VOLUME) {
        float level = fminf(fmaxf((at.x - layout->bar_left) / layout->bar_width, 0), 1);
        int volume = (int)roundf(level * TN_FULL_VOLUME / VOLUME_GRAIN) * VOLUME_GRAIN;
        set_volume(menus, menus->page.rows.items[press->row].index, volume);
    } else if (press->target == TN_ON_SCROLL_BAR) {
        float in_sight = (float)layout->rows_in_sight;
        scroll_to(menus, (at.y - layout->top) / (layout->row_height * in_sight) * (float)count - in_sight / 2);
    } else if (press->target == TN_ON_ROWS && count > layout->rows_in_sight) {
        float rows = (press->y - at.y) / layout->row_height;
        press->has_dragged |= fabsf(rows) >= 0.5F;
        if (press->has_dragged) scroll_to(menus, (float)press->first + rows);
    }
}

static void press_pointer(tn_menus *menus, tn_point at) {
    const tn_menu_layout *layout = &menus->layout;
    const tn_menu_page *page = &menus->page;
    int row = row_under(menus, at);
    tn_menu_press *press = &menus->press;
    *press = (tn_menu_press){.id = page->id, .row = row, .first = page->cursor->first, .y = at.y};
    float right_margin = layout->panel.corner.x + layout->panel.across.x - layout->padding;
    if (!is_on_panel(layout, at)) {
        press->target = TN_OFF_PANEL;
    } else if ((int)page->rows.count > layout->rows_in_sight && at.x >= right_margin) {
        press->target = TN_ON_SCROLL_BAR;
    } else if (row >= 0) {
        mark(menus, row);
        bool is_on_bar = page->rows.items[row].kind == TN_VOLUME_ROW && at.x >= layout->bar_left - layout->size / 2;
        if (is_on_bar) press->target = TN_ON_VOLUME;
    }
    move_pointer(menus, at);
}

// A finger has no Escape key, so a tap beside the panel cancels.
static void release_pointer(tn_menus *menus, tn_runtime *runtime, tn_point at) {
    tn_menu_press press = menus->press;
    menus->press.id = 0;
    if (press.id != menus->page.id) return;
    if (press.target == TN_ON_VOLUME) tn_write_settings(&menus->settings);
    if (press.target == TN_OFF_PANEL && !is_on_panel(&menus->layout, at)) cancel(menus, runtime);
    if (press.target != TN_ON_ROWS || press.has_dragged || press.row < 0 || press.row != row_under(menus, at)) return;
    mark(menus, press.row);
    pick(menus, runtime);
}

static void turn_wheel(tn_menus *menus, float turns, tn_point at) {
    float rows = truncf(menus->wheel + turns);
    menus->wheel += turns - rows;
    scroll_to(menus, (float)menus->page.cursor->first - rows);
    move_pointer(menus, at);
}

// ---- Input ----

static void await_binding(tn_menus *menus, const tn_runtime *runtime, tn_input_source source, float value,
                          tn_point at) {
    bool is_click = source.kind == TN_MOUSE_BUTTON_SOURCE && source.code == LEFT_BUTTON;
    if (strcmp(tn_name_input_source(source), "Escape") == 0 || (is_click && !is_on_panel(&menus->layout, at))) {
        menus->awaits_binding = false;
        return;
    }
    tn_bind_marked(menus, tn_reader(runtime, NULL)->knowledge, source, value);
    menus->cue = menus->page.style.pick_sound;
}

bool tn_work_menus(tn_painter *painter, tn_runtime *runtime, const tn_menu_input *input) {
    if (!painter || !runtime || !input || input->player < 0 || input->player >= TN_MOST_PLAYERS) return false;
    tn_menus *menus = &painter->menus;
    tn_input_source source = {TN_POINTER_SOURCE, TN_SCREEN_X};
    if (!isfinite(input->value) || (input->source && !tn_find_input_source(input->source, &source))) return false;
    bool is_wheel = source.kind == TN_MOVEMENT_SOURCE && source.code == TN_WHEEL;
    bool is_motion = source.kind == TN_POINTER_SOURCE || (source.kind == TN_MOVEMENT_SOURCE && !is_wheel);
    bool is_pressed = !is_motion && is_press(menus, input, source);
    if (!tn_make_menu_page(menus, runtime)) return false;
    // The keyboard and the mouse are everyone's, but another player's pad plays on.
    bool is_pad = source.kind == TN_PAD_BUTTON_SOURCE || source.kind == TN_PAD_AXIS_SOURCE;
    if (is_pad && leaves_out(&menus->page, runtime, input->player)) return false;

    // What is let go is the game's too, so that no key stays down behind a menu.
    bool is_taken = !is_motion && input->value != 0;
    // A pointer cannot have been aimed at a page that no frame has shown.
    bool is_pointer = is_motion || is_wheel || source.kind == TN_MOUSE_BUTTON_SOURCE;
    if (menus->page.is_answered || (is_pointer && menus->layout.id != menus->page.id)) return is_taken;
    tn_point at = {input->pointer.x - menus->layout.origin.x, input->pointer.y - menus->layout.origin.y};
    bool is_left_button = source.kind == TN_MOUSE_BUTTON_SOURCE && source.code == LEFT_BUTTON;
    if (menus->awaits_binding) {
        if (is_pressed && !input->is_repeat) await_binding(menus, runtime, source, input->value, at);
    } else if (is_motion) {
        move_pointer(menus, at);
    } else if (is_wheel) {
        turn_wheel(menus, input->value, at);
    } else if (is_left_button && is_pressed) {
        press_pointer(menus, at);
    } else if (is_left_button) {
        release_pointer(menus, runtime, at);
    } else if (is_pressed) {
        menus->last_key = source;
        obey(menus, runtime, input, order_of(source, input->value));
    }
    return is_taken;
}
