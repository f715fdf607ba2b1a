/* The CPU back end, which is linked into the program, and the kernels in its table. */
#pragma once

#include "backends/contracts/ceilings.h"
#include "backends/contracts/elementwise.h"
#include "backends/contracts/fft.h"
#include "backends/contracts/keysearch.h"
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
extern const struct keysearch_kernels cpu_keysearch_pipe1, cpu_keysearch_pipe2, cpu_keysearch_pipe4,
    cpu_keysearch_simd;
extern const struct elementwise_kernels cpu_elementwise_scalar, cpu_elementwise_simd;

/* Puts it into the queue's detail, once. */
void cpu_note_instruction_set(struct queue *queue);

/* How many of a loop's equal parts a thread takes at a time: few enough that the others can make up
 * for a slow core. */
static inline int64_t cpu_chunk(const struct queue *queue, int64_t parts)
{
    return larger(parts / 64 / queue->threads, 1);
}
