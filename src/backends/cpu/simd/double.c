/* The vector kernels in double precision. */
#define REAL_IS_SINGLE 0
#include "backends/cpu/simd/kernels.h"
