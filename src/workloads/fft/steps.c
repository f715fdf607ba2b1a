/* A trial of fft. A rank holds several equal data sets and transforms them in turn, so that memory
 * is measured and not a cache. Set 0 is the one that travels to and from the host. */
#include <math.h>

#include "base/random.h"
#include "base/statistics.h"
#include "workloads/fft/check.h"
#include "workloads/fft/fft.h"

enum { CACHES_TO_OUTGROW = 4, MOST_DATA_SETS = 4096, WINDOW_BYTES = 8 << 20 };

struct fft_trial {
    const struct trial *trial;
    const struct fft_kernels *kernels;
    struct fft_batch batch;
    int64_t first_row;
    void *plan; /* NULL on a rank that has no rows */
    int64_t sets, set_stride, runs;
    struct mirror input, output;
    void *window; /* for looking at the other sets from the host */
};

static double share_bytes(const struct trial *trial, int rank)
{
    const int64_t batch = fft_batch_count(trial->sweep, trial->size);
    return (double)range_share(batch, rank, trial->team->size).count * (double)trial->size * 2 *
           (double)precision_bytes(trial->sweep->precision);
}

static int64_t count_sets(const struct trial *trial)
{
    const double needed =
        CACHES_TO_OUTGROW * (double)trial->cache_bytes / (2 * share_bytes(trial, 0));
    return clamp((int64_t)ceil(needed), 1, MOST_DATA_SETS);
}

struct footprint fft_footprint(const struct trial *trial, struct error *error)
{
    /* For the check's rows and plans, and a library's padded copy of an awkward length. */
    const double row_allowance = 256 * (double)trial->size;
    const double set_bytes = 2 * share_bytes(trial, 0);
    return (struct footprint){.device = set_bytes * (double)count_sets(trial),
                              .host = row_allowance,
                              .staging = set_bytes};
}

static void *set_of(const struct fft_trial *state, struct mirror first, int64_t set)
{
    return (char *)first.device + set * state->set_stride;
}

static struct mirror allocate_sets(const struct fft_trial *state, int64_t bytes)
{
    struct buffers *buffers = state->trial->buffers;
    return buffers_mirror_of(buffers, buffers_on_device(buffers, state->sets * state->set_stride),
                             bytes);
}

static void *create(const struct trial *trial)
{
    const struct fft_parameters *parameters = trial->sweep->parameters;
    const struct range rows = range_share(fft_batch_count(trial->sweep, trial->size),
                                          trial->team->rank, trial->team->size);
    const int64_t bytes = (int64_t)share_bytes(trial, trial->team->rank);
    const double planning_seconds = trial->sweep->request->preset == PRESET_QUICK ? 1.5 : 10;
    struct fft_trial state = {
        .trial = trial,
        .kernels = trial->variant->kernels,
        .batch = {trial->sweep->precision, parameters->mode, trial->size, rows.count,
                  planning_seconds},
        .first_row = rows.first,
        .sets = count_sets(trial),
        .set_stride = round_up(bytes, FFT_ALIGNMENT),
    };
    state.input = allocate_sets(&state, bytes);
    state.output = allocate_sets(&state, bytes);
    state.window = buffers_on_host(trial->buffers, smaller(bytes, WINDOW_BYTES));
    TEXT_APPEND(trial->queue->detail, " ", "data_sets=%lld", (long long)state.sets);
    if (rows.count > 0 && !failed(trial->queue->error))
        state.plan = state.kernels->create(trial->queue, &state.batch, state.input.device,
                                           state.output.device);
    return memory_copy(&state, sizeof state);
}

static void load(void *opaque)
{
    const struct fft_trial *state = opaque;
    const struct trial *trial = state->trial;
    const enum precision precision = state->batch.precision;
    const uint64_t key = random_key(trial->sweep->request->seed, 0);
    const int64_t first = 2 * state->first_row * trial->size;
    const int64_t count = 2 * state->batch.count * trial->size;
#pragma omp parallel for num_threads(trial->spare_threads)
    for (int64_t i = 0; i < count; i++)
        real_store(precision, state->input.host, i,
                   random_signed(key, first + i, precision_digits(precision)));
    for (int64_t set = 1; set < state->sets; set++)
        trial->backend->memory->upload(trial->queue, set_of(state, state->input, set),
                                       state->input.host, state->input.bytes);
}

