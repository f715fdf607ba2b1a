/* The fft workload's options and sweeps. */
#include <inttypes.h>
#include <math.h>

#include "config.h"
#include "workloads/fft/distributed/grid.h"
#include "workloads/fft/distributed/steps.h"
#include "workloads/fft/signals/inspect.h"
#include "workloads/fft/sizing.h"

enum { FEW_POINTS = 1 << 14, SEARCH_POINTS = 1 << 20, MANY_POINTS = 1 << 23 };
enum { MOST_STREAMS = 128 };

static const char *const mode_words[] = {"forward", "inverse", "two-way", "power", NULL};

static bool option_streams(const struct option_spec *spec, const char *text, void *field,
                           struct error *error)
{
    count_list *streams = field;
    if (!option_counts(spec, text, streams, error))
        return false;
    count_list_normalise(streams);
    return streams->items[streams->count - 1] <= MOST_STREAMS ||
           FAIL(error, ERROR_USAGE, "the limit is %d", MOST_STREAMS);
}

#define FIELD(parser, field) OPTION_FIELD(parser, struct fft_settings, field)

static const struct option_spec options[] = {
    {"mode", "MODE,...", "forward, inverse, two-way or power (the squared magnitude of forward)",
     FIELD(option_choices, modes), .choices = mode_words},
    {"dims", "N", "the axes of a transform: 1, 2 or 3; a size is then every edge (default: 1)",
     FIELD(option_count, dims)},
    {"shape", "NxNxN", "the edges of any box, the slowest first, such as 96x96x120",
     FIELD(option_shape, shape)},
    {"real", NULL, "the signals are real, and spectra keep N/2 + 1 values along the last axis",
     FIELD(option_flag, is_real)},
    {"points", "N,...",
     "the points in a batch: its transforms times the points of each (default for 2 or 3 axes: one "
     "grid across all ranks)",
     FIELD(option_counts, points)},
    {"filter", "FILE",
     "a frequency response by which two-way multiplies every spectrum, or 'random'",
     FIELD(option_text, filter)},
    {"streams", "N,...", "how many data sets a GPU transforms at once (default: 1)",
     FIELD(option_streams, streams)},
    {0},
};

static void free_settings(void *state)
{
    struct fft_settings *settings = state;
    free(settings->points.items);
    free(settings->streams.items);
}

/* A user who names sizes, shapes or files gets one case: the preset's largest. */
static bool is_narrowed(const struct request *request, const struct fft_settings *settings)
{
    return request->sizes.count > 0 || request->input || settings->filter || settings->dims > 1 ||
           settings->shape.axes > 0 || settings->is_real;
}

static count_list choose_points(const struct request *request, const struct fft_settings *settings)
{
    static int64_t points[] = {MANY_POINTS, SEARCH_POINTS, FEW_POINTS};
    static int64_t one_grid = 0;
    if (settings->points.count > 0)
        return settings->points;
    if (settings->dims > 1 || settings->shape.axes > 1)
        return (count_list){&one_grid, 1};
    if (request->preset == PRESET_QUICK)
        return (count_list){points + 1, 1};
    if (is_narrowed(request, settings))
        return (count_list){points, 1};
    return (count_list){points, request->preset == PRESET_CLASSIC ? 2 : 3};
}

static unsigned choose_modes(const struct request *request, const struct fft_settings *settings)
{
    if (settings->modes)
        return settings->modes;
    if (settings->filter)
        return 1U << FFT_TWO_WAY;
    const bool is_broad = request->preset == PRESET_STANDARD && !is_narrowed(request, settings);
    return 1U << FFT_FORWARD | (is_broad ? 1U << FFT_TWO_WAY : 0);
}

static void name_case(struct sweep *sweep)
{
    const struct fft_parameters *parameters = sweep->parameters;
    const struct fft_shape shape = parameters->shape;
    TEXT_SET(sweep->work_case, "mode=%s", mode_words[parameters->mode]);
    if (parameters->points > 0)
        TEXT_APPEND(sweep->work_case, " ", "points=%lld", (long long)parameters->points);
    if (!shape_is_cube(shape))
        TEXT_APPEND(sweep->work_case, " ", "shape=%s", shape_text(shape).text);
    else if (shape.axes > 1)
        TEXT_APPEND(sweep->work_case, " ", "dims=%d", shape.axes);
    if (parameters->is_real)
        TEXT_APPEND(sweep->work_case, " ", "real=yes");
    if (fft_has_filter_file(parameters->settings))
        TEXT_APPEND(sweep->work_case, " ", "filter=%016" PRIx64, parameters->filter.hash);
    else if (parameters->settings->filter)
        TEXT_APPEND(sweep->work_case, " ", "filter=random");
    if (sweep->request->input)
        TEXT_APPEND(sweep->work_case, " ", "input=%016" PRIx64, parameters->input.hash);
}

