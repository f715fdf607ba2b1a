/* The elementwise workload's steps, c = (int)(c x c) mod 10000, for vector units and GPUs.
 *
 * They stay in floating point, where conversions and integer division would be slower. Every value
 * is a whole number under 2^27 with at most 24 digits, so the remainder is exact once the quotient
 * is; a test tries the quotient on every c that can occur. Each step waits for the last, so several
 * chains run side by side. Floating-point throughput bounds it.
 *
 * The values are single floats, unless the includer defines SQUARING_VECTORS and the types and
 * conversion that go with it below. It may also define a faster squaring_quotient. */
#ifndef HPCURVE_SQUARING_H
#define HPCURVE_SQUARING_H

#ifndef __OPENCL_VERSION__
#include "backends/contracts/kernel_language.h"
#endif

#ifndef SQUARING_VECTORS
typedef float squaring_values;
typedef uint32_t squaring_sums;
#define squaring_to_sums(values) ((uint32_t)(values))
#endif

#define SQUARING_MODULUS 10000.0F
#define SQUARING_RECIPROCAL 1.0000001e-4F /* two ULPs high, for the multiples of 10000 */
#define SQUARING_BIAS 0.4999F             /* with which rounding to the nearest rounds down */
#define SQUARING_SHIFT 12582912.0F        /* 1.5 x 2^23, beside which a float keeps no fraction */

/* A float sums this many values exactly. */
enum { SQUARING_STRETCH = 1600, SQUARING_MOST_CHAINS = 8 };

#ifndef squaring_quotient
#define squaring_quotient(square) \
    ((square)*SQUARING_RECIPROCAL - SQUARING_BIAS + SQUARING_SHIFT - SQUARING_SHIFT)
#endif

KERNEL_FUNCTION squaring_values squaring_step(squaring_values value)
{
    const squaring_values square = value * value;
    const squaring_values quotient = squaring_quotient(square);
#if defined __OPENCL_VERSION__ || defined __CUDACC__
    /* Left to themselves, these compilers may fuse the square instead, and so not round it. */
    return fma(quotient, (squaring_values)(-SQUARING_MODULUS), square);
#else
    return square - quotient * SQUARING_MODULUS;
#endif
}

KERNEL_FUNCTION void squaring_run_stretch(squaring_values *values, squaring_sums *sums, int chains,
                                          int steps)
{
    squaring_values totals[SQUARING_MOST_CHAINS];
    UNROLLED
    for (int chain = 0; chain < chains; chain++)
        totals[chain] = values[chain] = squaring_step(values[chain]);
    UNROLLED_BY_EIGHT
    for (int step = 1; step < steps; step++) {
        UNROLLED
        for (int chain = 0; chain < chains; chain++)
            totals[chain] += values[chain] = squaring_step(values[chain]);
    }
    UNROLLED
    for (int chain = 0; chain < chains; chain++)
        sums[chain] += squaring_to_sums(totals[chain]);
}

/* Takes `chains` values, which lie `stride` apart, through all iterations. `chains` is to be a
 * constant. */
KERNEL_FUNCTION void squaring_run(KERNEL_GLOBAL const squaring_values *starts,
                                  KERNEL_GLOBAL squaring_values *ends,
                                  KERNEL_GLOBAL squaring_sums *end_sums, int64_t iterations,
                                  int chains, int stride)
{
    squaring_values values[SQUARING_MOST_CHAINS];
    squaring_sums sums[SQUARING_MOST_CHAINS];
    UNROLLED
    for (int chain = 0; chain < chains; chain++) {
        values[chain] = starts[(int64_t)chain * stride];
        sums[chain] = squaring_to_sums(0 * values[chain]); /* zeros, as all languages spell them */
    }
    for (int64_t left = iterations; left > 0; left -= SQUARING_STRETCH)
        squaring_run_stretch(values, sums, chains,
                             left < SQUARING_STRETCH ? (int)left : SQUARING_STRETCH);
    UNROLLED
    for (int chain = 0; chain < chains; chain++) {
        ends[(int64_t)chain * stride] = values[chain];
        end_sums[(int64_t)chain * stride] = sums[chain];
    }
}

#endif
