// Random catalogs, from fixed seeds: against a naive resolver, and against themselves in other formats.
#include "trial.h"

#include "base/buffer.h"

#include <tenet/math.h>

#include <stdlib.h>

enum { BEINGS = 12, MODS = 2, MOST_PROTOTYPES = 3, ASPECTS = 2, MOST_ITEMS = 256, SEEDS = 60 };

static const tn_allocator heap = {0};

// Each aspect is {n: integer = 1, items: list of integer}.
typedef enum verb { KEEP, SET, ADD, SCALE, VERBS } verb; // ADD appends to a list, and SCALE removes from it

typedef struct edit {
    enum { UNTOUCHED, WRITTEN, REMOVED } presence;
    verb on_number, on_list;
    int number, item;
} edit;

typedef struct being {
    int prototypes[MOST_PROTOTYPES], prototype_count;
    edit edits[1 + MODS][ASPECTS]; // its definition's, then each mod's
} being;

typedef struct value {
    bool present;
    long long number;
    int items[MOST_ITEMS], item_count;
} value;

// ---- The naive resolver: the manual's words, with nothing shared or kept ----

static void apply(value *aspect, const edit *change) {
    if (change->presence == REMOVED) *aspect = (value){.number = 1};
    if (change->presence != WRITTEN) return;
    aspect->present = true;
    if (change->on_number == SET) aspect->number = change->number;
    if (change->on_number == ADD) aspect->number += change->number;
    if (change->on_number == SCALE) aspect->number = (aspect->number * 3 + (aspect->number < 0 ? -1 : 1)) / 2;
    int kept = 0;
    for (int i = 0; i < aspect->item_count && change->on_list != SET; i++) {
        if (change->on_list != SCALE || aspect->items[i] != change->item) aspect->items[kept++] = aspect->items[i];
    }
    if (change->on_list == SET || change->on_list == ADD) aspect->items[kept++] = change->item;
    aspect->item_count = kept;
}

static void visit(const being *all, int index, int aspect, bool *visited, value *result) {
    if (visited[index]) return;
    visited[index] = true;
    for (int i = 0; i < all[index].prototype_count; i++) visit(all, all[index].prototypes[i], aspect, visited, result);
    for (int package = 0; package <= MODS; package++) apply(result, &all[index].edits[package][aspect]);
}

static value resolve(const being *all, int index, int aspect) {
    value result = {.number = 1};
    visit(all, index, aspect, (bool[BEINGS]){0}, &result);
    return result;
}

static void put_expected(tn_buffer *out, const being *all) {
    for (int i = 0; i < BEINGS * ASPECTS; i++) {
        value result = resolve(all, i / ASPECTS, i % ASPECTS);
        tn_put_format(out, "b%d.A%d = ", i / ASPECTS, i % ASPECTS);
        if (result.present) tn_put_format(out, "{\"n\": %lld, \"items\": [", result.number);
        for (int at = 0; at < result.item_count; at++) tn_put_format(out, "%s%d", at ? ", " : "", result.items[at]);
        tn_put(out, result.present ? "]}\n" : "none\n");
    }
}

// ---- Random catalogs ----

static int below(tn_random *random, int limit) {
    return (int)tn_random_below(random, (uint32_t)limit);
}

// It removes only what `so_far` has.
static edit random_edit(tn_random *random, const value *so_far) {
    edit change = {.presence = below(random, 2) ? WRITTEN : UNTOUCHED};
    change.on_number = (verb)below(random, VERBS);
    change.on_list = (verb)below(random, so_far->item_count ? VERBS : SCALE);
    change.number = below(random, 41) - 20;
    change.item = change.on_list == SCALE ? so_far->items[below(random, so_far->item_count)] : below(random, 5);
    if (so_far->present && below(random, 8) == 0) change.presence = REMOVED;
    return change;
}

static void make_catalog(tn_random *random, being *all, int mods) {
    memset(all, 0, BEINGS * sizeof *all);
    for (int index = 0; index < BEINGS; index++) {
        being *made = &all[index];
        made->prototype_count = index ? below(random, MOST_PROTOTYPES + 1) : 0;
        for (int i = 0; i < made->prototype_count; i++) made->prototypes[i] = below(random, index);
        for (int i = 0; i < (1 + mods) * ASPECTS; i++) {
            value so_far = resolve(all, index, i % ASPECTS);
            made->edits[i / ASPECTS][i % ASPECTS] = random_edit(random, &so_far);
        }
    }
}

