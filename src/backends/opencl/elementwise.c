/* Launches the elementwise workload's kernel. */
#include "backends/opencl/launch.h"

extern const char text_of_squaring_vectors[], text_of_squaring[], text_of_elementwise[];

/* A GPU hides a step's latency behind its other threads, and a CPU behind other chains. */
static void iterate(struct queue *queue, const struct element_run *run)
{
    const int64_t preferred =
        opencl_ask_number(opencl_queue_of(queue)->device, CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT);
    const int lanes = opencl_is_cpu(queue) ? (int)clamp(preferred, 1, 16) : 1;
    const int chains = opencl_is_cpu(queue) ? 8 : 1;
    const int64_t pieces = divide_up(run->count, lanes * chains);
    struct launch launch = {
        "iterate",
        {text_of_squaring_vectors, text_of_squaring, text_of_elementwise},
        .pieces = pieces,
        .arguments = {VALUE_ARGUMENT(pieces), VALUE_ARGUMENT(run->iterations),
                      ARRAY_ARGUMENT(run->starts), ARRAY_ARGUMENT(run->values),
                      ARRAY_ARGUMENT(run->sums)},
    };
    TEXT_SET(launch.options, "-DLANES=%d -DCHAINS=%d", lanes, chains);
    opencl_launch(queue, &launch);
}

const struct elementwise_kernels opencl_elementwise = {iterate};
