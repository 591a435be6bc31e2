// Reading the nodes whose meaning no shape declares: keys, flags, counts and lists of names.
#include "baking.h"

#include "base/number.h"

#include <string.h>

static bool spells(const tn_node *node, const char *word) {
    return node->kind == TN_NODE_SCALAR && tn_piece_is(tn_trimmed(node), word);
}

bool tn_is_nothing(const tn_node *node) {
    if (node->kind != TN_NODE_SCALAR) return node->kind == TN_NODE_NULL;
    return !(node->flags & TN_NODE_QUOTED) && (spells(node, "~") || spells(node, "null"));
}

bool tn_is_none(const tn_node *node) {
    return spells(node, "none") || tn_is_nothing(node);
}

bool tn_is_removal(const tn_node *node) {
    return node->kind == TN_NODE_SCALAR && node->spelling->text[0] == '$' && spells(node, "$remove");
}

bool tn_is_written_in(const tn_baking *bake, const tn_node *node, const char *ending) {
    const tn_source *source = tn_source_of(&bake->document, node->place);
    return source && tn_piece_is(tn_piece_of(tn_stem_of(source->path).end), ending);
}

bool tn_removes_value(const tn_baking *bake, const tn_field_plan *field, const tn_node *node, bool is_entry) {
    if (!tn_is_removal(node)) return false;
    bool may_be_text = field->record.flags & TN_FIELD_INFERRED || field->record.type == TN_TEXT;
    if (!(node->flags & TN_NODE_QUOTED) || !may_be_text) return true;
    // These two have no way to write it without quotes.
    return (tn_is_written_in(bake, node, ".json") || tn_is_written_in(bake, node, ".lua")) &&
           (is_entry || tn_format_has(tn_format_of(bake, node), TN_FORMAT_REMOVES_TEXTS));
}

bool tn_expect_map(tn_baking *bake, const tn_node *node, const char *what) {
    if (node->kind == TN_NODE_MAP || tn_is_nothing(node)) return true;
    if (node->kind == TN_NODE_LIST && tn_node_count(node) == 0) return true;
    tn_refuse(bake, node, TN_WRONG_TYPE, "%s takes a map, as in {name: value}, not %s", what,
              tn_node_phrase(node).text);
    return false;
}

bool tn_expect_scalar(tn_baking *bake, const tn_node *node, const char *what) {
    if (node->kind == TN_NODE_SCALAR) return true;
    tn_refuse(bake, node, TN_WRONG_TYPE, "%s takes a name or other text, not %s", what, tn_node_phrase(node).text);
    return false;
}

bool tn_read_flag(tn_baking *bake, const tn_node *node, const char *what) {
    if (!node) return false;
    bool flag = false;
    if (!tn_piece_as_flag(tn_trimmed(node), &flag)) {
        tn_refuse(bake, node, TN_WRONG_TYPE, "%s takes true or false, not %s", what, tn_node_phrase(node).text);
    }
    return flag;
}

bool tn_read_count(tn_baking *bake, const tn_node *node, const char *what, uint32_t most, uint32_t *number) {
    const char *text = tn_node_text(node);
    int64_t read = 0;
    tn_parsed parsed = tn_parse_integer(text, strlen(text), &read);
    if (parsed == TN_PARSED && read >= 1 && read <= most) {
        *number = (uint32_t)read;
        return true;
    }
    tn_refuse(bake, node, parsed == TN_PARSED || parsed == TN_TOO_LARGE ? TN_OUT_OF_RANGE : TN_WRONG_TYPE,
              "%s takes a whole number from 1 to %u, not %s", what, most, tn_node_phrase(node).text);
    return false;
}

tn_nodes tn_read_scalars(tn_baking *bake, const tn_node *node, const char *what) {
    if (!node || tn_is_nothing(node)) return (tn_nodes){0};
    node = tn_cell_as_list(&bake->document, node);
    if (!node || (node->kind == TN_NODE_MAP && tn_node_count(node) == 0)) return (tn_nodes){0};
    tn_nodes nodes =
        node->kind == TN_NODE_LIST ? (tn_nodes){node->children->nodes, node->children->count} : (tn_nodes){node, 1};
    for (uint32_t i = 0; i < nodes.count; i++) {
        if (nodes.items[i].kind == TN_NODE_SCALAR) continue;
        tn_refuse(bake, &nodes.items[i], TN_WRONG_TYPE, "%s takes a list of names, and this is %s", what,
                  tn_node_phrase(&nodes.items[i]).text);
        return (tn_nodes){0};
    }
    return nodes;
}

