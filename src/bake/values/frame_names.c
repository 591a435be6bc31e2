// Aseprite's tags count the frames of its timeline, whatever it exported. Only the frames' names show when the two
// have come apart.
#include "aseprite.h"

static const char *text_in(const tn_node *map, const char *key) {
    const tn_node *text = tn_node_find(map, key);
    return text ? tn_node_text(text) : "";
}

static const tn_node *name_of(const tn_node *frames, uint32_t index) {
    if (frames->kind == TN_NODE_MAP) return tn_node_key(frames, index);
    const tn_node *name = tn_node_find(tn_node_item(frames, index), "filename");
    return name ? name : tn_node_item(frames, index);
}

// With Split Layers, a frame's name has its layer's in brackets. NULL for one that has none.
static const char *layer_of(const tn_node *name, const tn_node *layers) {
    const char *bracket = strrchr(tn_node_text(name), '(');
    for (uint32_t i = 0; bracket && layers && layers->kind == TN_NODE_LIST && i < tn_node_count(layers); i++) {
        const char *layer = text_in(tn_node_item(layers, i), "name");
        if (strncmp(bracket + 1, layer, strlen(layer)) == 0 && bracket[1 + strlen(layer)] == ')') return layer;
    }
    return NULL;
}

static void check_layers(tn_baking *bake, const tn_node *frames, const tn_node *layers) {
    const char *first = layer_of(name_of(frames, 0), layers);
    const char *last = layer_of(name_of(frames, tn_node_count(frames) - 1), layers);
    if (!first || !last || first == last) return;
    tn_warn(bake, frames, TN_BAD_ASSET,
            "each layer has frames of its own here, so the tags play only '%s'; export without Split Layers", first);
}

// "hero 12.aseprite" has the stem "hero ", and the number 12.
typedef struct numbered_name {
    tn_piece stem;
    long number; // -1 for none
} numbered_name;

static numbered_name split_name(const char *name) {
    enum { MOST_DIGITS = 6 };
    const char *dot = strrchr(name, '.');
    const char *end = dot ? dot : name + strlen(name);
    numbered_name split = {{name, end}, 0};
    for (long worth = 1; split.stem.end > name && tn_is_digit(split.stem.end[-1]) && end - split.stem.end < MOST_DIGITS;
         worth *= 10)
        split.number += worth * (*--split.stem.end - '0');
    if (split.stem.end == end) split.number = -1;
    return split;
}

// How far the second's number is past the first's. It is 1 for names that are not of one series.
static long step_between(const tn_node *first, const tn_node *second) {
    numbered_name one = split_name(tn_node_text(first));
    numbered_name other = split_name(tn_node_text(second));
    size_t length = tn_piece_length(one.stem);
    bool is_series = one.number >= 0 && other.number >= 0 && length == tn_piece_length(other.stem) &&
                     memcmp(one.stem.start, other.stem.start, length) == 0;
    return is_series ? other.number - one.number : 1;
}

// The first frame whose number goes back, or else jumps ahead. 0 for none.
static uint32_t find_break(const tn_node *frames, bool goes_back) {
    for (uint32_t i = 1; i < tn_node_count(frames); i++) {
        long step = step_between(name_of(frames, i - 1), name_of(frames, i));
        if (goes_back ? step < 0 : step > 1) return i;
    }
    return 0;
}

void tn_check_frame_names(tn_baking *bake, const tn_node *frames, const tn_node *meta) {
    const tn_node *tags = tn_node_find(meta, "frameTags");
    bool has_tags = tags && tn_node_count(tags) > 0;
    if (has_tags) check_layers(bake, frames, tn_node_find(meta, "layers"));
    uint32_t disorder = frames->kind == TN_NODE_MAP ? find_break(frames, true) : 0;
    uint32_t at = disorder || !has_tags ? disorder : find_break(frames, false);
    if (!at) return;
    tn_warn(bake, name_of(frames, at), TN_BAD_ASSET, "this frame follows '%s', so the wrong frames may show; %s",
            tn_node_text(name_of(frames, at - 1)),
            disorder ? "let no tool sort the keys, or export as an Array" : "export without Ignore Empty");
}
