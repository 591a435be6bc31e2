// Going through the bindings, the beings and the placements, and each state that an agent can reach.
#include "checking.h"

#include "input/names.h"

static void check_binding(tn_checker *checker, uint32_t index) {
    const tn_catalog *catalog = checker->catalog;
    const tn_binding_record *binding = &catalog->bindings.items[index];
    const char *name = tn_catalog_text(catalog, binding->source);
    const char *target =
        tn_catalog_text(catalog, (binding->is_axis ? catalog->axes.items : catalog->actions.items)[binding->index]);
    tn_blame blame = {0};
    if (checker->knowledge->sources) blame.at = tn_locate_binding(checker->knowledge->sources, index);
    tn_input_source source;
    if (!tn_find_input_source(name, &source)) {
        tn_report_mistake(checker, blame, TN_UNKNOWN_BINDING, TN_UNKNOWN_SOURCE, target, name,
                          tn_suggest_input_source(&(tn_suggestion){.typed = name}));
    } else if (catalog->game.players && (uint32_t)tn_seat_of_source(name) >= catalog->game.players) {
        tn_report_mistake(checker, blame, TN_UNKNOWN_BINDING, "%s is bound to '%s', but the manifest has `players: %u`",
                          target, name, catalog->game.players);
    } else if (source.kind == TN_POINTER_SOURCE && !binding->is_axis) {
        tn_report_mistake(checker, blame, TN_UNKNOWN_BINDING,
                          "%s is bound to '%s', which is a place and is never pressed; bind it under `axes`", target,
                          name);
    }
}

static void reach(tn_checker *checker, uint32_t state, bool *reached) {
    state = checker->catalog->states.items[state].entry;
    if (!reached[state] && !tn_array_push(&checker->desc->allocator, &checker->resting, state))
        tn_checker_exhausted(checker);
    reached[state] = true;
}

// `reached` has a flag for each state, and is left clear.
static void find_resting_states(tn_checker *checker, tn_row agent, bool *reached) {
    const tn_catalog *catalog = checker->catalog;
    const tn_being *brain = tn_part_in(checker, agent, tn_find_shape(checker->knowledge, "Brain")); // its first field
    uint32_t first = brain ? tn_find_state(catalog, *brain) : TN_NO_STATE;
    if (checker->resting_from == first + 1) return;
    checker->resting_from = first + 1;
    checker->resting.count = 0;
    if (first != TN_NO_STATE) reach(checker, first, reached);
    for (uint32_t i = 0; i < checker->resting.count; i++) {
        for (uint32_t at = checker->resting.items[i]; at != TN_NO_STATE; at = catalog->states.items[at].parent) {
            tn_range links = catalog->states.items[at].links;
            for (uint32_t link = links.first; link < links.first + links.count; link++)
                reach(checker, catalog->links.items[link].target, reached);
        }
    }
    for (uint32_t i = 0; i < checker->resting.count; i++) reached[checker->resting.items[i]] = false;
}

// A placement may supply what its being lacks, so a being that is placed is judged by its placements.
static void check_subject(tn_checker *checker, tn_subject subject, bool is_whole, bool *reached) {
    tn_check_stage_values(checker, &subject, false);
    tn_check_law_values(checker, &subject);
    if (!is_whole) return;
    find_resting_states(checker, subject.row, reached);
    tn_check_needs(checker, &subject);
    tn_check_body_values(checker, &subject);
    if (checker->resting.count == 0) tn_check_sprite(checker, &subject);
    for (uint32_t i = 0; i < checker->resting.count; i++) {
        subject.state = checker->resting.items[i];
        tn_check_sprite(checker, &subject);
    }
}

static void check_rows(tn_checker *checker) {
    const tn_catalog *catalog = checker->catalog;
    const tn_source_map *map = checker->knowledge->sources;
    bool *is_placed = tn_checker_array(checker, catalog->beings.count, sizeof(bool));
    bool *is_in_scene = tn_checker_array(checker, catalog->placements.count, sizeof(bool));
    bool *reached = tn_checker_array(checker, catalog->states.count, sizeof(bool));
    tn_prepare_needs(checker);
    if (!is_placed || !is_in_scene || !reached || !checker->parts) return;
    for (uint32_t i = 0; i < catalog->placements.count; i++) is_placed[catalog->placements.items[i].being.id] = true;
    for (uint32_t id = 1; id < catalog->scenes.count; id++) {
        tn_range placements = catalog->scenes.items[id].placements;
        for (uint32_t i = 0; i < placements.count; i++) is_in_scene[placements.first + i] = true;
    }
    for (tn_being being = {1}; being.id < catalog->beings.count; being.id++) {
        const tn_being_record *record = &catalog->beings.items[being.id];
        tn_subject subject = {.name = tn_catalog_text(catalog, record->name),
                              .row = record->row,
                              .source = map ? tn_being_source(map, being) : NULL,
                              .state = TN_NO_STATE};
        if (tn_find_state(catalog, being) == TN_NO_STATE) {
            check_subject(checker, subject, !is_placed[being.id], reached);
        } else {
            tn_check_stage_values(checker, &subject, true);
        }
    }
    for (uint32_t i = 0; i < catalog->placements.count; i++) {
        const tn_placement_record *record = &catalog->placements.items[i];
        tn_subject subject = {.name = tn_catalog_text(catalog, record->name),
                              .row = record->row,
                              .source = map ? tn_placement_source(map, i) : NULL,
                              .placement = record,
                              .is_in_scene = is_in_scene[i],
                              .state = TN_NO_STATE};
        check_subject(checker, subject, true, reached);
    }
}

tn_status tn_check_game(const tn_check_desc *desc) {
    const tn_catalog *catalog = &desc->knowledge->catalog;
    tn_checker checker = {desc, desc->knowledge, catalog, .arena.allocator = &desc->allocator};
    for (uint32_t i = 0; i < catalog->bindings.count; i++) check_binding(&checker, i);
    if (desc->opens_assets) checker.assets = tn_checker_array(&checker, catalog->assets.count, sizeof *checker.assets);
    // The bake has reported these, and they are not the game's to read.
    for (uint32_t i = 0; checker.assets && i < catalog->stray_assets.count; i++)
        checker.assets[catalog->stray_assets.items[i]].tried = UINT32_MAX;
    if (tn_has_package(desc->knowledge, "stage")) check_rows(&checker);
    tn_check_other_assets(&checker);
    tn_check_legends(&checker);
    tn_check_tile_classes(&checker);
    tn_array_free(&desc->allocator, &checker.resting);
    tn_map_free(&desc->allocator, &checker.seen);
    tn_arena_free(&checker.arena);
    return checker.status;
}
