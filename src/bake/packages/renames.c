// The earlier names that a manifest gives to its package and to its scripts.
#include "manifest.h"

#include "bake/common/names.h"
#include "knowledge/earlier_names.h"

#include <string.h>

// Beings say `$was` and fields say `was`, and here either will do.
static const tn_node *find_was(tn_baking *bake, const tn_node *map) {
    const tn_node *plain = tn_node_find(map, "was");
    const tn_node *marked = tn_node_find(map, "$was");
    if (plain && marked) tn_refuse(bake, marked, TN_DUPLICATE_NAME, "`was` and `$was` are one key; keep one list");
    return plain ? plain : marked;
}

static const tn_keyword folders[] = {[TN_PLAIN_SCRIPT] = "scripts/",
                                     [TN_BEHAVIOUR_SCRIPT] = "behaviours/",
                                     [TN_CONTENT_SCRIPT] = "content/",
                                     [TN_TEST_SCRIPT] = "tests/"};

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

// "quest" stands for scripts/quest.lua, as it does for `require`. NULL when memory runs out.
static const char *whole_path(tn_baking *bake, const tn_node *name, const char *folder) {
    const char *text = tn_node_text(name);
    const char *ending = strrchr(text, '.');
    bool has_folder =
        starts_with(text, "scripts/") || starts_with(text, "behaviours/") || starts_with(text, "content/");
    bool has_ending = ending && tn_same_but_case(ending, strlen(ending), ".lua");
    return tn_scratch_text(bake, "%s%s%s", has_folder ? "" : folder, text, has_ending ? "" : ".lua");
}

static tn_script_record *find_script(tn_baking *bake, uint32_t package, const tn_node *key) {
    const char *path = whole_path(bake, key, "scripts/");
    if (!path) return NULL;
    tn_suggestion suggestion = {.typed = path};
    for (uint32_t i = 0; i < bake->catalog.scripts.count; i++) {
        tn_script_record *script = &bake->catalog.scripts.items[i];
        const char *known = tn_catalog_text(&bake->catalog, script->path);
        if (script->package != package) continue;
        if (tn_same_normal_form(&bake->document, tn_piece_of(known), tn_piece_of(path))) return script;
        tn_consider(&suggestion, known);
    }
    tn_refuse(bake, key, TN_UNKNOWN_KEY, "this package has no script %s; the key is its present name%s", path,
              tn_suggestion_text(&suggestion));
    return NULL;
}

// A behaviour's file is also a being, which entities name in their Script.
static void rename_behaviour(tn_baking *bake, const tn_script_record *script) {
    tn_catalog *catalog = &bake->catalog;
    const char *folder = folders[TN_BEHAVIOUR_SCRIPT];
    tn_range own = catalog->beings.items[script->behaviour.id].was;
    tn_range all = {catalog->indexes.count, 0};
    for (uint32_t i = 0; i < own.count; i++) {
        uint32_t text = catalog->indexes.items[own.first + i];
        all.count += tn_keep(bake, &catalog->indexes, text);
    }
    for (uint32_t i = 0; i < script->was.count; i++) {
        const char *path = tn_earlier_name(catalog, script->was, i);
        // Publishing may move the texts, so it is given a copy.
        const char *name = starts_with(path, folder) ? tn_scratch_text(bake, "%s", path + strlen(folder)) : NULL;
        if (name) all.count += tn_keep(bake, &catalog->indexes, tn_publish_text(bake, name).id);
    }
    if (all.count) catalog->beings.items[script->behaviour.id].was = all;
}

static void read_script(tn_baking *bake, tn_script_record *script, const tn_node *body, uint32_t space) {
    static const tn_keyword keys[] = {"was", "$was"};
    if (!tn_expect_map(bake, body, "a script, as in {was: old_name},")) return;
    for (uint32_t i = 0; i < tn_node_count(body); i++) tn_match_key(bake, tn_node_key(body, i), keys, "on a script");
    tn_nodes names = tn_read_scalars(bake, find_was(bake, body), "an earlier name");
    script->was.first = names.count ? bake->catalog.indexes.count : 0;
    for (uint32_t i = 0; i < names.count; i++) {
        const char *path = whole_path(bake, &names.items[i], folders[script->kind]);
        const tn_node *name = path ? tn_scalar_like(bake, &names.items[i], path, strlen(path)) : NULL;
        if (name) script->was.count += tn_publish_earlier_names(bake, name, space).count;
    }
    if (script->behaviour.id) rename_behaviour(bake, script);
}

tn_range tn_read_renames(tn_baking *bake, uint32_t package) {
    const tn_node *manifest = bake->packages.items[package].manifest;
    const tn_node *scripts = tn_node_find(manifest, "scripts");
    if (scripts && tn_expect_map(bake, scripts, "scripts")) {
        uint32_t space = tn_new_space(bake);
        for (uint32_t i = 0; i < tn_node_count(scripts); i++) {
            const tn_node *key = tn_node_key(scripts, i);
            tn_script_record *script = find_script(bake, package, key);
            if (script && script->was.count) {
                tn_refuse(bake, key, TN_DUPLICATE_NAME, "this script is listed twice; keep one list of its names");
            } else if (script) {
                read_script(bake, script, tn_node_value(scripts, i), space);
            }
        }
    }
    return tn_publish_earlier_names(bake, find_was(bake, manifest), TN_PACKAGE_SPACE);
}
