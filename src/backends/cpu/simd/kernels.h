/* The table of struct simd_kernels, for single.c and double.c. */
#pragma once

#include "backends/cpu/simd/fused.h"
#include "backends/cpu/simd/layers.h"
#include "backends/cpu/simd/simd.h"
#include "backends/cpu/simd/triad.h"

const struct simd_kernels BY_PRECISION(SIMD_SYMBOL(simd_single), SIMD_SYMBOL(simd_double)) = {
    activate,         scale_by_slope,   subtract_from,      add_squared_distance,
    fused_work_bytes, fused_add_errors, fused_add_gradient, add_scaled,
};
