/* CONTRACT_FFT: batches of complex transforms, interleaved, out of place and in natural order. */
#pragma once

#include "backends/backend.h"
#include "base/precision.h"

/* Inverses are not scaled, so a two-way transform multiplies its input by the length. */
enum fft_mode { FFT_FORWARD, FFT_INVERSE, FFT_TWO_WAY };

enum { FFT_ALIGNMENT = 256 }; /* of every input and output */

struct fft_batch {
    enum precision precision;
    enum fft_mode mode;
    int64_t length, count;
    double planning_seconds; /* how long a planner may measure */
};

struct fft_kernels {
    /* A planner may overwrite the two buffers, each of a batch's size. */
    void *(*create)(struct queue *queue, const struct fft_batch *batch, void *input, void *output);
    /* Leaves the input as it is. A two-way plan also serves FFT_FORWARD, to have it checked. */
    void (*transform)(void *plan, enum fft_mode mode, const void *input, void *output);
    void (*destroy)(void *plan);
};
