// Judging a WAV file by its headers.
#ifndef TN_CHECK_WAV_H
#define TN_CHECK_WAV_H

#include <stddef.h>
#include <stdint.h>

// Why these bytes are no WAV file that can be played, or NULL.
const char *tn_fault_in_wav(const uint8_t *bytes, size_t size);

#endif
