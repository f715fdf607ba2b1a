/* A trial of fft. A rank's rows are timed in two ways: in place, on data sets that stay on the
 * device, and end to end, as they pass through it. Both answers are checked. */
#include "base/math/statistics.h"
#include "workloads/fft/check.h"
#include "workloads/fft/copy_pipeline.h"
#include "workloads/fft/data_sets.h"
#include "workloads/fft/signals/signals.h"
#include "workloads/fft/sizing.h"
#include "workloads/user_files.h"

enum { REREAD_BYTES = 32 << 20 };

struct fft_trial {
    const struct trial *trial;
    struct fft_batch batch;
    struct range rows;
    char *input, *output; /* on the host; they may be one */
    bool is_input_used;
    struct mirror filter;          /* for FFT_TWO_WAY */
    struct data_sets sets;         /* none if they do not fit */
    struct copy_pipeline pipeline; /* not on a host back end */
    double convolution_error;
};

/* The filter of the work that is timed, or one that is NULL on both sides. */
static struct mirror timed_filter(const struct fft_trial *state)
{
    return state->batch.is_filtered ? state->filter : (struct mirror){0};
}

static void stage_on_host(struct fft_trial *state)
{
    const struct trial *trial = state->trial;
    const struct fft_batch *batch = &state->batch;
    state->input = buffers_on_host(trial->buffers, fft_input_bytes(batch, batch->count));
    state->output = fft_overwrites_input(trial)
                        ? state->input
                        : buffers_on_host(trial->buffers, fft_output_bytes(batch, batch->count));
}

/* The row counts all ranks, although a transform of a batch is never split. */
static void note_idle_ranks(const struct trial *trial, int64_t transforms)
{
    const int ranks = trial->team->size;
    if (transforms >= ranks)
        return;
    TEXT_APPEND(trial->queue->detail, " ", "idle_ranks=%d", ranks - (int)transforms);
    if (transforms == 1)
        trial_tell(trial,
                   "warning: one row is not spread over ranks, so 1 of the %d ranks works; start "
                   "one rank, whose threads share the row, or transform more rows",
                   ranks);
}

static void *create(const struct trial *trial)
{
    struct fft_trial state = {.trial = trial, .batch = fft_whole_batch(trial->sweep, trial->size)};
    note_idle_ranks(trial, state.batch.count);
    state.rows = range_share(state.batch.count, trial->team->rank, trial->team->size);
    state.batch.count = state.rows.count;
    if (state.batch.mode == FFT_TWO_WAY)
        state.filter = buffers_mirror(trial->buffers, fft_spectrum_bytes(&state.batch, 1));
    if (team_least(trial->team, fft_data_sets_fit(trial)) > 0)
        state.sets = data_sets_create(trial, &state.batch);
    else
        TEXT_APPEND(trial->queue->detail, " ", "data_sets=0");

    if (trial->backend->is_host) {
        state.input = state.sets.inputs;
        state.output = state.sets.outputs;
    } else {
        state.pipeline = pipeline_create(trial, &state.batch);
        stage_on_host(&state);
    }
    return memory_copy(&state, sizeof state);
}

static void finish(void *opaque)
{
    struct fft_trial *state = opaque;
    data_sets_finish(&state->sets);
    pipeline_finish(&state->pipeline);
}

static void read_rows(const struct fft_trial *state, struct range rows, void *values)
{
    signals_read(state->trial, lines_of_transforms(&state->batch, rows), values);
}

static double error_by_rereading(const struct fft_trial *state, const void *filter)
{
    const struct trial *trial = state->trial;
    struct fft_batch piece = state->batch;
    const int64_t most_rows = divide_up(REREAD_BYTES, fft_input_bytes(&piece, 1));
    void *input = memory_allocate(most_rows, fft_input_bytes(&piece, 1));
    double worst = 0;
    for (int64_t done = 0; done < state->rows.count; done += most_rows) {
        piece.count = smaller(most_rows, state->rows.count - done);
        read_rows(state, (struct range){state->rows.first + done, piece.count}, input);
        worst = statistics_worse(worst, fft_error(&piece, input, filter,
                                                  state->output + fft_output_bytes(&piece, done),
                                                  trial->spare_threads));
    }
    free(input);
    return worst;
}

static double error_on_host(const struct fft_trial *state, const void *filter)
{
    if (state->output == state->input)
        return error_by_rereading(state, filter);
    return fft_error(&state->batch, state->input, filter, state->output,
                     state->trial->spare_threads);
}

