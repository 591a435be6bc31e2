// A rough reading of Lua's text: enough to tell keys, items and braces apart.
#include "places.h"

#include "base/hash.h"
#include "script/vm/tokens.h"

#include <string.h>

enum { DEEPEST = 200, ANY_SCOPE = -1 };

typedef struct constructor {
    uint32_t scope;
    uint32_t item_count;
    uint32_t last;      // 1 + the offset of the key or item being read
    int parentheses;    // open ones, between which a comma starts no item
    bool expects_entry; // after '{', ',' or ';'
} constructor;

static uint64_t hash_of(uint32_t scope, uint64_t key) {
    return tn_hash_mix(tn_hash_mix(1, scope), key);
}

// Whether `name =` or `["name"] =` starts here.
static bool read_key(const char *at, const char *text_end, uint64_t *key) {
    bool is_bracketed = *at == '[';
    if (is_bracketed) at = tn_lua_skip_space(at + 1, text_end);
    if (is_bracketed ? *at != '"' && *at != '\'' : !tn_lua_is_in_word(*at)) return false;
    const char *end = tn_lua_skip_token(at, text_end);
    const char *next = tn_lua_skip_space(end, text_end);
    if (is_bracketed && *next != ']') return false;
    if (is_bracketed) next = tn_lua_skip_space(next + 1, text_end);
    *key = tn_hash_bytes(at + is_bracketed, (size_t)(end - at) - (is_bracketed ? 2 : 0));
    return next[0] == '=' && next[1] != '=';
}

static bool remember(tn_lua_places *places, uint32_t scope, uint64_t key, uint32_t place) {
    uint64_t hash = hash_of(scope, key);
    return tn_map_get(&places->offsets, hash) || tn_map_put(places->allocator, &places->offsets, hash, place);
}

static bool note_entry(tn_lua_places *places, constructor *table, const char *at, const char *end, uint32_t place) {
    uint64_t key;
    table->expects_entry = false;
    table->last = place;
    if (!read_key(at, end, &key)) return remember(places, table->scope, table->item_count++, place);
    return remember(places, table->scope, key, place) && remember(places, (uint32_t)ANY_SCOPE, key, place);
}

bool tn_find_lua_places(tn_lua_places *places, const char *text) {
    constructor open[DEEPEST + 1] = {{0}};
    int depth = 0;
    const char *end = text + strlen(text);
    for (const char *at = tn_lua_skip_space(text, end); *at; at = tn_lua_skip_space(tn_lua_skip_token(at, end), end)) {
        constructor *table = &open[depth];
        if (table->expects_entry && *at != '}' && !note_entry(places, table, at, end, (uint32_t)(at - text) + 1))
            return false;
        if (*at == '{' && depth < DEEPEST) open[++depth] = (constructor){.scope = table->last, .expects_entry = true};
        if (*at == '}' && depth > 0) depth--;
        table->parentheses += (*at == '(') - (*at == ')');
        if ((*at == ',' || *at == ';') && depth > 0 && !table->parentheses) table->expects_entry = true;
    }
    return true;
}

uint32_t tn_lua_place_of_key(const tn_lua_places *places, uint32_t scope, const char *key, size_t length) {
    uint64_t hash = tn_hash_bytes(key, length);
    uint32_t place = tn_map_get(&places->offsets, hash_of(scope, hash));
    return place ? place : tn_map_get(&places->offsets, hash_of((uint32_t)ANY_SCOPE, hash));
}

uint32_t tn_lua_place_of_item(const tn_lua_places *places, uint32_t scope, uint32_t index) {
    return tn_map_get(&places->offsets, hash_of(scope, index));
}
