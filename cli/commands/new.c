// `tenet new`: copies the game in cli/template, and writes editor files for it.
#include "commands.h"
#include "game/game.h"
#include "template_files.h"

#include "base/file.h"
#include "base/suggest.h"

#include <tenet/emit.h>

// The template's own name, which the folder's takes the place of.
#define TEMPLATE_NAME "new_game"

static bool is_only_a_repository(void *occupied, const char *name) {
    *(bool *)occupied = strcmp(name, ".git") != 0;
    return !*(bool *)occupied;
}

static bool is_vacant(const char *folder, const tn_log *log) {
    tn_path_kind kind = tn_fs_kind(NULL, folder);
    bool occupied = kind == TN_PATH_FILE || kind == TN_PATH_OTHER;
    if (kind == TN_PATH_FOLDER && tn_fs_list(NULL, log, folder, is_only_a_repository, &occupied) != TN_OK) return false;
    if (occupied) {
        tn_report(log, (tn_diagnostic){.status = TN_CANNOT_WRITE, .file = folder},
                  "this already exists and is not an empty folder, so nothing was written; choose another name");
    }
    return !occupied;
}

// The folder's own name, in characters that need no quoting in a manifest, a script or a command.
static void put_package_name(tn_buffer *name, const char *folder) {
    char *whole = realpath(folder, NULL);
    const char *own = whole ? strrchr(whole, '/') + 1 : "";
    for (; *own; own++) {
        char letter = tn_fold_case(*own);
        bool plain = (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9');
        bool follows_plain = name->text.count && name->text.items[name->text.count - 1] != '_';
        if (plain || follows_plain) tn_put_bytes(name, plain ? &letter : "_", 1);
    }
    free(whole);
    const char *text = tn_buffer_text(name);
    if (!*text) {
        tn_put(name, TEMPLATE_NAME);
    } else if (strcmp(text, "stage") == 0 || strcmp(text, "kit") == 0 || strcmp(text, "platformer") == 0) {
        tn_put(name, "_game");
    }
}

static bool write_from_template(const tn_memory_file *file, const char *folder, const char *name, const tn_log *log) {
    tn_buffer contents = {.allocator = &heap};
    const char *rest = file->bytes;
    for (const char *found; (found = strstr(rest, TEMPLATE_NAME)); rest = found + strlen(TEMPLATE_NAME)) {
        tn_put_bytes(&contents, rest, (size_t)(found - rest));
        tn_put(&contents, name);
    }
    tn_put(&contents, rest);

    tn_buffer path = {.allocator = &heap};
    const char *slash = strrchr(file->path, '/');
    int inner_length = slash ? (int)(slash - file->path) : 0;
    tn_put_format(&path, "%s/%.*s", folder, inner_length, file->path);
    tn_status status = path.status ? TN_OK : tn_fs_make_folders(NULL, &heap, log, tn_buffer_text(&path));
    tn_put(&path, file->path + inner_length);
    if (path.status || contents.status) status = tn_fail(log, TN_OUT_OF_MEMORY, "memory ran out");
    if (!status) {
        status = tn_fs_write(NULL, log, tn_buffer_text(&path), tn_buffer_text(&contents), contents.text.count);
    }
    (void)tn_buffer_finish(&path);
    (void)tn_buffer_finish(&contents);
    return status == TN_OK;
}

static bool copy_template(const char *folder, const tn_log *log) {
    if (tn_fs_make_folders(NULL, &heap, log, folder) != TN_OK) return false;
    tn_buffer name = {.allocator = &heap};
    put_package_name(&name, folder);
    bool copied = !name.status || !tn_fail(log, name.status, "memory ran out");
    for (size_t i = 0; i < TN_COUNT_OF(template_files) && copied; i++) {
        copied = write_from_template(&template_files[i], folder, tn_buffer_text(&name), log);
    }
    (void)tn_buffer_finish(&name);
    return copied;
}

static bool write_editor_files(const game *made, const char *folder) {
    tn_buffer path = {.allocator = &heap};
    tn_put_format(&path, "%s/editor", folder);
    tn_outputs_desc outputs = {.editor_files = tn_buffer_text(&path), .log = made->desc.log};
    tn_status status = path.status ? tn_fail(&made->desc.log, path.status, "memory ran out")
                                   : tn_write_outputs(made->knowledge, &outputs);
    (void)tn_buffer_finish(&path);
    return status == TN_OK;
}

static void print_next_steps(const char *folder) {
    tn_buffer quoted = {.allocator = &heap};
    put_for_shell(&quoted, folder);
    const char *path = tn_buffer_text(&quoted);
    printf("Wrote a game in %s. Its README.md says what each file is for.\n\n", path);
    printf("  tenet run %s     plays it, and takes up your edits as you save them\n", path);
    printf("  tenet test %s    runs its gameplay test\n", path);
    printf("  tenet check %s   finds mistakes without playing\n", path);
    (void)tn_buffer_finish(&quoted);
}

int command_new(const options *given, terminal *screen) {
    if (given->paths.count > 1)
        return wrong_call("new", "'new' takes one folder, and got '%s' too", given->paths.items[1]);
    const char *folder = given->paths.items[0];
    game made = game_from(given, screen);
    bool written = is_vacant(folder, &made.desc.log) && copy_template(folder, &made.desc.log) && load_game(&made) &&
                   write_editor_files(&made, folder);
    end_game(&made);
    if (written) print_next_steps(folder);
    return written ? EXIT_SUCCESS : EXIT_FAILURE;
}
