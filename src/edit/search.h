// Finding live entities by a piece of text.
#ifndef TN_EDIT_SEARCH_H
#define TN_EDIT_SEARCH_H

#include <tenet/base.h>

struct tn_world;
struct tn_roll;

// Whether `text` holds `part`, in any case of the ASCII letters. NULL holds nothing.
bool tn_text_holds(const char *text, const char *part);

// Fills the roll, in spawn order, with the entities whose name or being holds the text, that have a component of that
// name, or whose handle it spells. False when memory runs out.
bool tn_search_world(const struct tn_world *world, const char *text, struct tn_roll *roll);

#endif
