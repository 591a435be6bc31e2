// Reading, writing and listing files.
#include "support/scratch.h"

#include "base/file.h"

#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static const tn_allocator heap = {0};

static bool count_name(void *user, const char *name) {
    *(int *)user += name[0] != '\0';
    return true;
}

static int names_in(const char *folder) {
    int count = 0;
    const tn_log nowhere = tn_log_nowhere();
    assert_int_equal(tn_fs_list(NULL, &nowhere, folder, count_name, &count), TN_OK);
    return count;
}

static ino_t identity_of(const char *path) {
    struct stat facts;
    assert_int_equal(stat(path, &facts), 0);
    return facts.st_ino;
}

TEST(reading_says_why_it_failed) {
    heard said = {0};
    tn_log log = log_into(&said);
    tn_bytes bytes = {0};
    put_scratch_file("folder/five", "12345");
    tn_fs_read(NULL, &heap, &log, "absent", 100, &bytes);
    assert_string_equal(said.items[0].file, "absent");
    assert_heard(&said, TN_CANNOT_READ, "No such file");
    tn_fs_read(NULL, &heap, &log, "folder/five", 4, &bytes);
    assert_heard(&said, TN_PAST_LIMIT, "4 bytes");
    tn_fs_read(NULL, &heap, &log, "folder", 100, &bytes);
    assert_heard(&said, TN_CANNOT_READ, "directory");
    tn_array_free(&heap, &bytes);
}

TEST(a_failed_write_leaves_the_old_file_and_nothing_else) {
    put_scratch_file("save", "old");
    heard said = {0};
    tn_log log = log_into(&said);
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_true(signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max}), 0);
    tn_fs_write(NULL, &log, "save", "much longer", 11);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);

    assert_heard(&said, TN_CANNOT_WRITE, "too large");
    assert_file_holds("save", "old");
    assert_int_equal(names_in("."), 1);
}

TEST(writing_keeps_a_files_permissions) {
    const tn_log log = tn_log_to(stderr);
    put_scratch_file("private", "old");
    assert_int_equal(chmod("private", 0700), 0);
    assert_int_equal(tn_fs_write(NULL, &log, "private", "new", 3), TN_OK);
    struct stat facts;
    assert_int_equal(stat("private", &facts), 0);
    assert_int_equal(facts.st_mode & 0777, 0700);
}

TEST(writing_follows_a_link) {
    put_scratch_file("real", "old");
    assert_int_equal(symlink("real", "link"), 0);
    const tn_log nowhere = tn_log_nowhere();
    assert_int_equal(tn_fs_write(NULL, &nowhere, "link", "new", 3), TN_OK);
    assert_file_holds("real", "new");
}

TEST(writing_makes_the_file_that_a_dangling_link_names) {
    put_scratch_file("slots/other", "");
    assert_int_equal(symlink("first", "slots/latest"), 0);
    assert_int_equal(symlink("slots/latest", "link"), 0);
    assert_int_equal(symlink("circle", "circle"), 0);
    heard said = {0};
    tn_log log = log_into(&said);
    assert_int_equal(tn_fs_write(NULL, &log, "link", "new", 3), TN_OK);
    assert_file_holds("slots/first", "new");
    tn_fs_write(NULL, &log, "circle", "new", 3);
    assert_heard(&said, TN_CANNOT_WRITE, "symbolic links");
}

TEST(a_read_only_file_is_not_replaced) {
    put_scratch_file("kept", "old");
    assert_int_equal(chmod("kept", 0444), 0);
    heard said = {0};
    tn_log log = log_into(&said);
    tn_fs_write(NULL, &log, "kept", "new", 3);
    assert_heard(&said, TN_CANNOT_WRITE, "denied");
    assert_file_holds("kept", "old");
}

TEST(the_longest_name_can_be_written) {
    char name[256] = "";
    memset(name, 'n', sizeof name - 1);
    const tn_log log = tn_log_to(stderr);
    assert_int_equal(tn_fs_write(NULL, &log, name, "new", 3), TN_OK);
    assert_file_holds(name, "new");
}

TEST(an_open_output_is_added_to) {
    FILE *journal = fopen("journal", "w");
    assert_true(fputs("one ", journal) >= 0 && fflush(journal) == 0);
    char path[32];
    (void)snprintf(path, sizeof path, "/dev/fd/%d", fileno(journal));
    assert_int_equal(symlink(path, "link"), 0);
    const tn_log log = tn_log_to(stderr);
    assert_int_equal(tn_fs_kind(NULL, path), TN_PATH_OTHER);
    assert_int_equal(tn_fs_update(NULL, &heap, &log, path, "one ", 4), TN_OK);
    assert_int_equal(tn_fs_write(NULL, &log, "link", "two ", 4), TN_OK);
    assert_true(fputs("three", journal) >= 0 && fclose(journal) == 0);
    assert_file_holds("journal", "one one two three");
}

TEST(only_a_link_that_leaves_a_folder_leads_out) {
    put_scratch_file("game/art/own", "");
    put_scratch_file("game2/other", "");
    assert_int_equal(symlink("art/own", "game/near"), 0);
    assert_int_equal(symlink("../game2", "game/far"), 0);
    assert_int_equal(symlink("game", "alias"), 0);
    assert_false(tn_fs_leads_out(NULL, "game", "game/near"));
    assert_false(tn_fs_leads_out(NULL, "alias/", "alias/near"));
    assert_true(tn_fs_leads_out(NULL, "game", "game/far/other"));
}

TEST(updating_replaces_only_a_file_that_differs) {
    put_scratch_file("a/b/file", "same");
    ino_t first = identity_of("a/b/file");
    const tn_log nowhere = tn_log_nowhere();
    assert_int_equal(tn_fs_update(NULL, &heap, &nowhere, "a/b/file", "same", 4), TN_OK);
    assert_int_equal(identity_of("a/b/file"), first);
    assert_int_equal(tn_fs_update(NULL, &heap, &nowhere, "a/b/file", "sam", 3), TN_OK);
    assert_file_holds("a/b/file", "sam");
    assert_int_equal(tn_fs_update(NULL, &heap, &nowhere, "a/b/file", "sad", 3), TN_OK);
    assert_file_holds("a/b/file", "sad");
}

TEST(a_file_in_a_folders_way_is_named) {
    heard said = {0};
    tn_log log = log_into(&said);
    put_scratch_file("a/file", "");
    tn_fs_make_folders(NULL, &heap, &log, "a/file/b");
    assert_string_equal(said.items[0].file, "a/file");
    assert_heard(&said, TN_CANNOT_WRITE, "cannot make this folder");
}

RUN_TESTS(SCRATCH_CASE(reading_says_why_it_failed), SCRATCH_CASE(a_failed_write_leaves_the_old_file_and_nothing_else),
          SCRATCH_CASE(writing_keeps_a_files_permissions), SCRATCH_CASE(writing_follows_a_link),
          SCRATCH_CASE(writing_makes_the_file_that_a_dangling_link_names),
          SCRATCH_CASE(a_read_only_file_is_not_replaced), SCRATCH_CASE(the_longest_name_can_be_written),
          SCRATCH_CASE(an_open_output_is_added_to), SCRATCH_CASE(only_a_link_that_leaves_a_folder_leads_out),
          SCRATCH_CASE(updating_replaces_only_a_file_that_differs), SCRATCH_CASE(a_file_in_a_folders_way_is_named))
