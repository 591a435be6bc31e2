// `choose`: the menus that sequences wait at, and the choices that answer them.
//
// A save holds only that a sequence waits for a choice. Its replay calls `choose` again, which makes the menu anew.
#include "sequences.h"

#include "base/hash.h"
#include "base/suggest.h"
#include "script/vm/budget.h"
#include "script/vm/errors.h"
#include "script/vm/journal.h"
#include "script/vm/names.h"
#include "script/vm/tables.h"

enum { LONGEST_TEXT = 1000, ENTRY_COST = 10, EVERYONE = -1 };

// The sequence's TN_LUA_MENU. Its user value is a list that keeps the texts alive.
typedef struct tn_lua_menu {
    struct tn_lua_menu *next;
    tn_lua_sequence *sequence;
    int player; // who is asked, from 0, or EVERYONE
    tn_menu shown;
    tn_menu_entry entries[];
} tn_lua_menu;

// ---- Reading the argument ----

// `keys` ends with NULL. The numbers from 1 to `count` are allowed too.
static void check_keys(lua_State *lua, int table, lua_Integer count, const char *const *keys, const char *allowed) {
    tn_lua_push_contents(lua, table);
    lua_Integer key_count = tn_lua_push_keys(lua, -1, NULL);
    for (lua_Integer i = 1; i <= key_count; i++, lua_pop(lua, 1)) {
        if (lua_rawgeti(lua, -1, i) != LUA_TSTRING) {
            if (lua_isinteger(lua, -1) && lua_tointeger(lua, -1) >= 1 && lua_tointeger(lua, -1) <= count) continue;
            tn_lua_raise(lua, "choose: %s, with no gap and nothing more", allowed);
        }
        tn_suggestion suggestion = {.typed = lua_tostring(lua, -1)};
        const char *const *key = keys;
        for (; *key && strcmp(*key, suggestion.typed) != 0; key++) tn_consider(&suggestion, *key);
        if (!*key)
            tn_lua_raise(lua, "choose: %s, and no '%.100s'%s", allowed, suggestion.typed,
                         tn_suggestion_text(&suggestion));
    }
    lua_pop(lua, 2);
}

// Moves the value on top of the stack to the list at `texts`.
static const char *keep_text(lua_State *lua, int texts, const char *what) {
    if (!lua_isstring(lua, -1)) tn_lua_raise(lua, "choose: %s must be a text, not a %s", what, luaL_typename(lua, -1));
    size_t length;
    const char *text = lua_tolstring(lua, -1, &length);
    if (length > LONGEST_TEXT || strlen(text) != length)
        tn_lua_raise(lua, "choose: %s may have at most %d bytes, and no zero byte", what, LONGEST_TEXT);
    lua_rawseti(lua, texts, (lua_Integer)lua_rawlen(lua, texts) + 1);
    return text;
}

static bool read_flag(lua_State *lua, int table, const char *key, bool otherwise) {
    int type = lua_getfield(lua, table, key);
    if (type != LUA_TNIL && type != LUA_TBOOLEAN)
        tn_lua_raise(lua, "choose: `%s` must be true or false, not a %s", key, luaL_typename(lua, -1));
    bool flag = type == LUA_TNIL ? otherwise : lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return flag;
}

static tn_menu_entry read_entry(lua_State *lua, int texts, int number) {
    char what[32];
    (void)snprintf(what, sizeof what, "entry %d", number);
    tn_lua_charge(lua, ENTRY_COST);
    if (lua_geti(lua, 1, number) != LUA_TTABLE) return (tn_menu_entry){.text = keep_text(lua, texts, what)};
    int entry = lua_gettop(lua);
    check_keys(lua, entry, 1, (const char *const[]){"enabled", NULL}, "an entry has a text and `enabled`");
    lua_geti(lua, entry, 1);
    const char *text = keep_text(lua, texts, what);
    bool is_enabled = read_flag(lua, entry, "enabled", true);
    lua_pop(lua, 1);
    return (tn_menu_entry){text, !is_enabled};
}

