// Manifests: what a package says about itself, and what the game's says about the game.
#include "manifest.h"

#include "bake/common/names.h"
#include "bake/values/pending.h"
#include "base/file.h"
#include "stages.h"

#include <tenet/input.h>

#include <string.h>

enum { MOST_TICK_RATE = 10000, MOST_SCREEN_SIDE = 16384 };

// ---- The package itself ----

static void read_name(tn_baking *bake, tn_package *package) {
    const tn_node *node = tn_node_find(package->manifest, "name");
    if (!node) {
        tn_refuse(bake, package->manifest, TN_MISSING_KEY, "a manifest needs a name, as in `name: my_game`");
        return;
    }
    const tn_spelling *name =
        tn_expect_scalar(bake, node, "name") ? tn_new_name(bake, node, TN_PROPER_NAME, "a package") : NULL;
    if (name && strpbrk(name->text, "<>=/\\")) {
        tn_refuse(bake, node, TN_BAD_NAME, "%s cannot be the name of a package: it may not hold < > = / or \\",
                  tn_node_phrase(node).text);
    } else if (name) {
        package->name = name->text;
    }
}

static void read_format(tn_baking *bake, tn_package *package) {
    const tn_node *node = tn_node_find(package->manifest, "format");
    if (!node || !tn_read_count(bake, node, "format", INT32_MAX, &package->format)) return;
    if (!tn_is_later_format(package->format)) return;
    tn_refuse(bake, node, TN_LATER_FORMAT, "this package is in format %u, and this Tenet reads up to format %d",
              package->format, TN_NEWEST_FORMAT);
    bake->halted = true;
}

void tn_read_manifest(tn_baking *bake, tn_package *package) {
    static const tn_keyword keys[] = {"name",      "version",   "format",     "requires", "after",   "infer",
                                      "conflicts", "tick_rate", "scene",      "worlds",   "input",   "axes",
                                      "screen",    "limits",    "was",        "$was",     "scripts", "$schema",
                                      "title",     "icon",      "fullscreen", "players"};
    static const tn_keyword policies[] = {"warn", "error"};
    const tn_node *manifest = package->manifest;
    read_format(bake, package);
    for (uint32_t i = 0; i < tn_node_count(manifest); i++)
        tn_match_key(bake, tn_node_key(manifest, i), keys, "in a manifest");
    read_name(bake, package);
    package->infers = tn_read_flag(bake, tn_node_find(manifest, "infer"), "infer");
    const tn_node *conflicts = tn_node_find(manifest, "conflicts");
    package->refuses_conflicts = conflicts && tn_match_key(bake, conflicts, policies, "as `conflicts`") == 1;
    const tn_node *version = tn_node_find(manifest, "version");
    if (version && !tn_is_digit(tn_node_text(version)[0])) {
        tn_refuse(bake, version, TN_WRONG_TYPE, "version takes numbers with dots between them, as in 1.2.0, not %s",
                  tn_node_phrase(version).text);
    } else if (version) {
        package->version = tn_node_text(version);
    }
}

tn_dependency tn_read_dependency(tn_baking *bake, const tn_node *item) {
    const char *bounds = item->spelling->text + strcspn(item->spelling->text, "<>=");
    tn_piece name = tn_trim((tn_piece){item->spelling->text, bounds});
    return (tn_dependency){tn_scalar_like(bake, item, name.start, tn_piece_length(name)), bounds};
}

static uint64_t next_part(const char **version) {
    uint64_t part = 0;
    for (; tn_is_digit(**version); ++*version)
        part = part > UINT32_MAX ? part : part * 10 + (uint64_t)(**version - '0');
    if (**version == '.') ++*version;
    return part;
}

// A missing part is 0, and 1.2-beta comes before 1.2.
static int compare_versions(const char *one, const char *other) {
    while (tn_is_digit(*one) || tn_is_digit(*other)) {
        uint64_t first = next_part(&one);
        uint64_t second = next_part(&other);
        if (first != second) return first < second ? -1 : 1;
    }
    return (*other == '-') - (*one == '-');
}

