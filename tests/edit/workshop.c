// A running game with an editor on it.
#include "workshop.h"

#include <tenet/kit.h>

#include <stdlib.h>

static const char *const paths[] = {"game"};

static const char things[] = "aspects:\n"
                             "  Health: {max: {type: integer, min: 1, max: 99}}\n"
                             "  Link: {to: entity, all: list of entity}\n"
                             "  Bag:\n"
                             "    note: text = empty\n"
                             "    mood: calm | cross = calm\n"
                             "    open: flag = false\n"
                             "    aim: {type: vector2, default: [0, 0]}\n"
                             "    prize: ref Alive = none\n"
                             "    coins: {type: list, of: integer, capacity: 2}\n"
                             "    loot: {type: list, of: {item: ref, count: integer = 1}}\n"
                             "    wands: {type: list, of: {left: number = now, now: integer = most, most: integer}}\n"
                             "components: {Burning: {seconds: number}}\n"
                             "concepts: {Alive: [Health, Burning]}\n"
                             "beings:\n"
                             "  bat: {$concepts: [Alive], Health: {max: 5}, Position: {}}\n"
                             "  chest: {Bag: {}, Link: {}, $children: {lid: {$being: bat}}}\n"
                             "  'old: stone': {}\n";

static tn_setup *setup_for(workshop *shop) {
    shop->knowledge = tn_bake(&shop->content);
    assert_silent(&shop->diagnostics);
    tn_setup *setup =
        tn_setup_new(&(tn_setup_desc){.knowledge = shop->knowledge, .log = log_into(&shop->diagnostics), .threads = 1});
    tn_add_kit(setup, NULL);
    return setup;
}

workshop *open_workshop(const char *level) {
    put_scratch_file("game/tenet.yaml", "{name: game, requires: [stage]}");
    put_scratch_file("game/content/things.yaml", things);
    put_scratch_file(LEVEL, level);
    workshop *shop = calloc(1, sizeof *shop);
    assert_non_null(shop);
    shop->content = (tn_bake_desc){.paths = paths, .path_count = 1, .log = log_into(&shop->diagnostics)};
    shop->content.builtins = tn_kit_packages(&shop->content.builtin_count);
    shop->runtime = tn_runtime_new(setup_for(shop));
    assert_non_null(shop->runtime);
    shop->editor = tn_editor_new(
        &(tn_editor_desc){&shop->runtime, &shop->content, tn_live_cell, tn_set_cell, allocator_with(&shop->account)});
    return shop;
}

void reload_workshop(workshop *shop) {
    tn_knowledge *old = shop->knowledge;
    assert_int_equal(tn_reload(&shop->runtime, setup_for(shop)), TN_OK);
    tn_knowledge_free(old);
}

void close_workshop(workshop *shop) {
    assert_silent(&shop->diagnostics);
    tn_editor_free(shop->editor);
    assert_int_equal(shop->account.live_bytes, 0);
    tn_runtime_free(shop->runtime);
    tn_knowledge_free(shop->knowledge);
    free(shop);
}

tn_status try_edit(workshop *shop, const char *line) {
    gathered output = {0};
    tn_status status = tn_run_edit(shop->editor, line, output_into(&output), log_into(&shop->diagnostics));
    (void)snprintf(shop->printed, sizeof shop->printed, "%s", output.text ? output.text : "");
    free(output.text);
    return status;
}

void check_edit(workshop *shop, const char *line, const char *expected, const char *file, int line_number) {
    tn_status status = try_edit(shop, line);
    check_silent(&shop->diagnostics, file, line_number);
    _assert_int_equal(status, TN_OK, file, line_number);
    if (expected) _assert_string_equal(shop->printed, expected, file, line_number);
}
