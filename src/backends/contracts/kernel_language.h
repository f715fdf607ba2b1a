/* Bridges C, CUDA and OpenCL C, for the kernels that are written once for all three. OpenCL gets
 * those headers as one text, in which they cannot include each other. */
#ifndef HPCURVE_KERNEL_LANGUAGE_H
#define HPCURVE_KERNEL_LANGUAGE_H

#if defined __OPENCL_VERSION__
typedef uint uint32_t;
typedef long int64_t;
#define KERNEL_FUNCTION static inline __attribute__((always_inline))
#define KERNEL_GLOBAL __global
#define UNROLLED _Pragma("unroll")
#define UNROLLED_BY_EIGHT _Pragma("unroll 8")
#define NOT_UNROLLED _Pragma("unroll 1")
#define ADD_ONE_ATOMICALLY(counter) atomic_inc(counter)
#elif defined __CUDACC__
#include <stdint.h>
#define KERNEL_FUNCTION static __device__ __forceinline__
#define KERNEL_GLOBAL
#define UNROLLED _Pragma("unroll")
#define UNROLLED_BY_EIGHT _Pragma("unroll 8")
#define NOT_UNROLLED _Pragma("unroll 1")
#define ADD_ONE_ATOMICALLY(counter) atomicAdd(counter, 1)
#else
#include <stdint.h>
#define KERNEL_FUNCTION static inline __attribute__((always_inline))
#define KERNEL_GLOBAL
#define UNROLLED _Pragma("GCC unroll 32")
#define UNROLLED_BY_EIGHT /* a CPU predicts the branch, and has the slots to spare */
#define NOT_UNROLLED _Pragma("GCC unroll 1")
#define ADD_ONE_ATOMICALLY(counter) __atomic_fetch_add(counter, 1, __ATOMIC_RELAXED)
#endif

#endif
