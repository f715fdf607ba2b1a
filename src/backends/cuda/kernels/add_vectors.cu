/* The self-test's kernel. */
#include "backends/cuda/kernels/launch.cuh"
#include "backends/cuda/kernels/launchers.h"

static __global__ void add_vectors(float *sum, const float *left, const float *right, int64_t count)
{
    const int64_t i = thread_index();
    if (i < count)
        sum[i] = left[i] + right[i];
}

void launch_add_vectors(struct queue *queue, float *sum, const float *left, const float *right,
                        int64_t count)
{
    launch(queue, add_vectors, blocks_for(count), sum, left, right, count);
}
