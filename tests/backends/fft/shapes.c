/* The `custom` FFT of the CUDA back end against cuFFT in double, for each kind of shape in every
 * mode. With the argument `small`, it keeps to what a sanitizer can follow. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/math/random.h"
#include "base/memory.h"
#include "cuda_kernels.h"
#include "machine/devices/backend_registry.h"
#include "unit.h"

enum { GUARD_BYTES = 4096, POISON = 0xff, MOST_ULPS = 8, SMALL_POINTS = 1 << 17 };

struct shape {
    int64_t length, height, depth, count;
};

static struct error error;
static struct queue *queue;
static const struct fft_kernels *cufft, *custom;
static bool keeps_small;

static void *upload(enum precision precision, const double *values, int64_t bytes)
{
    if (!values)
        return NULL;
    void *host = memory_allocate(bytes, 1);
    for (int64_t i = 0; i < bytes / precision_bytes(precision); i++)
        real_store(precision, host, i, values[i]);
    void *device = queue->backend->memory->allocate(queue, bytes);
    queue->backend->memory->upload(queue, device, host, bytes);
    queue->backend->finish(queue);
    free(host);
    return device;
}

/* Checks that nothing was written behind the output. */
static double *download(enum precision precision, const void *device, int64_t bytes)
{
    unsigned char *host = memory_allocate(bytes + GUARD_BYTES, 1);
    queue->backend->memory->download(queue, host, device, bytes + GUARD_BYTES);
    queue->backend->finish(queue);
    if (failed(&error))
        exit(error_report(&error));
    for (int i = 0; i < GUARD_BYTES; i++)
        assert_int_equal(host[bytes + i], POISON);
    double *values = memory_allocate(bytes / precision_bytes(precision), sizeof *values);
    for (int64_t i = 0; i < bytes / precision_bytes(precision); i++)
        values[i] = real_load(precision, host, i);
    free(host);
    return values;
}

/* The answer is that of a replay, which is wrong too if the run before it harmed the input. */
static double *transform(const struct fft_kernels *kernels, struct fft_batch batch,
                         const double *input, const double *filter)
{
    const struct memory_operations *memory = queue->backend->memory;
    const int64_t bytes = fft_output_bytes(&batch, batch.count);
    char *from = upload(batch.precision, input, fft_input_bytes(&batch, batch.count));
    char *gains = upload(batch.precision, filter, fft_spectrum_bytes(&batch, 1));
    char *to = memory->allocate(queue, bytes + GUARD_BYTES);
    queue->detail[0] = '\0';
    void *plan = kernels->create(queue, &batch, from, to);
    kernels->transform(plan, from, to, gains);
    kernels->record(plan, &(struct fft_series){from, to, gains, .count = 1});
    memory->fill(queue, to, POISON, bytes + GUARD_BYTES);
    kernels->replay(plan);
    double *output = download(batch.precision, to, bytes);
    kernels->destroy(plan);
    memory->release(queue, from);
    memory->release(queue, gains);
    memory->release(queue, to);
    return output;
}

static double *make_signals(const struct fft_batch *batch, uint64_t seed)
{
    const int64_t count = fft_signal_bytes(batch, batch->count) / (int64_t)sizeof(double);
    double *values = memory_allocate(count, sizeof *values);
    for (int64_t i = 0; i < count; i++)
        values[i] = random_signed(random_key(seed, 0), i, 24);
    return values;
}

static double error_in_ulps(const struct fft_batch *batch, const double *found,
                            const double *wanted)
{
    double miss = 0;
    double size = 0;
    for (int64_t i = 0;
         i < fft_output_bytes(batch, batch->count) / precision_bytes(batch->precision); i++) {
        miss += (found[i] - wanted[i]) * (found[i] - wanted[i]);
        size += wanted[i] * wanted[i];
    }
    return sqrt(miss / size) / (2 * precision_epsilon(batch->precision));
}

