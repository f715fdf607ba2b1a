/* Bare calls to LAPACK, ScaLAPACK and FFTW. */
#include <fftw3.h>

#include "backends/cpu/blas.h"
#include "bare.h"
#include "base/clock.h"
#include "base/text.h"
#include "workloads/solve/blacs.h"

typedef void pgesv_routine(const int *n, const int *nrhs, void *a, const int *ia, const int *ja,
                           const int *desca, int *pivots, void *b, const int *ib, const int *jb,
                           const int *descb, int *info);
pgesv_routine psgesv_, pdgesv_;

struct solve {
    struct bare_system system;
    void *matrix;
    int *pivots;
    const int *descriptor; /* NULL for LAPACK */
};

static double time_solve(void *state)
{
    const struct solve *solve = state;
    const struct layout *layout = &solve->system.layout;
    const bool is_single = layout->precision == PRECISION_SINGLE;
    const int order = (int)layout->order;
    const int stride = (int)layout->stride;
    const int one = 1;
    int info = 0;
    memcpy(solve->matrix, solve->system.original, solve->system.bytes);
    MPI_Barrier(MPI_COMM_WORLD);

    const double start = clock_now();
    if (solve->descriptor) {
        (is_single ? psgesv_ : pdgesv_)(&order, &one, solve->matrix, &one, &one, solve->descriptor,
                                        solve->pivots, solve->matrix, &one, &(int){order + 1},
                                        solve->descriptor, &info);
    } else {
        (is_single ? sgetrf_ : dgetrf_)(&order, &order, solve->matrix, &stride, solve->pivots,
                                        &info);
        (is_single ? sgetrs_ : dgetrs_)("N", &order, &one, solve->matrix, &stride, solve->pivots,
                                        layout_address(layout, solve->matrix, 0, order), &stride,
                                        &(int){0}, 1);
    }
    const double seconds = clock_now() - start;
    bare_require(info, "factoring");
    return seconds;
}

static double measure_solve(const struct problem *problem, bool is_distributed)
{
    blas_use_threads((int)problem->threads);
    struct solve solve = {.system = bare_system_make(problem)};
    const struct blacs_matrix grid = blacs_open(problem->team, &solve.system.layout);
    solve.matrix = bare_allocate(solve.system.bytes);
    solve.pivots = memory_allocate(problem->size + problem->block, sizeof(int));
    solve.descriptor = is_distributed ? grid.descriptor : NULL;
    const double seconds = bare_median(problem, time_solve, &solve);
    blacs_close(&grid);
    free(solve.pivots);
    free(solve.matrix);
    free(solve.system.original);
    return seconds;
}

static double measure_lapack(const struct problem *problem)
{
    return measure_solve(problem, false);
}

static double measure_scalapack(const struct problem *problem)
{
    return measure_solve(problem, true);
}

struct transforms {
    const struct problem *problem;
    void *plan;
    char *input, *output;
};

static double time_transforms(void *state)
{
    const struct transforms *transforms = state;
    const struct problem *problem = transforms->problem;
    const double start = clock_now();
    for (int64_t set = 0; set < problem->data_sets; set++) {
        void *input = transforms->input + set * bare_signal_bytes(problem);
        void *output = transforms->output + set * bare_signal_bytes(problem);
        if (problem->precision == PRECISION_SINGLE)
            fftwf_execute_dft(transforms->plan, input, output);
        else
            fftw_execute_dft(transforms->plan, input, output);
    }
    return (clock_now() - start) / (double)problem->data_sets;
}

static void *plan_many(const struct problem *problem, void *input, void *output)
{
    const int length = (int)problem->size;
    const int batch = (int)problem->batch;
    if (problem->precision == PRECISION_SINGLE) {
        fftwf_init_threads();
        fftwf_plan_with_nthreads((int)problem->threads);
        return fftwf_plan_many_dft(1, &length, batch, input, NULL, 1, length, output, NULL, 1,
                                   length, FFTW_FORWARD, FFTW_MEASURE);
    }
    fftw_init_threads();
    fftw_plan_with_nthreads((int)problem->threads);
    return fftw_plan_many_dft(1, &length, batch, input, NULL, 1, length, output, NULL, 1, length,
                              FFTW_FORWARD, FFTW_MEASURE);
}

static double measure_fftw(const struct problem *problem)
{
    const int64_t bytes = bare_signal_bytes(problem);
    struct transforms transforms = {problem, NULL, bare_allocate(problem->data_sets * bytes),
                                    bare_allocate(problem->data_sets * bytes)};
    transforms.plan = memory_require(plan_many(problem, transforms.input, transforms.output));
    for (int64_t set = 0; set < problem->data_sets; set++)
        bare_signal_fill(problem, transforms.input + set * bytes);
    const double seconds = bare_median(problem, time_transforms, &transforms);
    if (problem->precision == PRECISION_SINGLE)
        fftwf_destroy_plan(transforms.plan);
    else
        fftw_destroy_plan(transforms.plan);
    free(transforms.input);
    free(transforms.output);
    return seconds;
}

const struct bare_call bare_calls[] = {
    {"lapack", measure_lapack},  {"scalapack", measure_scalapack}, {"fftw", measure_fftw},
    {"blas", bare_measure_blas}, {"triad", bare_measure_triad},    {0},
};
