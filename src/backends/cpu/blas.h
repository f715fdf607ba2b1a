/* The site's BLAS and LAPACK, whichever they are. */
#pragma once

#include "backends/backend.h"
#include "backends/shared/product.h"

/* Sets how many threads each later call uses. */
void blas_use_threads(int threads);

/* Gives "blas", and "blas_kernel" where the library tells which it chose. */
void blas_list_versions(version_sink *sink, void *context);

void blas_multiply(const struct product *product);