static void compare(struct fft_batch batch, const double *input, const double *filter, bool is_ours)
{
    double *wanted = transform(cufft, batch, input, filter);
    for (batch.precision = 0; batch.precision < PRECISION_COUNT; batch.precision++) {
        double *found = transform(custom, batch, input, filter);
        const double ulps = error_in_ulps(&batch, found, wanted);
        const bool falls_back = strstr(queue->detail, "fallback=cufft") != NULL;
        if (!(ulps <= MOST_ULPS * (filter || batch.mode == FFT_POWER ? 2 : 1)) ||
            falls_back == is_ours)
            fail_msg("%lld x %lld x %lld, real %d, mode %d, precision %d: %g ULPs, %s",
                     (long long)batch.depth, (long long)batch.height, (long long)batch.length,
                     batch.is_real, batch.mode, batch.precision, ulps, queue->detail);
        free(found);
    }
    free(wanted);
}

/* Without time for planning, `custom` takes whatever it can, even if cuFFT would be faster. */
static void compare_all_modes(struct shape shape, bool is_real, bool is_ours)
{
    struct fft_batch batch = {
        PRECISION_DOUBLE,       FFT_FORWARD,          shape.length,      shape.count,
        .height = shape.height, .depth = shape.depth, .is_real = is_real};
    if (keeps_small && fft_points(&batch) * batch.count > SMALL_POINTS)
        return;
    double *signals = make_signals(&batch, 1);
    double *others = make_signals(&batch, 2);
    double *spectra = transform(cufft, batch, others, NULL);
    for (batch.mode = FFT_FORWARD; batch.mode <= FFT_POWER; batch.mode++)
        compare(batch, batch.mode == FFT_INVERSE ? spectra : signals,
                batch.mode == FFT_TWO_WAY ? spectra : NULL, is_ours);
    free(signals);
    free(others);
    free(spectra);
}

static void compare_shapes(const struct shape *shapes, size_t count, bool is_ours)
{
    for (size_t i = 0; i < count; i++) {
        compare_all_modes(shapes[i], false, is_ours);
        compare_all_modes(shapes[i], true, is_ours);
    }
}

/* The counts leave the last tile short. */
static void rows_agree(void **state)
{
    const struct shape shapes[] = {{8, .count = 2051},    {1024, .count = 37},
                                   {1 << 14, .count = 3}, {1 << 15, .count = 2},
                                   {1 << 17, .count = 3}, {1 << 20, .count = 1}};
    compare_shapes(shapes, COUNT_OF(shapes), true);
}

static void squares_and_cubes_agree(void **state)
{
    const struct shape shapes[] = {{16, 16, 0, 67}, {128, 128, 0, 3}, {1024, 1024, 0, 1},
                                   {8, 8, 8, 19},   {32, 32, 32, 2},  {64, 64, 64, 3}};
    compare_shapes(shapes, COUNT_OF(shapes), true);
}

static void boxes_agree(void **state)
{
    const struct shape shapes[] = {{8, 4096, 0, 2}, {256, 8, 16, 1}};
    compare_shapes(shapes, COUNT_OF(shapes), true);
}

static void other_shapes_go_to_cufft(void **state)
{
    const struct shape shapes[] = {{15, 6, 10, 3}};
    compare_shapes(shapes, keeps_small ? 0 : COUNT_OF(shapes), false);
}

int main(int count, char **arguments)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_agree),
        cmocka_unit_test(squares_and_cubes_agree),
        cmocka_unit_test(boxes_agree),
        cmocka_unit_test(other_shapes_go_to_cufft),
    };
    keeps_small = count > 1 && strcmp(arguments[1], "small") == 0;
    const struct backend *backend = backend_load("cuda", &error);
    queue = backend ? backend->open(0, &error) : NULL;
    if (!queue || failed(&error))
        return error_report(&error);
    cufft = find_fft_kernels(queue, "cufft");
    custom = find_fft_kernels(queue, "custom");
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    backend->close(queue);
    return failures;
}