// ---- Writing them ----

typedef enum format { YAML, JSON, LUA, PREFAB, CSV, TSV, FORMATS } format;

typedef struct cell {
    char text[48];
} cell;

// These are all JSON, which every format takes as a value. They are empty for what is not written.
static cell number_cell(const edit *change) {
    cell made = {""};
    if (change->on_number == SET) (void)snprintf(made.text, sizeof made.text, "%d", change->number);
    if (change->on_number == ADD) (void)snprintf(made.text, sizeof made.text, "{\"$add\": %d}", change->number);
    return change->on_number == SCALE ? (cell){"{\"$scale\": 1.5}"} : made;
}

static cell list_cell(const edit *change) {
    static const char *const around[][2] = {{"", ""}, {"", ""}, {"{\"$append\": ", "}"}, {"{\"$remove\": ", "}"}};
    cell made = {""};
    if (change->on_list != KEEP)
        (void)snprintf(made.text, sizeof made.text, "%s[%d]%s", around[change->on_list][0], change->item,
                       around[change->on_list][1]);
    return made;
}

static cell prototype_cell(const being *written) {
    cell made = {"["};
    for (int i = 0; i < written->prototype_count; i++) {
        size_t used = strlen(made.text);
        (void)snprintf(made.text + used, sizeof made.text - used, "\"b%d\"%s", written->prototypes[i],
                       i + 1 < written->prototype_count ? ", " : "]");
    }
    return written->prototype_count ? made : (cell){"[]"};
}

static void put_map(tn_buffer *out, const being *written, int package) {
    tn_put(out, "{");
    if (package == 0) tn_put_format(out, "\"$prototype\": %s, ", prototype_cell(written).text);
    for (int aspect = 0; aspect < ASPECTS; aspect++) {
        const edit *change = &written->edits[package][aspect];
        if (change->presence == REMOVED) tn_put_format(out, "\"A%d\": \"$remove\", ", aspect);
        if (change->presence != WRITTEN) continue;
        tn_put_format(out, "\"A%d\": {", aspect);
        if (change->on_number) tn_put_format(out, "\"n\": %s, ", number_cell(change).text);
        if (change->on_list) tn_put_format(out, "\"items\": %s", list_cell(change).text);
        tn_put(out, "}, ");
    }
    tn_put(out, "}");
}

static void put_setting(tn_buffer *out, format as, int aspect, const char *field, const char *text) {
    if (as == PREFAB) {
        if (*text) tn_put_format(out, "A%d%s = %s\n", aspect, field, text);
        return;
    }
    tn_put(out, as == CSV ? ",\"" : "\t\"");
    for (; *text; text++) tn_put_bytes(out, *text == '"' ? "\"\"" : text, *text == '"' ? 2 : 1);
    tn_put(out, "\"");
}

static void put_flat(tn_buffer *out, format as, const being *written, int index) {
    tn_put_format(out, as == PREFAB ? "[b%d]\n$prototype = " : "b%d", index);
    if (as == PREFAB) tn_put_format(out, "%s\n", prototype_cell(written).text);
    if (as != PREFAB) put_setting(out, as, 0, "", prototype_cell(written).text);
    for (int aspect = 0; aspect < ASPECTS; aspect++) {
        const edit *change = &written->edits[0][aspect];
        bool has_fields = change->presence == WRITTEN && (change->on_number || change->on_list);
        const char *whole = change->presence == REMOVED ? "$remove" : "{}";
        put_setting(out, as, aspect, "", change->presence && !has_fields ? whole : "");
        put_setting(out, as, aspect, ".n", has_fields ? number_cell(change).text : "");
        put_setting(out, as, aspect, ".items", has_fields ? list_cell(change).text : "");
    }
    tn_put(out, "\n");
}

static void put_as_lua(tn_buffer *out, const char *json) {
    for (; *json; json++) {
        int length = *json == '"' ? (int)strcspn(json + 1, "\"") + 2 : 1;
        if (json[length] == ':') {
            tn_put_format(out, "[%.*s] =", length, json);
            json += length;
        } else if (*json == '[' || *json == ']') {
            tn_put(out, *json == '[' ? "{" : "}");
        } else {
            tn_put_bytes(out, json, (size_t)length);
            json += length - 1;
        }
    }
}

