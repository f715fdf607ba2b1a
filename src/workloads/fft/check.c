#include "workloads/fft/check.h"

#include <fftw3.h>
#include <math.h>

#include "base/memory.h"
#include "base/range.h"
#include "base/statistics.h"

/* A reference row holds doubles for a single-precision batch, and long doubles for a double one. */
static bool is_single(const struct fft_batch *batch)
{
    return batch->precision == PRECISION_SINGLE;
}

static void *allocate_row(const struct fft_batch *batch)
{
    const size_t value_bytes = is_single(batch) ? sizeof(double) : sizeof(long double);
    return memory_require(fftw_malloc(2 * batch->length * value_bytes));
}

/* Two-way transforms are compared with their input, and need no plan. */
static void *plan_reference(const struct fft_batch *batch)
{
    if (batch->mode == FFT_TWO_WAY)
        return NULL;
    const fftw_iodim64 length = {batch->length, 1, 1};
    const int sign = batch->mode == FFT_INVERSE ? FFTW_BACKWARD : FFTW_FORWARD;
    void *row = allocate_row(batch);
    void *plan = NULL;
    fftw_init_threads();
    fftw_plan_with_nthreads(1);
    if (is_single(batch))
        plan = fftw_plan_guru64_dft(1, &length, 0, NULL, row, row, sign, FFTW_ESTIMATE);
    else
        plan = fftwl_plan_guru64_dft(1, &length, 0, NULL, row, row, sign, FFTW_ESTIMATE);
    fftw_free(row);
    return memory_require(plan);
}

static void compute_reference(const struct fft_batch *batch, void *plan, const void *input,
                              void *row)
{
    const double scale = plan ? 1 : (double)batch->length;
    for (int64_t i = 0; i < 2 * batch->length; i++)
        if (is_single(batch))
            ((double *)row)[i] = scale * ((const float *)input)[i];
        else
            ((long double *)row)[i] = (long double)scale * ((const double *)input)[i];
    if (plan && is_single(batch))
        fftw_execute_dft(plan, row, row);
    else if (plan)
        fftwl_execute_dft(plan, row, row);
}

static double row_error(const struct fft_batch *batch, const void *reference, const void *output)
{
    long double miss = 0;
    long double size = 0;
    for (int64_t i = 0; i < 2 * batch->length; i++) {
        const long double wanted =
            is_single(batch) ? ((const double *)reference)[i] : ((const long double *)reference)[i];
        const long double difference = real_load(batch->precision, output, i) - wanted;
        miss += difference * difference;
        size += wanted * wanted;
    }
    return miss == 0 ? 0 : sqrt((double)(miss / size));
}

static double worst_of_rows(const struct fft_batch *batch, void *plan, const void *input,
                            const void *output, struct range rows)
{
    void *reference = allocate_row(batch);
    double worst = 0;
    for (int64_t row = rows.first; row < rows.first + rows.count; row++) {
        const int64_t start = 2 * row * batch->length;
        compute_reference(batch, plan, real_address(batch->precision, input, start), reference);
        worst = statistics_worse(
            worst, row_error(batch, reference, real_address(batch->precision, output, start)));
    }
    fftw_free(reference);
    return worst;
}

double fft_error(const struct fft_batch *batch, const void *input, const void *output, int threads)
{
    const int parts = (int)clamp(batch->count, 1, threads);
    void *plan = plan_reference(batch);
    double worst = 0;
#pragma omp parallel for num_threads(parts)
    for (int part = 0; part < parts; part++) {
        const double own =
            worst_of_rows(batch, plan, input, output, range_share(batch->count, part, parts));
#pragma omp critical
        worst = statistics_worse(worst, own);
    }
    if (is_single(batch))
        fftw_destroy_plan(plan);
    else
        fftwl_destroy_plan(plan);
    return worst / (2 * precision_epsilon(batch->precision));
}

double fft_tolerance(enum fft_mode mode)
{
    return mode == FFT_TWO_WAY ? 32 : 16;
}
