/* The CPU back end, which is linked into the program, and the kernels in its table. */
#pragma once

#include "backends/contracts/ceilings.h"
#include "backends/contracts/fft.h"
#include "backends/contracts/lu.h"
#include "backends/contracts/network.h"
#include "backends/contracts/solver.h"
#include "backends/contracts/trainers.h"

extern const struct backend cpu_backend;
extern const struct variant cpu_variants[];

extern const struct memory_operations cpu_memory;
extern const struct event_operations cpu_events;
extern const struct trainer_kernels cpu_trainers;
extern const struct solver_kernels cpu_lapack;
extern const struct product_kernels cpu_product;
extern const struct triad_kernels cpu_triad;
extern const struct lu_kernels cpu_lu;
extern const struct fft_kernels cpu_fftw;
extern const struct network_kernels cpu_network_blas, cpu_network_fused, cpu_network_scalar;
