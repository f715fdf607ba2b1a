/* The `custom` variant: plans and launches the kernel in kernels/fft.cu, and leaves the lengths
 * that it lacks to cuFFT. */
#include <math.h>

#include "backends/cuda/kernels/fft_launchers.h"
#include "backends/cuda/module.h"
#include "base/range.h"
#include "base/text.h"

/* About a microsecond of memory traffic; much more is evicted before it is used. Prefetching ahead
 * pays only where blocks compute for so long that too few of them are loading. */
enum { PREFETCH_BYTES = 4 << 20, LONG_ROW = 8192 };

struct plan {
    struct queue *queue;
    void *fallback; /* cuFFT's plan, or NULL */
    struct fft_kernel kernel;
    struct fft_arguments arguments;
    bool starts_early;
};

static bool acts_as_old_gpu(void)
{
    const char *value = getenv("HPCURVE_OLD_GPU");
    return value && strtol(value, NULL, 10) != 0;
}

static int device_attribute(struct queue *queue, enum cudaDeviceAttr attribute)
{
    int value = 0;
    cuda_check(queue,
               cudaDeviceGetAttribute(&value, attribute, ((struct cuda_queue *)queue)->device),
               "cudaDeviceGetAttribute");
    return value;
}

/* A trial may make several plans on one queue. */
static void note(struct queue *queue, const char *name, const char *value)
{
    if (!strstr(queue->detail, name))
        TEXT_APPEND(queue->detail, " ", "%s=%s", name, value);
}

static void *make_twiddles(struct queue *queue, const struct fft_batch *batch)
{
    const int64_t bytes = fft_input_bytes(batch, 1);
    void *table = memory_allocate(1, bytes);
    for (int64_t run = 1; run < batch->length; run *= 2)
        for (int64_t k = 0; k < run; k++) {
            const long double angle = -M_PIl * k / run;
            real_store(batch->precision, table, 2 * (run + k), (double)cosl(angle));
            real_store(batch->precision, table, 2 * (run + k) + 1, (double)sinl(angle));
        }
    void *twiddles = cuda_memory.allocate(queue, bytes);
    if (twiddles)
        cuda_memory.upload(queue, twiddles, table, bytes);
    cuda_finish(queue);
    free(table);
    return twiddles;
}

/* What counts is the architecture that the kernel was compiled for: only Hopper's code waits. */
static bool can_start_early(const struct plan *plan)
{
    struct cudaFuncAttributes attributes = {0};
    cuda_check(plan->queue, cudaFuncGetAttributes(&attributes, plan->kernel.function),
               "cudaFuncGetAttributes");
    return attributes.ptxVersion >= 90 && !acts_as_old_gpu();
}

static void prepare_kernel(struct plan *plan, const struct fft_batch *batch)
{
    struct queue *queue = plan->queue;
    cuda_check(queue,
               cudaFuncSetAttribute(plan->kernel.function,
                                    cudaFuncAttributeMaxDynamicSharedMemorySize,
                                    plan->kernel.shared_bytes),
               "cudaFuncSetAttribute");
    const void *twiddles = make_twiddles(queue, batch);
    plan->starts_early = can_start_early(plan);
    const int64_t tile_bytes = fft_input_bytes(batch, plan->kernel.tile_points / batch->length);
    const unsigned prefetched = PREFETCH_BYTES / tile_bytes;
    const bool computes_long = batch->mode == FFT_TWO_WAY || batch->length >= LONG_ROW;
    plan->arguments = (struct fft_arguments){
        .points = batch->count * batch->length,
        .mode = batch->mode,
        .twiddles = twiddles,
        .last_twiddles = twiddles,
        .early_tiles = plan->starts_early ? prefetched : 0,
        .tiles_ahead = plan->starts_early && computes_long ? prefetched : 0,
    };
    struct short_text bytes;
    TEXT_SET(bytes.text, "%d", plan->kernel.shared_bytes);
    note(queue, "shared_bytes", bytes.text);
}

static void *create(struct queue *queue, const struct fft_batch *batch, void *input, void *output)
{
    const int shared_bytes =
        device_attribute(queue, acts_as_old_gpu() ? cudaDevAttrMaxSharedMemoryPerBlock
                                                  : cudaDevAttrMaxSharedMemoryPerBlockOptin);
    struct plan plan = {.queue = queue, .kernel = fft_find_kernel(batch, shared_bytes)};
    if (plan.kernel.function) {
        prepare_kernel(&plan, batch);
    } else {
        plan.fallback = cuda_cufft.create(queue, batch, input, output);
        note(queue, "fallback", "cufft");
    }
    return memory_copy(&plan, sizeof plan);
}

static void launch(const struct plan *plan, struct fft_arguments arguments)
{
    cudaLaunchAttribute early_start = {.id = cudaLaunchAttributeProgrammaticStreamSerialization,
                                       .val.programmaticStreamSerializationAllowed = 1};
    const cudaLaunchConfig_t configuration = {
        .gridDim = {divide_up(arguments.points, plan->kernel.tile_points), 1, 1},
        .blockDim = {plan->kernel.threads, 1, 1},
        .dynamicSmemBytes = plan->kernel.shared_bytes,
        .stream = cuda_stream(plan->queue),
        .attrs = &early_start,
        .numAttrs = plan->starts_early,
    };
    cuda_check(plan->queue,
               cudaLaunchKernelExC(&configuration, plan->kernel.function, (void *[]){&arguments}),
               "kernel launch");
}

static void transform(void *state, const void *input, void *output, const void *filter)
{
    const struct plan *plan = state;
    struct fft_arguments arguments = plan->arguments;
    arguments.input = input;
    arguments.output = output;
    arguments.filter = filter;
    if (plan->fallback)
        cuda_cufft.transform(plan->fallback, input, output, filter);
    else
        launch(plan, arguments);
}

static void destroy(void *state)
{
    struct plan *plan = state;
    if (plan->fallback)
        cuda_cufft.destroy(plan->fallback);
    cuda_memory.release(plan->queue, (void *)plan->arguments.twiddles);
    free(plan);
}

const struct fft_kernels cuda_custom_fft = {create, transform, destroy};
