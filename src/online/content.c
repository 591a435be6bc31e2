// The hash by which peers know that they have the same game. It is of all that a pack holds, since even a link between
// two states that leads elsewhere makes another game, but for the tests, which no match runs.
#include "match.h"

#include "base/hash.h"

typedef struct span {
    size_t start, end;
} span;

static void widen(span *whole, size_t start, size_t size) {
    if (start < whole->start) whole->start = start;
    if (start + size > whole->end) whole->end = start + size;
}

static void take_in_text(span *whole, const tn_catalog *catalog, tn_text text) {
    if (!text.id) return;
    widen(whole, (size_t)(tn_catalog_text(catalog, text) - catalog->texts.characters.items),
          tn_interned_length(&catalog->texts, text.id) + 1);
}

static uint64_t mix_in(uint64_t hash, const void *bytes, size_t size) {
    return tn_hash_mix(hash, tn_hash_bytes(bytes, size));
}

static uint64_t mix_in_all_but(uint64_t hash, const void *bytes, size_t size, span gap) {
    hash = mix_in(hash, bytes, gap.start);
    return gap.start < gap.end && gap.end < size ? mix_in(hash, (const char *)bytes + gap.end, size - gap.end) : hash;
}

// The bake has put the tests' texts together, and their sources. A path comes first, and a name may be older.
static uint64_t mix_in_texts_and_data(uint64_t hash, const tn_catalog *catalog) {
    span texts = {catalog->texts.characters.count, 0};
    span data = {catalog->data.count, 0};
    for (uint32_t i = 0; i < catalog->scripts.count; i++) {
        const tn_script_record *script = &catalog->scripts.items[i];
        if (script->kind != TN_TEST_SCRIPT) continue;
        take_in_text(&texts, catalog, script->path);
        if (script->name.id > script->path.id) take_in_text(&texts, catalog, script->name);
        widen(&data, script->source.first, (size_t)script->source.count + 1);
    }
    hash = mix_in_all_but(hash, catalog->texts.characters.items, catalog->texts.characters.count, texts);
    return mix_in_all_but(hash, catalog->data.items, catalog->data.count, data);
}

static uint64_t mix_in_scripts(uint64_t hash, const tn_catalog *catalog) {
    for (uint32_t i = 0; i < catalog->scripts.count; i++) {
        const tn_script_record *script = &catalog->scripts.items[i];
        if (script->kind != TN_TEST_SCRIPT) hash = mix_in(hash, script, sizeof *script);
    }
    for (uint32_t i = 0; i < catalog->callbacks.count; i++) {
        tn_callback_record callback = catalog->callbacks.items[i];
        callback.script = catalog->scripts.items[callback.script].source.first; // its index counts tests
        hash = mix_in(hash, &callback, sizeof callback);
    }
    return hash;
}

uint64_t tn_hash_whole_content(const tn_knowledge *knowledge) {
    tn_catalog rest = knowledge->catalog;
    uint64_t hash = mix_in_scripts(mix_in_texts_and_data(tn_hash_bytes(&rest.game, sizeof rest.game), &rest), &rest);
    rest.data.count = rest.scripts.count = rest.callbacks.count = 0;
#define MIX_IN(type, name) hash = mix_in(hash, rest.name.items, rest.name.count * sizeof(type));
    TN_CATALOG_TABLES(MIX_IN)
#undef MIX_IN
    return hash;
}