void tn_check_version(tn_baking *bake, tn_dependency dependency, const tn_package *found) {
    for (const char *at = dependency.bounds; *at; at += strspn(at, " ,")) {
        const char *sign = at;
        size_t sign_length = strspn(sign, "<>=");
        const char *version = sign + sign_length + strspn(sign + sign_length, " ");
        if (sign_length == 0 || sign_length > 2 || (sign_length == 2 && sign[1] != '=') || !tn_is_digit(*version)) {
            tn_refuse(bake, dependency.name, TN_SYNTAX, "'%s' is no bound on a version; write one as `%s >= 1.2`",
                      dependency.bounds, tn_node_text(dependency.name));
            return;
        }
        int order = compare_versions(found->version, version);
        if (!*found->version || !memchr(sign, "<=>"[order + 1], sign_length)) {
            tn_refuse(bake, dependency.name, TN_PACKAGE_VERSION, "this needs package '%s' %s, but its version is %s",
                      found->name, dependency.bounds, *found->version ? found->version : "not given");
            return;
        }
        at = version + strcspn(version, " ,<>=");
    }
}

// ---- Worlds and settings ----

static tn_world_record read_world(tn_baking *bake, const tn_node *node) {
    static const tn_keyword keys[] = {"group", "presentation", "storage"};
    static const tn_keyword groups[] = {"PreFrame", "FixedUpdate", "Gameplay", "PostFrame"};
    static const tn_keyword layouts[] = {"dense", "sparse"};
    bool is_long = node->kind == TN_NODE_MAP;
    for (uint32_t i = 0; is_long && i < tn_node_count(node); i++)
        tn_match_key(bake, tn_node_key(node, i), keys, "in a world");
    const tn_node *group = is_long ? tn_node_find(node, "group") : node;
    const tn_node *storage = tn_node_find(node, "storage");
    return (tn_world_record){
        .group = group ? (uint32_t)tn_match_key(bake, group, groups, "as a world's group") : 1,
        .presentation = tn_read_flag(bake, tn_node_find(node, "presentation"), "presentation"),
        .sparse = storage && tn_match_key(bake, storage, layouts, "as a world's storage") == 1,
    };
}

static void read_worlds(tn_baking *bake, const tn_node *worlds, bool counts) {
    if (!worlds || !tn_expect_map(bake, worlds, "worlds")) return;
    if (tn_node_count(worlds) > TN_MOST_WORLDS) {
        tn_refuse(bake, worlds, TN_PAST_LIMIT, "there are more worlds than the limit of %d", TN_MOST_WORLDS);
        return;
    }
    uint32_t space = tn_new_space(bake);
    for (uint32_t i = 0; i < tn_node_count(worlds); i++) {
        const tn_node *key = tn_node_key(worlds, i);
        const tn_spelling *name = tn_new_name(bake, key, TN_PROPER_NAME, "a world");
        tn_world_record world = read_world(bake, tn_node_value(worlds, i));
        if (!name) continue;
        uint32_t twin = tn_look_up(bake, space, name);
        if (twin) tn_refuse_duplicate(bake, key, tn_node_key(worlds, twin - 1), "");
        if (i == 0 && world.presentation) {
            tn_refuse(bake, key, TN_WRONG_KIND,
                      "the first world is the main one, so it cannot be a presentation world");
        }
        if (!tn_add_name(bake, space, name, i + 1) || !counts) continue;
        world.name = tn_publish_text(bake, name->text);
        (void)tn_keep(bake, &bake->catalog.worlds, world);
    }
}

static void read_limits(tn_baking *bake, const tn_package *package, tn_game_record *game) {
    static const tn_keyword keys[] = {"instructions", "heap_mib"};
    const tn_node *limits = tn_node_find(package->manifest, "limits");
    if (!limits || !tn_expect_map(bake, limits, "limits")) return;
    if (!tn_format_has(package->format, TN_SCRIPT_LIMITS)) {
        tn_refuse(bake, limits, TN_UNKNOWN_KEY, "a manifest takes `limits` only with `format: 2`");
        return;
    }
    for (uint32_t i = 0; i < tn_node_count(limits); i++) {
        const tn_node *value = tn_node_value(limits, i);
        int key = tn_match_key(bake, tn_node_key(limits, i), keys, "in `limits`");
        if (key == 0) tn_read_count(bake, value, keys[key], TN_MOST_INSTRUCTIONS, &game->most_instructions);
        if (key == 1) tn_read_count(bake, value, keys[key], TN_MOST_HEAP_MIB, &game->most_heap_mib);
    }
}

