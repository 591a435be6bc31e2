// How users' names and text are spelt in generated code, so that a name stays an identifier and text stays text.
#ifndef TN_EMIT_SPELLING_H
#define TN_EMIT_SPELLING_H

#include "base/buffer.h"

// Letters and digits stay, other ASCII becomes `_`, and a character that some compiler would refuse becomes `uXXXX`.
void tn_put_identifier(tn_buffer *out, const char *name);

// For a schema's definitions and Lua's classes: ASCII letters, digits, `_` and `.` stay, and other bytes become `-XX`.
void tn_put_ascii_name(tn_buffer *out, const char *name);

// A C string literal, in ASCII.
void tn_put_c_string(tn_buffer *out, const char *text);

// Text for a comment that runs to the end of the line. Nothing in it can end the line or continue it.
void tn_put_comment_text(tn_buffer *out, const char *text);

// Whether the identifier starts with a digit, or as the compiler's and Tenet's own names do.
bool tn_starts_reserved(const char *identifier);

// Whether C or C++ has a keyword or a standard macro of this name, so that it can name nothing.
bool tn_is_keyword_or_macro(const char *identifier);

// Whether the standard library declares it, so that it can name only a member.
bool tn_is_library_name(const char *identifier);

// `words` has a space before and after each word.
bool tn_is_listed_word(const char *words, const char *word, size_t length);

#endif
