// The clock. It may decide how work is done, and never what the result is.
#ifndef TN_BASE_CLOCK_H
#define TN_BASE_CLOCK_H

#include <stdint.h>

// Never goes back, and has no fixed origin.
uint64_t tn_nanoseconds(void);
// The time that this thread has run for.
uint64_t tn_processor_nanoseconds(void);
// For about this long, which is under a second.
void tn_sleep(double seconds);

// The calendar's time, since 1970. It is for dating saves, and reaches a game only as input.
uint64_t tn_calendar_microseconds(void);

enum { TN_DATE_SIZE = 32 };
// As "2031-05-17 21:04" in the player's zone, or empty if the calendar has no such second.
void tn_spell_date(int64_t seconds, char date[TN_DATE_SIZE]);

#endif
