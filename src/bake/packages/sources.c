// Reading each package's files: content into documents, scripts into the catalog, and --set into patches.
#include "bake/common/names.h"
#include "base/suggest.h"
#include "formats.h"
#include "manifest.h"
#include "stages.h"

#include <stdlib.h>
#include <string.h>

typedef struct script {
    const tn_source *source;
    const char *name, *inner;
    tn_script_kind kind;
} script;

typedef struct reading {
    tn_baking *bake;
    uint32_t package;
    TN_ARRAY(script) scripts; // of that package
} reading;

static const char lua_ending[] = ".lua";
enum { LUA_ENDING_LENGTH = sizeof lua_ending - 1 };

static bool is_lua(const char *path) {
    size_t length = strlen(path);
    return length > LUA_ENDING_LENGTH &&
           tn_same_but_case(path + length - LUA_ENDING_LENGTH, LUA_ENDING_LENGTH, lua_ending);
}

static tn_file_desc describe(const reading *reader, const tn_package_file *file) {
    const tn_bake_desc *desc = reader->bake->desc;
    const tn_package *package = &reader->bake->packages.items[reader->package];
    tn_file_desc described = {.path = file->path,
                              .package = reader->package,
                              .folder = package->folder,
                              .readers = desc->readers,
                              .reader_count = desc->reader_count,
                              .format = package->format,
                              .game_format = reader->bake->catalog.game.format};
    if (!file->memory) return described;
    described.bytes = file->memory->size ? file->memory->bytes : "";
    described.size = file->memory->size;
    if (package->kind == TN_LOOSE_PACKAGE) {
        described.neighbours = desc->files;
        described.neighbour_count = desc->file_count;
    }
    return described;
}

static void note_script(reading *reader, const tn_source *source, const char *inner, const char *name,
                        tn_script_kind kind) {
    name = source ? tn_scratch_text(reader->bake, "%.*s", (int)(strlen(name) - LUA_ENDING_LENGTH), name) : NULL;
    if (name) (void)tn_keep(reader->bake, &reader->scripts, (script){source, name, inner, kind});
}

static void read_content(reading *reader, const tn_package_file *file, const char *name) {
    tn_baking *bake = reader->bake;
    tn_file_desc described = describe(reader, file);
    uint32_t first = bake->document.sources.count;
    const tn_node *documents = tn_read_document(&bake->document, &described);
    const tn_source *source = first < bake->document.sources.count ? bake->document.sources.items[first] : NULL;
    if (!documents) {
        if (source) (void)tn_keep(bake, &bake->unread, source);
        return;
    }
    if (is_lua(name)) note_script(reader, source, file->inner, name, TN_CONTENT_SCRIPT);
    for (uint32_t i = 0; i < tn_node_count(documents); i++) {
        (void)tn_keep(bake, &bake->documents,
                      (tn_entry){.body = tn_node_item(documents, i), .package = (uint16_t)reader->package});
    }
}

// Notes and workbooks may lie among the content, but goblins.ymal or goblins.yaml.txt was meant to be read.
static void check_ending(tn_baking *bake, const tn_package_file *file) {
    static const tn_keyword endings[] = {".yaml", ".json", ".prefab"};
    const char *ending = strrchr(file->inner, '.');
    if (!ending) return;
    tn_file_desc without = {.path = tn_scratch_text(bake, "%.*s", (int)(ending - file->inner), file->inner)};
    bool was_meant = without.path && strcmp(ending, ".txt") == 0 && tn_is_content_file(&without);
    for (size_t i = 0; i < TN_COUNT_OF(endings); i++) was_meant |= tn_slips_between(ending, endings[i], 1) <= 1;
    if (!was_meant) return;
    tn_report(&bake->document.log,
              (tn_diagnostic){.severity = TN_WARNING, .status = TN_UNKNOWN_FORMAT, .file = file->path},
              "this file is not read, because its name ends in %s", ending);
}

static bool takes_players(const tn_baking *bake) {
    return tn_node_find(bake->packages.items[bake->game].manifest, "players") != NULL;
}

static bool is_for_other_games(const tn_baking *bake, const char *path) {
    if (strcmp(path, TN_PLAYER_EVENTS_FILE) == 0 && !takes_players(bake)) return true;
    return tn_format_of_path(path, NULL) > bake->catalog.game.format;
}

static void read_file(reading *reader, const tn_package_file *file) {
    static const tn_keyword folders[] = {[TN_PLAIN_SCRIPT] = "scripts/",
                                         [TN_BEHAVIOUR_SCRIPT] = "behaviours/",
                                         [TN_CONTENT_SCRIPT] = "content/",
                                         [TN_TEST_SCRIPT] = "tests/"};
    tn_file_desc described = describe(reader, file);
    bool is_loose = reader->bake->packages.items[reader->package].kind == TN_LOOSE_PACKAGE;
    const char *name = file->inner;
    if (!is_loose && is_for_other_games(reader->bake, file->inner)) return;
    if (!is_loose) tn_format_of_path(file->inner, &name);
    size_t kind = is_lua(name) ? TN_PLAIN_SCRIPT : TN_CONTENT_SCRIPT;
    if (!is_loose) {
        kind = 0;
        while (kind < TN_COUNT_OF(folders) && strncmp(name, folders[kind], strlen(folders[kind])) != 0) kind++;
        if (kind == TN_COUNT_OF(folders)) return;
        name += strlen(folders[kind]);
    }
    if (kind == TN_CONTENT_SCRIPT) {
        if (is_loose || is_lua(name) || tn_is_content_file(&described)) {
            read_content(reader, file, name);
        } else {
            check_ending(reader->bake, file);
        }
    } else if (is_lua(name)) {
        note_script(reader, tn_read_source(&reader->bake->document, &described), file->inner, name,
                    (tn_script_kind)kind);
    }
}

