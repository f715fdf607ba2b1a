/* The CUDA back end's FFT variants, for programs that call them without the runner. */
#pragma once

#include <string.h>

#include "backends/contracts/fft.h"

static inline const struct fft_kernels *find_fft_kernels(const struct queue *queue,
                                                         const char *name)
{
    const struct kernel_set *set = queue->backend->kernel_sets;
    while (strcmp(set->name, name) != 0)
        set++;
    return set->kernels;
}
