// The helper that reads a Tiled map's custom properties.
#ifndef KIT_SCRIPT_PROPERTIES_H
#define KIT_SCRIPT_PROPERTIES_H

#include <tenet/script.h>

void tn_lua_map_properties(tn_lua_call *call);

#endif
