// The audit as a whole, and of the tables that hold no values: texts, manifests, assets and scripts.
#include "audit.h"

#include <math.h>
#include <tenet/input.h>

#include <string.h>

enum { FREE_STEPS = 1 << 22, STEPS_PER_BYTE = 256, GROUP_COUNT = 4 };

bool tn_is_blank(const void *record, size_t size) {
    const unsigned char *bytes = record;
    for (size_t i = 0; i < size; i++) {
        if (bytes[i]) return false;
    }
    return true;
}

bool tn_are_texts(tn_audit *audit, tn_range range) {
    if (!tn_within(range, audit->catalog->indexes.count) || !tn_spend(audit, range.count)) return false;
    for (uint32_t i = 0; i < range.count; i++) {
        if (!tn_is_text(audit, (tn_text){audit->catalog->indexes.items[range.first + i]})) return false;
    }
    return true;
}

bool tn_are_rising_ids(tn_audit *audit, tn_range range, uint32_t lowest, uint32_t limit) {
    if (!tn_within(range, audit->catalog->indexes.count) || !tn_spend(audit, range.count)) return false;
    for (uint32_t i = 0; i < range.count; i++) {
        uint32_t id = audit->catalog->indexes.items[range.first + i];
        if (id < lowest || id >= limit) return false;
        lowest = id + 1;
    }
    return true;
}

bool tn_name_follows(const tn_audit *audit, tn_text previous, tn_text name) {
    const tn_catalog *catalog = audit->catalog;
    return tn_is_text(audit, name) && strcmp(tn_catalog_text(catalog, previous), tn_catalog_text(catalog, name)) < 0;
}

// Neither loop can end early, so that the first becomes vector code and the second has one branch.
static bool audit_texts(tn_audit *audit) {
    const tn_interner *texts = &audit->catalog->texts;
    const uint32_t *ends = texts->ends.items;
    size_t count = texts->ends.count;
    uint32_t last_end = count ? ends[count - 1] : 0;
    if (!tn_require(audit, last_end == texts->characters.count, "the last text does not end the characters")) {
        return false;
    }
    // Each has at least one character and its terminator.
    int disorder = count && ends[0] < 2;
    for (size_t i = 1; i < count; i++) disorder |= (ends[i] <= ends[i - 1]) | (ends[i] == ends[i - 1] + 1);
    if (!tn_require(audit, !disorder, "the texts are out of order")) return false;
    int terminators = 0;
    for (size_t i = 0; i < count; i++) terminators |= (uint8_t)texts->characters.items[(size_t)ends[i] - 1];
    return tn_require(audit, terminators == 0, "a text has no terminator");
}

// What the slots hold is checked as each is used.
static bool is_id_table(const tn_id_table *table) {
    return (table->count & (table->count - 1)) == 0;
}

#define STARTS_BLANK(table) ((table).count > 0 && tn_is_blank((table).items, sizeof *(table).items))

static bool audit_counts(tn_audit *audit) {
    const tn_catalog *catalog = audit->catalog;
    bool has_blanks = STARTS_BLANK(catalog->shapes) && STARTS_BLANK(catalog->concepts) &&
                      STARTS_BLANK(catalog->beings) && STARTS_BLANK(catalog->scenes) && STARTS_BLANK(catalog->slices) &&
                      STARTS_BLANK(catalog->assets) && catalog->layouts.count > 0;
    bool within_limits = catalog->shapes.count - 1 <= TN_MOST_SHAPES && catalog->beings.count - 1 <= TN_MOST_BEINGS &&
                         catalog->worlds.count <= TN_MOST_WORLDS;
    bool can_search = is_id_table(&catalog->texts.by_hash) && is_id_table(&catalog->beings_by_name);
    return tn_require(audit, has_blanks, "a table lacks its blank record") &&
           tn_require(audit, can_search, "an index is of the wrong size") &&
           tn_require(audit, within_limits, "it has more shapes, beings or worlds than a game may");
}

static bool is_positive_int(uint32_t number) {
    return number > 0 && number <= INT32_MAX;
}

static bool audit_settings(tn_audit *audit) {
    const tn_catalog *catalog = audit->catalog;
    const tn_game_record *game = &catalog->game;
    bool sound =
        tn_is_text(audit, game->name) && is_positive_int(game->tick_rate) && is_positive_int(game->screen_width) &&
        is_positive_int(game->screen_height) && game->first_scene.id < catalog->scenes.count && game->format != 0 &&
        game->most_instructions <= TN_MOST_INSTRUCTIONS && game->most_heap_mib <= TN_MOST_HEAP_MIB &&
        tn_is_text(audit, game->title) && game->icon.id < catalog->assets.count && game->fullscreen <= 1 &&
        game->players <= TN_MOST_PLAYERS && tn_are_rising_ids(audit, game->changed_builtins, 1, catalog->beings.count);
    for (uint32_t i = 0; sound && i < catalog->packages.count; i++) {
        const tn_package_record *package = &catalog->packages.items[i];
        sound = tn_is_text(audit, package->name) && tn_is_text(audit, package->version) && package->builtin <= 1 &&
                package->format != 0 && tn_are_texts(audit, package->was) &&
                tn_are_rising_ids(audit, package->reaches, 0, catalog->packages.count);
    }
    for (uint32_t i = 0; sound && i < catalog->worlds.count; i++) {
        const tn_world_record *world = &catalog->worlds.items[i];
        sound = tn_is_text(audit, world->name) && world->group < GROUP_COUNT && world->presentation <= 1 &&
                world->sparse <= 1;
    }
    return tn_require(audit, sound, "the game's settings are unsound");
}

