// Zips, as a mod may bring them.
#include "support/test.h"

#include "archive/zip.h"
#include "base/file.h"

#include <string.h>

static const tn_allocator heap = {0};

// Where the first file's record in the central directory keeps these.
enum { FLAGS = 8, METHOD = 10, SIZE = 24, UNIX_KIND = 41 };

static tn_bytes zip_of(const char *name, const char *text) {
    tn_bundle files = {.allocator = &heap};
    tn_bytes zip = {0};
    assert_non_null(tn_add_to_bundle(&files, name, text, strlen(text)));
    assert_true(tn_zip(&files, "", &zip));
    tn_free_bundle(&files);
    return zip;
}

static uint8_t *record_in(const tn_bytes *zip) {
    uint8_t *at = zip->items;
    while (memcmp(at, "PK\1\2", 4) != 0) at++;
    return at;
}

// Frees the zip. With `path`, that must be the one file that came of it.
static tn_status unzip(tn_bytes zip, const char *path) {
    tn_bundle files = {.allocator = &heap};
    const tn_log nowhere = tn_log_nowhere();
    tn_status status = tn_unzip(&zip, "mod.zip", &files, &nowhere);
    if (path) {
        assert_int_equal(files.files.count, 1);
        assert_string_equal(files.files.items[0].path, path);
    }
    tn_free_bundle(&files);
    tn_array_free(&heap, &zip);
    return status;
}

static tn_status unzip_with(int offset, uint8_t value) {
    tn_bytes zip = zip_of("a", "some text");
    record_in(&zip)[offset] = value;
    return unzip(zip, NULL);
}

TEST(names_are_read_as_each_tool_writes_them) {
    assert_int_equal(unzip(zip_of("content/é.yaml", ""), "mod.zip/content/é.yaml"), TN_OK);
    assert_int_equal(unzip(zip_of("content\\\x82.yaml", "x"), "mod.zip/content/é.yaml"), TN_OK);
    assert_int_equal(unzip(zip_of("./tenet.yaml", "x"), "mod.zip/tenet.yaml"), TN_OK);
}

TEST(no_name_leads_out) {
    static const char *const names[] = {"../a", "a/../../b", "/a", "\\a", "..\\a", "C:/a", "a/.. /b", "a//b", ".."};
    for (size_t i = 0; i < TN_COUNT_OF(names); i++)
        assert_int_equal(unzip(zip_of(names[i], "x"), NULL), TN_OUTSIDE_PACKAGE);
    assert_int_equal(unzip_with(UNIX_KIND, 0xA1), TN_OUTSIDE_PACKAGE);
}

TEST(what_cannot_be_unpacked_is_told_apart) {
    assert_int_equal(unzip_with(FLAGS, 1), TN_UNKNOWN_FORMAT);
    assert_int_equal(unzip_with(METHOD, 14), TN_UNKNOWN_FORMAT);
    assert_int_equal(unzip_with(SIZE + 3, 0x10), TN_PAST_LIMIT);
    assert_int_equal(unzip_with(SIZE, 4), TN_DAMAGED_FILE);
    assert_int_equal(unzip_with(SIZE, 40), TN_DAMAGED_FILE);
    for (uint32_t cut = 22; cut < 90; cut++) {
        tn_bytes zip = zip_of("a", "some text");
        zip.count -= cut;
        assert_int_equal(unzip(zip, NULL), TN_DAMAGED_FILE);
    }
}

static bool add_name(void *names, const char *name) {
    size_t length = strlen(names);
    return snprintf((char *)names + length, 64 - length, "%s ", name) > 0;
}

TEST(a_bundle_is_a_file_system) {
    static const char *const paths[] = {"top/b/2", "top/a.txt", "top/b.c", "top/b/1", "top/a/1", "topmost"};
    tn_bundle files = {.allocator = &heap};
    const tn_file_system fs = tn_bundle_file_system(&files);
    for (size_t i = 0; i < TN_COUNT_OF(paths); i++) assert_int_equal(tn_fs_write(&fs, NULL, paths[i], "old", 3), TN_OK);
    assert_int_equal(tn_fs_write(&fs, NULL, "top/b/1", "new", 3), TN_OK);
    tn_remove_from_bundle(&files, "top/a/1");

    char names[64] = "";
    assert_int_equal(tn_fs_list(&fs, NULL, "top/", add_name, names), TN_OK);
    assert_string_equal(names, "a.txt b.c b ");
    assert_true(tn_fs_starts_with(&fs, "top/b/1", "new", 3));
    assert_int_equal(tn_fs_kind(&fs, "top/b"), TN_PATH_FOLDER);
    assert_int_equal(tn_fs_kind(&fs, "top/a"), TN_PATH_MISSING);
    tn_free_bundle(&files);
}

RUN_TESTS(CASE(names_are_read_as_each_tool_writes_them), CASE(no_name_leads_out),
          CASE(what_cannot_be_unpacked_is_told_apart), CASE(a_bundle_is_a_file_system))
