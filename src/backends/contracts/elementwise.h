/* CONTRACT_ELEMENTWISE: takes each element through c = (int)(c x c) mod 10000, again and again. */
#pragma once

#include "backends/backend.h"

/* The arrays lie on the device, and have room for `count` rounded up to ELEMENT_PADDING, which a
 * kernel may read and write. Every start, there too, is a whole number from 0 to 10001. */
struct element_run {
    int64_t count, iterations; /* both above 0 */
    const float *starts;
    float *values;
    uint32_t *sums; /* of the value after each step, modulo 2^32 */
};

enum { ELEMENT_PADDING = 256 };

struct elementwise_kernels {
    void (*iterate)(struct queue *queue, const struct element_run *run);
};