static const char *read_style(lua_State *lua, int texts) {
    if (lua_getfield(lua, 1, "style") == LUA_TNIL) return NULL;
    const tn_knowledge *knowledge = tn_lua_knowledge(lua);
    tn_being being = tn_lua_check_being(lua, tn_lua_known_spelling(lua, keep_text(lua, texts, "`style`")));
    if (!tn_being_aspect(knowledge, being, tn_find_shape(knowledge, "MenuStyle")))
        tn_lua_raise(lua, "choose: the style '%s' needs a MenuStyle, which the stage has from `format: 2`",
                     tn_being_name(knowledge, being));
    lua_pushstring(lua, tn_being_name(knowledge, being));
    return keep_text(lua, texts, "`style`");
}

static int read_selected(lua_State *lua, int count) {
    if (lua_getfield(lua, 1, "selected") == LUA_TNIL) return 1;
    lua_Integer number = lua_type(lua, -1) == LUA_TNUMBER ? lua_tointeger(lua, -1) : 0;
    if (number < 1 || number > count) tn_lua_raise(lua, "choose: `selected` must be a number from 1 to %d", count);
    return (int)number;
}

// `what` is for the message.
static int read_player(lua_State *lua, int index, const char *what) {
    if (lua_isnoneornil(lua, index)) return EVERYONE;
    int most = tn_describe_game(tn_lua_knowledge(lua)).players;
    if (!most) most = TN_MOST_PLAYERS;
    lua_Integer number = lua_type(lua, index) == LUA_TNUMBER ? lua_tointeger(lua, index) : 0;
    if (number < 1 || number > most) tn_lua_raise(lua, "%s must be a number from 1 to %d", what, most);
    return (int)number - 1;
}

// Leaves it second on the stack, and last.
static tn_lua_menu *read_menu(lua_State *lua) {
    if (!lua_istable(lua, 1) || lua_gettop(lua) != 1)
        tn_lua_raise(lua, "choose takes one table, as in choose{title = \"Go down?\", \"Yes\", \"No\"}");
    lua_Integer count = luaL_len(lua, 1);
    if (count < 1 || count > TN_MOST_MENU_ENTRIES)
        tn_lua_raise(lua, "choose takes from 1 to %d entries, not %lld", TN_MOST_MENU_ENTRIES, (long long)count);
    check_keys(lua, 1, count, (const char *const[]){"title", "cancel", "selected", "style", "player", NULL},
               "a menu has entries, `title`, `cancel`, `selected`, `style` and `player`");
    tn_lua_menu *menu = lua_newuserdatauv(lua, sizeof *menu + (size_t)count * sizeof *menu->entries, 1);
    *menu = (tn_lua_menu){.shown = {.title = "", .entries = menu->entries, .count = (int)count}};
    lua_createtable(lua, (int)count + 3, 0);
    int texts = lua_gettop(lua);
    bool has_answer = menu->shown.can_cancel = read_flag(lua, 1, "cancel", false);
    for (int i = 0; i < count; i++) {
        menu->entries[i] = read_entry(lua, texts, i + 1);
        has_answer |= !menu->entries[i].is_greyed;
    }
    if (!has_answer) tn_lua_raise(lua, "choose: every entry is greyed and there is no `cancel`, so it could never end");
    if (lua_getfield(lua, 1, "title") != LUA_TNIL) menu->shown.title = keep_text(lua, texts, "`title`");
    menu->shown.style = read_style(lua, texts);
    menu->shown.selected = read_selected(lua, (int)count);
    lua_getfield(lua, 1, "player");
    menu->player = read_player(lua, -1, "choose: `player`");
    lua_settop(lua, texts);
    lua_setiuservalue(lua, -2, 1);
    return menu;
}

// ---- The queue. A waiting sequence's `due` is its place there, so that a save keeps the order. ----

// The first from `menu` on whose sequence has not ended with its entity.
static tn_lua_menu *first_open(const tn_step *step, tn_lua_menu *menu) {
    while (menu && tn_lua_is_over(step, menu->sequence)) menu = menu->next;
    return menu;
}

