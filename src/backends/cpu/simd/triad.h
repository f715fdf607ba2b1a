/* STREAM's triad, on one thread. */
#pragma once

#include "backends/cpu/simd/vector.h"

static void add_scaled(void *results, const void *lefts, double factor, const void *rights,
                       int64_t count)
{
    real *result = results;
    const real *left = lefts;
    const real *right = rights;
    const real scale = (real)factor;
    int64_t i = 0;
    for (; i + LANES <= count; i += LANES)
        *(vector *)&result[i] = *(const vector *)&left[i] + scale * *(const vector *)&right[i];
    for (; i < count; i++)
        result[i] = left[i] + scale * right[i];
}
