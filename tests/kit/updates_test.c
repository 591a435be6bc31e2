// A game that is played, saved, edited and loaded at random, again and again, against a model of what must remain.
#include "base/buffer.h"
#include "support/scratch.h"

#include <tenet/history.h>
#include <tenet/kit.h>
#include <tenet/tenet.h>

#include <stdlib.h>
#include <string.h>

enum { GAMES = 40, UPDATES = 5 };
enum { FIELDS = 5, BEINGS = 3, PLACEMENTS = 10, ENTITIES = 80, VALUES = 4, UNSET = -1 };
// A tile is 1 + group * KINDS + kind, or 0. A group is a tileset, or the legend of the layer of that number.
enum { LAYERS = 4, KINDS = 4, COLUMNS = 20, ROWS = 2, CELLS = COLUMNS * ROWS };

typedef struct being_design {
    int renames, values[FIELDS];
    bool has_wings;
} being_design;

typedef struct placement_design {
    enum { TO_COME, PLACED, DELETED } stage;
    int being, values[FIELDS];
} placement_design;

typedef struct design {
    int format;
    bool is_tiled;
    int field_count, defaults[FIELDS], field_renames[FIELDS], field_order[FIELDS];
    being_design beings[BEINGS];
    int being_order[BEINGS];
    placement_design placements[PLACEMENTS];
    int placement_order[PLACEMENTS];
    int layer_count, layer_order[LAYERS], layer_renames[LAYERS], cells[LAYERS][CELLS];
    int group_order[LAYERS], kind_order[KINDS], wider[LAYERS], taller[LAYERS];
    int statue; // the tile of a tile object
} design;

typedef struct modelled_entity {
    tn_entity handle;
    int being, placement, values[FIELDS];
    bool is_alive, has_wings;
} modelled_entity;

typedef struct model {
    modelled_entity entities[ENTITIES];
    int entity_count, rules[FIELDS], statue;
    uint32_t cells[LAYERS][CELLS]; // a tile under its flips
} model;

typedef struct trial {
    tn_random chance;
    design now;
    model expected;
    heard said;
    tn_knowledge *knowledge;
    tn_runtime *runtime;
} trial;

static int below(trial *game, int limit) {
    return (int)tn_random_below(&game->chance, (uint32_t)limit);
}

// ---- The design as files ----

static void put_earlier_names(tn_buffer *out, const char *key, char letter, int index, int renames) {
    for (int i = 0; i < renames; i++)
        tn_put_format(out, "%s%s%c%d_%d", i ? "" : key, i ? ", " : ": [", letter, index, i);
    if (renames) tn_put(out, "], ");
}

static void put_fields(tn_buffer *out, const design *plan) {
    for (int i = 0; i < FIELDS; i++) {
        int field = plan->field_order[i];
        if (field >= plan->field_count) continue;
        tn_put_format(out, "f%d_%d: {", field, plan->field_renames[field]);
        put_earlier_names(out, "was", 'f', field, plan->field_renames[field]);
        tn_put_format(out, "type: integer, default: %d}, ", plan->defaults[field]);
    }
}

static void put_stats(tn_buffer *out, const design *plan, const int *values) {
    tn_put(out, "Stats: {");
    for (int field = 0; field < plan->field_count; field++) {
        if (values[field] != UNSET)
            tn_put_format(out, "f%d_%d: %d, ", field, plan->field_renames[field], values[field]);
    }
    tn_put(out, "}}\n");
}

static void put_shapes_and_beings(tn_buffer *out, const design *plan) {
    tn_put(out, "aspects: {Wings: {}, Stats: {");
    put_fields(out, plan);
    tn_put(out, "}}\nresources: {Rules: {");
    put_fields(out, plan);
    tn_put(out, "}}\nbeings:\n  stone: {}\n");
    for (int i = 0; i < BEINGS; i++) {
        const being_design *being = &plan->beings[plan->being_order[i]];
        tn_put_format(out, "  b%d_%d: {%s", plan->being_order[i], being->renames,
                      being->has_wings ? "Wings: {}, " : "");
        put_earlier_names(out, "$was", 'b', plan->being_order[i], being->renames);
        put_stats(out, plan, being->values);
    }
}

