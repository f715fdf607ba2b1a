/* The steps of a transform across ranks, by cuFFT. */
#include <cufftXt.h>

#include "backends/contracts/fft_parts.h"
#include "backends/cuda/fft/cufft_calls.h"
#include "backends/cuda/internal.h"
#include "backends/cuda/kernels/fft/launchers.h"
#include "base/math/range.h"
#include "base/memory.h"

struct plan {
    struct queue *queue;
    cufftHandle handle;
    int direction;
};

static void *make_plan(struct queue *queue, const struct fft_batch *batch, bool is_of_columns)
{
    int64_t edges[FFT_MOST_AXES] = {0};
    const int axes = fft_list_edges(batch, edges);
    long long sizes[FFT_MOST_AXES] = {edges[0], edges[1], edges[2]};
    long long *layout = is_of_columns ? sizes : NULL;
    const long long stride = is_of_columns ? batch->count : 1;
    struct plan plan = {queue,
                        .direction = batch->mode == FFT_INVERSE ? CUFFT_INVERSE : CUFFT_FORWARD};
    if (!cufft_check(queue, cufftCreate(&plan.handle), "cufftCreate"))
        return NULL;
    if (cufft_check(queue,
                    cufftMakePlanMany64(plan.handle, axes, sizes, layout, stride, 1, layout, stride,
                                        1, cufft_type_of(batch, plan.direction), batch->count,
                                        &(size_t){0}),
                    "cufftMakePlanMany64"))
        cufft_check(queue, cufftSetStream(plan.handle, cuda_stream(queue)), "cufftSetStream");
    return memory_copy(&plan, sizeof plan);
}

static void *plan_batch(struct queue *queue, const struct fft_batch *batch, void *input,
                        void *output)
{
    return make_plan(queue, batch, false);
}

static void *plan_columns(struct queue *queue, const struct fft_batch *batch, void *matrix)
{
    return make_plan(queue, batch, true);
}

static void run(void *state, void *input, void *output)
{
    const struct plan *plan = state;
    cufft_check(plan->queue, cufftXtExec(plan->handle, input, output, plan->direction),
                "cufftXtExec");
}

static void destroy(void *state)
{
    cufftDestroy(((struct plan *)state)->handle);
    free(state);
}

/* Rows that lie too far apart for one call are few. This back end's upload copies in any
 * direction. */
static void copy_rows(struct queue *queue, struct strided to, struct strided from, int64_t rows,
                      int64_t row_bytes)
{
    if (larger(to.pitch, from.pitch) <= cuda_attribute(queue, cudaDevAttrMaxPitch))
        cuda_check(queue,
                   cudaMemcpy2DAsync(to.start, to.pitch, from.start, from.pitch, row_bytes, rows,
                                     cudaMemcpyDeviceToDevice, cuda_stream(queue)),
                   "cudaMemcpy2DAsync");
    else
        for (int64_t i = 0; i < rows; i++)
            cuda_memory.upload(queue, to.start + i * to.pitch, from.start + i * from.pitch,
                               row_bytes);
}

const struct fft_part_kernels cuda_fft_parts = {
    plan_batch, plan_columns, run, destroy, launch_filter, launch_take_power, copy_rows,
};
