// The log, allocator and output that tests look into.
#include "test.h"

#include <stdlib.h>
#include <string.h>

void check_contains(const char *text, const char *part, const char *file, int line) {
    if (text && strstr(text, part)) return;
    print_error("\"%s\" is not in \"%s\"\n", part, text ? text : "(null)");
    _fail(file, line);
}

static void remember(void *user, const tn_diagnostic *diagnostic) {
    heard *diagnostics = user;
    diagnostics->errors += diagnostic->severity == TN_ERROR;
    diagnostics->warnings += diagnostic->severity == TN_WARNING;
    if (diagnostics->count == MOST_HEARD) return;
    heard_diagnostic *item = &diagnostics->items[diagnostics->count++];
    *item = (heard_diagnostic){diagnostic->severity, diagnostic->status, diagnostic->line, diagnostic->column, "", ""};
    (void)snprintf(item->file, sizeof item->file, "%s", diagnostic->file ? diagnostic->file : "");
    (void)snprintf(item->message, sizeof item->message, "%s", diagnostic->message);
}

tn_log log_into(heard *diagnostics) {
    return (tn_log){remember, diagnostics};
}

static void fail_and_list(const heard *diagnostics, const char *file, int line) {
    print_error("heard %d diagnostics\n", diagnostics->count);
    for (int i = 0; i < diagnostics->count; i++) {
        const heard_diagnostic *item = &diagnostics->items[i];
        print_error("  %s:%d:%d: %s [%s]\n", item->file, item->line, item->column, item->message,
                    tn_status_code(item->status));
    }
    _fail(file, line);
}

void check_heard(heard *diagnostics, tn_status status, const char *words, const char *file, int line) {
    const heard_diagnostic *first = &diagnostics->items[0];
    if (diagnostics->count != 1 || first->status != status || !strstr(first->message, words)) {
        print_error("expected one [%s] that says \"%s\"\n", tn_status_code(status), words);
        fail_and_list(diagnostics, file, line);
    }
    diagnostics->count = diagnostics->errors = diagnostics->warnings = 0;
}

void check_silent(const heard *diagnostics, const char *file, int line) {
    if (diagnostics->count) fail_and_list(diagnostics, file, line);
}

static void *resize(void *user, void *block, size_t old_size, size_t new_size) {
    ledger *account = user;
    void *resized = NULL;
    if (new_size == 0) {
        free(block);
    } else {
        if (++account->allocations == account->fail_at) return NULL;
        resized = realloc(block, new_size);
        if (!resized) return NULL;
    }
    account->live_bytes += (long)new_size - (long)old_size;
    return resized;
}

tn_allocator allocator_with(ledger *account) {
    return (tn_allocator){resize, account};
}

static bool gather(void *user, const void *bytes, size_t size) {
    gathered *document = user;
    char *text = realloc(document->text, document->size + size + 1);
    if (!text) return false;
    memcpy(text + document->size, bytes, size);
    document->size += size;
    text[document->size] = '\0';
    document->text = text;
    return true;
}

tn_output output_into(gathered *document) {
    return (tn_output){gather, document};
}
