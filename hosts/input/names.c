// The tables of names. A key's code is its usage in USB's keyboard page, as far as that goes.
#include "names.h"

#include "base/array.h"

#include <tenet/input.h>

typedef struct named_code {
    char name[22];
    uint16_t code;
} named_code;

// clang-format off
static const named_code keys[] = {
    {"A", 4}, {"B", 5}, {"C", 6}, {"D", 7}, {"E", 8}, {"F", 9}, {"G", 10}, {"H", 11}, {"I", 12}, {"J", 13}, {"K", 14},
    {"L", 15}, {"M", 16}, {"N", 17}, {"O", 18}, {"P", 19}, {"Q", 20}, {"R", 21}, {"S", 22}, {"T", 23}, {"U", 24},
    {"V", 25}, {"W", 26}, {"X", 27}, {"Y", 28}, {"Z", 29}, {"1", 30}, {"2", 31}, {"3", 32}, {"4", 33}, {"5", 34},
    {"6", 35}, {"7", 36}, {"8", 37}, {"9", 38}, {"0", 39}, {"Return", 40}, {"Escape", 41}, {"Backspace", 42},
    {"Tab", 43}, {"Space", 44}, {"-", 45}, {"=", 46}, {"[", 47}, {"]", 48}, {"\\", 49}, {"#", 50}, {";", 51}, {"'", 52},
    {"`", 53}, {",", 54}, {".", 55}, {"/", 56}, {"CapsLock", 57}, {"F1", 58}, {"F2", 59}, {"F3", 60}, {"F4", 61},
    {"F5", 62}, {"F6", 63}, {"F7", 64}, {"F8", 65}, {"F9", 66}, {"F10", 67}, {"F11", 68}, {"F12", 69},
    {"PrintScreen", 70}, {"ScrollLock", 71}, {"Pause", 72}, {"Insert", 73}, {"Home", 74}, {"PageUp", 75},
    {"Delete", 76}, {"End", 77}, {"PageDown", 78}, {"Right", 79}, {"Left", 80}, {"Down", 81}, {"Up", 82},
    {"Numlock", 83}, {"Keypad /", 84}, {"Keypad *", 85}, {"Keypad -", 86}, {"Keypad +", 87}, {"Keypad Enter", 88},
    {"Keypad 1", 89}, {"Keypad 2", 90}, {"Keypad 3", 91}, {"Keypad 4", 92}, {"Keypad 5", 93}, {"Keypad 6", 94},
    {"Keypad 7", 95}, {"Keypad 8", 96}, {"Keypad 9", 97}, {"Keypad 0", 98}, {"Keypad .", 99}, {"NonUSBackslash", 100},
    {"Application", 101}, {"Power", 102}, {"Keypad =", 103}, {"F13", 104}, {"F14", 105}, {"F15", 106}, {"F16", 107},
    {"F17", 108}, {"F18", 109}, {"F19", 110}, {"F20", 111}, {"F21", 112}, {"F22", 113}, {"F23", 114}, {"F24", 115},
    {"Execute", 116}, {"Help", 117}, {"Menu", 118}, {"Select", 119}, {"Stop", 120}, {"Again", 121}, {"Undo", 122},
    {"Cut", 123}, {"Copy", 124}, {"Paste", 125}, {"Find", 126}, {"Mute", 127}, {"VolumeUp", 128}, {"VolumeDown", 129},
    {"Keypad ,", 133}, {"Keypad = (AS400)", 134}, {"International 1", 135}, {"International 2", 136},
    {"International 3", 137}, {"International 4", 138}, {"International 5", 139}, {"International 6", 140},
    {"International 7", 141}, {"International 8", 142}, {"International 9", 143}, {"Language 1", 144},
    {"Language 2", 145}, {"Language 3", 146}, {"Language 4", 147}, {"Language 5", 148}, {"Language 6", 149},
    {"Language 7", 150}, {"Language 8", 151}, {"Language 9", 152}, {"AltErase", 153}, {"SysReq", 154}, {"Cancel", 155},
    {"Clear", 156}, {"Prior", 157}, {"Return", 158}, {"Separator", 159}, {"Out", 160}, {"Oper", 161},
    {"Clear / Again", 162}, {"CrSel", 163}, {"ExSel", 164}, {"Front", 165}, {"Keypad 00", 176}, {"Keypad 000", 177},
    {"ThousandsSeparator", 178}, {"DecimalSeparator", 179}, {"CurrencyUnit", 180}, {"CurrencySubUnit", 181},
    {"Keypad (", 182}, {"Keypad )", 183}, {"Keypad {", 184}, {"Keypad }", 185}, {"Keypad Tab", 186},
    {"Keypad Backspace", 187}, {"Keypad A", 188}, {"Keypad B", 189}, {"Keypad C", 190}, {"Keypad D", 191},
    {"Keypad E", 192}, {"Keypad F", 193}, {"Keypad XOR", 194}, {"Keypad ^", 195}, {"Keypad %", 196}, {"Keypad <", 197},
    {"Keypad >", 198}, {"Keypad &", 199}, {"Keypad &&", 200}, {"Keypad |", 201}, {"Keypad ||", 202}, {"Keypad :", 203},
    {"Keypad #", 204}, {"Keypad Space", 205}, {"Keypad @", 206}, {"Keypad !", 207}, {"Keypad MemStore", 208},
    {"Keypad MemRecall", 209}, {"Keypad MemClear", 210}, {"Keypad MemAdd", 211}, {"Keypad MemSubtract", 212},
    {"Keypad MemMultiply", 213}, {"Keypad MemDivide", 214}, {"Keypad +/-", 215}, {"Keypad Clear", 216},
    {"Keypad ClearEntry", 217}, {"Keypad Binary", 218}, {"Keypad Octal", 219}, {"Keypad Decimal", 220},
    {"Keypad Hexadecimal", 221}, {"Left Ctrl", 224}, {"Left Shift", 225}, {"Left Alt", 226}, {"Left GUI", 227},
    {"Right Ctrl", 228}, {"Right Shift", 229}, {"Right Alt", 230}, {"Right GUI", 231}, {"ModeSwitch", 257},
    {"Sleep", 258}, {"Wake", 259}, {"ChannelUp", 260}, {"ChannelDown", 261}, {"MediaPlay", 262}, {"MediaPause", 263},
    {"MediaRecord", 264}, {"MediaFastForward", 265}, {"MediaRewind", 266}, {"MediaTrackNext", 267},
    {"MediaTrackPrevious", 268}, {"MediaStop", 269}, {"Eject", 270}, {"MediaPlayPause", 271}, {"MediaSelect", 272},
    {"AC New", 273}, {"AC Open", 274}, {"AC Close", 275}, {"AC Exit", 276}, {"AC Save", 277}, {"AC Print", 278},
    {"AC Properties", 279}, {"AC Search", 280}, {"AC Home", 281}, {"AC Back", 282}, {"AC Forward", 283},
    {"AC Stop", 284}, {"AC Refresh", 285}, {"AC Bookmarks", 286}, {"SoftLeft", 287}, {"SoftRight", 288}, {"Call", 289},
    {"EndCall", 290},
    // What SDL calls these keys on Windows and on macOS.
    {"Left Windows", 227}, {"Right Windows", 231}, {"Left Command", 227}, {"Right Command", 231}, {"Left Option", 226},
    {"Right Option", 230},
};

