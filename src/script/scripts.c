// The scripts of a game, from set-up through reloads to the end.
#include "install.h"

#include "knowledge/content_format.h"
#include "script/api/callbacks.h"
#include "script/api/natives.h"
#include "script/persist/linking.h"
#include "script/persist/reloading.h"
#include "script/persist/saving.h"
#include "script/persist/updates.h"
#include "script/sequences/sequences.h"
#include "script/vm/budget.h"
#include "script/vm/errors.h"
#include "script/vm/files.h"
#include "script/vm/handles.h"
#include "script/vm/paths.h"

enum { USUAL_INSTRUCTIONS = 10000000, USUAL_BYTES = 256 * 1024 * 1024, USUAL_SECONDS = 2 };

// The program's word comes first, and then the manifest's.
static void choose_limits(tn_scripts *scripts) {
    const tn_game_record none = {0};
    const tn_game_record *manifest = scripts->game ? &scripts->game->knowledge->catalog.game : &none;
    int64_t instructions = manifest->most_instructions ? manifest->most_instructions : USUAL_INSTRUCTIONS;
    size_t bytes = manifest->most_heap_mib ? (size_t)manifest->most_heap_mib << 20 : USUAL_BYTES;
    scripts->most_seconds = USUAL_SECONDS * (int)((instructions + USUAL_INSTRUCTIONS - 1) / USUAL_INSTRUCTIONS);
    if (scripts->desc.most_instructions > 0) instructions = scripts->desc.most_instructions;
    if (scripts->desc.most_bytes) bytes = scripts->desc.most_bytes;
    scripts->most_instructions = instructions < INT64_MAX / 4 ? instructions : INT64_MAX / 4;
    scripts->most_bytes = bytes > TN_LEAST_HEAP_SIZE ? bytes : TN_LEAST_HEAP_SIZE;
    if (scripts->heap) tn_heap_set_limit(scripts->heap, scripts->most_bytes);
}

tn_scripts *tn_scripts_new(const tn_scripts_desc *desc) {
    tn_scripts_desc chosen = desc ? *desc : (tn_scripts_desc){0};
    tn_scripts *scripts = tn_allocate(&chosen.allocator, sizeof *scripts);
    if (!scripts) return NULL;
    scripts->desc = chosen;
    choose_limits(scripts);
    scripts->install = tn_lua_install;
    scripts->arena.allocator = &scripts->desc.allocator;
    scripts->locale = tn_new_c_locale();
    scripts->heap = tn_heap_new(&scripts->desc.allocator, scripts->most_bytes);
    if (scripts->locale && scripts->heap) return scripts;
    tn_scripts_free(scripts);
    return NULL;
}

// Lua is never closed: all that it holds is in the heap.
void tn_scripts_free(tn_scripts *scripts) {
    if (!scripts) return;
    tn_allocator allocator = scripts->desc.allocator;
    if (scripts->locale) tn_free_c_locale(scripts->locale);
    tn_heap_free(scripts->heap);
    tn_array_free(&allocator, &scripts->undo);
    tn_array_free(&allocator, &scripts->natives);
    tn_array_free(&allocator, &scripts->requests);
    tn_arena_free(&scripts->arena);
    tn_release(&allocator, scripts, sizeof *scripts);
}

// ---- A game's end ----

// A reload ends when one of its two games is released: the old one if it succeeded, and otherwise the new one.
static void release_game(void *user) {
    tn_lua_game *game = user;
    tn_scripts *scripts = game->scripts;
    const tn_allocator *allocator = &scripts->desc.allocator;
    tn_lua_report_repeats(game);
    if (scripts->game == game) {
        scripts->game = scripts->former;
        if (scripts->former) tn_heap_restore(scripts->heap, scripts->undo.items);
        choose_limits(scripts);
    }
    scripts->former = NULL;
    tn_array_free(allocator, &scripts->undo);
    tn_array_free(allocator, &game->callbacks);
    tn_array_free(allocator, &game->repeats);
    tn_map_free(allocator, &game->seen);
    tn_arena_free(&game->arena);
    tn_release(allocator, game, sizeof *game);
}

static void meet_runtime(tn_runtime *runtime, void *user) {
    ((tn_lua_game *)user)->runtime = runtime;
    tn_set_menu_source(runtime, (tn_menu_source){tn_lua_find_menu, user});
}

// ---- Set-up ----

