// The clocks, from POSIX.
#include "clock.h"

#include <time.h>

static uint64_t read_clock(clockid_t clock) {
    struct timespec now = {0};
    (void)clock_gettime(clock, &now);
    return (uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec;
}

uint64_t tn_nanoseconds(void) {
    return read_clock(CLOCK_MONOTONIC);
}

uint64_t tn_processor_nanoseconds(void) {
#ifdef __EMSCRIPTEN__
    return tn_nanoseconds(); // a browser tells no processor time
#else
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
#endif
}

uint64_t tn_calendar_microseconds(void) {
    return read_clock(CLOCK_REALTIME) / 1000;
}

void tn_spell_date(int64_t seconds, char date[TN_DATE_SIZE]) {
    const time_t moment = (time_t)seconds;
    struct tm parts;
#ifdef _WIN32
    int is_known = localtime_s(&parts, &moment) == 0;
#else
    int is_known = localtime_r(&moment, &parts) != NULL;
#endif
    if (!is_known || !strftime(date, TN_DATE_SIZE, "%Y-%m-%d %H:%M", &parts)) *date = '\0';
}
