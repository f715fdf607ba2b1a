/* The check of a transform across ranks, against one kind of damage at a time. */
#include "backends/cpu/cpu.h"
#include "unit.h"
#include "workloads/fft/check.h"
#include "workloads/fft/distributed/probes.h"
#include "workloads/trials.h"

enum { EDGE = 6, LINES = EDGE * EDGE, MOST_REALS = 2 * LINES * EDGE };

enum damage { NONE, TRANSPOSED, SHIFTED, SCALED, CONJUGATED, ONE_BAD_POINT, ONE_NAN };

static void spoil(enum damage damage, double *values, int64_t width)
{
    double right[MOST_REALS];
    memcpy(right, values, sizeof right);
    for (int64_t i = 0; i < LINES * width; i++) {
        const int64_t line = i / width;
        if (damage == TRANSPOSED)
            values[i] = right[(line % EDGE * EDGE + line / EDGE) * width + i % width];
        else if (damage == SHIFTED)
            values[i] = right[(line + EDGE) % LINES * width + i % width];
        else if (damage == SCALED)
            values[i] /= LINES * EDGE;
        else if (damage == CONJUGATED && i % 2)
            values[i] = -values[i];
    }
    if (damage == ONE_BAD_POINT || damage == ONE_NAN)
        values[LINES * width - 1] += damage == ONE_NAN ? NAN : 1e-11;
}

static void transform(const struct fft_batch *batch, double *signal, double *spectrum)
{
    struct error error = {0};
    struct queue *queue = cpu_backend.open(0, &error);
    void *plan = cpu_fftw.create(queue, batch, signal, spectrum);
    for (int i = 0; i < MOST_REALS; i++)
        signal[i] = sin(i * i);
    cpu_fftw.transform(plan, signal, spectrum, NULL);
    cpu_fftw.destroy(plan);
    cpu_backend.close(queue);
}

static double error_with(enum damage damage, bool is_real, bool spoils_signal)
{
    const struct team team = {MPI_COMM_SELF, 0, 1};
    const struct sweep sweep = {.request = &(struct request){.seed = 1}};
    const struct trial trial = {&sweep, .team = &team, .spare_threads = 2};
    const struct grid grid = {
        &trial,
        {PRECISION_DOUBLE, FFT_FORWARD, EDGE, 1, 1, EDGE, EDGE, .is_real = is_real},
        .lines = {0, LINES}};
    double signal[MOST_REALS];
    double spectrum[MOST_REALS] = {0};
    transform(&grid.whole, signal, spectrum);
    if (spoils_signal)
        spoil(damage, signal, is_real ? EDGE : 2 * EDGE);
    else
        spoil(damage, spectrum, 2 * fft_line_bins(&grid.whole));
    const struct probes probes = probes_create(&grid);
    const struct probe_sums wanted = probe_signal(&probes, signal);
    const struct probe_sums found = probe_spectrum(&probes, spectrum, NULL);
    probes_destroy(&probes);
    return fft_error_in_ulps(&grid.whole,
                             (struct deviation){probes_miss(&found, &wanted, 1), found.squares},
                             (struct fft_scales){.input = wanted.squares});
}

static void accept_only_the_right_answer(void **state)
{
    for (enum damage damage = NONE; damage <= ONE_NAN; damage++)
        for (int kind = 0; kind < 4; kind++)
            assert_int_equal(error_with(damage, kind % 2, kind / 2) <= fft_tolerance(FFT_FORWARD),
                             damage == NONE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(accept_only_the_right_answer)};
    return cmocka_run_group_tests(tests, trials_start, trials_finish);
}
