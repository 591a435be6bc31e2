// Packs. A checksum would stop nearly any input, so the input is a list of changes to a sound pack, which is then
// sealed again. Each change is four bytes that pick a word of the pack, and four to put there. What still loads is then
// used. The changes are made to a pack of this version, and to a released one, which the loader must upgrade.
#include "content.h"

#include "base/file.h"

#include <tenet/contract.h>
#include <tenet/runtime.h>
#include <tenet/setup.h>
#include <tenet/tiles.h>

static const tn_allocator heap = {0};

static const tn_bytes *sound_pack(void) {
    static tn_bytes pack;
    if (pack.count) return &pack;
    const tn_memory_file files[] = {
        SHAPES_FILE,
        TEXT_FILE("a.yaml",
                  "aspects: {Bag: {slots: {type: list, of: {names: list of text, owner: entity}, capacity: 2}}}\n"
                  "beings:\n"
                  "  idle: {$concepts: [State], StateLinks: {links: [{to: run, when: state_time > 1 until 2}]}}\n"
                  "  run: {$concepts: [State], Stats: {speed: 2}, StateGroup: {parent: idle, min_time: 1}}\n"
                  "  bat:\n"
                  "    Brain: {state: idle}\n"
                  "    Links: {aim: pet, drops: [gem]}\n"
                  "    Bag: {slots: [{names: [a, b], owner: pet}]}\n"
                  "    Parts: {at: {x: 1}, age: 0.1, spots: {a: {}, b: {tags: [c]}}, ranks: {1: {a: gem}, 2: {}}}\n"
                  "    $children: {pet: {$being: gem, Links: {aim: $owner}}}\n"
                  "  moth_1: {Stats: {speed: 3}, Links: {drops: [gem]}, Bag: {slots: [{names: [c]}]}}\n"
                  "  moth_2: {$prototype: moth_1}\n"
                  "  moth_3: {$prototype: moth_1}\n"
                  "scene_patches: {cave: {$tiles: {roof: {rows: [ab], legend: {a: {solid: yes}, b: {}}}}}}\n"),
        TEXT_FILE("cave.tmx",
                  "<map infinite='1' tilewidth='8' tileheight='8'><tileset firstgid='1' tilecount='4'/>"
                  "<layer><data encoding='csv'><chunk x='-2' width='2' height='1'>1,2</chunk></data></layer>"
                  "<objectgroup><object id='1' type='bat'/></objectgroup></map>"),
        TEXT_FILE("start.lua", "print(1)\n"),
    };
    tn_knowledge *knowledge =
        tn_bake(&(tn_bake_desc){.files = files, .file_count = TN_COUNT_OF(files), .log = tn_log_to(stderr)});
    require(knowledge && tn_make_pack(&knowledge->catalog, &pack) == TN_OK, "the sample bakes");
    tn_knowledge_free(knowledge);
    return &pack;
}

static const tn_bytes *released_pack(void) {
    static tn_bytes pack;
    const tn_log log = tn_log_to(stderr);
    require(pack.count || tn_fs_read(NULL, &heap, &log, RELEASED_PACK, INT32_MAX, &pack) == TN_OK, "the pack is there");
    return &pack;
}

static void read_tiles(const tn_knowledge *knowledge, tn_scene scene) {
    for (int i = 0; i < tn_tile_layer_count(knowledge, scene); i++) {
        tn_tile_layer layer = tn_tile_layer_at(knowledge, scene, i);
        tn_tile tile;
        (void)tn_describe_tile(knowledge, scene, tn_tile_cell(knowledge, scene, i, layer.first_column, layer.first_row),
                               &tile);
        (void)tn_tile_cell(knowledge, scene, i, (int)((int64_t)layer.first_column + layer.columns - 1),
                           (int)((int64_t)layer.first_row + layer.rows - 1));
    }
}

static void search_and_read(const tn_knowledge *knowledge) {
    const tn_catalog *catalog = &knowledge->catalog;
    for (tn_being being = {1}; being.id < catalog->beings.count; being.id++) {
        const char *name = tn_being_name(knowledge, being);
        require(tn_find_being(knowledge, name).id < catalog->beings.count, "a being that is found exists");
        (void)tn_interner_find(&catalog->texts, name, strlen(name));
    }
    for (tn_shape shape = {1}; shape.id < catalog->shapes.count; shape.id++) (void)tn_lens_for(knowledge, shape);
}

static void load_and_use(const void *bytes, size_t size) {
    tn_knowledge *knowledge = tn_load_pack(&(tn_pack_desc){.bytes = bytes, .size = size, .log = tn_log_nowhere()});
    if (!knowledge) return;
    (void)tn_write_content(knowledge, (tn_output){.write = discard});
    search_and_read(knowledge);
    tn_knowledge_free(tn_fit_knowledge(&(tn_fit_desc){.base = knowledge, .log = tn_log_nowhere()}));
    for (int id = 1; id <= tn_describe_game(knowledge).scene_count; id++)
        read_tiles(knowledge, (tn_scene){(uint32_t)id});
    tn_runtime_free(tn_runtime_new(tn_setup_new(&(tn_setup_desc){.knowledge = knowledge, .log = tn_log_nowhere()})));
    tn_knowledge_free(knowledge);
}

static void change_and_use(const tn_bytes *sound, const uint8_t *bytes, size_t size) {
    tn_bytes pack = {0};
    uint32_t change[2];
    require(tn_array_append(&heap, &pack, sound->items, sound->count), "there is memory");
    for (size_t at = 0; at + sizeof change <= size; at += sizeof change) {
        memcpy(change, bytes + at, sizeof change);
        memcpy(pack.items + change[0] % (pack.count / sizeof *change) * sizeof *change, &change[1], sizeof *change);
    }
    tn_seal_pack(pack.items, pack.count);
    load_and_use(pack.items, pack.count);
    tn_array_free(&heap, &pack);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    load_and_use(bytes, size);
    change_and_use(sound_pack(), bytes, size);
    change_and_use(released_pack(), bytes, size);
    return 0;
}
