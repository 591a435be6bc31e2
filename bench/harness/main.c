// tenet-bench: its arguments, and the run through the table.
#include "cases.h"
#include "print.h"
#include "support.h"

#include <stdlib.h>

static const char usage[] = "usage: tenet-bench [--json] [--markdown PAGE] [CASE...]\n"
                            "\n"
                            "Runs the cases that are named, or all of them.\n"
                            "\n"
                            "  --json           print JSON instead of a table\n"
                            "  --markdown PAGE  also rewrite the results in a page, such as docs/performance.md\n"
                            "\n"
                            "Cases:\n";

typedef struct request {
    const printer *style;
    const char *page;
    char **names;
    int name_count;
} request;

static void show_usage(void) {
    (void)fputs(usage, stdout);
    for (const section *part = sections; part->title; part++) {
        for (size_t i = 0; i < part->count; i++) printf("  %-22s %s\n", part->rows[i].name, part->rows[i].work);
    }
}

static bool is_case(const char *name) {
    for (const section *part = sections; part->title; part++) {
        for (size_t i = 0; i < part->count; i++) {
            if (strcmp(part->rows[i].name, name) == 0) return true;
        }
    }
    return false;
}

static request read_arguments(int count, char **arguments) {
    request asked = {.style = &plain_printer, .names = arguments};
    for (int i = 1; i < count; i++) {
        if (strcmp(arguments[i], "--help") == 0 || strcmp(arguments[i], "-h") == 0) {
            show_usage();
            exit(EXIT_SUCCESS);
        } else if (strcmp(arguments[i], "--json") == 0) {
            asked.style = &json_printer;
        } else if (strcmp(arguments[i], "--markdown") == 0) {
            if (++i == count) give_up("--markdown needs the page to rewrite, such as docs/performance.md");
            asked.page = arguments[i];
        } else if (is_case(arguments[i])) {
            asked.names[asked.name_count++] = arguments[i];
        } else {
            give_up("there is no case or option called '%s'; --help lists them", arguments[i]);
        }
    }
    if (asked.page && asked.name_count) give_up("--markdown rewrites every result, so it takes no case names");
    return asked;
}

static bool is_wanted(const request *asked, const row *candidate) {
    for (int i = 0; i < asked->name_count; i++) {
        if (strcmp(asked->names[i], candidate->name) == 0) return true;
    }
    return asked->name_count == 0;
}

static void run_table(const request *asked, FILE *markdown) {
    const printer *style = asked->style;
    const section *begun = NULL;
    for (const section *part = sections; part->title; part++) {
        for (const row *next = part->rows; next < part->rows + part->count; next++) {
            if (!is_wanted(asked, next)) continue;
            if (begun != part && style->heading) style->heading(stdout, part);
            if (begun != part) markdown_printer.heading(markdown, part);
            outcome found = measure(next);
            style->line(stdout, next, found, !begun);
            markdown_printer.line(markdown, next, found, !begun);
            (void)fflush(stdout);
            begun = part;
        }
    }
}

int main(int count, char **arguments) {
    request asked = read_arguments(count, arguments);
    if (asked.page) rewrite_page(asked.page, NULL);
    scroll markdown;
    open_scroll(&markdown);
    markdown_printer.start(markdown.stream);
    if (asked.style->start) asked.style->start(stdout);
    run_table(&asked, markdown.stream);
    (void)fputs(asked.style->ending, stdout);
    if (asked.page) rewrite_page(asked.page, text_of(&markdown));
    close_scroll(&markdown);
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
