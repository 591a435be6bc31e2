// Stands in for bake/ in a build with TENET_BAKE off, which links no parser and plays only packs.
#include "content.h"
#include "scripted_input.h"

const tn_format_reader *tn_default_reader(void) {
    return NULL;
}

tn_knowledge *tn_bake_content(const tn_bake_desc *content) {
    const char *path = content->paths && content->path_count > 0 ? content->paths[0] : NULL;
    tn_report(&content->log, (tn_diagnostic){.status = TN_UNKNOWN_FORMAT, .file = path},
              "this is not a pack, and a program that was built without the bake plays only packs");
    return NULL;
}

bool tn_read_scripted_input(tn_scripted_input *input, const tn_play_desc *desc, const tn_knowledge *knowledge) {
    (void)input;
    (void)knowledge;
    return !tn_report(&desc->log, (tn_diagnostic){.status = TN_UNKNOWN_FORMAT, .file = desc->input},
                      "a program that was built without the bake cannot read scripted input; play a recording instead");
}
