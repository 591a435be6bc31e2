// The contract between a program's C and its content: what a generated header promises, the checked reads that it
// allows, and how content is fitted to structs that were not generated.
#ifndef TENET_CONTRACT_H
#define TENET_CONTRACT_H

#include "knowledge.h"

// What a program was compiled against. A generated header defines one, `content_contract`. Set-up refuses Knowledge in
// which one of these structs no longer matches, or one of these beings is gone.
typedef struct tn_contract {
    const tn_type *const *types;
    int type_count;
    const char *const *beings;
    int being_count;
} tn_contract;

// ---- With a generated header. Each takes the header's own names, and a misuse does not compile. ----

// The being of `token` as a `Concept_ref`. It compiles only where that being claimed the concept when the header was
// made, and is none if a mod has since dropped the claim.
#define tn_ref(knowledge, Concept, token) ((void)token##_claims_##Concept##_, Concept##_of_token_(knowledge, token))

// Any tn_being as a `Concept_ref`, which is none unless it claims the concept.
#define tn_as(knowledge, Concept, being) (Concept##_of_being_)(knowledge, being)

// What a `Concept_ref` reveals, as a `const Aspect *`. NULL for none.
#define tn_of(knowledge, ref, Concept, Aspect) (Concept##_reveals_##Aspect##_)(knowledge, ref)

// An aspect of a tn_being, or NULL when it has none. It compiles only where at most one concept reveals the aspect.
#define tn_about(knowledge, being, Aspect) (Aspect##_is_unambiguous_)(knowledge, being)

// ---- Without one ----

// A value that a being gives to one of its aspects. Make one with a macro below.
typedef struct tn_aspect_value {
    const tn_type *type;
    const void *value; // a whole struct; with NULL, the being has the aspect as it inherits it, or with its defaults
    const char *field; // if not NULL, only this field is taken from `value`
    const char *text;  // in place of `value`, for a field that is a tn_text, or a ref to the being of this name
} tn_aspect_value;

// C only, as in TN_VALUE(Health, .max = 30, .current = 30) and TN_FIELD_VALUE(Health, max, 30).
// clang-format off
#define TN_VALUE(T, ...) {.type = &T##_type, .value = &(const T){__VA_ARGS__}}
#define TN_FIELD_VALUE(T, member, ...) {.type = &T##_type, .value = &(const T){.member = __VA_ARGS__}, .field = #member}
#define TN_TEXT_VALUE(T, member, characters) {.type = &T##_type, .field = #member, .text = (characters)}
// clang-format on

typedef struct tn_concept_desc {
    const char *name;
    tn_types reveals; // aspects and components, which each being that claims it then has
} tn_concept_desc;

// A being has all that its prototype has, and then what it says itself.
typedef struct tn_being_desc {
    const char *name;
    const char *prototype;                 // one of the program's beings, or of content's
    const char *concepts[TN_MOST_TYPES];   // a being that claims "Behaviour" can be given to tn_add_behaviour
    const char *behaviours[TN_MOST_TYPES]; // that its entities run, in order; if any, in place of the prototype's
    tn_aspect_value values[2 * TN_MOST_TYPES];
} tn_being_desc;

typedef struct tn_fit_desc {
    const tn_knowledge *base;    // NULL for a game with no content
    const tn_type *const *types; // from TN_DESCRIBE, as &Position_type
    int type_count;
    tn_allocator allocator;
    tn_log log;
    // Components to treat as `$watched`. Without content of format 2, `types` must have the signals Granted, Changed
    // and Revoked, each with a tn_entity `target` and a tn_text `component`.
    tn_types watched;

    // What a game with no content files would otherwise lack. Each is added to those of `base`.
    const tn_concept_desc *concepts;
    int concept_count;
    const tn_being_desc *beings; // in any order
    int being_count;
    const char *const *actions;
    int action_count;
    const char *const *axes;
    int axis_count;

    // With no `base`, the game's format, as a manifest's `format` gives it. Zero is 1. A base keeps its own.
    int format;
} tn_fit_desc;

// New Knowledge in which each described struct's own layout holds, so that content fills it. Fields match by name, in
// any order. A type that `base` does not declare becomes a new shape. To add one to a running game, fit it to that
// game's Knowledge, and give the result to tn_reload.
//
// Returns NULL when it reported an error. The caller frees the result with tn_knowledge_free. It needs nothing of
// `base` or of `desc`, and its shapes may have other ids. Any thread may call this.
TN_API tn_knowledge *tn_fit_knowledge(const tn_fit_desc *desc);

// ---- Private from here on ----

// `being` if it claims the concept whose name has this hash, and otherwise none.
TN_API tn_being tn_being_in_role_(const tn_knowledge *knowledge, tn_being being, uint64_t role_hash);

// What the reads above expand to. The parameters have names that no shape can have.
#define TN_DEFINE_ROLE_(Concept, hash)                                                             \
    TN_INLINE_ Concept##_ref Concept##_of_being_(const tn_knowledge *tn_in_, tn_being tn_being_) { \
        Concept##_ref tn_ref_ = {tn_being_in_role_(tn_in_, tn_being_, hash)};                      \
        return tn_ref_;                                                                            \
    }                                                                                              \
    TN_INLINE_ Concept##_ref Concept##_of_token_(const tn_knowledge *tn_in_, tn_token tn_token_) { \
        return Concept##_of_being_(tn_in_, tn_being_of_token(tn_in_, tn_token_));                  \
    }

#define TN_DEFINE_OF_(Concept, Aspect)                                                                                 \
    TN_INLINE_ const struct Aspect *Concept##_reveals_##Aspect##_(const tn_knowledge *tn_in_, Concept##_ref tn_ref_) { \
        return tn_through(*tn_lens_of_key_(tn_in_, Aspect##_key_()), tn_ref_.being, Aspect);                           \
    }

#define TN_DEFINE_ABOUT_(Aspect)                                                                               \
    TN_INLINE_ const struct Aspect *Aspect##_is_unambiguous_(const tn_knowledge *tn_in_, tn_being tn_being_) { \
        return tn_through(*tn_lens_of_key_(tn_in_, Aspect##_key_()), tn_being_, Aspect);                       \
    }

#endif
