// The settings' file has a line for each: `music 70`, `fullscreen on`, `action jump = Space`, `axis- move_x = Q` or
// `without big_swords`.
#include "settings.h"

#include "base/buffer.h"
#include "base/file.h"
#include "base/number.h"

#include <stdio.h>

enum { MOST_BYTES = 64 * 1024, MOST_WARNINGS = 10 };

static const char volume_names[TN_VOLUME_COUNT][8] = {"music", "effects"};

void tn_free_settings(tn_player_settings *settings) {
    tn_array_free(settings->allocator, &settings->rebindings);
    tn_array_free(settings->allocator, &settings->mods_off);
    tn_arena_free(&settings->names);
}

static const char *keep_name(tn_player_settings *settings, const char *name) {
    return tn_arena_string(&settings->names, name, strlen(name));
}

// ---- Mods ----

// A folder's name may start or end with spaces, which a line of the file loses.
static bool is_same_mod(const char *one, const char *other) {
    one += strspn(one, " ");
    other += strspn(other, " ");
    while (*one && *one == *other) one++, other++;
    return !one[strspn(one, " ")] && !other[strspn(other, " ")];
}

static uint32_t find_mod(const tn_player_settings *settings, const char *name) {
    uint32_t at = 0;
    while (at < settings->mods_off.count && !is_same_mod(settings->mods_off.items[at], name)) at++;
    return at;
}

bool tn_is_mod_on(const tn_player_settings *settings, const char *name) {
    return find_mod(settings, name) == settings->mods_off.count;
}

bool tn_switch_mod(tn_player_settings *settings, const char *name, bool on) {
    if (tn_is_mod_on(settings, name) == on) return true;
    if (on) {
        uint32_t at = find_mod(settings, name);
        settings->mods_off.items[at] = settings->mods_off.items[--settings->mods_off.count];
        return true;
    }
    const char *kept = keep_name(settings, name);
    return kept && tn_array_push(settings->allocator, &settings->mods_off, kept);
}

// ---- Bindings ----

static bool is_on_pad(tn_input_source source) {
    return source.kind == TN_PAD_BUTTON_SOURCE || source.kind == TN_PAD_AXIS_SOURCE;
}

static bool goes_one_way(tn_input_source source) {
    enum { FIRST_TRIGGER = 4 };
    if (source.kind == TN_PAD_AXIS_SOURCE) return source.code >= FIRST_TRIGGER;
    if (source.kind == TN_MOVEMENT_SOURCE) return source.code == TN_WHEEL_UP || source.code == TN_WHEEL_DOWN;
    return source.kind != TN_POINTER_SOURCE;
}

int tn_direction_of(bool is_axis, float scale, tn_input_source source) {
    if (!is_axis || !goes_one_way(source)) return 0;
    return scale < 0 ? -1 : 1;
}

// The one that takes the place of `other`, or NULL.
static tn_rebinding *find_rival(const tn_player_settings *settings, tn_rebinding other) {
    int direction = tn_direction_of(other.is_axis, (float)other.sign, other.source);
    for (uint32_t i = 0; i < settings->rebindings.count; i++) {
        tn_rebinding *one = &settings->rebindings.items[i];
        if (one->is_axis == other.is_axis && one->seat == other.seat &&
            is_on_pad(one->source) == is_on_pad(other.source) &&
            tn_direction_of(one->is_axis, (float)one->sign, one->source) == direction &&
            strcmp(one->control, other.control) == 0)
            return one;
    }
    return NULL;
}

bool tn_rebind(tn_player_settings *settings, tn_rebinding rebinding) {
    char name[64];
    (void)snprintf(name, sizeof name, "player%d.%s", rebinding.seat + 1, tn_name_input_source(rebinding.source));
    rebinding.name = rebinding.seat ? keep_name(settings, name) : tn_name_input_source(rebinding.source);
    if (!rebinding.name) return false;
    tn_rebinding *rival = find_rival(settings, rebinding);
    rebinding.control = rival ? rival->control : keep_name(settings, rebinding.control);
    if (rival) *rival = rebinding;
    return rival || (rebinding.control && tn_array_push(settings->allocator, &settings->rebindings, rebinding));
}

bool tn_list_bindings(const tn_player_settings *settings, const tn_knowledge *knowledge, tn_bindings *bindings) {
    int count = tn_describe_game(knowledge).binding_count;
    if (!tn_array_reserve(settings->allocator, bindings, (size_t)count + settings->rebindings.count)) return false;
    bindings->count = 0;
    for (int i = 0; i < count; i++) {
        tn_binding binding = tn_binding_at(knowledge, i);
        uint32_t id = (uint32_t)binding.index + 1;
        tn_rebinding written = {.is_axis = binding.is_axis, .sign = binding.scale < 0 ? -1 : 1};
        written.control =
            binding.is_axis ? tn_axis_name(knowledge, (tn_axis){id}) : tn_action_name(knowledge, (tn_action){id});
        written.seat = tn_seat_of_source(binding.source);
        if (!tn_find_input_source(binding.source, &written.source) || find_rival(settings, written)) continue;
        if (!written.seat) binding.source = tn_name_input_source(written.source);
        bindings->items[bindings->count++] = binding;
    }
    for (uint32_t i = 0; i < settings->rebindings.count; i++) {
        tn_rebinding own = settings->rebindings.items[i];
        uint32_t id = own.is_axis ? tn_find_axis(knowledge, own.control).id : tn_find_action(knowledge, own.control).id;
        tn_binding binding = {own.is_axis, (int)id - 1, own.name, (float)own.sign};
        if (id) bindings->items[bindings->count++] = binding; // otherwise it waits for its mod to come back
    }
    return true;
}

