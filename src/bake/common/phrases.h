// What a node says, for the bake and for others that read values as it does.
#ifndef TN_BAKE_COMMON_PHRASES_H
#define TN_BAKE_COMMON_PHRASES_H

#include "bake/read/document.h"

typedef struct tn_phrase {
    char text[480];
} tn_phrase;

// "a list", "'lots'" and so on, to end "takes a number, not ...".
tn_phrase tn_node_phrase(const tn_node *node);

// Nothing, `~` or `null`.
bool tn_is_nothing(const tn_node *node);
// Those, or `none`.
bool tn_is_none(const tn_node *node);

#endif
