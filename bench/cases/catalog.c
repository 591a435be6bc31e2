// A large catalog: baking it, loading it as a pack, and reading from it.
#include "cases.h"
#include "support.h"

#include <tenet/pack.h>

#include <stdlib.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>
#include <yaml.h>

enum { FAMILY = 73, KINDS_IN_FAMILY = 8, GROWTH = 10 };

typedef struct Stats {
    int32_t power, armour;
    float speed;
} Stats;

typedef struct catalog {
    int beings;
    scroll text;
    tn_knowledge *knowledge;
    uint64_t found;
} catalog;

// Each family is a root, 8 kinds of it, and 8 variants of each kind.
static void write_being(scroll *text, int index) {
    int place = index % FAMILY;
    int root = index - place;
    put(text, "  being_%d:\n", index);
    if (place == 0) {
        put(text, "    $concepts: [Creature]\n");
        put(text, "    Stats: {power: %d, armour: %d, speed: 1.5}\n", index, index % 7);
        put(text, "    Look: {name: Family %d, size: [16, 24]}\n", index);
        put(text, "    Worth: {gold: %d, rarity: common}\n", index % 100);
    } else if (place <= KINDS_IN_FAMILY) {
        put(text, "    $prototype: being_%d\n", root);
        put(text, "    Stats: {power: %d, speed: %d.25}\n", index, place);
        put(text, "    Worth: {rarity: rare}\n");
    } else {
        put(text, "    $prototype: being_%d\n", root + 1 + place % KINDS_IN_FAMILY);
        put(text, "    Stats: {power: %d}\n", index);
        put(text, "    Look: {name: Variant %d}\n", index);
        put(text, "    Worth: {gold: %d}\n", index % 1000);
    }
}

static void write_catalog(catalog *made, int beings) {
    made->beings = beings;
    open_scroll(&made->text);
    put(&made->text, "aspects:\n"
                     "  Stats: {power: integer, armour: integer, speed: number}\n"
                     "  Look: {name: text, size: vector2}\n"
                     "  Worth: {gold: integer, rarity: common | rare}\n"
                     "concepts:\n"
                     "  Creature: [Stats, Look, Worth]\n"
                     "beings:\n");
    for (int i = 0; i < beings; i++) write_being(&made->text, i);
    (void)text_of(&made->text);
}

static void open_catalog(void *state) {
    write_catalog(state, CATALOG_BEINGS);
}

static void open_large_catalog(void *state) {
    write_catalog(state, GROWTH * CATALOG_BEINGS);
}

static void forget_knowledge(void *state) {
    catalog *made = state;
    tn_knowledge_free(made->knowledge);
    made->knowledge = NULL;
}

static void close_catalog(void *state) {
    forget_knowledge(state);
    close_scroll(&((catalog *)state)->text);
}

static tn_being being_at(const tn_knowledge *knowledge, int index) {
    char name[32];
    (void)snprintf(name, sizeof name, "being_%d", index);
    return tn_find_being(knowledge, name);
}

static tn_lens lens_of(const tn_knowledge *knowledge) {
    return tn_lens_for(knowledge, tn_find_shape(knowledge, "Stats"));
}

// How many beings have their own power and their root's armour, scaled to the small catalog.
static uint64_t count_sound_beings(void *state) {
    const catalog *made = state;
    tn_lens lens = lens_of(made->knowledge);
    uint64_t count = 0;
    for (int i = 0; i < made->beings; i++) {
        const Stats *stats = tn_through(lens, being_at(made->knowledge, i), Stats);
        count += stats && stats->power == i && stats->armour == (i - i % FAMILY) % 7;
    }
    return made->beings == CATALOG_BEINGS ? count : count / GROWTH;
}

static uint64_t what_was_found(void *state) {
    return ((catalog *)state)->found;
}

// ---- Baking ----

static void bake_with(catalog *made, tn_allocator allocator) {
    tn_memory_file file = {"catalog.yaml", made->text.bytes, made->text.size};
    made->knowledge =
        tn_bake(&(tn_bake_desc){.files = &file, .file_count = 1, .allocator = allocator, .log = strict_log()});
}

static void bake(void *state) {
    bake_with(state, (tn_allocator){0});
}

static void pass_over_events(void *state) {
    catalog *made = state;
    yaml_parser_t parser;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, (const unsigned char *)made->text.bytes, made->text.size);
    int depth = 0;
    for (yaml_event_type_t type = YAML_NO_EVENT; type != YAML_STREAM_END_EVENT;) {
        yaml_event_t event;
        if (!yaml_parser_parse(&parser, &event)) give_up("libyaml refused the catalog");
        type = event.type;
        depth += (type == YAML_MAPPING_START_EVENT) - (type == YAML_MAPPING_END_EVENT);
        // The beings are the last section.
        if (type == YAML_MAPPING_START_EVENT && depth == 2) made->found = 0;
        if (type == YAML_MAPPING_START_EVENT && depth == 3) made->found++;
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
}

const side tenet_bake = {sizeof(catalog), open_catalog, forget_knowledge, bake, count_sound_beings, close_catalog};
const side large_bake = {sizeof(catalog),    open_large_catalog, forget_knowledge, bake,
                         count_sound_beings, close_catalog};
