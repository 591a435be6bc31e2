// Powers and logarithms from arithmetic alone, so that every platform gives the same bits. A power multiplies the
// error of a logarithm by up to 700, so they work in pairs of doubles.
#include <tenet/math.h>

#include <math.h>

// The natural logarithm of 2. The first part has 32 bits, so a multiple of it is exact.
#define LOG_TWO_HIGH 0x1.62E42FEEp-1
#define LOG_TWO_LOW 0x1.A39EF35793C76p-33

// The number high + low, where `low` is what `high` had no room for.
typedef struct pair {
    double high, low;
} pair;

static pair exact_sum(double one, double other) {
    double sum = one + other;
    double taken = sum - one;
    return (pair){sum, (one - (sum - taken)) + (other - taken)};
}

// Two parts of 26 bits, whose products are exact.
static pair halves(double number) {
    double spread = number * 0x8000001;
    double high = spread - (spread - number);
    return (pair){high, number - high};
}

static pair times(pair one, pair other) {
    pair a = halves(one.high);
    pair b = halves(other.high);
    double product = one.high * other.high;
    double lost = ((a.high * b.high - product) + a.high * b.low + a.low * b.high) + a.low * b.low;
    return exact_sum(product, lost + (one.high * other.low + one.low * other.high));
}

static pair plus(pair one, pair other) {
    pair sum = exact_sum(one.high, other.high);
    return exact_sum(sum.high, sum.low + (one.low + other.low));
}

static pair over(pair dividend, pair divisor) {
    double rough = dividend.high / divisor.high;
    pair rest = plus(dividend, times((pair){-rough, 0}, divisor));
    return exact_sum(rough, rest.high / divisor.high);
}

// For a finite number above 0: log(m) = 2 (s + s^3/3 + s^5/5 + ...), where s = (m - 1) / (m + 1).
static pair logarithm(double number) {
    int twos = 0;
    double mantissa = frexp(number, &twos);
    if (mantissa < 0.7071) {
        mantissa *= 2;
        twos--;
    }
    pair ratio = over((pair){mantissa - 1, 0}, exact_sum(mantissa, 1));
    pair square = times(ratio, ratio);
    double tail = 0;
    for (int power = 27; power > 3; power -= 2) tail = square.high * (1.0 / power + tail);
    pair from_third = plus((pair){1.0 / 3, 0x1p-54 / 3}, (pair){tail, 0});
    pair half = plus(ratio, times(times(ratio, square), from_third));
    return plus(exact_sum(twos * LOG_TWO_HIGH, twos * LOG_TWO_LOW), (pair){2 * half.high, 2 * half.low});
}

static double exponential(pair power) {
    if (power.high > 710) return INFINITY;
    if (power.high < -746) return 0;
    double twos = floor(power.high / LOG_TWO_HIGH + 0.5);
    pair rest = exact_sum(power.high - twos * LOG_TWO_HIGH, power.low - twos * LOG_TWO_LOW);
    double tail = 1;
    for (int term = 15; term > 2; term--) tail = 1 + tail * (rest.high / term);
    pair head = exact_sum(1, rest.high);
    return ldexp(head.high + (head.low + rest.low * head.high + rest.high * rest.high * tail / 2), (int)twos);
}

double tn_exp(double power) {
    return isnan(power) ? NAN : exponential((pair){power, 0});
}

double tn_ln(double number) {
    if (isnan(number) || number < 0) return NAN;
    if (number == 0) return -INFINITY;
    return isinf(number) ? number : logarithm(number).high;
}

// For a base of 0 or more.
static double magnitude(double base, double power) {
    if (base == 1) return 1;
    if (base == 0 || isinf(base) || fabs(power) > 0x1p64) return (base > 1) == (power > 0) ? INFINITY : 0;
    return exponential(times(logarithm(base), (pair){power, 0}));
}

double tn_pow(double base, double power) {
    if (power == 0 || base == 1) return 1;
    if (isnan(base) || isnan(power)) return NAN;
    if (base < 0 && isfinite(base) && floor(power) != power) return NAN;
    bool odd = isfinite(power) && fabs(fmod(power, 2)) == 1;
    double size = magnitude(fabs(base), power);
    return signbit(base) && odd ? -size : size;
}