/* Scaling the input would pass for a two-way transform. So the same plan first has to convolve. */
static double try_convolution(struct fft_trial *state)
{
    state->is_input_used = true;
    if (state->sets.count > 0) {
        data_sets_run_next(&state->sets, state->filter.device);
        data_sets_fetch_output(&state->sets, 0, state->output);
    } else {
        pipeline_run(&state->pipeline, state->input, state->output, state->filter.device);
        finish(state);
        state->trial->backend->finish(state->trial->queue);
    }
    return error_on_host(state, state->filter.host);
}

static void load(void *opaque)
{
    struct fft_trial *state = opaque;
    const struct trial *trial = state->trial;
    read_rows(state, state->rows, state->input);
    data_sets_load(&state->sets, state->input);
    data_sets_record(&state->sets, timed_filter(state).device);
    if (state->batch.mode != FFT_TWO_WAY)
        return;
    signals_read_filter(trial, (struct range){0, fft_lines(&state->batch)}, state->filter.host);
    mirror_upload(state->filter);
    trial->backend->finish(trial->queue);
    if (!state->batch.is_filtered && !failed(trial->queue->error))
        state->convolution_error = try_convolution(state);
}

static void reset(void *opaque)
{
    struct fft_trial *state = opaque;
    const bool is_in_place = state->output == state->input;
    if (is_in_place && state->is_input_used)
        read_rows(state, state->rows, state->input);
    state->is_input_used = true;
    if (!state->trial->backend->is_host)
        pipeline_poison(&state->pipeline, is_in_place ? NULL : state->output);
    if (state->sets.count > 0)
        data_sets_reset(&state->sets);
}

static void run_pipelined(void *opaque)
{
    const struct fft_trial *state = opaque;
    pipeline_run(&state->pipeline, state->input, state->output, timed_filter(state).device);
}

static void run_unpipelined(void *opaque)
{
    const struct fft_trial *state = opaque;
    const void *filter = timed_filter(state).device;
    if (state->sets.count > 0)
        data_sets_run_from_host(&state->sets, state->input, state->output, filter);
    else
        pipeline_run_serially(&state->pipeline, state->input, state->output, filter);
}

static void run(void *opaque)
{
    struct fft_trial *state = opaque;
    data_sets_run_next(&state->sets, timed_filter(state).device);
}

/* A set that equals a checked output bit for bit, as all usually do, needs no reference. */
static double worst_error(const struct fft_trial *state)
{
    const void *filter = timed_filter(state).host;
    double worst = error_on_host(state, filter);
    for (int64_t set = 0; set < smaller(state->sets.count, state->sets.runs); set++)
        if (worst <= fft_tolerance(state->batch.mode) &&
            !data_sets_output_equals(&state->sets, set, state->output)) {
            data_sets_fetch_output(&state->sets, set, state->output);
            worst = statistics_worse(worst, error_on_host(state, filter));
        }
    return worst;
}

static struct check assess(const struct fft_trial *state, double own_error, const char *measure)
{
    const double tolerance = fft_tolerance(state->batch.mode);
    const double error = team_greatest(state->trial->team, own_error);
    fft_blame_overflow(state->batch.precision, error, state->trial->queue->error);
    return (struct check){error, tolerance, measure, .blames_this_rank = !(own_error <= tolerance)};
}

static struct check verify(void *opaque)
{
    const struct fft_trial *state = opaque;
    const struct check timed = assess(state, worst_error(state), "the error in ULPs");
    const struct check convolution =
        assess(state, state->convolution_error, "with a random filter, the error in ULPs");
    return convolution.error <= convolution.tolerance ? timed : convolution;
}

static void save(void *opaque, const char *path)
{
    const struct fft_trial *state = opaque;
    signals_save(state->trial, state->rows.count * fft_lines(&state->batch), state->output, path);
}

static int64_t count_data_sets(const void *opaque)
{
    const struct fft_trial *state = opaque;
    return state->sets.inputs == state->sets.outputs ? 0 : state->sets.count;
}

static void destroy(void *opaque)
{
    struct fft_trial *state = opaque;
    data_sets_destroy(&state->sets);
    pipeline_destroy(&state->pipeline);
    free(state);
}

const struct trial_steps fft_steps = {
    .create = create,
    .load = load,
    .reset = reset,
    .run = run,
    .verify = verify,
    .save = save,
    .destroy = destroy,
    .count_data_sets = count_data_sets,
    .run_pipelined = run_pipelined,
    .run_unpipelined = run_unpipelined,
    .finish = finish,
};
