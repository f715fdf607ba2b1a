/* Marks a small function that both C and CUDA kernels use. */
#pragma once

#ifdef __CUDACC__
#define PORTABLE static inline __host__ __device__
#else
#define PORTABLE static inline
#endif
