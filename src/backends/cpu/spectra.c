#include "backends/cpu/spectra.h"

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define DEFINE_ROW_LOOPS(real)                                                     \
    static void take_power_##real(const real *row, real *powers, int64_t length)   \
    {                                                                              \
        _Pragma("omp simd") for (int64_t i = 0; i < length; i++)                   \
        {                                                                          \
            powers[i] = row[2 * i] * row[2 * i] + row[2 * i + 1] * row[2 * i + 1]; \
        }                                                                          \
    }                                                                              \
    static void filter_##real(real *row, const real *filter, int64_t length)       \
    {                                                                              \
        _Pragma("omp simd") for (int64_t i = 0; i < length; i++)                   \
        {                                                                          \
            const real re = row[2 * i];                                            \
            const real im = row[2 * i + 1];                                        \
            row[2 * i] = re * filter[2 * i] - im * filter[2 * i + 1];              \
            row[2 * i + 1] = re * filter[2 * i + 1] + im * filter[2 * i];          \
        }                                                                          \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

DEFINE_ROW_LOOPS(float)
DEFINE_ROW_LOOPS(double)

void spectra_take_power(const struct queue *queue, const struct fft_batch *batch,
                        const void *spectra, void *powers)
{
#pragma omp parallel for num_threads(queue->threads)
    for (int64_t row = 0; row < batch->count; row++) {
        const void *from = (const char *)spectra + fft_input_bytes(batch, row);
        void *to = (char *)powers + fft_output_bytes(batch, row);
        if (batch->precision == PRECISION_SINGLE)
            take_power_float(from, to, batch->length);
        else
            take_power_double(from, to, batch->length);
    }
}

void spectra_filter(const struct queue *queue, const struct fft_batch *batch, void *spectra,
                    const void *filter)
{
#pragma omp parallel for num_threads(queue->threads)
    for (int64_t row = 0; row < batch->count; row++) {
        void *spectrum = (char *)spectra + fft_input_bytes(batch, row);
        if (batch->precision == PRECISION_SINGLE)
            filter_float(spectrum, filter, batch->length);
        else
            filter_double(spectrum, filter, batch->length);
    }
}
