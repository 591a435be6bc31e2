// The bake's diagnostics: each is given once, and all in order of file and line.
#include "baking.h"

#include "base/hash.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_WARNINGS = 100, MOST_SEARCHES = 256, LONGEST_QUOTE = 80 };

static uint64_t key_of(const tn_diagnostic *diagnostic) {
    uint64_t key =
        tn_hash_mix(tn_hash_string(diagnostic->message), diagnostic->file ? tn_hash_string(diagnostic->file) : 0);
    return tn_hash_mix(key, tn_pair_key((uint32_t)diagnostic->line, (uint32_t)diagnostic->column));
}

static uint32_t rank_of(const tn_baking *bake, const char *file) {
    uint32_t rank = 0;
    const tn_document *document = &bake->document;
    while (file && rank < document->sources.count && strcmp(document->sources.items[rank]->path, file) != 0) rank++;
    return file ? rank + 1 : 0;
}

static void pass_on(const tn_baking *bake, const tn_diagnostic *diagnostic) {
    tn_send_diagnostic(bake->desc->log, diagnostic);
}

static bool copy_text(tn_baking *bake, const char **text) {
    if (!*text) return true;
    *text = tn_arena_string(&bake->arena, *text, strlen(*text));
    return *text;
}

// The source line is not copied: it lasts as long as the document.
static void hold(void *user, const tn_diagnostic *diagnostic) {
    tn_baking *bake = user;
    bool is_error = diagnostic->severity == TN_ERROR;
    uint64_t key = key_of(diagnostic);
    if (tn_map_get(&bake->said, key) || (is_error && tn_stopped(bake) && bake->errors)) return;
    if (!is_error && ++bake->warnings > MOST_WARNINGS) return;
    bake->errors += is_error;
    bool is_final = diagnostic->status == TN_PAST_LIMIT || diagnostic->status == TN_OUT_OF_MEMORY;
    if (bake->errors == TN_MOST_ERRORS || is_final) bake->halted = true;

    tn_held_diagnostic held = {*diagnostic, rank_of(bake, diagnostic->file), bake->diagnostics.count};
    if (copy_text(bake, &held.diagnostic.message) && copy_text(bake, &held.diagnostic.file) &&
        tn_map_put(bake->allocator, &bake->said, key, 1) && tn_array_push(bake->allocator, &bake->diagnostics, held)) {
        return;
    }
    pass_on(bake, diagnostic); // out of order, but not lost
}

tn_log tn_holding_log(tn_baking *bake) {
    return (tn_log){hold, bake};
}

static int by_place(const void *first, const void *second) {
    const tn_held_diagnostic *one = first;
    const tn_held_diagnostic *other = second;
    if (one->file_rank != other->file_rank) return one->file_rank < other->file_rank ? -1 : 1;
    if (one->diagnostic.line != other->diagnostic.line) return one->diagnostic.line - other->diagnostic.line;
    if (one->diagnostic.column != other->diagnostic.column) return one->diagnostic.column - other->diagnostic.column;
    return one->arrival < other->arrival ? -1 : 1;
}

void tn_release_diagnostics(tn_baking *bake) {
    uint32_t count = bake->diagnostics.count;
    if (count) qsort(bake->diagnostics.items, count, sizeof *bake->diagnostics.items, by_place);
    for (uint32_t i = 0; i < count; i++) pass_on(bake, &bake->diagnostics.items[i].diagnostic);

    tn_diagnostic note = {.severity = TN_WARNING, .status = TN_PAST_LIMIT};
    if (bake->errors >= TN_MOST_ERRORS) {
        tn_report(&bake->desc->log, note, "the bake stopped at %d errors, and there may be more", TN_MOST_ERRORS);
    } else if (bake->warnings > MOST_WARNINGS) {
        tn_report(&bake->desc->log, note, "only the first %d warnings are shown", MOST_WARNINGS);
    }
}

uint32_t tn_format_of(const tn_baking *bake, const tn_node *node) {
    const tn_source *source = tn_source_of(&bake->document, node->place);
    return source ? bake->packages.items[source->package].format : TN_FIRST_FORMAT;
}

tn_phrase tn_where(const tn_baking *bake, const tn_node *node) {
    tn_location location = tn_locate(&bake->document, node->place);
    tn_phrase phrase;
    (void)snprintf(phrase.text, sizeof phrase.text, "%.460s:%d", location.path ? location.path : "", location.line);
    return phrase;
}

