/* A trial of train. A rank's records stay on its device for all the iterations. */
#include "base/random.h"
#include "base/range.h"
#include "workloads/train/check.h"
#include "workloads/train/train.h"

enum { KERNEL_WORK_SPACE = 96 << 20 };

struct train_trial {
    struct training training;
    const struct trainer *trainer;
    struct range share;
    struct mirror records; /* a column per input, then one per target */
};

static const struct trainer *trainer_of(const struct train_parameters *parameters)
{
    return parameters->trainer == TRAINER_PSO ? &trainer_pso : &trainer_rprop;
}

static int64_t count_columns(const struct train_parameters *parameters)
{
    return parameters->shape.neurons[0] + network_outputs(&parameters->shape);
}

/* An odd number of units, so that the columns do not all fall on the same cache sets. */
static int64_t stride_for(int64_t records)
{
    return (divide_up(records, RECORD_ALIGNMENT) | 1) * RECORD_ALIGNMENT;
}

static double records_bytes(const struct trial *trial, int64_t records)
{
    return (double)stride_for(records) * (double)count_columns(trial->sweep->parameters) *
           (double)precision_bytes(trial->sweep->precision);
}

struct footprint train_footprint(const struct trial *trial, struct error *error)
{
    const struct train_parameters *parameters = trial->sweep->parameters;
    const double mirrored =
        records_bytes(trial, divide_up(trial->size, trial->team->size)) +
        trainer_of(parameters)->block_bytes(parameters, trial->sweep->precision);
    const double gradient = (double)network_weights(&parameters->shape) * sizeof(double);
    const double work_space = trial->backend->is_host ? 0 : KERNEL_WORK_SPACE;
    return (struct footprint){
        .device = mirrored + 2 * gradient + work_space, .host = gradient, .staging = mirrored};
}

static struct network_job job_on(const struct train_trial *state, const void *records)
{
    const struct train_parameters *parameters = state->training.parameters;
    const enum precision precision = state->training.trial->sweep->precision;
    const int64_t stride = stride_for(state->share.count);
    return (struct network_job){
        .precision = precision,
        .shape = parameters->shape,
        .networks = parameters->networks,
        .wants_gradient = parameters->trainer == TRAINER_RPROP,
        .records = state->share.count,
        .stride = stride,
        .inputs = records,
        .targets = real_address(precision, records, parameters->shape.neurons[0] * stride),
    };
}

static void *create(const struct trial *trial)
{
    const struct train_parameters *parameters = trial->sweep->parameters;
    struct train_trial *state = memory_allocate(1, sizeof *state);
    struct training *training = &state->training;
    *training = (struct training){trial, parameters, .kernels = trial->variant->kernels};
    state->trainer = trainer_of(parameters);
    state->share = range_share(trial->size, trial->team->rank, trial->team->size);
    state->records =
        buffers_mirror(trial->buffers, (int64_t)records_bytes(trial, state->share.count));
    training->block = buffers_mirror(
        trial->buffers, (int64_t)state->trainer->block_bytes(parameters, trial->sweep->precision));
    if (!failed(trial->queue->error)) {
        const struct network_job job = job_on(state, state->records.device);
        training->plan = training->kernels->create(trial->queue, &job);
    }
    return state;
}

static void load(void *opaque)
{
    const struct train_trial *state = opaque;
    const struct trial *trial = state->training.trial;
    const enum precision precision = trial->sweep->precision;
    const uint64_t key = random_key(trial->sweep->request->seed, SEQUENCE_RECORDS);
    const int64_t columns = count_columns(state->training.parameters);
    const int64_t stride = stride_for(state->share.count);
#pragma omp parallel for num_threads(trial->spare_threads)
    for (int64_t record = 0; record < stride; record++)
        for (int64_t column = 0; column < columns; column++)
            real_store(precision, state->records.host, column * stride + record,
                       random_signed(key, (state->share.first + record) * columns + column,
                                     precision_digits(precision)));
}

static void reset(void *opaque)
{
    const struct train_trial *state = opaque;
    state->trainer->start(&state->training);
    mirror_poison_device(state->records);
    mirror_poison_device(state->training.block);
}

static void upload(void *opaque)
{
    const struct train_trial *state = opaque;
    mirror_upload(state->records);
    mirror_upload(state->training.block);
}

static void run(void *opaque)
{
    const struct train_trial *state = opaque;
    state->trainer->run(&state->training);
}

static struct mirror outcome_of(const struct training *training)
{
    const int64_t weight_bytes = network_weights(&training->parameters->shape) *
                                 precision_bytes(training->trial->sweep->precision);
    return mirror_part(training->block, 0,
                       training->parameters->networks * ((int64_t)sizeof(double) + weight_bytes));
}

static void download(void *opaque)
{
    const struct train_trial *state = opaque;
    mirror_download(outcome_of(&state->training));
}

/* All ranks check rank 0's networks, so one whose weights went their own way is found out. */
static struct check verify(void *opaque)
{
    const struct train_trial *state = opaque;
    const struct trial *trial = state->training.trial;
    const struct network_job job = job_on(state, state->records.host);
    const struct mirror outcome = outcome_of(&state->training);
    team_broadcast(trial->team, 0, outcome.host, outcome.bytes);

    const double *sums = outcome.host;
    double *references = memory_allocate(job.networks, sizeof *references);
    train_reference_errors(&job, sums + job.networks, trial->spare_threads, references);
    team_sum(trial->team, references, job.networks);

    const double terms = (double)trial->size * (double)network_outputs(&job.shape);
    const struct check check = train_judge(job.precision, sums, references, job.networks, terms);
    double lowest = references[0];
    for (int64_t network = 1; network < job.networks; network++)
        lowest = references[network] < lowest ? references[network] : lowest;
    TEXT_APPEND(trial->queue->detail, " ", "mean_squared_error=%.6g", lowest / terms);
    free(references);
    return check;
}

static void destroy(void *opaque)
{
    struct train_trial *state = opaque;
    if (state->training.plan)
        state->training.kernels->destroy(state->training.plan);
    free(state);
}

const struct trial_steps train_steps = {
    .create = create,
    .load = load,
    .reset = reset,
    .upload = upload,
    .run = run,
    .download = download,
    .verify = verify,
    .destroy = destroy,
};
