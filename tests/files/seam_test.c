// A program's own file system: all goes through it, and its failures are reported. Each test runs in an empty folder,
// which must stay so.
#include "support/memory_files.h"
#include "support/scratch.h"

#include "base/file.h"

#include <tenet/edit.h>
#include <tenet/emit.h>
#include <tenet/kit.h>
#include <tenet/script.h>
#include <tenet/tenet.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const tn_allocator heap = {0};

static test_files *make_game(void) {
    test_files *files = test_files_new();
    test_files_put(files, "game/tenet.yaml", "name: game\nrequires: [stage]\nscene: main\n");
    test_files_put(files, "game/content/main.yaml",
                   "aspects: {Note: {file: asset, n: integer}}\nscenes:\n  main:\n    first: {$being: page}\n");
    test_files_put(files, "game/content/deep/page.lua",
                   "return {beings = {page = {Note = {file = 'notes/a.txt', n = require('count')}}}}");
    test_files_put(files, "game/scripts/count.lua", "return 7");
    test_files_put(files, "game/assets/notes/a.txt", "dear reader");
    test_files_put(files, "game/content/yard.tmx",
                   "<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'>"
                   "<tileset firstgid='1' source='../sets/a.tsx'/>"
                   "<layer name='floor' width='1' height='1'><data encoding='csv'>1</data></layer></map>");
    test_files_put(files, "game/sets/a.tsx",
                   "<tileset tilewidth='8' tileheight='8' tilecount='1' columns='1'>"
                   "<image source='a.png' width='8' height='8'/></tileset>");
    test_files_put(files, "game/sets/a.png", "a picture");
    return files;
}

static tn_bake_desc content_in(tn_file_system fs, heard *said) {
    static const char *const paths[] = {"game"};
    static const tn_format_reader *reader;
    reader = tn_lua_reader();
    tn_bake_desc desc = {.paths = paths,
                         .path_count = 1,
                         .readers = &reader,
                         .reader_count = 1,
                         .log = log_into(said),
                         .file_system = fs,
                         .keep_sources = true};
    desc.builtins = tn_kit_packages(&desc.builtin_count);
    return desc;
}

static tn_knowledge *bake(const tn_bake_desc *desc) {
    tn_knowledge *knowledge = tn_bake(desc);
    assert_silent(desc->log.user);
    assert_non_null(knowledge);
    return knowledge;
}

static bool refuse_name(void *user, const char *name) {
    (void)user;
    fail_msg("%s is on the disk", name);
    return false;
}

static void assert_disk_is_empty(void) {
    assert_int_equal(tn_fs_list(NULL, &(tn_log){0}, ".", refuse_name, NULL), TN_OK);
}

static void assert_note_is_readable(const tn_knowledge *knowledge) {
    tn_asset note = {1};
    while (!strstr(tn_asset_file(knowledge, note), "a.txt")) note.id++;
    tn_file_system fs = tn_asset_file_system(knowledge);
    gathered text = {0};
    assert_int_equal(fs.read(fs.user, tn_asset_file(knowledge, note), output_into(&text)), 0);
    assert_string_equal(text.text, "dear reader");
    free(text.text);
}

TEST(a_game_is_baked_from_one_and_packed_into_another) {
    heard said = {0};
    test_files *sources = make_game();
    test_files *shipped = test_files_new();
    tn_bake_desc content = content_in(test_file_system(sources), &said);
    tn_knowledge *baked = bake(&content);
    assert_note_is_readable(baked);
    tn_outputs_desc outputs = {"out/game.pack", "out/game.h", "", "editor", log_into(&said), test_file_system(shipped)};
    assert_int_equal(tn_write_outputs(baked, &outputs), TN_OK);
    tn_knowledge_free(baked);
    test_files_free(sources);
    assert_non_null(strstr(test_files_text(shipped, "out/game.h"), "Note"));
    assert_non_null(strstr(test_files_text(shipped, "editor/tenet.d.lua"), "Note"));

    tn_knowledge *loaded =
        tn_load_pack(&(tn_pack_desc){.path = "out/game.pack", .file_system = test_file_system(shipped)});
    assert_non_null(loaded);
    assert_note_is_readable(loaded);
    tn_knowledge_free(loaded);
    test_files_free(shipped);
    assert_disk_is_empty();
}

static tn_runtime *start(const tn_knowledge *knowledge, test_files *files, heard *said) {
    tn_setup_desc desc = {.knowledge = knowledge, .log = log_into(said), .file_system = test_file_system(files)};
    tn_runtime *runtime = tn_runtime_new(tn_setup_new(&desc));
    assert_non_null(runtime);
    return runtime;
}