static count_list preset_edges(const struct request *request, int axes)
{
    static int64_t lengths[] = {8, 16, 64, 256, 512, 1024, 2048, 4096, 8192};
    static int64_t squares[] = {64, 128, 256, 512, 1024, 2048};
    static int64_t cubes[] = {32, 64, 96, 128, 192, 256};
    const size_t left_out = request->preset == PRESET_QUICK ? 2 : 0;
    if (axes == 1)
        return (count_list){lengths, COUNT_OF(lengths)};
    return axes == 2 ? (count_list){squares, COUNT_OF(squares) - left_out}
                     : (count_list){cubes, COUNT_OF(cubes) - left_out};
}

static void add_case(sweep_list *sweeps, const struct request *request,
                     struct fft_parameters *parameters)
{
    int64_t edge = shape_longest_edge(parameters->shape);
    struct sweep sweep = {.request = request, .parameters = parameters};
    sweep.sizes = edge > 0 ? (count_list){&edge, 1} : preset_edges(request, parameters->shape.axes);
    name_case(&sweep);
    unsigned precisions = request->preset == PRESET_CLASSIC ? ONLY_SINGLE : BOTH_PRECISIONS;
    if (request->input)
        precisions = 1U << parameters->input.shape.precision;
    sweep_list_add(sweeps, sweep, sizeof *parameters, precisions);
}

static struct fft_shape choose_shape(const struct fft_settings *settings)
{
    return settings->shape.axes > 0 ? settings->shape
                                    : (struct fft_shape){.axes = (int)larger(settings->dims, 1)};
}

static bool check_shape(const struct request *request, const struct fft_settings *settings,
                        struct error *error)
{
    if (settings->dims > FFT_MOST_AXES)
        return FAIL(error, ERROR_USAGE, "--dims is 1, 2 or 3");
    struct fft_shape largest = choose_shape(settings);
    if (shape_is_known(largest) && request->sizes.count > 0)
        return FAIL(error, ERROR_USAGE, "--shape sets the edges; drop --sizes");
    if (settings->dims > 0 && settings->dims != largest.axes)
        return FAIL(error, ERROR_USAGE, "--shape sets the axes; drop --dims");
    FOR_EACH (size, request->sizes)
        largest = shape_of_cube(largest.axes, larger(largest.edges[0], *size));
    return shape_points(largest) <= (double)LARGEST_COUNT ||
           FAIL(error, ERROR_USAGE,
                "a grid of %.3g points is more than any memory holds; choose shorter edges",
                shape_points(largest));
}

static bool check_settings(const struct request *request, const struct fft_settings *settings,
                           struct error *error)
{
    const unsigned modes = choose_modes(request, settings);
    const unsigned inverse = 1U << FFT_INVERSE;
    if (settings->filter && modes != 1U << FFT_TWO_WAY)
        return FAIL(error, ERROR_USAGE, "--filter is for two-way transforms; drop --mode");
    if (request->input && settings->points.count > 0)
        return FAIL(error, ERROR_USAGE, "--input sets the points; drop --points");
    if (request->input && settings->is_real && modes & inverse && modes != inverse)
        return FAIL(error, ERROR_USAGE,
                    "a real inverse reads a spectrum, and other modes a signal; run it alone");
    const bool saves_complex =
        settings->is_real ? modes & 1U << FFT_FORWARD : modes != 1U << FFT_POWER;
    return check_shape(request, settings, error) &&
           signals_check_save(request, settings, saves_complex, error);
}

/* What molecular, plane-wave and spectral codes run. */
static void add_real_cubes(sweep_list *sweeps, const struct request *request,
                           const struct fft_settings *settings)
{
    add_case(
        sweeps, request,
        &(struct fft_parameters){settings, FFT_TWO_WAY, .shape = {.axes = 3}, .is_real = true});
}