// ---- The file ----

static void send_as_warning(void *user, const tn_diagnostic *diagnostic) {
    tn_diagnostic warning = *diagnostic;
    warning.severity = TN_WARNING;
    tn_send_diagnostic(*(const tn_log *)user, &warning);
}

static tn_status read_rebinding(tn_player_settings *settings, const char *word, char *rest) {
    tn_rebinding rebinding = {rest, strcmp(word, "action") != 0, strcmp(word, "axis-") == 0 ? -1 : 1, .source = {0}};
    char *equals = strstr(rest, " = ");
    if (!equals || !tn_find_input_source(equals + strlen(" = "), &rebinding.source)) return TN_SYNTAX;
    rebinding.seat = tn_seat_of_source(equals + strlen(" = "));
    *equals = 0;
    return tn_rebind(settings, rebinding) ? TN_OK : TN_OUT_OF_MEMORY;
}

static tn_status read_line(tn_player_settings *settings, char *word) {
    char *rest = word + strcspn(word, " \t");
    if (!*rest) return TN_SYNTAX;
    *rest++ = 0;
    rest += strspn(rest, " \t");
    for (int i = 0; i < TN_VOLUME_COUNT; i++) {
        int64_t volume;
        if (strcmp(word, volume_names[i]) != 0 || tn_parse_integer(rest, strlen(rest), &volume) != TN_PARSED) continue;
        if (volume < 0 || volume > TN_FULL_VOLUME) return TN_SYNTAX;
        settings->volumes[i] = (int)volume;
        return TN_OK;
    }
    if (strcmp(word, "fullscreen") == 0 && (strcmp(rest, "on") == 0 || strcmp(rest, "off") == 0)) {
        settings->fullscreen = strcmp(rest, "on") == 0 ? 1 : -1;
        return TN_OK;
    }
    if (strcmp(word, "without") == 0) return tn_switch_mod(settings, rest, false) ? TN_OK : TN_OUT_OF_MEMORY;
    if (strcmp(word, "action") == 0 || strcmp(word, "axis+") == 0 || strcmp(word, "axis-") == 0)
        return read_rebinding(settings, word, rest);
    return TN_SYNTAX;
}

static bool read_lines(tn_player_settings *settings, char *at, const char *end) {
    if (strncmp(at, "\xEF\xBB\xBF", 3) == 0) at += 3;
    for (int line = 1, warnings = 0; at < end; line++) {
        char *start = at + strspn(at, " \t");
        char *stop = start + strcspn(start, "\n");
        at = stop + 1;
        while (stop > start && strchr(" \t\r", stop[-1])) stop--;
        *stop = 0;
        tn_status status = *start && *start != '#' ? read_line(settings, start) : TN_OK;
        if (status == TN_OUT_OF_MEMORY) return false;
        if (!status || warnings++ >= MOST_WARNINGS) continue;
        tn_report(&settings->log,
                  (tn_diagnostic){.severity = TN_WARNING, .status = status, .file = settings->path, .line = line},
                  "this line is left out; a setting is like `music 70`, `effects 100`, `fullscreen on`, "
                  "`action jump = Space`, `axis- move_x = Q` or `without MOD`");
    }
    return true;
}

bool tn_read_settings(tn_player_settings *settings) {
    settings->names.allocator = settings->allocator;
    for (int i = 0; i < TN_VOLUME_COUNT; i++) settings->volumes[i] = TN_FULL_VOLUME;
    if (!settings->path || tn_fs_kind(&settings->file_system, settings->path) != TN_PATH_FILE) return true;
    const tn_log warnings = {send_as_warning, &settings->log};
    tn_bytes text = {0};
    tn_status status =
        tn_fs_read(&settings->file_system, settings->allocator, &warnings, settings->path, MOST_BYTES, &text);
    bool had_memory = status ? status != TN_OUT_OF_MEMORY
                             : read_lines(settings, (char *)text.items, (const char *)text.items + text.count);
    tn_array_free(settings->allocator, &text);
    return had_memory;
}

// A name must not start a line of its own.
static void put_name(tn_buffer *text, const char *word, const char *name) {
    tn_put_format(text, "%s ", word);
    tn_put_as_text(text, name);
}

void tn_write_settings(const tn_player_settings *settings) {
    if (!settings->path) return;
    tn_buffer text = {.allocator = settings->allocator};
    for (int i = 0; i < TN_VOLUME_COUNT; i++) tn_put_format(&text, "%s %d\n", volume_names[i], settings->volumes[i]);
    if (settings->fullscreen) tn_put_format(&text, "fullscreen %s\n", settings->fullscreen > 0 ? "on" : "off");
    for (uint32_t i = 0; i < settings->rebindings.count; i++) {
        tn_rebinding own = settings->rebindings.items[i];
        const char *axis = own.sign < 0 ? "axis-" : "axis+";
        put_name(&text, own.is_axis ? axis : "action", own.control);
        tn_put_format(&text, " = %s\n", own.name);
    }
    for (uint32_t i = 0; i < settings->mods_off.count; i++) {
        put_name(&text, "without", settings->mods_off.items[i]);
        tn_put(&text, "\n");
    }
    tn_log log = settings->log;
    const tn_log warnings = {send_as_warning, &log};
    if (text.status) {
        tn_fail(&warnings, text.status, "memory ran out, so the settings were not kept");
    } else {
        (void)tn_fs_update(&settings->file_system, settings->allocator, &warnings, settings->path,
                           tn_buffer_text(&text), text.text.count);
    }
    (void)tn_buffer_finish(&text);
}
