/* The fft workload's options and sweeps. */
#include <math.h>

#include "workloads/fft/fft.h"

struct fft_settings {
    unsigned modes;
    count_list points;
};

enum { FEW_POINTS = 1 << 14, SEARCH_POINTS = 1 << 20, MANY_POINTS = 1 << 23 };

static const char *const mode_words[] = {"forward", "inverse", "two-way", NULL};

#define FIELD(parser, field) OPTION_FIELD(parser, struct fft_settings, field)

static const struct option_spec options[] = {
    {"mode", "MODE,...", "forward, inverse or two-way", FIELD(option_choices, modes),
     .choices = mode_words},
    {"points", "N,...", "the points in a batch: its transforms times their length",
     FIELD(option_counts, points)},
    {0},
};

static void free_settings(void *state)
{
    struct fft_settings *settings = state;
    free(settings->points.items);
}

/* A user who names sizes gets one case: the preset's largest. */
static count_list default_points(const struct request *request)
{
    static int64_t points[] = {MANY_POINTS, SEARCH_POINTS, FEW_POINTS};
    if (request->preset == PRESET_QUICK)
        return (count_list){points + 1, 1};
    if (request->sizes.count > 0)
        return (count_list){points, 1};
    return (count_list){points, request->preset == PRESET_CLASSIC ? 2 : 3};
}

static unsigned default_modes(const struct request *request)
{
    const bool is_broad = request->preset == PRESET_STANDARD && request->sizes.count == 0;
    return 1U << FFT_FORWARD | (is_broad ? 1U << FFT_TWO_WAY : 0);
}

static void add_case(sweep_list *sweeps, const struct request *request,
                     struct fft_parameters parameters)
{
    int64_t lengths[] = {8, 16, 64, 256, 512, 1024, 2048, 4096, 8192};
    struct sweep sweep = {
        .request = request, .sizes = {lengths, COUNT_OF(lengths)}, .parameters = &parameters};
    TEXT_SET(sweep.work_case, "mode=%s points=%lld", mode_words[parameters.mode],
             (long long)parameters.points);
    sweep_list_add(sweeps, sweep, sizeof parameters,
                   request->preset == PRESET_CLASSIC ? ONLY_SINGLE : BOTH_PRECISIONS);
}

static bool list_sweeps(const struct request *request, const void *state, sweep_list *sweeps,
                        struct error *error)
{
    const struct fft_settings *settings = state;
    const unsigned modes = settings->modes ? settings->modes : default_modes(request);
    const count_list all_points =
        settings->points.count > 0 ? settings->points : default_points(request);
    for (enum fft_mode mode = 0; mode_words[mode]; mode++)
        FOR_EACH (points, all_points)
            if (modes & 1U << mode)
                add_case(sweeps, request, (struct fft_parameters){mode, *points});
    return true;
}

static struct work count_work(const struct sweep *sweep, int64_t length)
{
    const struct fft_parameters *parameters = sweep->parameters;
    const int64_t batch = fft_batch_count(sweep, length);
    const double points = (double)batch * (double)length;
    const double transforms = parameters->mode == FFT_TWO_WAY ? 2 : 1;
    const double point_bytes = 2 * (double)precision_bytes(sweep->precision);
    return (struct work){
        .amount = 1e-9 * transforms * 5 * points * log2((double)length),
        .bytes = 2 * point_bytes * points,
        .batch = batch,
    };
}

const struct workload fft_workload = {
    .name = "fft",
    .size_name = "transform length N",
    .unit = "GFLOP/s",
    .is_default = true,
    .contracts = 1U << CONTRACT_FFT,
    .options = options,
    .settings_size = sizeof(struct fft_settings),
    .free_settings = free_settings,
    .list_sweeps = list_sweeps,
    .count_work = count_work,
    .footprint = fft_footprint,
    .steps = &fft_steps,
};
