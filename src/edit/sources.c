// Finding the running game's source map, and the bakes that tools make for themselves.
#include "sources.h"

#include "base/file.h"
#include "frame/state/runtime.h"

static void pass_on_errors(void *user, const tn_diagnostic *diagnostic) {
    const tn_log *log = user;
    if (diagnostic->severity == TN_ERROR) tn_send_diagnostic(*log, diagnostic);
}

// A file system that gives drafts in place of some files' bytes. A draft adds no file to a folder.
typedef struct overlay {
    tn_file_system below;
    const tn_memory_file *drafts;
    int draft_count;
} overlay;

static tn_path_info describe_below(void *user, const char *path) {
    const overlay *files = user;
    return files->below.describe(files->below.user, path);
}

static int list_below(void *user, const char *path, tn_name_visitor visitor) {
    const overlay *files = user;
    return files->below.list(files->below.user, path, visitor);
}

static int resolve_below(void *user, const char *path, tn_output output) {
    const overlay *files = user;
    return files->below.resolve(files->below.user, path, output);
}

static int read_draft(void *user, const char *path, tn_output output) {
    const overlay *files = user;
    for (int i = 0; i < files->draft_count; i++) {
        const tn_memory_file *draft = &files->drafts[i];
        if (strcmp(draft->path, path) != 0) continue;
        (void)output.write(output.user, draft->bytes, draft->size);
        return 0;
    }
    return files->below.read(files->below.user, path, output);
}

tn_knowledge *tn_bake_drafts(tn_bake_desc content, const tn_memory_file *drafts, int draft_count) {
    tn_log log = content.log;
    overlay files = {tn_fs_or_disk(&content.file_system), drafts, draft_count};
    content.why = NULL;
    content.progress = (tn_progress){0};
    content.log = (tn_log){pass_on_errors, &log};
    content.file_system =
        (tn_file_system){.describe = describe_below, .read = read_draft, .list = list_below, .user = &files};
    if (files.below.resolve) content.file_system.resolve = resolve_below;
    tn_knowledge *knowledge = tn_bake(&content);
    if (knowledge) knowledge->catalog.file_system = files.below; // the overlay ends here
    return knowledge;
}

const tn_knowledge *tn_mapped_knowledge(tn_stand_in *stand_in, const tn_runtime *runtime, tn_log log) {
    if (stand_in->running != runtime->knowledge || stand_in->epoch != runtime->epoch) {
        tn_knowledge_free(stand_in->baked);
        stand_in->baked = NULL;
        stand_in->running = runtime->knowledge;
        stand_in->epoch = runtime->epoch;
    }
    if (runtime->knowledge->sources) return runtime->knowledge;
    if (!stand_in->content) {
        tn_fail(&log, TN_PACK_IS_FINAL, "this game does not run from its content files, so it has none to change");
    } else if (!stand_in->baked) {
        tn_bake_desc content = *stand_in->content;
        content.keep_sources = true;
        content.allocator = *stand_in->allocator;
        content.log = log;
        stand_in->baked = tn_bake_drafts(content, NULL, 0);
    }
    return stand_in->baked;
}
