// Writing the words of an edit.
#ifndef TN_EDIT_WORDS_H
#define TN_EDIT_WORDS_H

#include "yaml/word.h"

#include <tenet/step.h>

// Puts the word for an entity: its placement's name, or else its handle.
void tn_put_entity_word(tn_buffer *out, const tn_step *step, tn_entity entity);
// The name that finds a live entity. NULL for one that play spawned, and for a child, whose name is not unique.
const char *tn_placement_name(const tn_step *step, tn_entity entity);

#endif
