// The pages of the options screen, and what their rows do.
#include "menus.h"

#include "base/buffer.h"
#include "frame/binding.h"

void tn_update_bindings(tn_menus *menus, const tn_knowledge *knowledge) {
    if (menus->has_bindings) return;
    menus->has_bindings = menus->owes_bindings = tn_list_bindings(&menus->settings, knowledge, &menus->bindings);
    menus->lacked_memory |= !menus->has_bindings;
}

// ---- Words ----

// Finishes the buffer, and gives a copy that lasts as long as the page.
static const char *finish_text(tn_menus *menus, tn_buffer *text) {
    const char *kept = text->status ? NULL : tn_arena_string(&menus->texts, tn_buffer_text(text), text->text.count);
    (void)tn_buffer_finish(text);
    menus->lacked_memory |= !kept;
    return kept ? kept : "";
}

// So "pad.left_x" reads "Pad left x".
static void put_words(tn_buffer *text, const char *name, size_t length) {
    for (size_t i = 0; i < length; i++) {
        char letter = name[i];
        if (i == 0 && letter >= 'a' && letter <= 'z') letter = (char)(letter - 'a' + 'A');
        if (i > 0 && i + 1 < length && (letter == '_' || letter == '.')) letter = ' ';
        tn_put_bytes(text, &letter, 1);
    }
}

static const char *control_of(const tn_knowledge *knowledge, const tn_menu_row *row) {
    uint32_t id = (uint32_t)row->index + 1;
    return row->direction ? tn_axis_name(knowledge, (tn_axis){id}) : tn_action_name(knowledge, (tn_action){id});
}

// The two directions of move_x read "Move left" and "Move right".
static const char *label_of(tn_menus *menus, const char *name, int direction, int seat) {
    static const char ways[][2][8] = {{" -", " +"}, {" left", " right"}, {" up", " down"}};
    size_t length = strlen(name);
    const char *ending = direction && length > 2 ? name + length - 2 : "";
    int way = (strcmp(ending, "_x") == 0) + 2 * (strcmp(ending, "_y") == 0);
    tn_buffer text = {.allocator = menus->settings.allocator};
    if (seat) tn_put_format(&text, "Player %d: ", seat + 1);
    put_words(&text, name, way ? length - 2 : length);
    if (direction) tn_put(&text, ways[way][direction > 0]);
    return finish_text(menus, &text);
}

static bool works_row(tn_binding binding, const tn_menu_row *row) {
    tn_input_source source;
    if (binding.is_axis != (row->direction != 0) || binding.index != row->index) return false;
    if (tn_seat_of_source(binding.source) != row->seat || !tn_find_input_source(binding.source, &source)) return false;
    int direction = tn_direction_of(binding.is_axis, binding.scale, source);
    return !direction || direction == row->direction;
}

static void add_control(tn_menus *menus, const tn_knowledge *knowledge, int index, int direction, int seat) {
    tn_menu_row row = {TN_CONTROL_ROW, index, .direction = direction, .seat = seat};
    tn_buffer sources = {.allocator = menus->settings.allocator};
    for (uint32_t i = 0; i < menus->bindings.count; i++) {
        tn_binding binding = menus->bindings.items[i];
        if (!works_row(binding, &row)) continue;
        if (sources.text.count) tn_put(&sources, " · ");
        put_words(&sources, tn_without_seat(binding.source), strlen(tn_without_seat(binding.source)));
    }
    if (!sources.text.count) tn_put(&sources, "None");
    row.value = finish_text(menus, &sources);
    row.text = label_of(menus, control_of(knowledge, &row), direction, seat);
    tn_add_menu_row(menus, row);
}

static bool is_same_source(const char *one, const char *other) {
    tn_input_source sources[2];
    return tn_find_input_source(one, &sources[0]) && tn_find_input_source(other, &sources[1]) &&
           sources[0].kind == sources[1].kind && sources[0].code == sources[1].code;
}

// A game may mean one key to do two things, so a clash is told and not forbidden.
static const char *note_on_control(tn_menus *menus, const tn_menu_row *marked) {
    const tn_bindings *bindings = &menus->bindings;
    for (const tn_binding *own = bindings->items; own < bindings->items + bindings->count; own++) {
        for (uint32_t i = 0; works_row(*own, marked) && i < bindings->count; i++) {
            if (&bindings->items[i] == own || !is_same_source(bindings->items[i].source, own->source)) continue;
            for (uint32_t at = 0; at < menus->page.rows.count; at++) {
                const tn_menu_row *row = &menus->page.rows.items[at];
                if (row == marked || row->kind != TN_CONTROL_ROW || !works_row(bindings->items[i], row)) continue;
                tn_buffer note = {.allocator = menus->settings.allocator};
                put_words(&note, tn_without_seat(own->source), strlen(tn_without_seat(own->source)));
                tn_put_format(&note, " is also %s", row->text);
                return finish_text(menus, &note);
            }
        }
    }
    return "Choose a control to change it";
}

// ---- Pages ----

