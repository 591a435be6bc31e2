// A game from its designers' files.
#include "play/content.h"

const tn_format_reader *tn_default_reader(void) {
    return tn_lua_reader();
}

tn_knowledge *tn_bake_content(const tn_bake_desc *content) {
    return tn_bake(content);
}
