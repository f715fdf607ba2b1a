/* Launches STREAM's triad. */
#include "backends/opencl/launch.h"

extern const char text_of_triad[];

static void add_scaled(struct queue *queue, const struct triad *triad)
{
    const bool is_double = triad->precision == PRECISION_DOUBLE;
    if (is_double && !opencl_ask_number(opencl_queue_of(queue)->device, CL_DEVICE_DOUBLE_FP_CONFIG))
        FAIL(queue->error, ERROR_UNFIT, "the device has no double precision");
    const size_t bytes = precision_bytes(triad->precision);
    const int lanes = (int)(sizeof(cl_float4) / bytes);
    const union real_scalar factor = real_scalar_of(triad->precision, triad->factor);
    struct launch launch = {
        "add_scaled",
        {text_of_triad},
        .pieces = divide_up(triad->count, lanes),
        .arguments = {VALUE_ARGUMENT(triad->count),
                      {&factor, bytes},
                      ARRAY_ARGUMENT(triad->result),
                      ARRAY_ARGUMENT(triad->left),
                      ARRAY_ARGUMENT(triad->right)},
    };
    TEXT_SET(launch.options, "-DREAL=%s -DLANES=%d", is_double ? "double" : "float", lanes);
    opencl_launch(queue, &launch);
}

const struct triad_kernels opencl_triad = {add_scaled};
