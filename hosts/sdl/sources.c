// The names that a manifest's bindings may use.
#include "controls.h"

#include "base/suggest.h"

static const struct {
    char name[20];
    tn_source source;
} named_sources[] = {
    {"mouse.left", {TN_MOUSE_BUTTON_SOURCE, SDL_BUTTON_LEFT}},
    {"mouse.right", {TN_MOUSE_BUTTON_SOURCE, SDL_BUTTON_RIGHT}},
    {"mouse.middle", {TN_MOUSE_BUTTON_SOURCE, SDL_BUTTON_MIDDLE}},
    {"mouse.x", {TN_POINTER_SOURCE, TN_WORLD_X}},
    {"mouse.y", {TN_POINTER_SOURCE, TN_WORLD_Y}},
    {"mouse.screen_x", {TN_POINTER_SOURCE, TN_SCREEN_X}},
    {"mouse.screen_y", {TN_POINTER_SOURCE, TN_SCREEN_Y}},
    {"mouse.dx", {TN_MOVEMENT_SOURCE, TN_MOVED_X}},
    {"mouse.dy", {TN_MOVEMENT_SOURCE, TN_MOVED_Y}},
    {"mouse.wheel", {TN_MOVEMENT_SOURCE, TN_WHEEL}},
    {"pad.south", {TN_PAD_BUTTON_SOURCE, SDL_GAMEPAD_BUTTON_SOUTH}},
    {"pad.east", {TN_PAD_BUTTON_SOURCE, SDL_GAMEPAD_BUTTON_EAST}},
    {"pad.west", {TN_PAD_BUTTON_SOURCE, SDL_GAMEPAD_BUTTON_WEST}},
    {"pad.north", {TN_PAD_BUTTON_SOURCE, SDL_GAMEPAD_BUTTON_NORTH}},
    {"pad.back", {TN_PAD_BUTTON_SOURCE, SDL_GAMEPAD_BUTTON_BACK}},
    {"pad.guide", {TN_PAD_BUTTON_SOURCE, SDL_GAMEPAD_BUTTON_GUIDE}},
    {"pad.start", {TN_PAD_BUTTON_SOURCE, SDL_GAMEPAD_BUTTON_START}},
    {"pad.left_stick", {TN_PAD_BUTTON_SOURCE, SDL_GAMEPAD_BUTTON_LEFT_STICK}},
    {"pad.right_stick", {TN_PAD_BUTTON_SOURCE, SDL_GAMEPAD_BUTTON_RIGHT_STICK}},
    {"pad.left_shoulder", {TN_PAD_BUTTON_SOURCE, SDL_GAMEPAD_BUTTON_LEFT_SHOULDER}},
    {"pad.right_shoulder", {TN_PAD_BUTTON_SOURCE, SDL_GAMEPAD_BUTTON_RIGHT_SHOULDER}},
    {"pad.dpad_up", {TN_PAD_BUTTON_SOURCE, SDL_GAMEPAD_BUTTON_DPAD_UP}},
    {"pad.dpad_down", {TN_PAD_BUTTON_SOURCE, SDL_GAMEPAD_BUTTON_DPAD_DOWN}},
    {"pad.dpad_left", {TN_PAD_BUTTON_SOURCE, SDL_GAMEPAD_BUTTON_DPAD_LEFT}},
    {"pad.dpad_right", {TN_PAD_BUTTON_SOURCE, SDL_GAMEPAD_BUTTON_DPAD_RIGHT}},
    {"pad.left_x", {TN_PAD_AXIS_SOURCE, SDL_GAMEPAD_AXIS_LEFTX}},
    {"pad.left_y", {TN_PAD_AXIS_SOURCE, SDL_GAMEPAD_AXIS_LEFTY}},
    {"pad.right_x", {TN_PAD_AXIS_SOURCE, SDL_GAMEPAD_AXIS_RIGHTX}},
    {"pad.right_y", {TN_PAD_AXIS_SOURCE, SDL_GAMEPAD_AXIS_RIGHTY}},
    {"pad.left_trigger", {TN_PAD_AXIS_SOURCE, SDL_GAMEPAD_AXIS_LEFT_TRIGGER}},
    {"pad.right_trigger", {TN_PAD_AXIS_SOURCE, SDL_GAMEPAD_AXIS_RIGHT_TRIGGER}},
};

// SDL writes "Left Shift", and people also write LeftShift and left_shift.
static bool same_name(const char *one, const char *other) {
    for (;; one++, other++) {
        while ((*one == ' ' || *one == '_') && one[1]) one++;
        while ((*other == ' ' || *other == '_') && other[1]) other++;
        if (tn_fold_case(*one) != tn_fold_case(*other)) return false;
        if (!*one) return true;
    }
}

bool tn_parse_source(const char *name, const char *target, const tn_log *log, tn_source *source) {
    tn_suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < TN_COUNT_OF(named_sources); i++) {
        *source = named_sources[i].source;
        if (same_name(name, named_sources[i].name)) return true;
        tn_consider(&suggestion, named_sources[i].name);
    }
    for (int code = SDL_SCANCODE_A; code < SDL_SCANCODE_COUNT; code++) {
        const char *key = SDL_GetScancodeName((SDL_Scancode)code);
        if (!key || !*key) continue;
        *source = (tn_source){TN_KEY_SOURCE, code};
        if (same_name(name, key)) return true;
        tn_consider(&suggestion, key);
    }
    if (same_name(name, "Enter")) suggestion.nearest = "Return";
    tn_report(log, (tn_diagnostic){.severity = TN_WARNING, .status = TN_UNKNOWN_BINDING},
              "%s is bound to '%s', which is no key, button or axis%s", target, name, tn_suggestion_text(&suggestion));
    return false;
}
