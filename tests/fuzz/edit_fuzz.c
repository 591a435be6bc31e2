// Lines of edits, as typed or as a recording holds them, on a small game. Then all of them are undone.
#include "fuzz.h"

#include <tenet/edit.h>
#include <tenet/history.h>

#include <stdlib.h>

static const char text[] =
    "aspects:\n"
    "  Position: {x: number = 0, y: number = 0}\n"
    "  Bag:\n"
    "    note: text = empty\n"
    "    mood: calm | cross = calm\n"
    "    owner: entity\n"
    "    coins: {type: list, of: integer, capacity: 2}\n"
    "    loot: {type: list, of: {item: ref, from: list of entity}}\n"
    "    spots: map of Spot\n"
    "    home: Spot\n"
    "    tint: vector4 = '#fff'\n"
    "records: {Spot: {x: number = 0, y: number = x, by: {type: map, key: integer, of: entity}}}\n"
    "beings:\n"
    "  bat: {Position: {}}\n"
    "  chest: {Bag: {owner: lid}, $children: {lid: {$being: bat}}}\n"
    "scenes: {cave: {one: {$being: bat}, box: {$being: chest, $parent: one}}}\n";

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const tn_memory_file file = {"cave.yaml", text, sizeof text - 1};
    static tn_knowledge *knowledge;
    if (!knowledge) knowledge = tn_bake(&(tn_bake_desc){.files = &file, .file_count = 1});
    tn_runtime *runtime =
        tn_runtime_new(tn_setup_new(&(tn_setup_desc){.knowledge = knowledge, .log = tn_log_nowhere()}));
    tn_editor *editor = tn_editor_new(&(tn_editor_desc){.runtime = &runtime});
    char *lines = calloc(size + 1, 1);
    require(runtime && editor && lines, "the game starts");
    if (size) memcpy(lines, bytes, size);
    for (char *line = lines, *end; line < lines + size; line = end + 1) {
        end = line + strcspn(line, "\n");
        *end = '\0';
        uint64_t before = tn_hash(runtime);
        bool is_refused = tn_run_edit(editor, line, (tn_output){0}, tn_log_nowhere()) != TN_OK;
        require(!is_refused || tn_hash(runtime) == before, "a refusal changes nothing");
        if (is_refused) (void)tn_replay_edit(editor, line);
        tn_single_step(runtime);
    }
    while (tn_run_edit(editor, "undo", (tn_output){0}, tn_log_nowhere()) == TN_OK) tn_single_step(runtime);
    free(lines);
    tn_editor_free(editor);
    tn_runtime_free(runtime);
    return 0;
}
