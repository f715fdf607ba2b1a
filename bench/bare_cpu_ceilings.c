/* A bare call to the BLAS, and the triad as STREAM writes it. */
#include <stdlib.h>

#include "backends/cpu/blas.h"
#include "bare.h"
#include "base/clock.h"

typedef void gemm_routine(const char *transpose_a, const char *transpose_b, const int *m,
                          const int *n, const int *k, const void *alpha, const void *a,
                          const int *lda, const void *b, const int *ldb, const void *beta, void *c,
                          const int *ldc);
gemm_routine sgemm_, dgemm_;

struct operands {
    const struct problem *problem;
    void *left, *right, *result;
};

static double measure_on_operands(const struct problem *problem, int64_t count,
                                  double (*time_once)(void *))
{
    struct operands operands = {problem, bare_random_values(problem, count),
                                bare_random_values(problem, count),
                                bare_random_values(problem, count)};
    const double seconds = bare_median(problem, time_once, &operands);
    free(operands.left);
    free(operands.right);
    free(operands.result);
    return seconds;
}

static double time_product(void *state)
{
    const struct operands *operands = state;
    const enum precision precision = operands->problem->precision;
    const union real_scalar one = real_scalar_of(precision, 1);
    const union real_scalar zero = real_scalar_of(precision, 0);
    const int n = (int)operands->problem->size;
    const double start = clock_now();
    (precision == PRECISION_SINGLE ? sgemm_ : dgemm_)("N", "N", &n, &n, &n, &one, operands->left,
                                                      &n, operands->right, &n, &zero,
                                                      operands->result, &n);
    return clock_now() - start;
}

double bare_measure_blas(const struct problem *problem)
{
    blas_use_threads((int)problem->threads);
    return measure_on_operands(problem, problem->size * problem->size, time_product);
}

static void triad_single(float *a, const float *b, const float *c, int64_t count, int threads)
{
#pragma omp parallel for simd num_threads(threads)
    for (int64_t i = 0; i < count; i++)
        a[i] = b[i] + 3 * c[i];
}

static void triad_double(double *a, const double *b, const double *c, int64_t count, int threads)
{
#pragma omp parallel for simd num_threads(threads)
    for (int64_t i = 0; i < count; i++)
        a[i] = b[i] + 3 * c[i];
}

static double time_triads(void *state)
{
    const struct operands *operands = state;
    const struct problem *problem = operands->problem;
    const double start = clock_now();
    for (int64_t first = 0; first < problem->data_sets * problem->size; first += problem->size) {
        void *result = real_address(problem->precision, operands->result, first);
        const void *left = real_address(problem->precision, operands->left, first);
        const void *right = real_address(problem->precision, operands->right, first);
        if (problem->precision == PRECISION_SINGLE)
            triad_single(result, left, right, problem->size, (int)problem->threads);
        else
            triad_double(result, left, right, problem->size, (int)problem->threads);
    }
    return (clock_now() - start) / (double)problem->data_sets;
}

double bare_measure_triad(const struct problem *problem)
{
    return measure_on_operands(problem, problem->data_sets * problem->size, time_triads);
}