static void make_controls_page(tn_menus *menus, const tn_knowledge *knowledge) {
    tn_menu_page *page = &menus->page;
    tn_game_info game = tn_describe_game(knowledge);
    tn_update_bindings(menus, knowledge);
    page->title = "Controls";
    uint32_t seats = 1;
    for (uint32_t i = 0; i < menus->bindings.count; i++)
        seats |= 1U << tn_seat_of_source(menus->bindings.items[i].source);
    for (int seat = 0; seat < TN_MOST_PLAYERS; seat++) {
        if (!(seats >> seat & 1)) continue;
        for (int i = 0; i < 2 * game.axis_count; i++) add_control(menus, knowledge, i / 2, i % 2 ? 1 : -1, seat);
        for (int i = 0; i < game.action_count; i++) add_control(menus, knowledge, i, 0, seat);
    }
    uint32_t marked = (uint32_t)menus->cursors[TN_CONTROLS_PAGE].marked;
    menus->awaits_binding &= marked < page->rows.count;
    page->note = marked < page->rows.count ? note_on_control(menus, &page->rows.items[marked]) : " ";
    if (menus->awaits_binding) page->note = "Press a key or a button. Escape keeps it as it is.";
    tn_add_menu_row(menus, (tn_menu_row){TN_RESET_ROW, .text = "Reset all"});
}

static void make_mods_page(tn_menus *menus) {
    menus->page.title = "Mods";
    menus->page.note = "A change holds from the next start";
    for (int i = 0; i < menus->mod_count; i++) {
        const char *value = tn_is_mod_on(&menus->settings, menus->mods[i]) ? "On" : "Off";
        tn_add_menu_row(menus, (tn_menu_row){TN_MOD_ROW, i, .text = menus->mods[i], .value = value});
    }
}

static void make_first_page(tn_menus *menus, const tn_knowledge *knowledge) {
    tn_game_info game = tn_describe_game(knowledge);
    menus->page.title = "Options";
    for (int i = 0; i < TN_VOLUME_COUNT; i++) {
        float level = (float)menus->settings.volumes[i] / TN_FULL_VOLUME;
        tn_add_menu_row(menus,
                        (tn_menu_row){TN_VOLUME_ROW, i, .text = i == TN_MUSIC ? "Music" : "Effects", .level = level});
    }
    tn_add_menu_row(
        menus, (tn_menu_row){TN_FULLSCREEN_ROW, .text = "Full screen", .value = menus->is_fullscreen ? "On" : "Off"});
    if (game.action_count || game.axis_count)
        tn_add_menu_row(menus, (tn_menu_row){TN_PAGE_ROW, TN_CONTROLS_PAGE, .text = "Controls", .value = "›"});
    if (menus->mod_count)
        tn_add_menu_row(menus, (tn_menu_row){TN_PAGE_ROW, TN_MODS_PAGE, .text = "Mods", .value = "›"});
}

void tn_make_options_page(tn_menus *menus, const tn_knowledge *knowledge) {
    tn_menu_page *page = &menus->page;
    page->kind = menus->options_page ? menus->options_page : TN_OPTIONS_PAGE;
    page->id = 2 * (uint64_t)page->kind; // those of `choose` are odd
    page->can_cancel = true;
    if (page->kind == TN_OPTIONS_PAGE) make_first_page(menus, knowledge);
    if (page->kind == TN_CONTROLS_PAGE) make_controls_page(menus, knowledge);
    if (page->kind == TN_MODS_PAGE) make_mods_page(menus);
    tn_add_menu_row(menus, (tn_menu_row){TN_BACK_ROW, .text = "Back"});
}

// ---- What rows do ----

void tn_leave_options_page(tn_menus *menus, tn_runtime *runtime) {
    menus->cursors[menus->page.kind] = (tn_menu_cursor){0};
    menus->options_page = TN_OPTIONS_PAGE;
    if (menus->page.kind == TN_OPTIONS_PAGE) tn_show_options(runtime, false);
}

void tn_toggle_fullscreen(tn_menus *menus) {
    menus->is_fullscreen = !menus->is_fullscreen;
    menus->settings.fullscreen = menus->is_fullscreen ? 1 : -1;
    menus->owes_fullscreen = true;
    tn_write_settings(&menus->settings);
}

void tn_pick_option(tn_menus *menus, tn_runtime *runtime, const tn_menu_row *row) {
    tn_player_settings *settings = &menus->settings;
    switch (row->kind) {
    case TN_ENTRY_ROW:
    case TN_VOLUME_ROW: return;
    case TN_PAGE_ROW: menus->options_page = (tn_page_kind)row->index; return;
    case TN_BACK_ROW: tn_leave_options_page(menus, runtime); return;
    case TN_CONTROL_ROW: menus->awaits_binding = true; return;
    case TN_FULLSCREEN_ROW: tn_toggle_fullscreen(menus); return;
    case TN_RESET_ROW:
        settings->rebindings.count = 0;
        menus->has_bindings = false;
        break;
    case TN_MOD_ROW: menus->lacked_memory |= !tn_switch_mod(settings, row->text, !tn_is_mod_on(settings, row->text));
    }
    tn_write_settings(settings);
}

void tn_bind_marked(tn_menus *menus, const tn_knowledge *knowledge, tn_input_source source, float value) {
    const tn_menu_row *row = &menus->page.rows.items[menus->page.cursor->marked];
    if (row->seat && source.kind != TN_KEY_SOURCE) return; // all pads share the first seat's bindings
    int sign = value * (float)row->direction < 0 ? -1 : 1;
    if (source.kind == TN_MOVEMENT_SOURCE && !row->direction) source.code = value > 0 ? TN_WHEEL_UP : TN_WHEEL_DOWN;
    tn_rebinding rebinding = {control_of(knowledge, row), row->direction != 0, sign, source, .seat = row->seat};
    menus->lacked_memory |= !tn_rebind(&menus->settings, rebinding);
    menus->awaits_binding = menus->has_bindings = false;
    tn_write_settings(&menus->settings);
}