static void read_players(tn_baking *bake, const tn_package *package, tn_game_record *game) {
    const tn_node *players = tn_node_find(package->manifest, "players");
    if (players && !tn_format_has(package->format, TN_FORMAT_PLAYERS)) {
        tn_refuse(bake, players, TN_UNKNOWN_KEY, "a manifest takes `players` only with `format: 2`");
    } else if (players) {
        tn_read_count(bake, players, "players", TN_MOST_PLAYERS, &game->players);
    }
}

// It lies under assets/ as any picture does, or else is named from the manifest's own folder, as people also expect.
static tn_asset use_icon(tn_baking *bake, const tn_node *icon, uint32_t package) {
    const tn_file_system *fs = bake->document.file_system;
    const char *folder = bake->packages.items[package].folder;
    const char *name = tn_node_as_written(icon);
    const char *usual = tn_scratch_text(bake, "%s/assets/%s", folder, name);
    const char *beside = tn_scratch_text(bake, "%s/%s", folder, name);
    bool is_beside = usual && beside && *name != '.' && !strstr(name, "..") && !strpbrk(name, "\\:") &&
                     tn_fs_kind(fs, usual) != TN_PATH_FILE && tn_fs_kind(fs, beside) == TN_PATH_FILE;
    return tn_use_asset(bake, icon, package, is_beside ? beside : NULL);
}

static void read_presentation(tn_baking *bake, uint32_t package, tn_game_record *game) {
    const tn_node *manifest = bake->packages.items[package].manifest;
    const tn_node *title = tn_node_find(manifest, "title");
    if (title && tn_expect_scalar(bake, title, "title")) game->title = tn_publish_text(bake, tn_node_text(title));
    const tn_node *icon = tn_node_find(manifest, "icon");
    if (icon && !tn_is_none(icon) && tn_expect_scalar(bake, icon, "icon")) game->icon = use_icon(bake, icon, package);
    game->fullscreen = tn_read_flag(bake, tn_node_find(manifest, "fullscreen"), "fullscreen");
}

// A package that is not the game may be one another day, so its settings are checked, and then dropped.
static void read_settings(tn_baking *bake, uint32_t package) {
    const tn_node *manifest = bake->packages.items[package].manifest;
    tn_game_record unused = {0};
    tn_game_record *game = package == bake->game ? &bake->catalog.game : &unused;
    read_worlds(bake, tn_node_find(manifest, "worlds"), package == bake->game);
    read_limits(bake, &bake->packages.items[package], game);
    read_players(bake, &bake->packages.items[package], game);
    read_presentation(bake, package, game);

    const tn_node *tick_rate = tn_node_find(manifest, "tick_rate");
    if (tick_rate) tn_read_count(bake, tick_rate, "tick_rate", MOST_TICK_RATE, &game->tick_rate);

    const tn_node *screen = tn_node_find(manifest, "screen");
    if (screen && (screen->kind != TN_NODE_LIST || tn_node_count(screen) != 2)) {
        tn_refuse(bake, screen, TN_WRONG_TYPE, "screen takes a width and a height, as in [640, 360]");
    } else if (screen) {
        tn_read_count(bake, tn_node_item(screen, 0), "the screen's width", MOST_SCREEN_SIDE, &game->screen_width);
        tn_read_count(bake, tn_node_item(screen, 1), "the screen's height", MOST_SCREEN_SIDE, &game->screen_height);
    }

    const tn_node *scene = tn_node_find(manifest, "scene");
    if (scene && !tn_is_none(scene) && tn_expect_scalar(bake, scene, "scene")) {
        const tn_definition *found = tn_use_scene(bake, scene, package);
        if (found) game->first_scene.id = found->id;
    }
}

// The game's only scene. A game that has none takes the only one that there is, such as a map given beside it.
static tn_scene only_scene(const tn_baking *bake) {
    uint32_t own = 0;
    tn_scene found = {bake->scenes.count == 1};
    for (uint32_t i = 0; i < bake->scenes.count; i++) {
        if (bake->scenes.items[i].home != bake->game) continue;
        own++;
        found.id = bake->scenes.items[i].id;
    }
    return own > 1 ? (tn_scene){0} : found;
}

// ---- Input ----