int tn_match_key_among(tn_baking *bake, const tn_node *key, const tn_keyword *known, size_t count, const char *where) {
    for (size_t i = 0; i < count; i++) {
        if (tn_node_is(key, known[i])) return (int)i;
    }
    tn_suggestion suggestion = {.typed = tn_node_text(key)};
    char choices[256] = "; it may be one of";
    for (size_t i = 0; i < count; i++) {
        tn_consider(&suggestion, known[i]);
        size_t used = strlen(choices);
        (void)snprintf(choices + used, sizeof choices - used, "%s %s", i ? "," : ":", known[i]);
    }
    tn_refuse(bake, key, TN_UNKNOWN_KEY, "%s means nothing %s%s", tn_node_phrase(key).text, where,
              suggestion.nearest ? tn_suggestion_text(&suggestion) : choices);
    return -1;
}

bool tn_lacks_dollar(const tn_node *key, const tn_keyword *known, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (spells(key, known[i] + 1)) return true;
    }
    return false;
}

tn_node *tn_scalar_like(tn_baking *bake, const tn_node *like, const char *text, size_t length) {
    const tn_spelling *spelling = tn_spell(&bake->document, text, length);
    tn_node *node = spelling ? tn_scratch(bake, sizeof *node) : NULL;
    if (!node) return NULL;
    *node = *like;
    node->kind = TN_NODE_SCALAR;
    node->spelling = spelling;
    return node;
}

tn_node *tn_make_pair(tn_baking *bake, const tn_node *key, const tn_node *value) {
    if (!key || !value) return NULL;
    tn_children *children = tn_scratch(bake, sizeof *children + 2 * sizeof(tn_node));
    tn_node *map = children ? tn_scratch(bake, sizeof *map) : NULL;
    if (!map) return NULL;
    children->count = 1;
    children->nodes[0] = *key;
    children->nodes[1] = *value;
    *map = (tn_node){.children = children, .place = value->place, .width = value->width, .kind = TN_NODE_MAP};
    return map;
}

tn_node *tn_scalar_part(tn_baking *bake, const tn_node *scalar, size_t start, size_t length) {
    const char *whole = tn_node_text(scalar);
    tn_piece text = tn_trim((tn_piece){whole + start, whole + start + length});
    length = tn_piece_length(text);
    tn_node *part = tn_scalar_like(bake, scalar, text.start, length);
    if (!part) return NULL;
    // Escapes and folded lines make a scalar differ from its file's bytes, and then the part keeps the whole's place.
    uint32_t quotes = scalar->flags & TN_NODE_QUOTED && scalar->width == scalar->spelling->length + 2 ? 1 : 0;
    if (length && (quotes || scalar->width == scalar->spelling->length)) {
        part->place += (tn_place)(text.start - whole) + quotes;
        part->width = (uint16_t)length;
    }
    return part;
}

bool tn_same_nodes(const tn_node *one, const tn_node *other) {
    if (!one || !other || one->kind != other->kind || tn_node_count(one) != tn_node_count(other)) return false;
    if (one->kind == TN_NODE_SCALAR) return tn_same_spelling(one->spelling, other->spelling);
    if (one->kind != TN_NODE_LIST && one->kind != TN_NODE_MAP) return one->kind == TN_NODE_NULL;
    for (uint32_t i = 0; i < tn_node_count(one) * (one->kind == TN_NODE_MAP ? 2 : 1); i++) {
        if (!tn_same_nodes(tn_node_item(one, i), tn_node_item(other, i))) return false;
    }
    return true;
}

const tn_entry *tn_latest_with(tn_baking *bake, const tn_entry *first, const char *key) {
    const tn_entry *latest = NULL;
    for (const tn_entry *entry = first; entry; entry = entry->next) {
        const tn_node *value = tn_node_find(entry->body, key);
        if (!value) continue;
        if (latest && latest->is_patch && entry->is_patch && latest->owner == entry->owner) {
            const tn_node *earlier = tn_node_find(latest->body, key);
            tn_phrase what;
            (void)snprintf(what.text, sizeof what.text, "the %s of %.200s", key, tn_node_phrase(entry->key).text);
            tn_check_conflict(bake, (tn_written){earlier, latest->package}, (tn_written){value, entry->package},
                              !tn_same_nodes(earlier, value), what.text);
        }
        latest = entry;
    }
    return latest;
}