static double next_place(lua_State *lua) {
    const tn_step *step = tn_lua_step(lua);
    double place = 0;
    for (tn_lua_menu *menu = tn_lua_scripts(lua)->vm->menus; (menu = first_open(step, menu)); menu = menu->next) {
        tn_lua_charge(lua, 1);
        place = menu->sequence->due + 1;
    }
    return place;
}

void tn_lua_open_menu(lua_State *lua, const tn_lua_sequence *sequence) {
    tn_lua_push_part(lua, sequence, TN_LUA_MENU);
    tn_lua_menu *menu = lua_touserdata(lua, -1);
    lua_pop(lua, 1);
    if (!menu) return; // a damaged save
    tn_lua_menu **link = &tn_lua_scripts(lua)->vm->menus;
    while (*link && (*link)->sequence->due <= sequence->due) link = &(*link)->next;
    menu->next = *link;
    *link = menu;
}

void tn_lua_close_menu(lua_State *lua, const tn_lua_sequence *sequence) {
    tn_lua_menu **link = &tn_lua_scripts(lua)->vm->menus;
    while (*link && (*link)->sequence != sequence) link = &(*link)->next;
    if (*link) *link = (*link)->next;
}

// One that asks all the players takes the first answer.
static tn_lua_menu *menu_for(const tn_scripts *scripts, const tn_step *step, int player) {
    tn_lua_menu *menu = scripts->vm ? first_open(step, scripts->vm->menus) : NULL;
    // That of an entity which rests keeps its place in the queue, unseen.
    while (menu && (tn_lua_rests(step, menu->sequence) || (menu->player != EVERYONE && menu->player != player)))
        menu = first_open(step, menu->next);
    return menu;
}

tn_menu tn_lua_find_menu(const void *user, int player) {
    const tn_lua_game *game = user;
    const tn_lua_menu *menu = menu_for(game->scripts, tn_reader(game->runtime, NULL), player);
    return menu ? menu->shown : (tn_menu){0};
}

// ---- Asking ----

static int choose(lua_State *lua) {
    tn_lua_sequence *sequence = tn_lua_check_sequence(lua, "choose");
    // As with what is said, a save outlasts an edit of its words.
    tn_lua_signed_call call = tn_lua_sign(lua, "choose", TN_LUA_SAYS);
    tn_lua_menu *menu = read_menu(lua);
    menu->sequence = sequence;
    menu->shown.id = tn_hash_mix((uint64_t)sequence->number, (uint64_t)tn_lua_step(lua)->tick) | 1;
    tn_lua_set_part(lua, sequence, TN_LUA_MENU);
    if (sequence->is_replaying) {
        int count = tn_lua_replay_wait(lua, sequence, &call);
        if (count >= 0) return count;
    } else {
        sequence->due = next_place(lua);
        sequence->wait = TN_LUA_WAITS_CHOICE;
        sequence->wait_signature = call.signature;
    }
    return lua_yield(lua, 0);
}

static int show_options(lua_State *lua) {
    tn_lua_check_not_sensing(lua, "show the options");
    const tn_step *step = tn_lua_step(lua);
    int player = read_player(lua, 1, "show_options: the player");
    bool is_here = player == EVERYONE || tn_is_local_player(tn_reader(tn_runtime_of(step), NULL), player);
    if (is_here && !tn_is_rerun(step)) tn_show_options(tn_runtime_of(step), true);
    return 0;
}

void tn_lua_add_menus(lua_State *lua) {
    static const luaL_Reg functions[] = {{"show_options", show_options}, {NULL, NULL}};
    tn_lua_add_journalled(lua, functions);
    lua_pushcfunction(lua, choose);
    lua_setfield(lua, -2, "choose");
}

// ---- Answering ----

// Why the choice is no answer, or NULL.
static const char *refusal_of(const tn_lua_menu *menu, int number) {
    if (number == 0) return menu->shown.can_cancel ? NULL : "this menu cannot be cancelled";
    if (number > menu->shown.count) return "this menu has no such entry";
    return menu->entries[number - 1].is_greyed ? "that entry is greyed" : NULL;
}

