/* STREAM's triad. A thread takes 16 bytes of each array, the widest that one instruction loads. */
#include "backends/cuda/kernels/launch.cuh"

constexpr int PACKET_BYTES = 16;

template <typename Real, int WIDTH> struct alignas(WIDTH * sizeof(Real)) Packet {
    Real values[WIDTH];
};

template <typename Real, int WIDTH> static __global__ void add_scaled(triad work)
{
    using Values = Packet<Real, WIDTH>;
    const int64_t first = thread_index() * WIDTH;
    const Real factor = (Real)work.factor;
    const Real *left = (const Real *)work.left;
    const Real *right = (const Real *)work.right;
    Real *result = (Real *)work.result;
    if (first + WIDTH > work.count) {
        for (int64_t i = first; i < work.count; i++)
            result[i] = left[i] + factor * right[i];
        return;
    }
    Values sums = *(const Values *)(left + first);
    const Values scaled = *(const Values *)(right + first);
#pragma unroll
    for (int i = 0; i < WIDTH; i++)
        sums.values[i] += factor * scaled.values[i];
    *(Values *)(result + first) = sums;
}

template <typename Real> static void launch_in(struct queue *queue, const triad &work)
{
    constexpr int WIDTH = PACKET_BYTES / sizeof(Real);
    if (((uintptr_t)work.left | (uintptr_t)work.right | (uintptr_t)work.result) % PACKET_BYTES == 0)
        launch(queue, add_scaled<Real, WIDTH>, blocks_for(divide_up(work.count, WIDTH)), work);
    else
        launch(queue, add_scaled<Real, 1>, blocks_for(work.count), work);
}

static void launch_add_scaled(struct queue *queue, const struct triad *triad)
{
    FOR_PRECISION(triad->precision, launch_in)(queue, *triad);
}

const triad_kernels cuda_triad = {launch_add_scaled};
