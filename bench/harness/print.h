// The three ways to show the results.
#ifndef BENCH_PRINT_H
#define BENCH_PRINT_H

#include "row.h"

#include <stdio.h>

typedef struct printer {
    void (*start)(FILE *out);                             // may be NULL
    void (*heading)(FILE *out, const section *following); // may be NULL
    void (*line)(FILE *out, const row *measured, outcome found, bool is_first);
    const char *ending;
} printer;

extern const printer plain_printer, json_printer, markdown_printer;

// Replaces what lies between a page's two marker lines, or gives up. With NULL it only checks that they are there.
void rewrite_page(const char *path, const char *results);

#endif