static bool list_sweeps(const struct request *request, const void *state, sweep_list *sweeps,
                        struct error *error)
{
    const struct fft_settings *settings = state;
    if (!check_settings(request, settings, error))
        return false;
    struct fft_parameters parameters = {settings, .shape = choose_shape(settings),
                                        .is_real = settings->is_real};
    if (!signals_inspect(request, &parameters, error))
        return false;

    int64_t users_points = array_elements(parameters.input.shape);
    const count_list all_points =
        request->input ? (count_list){&users_points, 1} : choose_points(request, settings);
    for (parameters.mode = 0; mode_words[parameters.mode]; parameters.mode++)
        FOR_EACH (points, all_points) {
            parameters.points = *points;
            if (choose_modes(request, settings) & 1U << parameters.mode)
                add_case(sweeps, request, &parameters);
        }
    if (request->preset == PRESET_STANDARD && !is_narrowed(request, settings) && !settings->dims &&
        !settings->modes && settings->points.count == 0)
        add_real_cubes(sweeps, request, settings);
    return true;
}

/* A transform of more than the points is still made once. */
struct fft_batch fft_whole_batch(const struct sweep *sweep, int64_t size)
{
    const struct fft_parameters *parameters = sweep->parameters;
    const struct fft_shape shape = parameters->shape;
    struct fft_batch batch =
        shape_as_batch(shape_is_known(shape) ? shape : shape_of_cube(shape.axes, size));
    batch.precision = sweep->precision;
    batch.mode = parameters->mode;
    batch.is_real = parameters->is_real;
    batch.is_filtered = parameters->settings->filter != NULL;
    batch.planning_seconds = sweep->request->preset == PRESET_QUICK ? 1.5 : 10;
    const bool counts_bins = sweep->request->input && batch.mode == FFT_INVERSE;
    batch.count =
        larger(parameters->points / (counts_bins ? fft_bins(&batch) : fft_points(&batch)), 1);
    return batch;
}

static struct work count_work(const struct sweep *sweep, int64_t size)
{
    const struct fft_batch batch = fft_whole_batch(sweep, size);
    const double points = (double)fft_points(&batch);
    const double transforms = (double)batch.count * (batch.mode == FFT_TWO_WAY ? 2 : 1);
    const double operations = transforms * (batch.is_real ? 2.5 : 5) * points * log2(points);
    const double read = (double)fft_input_bytes(&batch, batch.count);
    const double written = (double)fft_output_bytes(&batch, batch.count);
    return (struct work){
        .amount = 1e-9 * operations,
        .bytes = read + written,
        .batch = batch.count,
        .operations = operations,
        .bytes_to_device = read,
        .bytes_to_host = written,
    };
}

static const struct variant variants[] = {
    {.contract = CONTRACT_FFT},
#ifdef HAVE_FFTW_MPI
    {"fftw-mpi", VARIANT_LIBRARY, CONTRACT_FFT, &fftw_mpi_method, .place = ON_HOST,
     .needs_peers = true},
#endif
    {0},
};

/* A variant with an algorithm of its own only spreads single grids. */
static bool suits(const struct sweep *sweep, const struct variant *variant)
{
    const struct fft_batch smallest = fft_whole_batch(sweep, sweep->sizes.items[0]);
    return !variant->algorithm || fft_is_one_grid(&smallest);
}

static struct footprint footprint(const struct trial *trial, struct error *error)
{
    return (fft_is_distributed(trial) ? distributed_footprint : fft_footprint)(trial, error);
}

static const struct trial_steps *choose_steps(const struct trial *trial)
{
    return fft_is_distributed(trial) ? &distributed_steps : &fft_steps;
}

const struct workload fft_workload = {
    .name = "fft",
    .size_name = "transform length N",
    .unit = "GFLOP/s",
    .is_default = true,
    .favours_powers_of_two = true,
    .variants = variants,
    .suits = suits,
    .options = options,
    .settings_size = sizeof(struct fft_settings),
    .free_settings = free_settings,
    .list_sweeps = list_sweeps,
    .name_tuning = fft_name_tuning,
    .count_work = count_work,
    .footprint = footprint,
    .steps = &fft_steps,
    .choose_steps = choose_steps,
};
