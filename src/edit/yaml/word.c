// Writing a name as one word.
#include "word.h"

#include <string.h>

void tn_put_word(tn_buffer *out, const char *name) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
    if (*name && !name[strspn(name, plain)]) {
        tn_put(out, name);
    } else {
        tn_put_json_string(out, name);
    }
}