static void put_placements(tn_buffer *out, const design *plan) {
    tn_put(out, "    anchor: {$being: none}\n");
    for (int i = 0; i < PLACEMENTS; i++) {
        const placement_design *placed = &plan->placements[plan->placement_order[i]];
        if (placed->stage != PLACED) continue;
        tn_put_format(out, "    p%d: {$being: b%d_%d, ", plan->placement_order[i], placed->being,
                      plan->beings[placed->being].renames);
        put_stats(out, plan, placed->values);
    }
}

static void put_legend_layer(tn_buffer *out, const design *plan, int layer) {
    tn_put_format(out, "      l%d:\n        legend: {'.': none, ", layer);
    for (int i = 0; i < plan->wider[layer]; i++) tn_put_format(out, "%c: {solid: true}, ", 'A' + i);
    for (int i = 0; i < KINDS; i++) {
        int kind = plan->kind_order[i];
        tn_put_format(out, "%c: {color: '#0000%02x'}, ", 'a' + kind, 1 + layer * KINDS + kind);
    }
    tn_put(out, "}\n        rows: ['");
    for (int cell = 0; cell < CELLS; cell++) {
        int tile = plan->cells[layer][cell];
        tn_put_format(out, "%s%c", cell && cell % COLUMNS == 0 ? "', '" : "", tile ? 'a' + (tile - 1) % KINDS : '.');
    }
    tn_put(out, "']\n");
}

static int sheet_columns(const design *plan, int group) {
    return 2 + plan->wider[group];
}

static int sheet_size(const design *plan, int group) {
    return sheet_columns(plan, group) * (2 + plan->taller[group]);
}

// The kinds are the top left square of their sheet.
static int id_in_tiled(const design *plan, int tile) {
    if (!tile) return 0;
    int group = (tile - 1) / KINDS;
    int kind = (tile - 1) % KINDS;
    int id = 1 + kind / 2 * sheet_columns(plan, group) + kind % 2;
    for (const int *earlier = plan->group_order; *earlier != group; earlier++)
        id += *earlier < plan->layer_count ? sheet_size(plan, *earlier) : 0;
    return id;
}

static void put_tiled_map(tn_buffer *out, const design *plan) {
    tn_put_format(out, "<map orientation='orthogonal' width='%d' height='%d' tilewidth='8' tileheight='8'>\n", COLUMNS,
                  ROWS);
    for (const int *group = plan->group_order; group < plan->group_order + LAYERS; group++) {
        if (*group >= plan->layer_count) continue;
        tn_put_format(out,
                      "<tileset firstgid='%d' name='s%d' tilewidth='8' tileheight='8' tilecount='%d' columns='%d'>"
                      "<image source='s%d.pgm'/><tile id='1' type='wall'/></tileset>\n",
                      id_in_tiled(plan, 1 + *group * KINDS), *group, sheet_size(plan, *group),
                      sheet_columns(plan, *group), *group);
    }
    for (const int *layer = plan->layer_order; layer < plan->layer_order + LAYERS; layer++) {
        if (*layer >= plan->layer_count) continue;
        tn_put_format(out, "<layer id='%d' name='l%d_%d' width='%d' height='%d'><data encoding='csv'>", 1 + *layer,
                      *layer, plan->layer_renames[*layer], COLUMNS, ROWS);
        for (int cell = 0; cell < CELLS; cell++)
            tn_put_format(out, "%s%d", cell ? "," : "", id_in_tiled(plan, plan->cells[*layer][cell]));
        tn_put(out, "</data></layer>\n");
    }
    tn_put_format(out,
                  "<objectgroup><object id='1' name='statue' type='stone' gid='%d' x='0' y='8'/></objectgroup></map>\n",
                  id_in_tiled(plan, plan->statue));
}

static void flush_into(tn_buffer *out, const char *path) {
    put_scratch_file(path, tn_buffer_text(out));
    assert_int_equal(tn_buffer_finish(out), TN_OK);
    *out = (tn_buffer){.allocator = out->allocator};
}

