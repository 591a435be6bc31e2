// Numbers to and from text, the same under every locale.
#ifndef TN_BASE_NUMBER_H
#define TN_BASE_NUMBER_H

#include <tenet/base.h>

typedef enum tn_parsed { TN_PARSED, TN_NOT_A_NUMBER, TN_NOT_WHOLE, TN_TOO_LARGE } tn_parsed;

// These read all of `text` as a decimal: an optional sign, digits with an optional point, and an optional exponent.
tn_parsed tn_parse_float(const char *text, size_t length, float *number);
tn_parsed tn_parse_double(const char *text, size_t length, double *number);
// Exact over all 64 bits. 3.0 and 1e3 are whole, and 2.5 is not.
tn_parsed tn_parse_integer(const char *text, size_t length, int64_t *integer);
// A negative number is TN_TOO_LARGE.
tn_parsed tn_parse_unsigned(const char *text, size_t length, uint64_t *integer);

typedef struct tn_number_text {
    char text[32];
} tn_number_text;

// The shortest text that reads back as `number`; or "nan", "inf" or "-inf".
tn_number_text tn_format_number(float number);
tn_number_text tn_format_double(double number);

#endif
