// What every test includes: cmocka, a log that remembers, and an allocator that counts and can be made to fail.
#ifndef TESTS_SUPPORT_TEST_H
#define TESTS_SUPPORT_TEST_H

#include <tenet/diagnostic.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdatomic.h>

#include <cmocka.h>

#define TEST(name) static void name(__attribute__((unused)) void **cmocka_state)

// Defines main, which runs the tests given as CASE(name).
#define CASE(name) cmocka_unit_test(name)
#define RUN_TESTS(...)                                    \
    int main(void) {                                      \
        const struct CMUnitTest tests[] = {__VA_ARGS__};  \
        return cmocka_run_group_tests(tests, NULL, NULL); \
    }

#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)
void check_contains(const char *text, const char *part, const char *file, int line);

enum { MOST_HEARD = 128 };

typedef struct heard_diagnostic {
    tn_severity severity;
    tn_status status;
    int line, column;
    char file[256];
    char message[1024];
} heard_diagnostic;

typedef struct heard {
    int count, errors, warnings;
    heard_diagnostic items[MOST_HEARD];
} heard;

tn_log log_into(heard *diagnostics);
// Asserts that exactly one diagnostic was heard, with this status and these words, and forgets it.
#define assert_heard(diagnostics, status, words) check_heard(diagnostics, status, words, __FILE__, __LINE__)
void check_heard(heard *diagnostics, tn_status status, const char *words, const char *file, int line);
// Asserts that none was heard, and prints any that was.
#define assert_silent(diagnostics) check_silent(diagnostics, __FILE__, __LINE__)
void check_silent(const heard *diagnostics, const char *file, int line);

typedef struct ledger {
    atomic_long allocations; // calls that asked for memory
    atomic_long live_bytes;
    long fail_at; // the allocation that fails, from 1; 0 for none
} ledger;

tn_allocator allocator_with(ledger *account);

// Output gathered as one terminated string, which the test frees.
typedef struct gathered {
    char *text;
    size_t size;
} gathered;

tn_output output_into(gathered *document);

#endif
