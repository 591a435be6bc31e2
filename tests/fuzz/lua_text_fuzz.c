// Format 2's pass over a script's text. What Lua compiles still compiles after it, and then stops within its budget.
#include "fuzz.h"

#include "script/vm/operators.h"

typedef struct input {
    const uint8_t *bytes;
    size_t size;
} input;

// The pass adds a little to what Lua bounds.
static bool is_past_a_bound(const char *message) {
    return strstr(message, "overflow") || strstr(message, "too many") || strstr(message, "memory");
}

static int try_text(lua_State *lua) {
    const input *given = lua_touserdata(lua, 1);
    const char *text = lua_pushlstring(lua, (const char *)given->bytes, given->size);
    if (luaL_loadbufferx(lua, text, given->size, "=text", "t") != LUA_OK) return 0;
    if (tn_lua_load_text(lua, text, given->size, "=text") != LUA_OK) {
        require(is_past_a_bound(lua_tostring(lua, -1)), lua_tostring(lua, -1));
        return 0;
    }
    tn_lua_push_registered(lua, TN_LUA_LIBRARY);
    lua_setupvalue(lua, -2, 1);
    (void)tn_lua_run(lua, NULL, 0, 0);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    tn_scripts *scripts = tn_scripts_new(&(tn_scripts_desc){.most_instructions = 20000, .most_bytes = 1 << 20});
    require(scripts != NULL, "there is memory");
    tn_lua_game game = {.scripts = scripts,
                        .has_portable_operators = true,
                        .has_charges_in_text = true,
                        .log = tn_log_nowhere(),
                        .defining = TN_LUA_NO_SCRIPT,
                        .keys = (const char *[]){"text"}};
    scripts->game = &game;
    scripts->most_seconds = 1000; // so that only the budget stops it before the fuzzer's own clock does
    require(tn_lua_open(scripts) == TN_OK, "a machine opens");
    (void)tn_lua_protect(scripts, NULL, try_text, &(input){bytes, size});
    tn_array_free(&scripts->desc.allocator, &game.repeats);
    tn_map_free(&scripts->desc.allocator, &game.seen);
    tn_scripts_free(scripts);
    return 0;
}