// A test that picks wrongly fails. In play it is a warning, and the menu stays.
static void refuse(lua_State *lua, const tn_lua_menu *menu, tn_choice choice, const char *reason) {
    tn_scripts *scripts = tn_lua_scripts(lua);
    const tn_lua_sequence *test = scripts->testing.is_on ? tn_lua_find_sequence(lua, TN_LUA_TEST_SEQUENCE) : NULL;
    char whose[32] = "";
    if (tn_lua_step(lua)->knowledge->catalog.game.players)
        (void)snprintf(whose, sizeof whose, " of player %d", choice.player + 1);
    const char *text = lua_pushfstring(lua, "the choice %d%s at tick %I was ignored, since %s", choice.number, whose,
                                       (lua_Integer)tn_lua_step(lua)->tick, reason);
    scripts->error.is_noted = false;
    tn_lua_note_error(menu ? menu->sequence->thread : test ? test->thread : lua, text);
    tn_lua_report(scripts, test ? TN_ERROR : TN_WARNING, TN_BAD_CHOICE);
    lua_pop(lua, 1);
}

// 0 gives nil.
static void answer(lua_State *lua, const tn_lua_menu *menu, int number) {
    tn_lua_close_menu(lua, menu->sequence);
    int top = lua_gettop(lua);
    lua_pushinteger(lua, number);
    if (number == 0) lua_pushnil(lua);
    tn_lua_wake(lua, menu->sequence, 1);
    lua_settop(lua, top);
}

// The first from `menu` on whose player is not in the game, so that nobody could answer it.
static tn_lua_menu *first_deserted(const tn_step *step, tn_lua_menu *menu) {
    for (; (menu = first_open(step, menu)); menu = menu->next) {
        bool is_absent =
            menu->player != EVERYONE && step->knowledge->catalog.game.players && !tn_has_player(step, menu->player);
        if (is_absent && !tn_lua_rests(step, menu->sequence)) break;
    }
    return menu;
}

// They are counted first, since a sequence may ask again at once.
static int cancel_deserted(lua_State *lua) {
    const tn_lua_vm *vm = tn_lua_scripts(lua)->vm;
    const tn_step *step = tn_lua_step(lua);
    int count = 0;
    for (tn_lua_menu *menu = vm->menus; (menu = first_deserted(step, menu)); menu = menu->next) count++;
    for (const tn_lua_menu *menu; count-- && (menu = first_deserted(step, vm->menus));) answer(lua, menu, 0);
    return 0;
}

static int answer_menus(lua_State *lua) {
    bool is_last = *(const bool *)lua_touserdata(lua, 1);
    tn_scripts *scripts = tn_lua_scripts(lua);
    const tn_step *step = tn_lua_step(lua);
    uint32_t count;
    const tn_choice *choices = tn_choices_of(step, &count);
    while (scripts->choices_taken < count) {
        tn_choice choice = choices[scripts->choices_taken];
        const tn_lua_menu *menu = menu_for(scripts, step, choice.player);
        if (!menu && !is_last) break;
        scripts->choices_taken++;
        const char *lack = step->knowledge->catalog.game.players ? "no menu is open for them" : "no menu is open";
        const char *reason = menu ? refusal_of(menu, choice.number) : lack;
        if (reason) {
            refuse(lua, menu, choice, reason);
            continue;
        }
        answer(lua, menu, choice.number);
    }
    return 0;
}

void tn_lua_answer_menus(tn_scripts *scripts, tn_step *step, bool is_last) {
    uint32_t count;
    tn_choices_of(step, &count);
    if (!is_last && first_deserted(step, scripts->vm->menus)) tn_lua_protect(scripts, step, cancel_deserted, NULL);
    if (scripts->choices_taken < count) tn_lua_protect(scripts, step, answer_menus, &is_last);
    if (is_last) scripts->choices_taken = 0;
}