static const named_code mouse_buttons[] = {
    {"mouse.left", 1}, {"mouse.middle", 2}, {"mouse.right", 3},
};

static const named_code pointers[] = {
    {"mouse.x", TN_WORLD_X}, {"mouse.y", TN_WORLD_Y}, {"mouse.screen_x", TN_SCREEN_X}, {"mouse.screen_y", TN_SCREEN_Y},
};

static const named_code movements[] = {
    {"mouse.dx", TN_MOVED_X}, {"mouse.dy", TN_MOVED_Y}, {"mouse.wheel", TN_WHEEL},
    {"mouse.wheel_up", TN_WHEEL_UP}, {"mouse.wheel_down", TN_WHEEL_DOWN},
};

static const named_code pad_buttons[] = {
    {"pad.south", 0}, {"pad.east", 1}, {"pad.west", 2}, {"pad.north", 3}, {"pad.back", 4}, {"pad.guide", 5},
    {"pad.start", 6}, {"pad.left_stick", 7}, {"pad.right_stick", 8}, {"pad.left_shoulder", 9},
    {"pad.right_shoulder", 10}, {"pad.dpad_up", 11}, {"pad.dpad_down", 12}, {"pad.dpad_left", 13},
    {"pad.dpad_right", 14},
};

static const named_code pad_axes[] = {
    {"pad.left_x", 0}, {"pad.left_y", 1}, {"pad.right_x", 2}, {"pad.right_y", 3}, {"pad.left_trigger", 4},
    {"pad.right_trigger", 5},
};
// clang-format on