static void make_keys(lua_State *lua, tn_lua_game *game) {
    const tn_catalog *catalog = &game->knowledge->catalog;
    game->keys = tn_lua_game_alloc(lua, (catalog->scripts.count + 1) * sizeof *game->keys);
    lua_newtable(lua);
    for (uint32_t i = 0; i < catalog->scripts.count; i++) {
        const tn_script_record *script = &catalog->scripts.items[i];
        const char *package = tn_catalog_text(catalog, catalog->packages.items[script->package].name);
        const char *path = tn_catalog_text(catalog, script->path);
        // A file given alone has no folder in its path, and two of them may have one name.
        const char *key = strchr(path, '/') ? lua_pushfstring(lua, "%s/%s", package, path) : lua_pushstring(lua, path);
        lua_getfield(lua, -2, key);
        lua_Integer earlier = lua_tointeger(lua, -1);
        lua_pushinteger(lua, earlier + 1);
        lua_setfield(lua, -4, key);
        lua_pushfstring(lua, earlier ? "%s (%I)" : "%s", key, earlier + 1);
        game->keys[i] = tn_lua_pop_game_text(lua);
        lua_pop(lua, 2);
    }
    lua_pop(lua, 1);
}

static int set_up(lua_State *lua) {
    tn_lua_game *game = lua_touserdata(lua, 1);
    make_keys(lua, game);
    tn_lua_rebind_views(lua);
    tn_lua_install_natives(lua);
    if (!tn_lua_run_files(lua)) tn_lua_abort_quietly(lua, TN_SCRIPT_ERROR);
    if (game->scripts->former) tn_lua_link_reloaded(lua);
    tn_lua_give_paths(lua);
    tn_lua_discover_callbacks(lua);
    tn_lua_take_declarations(lua);
    tn_lua_declare_waking(lua);
    tn_lua_declare_updates(lua);
    tn_keep_previous_on_demand(game->setup, &game->scripts->vm->previous);
    lua_newtable(lua);
    lua_rawseti(lua, LUA_REGISTRYINDEX, TN_LUA_SWITCHED_OFF);
    tn_lua_link_callbacks(lua);
    return 0;
}

static tn_status check_scripts(tn_setup *setup, const tn_scripts *scripts) {
    if (!scripts)
        return tn_refuse_setup(setup, TN_OUT_OF_MEMORY, "there are no scripts to add; memory may have run out");
    if (scripts->native_status) return tn_refuse_setup(setup, scripts->native_status, "%s", scripts->native_problem);
    if (scripts->entry || scripts->former || (scripts->game && !scripts->game->runtime))
        return tn_refuse_setup(setup, TN_WRONG_PLACE, "these scripts are running, or belong to another set-up");
    return TN_OK;
}

static bool keep_for_undo(void *user, const void *bytes, size_t size) {
    tn_scripts *scripts = user;
    return tn_array_append(&scripts->desc.allocator, &scripts->undo, bytes, size);
}

tn_status tn_add_scripts(tn_setup *setup, tn_scripts *scripts) {
    tn_status status = setup ? check_scripts(setup, scripts) : TN_BAD_ARGUMENT;
    if (status) return status;
    const tn_allocator *allocator = &scripts->desc.allocator;
    tn_lua_game *game = tn_allocate(allocator, sizeof *game);
    if (!game || (scripts->game && !tn_heap_write(scripts->heap, (tn_output){keep_for_undo, scripts}))) {
        tn_array_free(allocator, &scripts->undo);
        if (game) tn_release(allocator, game, sizeof *game);
        return tn_refuse_setup(setup, TN_OUT_OF_MEMORY, "memory ran out while setting up the scripts");
    }
    const tn_setup_desc *desc = tn_describe_setup(setup);
    *game = (tn_lua_game){.scripts = scripts,
                          .knowledge = desc->knowledge,
                          .log = desc->log,
                          .setup = setup,
                          .defining = TN_LUA_NO_SCRIPT,
                          .arena.allocator = allocator};
    game->has_portable_operators = tn_format_has(game->knowledge->catalog.game.format, TN_PORTABLE_OPERATORS);
    game->has_charges_in_text = tn_format_has(game->knowledge->catalog.game.format, TN_FORMAT_BUDGET_BY_TOKENS);
    scripts->former = scripts->game;
    scripts->game = game;
    choose_limits(scripts);
    status = scripts->former ? TN_OK : tn_lua_open(scripts);
    if (!status) status = tn_lua_protect(scripts, NULL, set_up, game);
    game->setup = NULL;
    if (status) {
        release_game(game);
        tn_fail_setup(setup, status);
        return status;
    }
    tn_lua_declare_state(setup, scripts);
    return tn_add_extension(
        setup, &(tn_extension){.name = "lua", .user = game, .built = meet_runtime, .release = release_game});
}
