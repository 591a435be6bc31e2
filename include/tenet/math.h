// Mathematics and random numbers that give the same bits on every platform, which the C library's do not.
// Arithmetic, sqrt, floor and fabs are exact everywhere and need no replacement. Any thread may call these.
#ifndef TENET_MATH_H
#define TENET_MATH_H

#include "base.h"

#define TN_PI 3.14159265358979323846

TN_API double tn_sin(double radians);
TN_API double tn_cos(double radians);
// These treat zeros, infinities and NaN as the C library's do.
TN_API double tn_atan2(double y, double x);
TN_API double tn_exp(double power);
TN_API double tn_ln(double number); // the natural logarithm
// Exact whenever a double can hold the result.
TN_API double tn_pow(double base, double power);

// A stream of random numbers. It is plain data: a copy gives the same numbers again, and any `state` is a seed.
typedef struct tn_random {
    uint64_t state;
} tn_random;

// 64 random bits, by the SplitMix64 method.
TN_API uint64_t tn_random_bits(tn_random *random);
// A number from 0 up to, but never, 1.
TN_API float tn_random_fraction(tn_random *random);
// A whole number from 0 up to, but never, `limit`.
TN_API uint32_t tn_random_below(tn_random *random, uint32_t limit);

// ---- Private from here on ----

// C gets these inline, and a binding calls the functions.
#define tn_random_bits(...) tn_random_bits_(__VA_ARGS__)
#define tn_random_fraction(...) tn_random_fraction_(__VA_ARGS__)
#define tn_random_below(...) tn_random_below_(__VA_ARGS__)

TN_INLINE_ uint64_t tn_random_bits_(tn_random *random) {
    uint64_t bits = random->state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31);
}

TN_INLINE_ float tn_random_fraction_(tn_random *random) {
    return (float)(tn_random_bits_(random) >> 40) / 16777216.0F;
}

TN_INLINE_ uint32_t tn_random_below_(tn_random *random, uint32_t limit) {
    return (uint32_t)(((tn_random_bits_(random) >> 32) * limit) >> 32);
}

#endif