static void write_game(const design *plan) {
    tn_buffer out = {.allocator = &(tn_allocator){0}};
    tn_put_format(&out, "{name: game, format: %d, requires: [stage], scene: hall}", plan->format);
    flush_into(&out, "game/tenet.yaml");
    if (plan->is_tiled) {
        put_tiled_map(&out, plan);
        flush_into(&out, "game/content/hall.tmx");
    }
    put_shapes_and_beings(&out, plan);
    tn_put(&out, plan->is_tiled ? "scene_patches:\n  hall:\n" : "scenes:\n  hall:\n");
    put_placements(&out, plan);
    if (!plan->is_tiled) tn_put(&out, "    $tiles:\n");
    for (int i = 0; !plan->is_tiled && i < LAYERS; i++) {
        if (plan->layer_order[i] < plan->layer_count) put_legend_layer(&out, plan, plan->layer_order[i]);
    }
    flush_into(&out, "game/content/things.yaml");
}

// ---- Edits ----

static void shuffle(trial *game, int *order, int count) {
    for (int i = 0; i < count; i++) {
        int other = below(game, i + 1);
        order[i] = order[other];
        order[other] = i;
    }
}

static int any_tile(trial *game) {
    return 1 + below(game, game->now.layer_count * KINDS);
}

static void edit_level(trial *game) {
    design *plan = &game->now;
    int layer = below(game, plan->layer_count);
    switch (below(game, 12)) {
    case 0: plan->layer_count += plan->layer_count < LAYERS; break;
    case 1: shuffle(game, plan->layer_order, LAYERS); break;
    case 2: shuffle(game, plan->group_order, LAYERS); break;
    case 3: shuffle(game, plan->kind_order, KINDS); break;
    case 4: plan->wider[layer] = below(game, 4); break;
    case 5: plan->taller[layer] = below(game, 4); break;
    case 6: plan->layer_renames[layer]++; break;
    case 7: plan->statue = any_tile(game); break;
    default:
        for (int i = 0; i < 8; i++) {
            int tile = plan->is_tiled ? any_tile(game) : 1 + layer * KINDS + below(game, KINDS);
            plan->cells[layer][below(game, CELLS)] = below(game, 5) ? tile : 0;
        }
    }
}

static void edit_content(trial *game) {
    design *plan = &game->now;
    int field = below(game, plan->field_count);
    being_design *being = &plan->beings[below(game, BEINGS)];
    placement_design *placed = &plan->placements[below(game, PLACEMENTS)];
    switch (below(game, 13)) {
    case 0: plan->field_count += plan->field_count < FIELDS; break;
    case 1: shuffle(game, plan->field_order, FIELDS); break;
    case 2: shuffle(game, plan->being_order, BEINGS); break;
    case 3: shuffle(game, plan->placement_order, PLACEMENTS); break;
    case 4: plan->field_renames[field]++; break;
    case 5: being->renames++; break;
    case 6: being->has_wings = !being->has_wings; break;
    case 7: plan->defaults[field] = below(game, VALUES); break;
    case 8: being->values[field] = below(game, VALUES + 1) - 1; break;
    case 9: placed->values[field] = below(game, VALUES + 1) - 1; break;
    default: placed->stage = placed->stage == TO_COME ? PLACED : DELETED;
    }
}

static void edit(trial *game, int count) {
    for (int i = 0; i < count; i++) (below(game, 2) ? edit_level : edit_content)(game);
    write_game(&game->now);
}

static void design_game(trial *game) {
    design *plan = &game->now;
    plan->field_count = plan->layer_count = plan->statue = 1;
    shuffle(game, plan->field_order, FIELDS);
    shuffle(game, plan->being_order, BEINGS);
    shuffle(game, plan->placement_order, PLACEMENTS);
    shuffle(game, plan->layer_order, LAYERS);
    shuffle(game, plan->group_order, LAYERS);
    shuffle(game, plan->kind_order, KINDS);
    for (int field = 0; field < FIELDS; field++) {
        for (int i = 0; i < BEINGS; i++) plan->beings[i].values[field] = below(game, VALUES + 1) - 1;
        for (int i = 0; i < PLACEMENTS; i++) plan->placements[i].values[field] = below(game, VALUES + 1) - 1;
    }
    for (int i = 0; i < PLACEMENTS; i++) {
        plan->placements[i].being = below(game, BEINGS);
        plan->placements[i].stage = below(game, 2) ? PLACED : TO_COME;
    }
    edit(game, 40);
}

