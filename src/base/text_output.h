// Outputs for users' text, such as what a mod's script prints.
#ifndef TN_BASE_TEXT_OUTPUT_H
#define TN_BASE_TEXT_OUTPUT_H

#include "system.h"
#include "utf8.h"

static inline bool tn_write_as_text(void *stream, const void *bytes, size_t size) {
    for (const char *text = bytes, *end = text + size; text < end;) {
        const char *start = text;
        uint32_t character = tn_utf8_next(&text, end);
        bool is_safe =
            character == '\n' || character == '\t' || (character != TN_NOT_UTF8 && !tn_is_control(character));
        if (!fwrite(is_safe ? start : "?", is_safe ? (size_t)(text - start) : 1, 1, stream)) return false;
    }
    return true;
}

// It writes '?' for each character that could steer a terminal.
static inline tn_output tn_text_output_to(FILE *stream) {
    return (tn_output){tn_write_as_text, stream};
}

// Standard output, for what scripts print: as text on a terminal, and byte for byte into a file or a pipe.
static inline tn_output tn_script_output(void) {
    return tn_is_terminal(stdout) ? tn_text_output_to(stdout) : tn_output_to(stdout);
}

#endif
