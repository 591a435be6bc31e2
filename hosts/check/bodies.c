// The platformer's law: aspects that work against each other, and tiles whose class just misses a being.
#include "checking.h"

#include "base/hash.h"
#include "base/suggest.h"
#include "terms.h"

#include <string.h>

static void refuse_beside_body(tn_checker *checker, const tn_subject *subject, const char *aspect, const char *remedy) {
    if (!tn_part_in(checker, subject->row, tn_find_shape(checker->knowledge, aspect))) return;
    tn_report_mistake(checker, tn_blame_for(checker, subject, aspect, NULL), TN_WRONG_ROLE,
                      "%s is a Body, so it cannot also be moved by %s; %s", subject->name, aspect, remedy);
}

static void check_body(tn_checker *checker, const tn_subject *subject, const Collider *collider) {
    refuse_beside_body(checker, subject, "Shuttle", "claim MovingPlatform in place of Body");
    if (tn_has_package(checker->knowledge, "kit"))
        refuse_beside_body(checker, subject, "Velocity", "leave out Mobile and Velocity, and write Motion");
    const Gravity *gravity = TN_PART(checker, subject->row, Gravity);
    bool walks = TN_PART(checker, subject->row, PlayerInput) || TN_PART(checker, subject->row, Patrol) ||
                 TN_PART(checker, subject->row, Walk) || TN_PART(checker, subject->row, Hop);
    if (collider->solid || !walks || !gravity || gravity->acceleration == 0 || tn_scripts_mention(checker, "solid"))
        return;
    tn_report_mistake(checker, tn_blame_for(checker, subject, "Collider", "solid"), TN_MISSING_FIELD,
                      "%s would fall through the ground, since its Collider is not solid; a solid Body stops no other",
                      subject->name);
}

static void check_shuttle(tn_checker *checker, const tn_subject *subject, const Collider *collider) {
    bool is_ground =
        collider->solid && !TN_PART(checker, subject->row, Hazard) && !TN_PART(checker, subject->row, Ladder);
    if (!is_ground || TN_PART(checker, subject->row, Platform)) return;
    tn_report_mistake(checker, tn_blame_for(checker, subject, "Shuttle", NULL), TN_MISSING_FIELD,
                      "%s is solid and moves, but carries and pushes nothing without Platform; claim MovingPlatform in "
                      "its $concepts",
                      subject->name);
}

void tn_check_body_values(tn_checker *checker, const tn_subject *subject) {
    const Collider *collider = TN_PART(checker, subject->row, Collider);
    if (!collider || !tn_has_platformer(checker->knowledge)) return;
    if (TN_PART(checker, subject->row, Stride)) {
        check_body(checker, subject, collider);
    } else if (TN_PART(checker, subject->row, Shuttle)) {
        check_shuttle(checker, subject, collider);
    }
}

// ---- Tiles ----

// The same for "One Way", "one-way" and "one_way".
static uint64_t key_of_class(const char *name) {
    uint64_t key = tn_hash_string("a class of terrain");
    for (; *name; name++) {
        if (!strchr(" -_", *name)) key = tn_hash_mix(key, (unsigned char)tn_fold_case(*name));
    }
    return key;
}

static void note_terrain(tn_checker *checker) {
    const tn_catalog *catalog = checker->catalog;
    for (uint32_t id = 1; id < catalog->beings.count; id++) {
        tn_row row = catalog->beings.items[id].row;
        bool is_terrain = TN_PART(checker, row, Platform) || TN_PART(checker, row, Slope) ||
                          TN_PART(checker, row, Ladder) || TN_PART(checker, row, Hazard);
        uint64_t key = key_of_class(tn_catalog_text(catalog, catalog->beings.items[id].name));
        if (is_terrain && !tn_map_put(&checker->desc->allocator, &checker->seen, key, id))
            tn_checker_exhausted(checker);
    }
}

// NULL for a legend's tile, and where there are no sources.
static const tn_classed_tile *source_of_tile(const tn_checker *checker, const char *scene, uint32_t id) {
    if (!checker->knowledge->sources) return NULL;
    const tn_scene_sources *scenes = tn_scene_sources_in(checker->knowledge->sources);
    for (uint32_t i = 0; i < scenes->classed_tiles.count; i++) {
        const tn_classed_tile *tile = &scenes->classed_tiles.items[i];
        if (tile->cell == id && strcmp(tile->scene, scene) == 0) return tile;
    }
    return NULL;
}

static void check_class(tn_checker *checker, tn_scene scene, const tn_tile_record *tile) {
    const char *name = tn_catalog_text(checker->catalog, tile->class_name);
    tn_being meant = {tn_map_get(&checker->seen, key_of_class(name))};
    if (!meant.id || tn_find_being(checker->knowledge, name).id) return;
    const char *scene_name = tn_scene_name(checker->knowledge, scene);
    const tn_classed_tile *source = source_of_tile(checker, scene_name, tile->id);
    if (source) {
        tn_report_mistake(
            checker, (tn_blame){.at = source->at}, TN_UNKNOWN_NAME,
            "the tile %u of the tileset '%s' has the class '%s', which names no being; did you mean '%s'?",
            source->id_in_tileset, source->tileset, name, tn_being_name(checker->knowledge, meant));
        return;
    }
    tn_report_mistake(checker, (tn_blame){.at = tn_locate_tile(checker, scene_name, tile->id)}, TN_UNKNOWN_NAME,
                      "a tile of the scene '%s' has the class '%s', which names no being; did you mean '%s'?",
                      scene_name, name, tn_being_name(checker->knowledge, meant));
}

void tn_check_tile_classes(tn_checker *checker) {
    const tn_catalog *catalog = checker->catalog;
    if (!tn_has_platformer(checker->knowledge)) return;
    note_terrain(checker);
    for (tn_scene scene = {1}; scene.id < catalog->scenes.count; scene.id++) {
        tn_range tiles = catalog->scenes.items[scene.id].tiles;
        for (uint32_t i = 0; i < tiles.count; i++) check_class(checker, scene, &catalog->tiles.items[tiles.first + i]);
    }
}