// ---- The model ----

static bool is_placed(const design *plan, int placement) {
    return placement != UNSET && plan->placements[placement].stage == PLACED;
}

static int designed_value(const design *plan, int being, int placement, int field) {
    int value = is_placed(plan, placement) ? plan->placements[placement].values[field] : UNSET;
    if (value == UNSET) value = plan->beings[being].values[field];
    return value == UNSET ? plan->defaults[field] : value;
}

static tn_step *writer_of(const trial *game) {
    return tn_writer(game->runtime, NULL);
}

static tn_entity entity_placed_as(const trial *game, int placement) {
    char name[16];
    (void)snprintf(name, sizeof name, "p%d", placement);
    return tn_find_entity(writer_of(game), name);
}

static void model_spawn(trial *game, tn_entity handle, int being, int placement) {
    assert_true(game->expected.entity_count < ENTITIES);
    modelled_entity *made = &game->expected.entities[game->expected.entity_count++];
    *made = (modelled_entity){handle, being, placement, {0}, true, game->now.beings[being].has_wings};
    for (int field = 0; field < FIELDS; field++)
        made->values[field] = designed_value(&game->now, being, placement, field);
}

static void model_entity_update(const design *old, const design *plan, bool follows, modelled_entity *entity) {
    int placement = entity->placement;
    if (follows && is_placed(old, placement) && !is_placed(plan, placement)) entity->is_alive = false;
    for (int field = 0; field < plan->field_count; field++) {
        bool is_untouched = entity->values[field] == designed_value(old, entity->being, placement, field);
        if (field >= old->field_count || (follows && is_untouched))
            entity->values[field] = designed_value(plan, entity->being, follows ? placement : UNSET, field);
    }
    bool had_wings = old->beings[entity->being].has_wings;
    if (plan->beings[entity->being].has_wings != had_wings && (follows || !had_wings)) entity->has_wings = !had_wings;
}

// From a zeroed design, this is the start of a game.
static void model_update(trial *game, const design *old, bool follows) {
    const design *plan = &game->now;
    model *expected = &game->expected;
    for (int i = 0; i < expected->entity_count; i++) model_entity_update(old, plan, follows, &expected->entities[i]);
    for (int i = 0; follows && i < PLACEMENTS; i++) {
        if (is_placed(plan, i) && !is_placed(old, i))
            model_spawn(game, entity_placed_as(game, i), plan->placements[i].being, i);
    }
    for (int field = 0; field < plan->field_count; field++) {
        if (field >= old->field_count || (follows && expected->rules[field] == old->defaults[field]))
            expected->rules[field] = plan->defaults[field];
    }
    if (follows && expected->statue == old->statue) expected->statue = plan->statue;
    for (int layer = 0; layer < LAYERS; layer++) {
        for (int cell = 0; cell < CELLS; cell++) {
            if (expected->cells[layer][cell] == (uint32_t)old->cells[layer][cell])
                expected->cells[layer][cell] = (uint32_t)plan->cells[layer][cell];
        }
    }
}

// ---- The game ----

static tn_setup *bake_and_set_up(trial *game) {
    tn_bake_desc desc = {.paths = (const char *[]){"game"}, .path_count = 1, .log = log_into(&game->said)};
    desc.builtins = tn_kit_packages(&desc.builtin_count);
    game->knowledge = tn_bake(&desc);
    assert_silent(&game->said);
    tn_setup *setup = tn_setup_new(
        &(tn_setup_desc){.knowledge = game->knowledge, .omit_presentation = true, .log = log_into(&game->said)});
    assert_int_equal(tn_add_kit(setup, NULL), TN_OK);
    return setup;
}

