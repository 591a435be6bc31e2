// Writing a name so that YAML, and so an edit, reads it back as one word.
#ifndef TN_EDIT_YAML_WORD_H
#define TN_EDIT_YAML_WORD_H

#include "base/buffer.h"

// In quotes if it needs them.
void tn_put_word(tn_buffer *out, const char *name);

#endif
