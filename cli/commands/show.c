// `tenet show`: what the bake made of the content.
#include "commands.h"
#include "game/game.h"

#include "base/utf8.h"
#include "knowledge/knowledge.h"

enum { WIDEST_NAME_COLUMN = 32 };

static bool is_listed(const tn_catalog *catalog, const tn_being_record *being) {
    return !catalog->packages.items[being->package].builtin;
}

static int width_of(const char *name) {
    return (int)tn_utf8_count(name, strlen(name));
}

static void put_being(tn_buffer *out, const tn_knowledge *knowledge, const tn_being_record *being, int column) {
    const tn_catalog *catalog = &knowledge->catalog;
    const char *name = tn_catalog_text(catalog, being->name);
    tn_put_as_text(out, name);
    int gap = width_of(name) < column ? column - width_of(name) + 2 : 2;

    for (uint32_t i = 0; i < being->claims.count; i++, gap = 1) {
        const tn_concept_record *role = &catalog->concepts.items[catalog->indexes.items[being->claims.first + i]];
        tn_put_format(out, "%*s%s", gap, "", i == 0 ? "[" : "");
        tn_put_as_text(out, tn_catalog_text(catalog, role->name));
        tn_put(out, i + 1 == being->claims.count ? "]" : ",");
    }
    tn_range parts = catalog->layouts.items[being->row.layout].parts;
    for (uint32_t i = 0; i < parts.count; i++, gap = 1) {
        tn_put_format(out, "%*s", gap, "");
        tn_put_as_text(out, tn_shape_name(knowledge, catalog->parts.items[parts.first + i].shape));
    }
    tn_put(out, "\n");
}

// A line for each being: its name, the concepts that it claims, and what it is spawned with.
static tn_status list_beings(const tn_knowledge *knowledge) {
    const tn_catalog *catalog = &knowledge->catalog;
    const tn_being_record *first = catalog->beings.items + 1;
    const tn_being_record *end = catalog->beings.items + catalog->beings.count;
    int column = 0;
    for (const tn_being_record *being = first; being < end; being++) {
        int width = width_of(tn_catalog_text(catalog, being->name));
        if (is_listed(catalog, being) && width > column && width <= WIDEST_NAME_COLUMN) column = width;
    }
    tn_buffer out = {.allocator = &heap, .output = tn_output_to(stdout)};
    for (const tn_being_record *being = first; being < end; being++) {
        if (is_listed(catalog, being)) put_being(&out, knowledge, being, column);
    }
    return tn_buffer_finish(&out);
}

int command_show(const options *given, terminal *screen) {
    if (given->json && given->why) return wrong_call("show", "--json and --why cannot be given together");
    game shown = game_from(given, screen);
    shown.checks = CHECK_NOTHING;
    if (!load_game(&shown)) return EXIT_FAILURE;

    tn_status status = TN_OK; // the bake itself has answered --why
    if (given->json) {
        status = tn_write_content(shown.knowledge, tn_output_to(stdout));
    } else if (!given->why) {
        status = list_beings(shown.knowledge);
    }
    if (status == TN_OUT_OF_MEMORY) tn_fail(&shown.desc.log, status, "memory ran out while writing the beings");
    end_game(&shown);
    return status ? EXIT_FAILURE : EXIT_SUCCESS;
}
