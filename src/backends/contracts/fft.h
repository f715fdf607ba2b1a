/* CONTRACT_FFT: batches of transforms of one to three axes, laid out as NumPy's fftn and rfftn have
 * them: the last axis is contiguous, spectra are in natural order, and complex numbers are
 * interleaved. */
#pragma once

#include "backends/backend.h"
#include "base/math/precision.h"

/* Inverses are not scaled, so a two-way transform multiplies its input by its number of points.
 * Power is the squared magnitude of the forward transform: one real number for each bin. */
enum fft_mode { FFT_FORWARD, FFT_INVERSE, FFT_TWO_WAY, FFT_POWER };

static inline bool fft_gives_signals(enum fft_mode mode)
{
    return mode == FFT_INVERSE || mode == FFT_TWO_WAY;
}

enum { FFT_ALIGNMENT = 256 }; /* of every input, output and filter */
enum { FFT_MOST_AXES = 3 };

struct fft_batch {
    enum precision precision;
    enum fft_mode mode;
    int64_t length, count;   /* of the last axis, and of transforms */
    double planning_seconds; /* how long a planner may measure */
    int64_t height, depth;   /* of the two axes before it, backwards; 0 for one that is lacking */

    /* The signals are real, and their spectra keep length / 2 + 1 bins along the last axis. An
     * inverse's input, and a filter, must then be the spectrum of something real. */
    bool is_real;
    bool is_filtered; /* in the runs that a planner is to make fast; any plan takes a filter */
};

/* Lists the edges, the slowest first, and returns how many there are. */
static inline int fft_list_edges(const struct fft_batch *batch, int64_t edges[FFT_MOST_AXES])
{
    int axes = 0;
    if (batch->depth > 0)
        edges[axes++] = batch->depth;
    if (batch->height > 0)
        edges[axes++] = batch->height;
    edges[axes++] = batch->length;
    return axes;
}

/* These four are of one transform. Its lines run along the last axis. */
static inline int64_t fft_lines(const struct fft_batch *batch)
{
    return (batch->depth > 0 ? batch->depth : 1) * (batch->height > 0 ? batch->height : 1);
}

static inline int64_t fft_points(const struct fft_batch *batch)
{
    return fft_lines(batch) * batch->length;
}

static inline int64_t fft_line_bins(const struct fft_batch *batch)
{
    return batch->is_real ? batch->length / 2 + 1 : batch->length;
}

static inline int64_t fft_bins(const struct fft_batch *batch)
{
    return fft_lines(batch) * fft_line_bins(batch);
}

/* These four are of `count` transforms, which lie side by side. */
static inline int64_t fft_signal_bytes(const struct fft_batch *batch, int64_t count)
{
    return count * fft_points(batch) * (batch->is_real ? 1 : 2) * precision_bytes(batch->precision);
}

static inline int64_t fft_spectrum_bytes(const struct fft_batch *batch, int64_t count)
{
    return count * fft_bins(batch) * 2 * precision_bytes(batch->precision);
}

static inline int64_t fft_input_bytes(const struct fft_batch *batch, int64_t count)
{
    return batch->mode == FFT_INVERSE ? fft_spectrum_bytes(batch, count)
                                      : fft_signal_bytes(batch, count);
}

static inline int64_t fft_output_bytes(const struct fft_batch *batch, int64_t count)
{
    if (fft_gives_signals(batch->mode))
        return fft_signal_bytes(batch, count);
    return fft_spectrum_bytes(batch, count) / (batch->mode == FFT_POWER ? 2 : 1);
}

/* Whether spectra are needed that neither the input nor the output may hold. */
static inline bool fft_needs_spectra(const struct fft_batch *batch)
{
    return batch->mode == FFT_POWER || (batch->is_real && batch->mode != FFT_FORWARD);
}

/* The transforms that a piece of a batch is a multiple of, so that every piece is aligned to 16
 * bytes as the first is. */
static inline int64_t fft_piece_multiple(const struct fft_batch *batch)
{
    return fft_points(batch) % 4 == 0 && fft_bins(batch) % 2 == 0 ? 1 : 4;
}

/* Batches that are transformed one after the other. */
struct fft_series {
    const char *inputs;
    char *outputs;
    const void *filter;
    int64_t count;
    int64_t input_step, output_step; /* in bytes */
};

struct fft_kernels {
    /* A planner may overwrite the two buffers. If they are one, the plan works in place; only a
     * host back end is asked for that, and never for FFT_POWER or real signals. */
    void *(*create)(struct queue *queue, const struct fft_batch *batch, void *input, void *output);
    /* Otherwise it leaves the input as it is. `filter` is NULL, or for FFT_TWO_WAY one spectrum on
     * the device, by which every spectrum is multiplied. */
    void (*transform)(void *plan, const void *input, void *output, const void *filter);
    void (*destroy)(void *plan);

    /* NULL, or for a device that starts a recorded series faster than its transforms one by one.
     * Recording runs nothing, and replaces the plan's last recording. */
    void (*record)(void *plan, const struct fft_series *series);
    void (*replay)(void *plan);

    const struct fft_part_kernels *parts; /* for one transform across ranks; or NULL */
};
