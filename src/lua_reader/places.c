// A rough reading of Lua's tokens: enough to tell keys, items and braces from strings and comments.
#include "places.h"

#include "base/hash.h"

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

static bool is_letter(char character) {
    int small = character | 0x20;
    return (small >= 'a' && small <= 'z') || character == '_' || (character >= '0' && character <= '9');
}

// The end of a long bracket that starts here, or NULL when none does.
static const char *skip_long(const char *at) {
    size_t level = *at == '[' ? strspn(at + 1, "=") : 0;
    if (*at != '[' || at[level + 1] != '[') return NULL;
    for (at += level + 2; *at; at++) {
        if (*at == ']' && strspn(at + 1, "=") == level && at[level + 1] == ']') return at + level + 2;
    }
    return at;
}

static const char *skip_space(const char *at) {
    for (at += strspn(at, " \t\n\r"); at[0] == '-' && at[1] == '-'; at += strspn(at, " \t\n\r")) {
        const char *end = skip_long(at + 2);
        at = end ? end : at + strcspn(at, "\n");
    }
    return at;
}

static const char *skip_token(const char *at) {
    const char *end = skip_long(at);
    if (end) return end;
    end = at + 1;
    if (*at == '"' || *at == '\'') {
        for (; *end && *end != *at; end++) end += end[0] == '\\' && end[1];
        return end + (*end != '\0');
    }
    while (is_letter(*at) && is_letter(*end)) end++;
    return end;
}

// Whether `name =` or `["name"] =` starts here.
static bool read_key(const char *at, uint64_t *key) {
    bool is_bracketed = *at == '[';
    if (is_bracketed) at = skip_space(at + 1);
    if (is_bracketed ? *at != '"' && *at != '\'' : !is_letter(*at)) return false;
    const char *end = skip_token(at);
    const char *next = skip_space(end);
    if (is_bracketed && *next != ']') return false;
    if (is_bracketed) next = skip_space(next + 1);
    *key = tn_hash_bytes(at + is_bracketed, (size_t)(end - at) - (is_bracketed ? 2 : 0));
    return next[0] == '=' && next[1] != '=';
}

static bool remember(tn_lua_places *places, uint32_t scope, uint64_t key, uint32_t place) {
    uint64_t hash = hash_of(scope, key);
    return tn_map_get(&places->offsets, hash) || tn_map_put(places->allocator, &places->offsets, hash, place);
}

static bool note_entry(tn_lua_places *places, constructor *table, const char *at, uint32_t place) {
    uint64_t key;
    table->expects_entry = false;
    table->last = place;
    if (!read_key(at, &key)) return remember(places, table->scope, table->item_count++, place);
    return remember(places, table->scope, key, place) && remember(places, (uint32_t)ANY_SCOPE, key, place);
}

bool tn_find_lua_places(tn_lua_places *places, const char *text) {
    constructor open[DEEPEST + 1] = {{0}};
    int depth = 0;
    for (const char *at = skip_space(text); *at; at = skip_space(skip_token(at))) {
        constructor *table = &open[depth];
        if (table->expects_entry && *at != '}' && !note_entry(places, table, at, (uint32_t)(at - text) + 1))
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