static bool audit_input(tn_audit *audit) {
    const tn_catalog *catalog = audit->catalog;
    bool sound = true;
    for (uint32_t i = 0; sound && i < catalog->actions.count; i++) sound = tn_is_text(audit, catalog->actions.items[i]);
    for (uint32_t i = 0; sound && i < catalog->axes.count; i++) sound = tn_is_text(audit, catalog->axes.items[i]);
    for (uint32_t i = 0; sound && i < catalog->bindings.count; i++) {
        const tn_binding_record *binding = &catalog->bindings.items[i];
        sound = binding->is_axis <= 1 && tn_is_text(audit, binding->source) && isfinite(binding->scale) &&
                binding->index < (binding->is_axis ? catalog->axes.count : catalog->actions.count);
    }
    return tn_require(audit, sound, "an action, an axis or a binding is unsound");
}

static bool audit_assets(tn_audit *audit) {
    const tn_catalog *catalog = audit->catalog;
    bool sound = true;
    for (uint32_t id = 1; sound && id < catalog->assets.count; id++) {
        const tn_asset_record *asset = &catalog->assets.items[id];
        sound = tn_is_text(audit, asset->path) && tn_is_package(audit, asset->package) &&
                tn_within(asset->embedded, catalog->data.count) &&
                tn_spend(audit, tn_interned_length(&catalog->texts, asset->path.id) * 16);
    }
    return tn_require(audit, sound, "an asset is unsound");
}

static bool is_sound_script(tn_audit *audit, const tn_script_record *script) {
    const tn_catalog *catalog = audit->catalog;
    uint64_t terminator = (uint64_t)script->source.first + script->source.count;
    return script->package < catalog->packages.count && script->kind <= TN_TEST_SCRIPT &&
           tn_is_text(audit, script->name) && tn_is_text(audit, script->path) && tn_are_texts(audit, script->was) &&
           terminator < catalog->data.count && catalog->data.items[terminator] == 0 &&
           script->behaviour.id < catalog->beings.count &&
           (script->behaviour.id != 0) == (script->kind == TN_BEHAVIOUR_SCRIPT);
}

static bool audit_scripts(tn_audit *audit) {
    const tn_catalog *catalog = audit->catalog;
    bool sound = true;
    for (uint32_t i = 0; sound && i < catalog->scripts.count; i++) {
        const tn_script_record *script = &catalog->scripts.items[i];
        sound = is_sound_script(audit, script) && (i == 0 || script[-1].package <= script->package);
    }
    uint32_t lowest = 1;
    for (uint32_t i = 0; sound && i < catalog->callbacks.count; i++) {
        const tn_callback_record *callback = &catalog->callbacks.items[i];
        sound = callback->behaviour.id >= lowest && callback->behaviour.id < catalog->beings.count &&
                tn_is_text(audit, callback->name) && tn_is_text(audit, callback->holder) &&
                callback->script < catalog->scripts.count &&
                catalog->scripts.items[callback->script].kind == TN_CONTENT_SCRIPT;
        lowest = callback->behaviour.id;
    }
    return tn_require(audit, sound, "a script or a callback is unsound");
}

tn_status tn_audit_catalog(const tn_catalog *catalog, size_t pack_size, const char **fault) {
    tn_audit audit = {
        .catalog = catalog,
        .steps_left = FREE_STEPS + (uint64_t)pack_size * STEPS_PER_BYTE,
        .arena.allocator = &catalog->allocator,
    };
    bool sound = audit_counts(&audit) && audit_texts(&audit) && audit_settings(&audit) && audit_input(&audit) &&
                 audit_assets(&audit) && tn_audit_sprite_sheets(&audit) && audit_scripts(&audit) &&
                 tn_audit_shapes(&audit) && tn_audit_beings(&audit) && tn_audit_maps(&audit) && tn_audit_states(&audit);
    tn_arena_free(&audit.arena);
    tn_map_free(&catalog->allocator, &audit.sound_slices);
    tn_map_free(&catalog->allocator, &audit.sound_claims);
    *fault = audit.fault;
    if (sound) return TN_OK;
    return audit.fault ? TN_DAMAGED_FILE : TN_OUT_OF_MEMORY;
}
