// What scripts ask of their host: saves by name, matches, and the end of the game.
#include "api.h"
#include "callbacks.h"
#include "values.h"

#include "knowledge/encoder.h"
#include "script/vm/budget.h"
#include "script/vm/errors.h"
#include "script/vm/journal.h"
#include "script/vm/names.h"
#include "script/vm/sequence_record.h"

enum { SLOT_COST = 20, MOST_REQUESTS = 64 };

static int ask(lua_State *lua, const tn_request *request) {
    tn_scripts *scripts = tn_lua_scripts(lua);
    tn_lua_check_not_sensing(lua, "make a request of the host");
    tn_step *step = tn_lua_step(lua);
    if (tn_is_rerun(step)) return 0;
    // A host that never asks loses the later ones. That must not be an error, since the queue is not state.
    if (scripts->requests.count >= MOST_REQUESTS + (uint32_t)(request->kind == TN_QUIT_REQUEST)) {
        scripts->error.is_noted = false;
        tn_lua_note_error(lua, "this call is dropped, since 64 saves, loads and other requests already wait for the "
                               "host; spread them over several ticks");
        tn_lua_report(scripts, TN_WARNING, TN_PAST_LIMIT);
    } else if (!tn_array_push(&scripts->desc.allocator, &scripts->requests, *request)) {
        tn_fault_in(step, TN_OUT_OF_MEMORY, "memory ran out for a request to the host");
    }
    tn_await_host(step);
    return 0;
}

// A nil leaves it empty.
static void read_label(lua_State *lua, int index, const char *what, tn_request *made) {
    size_t length;
    const char *label = luaL_optlstring(lua, index, "", &length);
    if (length >= sizeof made->label || strlen(label) != length)
        tn_lua_raise(lua, "%s is a text of at most %d bytes, none of them zero", what, TN_SAVE_LABEL_SIZE - 1);
    memcpy(made->label, label, length);
}

static int quit(lua_State *lua) {
    return ask(lua, &(tn_request){.kind = TN_QUIT_REQUEST});
}

// ---- Saves ----

static int ask_of_slot(lua_State *lua, tn_request_kind kind) {
    static const char allowed[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
    tn_request made = {.kind = kind};
    const char *name = tn_lua_check_name(lua, 1);
    size_t length = strspn(name, allowed);
    if (!length || name[length] || length >= sizeof made.name)
        tn_lua_raise(lua, "a save's name is a plain word of at most 63 letters, digits, '_' and '-', not '%.100s'",
                     name);
    memcpy(made.name, name, length);
    if (kind == TN_SAVE_REQUEST) read_label(lua, 2, "a save's label", &made);
    return ask(lua, &made);
}

static int save_game(lua_State *lua) {
    return ask_of_slot(lua, TN_SAVE_REQUEST);
}

static int load_game(lua_State *lua) {
    return ask_of_slot(lua, TN_LOAD_REQUEST);
}

static int delete_save(lua_State *lua) {
    return ask_of_slot(lua, TN_DELETE_REQUEST);
}

static int list_saves(lua_State *lua) {
    static const char texts[][8] = {"name", "label", "date"};
    const tn_bytes *list = tn_save_list_of(tn_lua_step(lua));
    lua_newtable(lua);
    if (!list->count) return 1;
    tn_decoder in = {list->items, list->items + list->count, false};
    for (lua_Integer number = 1; in.at < in.end && !in.damaged; number++) {
        tn_lua_charge(lua, SLOT_COST);
        lua_createtable(lua, 0, 4);
        for (size_t i = 0; i < TN_COUNT_OF(texts); i++) {
            lua_pushstring(lua, tn_decode_string(&in));
            lua_setfield(lua, -2, texts[i]);
        }
        lua_pushinteger(lua, tn_decode_signed(&in));
        lua_setfield(lua, -2, "time");
        lua_rawseti(lua, -2, number);
    }
    return 1;
}

// ---- Matches ----

// From 1 to the manifest's `players`, or 0 for a nil.
static int check_count(lua_State *lua, int index) {
    int most = tn_describe_game(tn_lua_knowledge(lua)).players;
    if (!most) tn_lua_raise(lua, "there is no online play, since " TN_LACKS_PLAYERS);
    lua_Integer count = luaL_optinteger(lua, index, 1);
    if (count < 1 || count > most)
        tn_lua_raise(lua, "%lld is not from 1 to the manifest's `players: %d`", (long long)count, most);
    return lua_isnoneornil(lua, index) ? 0 : (int)count;
}

static int host_game(lua_State *lua) {
    static const char everywhere[] = "0.0.0.0:7777";
    tn_request made = {.kind = TN_HOST_REQUEST, .players = check_count(lua, 1)};
    read_label(lua, 2, "an address", &made);
    if (!*made.label) memcpy(made.label, everywhere, sizeof everywhere);
    return ask(lua, &made);
}

static int ask_to_follow(lua_State *lua, bool spectates) {
    tn_request made = {.kind = TN_JOIN_REQUEST, .spectates = spectates};
    read_label(lua, 1, "an invite", &made);
    lua_settop(lua, 0);
    (void)check_count(lua, 1);
    return ask(lua, &made);
}

static int join_game(lua_State *lua) {
    return ask_to_follow(lua, false);
}

static int watch_game(lua_State *lua) {
    return ask_to_follow(lua, true);
}

static int leave_game(lua_State *lua) {
    return ask(lua, &(tn_request){.kind = TN_LEAVE_REQUEST, .player = check_count(lua, 1) - 1});
}

// ---- The host's side ----

static bool is_listened_for(const tn_scripts *scripts, const char *event) {
    const tn_lua_game *game = scripts->game;
    tn_shape shape = game && scripts->vm ? tn_find_shape(game->knowledge, event) : (tn_shape){0};
    for (uint32_t i = 0; shape.id && i < game->callbacks.count; i++) {
        if (game->callbacks.items[i]->message.id == shape.id) return true;
    }
    return shape.id && tn_lua_is_awaited(scripts->vm->lua, event);
}

tn_request tn_next_request(tn_scripts *scripts) {
    if (!scripts || !scripts->requests.count) return (tn_request){0};
    tn_request oldest = scripts->requests.items[0];
    memmove(scripts->requests.items, scripts->requests.items + 1, --scripts->requests.count * sizeof oldest);
    oldest.is_handled = oldest.kind != TN_QUIT_REQUEST && oldest.kind < TN_HOST_REQUEST &&
                        is_listened_for(scripts, oldest.kind == TN_LOAD_REQUEST ? "LoadFailed" : "SaveFailed");
    return oldest;
}

void tn_lua_add_requests(lua_State *lua) {
    static const luaL_Reg functions[] = {{"save_game", save_game},
                                         {"load_game", load_game},
                                         {"delete_save", delete_save},
                                         {"list_saves", list_saves},
                                         {"host_game", host_game},
                                         {"join_game", join_game},
                                         {"watch_game", watch_game},
                                         {"leave_game", leave_game},
                                         {"quit", quit},
                                         {NULL, NULL}};
    tn_lua_add_journalled(lua, functions);
}
