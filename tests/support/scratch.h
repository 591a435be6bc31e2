// A folder of a test's own, which is the working folder until the test leaves it.
#ifndef TESTS_SUPPORT_SCRATCH_H
#define TESTS_SUPPORT_SCRATCH_H

#include "test.h"

// For RUN_TESTS: the test runs in a new, empty folder, which is removed afterwards.
#define SCRATCH_CASE(name) cmocka_unit_test_setup_teardown(name, enter_scratch, leave_scratch)
int enter_scratch(void **state);
int leave_scratch(void **state);

// Makes any folders that the path needs.
void put_scratch_file(const char *path, const char *text);
// Asserts that the file can be read. The test frees its text.
gathered scratch_file(const char *path);
#define assert_file_holds(path, expected) check_file_holds(path, expected, __FILE__, __LINE__)
void check_file_holds(const char *path, const char *expected, const char *file, int line);

#endif
