// Unicode's normal forms. An accent may be part of its letter, or follow it as macOS stores it, and two names that look
// the same must be the same.
#ifndef TN_NAMES_NORMAL_FORM_H
#define TN_NAMES_NORMAL_FORM_H

#include "base/buffer.h"

typedef enum tn_normal_form { TN_COMPOSED, TN_DECOMPOSED } tn_normal_form; // NFC and NFD

// Such a name has only one form.
static inline bool tn_is_ascii(const char *name) {
    while (*name && !(*name & 0x80)) name++;
    return !*name;
}

// A quick test. When it is false, the text is composed already.
static inline bool tn_may_compose(const char *text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        if ((uint8_t)text[i] >= 0xCC) return true; // starts U+0300, the first accent
    }
    return false;
}

// Adds the text in that form. One that is not UTF-8, or has over 30 accents on a letter, is added as it is.
void tn_put_normal_form(tn_buffer *out, const char *text, size_t length, tn_normal_form form);

// Whether a package's text field, or a parameter of its Lua function, holds a name that is compared with others, such
// as an animation's or an action's. In the kit's packages all do but those called `text`, which players read.
bool tn_text_field_holds_name(const char *package, const char *field);

#endif
