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

typedef struct tn_fit_desc {
    const tn_knowledge *base;    // NULL for a game with no content
    const tn_type *const *types; // from TN_DESCRIBE, as &Position_type
    int type_count;
    tn_allocator allocator;
    tn_log log;
    // Components to treat as `$watched`. Without content of format 2, `types` must have the signals Granted, Changed
    // and Revoked, each with a tn_entity `target` and a tn_text `component`.
    tn_types watched;
} tn_fit_desc;

// New Knowledge in which each described struct's own layout holds, so that content fills it. Fields match by name, in
// any order. A type that `base` does not declare becomes a new shape, whose defaults are zero.
//
// Returns NULL when it reported an error. The caller frees the result with tn_knowledge_free. It needs nothing of
// `base`, and its shapes may have other ids. Any thread may call this.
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
