/* The `cufft` variant. */
#include <cufft.h>

#include "backends/cuda/module.h"
#include "base/memory.h"

struct plan {
    struct queue *queue;
    enum precision precision;
    cufftHandle handle;
};

static bool check(struct queue *queue, cufftResult status, const char *what)
{
    if (status == CUFFT_ALLOC_FAILED) {
        cudaGetLastError();
        return FAIL(queue->error, ERROR_UNFIT, "cuFFT's work space does not fit on the GPU");
    }
    return status == CUFFT_SUCCESS ||
           FAIL(queue->error, ERROR_FAILURE, "%s: cuFFT status %d", what, (int)status);
}

static void *create(struct queue *queue, const struct fft_batch *batch, void *input, void *output)
{
    struct plan plan = {queue, batch->precision, 0};
    const cufftType type = batch->precision == PRECISION_SINGLE ? CUFFT_C2C : CUFFT_Z2Z;
    long long length = batch->length;
    size_t work_bytes = 0;
    if (check(queue, cufftCreate(&plan.handle), "cufftCreate") &&
        check(queue,
              cufftMakePlanMany64(plan.handle, 1, &length, NULL, 1, length, NULL, 1, length, type,
                                  batch->count, &work_bytes),
              "cufftMakePlanMany64"))
        check(queue, cufftSetStream(plan.handle, cuda_stream(queue)), "cufftSetStream");
    return memory_copy(&plan, sizeof plan);
}

static void execute(const struct plan *plan, void *input, void *output, int direction)
{
    check(plan->queue,
          plan->precision == PRECISION_SINGLE
              ? cufftExecC2C(plan->handle, input, output, direction)
              : cufftExecZ2Z(plan->handle, input, output, direction),
          "cufftExec");
}

static void transform(void *plan, enum fft_mode mode, const void *input, void *output)
{
    execute(plan, (void *)input, output, mode == FFT_INVERSE ? CUFFT_INVERSE : CUFFT_FORWARD);
    if (mode == FFT_TWO_WAY)
        execute(plan, output, output, CUFFT_INVERSE);
}

static void destroy(void *state)
{
    struct plan *plan = state;
    cufftDestroy(plan->handle);
    free(plan);
}

const struct fft_kernels cuda_cufft = {create, transform, destroy};
