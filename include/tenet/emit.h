// What the bake emits: a pack, a C header, and files for editors. Link tenet::bake.
#ifndef TENET_EMIT_H
#define TENET_EMIT_H

#include "knowledge.h"

// Each path may be NULL, and that is then not written.
typedef struct tn_outputs_desc {
    const char *pack;         // a file, as for tn_write_pack
    const char *header;       // a file
    const char *prefix;       // starts every name in the header
    const char *editor_files; // a folder, for two JSON Schemas, tenet.d.lua, and Tiled's propertytypes.json
    tn_log log;
    tn_file_system file_system; // gets them all
} tn_outputs_desc;

// Makes the header and the editor files before it writes anything, so a clash of names leaves every earlier output as
// it was. Missing folders are made, and a text file whose bytes would not change is left untouched. Returns the first
// failure, which `log` hears. Any thread may call this.
TN_API tn_status tn_write_outputs(const tn_knowledge *knowledge, const tn_outputs_desc *desc);

#endif