tn_phrase tn_package_phrase(const tn_baking *bake, uint32_t package) {
    const tn_package *found = &bake->packages.items[package];
    if (package == 0) return (tn_phrase){"the built-in definitions"};
    if (found->kind == TN_LOOSE_PACKAGE) return (tn_phrase){"the files given alone"};
    if (found->kind == TN_SET_PACKAGE) return (tn_phrase){"--set"};
    tn_phrase phrase;
    (void)snprintf(phrase.text, sizeof phrase.text, "package '%.200s'", found->name);
    return phrase;
}

tn_phrase tn_node_phrase(const tn_node *node) {
    switch (node->kind) {
    case TN_NODE_NULL: return (tn_phrase){"nothing"};
    case TN_NODE_LIST: return (tn_phrase){"a list"};
    case TN_NODE_FUNCTION: return (tn_phrase){"a function"};
    case TN_NODE_SCALAR: break;
    default: return (tn_phrase){"a map"};
    }
    const tn_spelling *spelling = node->spelling;
    int shown = spelling->length < LONGEST_QUOTE ? (int)spelling->length : LONGEST_QUOTE;
    while ((spelling->text[shown] & 0xC0) == 0x80) shown--;
    tn_phrase phrase;
    (void)snprintf(phrase.text, sizeof phrase.text, "'%.*s%s'", shown, spelling->text,
                   spelling->text[shown] ? "..." : "");
    return phrase;
}

bool tn_may_be_unread(tn_baking *bake, const char *name) {
    if (bake->unread.count == 0) return false;
    // The bake has failed already, so it is not worth searching for ever.
    if (++bake->searches_in_unread > MOST_SEARCHES) return true;
    for (uint32_t i = 0; i < bake->unread.count; i++) {
        const tn_source *source = bake->unread.items[i];
        // A Lua file makes up its names, and a map is named after its file.
        if (strstr(source->text, name) || strstr(source->path, name) || strstr(source->path, ".lua")) return true;
    }
    return false;
}

bool tn_check_reach(tn_baking *bake, const tn_node *name, uint32_t user, uint32_t owner) {
    if (tn_reaches(bake, user, owner)) return true;
    const char *remedy = "add it to `requires` or `after` in tenet.yaml";
    if (bake->packages.items[owner].kind == TN_LOOSE_PACKAGE) remedy = "no package sees those";
    if (user == bake->game && bake->packages.items[owner].kind == TN_FOLDER_PACKAGE) {
        remedy = "it is a mod, and loads after the game unless the game's `requires` or `after` names it";
    }
    tn_refuse(bake, name, TN_MISSING_DEPENDENCY, "%s comes from %s, which %s does not depend on; %s",
              tn_node_phrase(name).text, tn_package_phrase(bake, owner).text, tn_package_phrase(bake, user).text,
              remedy);
    return false;
}

bool tn_check_conflict(tn_baking *bake, tn_written earlier, tn_written later, bool differ, const char *what) {
    if (bake->packages.items[later.package].kind == TN_SET_PACKAGE) return false;
    if (earlier.package == later.package) {
        const tn_node *last = tn_later(earlier.node, later.node);
        tn_refuse(bake, last, TN_PATCH_CONFLICT, "%s is patched twice in one package: here, and at %s", what,
                  tn_where(bake, last == later.node ? earlier.node : later.node).text);
        return true;
    }
    if (!differ || tn_reaches(bake, later.package, earlier.package)) return false;
    tn_phrase winner = tn_package_phrase(bake, later.package);
    tn_phrase loser = tn_package_phrase(bake, earlier.package);
    tn_phrase place = tn_where(bake, earlier.node);
    const char *remedy = "to choose, name one in the other's `after`";
    if (bake->packages.items[bake->game].refuses_conflicts) {
        tn_refuse(bake, later.node, TN_PATCH_CONFLICT, "%s and %s (%s) disagree about %s; %s", winner.text, loser.text,
                  place.text, what, remedy);
    } else {
        tn_warn(bake, later.node, TN_PATCH_CONFLICT,
                "%s and %s (%s) disagree about %s, and %s wins by loading later; %s", winner.text, loser.text,
                place.text, what, winner.text, remedy);
    }
    return true;
}
