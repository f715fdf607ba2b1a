/* The FFT kernels, as C sees them. */
#pragma once

#include "backends/contracts/fft.h"

#ifdef __cplusplus
extern "C" {
#endif

void launch_take_power(struct queue *queue, const struct fft_batch *batch, const void *spectra,
                       void *powers);
void launch_filter(struct queue *queue, const struct fft_batch *batch, void *spectra,
                   const void *filter);

#ifdef __cplusplus
}
#endif
