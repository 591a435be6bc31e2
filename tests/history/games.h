// Small games for the history tests: one from a few lines of YAML, or the pond.
#ifndef TESTS_HISTORY_GAMES_H
#define TESTS_HISTORY_GAMES_H

#include "pond.h"
#include "support/scratch.h"

// Start from zero, or with some of `desc` set. It must not move once it has begun.
typedef struct played {
    tn_setup_desc desc;
    heard said;
    ledger account;
    tn_knowledge *knowledge;
    tn_runtime *runtime;
    bool is_pond;
} played;

// With NULL for `yaml`, it is the pond.
void begin(played *game, const char *yaml);
tn_status reload_with(played *game, const char *yaml);
// Asserts that no diagnostic is left unheard, and no memory unfreed.
void end(played *game);

void run_ticks(played *game, int ticks);
tn_step *writer_of(played *game);
// A placement's name, such as "tank", or a path to one of its children, such as "tank/turret". None if there is none.
tn_entity entity_of(played *game, const char *path);
// Such as "Body.hp". The entity must have it. With NULL for `path`, it is a resource's.
void *field_of(played *game, const char *path, const char *field);
void revoke_from(played *game, const char *path, const char *shape);

// `json` is the component's value, with ' for ", or NULL when the entity must lack it.
#define assert_component(game, path, shape, json) check_component(game, path, shape, json, __FILE__, __LINE__)
void check_component(played *game, const char *path, const char *shape, const char *json, const char *file, int line);
#define assert_same_state(one, other) check_same_state(one, other, __FILE__, __LINE__)
void check_same_state(const played *one, const played *other, const char *file, int line);

// The test frees the text of each.
gathered save_of(played *game);
gathered recording_of(played *game);
tn_status load_into(played *game, gathered save, bool drop_missing);
// Asserts that one of the diagnostics has these words, and keeps them all.
#define assert_among(game, words) check_among(game, words, __FILE__, __LINE__)
void check_among(const played *game, const char *words, const char *file, int line);
void forget_diagnostics(played *game);

#endif
