/* Chains of short kernels. From compute capability 9.0 on, each is set up while the one before it
 * runs, which hides a gap as long as the trainers' steps themselves. */
#pragma once

#include "backends/cuda/stream.h"

/* A chained kernel calls this before it touches anything that an earlier kernel writes or reads. */
__device__ inline void await_earlier_kernels()
{
#if __CUDA_ARCH__ >= 900
    asm volatile("griddepcontrol.wait;" ::: "memory");
    asm volatile("griddepcontrol.launch_dependents;");
#endif
}

template <typename... Parameters, typename... Arguments>
void launch_chained(struct queue *queue, void (*kernel)(Parameters...), dim3 blocks, int threads,
                    int shared_bytes, Arguments... arguments)
{
    /* A new card may be running code that was built for an old one, and that does not wait. */
    cudaFuncAttributes built = {};
    cuda_check(queue, cudaFuncGetAttributes(&built, kernel), "cudaFuncGetAttributes");
    cudaLaunchAttribute early = {};
    early.id = cudaLaunchAttributeProgrammaticStreamSerialization;
    early.val.programmaticStreamSerializationAllowed = 1;
    const cudaLaunchConfig_t configuration = {
        blocks, dim3(threads),         (size_t)shared_bytes, cuda_stream(queue),
        &early, built.ptxVersion >= 90};
    cuda_check(queue, cudaLaunchKernelEx(&configuration, kernel, arguments...), "kernel launch");
}
