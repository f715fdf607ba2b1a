/* The elementwise workload: a thread takes an element. The other warps fill the waits between its
 * steps, once there are some hundred thousand elements. */
#include "backends/cuda/kernels/launch.cuh"
#include "backends/shared/squaring.h"

static __global__ void iterate_elements(element_run run)
{
    const int64_t i = thread_index();
    if (i < run.count)
        squaring_run(run.starts + i, run.values + i, run.sums + i, run.iterations, 1, 1);
}

static void iterate(struct queue *queue, const element_run *run)
{
    launch(queue, iterate_elements, blocks_for(run->count), *run);
}

const elementwise_kernels cuda_elementwise = {iterate};
