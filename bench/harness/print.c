// Showing the results: a table for people, JSON for scripts, and Markdown for the manual.
#include "print.h"

#include "support.h"

#include <errno.h>
#include <unistd.h>

static const char *verdict(const row *measured, outcome found) {
    if (measured->target < 0) return "";
    return found.figure <= measured->target ? "met" : "missed";
}

typedef struct cell {
    char text[32];
} cell;

static cell cell_of(const char *prefix, double number, const char *unit) {
    cell made;
    int decimals = number >= 100 || number == (double)(int)number ? 0 : 1 + (number < 10) + (number < 0.2);
    (void)snprintf(made.text, sizeof made.text, "%s%.*f%s", prefix, decimals, number, unit ? unit : "");
    return made;
}

static cell time_cell(const row *measured, double nanoseconds) {
    if (measured->count) return (cell){""};
    if (nanoseconds >= 1e6) return cell_of("", nanoseconds / 1e6, " ms");
    return nanoseconds >= 1e4 ? cell_of("", nanoseconds / 1e3, " us") : cell_of("", nanoseconds, " ns");
}

static cell target_cell(const row *measured) {
    return measured->target < 0 ? (cell){""} : cell_of("", measured->target, measured->unit);
}

// ---- For people ----

static void plain_heading(FILE *out, const section *following) {
    (void)fprintf(out, "\n%-22s %10s %10s %10s %10s\n", following->title, "Tenet", "against", "result", "at most");
}

static void plain_line(FILE *out, const row *measured, outcome found, bool is_first) {
    (void)is_first;
    if (!found.was_run) {
        (void)fprintf(out, "%-22s skipped: this build lacks %s\n", measured->name, measured->rival_name);
        return;
    }
    (void)fprintf(out, "%-22s %10s %10s %10s %10s  %-6s  %s\n", measured->name,
                  time_cell(measured, found.tenet_ns).text, time_cell(measured, found.rival_ns).text,
                  cell_of("", found.figure, measured->unit).text, target_cell(measured).text, verdict(measured, found),
                  measured->count ? measured->work : measured->rival_name);
}

const printer plain_printer = {NULL, plain_heading, plain_line, ""};

// ---- For scripts ----

static void json_start(FILE *out) {
    (void)fputs("{", out);
}

static void json_line(FILE *out, const row *measured, outcome found, bool is_first) {
    (void)fprintf(out, "%s\n  \"%s\": {", is_first ? "" : ",", measured->name);
    if (!found.was_run) {
        (void)fprintf(out, "\"skipped\": true}");
        return;
    }
    if (!measured->count)
        (void)fprintf(out, "\"tenet_ns\": %.4f, \"rival_ns\": %.4f, ", found.tenet_ns, found.rival_ns);
    (void)fprintf(out, "\"%s\": %.4f", measured->count ? "value" : "ratio", found.figure);
    if (measured->target >= 0) {
        (void)fprintf(out, ", \"target\": %g, \"met\": %s", measured->target,
                      found.figure <= measured->target ? "true" : "false");
    }
    (void)fputs("}", out);
}

const printer json_printer = {json_start, NULL, json_line, "\n}\n"};

// ---- For the manual ----

static void name_processor(FILE *out) {
    static const char label[] = "model name";
    char line[256] = "";
    FILE *facts = fopen("/proc/cpuinfo", "r");
    while (facts && fgets(line, sizeof line, facts) && strncmp(line, label, sizeof label - 1) != 0) {
    }
    if (facts) (void)fclose(facts);
    const char *name = strncmp(line, label, sizeof label - 1) == 0 ? strstr(line, ": ") : NULL;
    name = name ? name + 2 : "an unknown processor";
    (void)fprintf(out, "%.*s", (int)strcspn(name, "\n"), name);
}

static void markdown_start(FILE *out) {
    (void)fputs("Measured on ", out);
    name_processor(out);
    (void)fprintf(out, ", with %ld cores and %s.\n", sysconf(_SC_NPROCESSORS_ONLN), BENCH_COMPILER);
}

static void markdown_heading(FILE *out, const section *following) {
    (void)fprintf(out, "\n### %s\n\n", following->title);
    (void)fputs("| Case | Work | Against | Tenet's time | The other's | Result | At most | |\n", out);
    (void)fputs("|---|---|---|--:|--:|--:|--:|---|\n", out);
}

static void markdown_line(FILE *out, const row *measured, outcome found, bool is_first) {
    (void)is_first;
    (void)fprintf(out, "| `%s` | %s | %s | ", measured->name, measured->work,
                  measured->count ? "" : measured->rival_name);
    if (!found.was_run) {
        (void)fprintf(out, "| | | %s | skipped |\n", target_cell(measured).text);
        return;
    }
    (void)fprintf(out, "%s | %s | **%s** | %s | %s |\n", time_cell(measured, found.tenet_ns).text,
                  time_cell(measured, found.rival_ns).text, cell_of("", found.figure, measured->unit).text,
                  target_cell(measured).text, verdict(measured, found));
}

const printer markdown_printer = {markdown_start, markdown_heading, markdown_line, ""};

void rewrite_page(const char *path, const char *results) {
    static const char opening[] = "<!-- results -->\n";
    static const char closing[] = "<!-- end of results -->";
    FILE *file = fopen(path, "r");
    if (!file) give_up("cannot read %s: %s", path, strerror(errno));
    scroll page;
    open_scroll(&page);
    for (int letter; (letter = fgetc(file)) != EOF;) put(&page, "%c", letter);
    (void)fclose(file);

    const char *first = strstr(text_of(&page), opening);
    const char *rest = first ? strstr(first, closing) : NULL;
    if (!rest) give_up("%s needs the line <!-- results -->, and later the line %s", path, closing);
    if (results) {
        int kept = (int)(first - page.bytes) + (int)sizeof opening - 1;
        file = fopen(path, "w");
        if (!file || fprintf(file, "%.*s%s%s", kept, page.bytes, results, rest) < 0 || fclose(file) != 0)
            give_up("cannot write %s: %s", path, strerror(errno));
    }
    close_scroll(&page);
}