static void reset(void *opaque)
{
    struct fft_trial *state = opaque;
    const struct trial *trial = state->trial;
    mirror_poison_device(state->input);
    trial->backend->memory->fill(trial->queue, state->output.device, POISON_BYTE,
                                 state->sets * state->set_stride);
    state->runs = 0;
}

static void upload(void *opaque)
{
    const struct fft_trial *state = opaque;
    mirror_upload(state->input);
}

static void transform_set(const struct fft_trial *state, enum fft_mode mode, int64_t set)
{
    if (state->plan)
        state->kernels->transform(state->plan, mode, set_of(state, state->input, set),
                                  set_of(state, state->output, set));
}

static void run(void *opaque)
{
    struct fft_trial *state = opaque;
    transform_set(state, state->batch.mode, state->runs++ % state->sets);
}

static void download(void *opaque)
{
    const struct fft_trial *state = opaque;
    mirror_download(state->output);
}

static void fetch(const struct fft_trial *state, void *host, const void *device, int64_t bytes)
{
    const struct trial *trial = state->trial;
    if (host != device)
        trial->backend->memory->download(trial->queue, host, device, bytes);
    trial->backend->finish(trial->queue);
}

static bool equals_host_output(const struct fft_trial *state, int64_t set)
{
    for (int64_t done = 0; done < state->output.bytes; done += WINDOW_BYTES) {
        const int64_t bytes = smaller(WINDOW_BYTES, state->output.bytes - done);
        fetch(state, state->window, (char *)set_of(state, state->output, set) + done, bytes);
        if (memcmp(state->window, (char *)state->output.host + done, bytes) != 0)
            return false;
    }
    return true;
}

static double host_output_error(const struct fft_trial *state, enum fft_mode mode)
{
    struct fft_batch batch = state->batch;
    batch.mode = mode;
    return fft_error(&batch, state->input.host, state->output.host, state->trial->spare_threads);
}

static double set_error(const struct fft_trial *state, enum fft_mode mode, int64_t set)
{
    fetch(state, state->output.host, set_of(state, state->output, set), state->output.bytes);
    return host_output_error(state, mode);
}

/* A set that equals a checked one bit for bit, as all usually do, needs no reference of its own. */
static double worst_error_of_sets(const struct fft_trial *state)
{
    const enum fft_mode mode = state->batch.mode;
    double worst = host_output_error(state, mode);
    for (int64_t set = 0; set < smaller(state->sets, state->runs); set++)
        if (worst <= fft_tolerance(mode) && !equals_host_output(state, set))
            worst = statistics_worse(worst, set_error(state, mode, set));
    return worst;
}

static struct check verify(void *opaque)
{
    const struct fft_trial *state = opaque;
    const struct team *team = state->trial->team;
    const enum fft_mode mode = state->batch.mode;
    const struct check whole = {team_greatest(team, worst_error_of_sets(state)),
                                fft_tolerance(mode), "the error in ULPs"};
    if (mode != FFT_TWO_WAY)
        return whole;

    /* Scaling the input would pass for a two-way transform, so the spectrum is checked too. */
    transform_set(state, FFT_FORWARD, 0);
    const struct check half = {team_greatest(team, set_error(state, FFT_FORWARD, 0)),
                               fft_tolerance(FFT_FORWARD), "the forward half's error in ULPs"};
    return half.error <= half.tolerance ? whole : half;
}

static int64_t count_data_sets(const void *opaque)
{
    const struct fft_trial *state = opaque;
    return state->sets;
}

static void destroy(void *opaque)
{
    struct fft_trial *state = opaque;
    if (state->plan)
        state->kernels->destroy(state->plan);
    free(state);
}

const struct trial_steps fft_steps = {
    .create = create,
    .load = load,
    .reset = reset,
    .upload = upload,
    .run = run,
    .download = download,
    .verify = verify,
    .destroy = destroy,
    .count_data_sets = count_data_sets,
};
