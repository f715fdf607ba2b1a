/* Bare calls to cuSOLVER, cuFFT, cuBLAS and cudaMemcpy, timed by the GPU's own events. */
#include <cublas_v2.h>
#include <cuda_runtime_api.h>
#include <cufft.h>
#include <cusolverDn.h>
#include <string.h>

#include "bare.h"
#include "base/memory.h"

#define REQUIRE(call) bare_require((int)(call), #call)

static void *on_device(int64_t bytes)
{
    void *block = NULL;
    REQUIRE(cudaMalloc(&block, bytes));
    return block;
}

static cudaEvent_t mark(void)
{
    cudaEvent_t event = NULL;
    REQUIRE(cudaEventCreate(&event));
    REQUIRE(cudaEventRecord(event, NULL));
    return event;
}

static double seconds_since(cudaEvent_t start)
{
    float milliseconds = 0;
    cudaEvent_t end = mark();
    REQUIRE(cudaEventSynchronize(end));
    REQUIRE(cudaEventElapsedTime(&milliseconds, start, end));
    REQUIRE(cudaEventDestroy(start));
    REQUIRE(cudaEventDestroy(end));
    return 1e-3 * milliseconds;
}

struct solve {
    struct bare_system system;
    cudaDataType type;
    cusolverDnHandle_t handle;
    void *original, *matrix, *pivots, *info, *device_work, *host_work;
    size_t device_bytes, host_bytes;
};

static double time_solve(void *state)
{
    const struct solve *solve = state;
    const struct layout *layout = &solve->system.layout;
    const int64_t n = layout->order;
    const cudaDataType type = solve->type;
    REQUIRE(cudaMemcpy(solve->matrix, solve->original, solve->system.bytes, cudaMemcpyDefault));
    cudaEvent_t start = mark();
    REQUIRE(cusolverDnXgetrf(solve->handle, NULL, n, n, type, solve->matrix, layout->stride,
                             solve->pivots, type, solve->device_work, solve->device_bytes,
                             solve->host_work, solve->host_bytes, solve->info));
    REQUIRE(cusolverDnXgetrs(
        solve->handle, NULL, CUBLAS_OP_N, n, 1, type, solve->matrix, layout->stride, solve->pivots,
        type, layout_address(layout, solve->matrix, 0, n), layout->stride, solve->info));
    return seconds_since(start);
}

static double measure_cusolver(const struct problem *problem)
{
    const int64_t n = problem->size;
    const cudaDataType type = problem->precision == PRECISION_SINGLE ? CUDA_R_32F : CUDA_R_64F;
    struct solve solve = {.system = bare_system_make(problem), .type = type};
    solve.original = on_device(solve.system.bytes);
    solve.matrix = on_device(solve.system.bytes);
    solve.pivots = on_device(n * (int64_t)sizeof(int64_t));
    solve.info = on_device(sizeof(int));
    REQUIRE(
        cudaMemcpy(solve.original, solve.system.original, solve.system.bytes, cudaMemcpyDefault));
    REQUIRE(cusolverDnCreate(&solve.handle));
    REQUIRE(cusolverDnXgetrf_bufferSize(solve.handle, NULL, n, n, type, solve.matrix,
                                        solve.system.layout.stride, type, &solve.device_bytes,
                                        &solve.host_bytes));
    solve.device_work = on_device((int64_t)solve.device_bytes);
    solve.host_work = memory_allocate(1, solve.host_bytes);

    const double seconds = bare_median(problem, time_solve, &solve);
    void *const blocks[] = {solve.original, solve.matrix, solve.pivots, solve.info,
                            solve.device_work};
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        REQUIRE(cudaFree(blocks[i]));
    REQUIRE(cusolverDnDestroy(solve.handle));
    free(solve.host_work);
    free(solve.system.original);
    return seconds;
}

struct transforms {
    const struct problem *problem;
    cufftHandle plan;
    char *input, *output;
    cudaGraphExec_t round; /* one transform of each data set */
};

/* A graph is cuFFT's best case, and hpcurve gives it that too. */
static cudaGraphExec_t record_round(const struct transforms *transforms)
{
    const struct problem *problem = transforms->problem;
    cudaGraph_t graph = NULL;
    cudaGraphExec_t round = NULL;
    REQUIRE(cufftSetStream(transforms->plan, cudaStreamPerThread));
    REQUIRE(cudaStreamBeginCapture(cudaStreamPerThread, cudaStreamCaptureModeRelaxed));
    for (int64_t set = 0; set < problem->data_sets; set++) {
        void *input = transforms->input + set * bare_signal_bytes(problem);
        void *output = transforms->output + set * bare_signal_bytes(problem);
        REQUIRE(problem->precision == PRECISION_SINGLE
                    ? cufftExecC2C(transforms->plan, input, output, CUFFT_FORWARD)
                    : cufftExecZ2Z(transforms->plan, input, output, CUFFT_FORWARD));
    }
    REQUIRE(cudaStreamEndCapture(cudaStreamPerThread, &graph));
    REQUIRE(cudaGraphInstantiateWithFlags(&round, graph, 0));
    REQUIRE(cudaGraphDestroy(graph));
    return round;
}

static double time_transforms(void *state)
{
    const struct transforms *transforms = state;
    const int64_t sets = transforms->problem->data_sets;
    const int64_t rounds = divide_up(200, sets);
    cudaEvent_t start = mark();
    for (int64_t i = 0; i < rounds; i++)
        REQUIRE(cudaGraphLaunch(transforms->round, NULL));
    return seconds_since(start) / (double)(rounds * sets);
}

