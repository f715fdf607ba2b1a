/* The widest vector of `real` that this build's instruction set has. Define REAL_IS_SINGLE as 1 or
 * 0 before including it. */
#pragma once

#include <stdint.h>

#if defined(__AVX512F__)
#include <immintrin.h>
#define VECTOR_BYTES 64
#elif defined(__AVX2__)
#include <immintrin.h>
#define VECTOR_BYTES 32
#else
#define VECTOR_BYTES 16
#endif

#if REAL_IS_SINGLE
typedef float real;
typedef int32_t real_bits;
#define BY_PRECISION(single, wide) single
#else
typedef double real;
typedef int64_t real_bits;
#define BY_PRECISION(single, wide) wide
#endif

/* Aligned as its elements are, so that any array of `real` can be read as vectors. */
typedef real vector __attribute__((vector_size(VECTOR_BYTES), aligned(sizeof(real)), may_alias));
typedef real_bits vector_bits __attribute__((vector_size(VECTOR_BYTES)));

enum { LANES = VECTOR_BYTES / sizeof(real) };

#define VECTOR_FUNCTION static inline __attribute__((always_inline))

VECTOR_FUNCTION vector vector_of(real value)
{
    return value - (vector){0};
}

VECTOR_FUNCTION vector vector_select(vector_bits mask, vector if_set, vector otherwise)
{
    return (vector)((mask & (vector_bits)if_set) | (~mask & (vector_bits)otherwise));
}

/* Limits to [-bound, bound], and lets NaN through. */
VECTOR_FUNCTION vector vector_limit(vector x, real bound)
{
    const vector low = vector_of(-bound);
    const vector high = vector_of(bound);
#if VECTOR_BYTES == 64
    return BY_PRECISION(_mm512_min_ps(high, _mm512_max_ps(low, x)),
                        _mm512_min_pd(high, _mm512_max_pd(low, x)));
#elif VECTOR_BYTES == 32
    return BY_PRECISION(_mm256_min_ps(high, _mm256_max_ps(low, x)),
                        _mm256_min_pd(high, _mm256_max_pd(low, x)));
#else
    return vector_select(x > high, high, vector_select(x < low, low, x));
#endif
}