// With no entity, it is a resource's.
static int32_t *integer_at(trial *game, tn_entity entity, const char *name) {
    tn_field_place place;
    assert_int_equal(tn_locate_field(game->knowledge, name, log_into(&game->said), &place), TN_OK);
    char *value = entity.bits ? tn_edit_by_shape(writer_of(game), entity, place.shape)
                              : tn_edit_resource_by_shape(writer_of(game), place.shape);
    assert_non_null(value);
    return (int32_t *)(value + place.offset);
}

static int32_t *field_at(trial *game, tn_entity entity, int field) {
    char name[40];
    (void)snprintf(name, sizeof name, "%s.f%d_%d", entity.bits ? "Stats" : "Rules", field,
                   game->now.field_renames[field]);
    return integer_at(game, entity, name);
}

static int32_t *tile_of_statue(trial *game) {
    return integer_at(game, tn_find_entity(writer_of(game), "statue"), "TileImage.tile");
}

static tn_being being_now(const trial *game, int being) {
    char name[32];
    (void)snprintf(name, sizeof name, "b%d_%d", being, game->now.beings[being].renames);
    return tn_find_being(game->knowledge, name);
}

static int layer_now(const design *plan, int layer) {
    int index = 0;
    for (const int *earlier = plan->layer_order; *earlier != layer; earlier++) index += *earlier < plan->layer_count;
    return index;
}

// A tile of a legend is known by its colour.
static uint32_t cell_now(const trial *game, uint32_t cell) {
    uint32_t tile = cell & TN_TILE_ID;
    uint32_t id = game->now.is_tiled ? (uint32_t)id_in_tiled(&game->now, (int)tile) : 0;
    for (tn_tile found = {0}; !game->now.is_tiled && found.tint >> 8 != tile;) {
        assert_true(++id < 100);
        assert_true(tn_describe_tile(game->knowledge, tn_scene_of(writer_of(game)), id, &found));
    }
    return (cell & ~TN_TILE_ID) | id;
}

static void play_with_entity(trial *game, modelled_entity *entity) {
    tn_shape wings = tn_find_shape(game->knowledge, "Wings");
    int field = below(game, game->now.field_count);
    switch (below(game, 8)) {
    case 0:
        tn_destroy(writer_of(game), entity->handle);
        entity->is_alive = false;
        break;
    case 1:
        entity->has_wings = !entity->has_wings;
        assert_int_equal(entity->has_wings ? tn_grant_by_shape(writer_of(game), entity->handle, wings, NULL)
                                           : tn_revoke_by_shape(writer_of(game), entity->handle, wings),
                         TN_OK);
        break;
    default: *field_at(game, entity->handle, field) = entity->values[field] = below(game, VALUES);
    }
}

static void play_with_tiles(trial *game) {
    int layer = below(game, game->now.layer_count);
    int cell = below(game, CELLS);
    uint32_t tile = below(game, 5) ? (uint32_t)any_tile(game) | (below(game, 4) ? 0 : TN_TILE_FLIP_X) : 0;
    game->expected.cells[layer][cell] = tile;
    assert_int_equal(tn_set_cell(writer_of(game), layer_now(&game->now, layer), cell % COLUMNS, cell / COLUMNS,
                                 cell_now(game, tile)),
                     TN_OK);
    if (!game->now.is_tiled || below(game, 12)) return;
    game->expected.statue = any_tile(game);
    *tile_of_statue(game) = id_in_tiled(&game->now, game->expected.statue);
}

static void play_at_random(trial *game) {
    model *expected = &game->expected;
    for (int i = 0; i < 2; i++) {
        int being = below(game, BEINGS);
        model_spawn(game, tn_spawn(writer_of(game), being_now(game, being)), being, UNSET);
    }
    for (int i = 0; i < 8; i++) {
        modelled_entity *entity = &expected->entities[below(game, expected->entity_count)];
        if (entity->is_alive) play_with_entity(game, entity);
        play_with_tiles(game);
    }
    int field = below(game, game->now.field_count);
    *field_at(game, (tn_entity){0}, field) = expected->rules[field] = below(game, VALUES);
    tn_single_step(game->runtime);
}

