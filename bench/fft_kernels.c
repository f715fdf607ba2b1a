/* Times `cufft` and `custom` in single on 64M points that stay on the GPU, for bench/fft:
 *   fft-kernels AXES,EDGE,CONVOLVES...
 * A shape is transformed forward, or is real and convolved. For each, a line gives the seconds of
 * both, and custom's detail. Every transform of both is checked against cuFFT in double, which
 * takes a fraction of the time that `hpcurve run` spends on copies and on FFTW at this size. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "backends/contracts/fft.h"
#include "base/clock.h"
#include "base/math/random.h"
#include "base/math/statistics.h"
#include "machine/devices/backend_registry.h"

enum { POINTS = 1 << 26, RUNS = 5, REPEATS = 9, MOST_ULPS = 16, POISON = 0xff };

struct arrays {
    void *input, *output, *filter; /* on the device */
    void *host;
};

static struct error error;
static struct queue *queue;
static struct arrays arrays[PRECISION_COUNT];

static void finish(void)
{
    queue->backend->finish(queue);
    if (failed(&error))
        exit(error_report(&error));
}

static const struct fft_kernels *find_kernels(const char *name)
{
    const struct kernel_set *set = queue->backend->kernel_sets;
    while (strcmp(set->name, name) != 0)
        set++;
    return set->kernels;
}

static void make_arrays(enum precision precision)
{
    const struct memory_operations *memory = queue->backend->memory;
    const int64_t bytes = 2 * precision_bytes(precision) * POINTS;
    const struct arrays made = {memory->allocate(queue, bytes), memory->allocate(queue, bytes),
                                memory->allocate(queue, bytes),
                                memory->allocate_host(queue, bytes)};
    finish();
#pragma omp parallel for
    for (int64_t i = 0; i < 2 * POINTS; i++)
        real_store(precision, made.host, i, random_signed(1, i, 24));
    memory->upload(queue, made.input, made.host, bytes);
    finish();
    arrays[precision] = made;
}

/* The spectrum of the first signal. */
static void make_filter(struct fft_batch batch)
{
    const struct fft_kernels *cufft = find_kernels("cufft");
    const struct arrays *own = &arrays[batch.precision];
    batch.mode = FFT_FORWARD;
    batch.count = 1;
    void *plan = cufft->create(queue, &batch, own->input, own->filter);
    cufft->transform(plan, own->input, own->filter, NULL);
    finish();
    cufft->destroy(plan);
}

/* Gives the median seconds, and leaves the output on the host. A plan of this back end writes only
 * the output while it is made. */
static double run(const char *variant, const struct fft_batch *batch, int repeats)
{
    const struct fft_kernels *kernels = find_kernels(variant);
    const struct arrays *own = &arrays[batch->precision];
    const int64_t bytes = fft_output_bytes(batch, batch->count);
    double seconds[REPEATS] = {0};
    queue->detail[0] = '\0';
    void *plan = kernels->create(queue, batch, own->input, own->output);
    kernels->record(plan, &(struct fft_series){own->input, own->output,
                                               batch->is_real ? own->filter : NULL, .count = RUNS});
    queue->backend->memory->fill(queue, own->output, POISON, bytes);
    finish();
    for (int i = 0; i < repeats; i++) {
        const double start = clock_now();
        kernels->replay(plan);
        finish();
        seconds[i] = (clock_now() - start) / RUNS;
    }
    queue->backend->memory->download(queue, own->host, own->output, bytes);
    finish();
    kernels->destroy(plan);
    return statistics_quartiles(seconds, repeats).median;
}

static int64_t count_wrong(const struct fft_batch *batch)
{
    const int64_t reals = fft_output_bytes(batch, 1) / (int64_t)sizeof(float);
    const float *found = arrays[PRECISION_SINGLE].host;
    const double *wanted = arrays[PRECISION_DOUBLE].host;
    int64_t wrong = 0;
#pragma omp parallel for reduction(+ : wrong)
    for (int64_t transform = 0; transform < batch->count; transform++) {
        double miss = 0;
        double size = 0;
        for (int64_t i = transform * reals; i < (transform + 1) * reals; i++) {
            miss += (found[i] - wanted[i]) * (found[i] - wanted[i]);
            size += wanted[i] * wanted[i];
        }
        wrong += !(sqrt(miss / size) <= MOST_ULPS * 2 * precision_epsilon(PRECISION_SINGLE));
    }
    return wrong;
}

static double run_checked(const char *variant, const struct fft_batch *batch)
{
    const double seconds = run(variant, batch, REPEATS);
    if (count_wrong(batch) > 0)
        FAIL(&error, ERROR_FAILURE, "%s is wrong at edge %lld", variant, (long long)batch->length);
    finish();
    return seconds;
}

static void race(const char *shape)
{
    char *rest = NULL;
    const int64_t axes = strtol(shape, &rest, 10);
    const int64_t edge = *rest ? strtol(rest + 1, &rest, 10) : 0;
    const bool convolves = strcmp(rest, ",1") == 0;
    struct fft_batch batch = {PRECISION_DOUBLE,
                              convolves ? FFT_TWO_WAY : FFT_FORWARD,
                              edge,
                              .planning_seconds = 1,
                              .height = axes > 1 ? edge : 0,
                              .depth = axes > 2 ? edge : 0,
                              .is_real = convolves,
                              .is_filtered = convolves};
    if (edge < 2 || fft_points(&batch) > POINTS) {
        FAIL(&error, ERROR_USAGE, "%s is no AXES,EDGE,CONVOLVES of at most 64M points", shape);
        exit(error_report(&error));
    }
    batch.count = POINTS / fft_points(&batch);
    if (convolves)
        make_filter(batch);
    run("cufft", &batch, 1);
    batch.precision = PRECISION_SINGLE;
    if (convolves)
        make_filter(batch);
    const double theirs = run_checked("cufft", &batch);
    const double ours = run_checked("custom", &batch);
    printf("%g %g %s\n", theirs, ours, queue->detail);
}

int main(int count, char **arguments)
{
    const struct backend *backend = backend_load("cuda", &error);
    queue = backend ? backend->open(0, &error) : NULL;
    if (!queue)
        return error_report(&error);
    make_arrays(PRECISION_SINGLE);
    make_arrays(PRECISION_DOUBLE);
    for (int i = 1; i < count; i++)
        race(arguments[i]);
    return 0;
}
