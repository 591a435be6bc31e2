// The one way to report an error or a warning. It allocates nothing, so it can report that memory ran out.
#ifndef TN_BASE_REPORT_H
#define TN_BASE_REPORT_H

#include <tenet/diagnostic.h>

#include <stdarg.h>

// A longer message is cut, and ends in "...".
enum { TN_MESSAGE_SIZE = 2048 };

// Sends `diagnostic` to the log with this message, and returns its status.
tn_status tn_report(const tn_log *log, tn_diagnostic diagnostic, const char *format, ...) TN_PRINTF(3, 4);
tn_status tn_report_list(const tn_log *log, tn_diagnostic diagnostic, const char *format, va_list arguments)
    TN_PRINTF(3, 0);

// Reports an error that belongs to no file, and returns `status`.
tn_status tn_fail(const tn_log *log, tn_status status, const char *format, ...) TN_PRINTF(3, 4);

#endif
