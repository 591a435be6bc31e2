// Building a tree. Children wait on one stack until their list or map closes, and then move to the arena together.
#include "builder.h"

#include "source.h"

// The bake shows no more than this, so a reader need not look for more.
enum { MOST_MISTAKES = 100 };

static bool give_up(tn_builder *builder) {
    builder->failed = true;
    return false;
}

bool tn_builder_exhausted(tn_builder *builder) {
    tn_document_exhausted(builder->document);
    return give_up(builder);
}

bool tn_abandon(tn_builder *builder, tn_node at, tn_status status, const char *format, ...) {
    if (builder->failed) return false;
    va_list arguments;
    va_start(arguments, format);
    tn_report_at(builder->document, &at, TN_ERROR, status, format, arguments);
    va_end(arguments);
    return give_up(builder);
}

bool tn_complain(tn_builder *builder, tn_node at, tn_status status, const char *format, ...) {
    if (builder->failed) return false;
    va_list arguments;
    va_start(arguments, format);
    tn_report_at(builder->document, &at, TN_ERROR, status, format, arguments);
    va_end(arguments);
    if (++builder->mistakes > MOST_MISTAKES) give_up(builder);
    return false;
}

bool tn_add_node(tn_builder *builder, tn_node node) {
    if (builder->failed) return false;
    node.flags |= builder->flags;
    return tn_array_push(builder->document->allocator, &builder->pending, node) || tn_builder_exhausted(builder);
}

tn_node tn_make_scalar(tn_builder *builder, tn_node at, const char *text, size_t length) {
    at.kind = TN_NODE_NULL;
    if (builder->failed) return at;
    if ((builder->text_bytes += length) > TN_MOST_TEXT_BYTES) {
        tn_abandon(builder, at, TN_PAST_LIMIT, "this file makes more text than the limit of %d bytes",
                   TN_MOST_TEXT_BYTES);
        return at;
    }
    bool is_ascii = !length || tn_skip_ascii(text, text + length) == text + length;
    if ((length && memchr(text, '\0', length)) || (!is_ascii && tn_skip_utf8(text, text + length) < text + length)) {
        tn_abandon(builder, at, TN_ENCODING, "text may not hold a zero byte (NUL), or bytes that are not UTF-8");
        return at;
    }
    at.spelling = is_ascii || builder->is_exact ? tn_spell(builder->document, text, length)
                                                : tn_spell_joined(builder->document, text, length);
    if (at.spelling) at.kind = TN_NODE_SCALAR;
    builder->failed = !at.spelling;
    return at;
}

bool tn_add_scalar(tn_builder *builder, tn_node at, const char *text, size_t length) {
    return tn_add_node(builder, tn_make_scalar(builder, at, text, length));
}

bool tn_check_nesting(tn_builder *builder, tn_node at, int levels) {
    return builder->depth + levels <= TN_MOST_NESTING ||
           tn_abandon(builder, at, TN_PAST_LIMIT, "this is nested deeper than the limit of %d levels", TN_MOST_NESTING);
}

static bool open_as(tn_builder *builder, tn_node at, tn_node_kind kind) {
    at.kind = (uint8_t)kind;
    if (!tn_check_nesting(builder, at, 1) || !tn_add_node(builder, at)) return false;
    builder->firsts[++builder->depth] = builder->pending.count;
    return true;
}

bool tn_open_list(tn_builder *builder, tn_node at) {
    return open_as(builder, at, TN_NODE_LIST);
}

bool tn_open_map(tn_builder *builder, tn_node at) {
    return open_as(builder, at, TN_NODE_MAP);
}

// The document notes, for each spelling, where it last stood as a key. The note is believed only if that key is still
// there, so it never needs clearing.
static const tn_node *earlier_key(const tn_document *document, const tn_node *pairs, uint32_t size, uint32_t id) {
    uint32_t index = document->key_notes.items[id];
    return index < size && pairs[index].spelling->known_id == id ? &pairs[index] : NULL;
}

// Returns how many nodes are left.
static uint32_t drop_bad_keys(tn_builder *builder, tn_node *pairs, uint32_t size) {
    tn_document *document = builder->document;
    uint32_t kept = 0;
    for (uint32_t i = 0; i + 1 < size && !builder->failed; i += 2) {
        const tn_node *key = &pairs[i];
        if (key->kind != TN_NODE_SCALAR) {
            tn_complain(builder, *key, TN_SYNTAX, "a key must be a name, not %s",
                        key->kind == TN_NODE_NULL ? "nothing" : "a list or a map");
            continue;
        }
        uint32_t id = tn_spelling_id(document, key->spelling);
        if (document->out_of_memory || !tn_array_extend(document->allocator, &document->key_notes, (size_t)id + 1))
            return tn_builder_exhausted(builder);
        const tn_node *earlier = earlier_key(document, pairs, kept, id);
        if (earlier) {
            tn_location first = tn_locate(document, earlier->place);
            tn_complain(builder, *key, TN_DUPLICATE_KEY, "'%s' is repeated; it is first at %s:%d:%d", tn_node_text(key),
                        first.path, first.line, first.column);
            continue;
        }
        document->key_notes.items[id] = kept;
        pairs[kept++] = pairs[i];
        pairs[kept++] = pairs[i + 1];
    }
    return kept;
}

// Moves the nodes from `first` on to the arena, as the children of `parent`.
static bool settle(tn_builder *builder, tn_node *parent, uint32_t first) {
    uint32_t size = builder->pending.count - first;
    bool is_map = parent->kind == TN_NODE_MAP;
    if (is_map) size = drop_bad_keys(builder, builder->pending.items + first, size);
    if (builder->failed) return false;
    tn_children *children = tn_document_allocate(builder->document, sizeof *children + size * sizeof(tn_node));
    if (!children) return give_up(builder);
    children->count = is_map ? size / 2 : size;
    if (size) memcpy(children->nodes, builder->pending.items + first, size * sizeof(tn_node));
    parent->children = children;
    builder->pending.count = first;
    return true;
}

bool tn_close(tn_builder *builder) {
    if (builder->failed) return false;
    uint32_t first = builder->firsts[builder->depth--];
    return settle(builder, &builder->pending.items[first - 1], first);
}

tn_node tn_take_last(tn_builder *builder) {
    return builder->failed ? (tn_node){0} : builder->pending.items[--builder->pending.count];
}

const tn_node *tn_builder_finish(tn_builder *builder) {
    tn_node *list = builder->failed ? NULL : tn_document_allocate(builder->document, sizeof *list);
    if (list) list->kind = TN_NODE_LIST;
    if (list && !settle(builder, list, 0)) list = NULL;
    tn_array_free(builder->document->allocator, &builder->pending);
    return list;
}
