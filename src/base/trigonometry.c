// Sine, cosine and arctangent from arithmetic alone, so that every platform gives the same bits.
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

// For a ratio from 0 to 1. It starts from the nearest quarter, so the series has little left to cover.
static double arctangent(double ratio) {
    static const double of_quarters[] = {0, 0x1.F5B75F92C80DDp-3, 0x1.DAC670561BB4Fp-2, 0x1.4978FA3269EE1p-1,
                                         TN_PI / 4};
    int quarters = (int)(ratio * 4 + 0.25);
    double start = quarters / 4.0;
    double rest = (ratio - start) / (1 + ratio * start);
    double tail = 0;
    for (int power = 23; power > 1; power -= 2) tail = rest * rest * (1.0 / power - tail);
    return of_quarters[quarters] + (rest - rest * tail);
}

double tn_atan2(double y, double x) {
    if (isnan(x) || isnan(y)) return NAN;
    double across = fabs(x);
    double up = fabs(y);
    double angle = 0;
    if (up > across) {
        angle = TN_PI / 2 - arctangent(across / up);
    } else if (up > 0) {
        angle = arctangent(isinf(up) ? 1 : up / across);
    }
    return copysign(signbit(x) ? TN_PI - angle : angle, y);
}
