// Sine and cosine from arithmetic alone, so that every platform gives the same bits.
#include <tenet/math.h>

#include <math.h>

// Taylor series, nested so that each factor is a small whole number. Within an eighth of a turn of 0, nine terms are
// as good as a double.
static double series(double square, int first_power) {
    double sum = 1;
    for (int power = first_power + 18; power > first_power; power -= 2) {
        sum = 1 - sum * (square / (power * (power - 1)));
    }
    return sum;
}

static double sine_with_quarter_turns(double radians, int extra_quarters) {
    if (!isfinite(radians)) return NAN;
    // Beyond this, the products below are no longer exact. The result is then rough, but still the same everywhere.
    if (fabs(radians) > 1e6) radians = fmod(radians, 2 * TN_PI);

    // A quarter turn in three parts. The first two have 33 bits each, so a multiple of them is exact.
    double quarters = floor(radians * (2 / TN_PI) + 0.5);
    double rest = radians - quarters * 0x1.921FB544p0;
    rest -= quarters * 0x1.0B4611A6p-34;
    rest -= quarters * 0x1.3198A2E037073p-69;

    unsigned quadrant = (unsigned)((int)quarters + extra_quarters) % 4;
    double value = quadrant % 2 ? series(rest * rest, 0) : rest * series(rest * rest, 1);
    return quadrant < 2 ? value : -value;
}

double tn_sin(double radians) {
    return sine_with_quarter_turns(radians, 0);
}

double tn_cos(double radians) {
    return sine_with_quarter_turns(radians, 1);
}
