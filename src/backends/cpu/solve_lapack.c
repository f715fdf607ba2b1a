/* The `lapack` variant: threaded gesv. */
#include "backends/cpu/blas.h"
#include "backends/cpu/cpu.h"
#include "base/memory.h"

typedef void gesv_routine(const int *n, const int *nrhs, void *a, const int *lda, int *pivots,
                          void *b, const int *ldb, int *info);
gesv_routine sgesv_, dgesv_;

struct solver {
    struct dense_system system;
    int *pivots;
    int info;
};

static void *create(struct queue *queue, const struct dense_system *system)
{
    blas_use_threads(queue->threads);
    const struct solver solver = {*system, memory_allocate(system->order, sizeof(int)), 0};
    return memory_copy(&solver, sizeof solver);
}

static void solve(void *state)
{
    struct solver *solver = state;
    const struct dense_system *system = &solver->system;
    const int stride = (int)system->stride;
    gesv_routine *gesv = system->precision == PRECISION_SINGLE ? sgesv_ : dgesv_;
    gesv(&(int){(int)system->order}, &(int){(int)system->right_sides}, system->matrix, &stride,
         solver->pivots, dense_right_sides(system), &stride, &solver->info);
}

static int64_t zero_pivot(void *state)
{
    const struct solver *solver = state;
    return solver->info;
}

static void destroy(void *state)
{
    struct solver *solver = state;
    free(solver->pivots);
    free(solver);
}

const struct solver_kernels cpu_lapack = {create, solve, zero_pivot, destroy};
