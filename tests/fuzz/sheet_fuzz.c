// Sheets, with any separator.
#include "content.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    return try_as_file("Stats.csv", bytes, size);
}
