// The tree of places.
#include "facts.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_FORMATTED = 400, MOST_KEYS_SHOWN = 12 };

void tn_facts_free(tn_facts *facts) {
    const tn_allocator *allocator = facts->spelling.allocator;
    tn_array_free(allocator, &facts->facts);
    tn_map_free(allocator, &facts->by_key);
    tn_interner_free(allocator, &facts->texts);
    (void)tn_buffer_finish(&facts->spelling);
}

static uint32_t intern(tn_facts *facts, const char *text, size_t length) {
    uint32_t id = facts->failed ? 0 : tn_intern(facts->spelling.allocator, &facts->texts, text, length);
    facts->failed |= id == TN_NOT_INTERNED;
    return facts->failed ? 0 : id;
}

uint32_t tn_built_text(tn_facts *facts) {
    facts->failed |= facts->spelling.status != TN_OK;
    uint32_t id = intern(facts, tn_buffer_text(&facts->spelling), facts->spelling.text.count);
    tn_buffer_clear(&facts->spelling);
    return id;
}

uint32_t tn_fact_text(tn_facts *facts, const char *format, ...) {
    char text[LONGEST_FORMATTED];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return intern(facts, text, strlen(text));
}

uint32_t tn_digest_text(tn_facts *facts, uint64_t hash) {
    return tn_fact_text(facts, "(hash %016" PRIx64 ")", hash);
}

static tn_fact_id find_or_add(tn_facts *facts, tn_fact_id parent, uint32_t key) {
    const tn_allocator *allocator = facts->spelling.allocator;
    tn_fact_id found = tn_map_get(&facts->by_key, tn_pair_key(parent, key));
    if (found || facts->failed) return found;
    facts->failed = !facts->facts.count && !tn_array_push(allocator, &facts->facts, (tn_fact){0});
    if (facts->failed) return 0;
    tn_fact fact = {parent, key, {0, 0}, facts->facts.items[parent].is_bookkeeping};
    facts->failed = !tn_array_push(allocator, &facts->facts, fact) ||
                    !tn_map_put(allocator, &facts->by_key, tn_pair_key(parent, key), facts->facts.count - 1);
    return facts->failed ? 0 : facts->facts.count - 1;
}

tn_fact_id tn_add_fact(tn_facts *facts, tn_fact_id parent, uint32_t key, uint32_t value) {
    tn_fact_id fact = find_or_add(facts, parent, key);
    if (fact)
        facts->facts.items[fact].values[facts->side] = value ? value : intern(facts, "present", strlen("present"));
    return fact;
}

tn_fact_id tn_add_bookkeeping(tn_facts *facts, tn_fact_id parent, uint32_t key, uint32_t value) {
    tn_fact_id fact = tn_add_fact(facts, parent, key, value);
    if (fact) facts->facts.items[fact].is_bookkeeping = true;
    return fact;
}

// Lua's tables may nest to any depth, so a long path keeps only its end.
void tn_put_place(tn_buffer *out, const tn_facts *facts, tn_fact_id fact) {
    const tn_fact *all = facts->facts.items;
    uint32_t keys[MOST_KEYS_SHOWN];
    int count = 0;
    for (; all[fact].parent && count < MOST_KEYS_SHOWN; fact = all[fact].parent) keys[count++] = all[fact].key;
    if (all[fact].parent) tn_put(out, "...");
    for (int i = count; i-- > 0;) {
        const char *key = tn_interned(&facts->texts, keys[i]);
        tn_put_format(out, "%s%s", i < count - 1 && *key != '[' ? "." : "", key);
    }
    if (all[fact].parent) return;
    tn_put_format(out, "%s%s", count ? " of " : "", tn_interned(&facts->texts, all[fact].key));
}
