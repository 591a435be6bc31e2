// A file system that lives in memory. It is as strict as the disk: a file is written only into a folder that exists.
#ifndef TESTS_SUPPORT_MEMORY_FILES_H
#define TESTS_SUPPORT_MEMORY_FILES_H

#include <tenet/files.h>

typedef struct test_files test_files;

test_files *test_files_new(void);
void test_files_free(test_files *files);
tn_file_system test_file_system(test_files *files);

// These make any folders that the path needs.
void test_files_put(test_files *files, const char *path, const char *text);
// Copies a file, or a folder with all that it holds, from the disk.
void test_files_copy(test_files *files, const char *from_disk, const char *as);

// NULL when there is no such file. It lasts until that file is written again.
const char *test_files_text(test_files *files, const char *path);
// How often any file whose path ends so has been read.
int test_files_reads(const test_files *files, const char *ending);

#endif
