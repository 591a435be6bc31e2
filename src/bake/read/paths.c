// Finding a file whose name is stored in another normal form than it was written in.
#include "paths.h"

#include "base/buffer.h"
#include "base/file.h"
#include "source.h"

typedef struct search {
    tn_document *document;
    tn_piece written, stored;
} search;

// Of several, the least is taken, since a folder is listed in no fixed order.
static bool consider(void *user, const char *name) {
    search *searching = user;
    if (!tn_same_normal_form(searching->document, searching->written, tn_piece_of(name))) return true;
    if (searching->stored.start && strcmp(searching->stored.start, name) < 0) return true;
    const tn_spelling *kept = tn_spell(searching->document, name, strlen(name));
    if (kept) searching->stored = tn_piece_in(kept);
    return kept;
}

// Adds a name to the path of its folder, which is empty or ends in a slash.
static void put_stored_name(tn_document *document, tn_buffer *path, tn_piece name) {
    const tn_log nowhere = tn_log_nowhere();
    const char *folder = tn_buffer_text(path);
    tn_buffer whole = {.allocator = document->allocator};
    tn_put_format(&whole, "%s%.*s", folder, (int)tn_piece_length(name), name.start);
    search searching = {.document = document, .written = name};
    if (tn_fs_kind(document->file_system, tn_buffer_text(&whole)) == TN_PATH_MISSING) {
        (void)tn_fs_list(document->file_system, &nowhere, *folder ? folder : ".", consider, &searching);
    }
    if (tn_buffer_finish(&whole)) path->status = TN_OUT_OF_MEMORY;
    if (searching.stored.start) name = searching.stored;
    tn_put_bytes(path, name.start, tn_piece_length(name));
}

const char *tn_stored_path(tn_document *document, const char *path, size_t start) {
    tn_piece rest = tn_piece_of(path + start);
    if (tn_skip_ascii(rest.start, rest.end) == rest.end) return path;
    tn_buffer stored = {.allocator = document->allocator};
    tn_put_bytes(&stored, path, start);
    while (rest.start < rest.end) {
        const char *end = tn_piece_find(rest, '/');
        put_stored_name(document, &stored, (tn_piece){rest.start, end});
        if (end < rest.end) tn_put(&stored, "/");
        rest.start = end + (end < rest.end);
    }
    const tn_spelling *kept = tn_spell(document, tn_buffer_text(&stored), stored.text.count);
    if (tn_buffer_finish(&stored)) tn_document_exhausted(document);
    return kept && !document->out_of_memory ? kept->text : NULL;
}

void tn_simplify_path(char *path) {
    char *start = path + (path[0] == '/');
    char *floor = start; // past any ".." at the front
    char *end = start;
    for (const char *part = start; *part;) {
        size_t length = strcspn(part, "/");
        size_t taken = length + (part[length] == '/');
        bool goes_up = length == 2 && part[0] == '.' && part[1] == '.';
        if (goes_up && end > floor) {
            for (end--; end > floor && end[-1] != '/';) end--;
        } else if (length > 1 || (length == 1 && part[0] != '.')) {
            memmove(end, part, taken);
            end += taken;
            if (goes_up) floor = end;
        }
        part += taken;
    }
    *end = '\0';
}
