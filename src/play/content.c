// Reading a game: the descriptor's defaults, and the choice between a pack and the bake.
#include "content.h"

#include "base/report.h"
#include "knowledge/pack/format.h"

#include <tenet/kit.h>
#include <tenet/pack.h>

tn_play_desc tn_complete_play_desc(const tn_play_desc *desc, const tn_format_reader **lua_reader) {
    tn_play_desc whole = *desc;
    if (!whole.content.builtins) whole.content.builtins = tn_kit_packages(&whole.content.builtin_count);
    *lua_reader = tn_default_reader();
    if (!whole.content.readers && *lua_reader) {
        whole.content.readers = lua_reader;
        whole.content.reader_count = 1;
    }
    if (!whole.content.allocator.resize) whole.content.allocator = desc->allocator;
    if (!whole.setup.allocator.resize) whole.setup.allocator = desc->allocator;
    if (!whole.scripts.allocator.resize) whole.scripts.allocator = desc->allocator;
    if (!whole.content.log.report) whole.content.log = desc->log;
    if (!whole.setup.log.report) whole.setup.log = desc->log;
    if (!whole.content.file_system.describe) whole.content.file_system = desc->file_system;
    if (!whole.setup.file_system.describe) whole.setup.file_system = desc->file_system;
    return whole;
}

const char *tn_find_pack(const tn_bake_desc *content) {
    for (int i = 0; content->paths && i < content->path_count; i++) {
        if (tn_is_pack_in(&content->file_system, content->paths[i])) return content->paths[i];
    }
    return NULL;
}

static tn_knowledge *read_pack(const tn_bake_desc *content, const char *path) {
    const char *refused = content->path_count > 1 || content->file_count ? "mods or other files" : NULL;
    if (content->set_count) refused = "--set";
    if (content->why) refused = "--why";
    if (refused) {
        tn_report(&content->log, (tn_diagnostic){.status = TN_PACK_IS_FINAL, .file = path},
                  "a pack is final, and cannot take %s; give the game's package folder instead", refused);
        return NULL;
    }
    return tn_load_pack(&(tn_pack_desc){
        .path = path, .allocator = content->allocator, .log = content->log, .file_system = content->file_system});
}

// The bake and the loader give their reason only to a log.
typedef struct first_error {
    tn_log log;
    tn_status status;
} first_error;

static void note_first_error(void *user, const tn_diagnostic *diagnostic) {
    first_error *heard = user;
    if (!heard->status && diagnostic->severity == TN_ERROR) heard->status = diagnostic->status;
    tn_send_diagnostic(heard->log, diagnostic);
}

tn_status tn_read_content(const tn_bake_desc *content, tn_knowledge **knowledge) {
    *knowledge = NULL;
    if (!content->path_count && !content->file_count)
        return tn_fail(&content->log, TN_BAD_ARGUMENT, "there is no game to read: its descriptor has no content.paths");
    first_error heard = {.log = content->log};
    tn_bake_desc overheard = *content;
    overheard.log = (tn_log){note_first_error, &heard};
    const char *pack = tn_find_pack(content);
    *knowledge = pack ? read_pack(&overheard, pack) : tn_bake_content(&overheard);
    if (*knowledge) return TN_OK;
    return heard.status ? heard.status : TN_CANNOT_READ;
}

tn_knowledge *tn_read_game(const tn_play_desc *desc) {
    const tn_format_reader *lua_reader;
    const tn_play_desc whole = tn_complete_play_desc(desc ? desc : &(tn_play_desc){0}, &lua_reader);
    tn_knowledge *knowledge;
    (void)tn_read_content(&whole.content, &knowledge);
    return knowledge;
}