const side libyaml_bake = {sizeof(catalog), open_catalog, NULL, pass_over_events, what_was_found, close_catalog};

double count_bake_megabytes(void) {
    ledger counts = {0};
    catalog made = {0};
    open_large_catalog(&made);
    bake_with(&made, counting_allocator(&counts));
    double bytes = (double)(counts.most_held + made.text.size);
    close_catalog(&made);
    return bytes / 1e6;
}

// ---- Packs ----

typedef struct packed_catalog {
    catalog made;
    char path[32];
    uint64_t checksum;
} packed_catalog;

static uint64_t checksum_file(const char *path) {
    FILE *file = fopen(path, "rb");
    long size = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : 0;
    void *bytes = size > 0 && fseek(file, 0, SEEK_SET) == 0 ? malloc((size_t)size) : NULL;
    if (!bytes || fread(bytes, (size_t)size, 1, file) != 1) give_up("cannot read %s", path);
    uint64_t checksum = XXH3_64bits(bytes, (size_t)size);
    (void)fclose(file);
    free(bytes);
    return checksum;
}

static void write_pack(packed_catalog *packed, int beings) {
    *packed = (packed_catalog){.path = "/tmp/tenet-bench-XXXXXX"};
    int file = mkstemp(packed->path);
    if (file < 0 || close(file) != 0) give_up("cannot make a file in /tmp");
    write_catalog(&packed->made, beings);
    bake(&packed->made);
    tn_write_pack(packed->made.knowledge, packed->path, strict_log());
    packed->checksum = checksum_file(packed->path);
}

static void open_pack(void *state) {
    write_pack(state, CATALOG_BEINGS);
}

static void open_large_pack(void *state) {
    write_pack(state, GROWTH * CATALOG_BEINGS);
}

static void load_pack(void *state) {
    packed_catalog *packed = state;
    packed->made.knowledge = tn_load_pack(&(tn_pack_desc){.path = packed->path, .log = strict_log()});
}

// A checksum that holds vouches for every being.
static void check_pack(void *state) {
    packed_catalog *packed = state;
    packed->made.found = checksum_file(packed->path) == packed->checksum ? CATALOG_BEINGS : 0;
}

static void close_pack(void *state) {
    (void)remove(((packed_catalog *)state)->path);
    close_catalog(state);
}

const side tenet_pack = {sizeof(packed_catalog), open_pack, forget_knowledge, load_pack,
                         count_sound_beings,     close_pack};
const side checksum_pack = {sizeof(packed_catalog), open_pack, NULL, check_pack, what_was_found, close_pack};
const side tenet_large_pack = {sizeof(packed_catalog), open_large_pack, forget_knowledge, load_pack,
                               count_sound_beings,     close_pack};
const side checksum_large_pack = {sizeof(packed_catalog), open_large_pack, NULL, check_pack,
                                  what_was_found,         close_pack};

// ---- Reading ----

typedef struct library {
    catalog made;
    tn_being refs[FEW];
    Stats table[CATALOG_BEINGS];
} library;

static void fill_library(library *shelves) {
    bake(&shelves->made);
    tn_random random = {1};
    for (int i = 0; i < FEW; i++)
        shelves->refs[i] = being_at(shelves->made.knowledge, (int)tn_random_below(&random, CATALOG_BEINGS));
}

static void open_library(void *state) {
    open_catalog(state);
    fill_library(state);
}

static void open_library_with_gaps(void *state) {
    library *shelves = state;
    open_catalog(&shelves->made);
    for (int i = 0; i < CATALOG_BEINGS; i += FAMILY) put(&shelves->made.text, "  being_%d_bare: {}\n", i);
    (void)text_of(&shelves->made.text);
    fill_library(shelves);
}

static void read_through_lens(void *state) {
    library *shelves = state;
    tn_lens lens = lens_of(shelves->made.knowledge);
    uint64_t sum = 0;
    for (int pass = 0; pass < PASSES; pass++) {
        for (int i = 0; i < FEW; i++) sum += (uint64_t)tn_through(lens, shelves->refs[i], Stats)->power;
    }
    shelves->made.found = sum;
}

static void open_table(void *state) {
    library *shelves = state;
    tn_random random = {1};
    for (int i = 0; i < CATALOG_BEINGS; i++) shelves->table[i].power = i;
    for (int i = 0; i < FEW; i++) shelves->refs[i].id = tn_random_below(&random, CATALOG_BEINGS);
}

static void read_table(void *state) {
    library *shelves = state;
    uint64_t sum = 0;
    for (int pass = 0; pass < PASSES; pass++) {
        for (int i = 0; i < FEW; i++) sum += (uint64_t)shelves->table[shelves->refs[i].id].power;
    }
    shelves->made.found = sum;
}

const side tenet_knowledge = {sizeof(library), open_library, NULL, read_through_lens, what_was_found, close_catalog};
const side knowledge_with_gaps = {sizeof(library),   open_library_with_gaps, NULL,
                                  read_through_lens, what_was_found,         close_catalog};
const side table_knowledge = {sizeof(library), open_table, NULL, read_table, what_was_found, NULL};
