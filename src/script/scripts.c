// The scripts of a game, from set-up through reloads to the end.
#include "callbacks.h"
#include "files.h"
#include "saving.h"
#include "values.h"

enum { USUAL_INSTRUCTIONS = 10000000, USUAL_BYTES = 256 * 1024 * 1024 };

tn_scripts *tn_scripts_new(const tn_scripts_desc *desc) {
    tn_scripts_desc chosen = desc ? *desc : (tn_scripts_desc){0};
    if (chosen.most_instructions <= 0) chosen.most_instructions = USUAL_INSTRUCTIONS;
    if (chosen.most_instructions > INT64_MAX / 4) chosen.most_instructions = INT64_MAX / 4;
    if (!chosen.most_bytes) chosen.most_bytes = USUAL_BYTES;
    if (chosen.most_bytes < TN_LEAST_HEAP_SIZE) chosen.most_bytes = TN_LEAST_HEAP_SIZE;
    tn_scripts *scripts = tn_allocate(&chosen.allocator, sizeof *scripts);
    if (!scripts) return NULL;
    scripts->desc = chosen;
    scripts->arena.allocator = &scripts->desc.allocator;
    scripts->locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    scripts->heap = tn_reallocate(&chosen.allocator, NULL, 0, chosen.most_bytes);
    if (scripts->locale && scripts->heap) return scripts;
    tn_scripts_free(scripts);
    return NULL;
}

// Lua is never closed: all that it holds is in the heap.
void tn_scripts_free(tn_scripts *scripts) {
    if (!scripts) return;
    tn_allocator allocator = scripts->desc.allocator;
    if (scripts->locale) freelocale(scripts->locale);
    if (scripts->heap) tn_release(&allocator, scripts->heap, scripts->desc.most_bytes);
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
        if (scripts->former) memcpy(scripts->heap, scripts->undo.items, scripts->undo.count);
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
}

// ---- Set-up ----

static void make_keys(lua_State *lua, tn_lua_game *game) {
    const tn_catalog *catalog = &game->knowledge->catalog;
    game->keys = tn_lua_lasting(lua, (catalog->scripts.count + 1) * sizeof *game->keys);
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
        game->keys[i] = tn_lua_pop_lasting(lua);
        lua_pop(lua, 2);
    }
    lua_pop(lua, 1);
}

// A copy of every component in each step would cost too much, so only those that the scripts name are kept.
static void keep_previous_values(const tn_lua_game *game) {
    const tn_knowledge *knowledge = game->knowledge;
    const tn_catalog *catalog = &knowledge->catalog;
    bool is_wanted = false;
    for (uint32_t i = 0; i < catalog->scripts.count; i++)
        is_wanted |= strstr(tn_lua_source_of(catalog, i), ":previous") != NULL;
    for (tn_shape shape = {1}; is_wanted && shape.id < catalog->shapes.count; shape.id++) {
        if (tn_shape_record_of(knowledge, shape)->kind <= TN_COMPONENT &&
            tn_lua_mentions(catalog, TN_LUA_NO_SCRIPT, tn_shape_name(knowledge, shape)))
            tn_keep_previous(game->setup, NULL, shape);
    }
}

static int set_up(lua_State *lua) {
    tn_lua_game *game = lua_touserdata(lua, 1);
    make_keys(lua, game);
    tn_lua_rebind_views(lua);
    tn_lua_install_natives(lua);
    if (!tn_lua_run_files(lua)) tn_lua_doom_quietly(lua, TN_SCRIPT_ERROR);
    tn_lua_discover_callbacks(lua);
    tn_lua_take_declarations(lua);
    tn_lua_declare_waking(lua);
    keep_previous_values(game);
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

tn_status tn_add_scripts(tn_setup *setup, tn_scripts *scripts) {
    tn_status status = setup ? check_scripts(setup, scripts) : TN_BAD_ARGUMENT;
    if (status) return status;
    const tn_allocator *allocator = &scripts->desc.allocator;
    tn_lua_game *game = tn_allocate(allocator, sizeof *game);
    if (!game ||
        (scripts->game && !tn_array_append(allocator, &scripts->undo, scripts->heap, tn_heap_extent(scripts->heap)))) {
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
    scripts->former = scripts->game;
    scripts->game = game;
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
