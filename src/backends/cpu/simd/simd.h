/* Vector kernels. One source is built per precision and instruction set, and the build that suits
 * the CPU is chosen at run time. */
#pragma once

#include "backends/cpu/network_threads.h"

struct simd_kernels {
    const char *name; /* of the instruction set */
    /* `count` is a multiple of 16 here, and any number in the others. */
    void (*activate)(enum activation activation, void *values, int64_t count);
    void (*scale_by_slope)(enum activation activation, const void *outputs, void *deltas,
                           int64_t count);
    void (*subtract_from)(const void *minuends, void *values, int64_t count);
    void (*add_squared_distance)(const void *left, const void *right, int64_t count,
                                 struct long_sum *total);

    /* For the shapes that fused_takes. A piece's work space is one block of this many bytes. */
    int64_t (*fused_work_bytes)(const struct network_job *job);
    piece_errors *fused_add_errors;
    piece_gradient *fused_add_gradient;

    void (*add_scaled)(void *result, const void *left, double factor, const void *right,
                       int64_t count);
};

/* The widest that the CPU has, but none wider than the one that HPCURVE_SIMD names. */
const struct simd_kernels *simd_select(enum precision precision);

/* The builds that this CPU can run, from the narrowest; NULL past the last. */
const struct simd_kernels *simd_supported(enum precision precision, int index);
