// A save's contents, in each format.
#include "played.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    for (int format = 1; format <= TN_SAVE_FORMAT; format++) try_save(begin_herons(), format, bytes, size);
    return 0;
}
