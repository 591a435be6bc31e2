// Making and freeing a set-up, and noting its mistakes.
#include "setup.h"

#include "base/suggest.h"
#include "knowledge/contract.h"

#include <string.h>

tn_status tn_refuse_setup(tn_setup *setup, tn_status status, const char *format, ...) {
    if (!setup || !format || status <= TN_OK || status >= TN_STATUS_COUNT) return TN_BAD_ARGUMENT;
    // What looks like a mistake may only be what there was no room to copy.
    if (setup->status == TN_OUT_OF_MEMORY) return setup->latest = TN_OUT_OF_MEMORY;
    va_list arguments;
    va_start(arguments, format);
    (void)tn_report_list(&setup->desc.log, (tn_diagnostic){.severity = TN_ERROR, .status = status}, format, arguments);
    va_end(arguments);
    setup->latest = status;
    tn_fail_setup(setup, status);
    return status;
}

void tn_fail_setup(tn_setup *setup, tn_status status) {
    if (setup && !setup->status) setup->status = status;
    if (setup && status) setup->latest = status;
}

bool tn_setup_exhausted(tn_setup *setup) {
    tn_refuse_setup(setup, TN_OUT_OF_MEMORY, "memory ran out while the game was set up");
    return false;
}

const char *tn_keep_text(tn_setup *setup, const char *text) {
    const char *kept = text ? tn_arena_string(&setup->arena, text, strlen(text)) : NULL;
    if (!text || kept) return kept;
    tn_setup_exhausted(setup);
    return "";
}

static void add_manifest_worlds(tn_setup *setup) {
    static const tn_group groups[] = {TN_PRE_FRAME, TN_FIXED_UPDATE, TN_GAMEPLAY, TN_POST_FRAME};
    const tn_catalog *catalog = &setup->desc.knowledge->catalog;
    if (!catalog->worlds.count) (void)tn_keep(setup, &setup->worlds, (tn_world_desc){.name = "game"});
    for (uint32_t i = 0; i < catalog->worlds.count; i++) {
        const tn_world_record *world = &catalog->worlds.items[i];
        (void)tn_keep(setup, &setup->worlds,
                      (tn_world_desc){tn_catalog_text(catalog, world->name), groups[world->group],
                                      world->presentation != 0, world->sparse != 0});
    }
}

tn_setup *tn_setup_new_(int major, int minor, const tn_setup_desc *desc) {
    const int most_rate = 100000;
    if (!desc) return NULL;
    if (major != TN_VERSION_MAJOR || minor != TN_VERSION_MINOR) {
        tn_fail(&desc->log, TN_VERSION_MISMATCH, "this program was compiled for Tenet %d.%d, and linked with %d.%d",
                major, minor, TN_VERSION_MAJOR, TN_VERSION_MINOR);
        return NULL;
    }
    if (!desc->knowledge || desc->tick_rate < 0 || desc->tick_rate > most_rate || desc->threads < TN_ALL_CORES) {
        tn_fail(&desc->log, TN_BAD_ARGUMENT,
                "tn_setup_new needs Knowledge, a tick_rate from 0 to %d, and no negative count of threads", most_rate);
        return NULL;
    }
    tn_setup *setup = tn_allocate(&desc->allocator, sizeof *setup);
    if (!setup) {
        tn_fail(&desc->log, TN_OUT_OF_MEMORY, "memory ran out while the game was set up");
        return NULL;
    }
    *setup = (tn_setup){.desc = *desc, .arena.allocator = &setup->desc.allocator};
    setup->desc.scene = tn_keep_text(setup, desc->scene);
    add_manifest_worlds(setup);
    tn_fail_setup(setup, tn_check_contract(desc->knowledge, desc->contract, &desc->log));
    return setup;
}

void tn_setup_free(tn_setup *setup) {
    if (!setup) return;
    tn_allocator from = setup->desc.allocator;
    for (uint32_t i = setup->hooks.count; i-- > 0;) {
        tn_declared_hooks *hooks = &setup->hooks.items[i];
        if (hooks->desc.release) hooks->desc.release(hooks->desc.user);
        tn_array_free(&from, &hooks->previous.uses);
    }
    for (uint32_t i = setup->extensions.count; i-- > 0;) {
        if (setup->extensions.items[i].release) setup->extensions.items[i].release(setup->extensions.items[i].user);
    }
    for (uint32_t i = 0; i < setup->systems.count; i++) tn_array_free(&from, &setup->systems.items[i].access.uses);
    for (uint32_t i = 0; i < setup->caches.count; i++) tn_array_free(&from, &setup->caches.items[i].follows.uses);
    for (uint32_t i = 0; i < setup->bridges.count; i++) {
        tn_array_free(&from, &setup->bridges.items[i].source.uses);
        tn_array_free(&from, &setup->bridges.items[i].destination.uses);
    }
    tn_array_free(&from, &setup->worlds);
    tn_array_free(&from, &setup->stores);
    tn_array_free(&from, &setup->systems);
    tn_array_free(&from, &setup->bridges);
    tn_array_free(&from, &setup->caches);
    tn_array_free(&from, &setup->hooks);
    tn_array_free(&from, &setup->behaviours);
    tn_array_free(&from, &setup->handlers);
    tn_array_free(&from, &setup->states);
    tn_array_free(&from, &setup->extensions);
    tn_map_free(&from, &setup->behaviours_by_being);
    tn_map_free(&from, &setup->handlers_by_pair);
    tn_arena_free(&setup->arena);
    tn_release(&from, setup, sizeof *setup);
}

const tn_setup_desc *tn_describe_setup(const tn_setup *setup) {
    return setup ? &setup->desc : NULL;
}

int tn_find_world(tn_setup *setup, const char *name, const char *user) {
    tn_suggestion suggestion = {.typed = name};
    for (uint32_t i = 0; i < setup->worlds.count; i++) {
        if (!name || strcmp(setup->worlds.items[i].name, name) == 0) return (int)i;
        tn_consider(&suggestion, setup->worlds.items[i].name);
    }
    tn_refuse_setup(setup, TN_UNKNOWN_NAME, "%s names the world '%s', which is not declared%s", user, name,
                    tn_suggestion_text(&suggestion));
    return -1;
}