static int by_name_and_kind(const void *first, const void *second) {
    const script *one = first;
    const script *other = second;
    int order = strcmp(one->name, other->name);
    if (order == 0) order = (int)one->kind - (int)other->kind;
    return order ? order : (one->source->start > other->source->start) - (one->source->start < other->source->start);
}

// A behaviour's file is a document that defines one being, with no body.
static void define_behaviour(reading *reader, const script *behaviour) {
    const char *name = tn_scratch_text(reader->bake, "%s%s", behaviour->name, lua_ending);
    tn_node start = {.place = behaviour->source->start};
    const tn_node *key = name ? tn_scalar_like(reader->bake, &start, name, strlen(name)) : NULL;
    if (key)
        (void)tn_keep(reader->bake, &reader->bake->documents,
                      (tn_entry){.key = key, .package = (uint16_t)reader->package});
}

static void publish_source(tn_baking *bake, const script *found, tn_script_record *record) {
    tn_catalog *catalog = &bake->catalog;
    record->name = tn_publish_text(bake, found->name);
    record->path = tn_publish_text(bake, found->inner);
    record->source.count = found->source->size;
    if (tn_catalog_add_data(catalog, (size_t)found->source->size + 1, 1, &record->source.first)) {
        memcpy(catalog->data.items + record->source.first, found->source->text, found->source->size);
    } else {
        tn_exhausted(bake);
    }
}

static void publish_script(reading *reader, const script *found) {
    tn_baking *bake = reader->bake;
    tn_catalog *catalog = &bake->catalog;
    const tn_source *source = found->source;
    tn_script_record record = {.package = reader->package, .kind = found->kind};
    if (found->kind != TN_TEST_SCRIPT || !takes_players(bake)) publish_source(bake, found, &record);
    uint32_t file = tn_intern(bake->allocator, &catalog->paths, source->path, strlen(source->path));
    if (file == TN_NOT_INTERNED) {
        tn_exhausted(bake);
        return;
    }
    if (tn_keep(bake, &catalog->scripts, record) && tn_keep(bake, &catalog->script_files, file)) {
        tn_remember(bake, &bake->scripts_by_place, source->start, catalog->scripts.count);
    }
    if (found->kind == TN_BEHAVIOUR_SCRIPT) define_behaviour(reader, found);
}

static void publish_scripts(reading *reader) {
    script *scripts = reader->scripts.items;
    if (reader->scripts.count) qsort(scripts, reader->scripts.count, sizeof *scripts, by_name_and_kind);
    for (uint32_t i = 0; i < reader->scripts.count; i++) {
        if (i && scripts[i].kind == scripts[i - 1].kind && strcmp(scripts[i].name, scripts[i - 1].name) == 0) {
            tn_refuse(reader->bake, &(tn_node){.place = scripts[i].source->start}, TN_DUPLICATE_NAME,
                      "the script %s is also named '%s'; rename one", scripts[i - 1].source->path, scripts[i].name);
        } else {
            publish_script(reader, &scripts[i]);
        }
    }
    reader->scripts.count = 0;
}

static void publish_test(tn_baking *bake, const tn_source *source, tn_script_record *record) {
    tn_range files = bake->packages.items[record->package].files;
    for (uint32_t i = 0; i < files.count; i++) {
        const tn_package_file *file = &bake->files.items[files.first + i];
        if (strcmp(file->path, source->path) != 0) continue;
        const char *name = strstr(file->inner, "tests/") + strlen("tests/");
        name = tn_scratch_text(bake, "%.*s", (int)(strlen(name) - LUA_ENDING_LENGTH), name);
        (void)tn_publish_text(bake, file->inner); // first, since a name may be a text that content has too
        if (name) publish_source(bake, &(script){source, name, file->inner, TN_TEST_SCRIPT}, record);
        return;
    }
}

void tn_publish_tests(tn_baking *bake) {
    for (uint32_t i = 0; i < bake->document.sources.count && !bake->errors && !tn_stopped(bake); i++) {
        const tn_source *source = bake->document.sources.items[i];
        uint32_t number = tn_map_get(&bake->scripts_by_place, source->start);
        tn_script_record *record = number ? &bake->catalog.scripts.items[number - 1] : NULL;
        if (record && record->kind == TN_TEST_SCRIPT && !record->path.id) publish_test(bake, source, record);
    }
}

void tn_read_packages(tn_baking *bake) {
    reading reader = {.bake = bake};
    size_t done = 0;
    for (; reader.package < bake->packages.count && !tn_stopped(bake); reader.package++) {
        tn_range files = bake->packages.items[reader.package].files;
        for (uint32_t i = 0; i < files.count && !tn_stopped(bake); i++) {
            read_file(&reader, &bake->files.items[files.first + i]);
            tn_show_progress(bake, "reading", ++done, bake->files.count);
        }
        publish_scripts(&reader);
    }
    tn_array_free(bake->allocator, &reader.scripts);
}
