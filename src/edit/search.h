// Finding live entities by a piece of text.
#ifndef TN_EDIT_SEARCH_H
#define TN_EDIT_SEARCH_H

#include <tenet/base.h>

struct tn_world;
struct tn_entity_list;

// Whether `text` holds `part`, in any case of the ASCII letters. NULL holds nothing.
bool tn_text_holds(const char *text, const char *part);

// Fills the list, in spawn order, with the entities whose name or being holds the text, that have a component of that
// name, or whose handle it spells. Those that wait in a remembered scene are found by its name, or by handle. False
// when memory runs out.
bool tn_search_world(const struct tn_world *world, const char *text, struct tn_entity_list *list);

#endif