static void check_against_model(trial *game) {
    assert_silent(&game->said);
    const design *plan = &game->now;
    const model *expected = &game->expected;
    tn_step *step = writer_of(game);
    tn_entity placed[PLACEMENTS] = {0};
    for (const modelled_entity *it = expected->entities; it < expected->entities + expected->entity_count; it++) {
        assert_int_equal(tn_alive(step, it->handle), it->is_alive);
        if (!it->is_alive) continue;
        if (it->placement != UNSET) placed[it->placement] = it->handle;
        assert_int_equal(tn_being_of(step, it->handle).id, being_now(game, it->being).id);
        const void *wings = tn_look_by_shape(step, it->handle, tn_find_shape(game->knowledge, "Wings"));
        assert_int_equal(wings != NULL, it->has_wings);
        for (int field = 0; field < plan->field_count; field++)
            assert_int_equal(*field_at(game, it->handle, field), it->values[field]);
    }
    for (int i = 0; i < PLACEMENTS; i++) assert_int_equal(entity_placed_as(game, i).bits, placed[i].bits);
    for (int field = 0; field < plan->field_count; field++)
        assert_int_equal(*field_at(game, (tn_entity){0}, field), expected->rules[field]);
    if (plan->is_tiled) assert_int_equal(*tile_of_statue(game), id_in_tiled(plan, expected->statue));
    for (int layer = 0; layer < plan->layer_count; layer++) {
        for (int cell = 0; cell < CELLS; cell++) {
            assert_int_equal(tn_live_cell(step, layer_now(plan, layer), cell % COLUMNS, cell / COLUMNS),
                             cell_now(game, expected->cells[layer][cell]));
        }
    }
}

static void quit_and_load(trial *game) {
    gathered save = {0};
    assert_int_equal(tn_save(game->runtime, output_into(&save)), TN_OK);
    tn_runtime_free(game->runtime);
    game->runtime = tn_runtime_new(bake_and_set_up(game));
    (void)tn_load(game->runtime, &(tn_load_desc){"old.save", save.text, save.size, false});
    free(save.text);
}

// With no edits, it must change nothing at all.
static void update(trial *game, int edits) {
    const design old = game->now;
    tn_knowledge *old_knowledge = game->knowledge;
    uint64_t hash = tn_hash(game->runtime);
    edit(game, edits);
    bool is_reload = below(game, 4) == 0;
    if (is_reload) (void)tn_reload(&game->runtime, bake_and_set_up(game));
    if (!is_reload) quit_and_load(game);
    assert_silent(&game->said);
    tn_knowledge_free(old_knowledge);
    if (!edits) assert_int_equal(tn_hash(game->runtime), hash);
    model_update(game, &old, is_reload || old.format == 2);
}

static void try_games(bool is_tiled) {
    for (int seed = 0; seed < GAMES / 2; seed++) {
        trial *game = calloc(1, sizeof *game);
        assert_non_null(game);
        game->chance = (tn_random){(uint64_t)seed + (is_tiled ? GAMES : 0)};
        game->now = (design){.format = seed % 3 ? 2 : 1, .is_tiled = is_tiled};
        design_game(game);
        game->runtime = tn_runtime_new(bake_and_set_up(game));
        model_update(game, &(design){0}, true);
        for (int i = 0; i < UPDATES; i++) {
            check_against_model(game);
            play_at_random(game);
            update(game, i == 2 ? 0 : 1 + below(game, 24));
        }
        check_against_model(game);
        tn_runtime_free(game->runtime);
        tn_knowledge_free(game->knowledge);
        free(game);
    }
}

TEST(an_update_of_a_written_level_changes_nothing_but_what_it_edits) {
    try_games(false);
}

TEST(an_update_of_a_tiled_map_changes_nothing_but_what_it_edits) {
    char picture[16 + 40 * 40] = "P5 40 40 255\n";
    memset(picture + strlen(picture), 'x', (size_t)40 * 40);
    for (int group = 0; group < LAYERS; group++) {
        char path[40];
        (void)snprintf(path, sizeof path, "game/content/s%d.pgm", group);
        put_scratch_file(path, picture);
    }
    try_games(true);
}

RUN_TESTS(SCRATCH_CASE(an_update_of_a_written_level_changes_nothing_but_what_it_edits),
          SCRATCH_CASE(an_update_of_a_tiled_map_changes_nothing_but_what_it_edits))
