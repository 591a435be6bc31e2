// The portable functions against the C library's, and against the bits that they must give everywhere.
#include "support/test.h"

#include "base/hash.h"
#include "base/memory.h"

#include <math.h>
#include <string.h>

static double between(tn_random *random, double low, double high) {
    return low + (high - low) * ((double)(tn_random_bits(random) >> 11) * 0x1p-53);
}

static void assert_near(double ours, double theirs, double last_places) {
    if (isnan(theirs) && isnan(ours)) return;
    bool same_sign = !signbit(ours) == !signbit(theirs);
    double step = nextafter(fabs(theirs), INFINITY) - fabs(theirs);
    if (!same_sign || (ours != theirs && !(fabs(ours - theirs) <= last_places * step))) {
        fail_msg("%a should be %a", ours, theirs);
    }
}

TEST(each_is_within_a_few_last_places) {
    tn_random random = {1};
    for (int i = 0; i < 50000; i++) {
        double x = between(&random, -700, 700);
        double y = between(&random, -700, 700);
        assert_near(tn_sin(x), sin(x), 3);
        assert_near(tn_cos(x), cos(x), 3);
        assert_near(tn_atan2(y, x), atan2(y, x), 3);
        assert_near(tn_exp(x), exp(x), 1);
        assert_near(tn_ln(exp(x)), log(exp(x)), 1);
        assert_near(tn_ln(1 + x / 1000), log(1 + x / 1000), 1);
        assert_near(tn_pow(fabs(x), y / 7), pow(fabs(x), y / 7), 1);
        assert_near(tn_pow(1 + x / 2000, y * 2), pow(1 + x / 2000, y * 2), 1);
    }
}

TEST(edges_follow_the_c_library) {
    const double edges[] = {0.0, -0.0, 1, -1, 0.5, -0.5, 2, -2, 3, -3, 1e300, -1e300, 5e-324, INFINITY, -INFINITY, NAN};
    for (size_t i = 0; i < TN_COUNT_OF(edges); i++) {
        assert_near(tn_exp(edges[i]), exp(edges[i]), 1);
        assert_near(tn_ln(edges[i]), log(edges[i]), 1);
        for (size_t k = 0; k < TN_COUNT_OF(edges); k++) {
            assert_near(tn_pow(edges[i], edges[k]), pow(edges[i], edges[k]), 1);
            assert_near(tn_atan2(edges[i], edges[k]), atan2(edges[i], edges[k]), 3);
        }
    }
}

TEST(a_power_that_fits_is_exact) {
    for (int base = 2; base < 300; base++) {
        int64_t exact = base;
        for (int power = 1; exact < INT64_C(1) << 53; power++, exact *= base) {
            assert_near(tn_pow(base, power), (double)exact, 0);
        }
        assert_near(tn_pow(base * base, 0.5), base, 0);
    }
}

TEST(the_bits_never_change) {
    tn_random random = {2};
    uint64_t hash = 0;
    for (int i = 0; i < 2000; i++) {
        double x = between(&random, 0, 30);
        double y = between(&random, -30, 30);
        const double results[] = {tn_sin(y), tn_cos(y), tn_atan2(y, x - 15), tn_exp(y), tn_ln(x), tn_pow(x, y)};
        for (size_t k = 0; k < TN_COUNT_OF(results); k++) {
            uint64_t bits = 0;
            memcpy(&bits, &results[k], sizeof bits);
            hash = tn_hash_mix(hash, bits);
        }
    }
    assert_int_equal(hash, 0xFED93D9939B696D4U);
}

RUN_TESTS(CASE(each_is_within_a_few_last_places), CASE(edges_follow_the_c_library), CASE(a_power_that_fits_is_exact),
          CASE(the_bits_never_change))
