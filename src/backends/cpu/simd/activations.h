/* tanh and the sigmoid on vectors, within 4 ULPs, from one exponential and one division. */
#pragma once

#include <float.h>

#include "backends/cpu/simd/vector.h"

/* e^r - 1 for |r| <= ln(2) / 2, by its Taylor series. */
VECTOR_FUNCTION vector expm1_near_zero(vector r)
{
    static const real inverse_factorials[] = {
        1.0 / 2,     1.0 / 6,      1.0 / 24,      1.0 / 120,      1.0 / 720,       1.0 / 5040,
        1.0 / 40320, 1.0 / 362880, 1.0 / 3628800, 1.0 / 39916800, 1.0 / 479001600, 1.0 / 6227020800,
    };
    const int terms = BY_PRECISION(6, 12);
    const vector square = r * r;
    vector sum = inverse_factorials[terms - 1] * r + inverse_factorials[terms - 2];
#pragma GCC unroll 6
    for (int i = terms - 4; i >= 0; i -= 2)
        sum = sum * square + (inverse_factorials[i + 1] * r + inverse_factorials[i]);
    return sum * square + r;
}

/* e^x - 1, where e^x is a normal number. With x = k ln(2) + r, it is 2^k (e^r - 1) + (2^k - 1). */
VECTOR_FUNCTION vector vector_expm1(vector x)
{
    /* Adding this rounds to a whole number, and leaves that plus the exponent's bias in the lowest
     * bits. ln(2) is split so that k times its first part is exact. */
    const real shifter = BY_PRECISION(0x1.8p23F + 127, 0x1.8p52 + 1023);
    const real ln2_high = BY_PRECISION(0x1.62e4p-1F, 0x1.62e42fee00000p-1);
    const real ln2_low = BY_PRECISION(0x1.7f7d1cp-20F, 0x1.a39ef35793c76p-33);
    const real log2_e = (real)1.4426950408889634;

    const vector shifted = x * log2_e + shifter;
    const vector k = shifted - shifter;
    const vector r = (x - k * ln2_high) - k * ln2_low;
    const vector power =
        (vector)((vector_bits)shifted << (BY_PRECISION(FLT_MANT_DIG, DBL_MANT_DIG) - 1));
    return power * expm1_near_zero(r) + (power - 1);
}

VECTOR_FUNCTION vector vector_tanh(vector x)
{
    const vector growth = vector_expm1(vector_limit(x + x, BY_PRECISION(20, 40)));
    return growth / (growth + 2);
}

VECTOR_FUNCTION vector vector_sigmoid(vector x)
{
    return 1 / (vector_expm1(vector_limit(-x, BY_PRECISION(80, 700))) + 2);
}