static void put_file(tn_buffer *out, format as, const being *all, const int *indexes, int count) {
    static const char *const starts[] = {"yaml\nbeings:\n",
                                         "json\n{\"beings\": {\n",
                                         "lua\nreturn {beings = {\n",
                                         "prefab\n",
                                         "csv\nname,$prototype,A0,A0.n,A0.items,A1,A1.n,A1.items\n",
                                         "tsv\nname\t$prototype\tA0\tA0.n\tA0.items\tA1\tA1.n\tA1.items\n"};
    tn_put(out, starts[as]);
    for (int i = 0; i < count; i++) {
        if (as >= PREFAB) {
            put_flat(out, as, &all[indexes[i]], indexes[i]);
            continue;
        }
        tn_buffer json = {.allocator = &heap};
        tn_put_format(&json, "  \"b%d\": ", indexes[i]);
        put_map(&json, &all[indexes[i]], 0);
        (as == LUA ? put_as_lua : tn_put)(out, tn_buffer_text(&json));
        tn_put(out, as == YAML ? "\n" : ",\n");
        (void)tn_buffer_finish(&json);
    }
    if (as == JSON || as == LUA) tn_put(out, "}}\n");
}

// The beings are shuffled, and dealt into three files with random names. FORMATS picks a format for each.
static void put_game(tn_buffer *out, tn_random *random, const being *all, format as) {
    int order[BEINGS] = {0};
    for (int i = 0; i < BEINGS; i++) {
        int other = below(random, i + 1);
        order[i] = order[other];
        order[other] = i;
    }
    tn_put_format(out, "== game/content/%d_shapes.yaml\naspects:\n", below(random, 1000));
    for (int i = 0; i < ASPECTS; i++) tn_put_format(out, "  A%d: {n: integer = 1, items: list of integer}\n", i);
    for (int first = 0; first < BEINGS; first += BEINGS / 3) {
        tn_put_format(out, "== game/content/%d_%d.", below(random, 1000), first);
        put_file(out, as == FORMATS ? (format)below(random, FORMATS) : as, all, order + first, BEINGS / 3);
    }
}

// They are given last first, so that only `after` can put them in order.
static void put_mods(tn_buffer *out, const being *all) {
    for (int mod = MODS; mod > 0; mod--) {
        tn_put_format(out, "== mod%d/tenet.yaml\nname: mod%d\nafter: [mod%d]\n", mod, mod, mod - 1);
        tn_put_format(out, "== mod%d/content/a.yaml\npatches:\n", mod);
        for (int index = 0; index < BEINGS; index++) {
            tn_put_format(out, "  b%d: ", index);
            put_map(out, &all[index], mod);
            tn_put(out, "\n");
        }
    }
}

static trial *try_catalog(tn_random *random, const being *all, format as, bool with_mods) {
    tn_buffer files = {.allocator = &heap};
    tn_buffer expected = {.allocator = &heap};
    put_game(&files, random, all, as);
    if (with_mods) put_mods(&files, all);
    put_expected(&expected, all);
    trial *tried = try_files(tn_buffer_text(&files));
    assert_said(tried, "");
    assert_values(tried, tn_buffer_text(&expected));
    (void)tn_buffer_finish(&files);
    (void)tn_buffer_finish(&expected);
    return tried;
}

TEST(prototypes_and_patches_resolve_as_the_naive_resolver_says) {
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        tn_random random = {seed};
        being all[BEINGS];
        make_catalog(&random, all, MODS);
        end_trial(try_catalog(&random, all, YAML, true));
    }
}

TEST(no_format_name_or_order_of_files_changes_a_value) {
    for (uint64_t seed = 1; seed <= SEEDS / FORMATS; seed++) {
        tn_random random = {seed};
        being all[BEINGS];
        make_catalog(&random, all, 0);
        char *first = NULL;
        for (format as = YAML; as <= FORMATS; as++) {
            trial *tried = try_catalog(&random, all, as, false);
            char *shown = shown_by(tried->knowledge);
            if (first) assert_string_equal(shown, first);
            free(first);
            first = shown;
            end_trial(tried);
        }
        free(first);
    }
}

RUN_TESTS(SCRATCH_CASE(prototypes_and_patches_resolve_as_the_naive_resolver_says),
          SCRATCH_CASE(no_format_name_or_order_of_files_changes_a_value))
