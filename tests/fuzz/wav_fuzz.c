// The headers of a WAV file.
#include "fuzz.h"

#include "check/wav.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    enum { LEAST_FILE = 44 };
    bool is_whole = !tn_fault_in_wav(bytes, size);
    require(!is_whole || size >= LEAST_FILE, "a whole file has room for its format and its samples' header");
    require(is_whole || tn_fault_in_wav(bytes, size / 2), "cutting a file short does not mend it");
    return 0;
}
