/* Measures transforms against FFTW in the next higher precision, a row at a time. */
#pragma once

#include "backends/contracts/fft.h"

/* The worst |output - reference| / |reference| over the rows, in ULPs. Both lie on the host. */
double fft_error(const struct fft_batch *batch, const void *input, const void *output, int threads);

double fft_tolerance(enum fft_mode mode);
