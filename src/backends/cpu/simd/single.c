/* The vector kernels in single precision. */
#define REAL_IS_SINGLE 1
#include "backends/cpu/simd/kernels.h"
