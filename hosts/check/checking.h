// What the checks share.
#ifndef TN_CHECK_CHECKING_H
#define TN_CHECK_CHECKING_H

#include "check.h"

#include "bake/source_map/source_map.h"
#include "kit.h"
#include "knowledge/states.h"

typedef enum tn_asset_use { TN_AS_PICTURE, TN_AS_SOUND, TN_AS_FONT, TN_AS_ANYTHING } tn_asset_use;

typedef struct tn_opened_asset {
    uint32_t tried;    // a bit for each tn_asset_use
    int width, height; // of a picture that opened, and otherwise 0
} tn_opened_asset;

typedef struct tn_checker {
    const tn_check_desc *desc;
    const tn_knowledge *knowledge;
    const tn_catalog *catalog;
    tn_status status;
    tn_map seen;             // see tn_is_first
    tn_arena arena;          // holds the arrays below
    tn_opened_asset *assets; // by id
    uint64_t *parts;         // by layout: a bit for each of the kit's shapes that needs.c knows
    tn_indexes resting;      // the states in which the present agent can come to rest
    uint32_t resting_from;   // 1 + the state from which those were found
    bool leaves_things;      // something drops loot or leaves an effect
} tn_checker;

// A being or a placement, perhaps as it is while in one state.
typedef struct tn_subject {
    const char *name;
    tn_row row;
    const tn_row_source *source;          // NULL when there is no source map
    const tn_placement_record *placement; // NULL for a being
    bool is_in_scene;
    uint32_t state; // or TN_NO_STATE
} tn_subject;

// ---- checking.c ----

// Zeroed, and lasts as long as the checker. NULL after reporting that memory ran out.
void *tn_checker_array(tn_checker *checker, size_t count, size_t size);
void tn_checker_exhausted(tn_checker *checker);
// Whether this is the first time that it is given this key.
bool tn_is_first(tn_checker *checker, uint64_t key);
// Whether any script has this word in it, and so may supply in play what content leaves out.
bool tn_scripts_mention(tn_checker *checker, const char *word);

// NULL when the row lacks the shape.
const void *tn_part_in(const tn_checker *checker, tn_row row, tn_shape shape);
#define TN_PART(checker, row, T) ((const T *)tn_part_in(checker, row, tn_shape_of((checker)->knowledge, T)))

typedef struct tn_blame {
    tn_location at;
    uint64_t topic;   // tells apart the mistakes of one place
    bool is_an_error; // in every format
} tn_blame;

// Where the subject got a field's value, or with no `field`, the shape.
tn_blame tn_blame_for(const tn_checker *checker, const tn_subject *subject, const char *shape, const char *field);
// Many rows may inherit one mistake, and only the first is reported.
void tn_report_mistake(tn_checker *checker, tn_blame blame, tn_status status, const char *format, ...) TN_PRINTF(4, 5);

// ---- The checks ----

// NULL when assets are not opened, or for none.
const tn_opened_asset *tn_check_asset(tn_checker *checker, tn_asset asset, tn_asset_use use, const tn_subject *subject,
                                      const char *shape, const char *field);
// Maps' images, and whatever only the game's own fields name.
void tn_check_other_assets(tn_checker *checker);
void tn_check_legends(tn_checker *checker);
// Nowhere, unless it is a legend's.
tn_location tn_locate_tile(const tn_checker *checker, const char *scene, uint32_t id);

// What a row says on its own, be it a state's.
void tn_check_stage_values(tn_checker *checker, const tn_subject *subject, bool is_state);
void tn_check_sprite(tn_checker *checker, const tn_subject *subject);

void tn_prepare_needs(tn_checker *checker);
// It takes account of what the states in `resting` grant.
void tn_check_needs(tn_checker *checker, const tn_subject *subject);
void tn_check_law_values(tn_checker *checker, const tn_subject *subject);

void tn_check_body_values(tn_checker *checker, const tn_subject *subject);
void tn_check_tile_classes(tn_checker *checker);

#endif
