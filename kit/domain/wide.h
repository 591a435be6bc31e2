// The wide path: a hot loop is compiled a second time for AVX2, and set-up picks one of the two.
//
// Both come from one source, and AVX2 alone has no fused multiply-add, so they give the same bits.
#ifndef KIT_WIDE_H
#define KIT_WIDE_H

#include <tenet/base.h>

// On Windows, GCC does not align the stack for 32-byte vectors.
#if defined(__GNUC__) && defined(__x86_64__) && !defined(_WIN32)
#define TN_WIDE __attribute__((target("avx2")))

static inline bool tn_has_wide_path(void) {
    __builtin_cpu_init(); // set-up may be running in a constructor
    return __builtin_cpu_supports("avx2");
}
#else
#define TN_WIDE

static inline bool tn_has_wide_path(void) {
    return false;
}
#endif

// Defines NAME_narrow and NAME_wide from `TN_INLINE_ void NAME(T *)`. Only what that inlines is widened.
// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define TN_BOTH_PATHS(name, T)                     \
    static void name##_narrow(T *argument) {       \
        name(argument);                            \
    }                                              \
    TN_WIDE static void name##_wide(T *argument) { \
        name(argument);                            \
    }
// NOLINTEND(bugprone-macro-parentheses)

#define TN_PATH(name, is_wide) ((is_wide) ? name##_wide : name##_narrow)

#endif
