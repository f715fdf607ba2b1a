/* The table of struct simd_kernels, for single.c and double.c. The build names the instruction set
 * in SIMD_NAME. */
#pragma once

#include "backends/cpu/simd/fused.h"
#include "backends/cpu/simd/layers.h"
#include "backends/cpu/simd/simd.h"
#include "backends/cpu/simd/triad.h"

#define QUOTE(name) #name
#define NAME_OF(name) QUOTE(name)
#define JOIN(name, precision) simd_##name##_##precision
#define TABLE_OF(name, precision) JOIN(name, precision)

const struct simd_kernels BY_PRECISION(TABLE_OF(SIMD_NAME, single), TABLE_OF(SIMD_NAME, double)) = {
    NAME_OF(SIMD_NAME), activate,         scale_by_slope,     subtract_from, add_squared_distance,
    fused_work_bytes,   fused_add_errors, fused_add_gradient, add_scaled,
};
