// Knowledge: the frozen catalog that a game runs on. Nothing changes it, so any number of threads and runtimes may
// share one. Reads allocate nothing, and what they return lasts as long as the Knowledge.
#ifndef TENET_KNOWLEDGE_H
#define TENET_KNOWLEDGE_H

#include "diagnostic.h"
#include "files.h"
#include "type.h"

typedef struct tn_knowledge tn_knowledge;

// Free every runtime that uses it first. NULL is allowed.
TN_API void tn_knowledge_free(tn_knowledge *knowledge);

// ---- Names. Find them once, at set-up. Each gives none for a name that is absent. ----

TN_API tn_being tn_find_being(const tn_knowledge *knowledge, const char *name);
TN_API tn_shape tn_find_shape(const tn_knowledge *knowledge, const char *name);
TN_API tn_concept tn_find_concept(const tn_knowledge *knowledge, const char *name);
TN_API tn_scene tn_find_scene(const tn_knowledge *knowledge, const char *name);

// Each gives NULL for none.
TN_API const char *tn_being_name(const tn_knowledge *knowledge, tn_being being);
TN_API const char *tn_scene_name(const tn_knowledge *knowledge, tn_scene scene);

// A being as a generated header names it. It means the same being in every Knowledge that has one of that name.
typedef struct tn_token {
    uint64_t hash;
} tn_token;

// None when there is no such being.
TN_API tn_being tn_being_of_token(const tn_knowledge *knowledge, tn_token token);

// The shape that the described struct T stands for, or none when there is no shape of that name and size.
#define tn_shape_of(knowledge, T) tn_shape_of_key_(knowledge, T##_key_())

// Where a field lies, for code that is told at run time which one to read.
typedef struct tn_field_place {
    tn_shape shape;
    tn_shape_kind kind;
    tn_field_type type;
    uint32_t offset, size;
} tn_field_place;

// Finds the field that "Shape.field" or "Shape.record.field" names, or reports why not.
TN_API tn_status tn_locate_field(const tn_knowledge *knowledge, const char *path, tn_log log, tn_field_place *place);

// ---- Beings ----

// False too when either is none.
TN_API bool tn_claims(const tn_knowledge *knowledge, tn_being being, tn_concept role);

// One aspect of every being. Make it once, outside a loop, and read through it with tn_through.
typedef struct tn_lens {
    const unsigned char *values_, *present_; // of a common aspect, by being
    const uint32_t *rare_beings_;            // of a rare one, ascending; `values_` is then in the same order
    uint32_t count_, rare_count_, size_;
    uint32_t run_first_; // the first carrier, if every being from it to `count_` is one; otherwise 0
} tn_lens;

// The first lens on an aspect takes time for each being. A lens on anything but an aspect reads nothing.
TN_API tn_lens tn_lens_for(const tn_knowledge *knowledge, tn_shape aspect);

// A being's value of the lens's aspect, as a `const T *`. NULL when it has none, when it is none or no being at all, or
// when T is not of the aspect's size.
#define tn_through(lens, being, T) ((const T *)tn_through_(lens, being, sizeof(T)))

// The same with no lens and no type.
TN_API const void *tn_being_aspect(const tn_knowledge *knowledge, tn_being being, tn_shape aspect) TN_PURE_;

// ---- What fields point at. For a value that play may have made, use tn_text_of and tn_items_of instead. ----

// "" for an id that stands for no text.
TN_API const char *tn_known_text(const tn_knowledge *knowledge, tn_text text);
// The items of a list, and their count. NULL and 0 when it is empty, or its items are not `item_size` bytes each.
TN_API const void *tn_known_items(const tn_knowledge *knowledge, tn_list list, size_t item_size, int *count);
// Where to open an asset in tn_asset_file_system, or NULL for none and for an image that is embedded in a map.
TN_API const char *tn_asset_file(const tn_knowledge *knowledge, tn_asset asset);
// The file system that the Knowledge was baked or loaded from. For the disk it is tn_disk, never the zero value.
TN_API tn_file_system tn_asset_file_system(const tn_knowledge *knowledge);

// ---- What the manifests say ----

// One way to work an action or an axis.
typedef struct tn_binding {
    bool is_axis;
    int index;          // of the action or the axis, from 0
    const char *source; // as written: "Space", "pad.south", "mouse.x"
    float scale;        // -1 for the first key of an axis's pair, and otherwise 1
} tn_binding;

typedef struct tn_game_info {
    const char *name;
    int tick_rate;
    int screen_width, screen_height;
    tn_scene first_scene;
    int being_count, scene_count; // ids run from 1 to these, in order of name
    int action_count, axis_count, binding_count;
    int format;        // of the game's manifest
    const char *title; // for people to read; the name, if the manifest gives none
    tn_asset icon;     // a picture, or none
    bool fullscreen;   // whether a shipped game starts so
    int players;       // the most that it takes; 0 if the manifest does not say
} tn_game_info;

TN_API tn_game_info tn_describe_game(const tn_knowledge *knowledge);
// `index` counts from 0. Past the last, the binding is zero and its source is "".
TN_API tn_binding tn_binding_at(const tn_knowledge *knowledge, int index);
// Whether a package of this name, such as "kit" or a mod, was baked in.
TN_API bool tn_has_package(const tn_knowledge *knowledge, const char *name);

// ---- Private from here on ----

typedef struct tn_keyed_shape_ {
    uint64_t key; // 0 marks a vacant entry
    tn_shape shape;
} tn_keyed_shape_;

// Every tn_knowledge starts with this: a hash table with at least one vacant entry.
typedef struct tn_shape_index_ {
    const tn_keyed_shape_ *entries;
    uint64_t mask;
} tn_shape_index_;

TN_INLINE_ tn_shape tn_shape_in_index_(const tn_shape_index_ *index, uint64_t key) {
    uint64_t at = key & index->mask;
    while (!TN_LIKELY_(index->entries[at].key == key) && index->entries[at].key) at = (at + 1) & index->mask;
    return index->entries[at].shape;
}

TN_INLINE_ tn_shape tn_shape_of_key_(const tn_knowledge *knowledge, uint64_t key) {
    return tn_shape_in_index_((const tn_shape_index_ *)(const void *)knowledge, key);
}

// A call in a loop is made once.
TN_API const tn_lens *tn_lens_of_key_(const tn_knowledge *knowledge, uint64_t key) TN_PURE_;

// The index of `id`, or SIZE_MAX.
TN_API size_t tn_find_rare_(const uint32_t *ids, uint32_t count, size_t id) TN_PURE_;

// Every way ends in an index, so that a compiler can fold the sum into the caller's own read. It also lifts the tests
// of the size and of `run_first_` out of a loop.
TN_INLINE_ const void *tn_through_(tn_lens lens, tn_being being, size_t size) {
    if (size != lens.size_) return NULL;
    size_t at = being.id;
    if (lens.run_first_ ? !(TN_LIKELY_(at < lens.count_) && TN_LIKELY_(at >= lens.run_first_))
                        : !TN_LIKELY_(at < lens.count_ && lens.present_[at])) {
        at = tn_find_rare_(lens.rare_beings_, lens.rare_count_, at);
        if (at == SIZE_MAX) return NULL;
    }
    return lens.values_ + at * size;
}

#endif
