// The bake's outputs: every document is made in memory, and only then is anything written.
#include "documents.h"
#include "editor_files.h"

#include "base/file.h"
#include "knowledge/pack/format.h"

#include <tenet/emit.h>

#include <string.h>

enum { HEADER, SCHEMA, MANIFEST_SCHEMA, ANNOTATIONS, TILED_TYPES, DOCUMENTS };

typedef struct document {
    tn_buffer path; // empty when it is not wanted
    tn_buffer text;
} document;

const char *tn_editor_text(const char *name) {
    for (size_t i = 0; i < TN_COUNT_OF(editor_files); i++) {
        if (strcmp(editor_files[i].path, name) == 0) return editor_files[i].bytes;
    }
    return "";
}

static void make_editor_files(const tn_knowledge *knowledge, const char *folder, document *documents) {
    tn_put_format(&documents[SCHEMA].path, "%s/content.schema.json", folder);
    tn_put_schema(&documents[SCHEMA].text, knowledge);
    tn_put_format(&documents[MANIFEST_SCHEMA].path, "%s/manifest.schema.json", folder);
    tn_put(&documents[MANIFEST_SCHEMA].text, tn_editor_text("manifest.schema.json"));
    tn_put_format(&documents[ANNOTATIONS].path, "%s/tenet.d.lua", folder);
    tn_put_annotations(&documents[ANNOTATIONS].text, knowledge);
    tn_put_format(&documents[TILED_TYPES].path, "%s/propertytypes.json", folder);
    tn_put_tiled_types(&documents[TILED_TYPES].text, knowledge);
}

static tn_status make_documents(const tn_knowledge *knowledge, const tn_outputs_desc *desc, document *documents) {
    tn_status status = TN_OK;
    if (desc->header) {
        tn_put(&documents[HEADER].path, desc->header);
        status = tn_put_header(&documents[HEADER].text, knowledge, desc->prefix, &desc->log);
    }
    if (desc->editor_files) make_editor_files(knowledge, desc->editor_files, documents);
    for (int i = 0; i < DOCUMENTS && !status; i++) {
        if (documents[i].path.status || documents[i].text.status) status = TN_OUT_OF_MEMORY;
    }
    if (status == TN_OUT_OF_MEMORY) tn_fail(&desc->log, status, "memory ran out while generating files");
    return status;
}

tn_status tn_write_outputs(const tn_knowledge *knowledge, const tn_outputs_desc *desc) {
    if (!desc) return TN_BAD_ARGUMENT;
    if (!knowledge) return tn_fail(&desc->log, TN_BAD_ARGUMENT, "tn_write_outputs needs Knowledge");
    const char *const paths[] = {desc->pack, desc->header, desc->editor_files};
    for (size_t i = 0; i < TN_COUNT_OF(paths); i++) {
        if (paths[i] && !*paths[i]) return tn_fail(&desc->log, TN_BAD_ARGUMENT, "the path of an output is empty");
    }

    const tn_allocator *allocator = &knowledge->catalog.allocator;
    document documents[DOCUMENTS];
    for (int i = 0; i < DOCUMENTS; i++) documents[i] = (document){{.allocator = allocator}, {.allocator = allocator}};
    tn_status status = make_documents(knowledge, desc, documents);
    for (int i = 0; i < DOCUMENTS; i++) {
        tn_buffer *path = &documents[i].path;
        tn_buffer *text = &documents[i].text;
        if (!status && path->text.count) {
            status = tn_fs_update(&desc->file_system, allocator, &desc->log, tn_buffer_text(path), text->text.items,
                                  text->text.count);
        }
        (void)tn_buffer_finish(path);
        (void)tn_buffer_finish(text);
    }
    return !status && desc->pack ? tn_write_pack_to(&desc->file_system, knowledge, desc->pack, desc->log) : status;
}