static void bind(tn_baking *bake, tn_binding_record binding, const tn_node *source) {
    if (!tn_expect_scalar(bake, source, "a binding")) return;
    binding.source = tn_publish_text(bake, source->spelling->text);
    if (tn_keep(bake, &bake->catalog.bindings, binding)) (void)tn_keep(bake, &bake->binding_places, source->place);
}

static void read_bindings(tn_baking *bake, tn_binding_record binding, const tn_node *sources) {
    if (sources->kind != TN_NODE_LIST) {
        if (!tn_is_nothing(sources)) bind(bake, binding, sources);
        return;
    }
    for (uint32_t i = 0; i < tn_node_count(sources); i++) {
        const tn_node *source = tn_node_item(sources, i);
        if (!binding.is_axis || source->kind != TN_NODE_LIST) {
            bind(bake, binding, source);
        } else if (tn_node_count(source) == 2) {
            bind(bake, (tn_binding_record){.is_axis = 1, .index = binding.index, .scale = -1}, tn_node_item(source, 0));
            bind(bake, binding, tn_node_item(source, 1));
        } else {
            tn_refuse(bake, source, TN_WRONG_TYPE, "a pair on an axis takes two keys, for -1 and for 1, as in [A, D]");
        }
    }
}

typedef struct control {
    const tn_spelling *name;
    const tn_node *sources;
} control;

typedef TN_ARRAY(control) controls;

static void gather_controls(tn_baking *bake, const tn_node *map, uint32_t space, controls *all) {
    for (uint32_t i = 0; i < tn_node_count(map); i++) {
        const tn_spelling *name = tn_new_name(bake, tn_node_key(map, i), TN_PROPER_NAME, "an action or an axis");
        if (!name) continue;
        uint32_t known = tn_look_up(bake, space, name);
        if (known && known <= all->count) {
            tn_check_spelling(bake, tn_node_key(map, i), all->items[known - 1].name->text);
            all->items[known - 1].sources = tn_node_value(map, i);
        } else if (tn_keep(bake, all, (control){name, tn_node_value(map, i)})) {
            tn_add_name(bake, space, name, all->count);
        }
    }
}

static void read_controls(tn_baking *bake, bool axes) {
    const char *key = axes ? "axes" : "input";
    uint32_t space = tn_new_space(bake);
    controls all = {0};
    for (uint32_t i = 0; i < bake->packages.count; i++) {
        const tn_node *map = tn_node_find(bake->packages.items[i].manifest, key);
        if (map && tn_expect_map(bake, map, key)) gather_controls(bake, map, space, &all);
    }
    for (uint32_t i = 0; i < all.count; i++) {
        tn_text name = tn_publish_text(bake, all.items[i].name->text);
        (void)(axes ? tn_keep(bake, &bake->catalog.axes, name) : tn_keep(bake, &bake->catalog.actions, name));
        read_bindings(bake, (tn_binding_record){.is_axis = axes, .index = i, .scale = 1}, all.items[i].sources);
    }
    tn_array_free(bake->allocator, &all);
}

// ---- The catalog's records ----

static void publish_package(tn_baking *bake, uint32_t index) {
    const tn_package *package = &bake->packages.items[index];
    tn_package_record record = {.reaches.first = bake->catalog.indexes.count,
                                .builtin = package->kind == TN_BUILTIN_PACKAGE,
                                .format = package->format};
    record.name = tn_publish_text(bake, package->name);
    record.version = tn_publish_text(bake, package->version);
    for (uint32_t other = 0; other < index; other++) {
        if (tn_reaches(bake, index, other)) record.reaches.count += tn_keep(bake, &bake->catalog.indexes, other);
    }
    record.was = tn_read_renames(bake, index);
    (void)tn_keep(bake, &bake->catalog.packages, record);
}

void tn_apply_manifests(tn_baking *bake) {
    const tn_package *game = &bake->packages.items[bake->game];
    bool is_loose = game->kind == TN_LOOSE_PACKAGE && game->files.count;
    bake->catalog.game.name = tn_publish_text(bake, is_loose ? bake->files.items[game->files.first].inner : game->name);
    if (!tn_node_find(game->manifest, "scene")) bake->catalog.game.first_scene = only_scene(bake);
    for (uint32_t i = 0; bake->packages.items[i].kind != TN_SET_PACKAGE; i++) {
        read_settings(bake, i);
        publish_package(bake, i);
    }
    read_controls(bake, false);
    read_controls(bake, true);
}
