// Running Lua under the C locale, whatever the program's is. Lua asks it how to write numbers and order strings.
#ifndef TN_SCRIPT_C_LOCALE_H
#define TN_SCRIPT_C_LOCALE_H

#include <locale.h>

#ifdef _WIN32

#include <stdio.h>
#include <string.h>

// Windows has no uselocale. It sets a locale by name, and for one thread where its C library can.
typedef const char *tn_c_locale;

typedef struct tn_outer_locale {
    int threading;
    char name[512]; // empty when it is C
} tn_outer_locale;

static inline tn_c_locale tn_new_c_locale(void) {
    return "C";
}

static inline void tn_free_c_locale(tn_c_locale locale) {
    (void)locale;
}

static inline void tn_enter_c_locale(tn_c_locale locale, tn_outer_locale *outer) {
    const char *name = setlocale(LC_ALL, NULL);
    outer->name[0] = '\0';
    if (!name || strcmp(name, locale) == 0) return;
    (void)snprintf(outer->name, sizeof outer->name, "%s", name);
    outer->threading = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
    setlocale(LC_ALL, locale);
}

static inline void tn_leave_c_locale(const tn_outer_locale *outer) {
    if (!outer->name[0]) return;
    setlocale(LC_ALL, outer->name);
    if (outer->threading == _DISABLE_PER_THREAD_LOCALE) _configthreadlocale(outer->threading);
}

#else

typedef locale_t tn_c_locale;
typedef locale_t tn_outer_locale;

// Zero when memory runs out.
static inline tn_c_locale tn_new_c_locale(void) {
    return newlocale(LC_ALL_MASK, "C", (locale_t)0);
}

static inline void tn_free_c_locale(tn_c_locale locale) {
    freelocale(locale);
}

static inline void tn_enter_c_locale(tn_c_locale locale, tn_outer_locale *outer) {
    *outer = uselocale(locale);
}

static inline void tn_leave_c_locale(const tn_outer_locale *outer) {
    uselocale(*outer);
}

#endif

#endif
