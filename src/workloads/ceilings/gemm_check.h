/* Checks a matrix product C = A B in the time that it takes to read the matrices, by Freivalds's
 * method: C x must equal A (B x) for a random x of plus and minus ones. */
#pragma once

#include "backends/contracts/product.h"

/* The worst row's difference, in unit roundoffs of what a row of C x typically is. The operands are
 * on the host, not transposed, and uniform in [-1, 1). */
double gemm_error(const struct product *product, uint64_t key, int threads);

double gemm_tolerance(int64_t depth);
