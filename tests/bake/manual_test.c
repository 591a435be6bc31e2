// The manual, held to the code.
#include "trial.h"

#include "base/buffer.h"

#include <stdlib.h>

TEST(the_manual_explains_every_code_and_no_other) {
    gathered manual = scratch_file(DOCS "/diagnostics.md");
    for (int status = 0; status < TN_STATUS_COUNT; status++) {
        char row[64];
        (void)snprintf(row, sizeof row, "\n| `%s` | ", tn_status_code((tn_status)status));
        if (!strstr(manual.text, row)) fail_msg("docs/diagnostics.md needs a row that starts %s", row + 1);
    }
    int rows = 0;
    for (const char *at = manual.text; (at = strstr(at, "\n| `")); at++) rows++;
    assert_int_equal(rows, TN_STATUS_COUNT);
    free(manual.text);
}

// Each block in this language becomes a file.
static void put_examples(tn_buffer *files, const char *manual, const char *language) {
    char fence[16];
    size_t length = (size_t)snprintf(fence, sizeof fence, "```%s\n", language);
    for (const char *at = manual; (at = strstr(at, fence)); at += length) {
        tn_put_format(files, "== game/content/%d.%s\n", (int)(at - manual), language);
        tn_put_bytes(files, at + length, (size_t)(strstr(at + length, "```") - at) - length);
    }
}

TEST(the_examples_of_content_bake_together) {
    gathered manual = scratch_file(DOCS "/content.md");
    tn_buffer files = {.allocator = &(tn_allocator){0}};
    put_examples(&files, manual.text, "yaml");
    put_examples(&files, manual.text, "csv");
    assert_bakes(tn_buffer_text(&files),
                 "captain.Health.now = 24\ncellar/second.Mover.speed = 56\nrat king.Health.max = 12");
    (void)tn_buffer_finish(&files);
    free(manual.text);
}

RUN_TESTS(SCRATCH_CASE(the_manual_explains_every_code_and_no_other),
          SCRATCH_CASE(the_examples_of_content_bake_together))