static double measure_cufft(const struct problem *problem)
{
    const int64_t bytes = bare_signal_bytes(problem);
    struct transforms transforms = {problem, .input = on_device(problem->data_sets * bytes),
                                    .output = on_device(problem->data_sets * bytes)};
    void *signal = bare_allocate(bytes);
    bare_signal_fill(problem, signal);
    for (int64_t set = 0; set < problem->data_sets; set++)
        REQUIRE(cudaMemcpy(transforms.input + set * bytes, signal, bytes, cudaMemcpyDefault));
    free(signal);
    REQUIRE(cufftPlan1d(&transforms.plan, (int)problem->size,
                        problem->precision == PRECISION_SINGLE ? CUFFT_C2C : CUFFT_Z2Z,
                        (int)problem->batch));
    transforms.round = record_round(&transforms);

    const double seconds = bare_median(problem, time_transforms, &transforms);
    REQUIRE(cudaGraphExecDestroy(transforms.round));
    REQUIRE(cufftDestroy(transforms.plan));
    REQUIRE(cudaFree(transforms.input));
    REQUIRE(cudaFree(transforms.output));
    return seconds;
}

static void *random_on_device(const struct problem *problem, int64_t count)
{
    const int64_t bytes = count * precision_bytes(problem->precision);
    void *values = bare_random_values(problem, count);
    void *block = on_device(bytes);
    REQUIRE(cudaMemcpy(block, values, bytes, cudaMemcpyDefault));
    free(values);
    return block;
}

struct products {
    const struct problem *problem;
    cublasHandle_t handle;
    void *left, *right, *result;
};

static double time_products(void *state)
{
    const struct products *products = state;
    const int n = (int)products->problem->size;
    const int64_t calls = clamp((INT64_C(1) << 36) / n / n / n, 1, 200);
    cudaEvent_t start = mark();
    for (int64_t call = 0; call < calls; call++)
        REQUIRE(products->problem->precision == PRECISION_SINGLE
                    ? cublasSgemm(products->handle, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &(float){1},
                                  products->left, n, products->right, n, &(float){0},
                                  products->result, n)
                    : cublasDgemm(products->handle, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &(double){1},
                                  products->left, n, products->right, n, &(double){0},
                                  products->result, n));
    return seconds_since(start) / (double)calls;
}

static double measure_cublas(const struct problem *problem)
{
    const int64_t count = problem->size * problem->size;
    struct products products = {problem, NULL, random_on_device(problem, count),
                                random_on_device(problem, count),
                                on_device(count * precision_bytes(problem->precision))};
    REQUIRE(cublasCreate(&products.handle));
    const double seconds = bare_median(problem, time_products, &products);
    REQUIRE(cublasDestroy(products.handle));
    REQUIRE(cudaFree(products.left));
    REQUIRE(cudaFree(products.right));
    REQUIRE(cudaFree(products.result));
    return seconds;
}

struct copies {
    char *to, *from;
    int64_t bytes, data_sets, calls;
};

static double time_copies(void *state)
{
    const struct copies *copies = state;
    cudaEvent_t start = mark();
    for (int64_t call = 0; call < copies->calls; call++) {
        const int64_t offset = call % copies->data_sets * copies->bytes;
        REQUIRE(cudaMemcpyAsync(copies->to + offset, copies->from + offset, copies->bytes,
                                cudaMemcpyDefault, NULL));
    }
    return seconds_since(start) / (double)copies->calls;
}

/* A copy on the device that reads and writes as many bytes in all as the triad. */
static double measure_device_copy(const struct problem *problem)
{
    const int64_t count = 3 * problem->size / 2;
    const int64_t bytes = count * precision_bytes(problem->precision);
    struct copies copies = {on_device(problem->data_sets * bytes),
                            random_on_device(problem, problem->data_sets * count), bytes,
                            problem->data_sets, round_up(20, problem->data_sets)};
    const double seconds = bare_median(problem, time_copies, &copies);
    REQUIRE(cudaFree(copies.to));
    REQUIRE(cudaFree(copies.from));
    return seconds;
}

static double measure_transfer(const struct problem *problem, bool is_pinned, bool is_upload)
{
    void *device = on_device(problem->size);
    void *host = NULL;
    if (is_pinned)
        REQUIRE(cudaMallocHost(&host, problem->size));
    else
        host = memory_require(malloc(problem->size));
    memset(host, 1, problem->size);
    struct copies copies = {is_upload ? device : host, is_upload ? host : device, problem->size, 1,
                            1};
    const double seconds = bare_median(problem, time_copies, &copies);
    if (is_pinned)
        REQUIRE(cudaFreeHost(host));
    else
        free(host);
    REQUIRE(cudaFree(device));
    return seconds;
}

static double measure_pinned_upload(const struct problem *problem)
{
    return measure_transfer(problem, true, true);
}

static double measure_pinned_download(const struct problem *problem)
{
    return measure_transfer(problem, true, false);
}

static double measure_pageable_upload(const struct problem *problem)
{
    return measure_transfer(problem, false, true);
}

static double measure_pageable_download(const struct problem *problem)
{
    return measure_transfer(problem, false, false);
}

const struct bare_call bare_calls[] = {
    {"cusolver", measure_cusolver},
    {"cufft", measure_cufft},
    {"cublas", measure_cublas},
    {"triad", measure_device_copy},
    {"pinned-to-device", measure_pinned_upload},
    {"pinned-to-host", measure_pinned_download},
    {"pageable-to-device", measure_pageable_upload},
    {"pageable-to-host", measure_pageable_download},
    {0},
};