TEST(saves_recordings_and_edits_go_through_it) {
    heard said = {0};
    test_files *files = make_game();
    tn_bake_desc content = content_in(test_file_system(files), &said);
    tn_knowledge *knowledge = bake(&content);
    tn_runtime *runtime = start(knowledge, files, &said);
    assert_int_equal(tn_start_recording(runtime), TN_OK);
    tn_tick(runtime, 0.1);
    assert_int_equal(tn_write_recording_file(runtime, "run"), TN_OK);
    tn_editor *editor = tn_editor_new(&(tn_editor_desc){.runtime = &runtime, .content = &content});
    assert_int_equal(tn_run_edit(editor, "set first Note.n 12", (tn_output){0}, log_into(&said)), TN_OK);
    assert_int_equal(tn_run_edit(editor, "write", (tn_output){0}, log_into(&said)), TN_OK);
    assert_non_null(strstr(test_files_text(files, "game/content/main.yaml"), "12"));
    assert_int_equal(tn_save_file(runtime, "slot"), TN_OK);

    tn_runtime *other = start(knowledge, files, &said);
    assert_int_equal(tn_start_replay(other, &(tn_replay_desc){.recording.path = "run"}), TN_OK);
    assert_int_equal(tn_load(other, &(tn_load_desc){.path = "slot"}), TN_OK);
    assert_int_equal(tn_hash(other), tn_hash(runtime));
    assert_silent(&said);
    tn_editor_free(editor);
    tn_runtime_free(other);
    tn_runtime_free(runtime);
    tn_knowledge_free(knowledge);
    test_files_free(files);
    assert_disk_is_empty();
}

// It goes on when it is told to stop, and then fails.
static int read_badly(void *user, const char *path, tn_output output) {
    (void)user, (void)path;
    for (int i = 0; i < 5; i++) (void)output.write(output.user, "0123456789", i % 2 ? 1 : 10);
    return EIO;
}

TEST(its_failures_are_reported_and_never_fall_back_on_the_disk) {
    heard said = {0};
    tn_log log = log_into(&said);
    tn_file_system fs = {.read = read_badly};
    tn_bytes bytes = {0};
    tn_fs_read(&fs, &heap, &log, "a", 100, &bytes);
    assert_heard(&said, TN_CANNOT_READ, "Input/output error");
    tn_array_free(&heap, &bytes);
    tn_fs_read(&fs, &heap, &log, "a", 15, &bytes);
    assert_heard(&said, TN_PAST_LIMIT, "15 bytes");
    assert_true(bytes.count <= 15);
    tn_array_free(&heap, &bytes);
    tn_fs_update(&fs, &heap, &log, "folder/a", "x", 1);
    assert_heard(&said, TN_CANNOT_WRITE, "Read-only");
    tn_fs_list(&fs, &log, ".", refuse_name, NULL);
    assert_heard(&said, TN_CANNOT_READ, "cannot list");
    assert_int_equal(tn_fs_kind(&fs, "."), TN_PATH_MISSING);
    assert_disk_is_empty();
}

TEST(the_disk_tells_of_changes_and_of_one_folder_by_two_paths) {
    tn_file_system disk = tn_disk();
    put_scratch_file("a/file", "one");
    tn_path_info before = disk.describe(disk.user, "a/file");
    assert_int_equal(before.size, 3);
    assert_int_equal(disk.describe(disk.user, "a/file").version, before.version);
    assert_int_equal(disk.write(disk.user, "a/file", "two", 3), 0);
    assert_int_not_equal(disk.describe(disk.user, "a/file").version, before.version);
    assert_int_equal(disk.describe(disk.user, "a/..").identity, disk.describe(disk.user, ".").identity);
    assert_int_not_equal(disk.describe(disk.user, "a").identity, disk.describe(disk.user, ".").identity);
    gathered text = {0};
    assert_int_equal(disk.read(disk.user, "a/file", output_into(&text)), 0);
    assert_string_equal(text.text, "two");
    assert_int_equal(disk.read(disk.user, "a", output_into(&text)), EISDIR);
    free(text.text);
}

RUN_TESTS(SCRATCH_CASE(a_game_is_baked_from_one_and_packed_into_another),
          SCRATCH_CASE(saves_recordings_and_edits_go_through_it),
          SCRATCH_CASE(its_failures_are_reported_and_never_fall_back_on_the_disk),
          SCRATCH_CASE(the_disk_tells_of_changes_and_of_one_folder_by_two_paths))
