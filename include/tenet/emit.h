// What the bake emits: a pack, a C header, and files for editors. Link tenet::bake.
#ifndef TENET_EMIT_H
#define TENET_EMIT_H

#include "knowledge.h"

// The editor files' names in their folder.
#define TN_SCHEMA_FILE "content.schema.json"
#define TN_MANIFEST_SCHEMA_FILE "manifest.schema.json"
#define TN_ANNOTATIONS_FILE "tenet.d.lua"

// Each path may be NULL, and that is then not written.
typedef struct tn_outputs_desc {
    const char *pack;         // a file, as for tn_write_pack
    const char *header;       // a file
    const char *prefix;       // starts every name in the header
    const char *editor_files; // a folder
    tn_log log;
} tn_outputs_desc;

// Writes nothing until all of it has been made, so a clash of names leaves every earlier output as it was. Missing
// folders are made, and a text file whose bytes would not change is left untouched. Any thread may call this.
TN_API tn_status tn_write_outputs(const tn_knowledge *knowledge, const tn_outputs_desc *desc);

#endif
