// Aseprite's JSON, as the one file of a game's assets. Any image that it names is there.
#include "content.h"

#include <tenet/sprites.h>

typedef struct export_file {
    const uint8_t *bytes;
    size_t size;
} export_file;

static tn_path_info describe(void *user, const char *path) {
    (void)user, (void)path;
    return (tn_path_info){.kind = TN_PATH_FILE};
}

static int read_export(void *user, const char *path, tn_output output) {
    (void)path;
    const export_file *file = user;
    if (file->size) (void)output.write(output.user, file->bytes, file->size);
    return 0;
}

static int list_nothing(void *user, const char *path, tn_name_visitor visitor) {
    (void)user, (void)path, (void)visitor;
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    // The real stage would take most of each run to bake.
    const tn_memory_file stage[] = {TEXT_FILE("tenet.yaml", "name: stage"),
                                    TEXT_FILE("content/looks.yaml", "aspects: {Sprite: {sheet: asset}}")};
    const tn_memory_file game = TEXT_FILE("a.yaml", "beings: {hero: {Sprite: {sheet: hero.json}}}");
    const tn_memory_file map = TEXT_FILE("a.tmx", "<map tilewidth='8' tileheight='8'/>");
    tn_knowledge *knowledge = tn_bake(&(tn_bake_desc){
        .files = (const tn_memory_file[]){game, map},
        .file_count = 2,
        .builtins = &(tn_builtin_package){"stage", stage, 2},
        .builtin_count = 1,
        .file_system = {describe, read_export, list_nothing, .user = &(export_file){bytes, size}},
        .log = {.report = print_to_nowhere},
    });
    if (!knowledge) return 0;
    require(tn_describe_sprite_sheet(knowledge, (tn_asset){1}).frame_count > 0, "a sheet that bakes has frames");
    check_pack(knowledge);
    tn_knowledge_free(knowledge);
    return 0;
}