typedef struct name_table {
    const named_code *items;
    size_t count;
} name_table;

static name_table table_of(int kind) {
    switch ((tn_input_source_kind)kind) {
    case TN_KEY_SOURCE: return (name_table){keys, TN_COUNT_OF(keys)};
    case TN_MOUSE_BUTTON_SOURCE: return (name_table){mouse_buttons, TN_COUNT_OF(mouse_buttons)};
    case TN_POINTER_SOURCE: return (name_table){pointers, TN_COUNT_OF(pointers)};
    case TN_MOVEMENT_SOURCE: return (name_table){movements, TN_COUNT_OF(movements)};
    case TN_PAD_BUTTON_SOURCE: return (name_table){pad_buttons, TN_COUNT_OF(pad_buttons)};
    case TN_PAD_AXIS_SOURCE: return (name_table){pad_axes, TN_COUNT_OF(pad_axes)};
    }
    return (name_table){0};
}

// The table has "Left Shift", and people also write LeftShift and left_shift.
static bool same_name(const char *one, const char *other) {
    for (;; one++, other++) {
        while ((*one == ' ' || *one == '_') && one[1]) one++;
        while ((*other == ' ' || *other == '_') && other[1]) other++;
        if (tn_fold_case(*one) != tn_fold_case(*other)) return false;
        if (!*one) return true;
    }
}

int tn_seat_of_source(const char *name) {
    for (const char *prefix = "player"; *prefix; prefix++, name++) {
        if (tn_fold_case(*name) != *prefix) return 0;
    }
    return name[0] >= '2' && name[0] < '1' + TN_MOST_PLAYERS && name[1] == '.' ? name[0] - '1' : 0;
}

const char *tn_without_seat(const char *name) {
    return tn_seat_of_source(name) ? strchr(name, '.') + 1 : name;
}

bool tn_find_input_source(const char *name, tn_input_source *source) {
    int last_kind = tn_seat_of_source(name) ? TN_KEY_SOURCE : TN_PAD_AXIS_SOURCE;
    name = tn_without_seat(name);
    for (int kind = TN_KEY_SOURCE; kind <= last_kind; kind++) {
        name_table table = table_of(kind);
        for (size_t i = 0; i < table.count; i++) {
            if (!same_name(name, table.items[i].name)) continue;
            *source = (tn_input_source){(tn_input_source_kind)kind, table.items[i].code};
            return true;
        }
    }
    return false;
}

const char *tn_name_input_source(tn_input_source source) {
    name_table table = table_of((int)source.kind);
    for (size_t i = 0; i < table.count; i++) {
        if (table.items[i].code == source.code) return table.items[i].name;
    }
    return NULL;
}

const char *tn_suggest_input_source(tn_suggestion *suggestion) {
    static const char usual[][2][12] = {{"Enter", "Return"},   {"Esc", "Escape"},     {"Shift", "Left Shift"},
                                        {"Ctrl", "Left Ctrl"}, {"Alt", "Left Alt"},   {"pad.a", "pad.south"},
                                        {"pad.b", "pad.east"}, {"pad.x", "pad.west"}, {"pad.y", "pad.north"}};
    if (tn_seat_of_source(suggestion->typed)) {
        suggestion->typed = tn_without_seat(suggestion->typed);
        if (tn_find_input_source(suggestion->typed, &(tn_input_source){0}))
            return "; only a key can be given to a player, since pads go to them as they are plugged in";
    }
    for (int kind = TN_KEY_SOURCE; kind <= TN_PAD_AXIS_SOURCE; kind++) {
        name_table table = table_of(kind);
        for (size_t i = 0; i < table.count; i++) tn_consider(suggestion, table.items[i].name);
    }
    for (size_t i = 0; i < TN_COUNT_OF(usual); i++) {
        if (same_name(suggestion->typed, usual[i][0])) suggestion->nearest = usual[i][1];
    }
    return tn_suggestion_text(suggestion);
}
