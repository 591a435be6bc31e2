// Dates. The clocks themselves are in system/.
#include "clock.h"

#include "system.h"

void tn_spell_date(int64_t seconds, char date[TN_DATE_SIZE]) {
    struct tm parts;
    if (!tn_local_time((time_t)seconds, &parts) || !strftime(date, TN_DATE_SIZE, "%Y-%m-%d %H:%M", &parts))
        *date = '\0';
}
